/* Drawing a map. A plug-in does it, as a converter from AC_TYPE_MAP_SCENE to AC_TYPE_PIXELS. */
#pragma once

#include "media/map/ac-map-art.h"
#include "media/map/ac-map-diff.h"

#define AC_TYPE_MAP_SCENE "application/x-lumpsmith-map-scene" /* an AcMapScene */

/* In points for each map unit. */
#define AC_MAP_MAX_ZOOM 16.0
#define AC_MAP_SELECTED_COLOUR 0xff7800

typedef struct
{
  AcMapShape *shape; /* lent */
  guint width;       /* in points */
  guint height;
  guint density; /* pixels for each point; 1 but on a high-resolution screen */
  double x;      /* the place in the middle */
  double y;
  double zoom;
  gboolean dark;
  gboolean things;
  gboolean grid;
  gboolean names;  /* of things, where there is room */
  AcMapArt *art;   /* lent, or NULL. Whatever floors and sprites it has are drawn */
  AcMapDiff *diff; /* lent, or NULL. Its new shape is `shape` */
  AcElement selected;
} AcMapScene;

/* Centres the map, as large as it fits. */
void ac_map_scene_fit (AcMapScene *self);
/* Centres that box, with room around it to tell where it is. */
void ac_map_scene_show (AcMapScene *self, AcMapPoint min, AcMapPoint max);
/* Sizes the scene to the map's proportions, with `side` for the longer side, and fits the map. */
void ac_map_scene_frame (AcMapScene *self, guint side);
/* A true-colour picture. Blocks. */
AcPicture *ac_map_scene_render (const AcMapScene *self, GCancellable *cancellable, GError **error);
/* As ac_map_scene_render(), as the bytes of a PNG. */
AcBlob *ac_map_scene_render_png (const AcMapScene *self, GCancellable *cancellable, GError **error);

/* As 0xRRGGBB. */
guint32 ac_map_get_colour (AcMapKind kind, gboolean dark);
guint32 ac_map_get_background (gboolean dark);
