/* Cutting a sheet of letters into glyphs, and writing with them. */
#pragma once

#include "media/picture/ac-sheet.h"

#define AC_N_GLYPHS 256

typedef struct
{
  /* `pick` is not used. With no grid, each row of the sheet is cut at its blank columns. */
  AcSliceOptions slicing;
  /* What the sheet shows, in reading order, as UTF-8; a space passes over a picture. NULL or "":
   * ten are the digits, 26 the capitals, and any other number runs on from "!" or, in a grid, from
   * the blank cell before it. */
  const char *characters;
  guint gap;          /* blank columns after each glyph */
  gboolean monospace; /* all are as wide as the widest or, in a grid, as their cells */
} AcGlyphOptions;

/* By Latin-1 code. The pictures are all of one height, and stand on one line. */
typedef struct
{
  AcPicture *sheet; /* without its background */
  AcPicture *pictures[AC_N_GLYPHS];
  AcArea areas[AC_N_GLYPHS];
  guint count;
} AcGlyphs;

/* Blocks. */
AcGlyphs *ac_glyphs_cut (const AcSheet *sheet, const AcGlyphOptions *options, GError **error);
void ac_glyphs_free (AcGlyphs *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcGlyphs, ac_glyphs_free)

/* A line of UTF-8. A small letter with no glyph takes its capital's, and anything else without one
 * is a space of that width. */
AcPicture *ac_glyphs_write (const AcGlyphs *self, const char *text, guint space, GError **error);
/* A line that shows off these glyphs. */
const char *ac_glyphs_suggest_text (const AcGlyphs *self);
