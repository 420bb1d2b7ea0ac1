/* The game repaints 16 palette indices of a sprite with the ramp of a skin colour. */
#pragma once

#include "game/ac-game.h"
#include "media/text/ac-color-defs.h"

#define AC_SKIN_RAMP_SIZE 16

/* One of a game's own. A list ends with a zeroed one. */
typedef struct AcGameColor
{
  char name[12]; /* in upper case after SKINCOLOR_, it is the slot */
  guint8 ramp[AC_SKIN_RAMP_SIZE];
} AcGameColor;

/* The colours that the archive's Lua and SOC define, as a GArray of AcColorDef; of two in one slot
 * the later counts. Lent by the list. Reads each script once. */
GArray *ac_skin_colors_get (AcList *list);

/* Those, then the game's own that they do not redefine; but first the one called `preferred`. */
GArray *ac_skin_colors_dup_all (const AcGame *game, AcList *list, const char *preferred);

typedef struct
{
  guint8 start;       /* the first index that is repainted */
  char preferred[33]; /* the name of its prefcolor, or "" */
  double scale;       /* its highresscale: how large a pixel is drawn */
} AcSkinPaint;

/* What the S_SKIN or P_SKIN lump at `marker` says; the defaults for AC_NONE. */
AcSkinPaint ac_skin_paint_read (const AcGame *game, AcList *list, guint marker);

/* A ramp that runs evenly through the palette from `first` to `last`, in either direction. */
void ac_skin_ramp_spread (guint8 first, guint8 last, guint8 ramp[AC_SKIN_RAMP_SIZE]);
/* The palette in which a sprite looks as it would in that skin colour. */
void ac_skin_repaint_palette (const guint8 palette[768], guint8 start,
                              const guint8 ramp[AC_SKIN_RAMP_SIZE], guint8 result[768]);
/* The palette in which the repainted indices are magenta and all others a dull grey. */
void ac_skin_highlight_palette (const guint8 palette[768], guint8 start, guint8 result[768]);
