/* Palettes: matching colours to one as the game does, and writing one for paint programs. */
#pragma once

#include "media/picture/ac-picture.h"

/* The index at the least squared distance in RGB; the lowest on a tie. */
guint8 ac_palette_find_nearest (const guint8 *palette, const guint8 *colour);

/* Gives the same answers faster, for many colours. g_free() frees it. */
typedef struct AcMatcher AcMatcher;

AcMatcher *ac_matcher_new (const guint8 *palette);
guint8 ac_matcher_find (AcMatcher *self, const guint8 *colour);

/* Whether every pixel that shows already has its colour's index in `palette`. */
gboolean ac_picture_uses_palette (const AcPicture *self, const guint8 *palette);
/* The picture as the game draws it: indexed in `palette`, with any alpha above 0 solid. Indices
 * are kept if ac_picture_uses_palette(); otherwise each colour takes the nearest. */
AcPicture *ac_picture_match (const AcPicture *self, const guint8 *palette);

/* How to match colours where the nearest is not always the best. All zeros is as the game does. */
typedef struct
{
  gboolean dithers; /* a colour that the palette lacks becomes a mix of those that it has */
  gboolean avoids;  /* no pixel gets an index from `first` to `last`, which may run backwards */
  guint8 first;
  guint8 last;
  guint8 hole; /* unless it is 0, no pixel is moved to this index, which is a hole in a flat */
} AcMatching;

/* As ac_picture_match(). Fails if no index is left. */
AcPicture *ac_picture_match_with (const AcPicture *self, const guint8 *palette, AcMatching matching,
                                  GError **error);
/* Fills in the first `count` colours of `palette` to suit the picture's pixels that show. */
void ac_palette_choose (const AcPicture *picture, guint8 *palette, guint count);

typedef enum
{
  AC_PALETTE_GIMP, /* .gpl, which Aseprite and Krita read too */
  AC_PALETTE_JASC, /* .pal */
  AC_PALETTE_ACT,  /* .act: the bare 768 bytes */
  AC_PALETTE_PNG,  /* .png: 16 by 16 pixels */
} AcPaletteFormat;

/* By the file name's extension; any other is AC_ERROR_INVALID. */
gboolean ac_palette_format_for_name (const char *file_name, AcPaletteFormat *format,
                                     GError **error);
AcBlob *ac_palette_export (const guint8 *palette, const char *title, AcPaletteFormat format);
/* Palette `number`, from 0, of a PLAYPAL lump. */
GBytes *ac_palette_read (AcBlob *playpal, guint number, GError **error);
/* A COLORMAP or other table of indices as a picture 256 wide. `palette` may be NULL. */
AcPicture *ac_colormap_read (AcBlob *colormap, const guint8 *palette, GError **error);
/* Every palette of a PLAYPAL lump as a true-colour picture 256 wide. */
AcPicture *ac_palette_read_all (AcBlob *playpal, GError **error);
