/* The colour translations that a game has once the stack is loaded, and what they do. */
#pragma once

#include "game/ac-game.h"
#include "media/text/ac-trnslate.h"

/* One range of a game's own translations. A list ends with a zeroed one. */
typedef struct AcGameTranslation
{
  const char *name;
  AcTranslationRange range;
} AcGameTranslation;

typedef struct
{
  char *name;
  GArray *ranges; /* AcTranslationRange, after those of the translation that it starts from */
} AcTranslation;

/* An array that owns its AcTranslation, each name once, the latest definition first. Blocks. */
GPtrArray *ac_translations_dup (const AcGame *game, AcStack *stack);
/* `colours` says how each index looks so far, as in a skin colour, and gets how it looks
 * translated. `palette` is the game's. */
void ac_translation_apply (const AcTranslation *self, const guint8 *palette, guint8 *colours);
