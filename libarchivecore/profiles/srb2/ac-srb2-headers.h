/* Which level header SRB2 takes for a map. These block. */
#pragma once

#include "game/ac-game.h"
#include "media/text/ac-soc.h"

typedef struct
{
  const AcSocBlock *block; /* lent by the list; NULL if the map has no header */
  AcList *list;
  guint layer;
  guint index;
} AcSrb2Header;

/* A new SOC lump for the list, named after the map with that code. */
AcEntry *ac_srb2_make_header_lump (const AcGame *game, AcList *list, const char *code,
                                   const char *text);
/* The last in the stack, which may be NULL, unless a Clear line drops it. */
AcSrb2Header ac_srb2_find_header (AcStack *stack, guint number);
/* The last value that a MainCfg block of the stack gives the key, or NULL. */
const char *ac_srb2_find_main_setting (AcStack *stack, const char *key);
/* The lines of a block after its first, each ending in a line feed. `bytes` is its lump. */
char *ac_srb2_dup_header_text (const AcSocBlock *block, GBytes *bytes);
