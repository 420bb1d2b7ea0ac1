/* Glyphs as the lumps of a game's font. */
#pragma once

#include "game/ac-game.h"
#include "media/picture/ac-glyphs.h"

/* One of a game's own. A list ends with a zeroed one. */
typedef struct AcGameFont
{
  const char *prefix;
  const char *label; /* marked with N_() */
  guint space;       /* how wide the game makes one */
  gboolean has_only_digits;
} AcGameFont;

/* The game's font with that prefix, or else what holds for a new one. */
AcGameFont ac_font_describe (const AcGame *game, const char *prefix);
/* A lump's name for each glyph, in the order of their codes. A prefix of up to five characters
 * takes the code, as in STCFN065; a longer one takes a digit, as in STTNUM7. */
GStrv ac_font_dup_names (const AcGame *game, const char *prefix, const AcGlyphs *glyphs,
                         GError **error);
/* How many of those the archive has already. */
guint ac_font_count_replaced (const AcGame *game, AcList *list, GStrv names);
/* Adds the glyphs in place of those, stored as `mime` or, for NULL, as the game's sprites. Blocks.
 */
AcList *ac_font_add (const AcGame *game, AcList *list, const char *prefix, const AcGlyphs *glyphs,
                     const char *mime, const AcConvertOptions *options, GError **error);
