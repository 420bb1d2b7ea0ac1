/* 3D Studio scenes: a tree of chunks, of which only the path down to the meshes is followed. */
#include "media/mesh/ac-mesh-private.h"

#define CHUNK_HEADER_SIZE 6

enum
{
  CHUNK_VERSION = 0x0002,
  CHUNK_EDITOR = 0x3d3d,
  CHUNK_OBJECT = 0x4000,
  CHUNK_MESH = 0x4100,
  CHUNK_VERTICES = 0x4110,
  CHUNK_FACES = 0x4120,
  CHUNK_SKIN_POINTS = 0x4140,
  CHUNK_MAIN = 0x4d4d,
};

typedef struct
{
  guint count;
  const guint8 *records;
} Table;

gboolean
ac_3ds_probe (const AcProbe *probe)
{
  const guint8 *first = probe->head + CHUNK_HEADER_SIZE;

  if (probe->head_size < 16 || ac_le16 (probe->head) != CHUNK_MAIN)
    return FALSE;
  return (ac_le16 (first) == CHUNK_VERSION && ac_le32 (first + 2) == 10)
         || (ac_le16 (first) == CHUNK_EDITOR && ac_le32 (probe->head + 2) == probe->size);
}

/* Moves on to the next chunk with this id. FALSE at the end, which may be an overrun. */
static gboolean
find_chunk (AcCursor *parent, guint id, AcCursor *content)
{
  while (!parent->overrun && ac_cursor_left (parent) >= CHUNK_HEADER_SIZE)
    {
      guint found = ac_cursor_u16 (parent);
      guint32 size = ac_cursor_u32 (parent) - CHUNK_HEADER_SIZE;

      *content = ac_cursor (ac_cursor_take (parent, size), size);
      if (found == id && !parent->overrun)
        return TRUE;
    }
  return FALSE;
}

static gboolean
check_chunks (const AcCursor *parent, GError **error)
{
  return !parent->overrun
         || ac_fail (error, AC_ERROR_CORRUPT,
                     _ ("A chunk of the model runs past the end of what holds it"));
}

static gboolean
find_table (AcCursor mesh, guint id, guint record_size, Table *table, GError **error)
{
  AcCursor content;

  *table = (Table){ 0 };
  if (!find_chunk (&mesh, id, &content))
    return check_chunks (&mesh, error);

  table->count = ac_cursor_u16 (&content);
  table->records = ac_cursor_take (&content, (guint64) table->count * record_size);
  return check_chunks (&content, error);
}

static void
fill_surface (AcSurface *surface, const guint8 *vertices, const guint8 *faces,
              const guint8 *skin_points)
{
  for (guint i = 0; i < surface->n_vertices; i++, vertices += 12)
    surface->positions[i] =
        (AcPoint){ ac_le_float (vertices), ac_le_float (vertices + 4), ac_le_float (vertices + 8) };

  for (guint i = 0; i < surface->n_triangles; i++, faces += 8)
    for (gsize corner = 0; corner < 3; corner++)
      surface->triangles[i].vertex[corner] = surface->triangles[i].skin_point[corner] =
          ac_le16 (faces + corner * 2);

  for (guint i = 0; i < surface->n_skin_points; i++, skin_points += 8)
    surface->skin_points[i] =
        (AcSkinPoint){ ac_le_float (skin_points), 1 - ac_le_float (skin_points + 4) };
}

static gboolean
read_object (AcMesh *mesh, AcCursor *object, GError **error)
{
  const char *name = (const char *) object->data;
  Table vertices, faces, skin_points;
  AcSurface *surface;
  AcCursor content;

  while (ac_cursor_u8 (object) != 0)
    continue;
  /* Lights and cameras are objects too. */
  if (!find_chunk (object, CHUNK_MESH, &content))
    return check_chunks (object, error);

  if (!find_table (content, CHUNK_VERTICES, 12, &vertices, error)
      || !find_table (content, CHUNK_FACES, 8, &faces, error)
      || !find_table (content, CHUNK_SKIN_POINTS, 8, &skin_points, error))
    return FALSE;

  surface = ac_mesh_add_surface (mesh, g_strdup (name), g_strdup (""), vertices.count,
                                 skin_points.count == vertices.count ? vertices.count : 0,
                                 faces.count, error);
  if (surface != NULL)
    fill_surface (surface, vertices.records, faces.records, skin_points.records);
  return surface != NULL;
}

static gboolean
read_scene (AcMesh *mesh, AcCursor *file, GError **error)
{
  AcCursor scene, editor, object;

  if (!find_chunk (file, CHUNK_MAIN, &scene))
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("The model is cut off in its %s"),
                    _ ("main chunk"));
  if (!find_chunk (&scene, CHUNK_EDITOR, &editor))
    return check_chunks (&scene, error);

  while (find_chunk (&editor, CHUNK_OBJECT, &object))
    if (!read_object (mesh, &object, error))
      return FALSE;
  return check_chunks (&editor, error);
}

AcMesh *
ac_3ds_read (GBytes *bytes, GError **error)
{
  AcCursor file = ac_cursor_for_bytes (bytes);
  g_autoptr (AcMesh) mesh = ac_mesh_new ();

  if (!ac_mesh_add_frame (mesh, (const guint8 *) "", 0, error) || !read_scene (mesh, &file, error)
      || !ac_mesh_validate (mesh, error))
    return NULL;
  return g_steal_pointer (&mesh);
}
