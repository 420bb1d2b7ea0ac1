#include "media/map/ac-map-places.h"

#include <math.h>

static double
measure_distance (const AcMapLine *line, double x, double y)
{
  double dx = line->to.x - line->from.x, dy = line->to.y - line->from.y;
  double along = dx != 0 || dy != 0
                     ? ((x - line->from.x) * dx + (y - line->from.y) * dy) / (dx * dx + dy * dy)
                     : 0;

  along = CLAMP (along, 0, 1);
  return hypot (line->from.x + along * dx - x, line->from.y + along * dy - y);
}

/* That on the near side of the first line to the west. */
static guint
find_sector (const AcMapShape *self, double x, double y)
{
  double nearest = -INFINITY;
  guint sector = AC_NONE;

  for (guint i = 0; i < self->lines->len; i++)
    {
      const AcMapLine *line = ac_map_shape_line_at (self, i);
      double crossing;

      if ((line->from.y <= y) == (line->to.y <= y))
        continue;
      crossing = line->from.x
                 + (y - line->from.y) * (line->to.x - line->from.x) / (line->to.y - line->from.y);
      if (crossing <= x && (crossing > nearest || (crossing == nearest && sector == AC_NONE)))
        {
          nearest = crossing;
          sector = line->sectors[line->to.y < line->from.y];
        }
    }
  return sector;
}

AcElement
ac_map_shape_find_element (const AcMapShape *self, double x, double y, double radius,
                           gboolean with_things)
{
  const AcMapThing *thing = with_things ? ac_map_shape_find_thing (self, x, y, radius) : NULL;
  guint sector = find_sector (self, x, y);
  AcElement found = AC_ELEMENT (sector != AC_NONE ? AC_ELEMENT_SECTOR : AC_ELEMENT_NONE, sector);
  /* Less, so that a small sector can still be hit. */
  double least = radius / 2;

  if (thing != NULL)
    return AC_ELEMENT (AC_ELEMENT_THING, (guint) (thing - ac_map_shape_thing_at (self, 0)));
  for (guint i = 0; i < self->lines->len; i++)
    {
      double distance = measure_distance (ac_map_shape_line_at (self, i), x, y);

      if (distance < least)
        {
          least = distance;
          found = AC_ELEMENT (AC_ELEMENT_LINEDEF, ac_map_shape_line_at (self, i)->number);
        }
    }
  return found;
}

gboolean
ac_map_line_belongs_to (const AcMapShape *shape, const AcMapLine *line, AcElement element)
{
  const guint *sides = ac_map_line_at (shape->data, line->number)->sides;

  if (element.kind == AC_ELEMENT_LINEDEF)
    return line->number == element.number;
  if (element.kind == AC_ELEMENT_SIDEDEF)
    return sides[0] == element.number || sides[1] == element.number;
  return element.kind == AC_ELEMENT_SECTOR
         && (line->sectors[0] == element.number || line->sectors[1] == element.number);
}

gboolean
ac_map_shape_locate (const AcMapShape *self, AcElement element, AcMapPoint *min, AcMapPoint *max)
{
  *min = (AcMapPoint){ INFINITY, INFINITY };
  *max = (AcMapPoint){ -INFINITY, -INFINITY };
  if (element.kind == AC_ELEMENT_THING && element.number < self->things->len)
    *min = *max = ac_map_shape_thing_at (self, element.number)->at;
  if (element.kind == AC_ELEMENT_VERTEX && element.number < self->n_vertices)
    *min = *max = *ac_map_vertex_at (self->data, element.number);
  for (guint i = 0; i < self->lines->len; i++)
    {
      const AcMapLine *line = ac_map_shape_line_at (self, i);

      if (!ac_map_line_belongs_to (self, line, element))
        continue;
      ac_map_box_take_in (min, max, line->from);
      ac_map_box_take_in (min, max, line->to);
    }
  return min->x <= max->x;
}
