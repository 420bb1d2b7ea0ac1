#include "media/map/ac-map-shape-private.h"
#include "model/ac-blob.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

#define VERTEX_SIZE 4
#define SIDEDEF_SIZE 30
#define SECTOR_SIZE 26
#define NO_SIDE 0xffff

/* The sizes of a binary format's records, and where in them the fields lie. */
typedef struct
{
  guint line_size, special_size, back_side;
  guint thing_size, x, angle, type;
} Layout;

static const Layout layouts[] = {
  [AC_MAP_DOOM] = { .line_size = 14,
                    .special_size = 2,
                    .back_side = 12,
                    .thing_size = 10,
                    .x = 0,
                    .angle = 4,
                    .type = 6 },
  [AC_MAP_HEXEN] = { .line_size = 16,
                     .special_size = 1,
                     .back_side = 14,
                     .thing_size = 20,
                     .x = 2,
                     .angle = 8,
                     .type = 10 },
};

AcMapShape *
ac_map_shape_new (AcMapFormat format)
{
  AcMapShape *self = g_atomic_rc_box_new0 (AcMapShape);

  self->format = format;
  self->lines = g_array_new (FALSE, FALSE, sizeof (AcMapLine));
  self->things = g_array_new (FALSE, FALSE, sizeof (AcMapThing));
  return self;
}

AcMapShape *
ac_map_shape_ref (AcMapShape *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
shape_clear (gpointer data)
{
  AcMapShape *self = data;

  g_array_unref (self->lines);
  g_array_unref (self->things);
}

void
ac_map_shape_unref (AcMapShape *self)
{
  g_atomic_rc_box_release_full (self, shape_clear);
}

gboolean
ac_map_check_count (guint64 count, GError **error)
{
  return count <= AC_MAP_MAX_RECORDS
         || ac_fail (error, AC_ERROR_LIMIT, _ ("It has more than %u records of one kind"),
                     AC_MAP_MAX_RECORDS);
}

static void
take_in (AcMapShape *self, AcMapPoint point, gboolean is_first)
{
  if (is_first)
    self->min = self->max = point;
  self->min = (AcMapPoint){ MIN (self->min.x, point.x), MIN (self->min.y, point.y) };
  self->max = (AcMapPoint){ MAX (self->max.x, point.x), MAX (self->max.y, point.y) };
}

void
ac_map_shape_finish (AcMapShape *self, GArray *linedefs, GArray *vertices)
{
  self->n_vertices = vertices->len;
  for (guint i = 0; i < linedefs->len; i++)
    {
      const AcMapLinedef *linedef = &g_array_index (linedefs, AcMapLinedef, i);
      AcMapLine line = { .kind = linedef->is_two_sided ? AC_MAP_TWO_SIDED : AC_MAP_WALL };

      if (linedef->from >= vertices->len || linedef->to >= vertices->len)
        {
          self->n_broken_lines++;
          continue;
        }
      line.from = g_array_index (vertices, AcMapPoint, linedef->from);
      line.to = g_array_index (vertices, AcMapPoint, linedef->to);
      line.kind = linedef->is_special ? AC_MAP_SPECIAL : line.kind;
      take_in (self, line.from, self->lines->len == 0);
      take_in (self, line.to, FALSE);
      g_array_append_val (self->lines, line);
    }

  for (guint i = 0; self->lines->len == 0 && i < self->things->len; i++)
    take_in (self, g_array_index (self->things, AcMapThing, i).at, i == 0);
}

static guint64
count_records (AcList *map, const char *name, guint record_size)
{
  AcBlob *lump = ac_map_get_lump (map, name);

  return lump != NULL ? ac_blob_get_size (lump) / record_size : 0;
}

/* A lump that is missing has no records. */
static GBytes *
read_records (AcList *map, const char *name, guint record_size, GError **error)
{
  guint64 count = count_records (map, name, record_size);
  GBytes *bytes = NULL;

  if (count == 0)
    return g_bytes_new (NULL, 0);
  if (ac_map_check_count (count, error))
    bytes = ac_blob_read_unchecked (ac_map_get_lump (map, name), error);
  if (bytes == NULL)
    ac_fail_at (error, name);
  return bytes;
}

static AcMapPoint
read_point (const guint8 *record)
{
  return (AcMapPoint){ (gint16) ac_le16 (record), (gint16) ac_le16 (record + 2) };
}

static AcMapShape *
parse_binary (AcMapFormat format, GBytes *vertex_lump, GBytes *line_lump, GBytes *thing_lump)
{
  AcMapShape *self = ac_map_shape_new (format);
  const Layout *layout = &layouts[format];
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (AcMapPoint));
  g_autoptr (GArray) linedefs = g_array_new (FALSE, FALSE, sizeof (AcMapLinedef));
  const guint8 *record;

  for (AcCursor cursor = ac_cursor_for_bytes (vertex_lump);
       (record = ac_cursor_take (&cursor, VERTEX_SIZE)) != NULL;)
    {
      AcMapPoint vertex = read_point (record);

      g_array_append_val (vertices, vertex);
    }
  for (AcCursor cursor = ac_cursor_for_bytes (line_lump);
       (record = ac_cursor_take (&cursor, layout->line_size)) != NULL;)
    {
      AcMapLinedef linedef = { ac_le16 (record), ac_le16 (record + 2),
                               ac_le16 (record + layout->back_side) != NO_SIDE,
                               record[6] != 0 || record[5 + layout->special_size] != 0 };

      g_array_append_val (linedefs, linedef);
    }
  for (AcCursor cursor = ac_cursor_for_bytes (thing_lump);
       (record = ac_cursor_take (&cursor, layout->thing_size)) != NULL;)
    {
      AcMapThing thing = { read_point (record + layout->x),
                           (gint16) ac_le16 (record + layout->angle),
                           ac_le16 (record + layout->type), AC_MAP_OTHER_THING };

      g_array_append_val (self->things, thing);
    }

  ac_map_shape_finish (self, linedefs, vertices);
  return self;
}

static AcMapShape *
read_binary (AcList *map, AcMapFormat format, GError **error)
{
  g_autoptr (GBytes) vertices = read_records (map, "VERTEXES", VERTEX_SIZE, error);
  g_autoptr (GBytes) lines =
      vertices != NULL ? read_records (map, "LINEDEFS", layouts[format].line_size, error) : NULL;
  g_autoptr (GBytes) things =
      lines != NULL ? read_records (map, "THINGS", layouts[format].thing_size, error) : NULL;
  AcMapShape *self;

  if (things == NULL)
    return NULL;
  self = parse_binary (format, vertices, lines, things);
  self->n_sides = (guint) count_records (map, "SIDEDEFS", SIDEDEF_SIZE);
  self->n_sectors = (guint) count_records (map, "SECTORS", SECTOR_SIZE);
  return self;
}

AcMapShape *
ac_map_shape_read (AcList *map, GError **error)
{
  AcMapFormat format = ac_map_get_format (map);
  g_autoptr (GBytes) text = NULL;
  AcMapShape *self;

  if (format != AC_MAP_UDMF)
    return read_binary (map, format, error);

  text = ac_blob_read_unchecked (ac_map_get_lump (map, "TEXTMAP"), error);
  self = text != NULL ? ac_map_shape_read_udmf (text, error) : NULL;
  if (self == NULL)
    ac_fail_at (error, "TEXTMAP");
  return self;
}

const AcMapThing *
ac_map_shape_find_thing (const AcMapShape *self, double x, double y, double radius)
{
  const AcMapThing *nearest = NULL;
  double least = radius * radius;

  for (guint i = 0; i < self->things->len; i++)
    {
      const AcMapThing *thing = &g_array_index (self->things, AcMapThing, i);
      double distance =
          (thing->at.x - x) * (thing->at.x - x) + (thing->at.y - y) * (thing->at.y - y);

      if (distance <= least)
        {
          least = distance;
          nearest = thing;
        }
    }
  return nearest;
}
