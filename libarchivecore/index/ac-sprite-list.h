/* Every sprite of a stack, to choose one from. */
#pragma once

#include "game/ac-sprite.h"

typedef struct
{
  char *label;  /* "sonic STND" or "POSS", fit to show */
  AcList *list; /* lent by the stack */
  guint index;  /* of one of its lumps */
} AcListedSprite;

/* An array that owns its AcListedSprite. Characters come first, and each label is there once, from
 * the latest archive that has it. Blocks. */
GPtrArray *ac_sprites_dup_all (const AcGame *game, AcStack *stack);
