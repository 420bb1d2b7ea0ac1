#include "media/map/ac-map-nodes.h"

#include "model/ac-blob.h"
#include "model/ac-cursor.h"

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
