/* Palettes: matching colours to one as the game does, and writing one for paint programs. */
#pragma once

#include "media/picture/ac-picture.h"

/* The index at the least squared distance in RGB; the lowest on a tie. */
guint8 ac_palette_find_nearest (const guint8 *palette, const guint8 *colour);
/* Whether every pixel that shows already has its colour's index in `palette`. */
gboolean ac_picture_uses_palette (const AcPicture *self, const guint8 *palette);
/* The picture as the game draws it: indexed in `palette`, with any alpha above 0 solid. Indices
 * are kept if ac_picture_uses_palette(); otherwise each colour takes the nearest. */
AcPicture *ac_picture_match (const AcPicture *self, const guint8 *palette);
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
