/* The pictures of the sample add-on and the templates, all drawn by code in a palette of their
 * own: sixteen ramps of sixteen shades, each from light to dark. */
#pragma once

#include "media/picture/ac-picture.h"

typedef enum
{
  AC_RAMP_WHITE = 0,
  AC_RAMP_BLACK = 16,
  AC_RAMP_RED = 32,
  AC_RAMP_ORANGE = 48,
  AC_RAMP_GOLD = 64,
  AC_RAMP_SAND = 80,
  AC_RAMP_SKIN = 96, /* the greens that the game recolours */
  AC_RAMP_MOSS = 112,
  AC_RAMP_SKY = 128,
  AC_RAMP_BLUE = 144,
  AC_RAMP_VIOLET = 160,
  AC_RAMP_TEAL = 176,
  AC_RAMP_PINK = 192,
  AC_RAMP_CREAM = 208,
  AC_RAMP_BROWN = 224,
  AC_RAMP_SLATE = 240,
} AcArtRamp;

#define AC_ART_HOLE (-1)

static inline int
ac_art_shade (AcArtRamp ramp, double shade)
{
  /* The very last index would be a hole in a flat. */
  return (int) ramp + (int) CLAMP (shade, 0, 14);
}

AcBlob *ac_art_new_playpal (void);
AcBlob *ac_art_new_colormap (void);

/* Gives a pixel's palette index, or AC_ART_HOLE. */
typedef int (*AcArtPainter) (int x, int y, gconstpointer data);

AcPicture *ac_art_paint (guint width, guint height, AcArtPainter painter, gconstpointer data);

typedef enum
{
  AC_POSE_STAND,
  AC_POSE_WAVE,
  AC_POSE_WALK,
  AC_POSE_ROLL,
  AC_POSE_EMBER, /* not the character, but the thing that it collects */
} AcArtPose;

/* A sprite. `time` runs from 0 to 1 over the animation; `rotation` is 1 to 8. */
AcPicture *ac_art_draw_figure (AcArtPose pose, double time, guint rotation);
typedef struct
{
  double steer;  /* from -1 for its right to 1 for its left */
  double drift;  /* how far the whole kart is turned to its left, in radians */
  double bounce; /* in pixels */
  gboolean is_hurt;
  gboolean is_squashed;
} AcArtDrive;

/* The same character in a kart. */
AcPicture *ac_art_draw_racer (AcArtDrive drive, guint rotation);
/* The character's face in a square, for menus and the HUD. */
AcPicture *ac_art_draw_portrait (guint side, gboolean backdrop);

typedef enum
{
  AC_SURFACE_BRICKS,
  AC_SURFACE_WINDOW,
  AC_SURFACE_BANNER,
  AC_SURFACE_IVY,
  AC_SURFACE_IRON,
  AC_SURFACE_COBBLES,
  AC_SURFACE_LAVA,
  AC_SURFACE_SKY,
} AcArtSurface;

AcPicture *ac_art_draw_surface (AcArtSurface surface);
