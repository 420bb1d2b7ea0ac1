#include "media/map/ac-map-scene.h"

#include "hooks/ac-convert.h"
#include "media/picture/ac-png.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MARGIN 0.04
/* A map with no extent still needs a scale. */
#define MIN_EXTENT 64.0
#define SURROUNDINGS 1024.0

static double
get_width (const AcMapShape *shape)
{
  return MAX (shape->max.x - shape->min.x, MIN_EXTENT);
}

static double
get_height (const AcMapShape *shape)
{
  return MAX (shape->max.y - shape->min.y, MIN_EXTENT);
}

void
ac_map_scene_fit (AcMapScene *self)
{
  const AcMapShape *shape = self->shape;
  double width = MAX (self->width, 1), height = MAX (self->height, 1);
  double margins = 2 * MARGIN * MIN (width, height);

  self->x = (shape->min.x + shape->max.x) / 2;
  self->y = (shape->min.y + shape->max.y) / 2;
  self->zoom =
      MIN (MIN ((width - margins) / get_width (shape), (height - margins) / get_height (shape)),
           AC_MAP_MAX_ZOOM);
}

void
ac_map_scene_show (AcMapScene *self, AcMapPoint min, AcMapPoint max)
{
  self->x = (min.x + max.x) / 2;
  self->y = (min.y + max.y) / 2;
  self->zoom = MIN (MAX (self->width, 1) / ((max.x - min.x) * 1.2 + SURROUNDINGS),
                    MAX (self->height, 1) / ((max.y - min.y) * 1.2 + SURROUNDINGS));
}

void
ac_map_scene_frame (AcMapScene *self, guint side)
{
  double ratio = CLAMP (get_width (self->shape) / get_height (self->shape), 0.25, 4);

  self->width = (guint) ceil (side * MIN (ratio, 1));
  self->height = (guint) ceil (side / MAX (ratio, 1));
  ac_map_scene_fit (self);
}

AcPicture *
ac_map_scene_render (const AcMapScene *self, GCancellable *cancellable, GError **error)
{
  AcResource input = { .type = g_intern_static_string (AC_TYPE_MAP_SCENE),
                       .object = (gpointer) self };
  AcConvertOptions options = { .cancellable = cancellable };
  g_autoptr (AcResource) output = NULL;

  if (!ac_can_convert (AC_TYPE_MAP_SCENE, AC_TYPE_PIXELS))
    ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("The plug-in that draws maps is not installed"));
  else
    output = ac_convert (&input, AC_TYPE_PIXELS, &options, error);
  return output != NULL ? ac_picture_ref (output->object) : NULL;
}

AcBlob *
ac_map_scene_render_png (const AcMapScene *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcPicture) picture = ac_map_scene_render (self, cancellable, error);

  return picture != NULL ? ac_png_encode (picture, TRUE) : NULL;
}

guint32
ac_map_get_colour (AcMapKind kind, gboolean dark)
{
  static const guint32 colours[AC_MAP_N_KINDS][2] = {
    [AC_MAP_TWO_SIDED] = { 0x9a9996, 0x77767b },    [AC_MAP_WALL] = { 0x241f31, 0xf6f5f4 },
    [AC_MAP_SPECIAL] = { 0x1c71d8, 0x62a0ea },      [AC_MAP_OTHER_THING] = { 0xb277c9, 0xa878bd },
    [AC_MAP_ITEM] = { 0xe5a50a, 0xf6d32d },         [AC_MAP_ENEMY] = { 0xe01b24, 0xf66151 },
    [AC_MAP_PLAYER_START] = { 0x26a269, 0x57e389 },
  };

  return colours[kind][dark != FALSE];
}

guint32
ac_map_get_background (gboolean dark)
{
  return dark ? 0x1e1e1e : 0xffffff;
}
