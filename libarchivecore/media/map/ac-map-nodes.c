#include "media/map/ac-map-nodes.h"

#include "model/ac-blob.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define BLOCKMAP_HEADER 8

/* The size of a seg, and where in it the fields lie. Its first vertex comes first. */
typedef struct
{
  const char *signature;
  guint size, vertex_size, line, line_size, side;
} Layout;

static const Layout classic = { NULL, 12, 2, 6, 2, 8 };
static const Layout extended[] = {
  { "XNOD", 11, 4, 8, 2, 10 },
  { "XGLN", 11, 4, 8, 2, 10 },
  { "XGL2", 13, 4, 8, 4, 12 },
  { "XGL3", 13, 4, 8, 4, 12 },
};

static inline guint32
read_index (const guint8 *at, guint size)
{
  return size == 2 ? ac_le16 (at) : ac_le32 (at);
}

static inline AcNodesFault
check_segs (const AcMapData *data, const Layout *layout, const guint8 *segs, gsize count,
            guint64 n_vertices, guint *line)
{
  /* GL nodes have segs that lie on no line. */
  guint32 no_line = layout->line_size == 2 ? G_MAXUINT16 : G_MAXUINT32;

  for (const guint8 *seg = segs; count-- > 0; seg += layout->size)
    {
      *line = read_index (seg + layout->line, layout->line_size);
      if (read_index (seg, layout->vertex_size) >= n_vertices
          || (*line != no_line && *line >= ac_map_count (data, LINEDEF)))
        return AC_NODES_STRAY_SEG;
      if (*line != no_line && seg[layout->side] == 1
          && ac_map_line_at (data, *line)->sides[1] >= ac_map_count (data, SIDEDEF))
        return AC_NODES_SIDELESS_SEG;
    }
  return AC_NODES_FIT;
}

/* Takes a count and that many records. NULL if they are not all there. */
static const guint8 *
take_records (AcCursor *cursor, guint size, guint32 *count)
{
  const guint8 *head = ac_cursor_take (cursor, 4);

  *count = head != NULL ? ac_le32 (head) : 0;
  return head != NULL ? ac_cursor_take (cursor, (guint64) *count * size) : NULL;
}

static AcNodesFault
check_extended (const AcMapData *data, GBytes *nodes, guint *line)
{
  AcCursor cursor = ac_cursor_for_bytes (nodes);
  const guint8 *head = ac_cursor_take (&cursor, 8), *segs = NULL;
  guint32 n_added, n_subsectors, n_segs;

  for (guint i = 0; head != NULL && i < G_N_ELEMENTS (extended); i++)
    {
      if (memcmp (head, extended[i].signature, 4) != 0)
        continue;
      if (ac_le32 (head + 4) != ac_map_count (data, VERTEX))
        return AC_NODES_OTHER_COUNT;
      if (take_records (&cursor, 8, &n_added) != NULL
          && take_records (&cursor, 4, &n_subsectors) != NULL)
        segs = take_records (&cursor, extended[i].size, &n_segs);
      return segs != NULL ? check_segs (data, &extended[i], segs, n_segs,
                                        (guint64) n_added + ac_map_count (data, VERTEX), line)
                          : AC_NODES_STRAY_SEG;
    }
  return AC_NODES_FIT;
}

/* NULL for a lump that is missing, empty or unreadable. */
static GBytes *
read_lump (AcList *map, const char *name)
{
  AcBlob *blob = ac_map_get_lump (map, name);

  return blob != NULL && ac_blob_get_size (blob) > 0 ? ac_blob_read_unchecked (blob, NULL) : NULL;
}

AcNodesFault
ac_map_nodes_find_fault (const AcMapData *data, AcList *map, guint *line)
{
  gboolean is_udmf = data->format == AC_MAP_UDMF;
  g_autoptr (GBytes) lump = read_lump (map, is_udmf ? "ZNODES" : "SEGS");

  if (!is_udmf && lump != NULL)
    return check_segs (data, &classic, g_bytes_get_data (lump, NULL),
                       g_bytes_get_size (lump) / classic.size, ac_map_count (data, VERTEX), line);
  if (!is_udmf && (lump = read_lump (map, "SSECTORS")) == NULL)
    lump = read_lump (map, "NODES");
  return lump != NULL ? check_extended (data, lump, line) : AC_NODES_FIT;
}

static gboolean
refuse (AcElementKind kind, guint number, GError **error)
{
  g_autofree char *label = ac_element_dup_label (AC_ELEMENT (kind, number));

  return ac_fail (error, AC_ERROR_INVALID,
                  _ ("Its %s is broken. Mend it in a map editor before building nodes"), label);
}

gboolean
ac_map_nodes_check_input (const AcMapData *data, GError **error)
{
  guint n_sides = ac_map_count (data, SIDEDEF), n_long = 0;

  if (data->slip != NULL)
    return ac_fail (error, AC_ERROR_CORRUPT, "%s", data->slip);
  for (guint i = 0; i < ac_map_count (data, LINEDEF); i++)
    {
      const AcMapLinedef *line = ac_map_line_at (data, i);

      if (MAX (line->from, line->to) >= ac_map_count (data, VERTEX) || line->sides[0] >= n_sides
          || (line->sides[1] != AC_NONE && line->sides[1] >= n_sides))
        return refuse (AC_ELEMENT_LINEDEF, i, error);
      for (guint s = 0; s < 2 && line->sides[s] != AC_NONE; s++)
        if (ac_map_side_at (data, line->sides[s])->sector >= ac_map_count (data, SECTOR))
          return refuse (AC_ELEMENT_SIDEDEF, line->sides[s], error);
      n_long += ac_map_vertex_at (data, line->from)->x != ac_map_vertex_at (data, line->to)->x
                || ac_map_vertex_at (data, line->from)->y != ac_map_vertex_at (data, line->to)->y;
    }
  return n_long >= 3 || ac_fail (error, AC_ERROR_INVALID, _ ("It has no room to build nodes for"));
}

/* From the builder's numbers to the map's. */
typedef struct
{
  const AcMapData *data;
  AcMapData *built;
  GArray *lines;
  GArray *vertices; /* AC_NONE for one that the builder added */
  guint n_kept;     /* the map's vertices, up to the last that a line has */
  gboolean overflows;
} Numbering;

static void
numbering_clear (Numbering *self)
{
  g_clear_pointer (&self->built, ac_map_data_free);
  g_array_unref (self->lines);
  g_array_unref (self->vertices);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Numbering, numbering_clear)

static gboolean
is_same_place (const Numbering *self, guint own, guint built)
{
  const AcMapPoint *a = ac_map_vertex_at (self->data, own);

  return built < self->vertices->len
         && fabsf (a->x - ac_map_vertex_at (self->built, built)->x) < 0.01f
         && fabsf (a->y - ac_map_vertex_at (self->built, built)->y) < 0.01f;
}

static gboolean
match_lines (Numbering *self)
{
  guint n_built = ac_map_count (self->built, LINEDEF);

  while (self->vertices->len < ac_map_count (self->built, VERTEX))
    g_array_append_val (self->vertices, (guint){ AC_NONE });
  for (guint i = 0; i < ac_map_count (self->data, LINEDEF); i++)
    {
      const AcMapLinedef *own = ac_map_line_at (self->data, i);
      const AcMapLinedef *next =
          self->lines->len < n_built ? ac_map_line_at (self->built, self->lines->len) : NULL;

      self->n_kept = MAX (self->n_kept, MAX (own->from, own->to) + 1);
      if (next == NULL || !is_same_place (self, own->from, next->from)
          || !is_same_place (self, own->to, next->to))
        continue;
      ac_selection_at (self->vertices, next->from) = own->from;
      ac_selection_at (self->vertices, next->to) = own->to;
      g_array_append_val (self->lines, i);
    }
  return n_built > 0 && self->lines->len == n_built;
}

/* Numbers past the table's end, such as that for no line, stay. */
static void
renumber (Numbering *self, guint8 *at, guint size, GArray *numbers)
{
  guint32 number = read_index (at, size);

  if (number >= numbers->len)
    return;
  self->overflows |= size == 2 && ac_selection_at (numbers, number) >= G_MAXUINT16;
  ac_store_le (at, ac_selection_at (numbers, number), size);
}

static void
renumber_segs (Numbering *self, const Layout *layout, guint8 *segs, gsize count)
{
  /* In GL nodes the second number is another seg's. */
  guint n_ends = layout == &classic || layout == &extended[0] ? 2 : 1;

  for (guint8 *seg = segs; count-- > 0; seg += layout->size)
    {
      for (gsize end = 0; end < n_ends; end++)
        renumber (self, seg + end * layout->vertex_size, layout->vertex_size, self->vertices);
      renumber (self, seg + layout->line, layout->line_size, self->lines);
    }
}

/* A map that is one convex room needs no cut, but the games want a node to start from. Both its
 * halves are that room, and its boxes are empty. */
static void
append_sole_node (GByteArray *nodes, guint line_size, guint child_size)
{
  const guint8 boxes[16] = { 0 };

  for (guint i = 0; i < 4; i++)
    ac_append_le (nodes, i == 2 ? 1 << (8 * line_size - 16) : 0, line_size);
  g_byte_array_append (nodes, boxes, sizeof boxes);
  for (guint i = 0; i < 2; i++)
    ac_append_le (nodes, (guint64) 1 << (8 * child_size - 1), child_size);
}

static gboolean
adopt_extended (Numbering *self, GByteArray *nodes)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (nodes->data, nodes->len);
  AcCursor cursor = ac_cursor_for_bytes (bytes);
  const guint8 *head = ac_cursor_take (&cursor, 8), *segs;
  guint32 n_added, n_subsectors, n_segs, n_own = ac_map_count (self->data, VERTEX);
  const Layout *layout = NULL;

  for (guint i = 0; head != NULL && i < G_N_ELEMENTS (extended); i++)
    if (memcmp (head, extended[i].signature, 4) == 0)
      layout = &extended[i];
  if (layout == NULL || ac_le32 (head + 4) > self->vertices->len
      || take_records (&cursor, 8, &n_added) == NULL
      || take_records (&cursor, 4, &n_subsectors) == NULL
      || (segs = take_records (&cursor, layout->size, &n_segs)) == NULL)
    return FALSE;

  g_array_set_size (self->vertices, ac_le32 (head + 4));
  for (guint i = 0; i < n_added; i++)
    g_array_append_val (self->vertices, (guint){ n_own + i });
  ac_store_le (nodes->data + 4, n_own, 4);
  renumber_segs (self, layout, nodes->data + (segs - nodes->data), n_segs);
  if (n_subsectors == 1 && (head = ac_cursor_take (&cursor, 4)) != NULL && ac_le32 (head) == 0)
    {
      ac_store_le (nodes->data + (head - nodes->data), 1, 4);
      append_sole_node (nodes, g_str_equal (layout->signature, "XGL3") ? 4 : 2, 4);
    }
  return TRUE;
}

/* The vertices that split lines take the place of those that an earlier builder added. */
static GByteArray *
adopt_vertices (Numbering *self)
{
  GByteArray *lump = g_byte_array_append (
      g_byte_array_new (), (const guint8 *) self->data->bytes[AC_ELEMENT_VERTEX], self->n_kept * 4);

  for (gsize i = 0; i < self->vertices->len; i++)
    if (ac_selection_at (self->vertices, i) == AC_NONE)
      {
        ac_selection_at (self->vertices, i) = lump->len / 4;
        g_byte_array_append (lump, (const guint8 *) self->built->bytes[AC_ELEMENT_VERTEX] + i * 4,
                             4);
      }
  return lump;
}

/* After the offsets come lists of lines, each between a 0 and a -1. */
static void
adopt_blockmap (Numbering *self, GByteArray *lump)
{
  gboolean is_in_list = FALSE;

  if (lump->len < BLOCKMAP_HEADER)
    return;
  for (gsize at = BLOCKMAP_HEADER + (gsize) 2 * ac_le16 (lump->data + 4) * ac_le16 (lump->data + 6);
       at + 2 <= lump->len; at += 2)
    {
      if (is_in_list)
        renumber (self, lump->data + at, 2, self->lines);
      is_in_list = ac_le16 (lump->data + at) != G_MAXUINT16;
    }
}

/* Empty if it is missing. */
static GByteArray *
copy_lump (AcList *map, const char *name)
{
  GBytes *bytes = read_lump (map, name);

  return bytes != NULL ? g_bytes_unref_to_array (bytes) : g_byte_array_new ();
}

static void
add_lump (GPtrArray *lumps, const char *name, GByteArray *content)
{
  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (content);
  g_autoptr (AcBlob) blob = ac_blob_new (bytes);

  g_ptr_array_add (lumps, ac_entry_new (name, blob));
}

static gboolean
adopt_lumps (Numbering *self, AcList *built, GPtrArray *lumps)
{
  gboolean is_udmf = self->data->format == AC_MAP_UDMF, is_whole = TRUE;
  GByteArray *nodes = copy_lump (built, is_udmf ? "ZNODES" : "NODES"), *segs, *blockmap;

  if (is_udmf)
    {
      is_whole = adopt_extended (self, nodes);
      add_lump (lumps, "ZNODES", nodes);
      return is_whole;
    }
  if ((segs = copy_lump (built, "SEGS"))->len == 0)
    is_whole = adopt_extended (self, nodes);
  else
    {
      add_lump (lumps, "VERTEXES", adopt_vertices (self));
      renumber_segs (self, &classic, segs->data, segs->len / classic.size);
      if (nodes->len == 0)
        append_sole_node (nodes, 2, 2);
    }
  adopt_blockmap (self, blockmap = copy_lump (built, "BLOCKMAP"));
  add_lump (lumps, "SEGS", segs);
  add_lump (lumps, "SSECTORS", copy_lump (built, "SSECTORS"));
  add_lump (lumps, "NODES", nodes);
  add_lump (lumps, "BLOCKMAP", blockmap);
  return is_whole;
}

GPtrArray *
ac_map_nodes_adopt (const AcMapData *data, AcList *built, GError **error)
{
  g_auto (Numbering) self = { data, ac_map_data_read (built, data->format, error),
                              ac_selection_new (), ac_selection_new () };
  g_autoptr (GPtrArray) lumps = ac_entries_new ();

  if (self.built == NULL)
    return NULL;
  if (!match_lines (&self) || !adopt_lumps (&self, built, lumps))
    ac_fail (error, AC_ERROR_CORRUPT, _ ("The node builder’s result does not fit the map"));
  else if (self.overflows)
    ac_fail (error, AC_ERROR_LIMIT, _ ("It has too many lines or vertices for its nodes"));
  else
    return g_steal_pointer (&lumps);
  return NULL;
}
