/* Quake III models. */
#include "media/mesh/ac-mesh-private.h"

#define VERSION 15
#define NAME_SIZE 64
#define HEADER_SIZE 108 /* of the file, and of a surface too */
#define FRAME_SIZE 56
#define FRAME_NAME_SIZE 16
#define UNITS 64.0F /* to one unit of length */

/* Offsets in the file's header. */
enum
{
  FILE_VERSION = 4,
  N_FRAMES = 76,
  N_SURFACES = 84,
  AT_FRAMES = 92,
  AT_SURFACES = 100
};

/* Offsets in a surface's header. The tables' own offsets count from there. */
enum
{
  SURFACE_NAME = 4,
  N_SURFACE_FRAMES = 72,
  N_SHADERS = 76,
  N_VERTICES = 80,
  N_TRIANGLES = 84,
  AT_TRIANGLES = 88,
  AT_SHADERS = 92,
  AT_SKIN_POINTS = 96,
  AT_POSITIONS = 100,
  SURFACE_SIZE = 104
};

gboolean
ac_md3_probe (const AcProbe *probe)
{
  return probe->head_size >= 8 && memcmp (probe->head, "IDP3", 4) == 0
         && ac_le32 (probe->head + FILE_VERSION) < 256;
}

static char *
dup_shader (const AcCursor *rest)
{
  const guint8 *name =
      ac_mesh_find_table (rest, ac_le32 (rest->data + AT_SHADERS),
                          MIN (ac_le32 (rest->data + N_SHADERS), 1), NAME_SIZE, "", NULL);

  return g_strndup (name != NULL ? (const char *) name : "", NAME_SIZE);
}

static void
fill_surface (AcSurface *surface, guint n_frames, const guint8 *triangles,
              const guint8 *skin_points, const guint8 *positions)
{
  /* Quake's triangles run clockwise. */
  for (guint i = 0; i < surface->n_triangles; i++)
    for (guint corner = 3; corner-- > 0; triangles += 4)
      surface->triangles[i].vertex[corner] = surface->triangles[i].skin_point[corner] =
          ac_le32 (triangles);

  for (guint i = 0; i < surface->n_vertices; i++, skin_points += 8)
    surface->skin_points[i] =
        (AcSkinPoint){ ac_le_float (skin_points), ac_le_float (skin_points + 4) };

  for (AcPoint *point = surface->positions; point < ac_surface_frame (surface, n_frames);
       point++, positions += 8)
    *point =
        (AcPoint){ (gint16) ac_le16 (positions) / UNITS, (gint16) ac_le16 (positions + 2) / UNITS,
                   (gint16) ac_le16 (positions + 4) / UNITS };
}

/* `rest` starts with a whole surface header. */
static gboolean
read_surface (AcMesh *mesh, const AcCursor *rest, GError **error)
{
  const guint8 *header = rest->data;
  guint n_vertices = ac_le32 (header + N_VERTICES);
  guint n_triangles = ac_le32 (header + N_TRIANGLES);
  const guint8 *triangles;
  const guint8 *skin_points = NULL;
  const guint8 *positions = NULL;
  AcSurface *surface = NULL;

  if (ac_le32 (header + N_SURFACE_FRAMES) != mesh->frames->len)
    return ac_fail (error, AC_ERROR_CORRUPT,
                    _ ("The model has %u frames, but one of its parts has %u"), mesh->frames->len,
                    ac_le32 (header + N_SURFACE_FRAMES));

  triangles = ac_mesh_find_table (rest, ac_le32 (header + AT_TRIANGLES), n_triangles, 12,
                                  _ ("triangles"), error);
  if (triangles != NULL)
    skin_points = ac_mesh_find_table (rest, ac_le32 (header + AT_SKIN_POINTS), n_vertices, 8,
                                      _ ("skin coordinates"), error);
  if (skin_points != NULL)
    positions =
        ac_mesh_find_table (rest, ac_le32 (header + AT_POSITIONS),
                            (guint64) n_vertices * mesh->frames->len, 8, _ ("vertices"), error);
  if (positions != NULL)
    surface =
        ac_mesh_add_surface (mesh, g_strndup ((const char *) header + SURFACE_NAME, NAME_SIZE),
                             dup_shader (rest), n_vertices, n_vertices, n_triangles, error);
  if (surface != NULL)
    fill_surface (surface, mesh->frames->len, triangles, skin_points, positions);
  return surface != NULL;
}

static gboolean
read_frames (AcMesh *mesh, const AcCursor *file, GError **error)
{
  guint count = ac_le32 (file->data + N_FRAMES);
  const guint8 *frame = ac_mesh_find_table (file, ac_le32 (file->data + AT_FRAMES), count,
                                            FRAME_SIZE, _ ("frames"), error);

  for (guint i = 0; frame != NULL && i < count; i++, frame += FRAME_SIZE)
    if (!ac_mesh_add_frame (mesh, frame + FRAME_SIZE - FRAME_NAME_SIZE, FRAME_NAME_SIZE, error))
      return FALSE;
  return frame != NULL;
}

static gboolean
read_surfaces (AcMesh *mesh, const AcCursor *file, GError **error)
{
  guint64 offset = ac_le32 (file->data + AT_SURFACES);

  for (guint i = 0; i < ac_le32 (file->data + N_SURFACES); i++)
    {
      const guint8 *header =
          ac_mesh_find_table (file, offset, 1, HEADER_SIZE, _ ("list of parts"), error);
      AcCursor rest = ac_cursor (header, file->size - offset);

      if (header == NULL || !read_surface (mesh, &rest, error))
        return FALSE;
      offset += MAX (ac_le32 (header + SURFACE_SIZE), HEADER_SIZE);
    }
  return TRUE;
}

AcMesh *
ac_md3_read (GBytes *bytes, GError **error)
{
  AcCursor file = ac_cursor_for_bytes (bytes);
  g_autoptr (AcMesh) mesh = ac_mesh_new ();

  if (ac_mesh_find_table (&file, 0, 1, HEADER_SIZE, _ ("header"), error) == NULL)
    return NULL;
  if (ac_le32 (file.data + FILE_VERSION) != VERSION)
    {
      ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("The model is of version %u, and only %d is known"),
               ac_le32 (file.data + FILE_VERSION), VERSION);
      return NULL;
    }

  if (!read_frames (mesh, &file, error) || !read_surfaces (mesh, &file, error)
      || !ac_mesh_validate (mesh, error))
    return NULL;
  return g_steal_pointer (&mesh);
}
