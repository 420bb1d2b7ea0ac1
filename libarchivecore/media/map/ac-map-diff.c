#include "media/map/ac-map-diff.h"

#include "media/map/ac-map-fields.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A line or thing. */
typedef struct
{
  float place[4];
  guint64 content;
  guint index;
  gboolean is_matched;
} Item;

typedef struct
{
  AcMapDiff *diff;
  GArray *properties;
  guint64 *sectors[2]; /* their content, in the old shape and the new */
} Comparison;

static guint64
mix (guint64 hash, guint64 value)
{
  hash = (hash ^ value) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash ^ hash >> 29;
}

static guint64
hash_text (const char *text, gsize length)
{
  guint64 hash = 1;

  for (gsize i = 0; i < length && text[i] != '\0'; i++)
    hash = mix (hash, (guchar) g_ascii_toupper (text[i]));
  return hash;
}

/* 0 for a value that says no more than its absence would. Editors differ in which of those they
 * write, and in how they spell a number. */
static guint64
hash_value (const AcMapProperty *property, const char *bytes)
{
  const char *value = bytes + property->value.start;
  gsize length = property->value.length;
  char text[32] = "", *end;
  double number;

  if (property->column != NULL && property->column->type != AC_COLUMN_NAME)
    number = length == 1 ? (guint8) value[0]
             : property->column->type == AC_COLUMN_SIGNED
                 ? (gint16) ac_le16 ((const guint8 *) value)
                 : ac_le16 ((const guint8 *) value);
  else
    {
      memcpy (text, value, MIN (length, sizeof text - 1));
      if (g_str_equal (text, "-") || g_ascii_strcasecmp (text, "false") == 0)
        return 0;
      number = g_ascii_strtod (text, &end);
      if (*end != '\0' || property->column != NULL || value[-1] == '"' || !(fabs (number) < 1e12))
        return hash_text (value, length);
    }
  return (guint64) llround (number * 65536);
}

/* Of all but its place and the numbers of other records, in any order. */
static guint64
hash_record (Comparison *self, const AcMapData *data, AcElementKind kind, guint number)
{
  static const char *const skipped[] = { "x",         "y",        "v1",     "v2",
                                         "sidefront", "sideback", "sector", "comment" };
  guint64 sum = 0;

  ac_map_data_list_properties (data, AC_ELEMENT (kind, number), self->properties);
  for (guint i = 0; i < self->properties->len; i++)
    {
      const AcMapProperty *property = ac_map_property_at (self->properties, i);
      guint s = 0;
      guint64 value;

      while (s < G_N_ELEMENTS (skipped) && !ac_map_property_is (property, skipped[s]))
        s++;
      if (s == G_N_ELEMENTS (skipped) && (value = hash_value (property, data->bytes[kind])) != 0)
        sum += mix (hash_text (property->key, property->key_length), value);
    }
  return sum;
}

static Item
read_line (Comparison *self, const AcMapShape *shape, guint index)
{
  const AcMapLine *line = ac_map_shape_line_at (shape, index);
  const guint *sides = ac_map_line_at (shape->data, line->number)->sides;
  guint64 content = hash_record (self, shape->data, AC_ELEMENT_LINEDEF, line->number);

  for (guint s = 0; s < 2; s++)
    content = mix (content, hash_record (self, shape->data, AC_ELEMENT_SIDEDEF, sides[s])
                                + (sides[s] != AC_NONE));
  return (Item){ { line->from.x, line->from.y, line->to.x, line->to.y }, content, index };
}

static int
compare_places (const Item *a, const Item *b)
{
  for (guint i = 0; i < G_N_ELEMENTS (a->place); i++)
    if (a->place[i] != b->place[i])
      return a->place[i] > b->place[i] ? 1 : -1;
  return 0;
}

static int
compare_items (gconstpointer left, gconstpointer right)
{
  const Item *a = left, *b = right;
  int order = compare_places (a, b);

  return order != 0 ? order : (a->content > b->content) - (a->content < b->content);
}

static GArray *
read_items (Comparison *self, const AcMapShape *shape, AcElementKind kind)
{
  guint count = (kind == AC_ELEMENT_THING ? shape->things : shape->lines)->len;
  GArray *items = g_array_sized_new (FALSE, FALSE, sizeof (Item), count);

  for (guint i = 0; i < count; i++)
    {
      Item item = kind == AC_ELEMENT_LINEDEF ? read_line (self, shape, i)
                                             : (Item){ { ac_map_shape_thing_at (shape, i)->at.x,
                                                         ac_map_shape_thing_at (shape, i)->at.y },
                                                       hash_record (self, shape->data, kind, i),
                                                       i };

      g_array_append_val (items, item);
    }
  g_array_sort (items, compare_items);
  return items;
}

/* A sector is the same if any line that has stayed had the same beside it. */
static void
compare_sectors (Comparison *self, guint old_line, guint new_line)
{
  AcMapDiff *diff = self->diff;

  for (guint s = 0; s < 2; s++)
    {
      guint old = ac_map_shape_line_at (diff->old, old_line)->sectors[s];
      guint new = ac_map_shape_line_at (diff->new, new_line)->sectors[s];

      if (old != AC_NONE && new != AC_NONE && diff->sectors[new] != AC_MAP_SAME)
        diff->sectors[new] =
            self->sectors[0][old] == self->sectors[1][new] ? AC_MAP_SAME : AC_MAP_CHANGED;
    }
}

/* Pairs off the items that are left and alike, or for AC_MAP_CHANGED only in one place. */
static void
match (Comparison *self, AcElementKind kind, GArray *const items[2], guint8 *const fates[2],
       AcMapFate fate)
{
  for (guint o = 0, n = 0; o < items[0]->len && n < items[1]->len;)
    {
      Item *old = &g_array_index (items[0], Item, o), *new = &g_array_index (items[1], Item, n);
      int order = old->is_matched       ? -1
                  : new->is_matched     ? 1
                  : fate == AC_MAP_SAME ? compare_items (old, new)
                                        : compare_places (old, new);

      o += order <= 0;
      n += order >= 0;
      if (order != 0)
        continue;
      old->is_matched = new->is_matched = TRUE;
      fates[0][old->index] = AC_MAP_SAME;
      fates[1][new->index] = fate;
      if (kind == AC_ELEMENT_LINEDEF)
        compare_sectors (self, old->index, new->index);
    }
}

static guint8 *
fates_new (guint count, AcMapFate fate)
{
  return memset (g_malloc (count + 1), (int) fate, count + 1);
}

static void
compare_kind (Comparison *self, AcElementKind kind, guint8 *fates[2])
{
  GArray *items[] = { read_items (self, self->diff->old, kind),
                      read_items (self, self->diff->new, kind) };

  fates[0] = fates_new (items[0]->len, AC_MAP_REMOVED);
  fates[1] = fates_new (items[1]->len, AC_MAP_ADDED);
  match (self, kind, items, fates, AC_MAP_SAME);
  match (self, kind, items, fates, AC_MAP_CHANGED);
  for (guint side = 0; side < 2; side++)
    {
      for (guint i = 0; i < items[side]->len; i++)
        self->diff->counts[kind][fates[side][i]]++;
      g_array_unref (items[side]);
    }
}

static guint64 *
hash_sectors (Comparison *self, const AcMapShape *shape)
{
  guint64 *hashes = g_new (guint64, shape->n_sectors + 1);

  for (guint i = 0; i < shape->n_sectors; i++)
    hashes[i] = hash_record (self, shape->data, AC_ELEMENT_SECTOR, i);
  return hashes;
}

AcMapDiff *
ac_map_diff_new (AcMapShape *old, AcMapShape *new)
{
  AcMapDiff *diff = g_atomic_rc_box_new0 (AcMapDiff);
  g_autoptr (GArray) properties = ac_map_properties_new ();
  Comparison self = { diff, properties };
  g_autofree guint64 *old_sectors = self.sectors[0] = hash_sectors (&self, old);
  g_autofree guint64 *new_sectors = self.sectors[1] = hash_sectors (&self, new);

  diff->old = ac_map_shape_ref (old);
  diff->new = ac_map_shape_ref (new);
  /* One that no line has lies nowhere, and does not count. */
  diff->sectors = fates_new (new->n_sectors, AC_MAP_SAME);
  for (guint i = 0; i < new->lines->len * 2; i++)
    diff->sectors[MIN (ac_map_shape_line_at (new, i / 2)->sectors[i % 2], new->n_sectors)] =
        AC_MAP_ADDED;

  compare_kind (&self, AC_ELEMENT_LINEDEF, diff->lines);
  compare_kind (&self, AC_ELEMENT_THING, diff->things);
  for (guint i = 0; i < new->n_sectors; i++)
    diff->counts[AC_ELEMENT_SECTOR][diff->sectors[i]]++;
  return diff;
}

AcMapDiff *
ac_map_diff_ref (AcMapDiff *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
diff_clear (gpointer data)
{
  AcMapDiff *self = data;

  ac_map_shape_unref (self->old);
  ac_map_shape_unref (self->new);
  for (guint side = 0; side < 2; side++)
    {
      g_free (self->lines[side]);
      g_free (self->things[side]);
    }
  g_free (self->sectors);
}

void
ac_map_diff_unref (AcMapDiff *self)
{
  g_atomic_rc_box_release_full (self, diff_clear);
}

char *
ac_map_diff_dup_summary (const AcMapDiff *self, AcMapFate fate)
{
  guint counts[] = { self->counts[AC_ELEMENT_LINEDEF][fate], self->counts[AC_ELEMENT_SECTOR][fate],
                     self->counts[AC_ELEMENT_THING][fate] };
  const char *words[] = { ngettext ("line", "lines", counts[0]),
                          ngettext ("sector", "sectors", counts[1]),
                          ngettext ("thing", "things", counts[2]) };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    if (counts[i] > 0)
      g_string_append_printf (text, "%s%u %s", text->len > 0 ? ", " : "", counts[i], words[i]);
  return g_string_free (text, text->len == 0);
}

static gboolean
is_different (const AcMapDiff *self, guint side, guint index)
{
  const guint *sectors = ac_map_shape_line_at (side == 0 ? self->old : self->new, index)->sectors;

  for (guint s = 0; side == 1 && s < 2; s++)
    if (sectors[s] != AC_NONE && self->sectors[sectors[s]] != AC_MAP_SAME)
      return TRUE;
  return self->lines[side][index] != AC_MAP_SAME;
}

gboolean
ac_map_diff_locate (const AcMapDiff *self, AcMapPoint *min, AcMapPoint *max)
{
  *min = (AcMapPoint){ INFINITY, INFINITY };
  *max = (AcMapPoint){ -INFINITY, -INFINITY };
  for (guint side = 0; side < 2; side++)
    {
      const AcMapShape *shape = side == 0 ? self->old : self->new;

      for (guint i = 0; i < shape->lines->len; i++)
        if (is_different (self, side, i))
          {
            ac_map_box_take_in (min, max, ac_map_shape_line_at (shape, i)->from);
            ac_map_box_take_in (min, max, ac_map_shape_line_at (shape, i)->to);
          }
      for (guint i = 0; i < shape->things->len; i++)
        if (self->things[side][i] != AC_MAP_SAME)
          ac_map_box_take_in (min, max, ac_map_shape_thing_at (shape, i)->at);
    }
  return min->x <= max->x;
}

guint32
ac_map_fate_get_colour (AcMapFate fate, gboolean dark)
{
  static const guint32 colours[AC_MAP_N_FATES][2] = {
    [AC_MAP_SAME] = { 0xc0bfbc, 0x5e5c64 },
    [AC_MAP_ADDED] = { 0x26a269, 0x57e389 },
    [AC_MAP_CHANGED] = { 0x1c71d8, 0x62a0ea },
    [AC_MAP_REMOVED] = { 0xe01b24, 0xf66151 },
  };

  return colours[fate][dark != FALSE];
}
