/* Quake II models. */
#include "media/mesh/ac-mesh-private.h"

#define VERSION 8
#define SKIN_NAME_SIZE 64
#define TRIANGLE_SIZE 12
#define FRAME_HEAD_SIZE 40 /* scale, origin and name */
#define FRAME_NAME_SIZE 16

/* The header is these, as 32-bit numbers. */
enum
{
  SIGNATURE,
  FILE_VERSION,
  SKIN_WIDTH,
  SKIN_HEIGHT,
  FRAME_SIZE,
  N_SKINS,
  N_VERTICES,
  N_SKIN_POINTS,
  N_TRIANGLES,
  N_COMMANDS,
  N_FRAMES,
  AT_SKINS,
  AT_SKIN_POINTS,
  AT_TRIANGLES,
  AT_FRAMES,
  AT_COMMANDS,
  AT_END,
  N_FIELDS
};

typedef struct
{
  guint32 field[N_FIELDS];
  const guint8 *skin_points;
  const guint8 *triangles;
  const guint8 *frames;
  const guint8 *skin; /* may be NULL */
} Md2;

gboolean
ac_md2_probe (const AcProbe *probe)
{
  return probe->head_size >= 8 && memcmp (probe->head, "IDP2", 4) == 0
         && ac_le32 (probe->head + 4) < 256;
}

static gboolean
read_header (Md2 *self, AcCursor *file, GError **error)
{
  guint32 *field = self->field;

  for (guint i = 0; i < N_FIELDS; i++)
    field[i] = ac_cursor_u32 (file);
  if (file->overrun)
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("The model is cut off in its %s"), _ ("header"));
  if (field[FILE_VERSION] != VERSION)
    return ac_fail (error, AC_ERROR_UNSUPPORTED,
                    _ ("The model is of version %u, and only %d is known"), field[FILE_VERSION],
                    VERSION);
  if (field[FRAME_SIZE] < FRAME_HEAD_SIZE + (guint64) field[N_VERTICES] * 4)
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("The model’s frames are too small for %u vertices"),
                    field[N_VERTICES]);

  if (field[N_SKINS] > 0)
    self->skin = ac_mesh_find_table (file, field[AT_SKINS], 1, SKIN_NAME_SIZE, "", NULL);
  self->skin_points = ac_mesh_find_table (file, field[AT_SKIN_POINTS], field[N_SKIN_POINTS], 4,
                                          _ ("skin coordinates"), error);
  if (self->skin_points != NULL)
    self->triangles = ac_mesh_find_table (file, field[AT_TRIANGLES], field[N_TRIANGLES],
                                          TRIANGLE_SIZE, _ ("triangles"), error);
  if (self->triangles != NULL)
    self->frames = ac_mesh_find_table (file, field[AT_FRAMES], field[N_FRAMES], field[FRAME_SIZE],
                                       _ ("frames"), error);
  return self->frames != NULL;
}

static void
read_positions (const guint8 *frame, AcPoint *positions, guint count)
{
  AcPoint scale = { ac_le_float (frame), ac_le_float (frame + 4), ac_le_float (frame + 8) };
  AcPoint origin = { ac_le_float (frame + 12), ac_le_float (frame + 16), ac_le_float (frame + 20) };
  const guint8 *vertex = frame + FRAME_HEAD_SIZE;

  for (guint i = 0; i < count; i++, vertex += 4)
    positions[i] = (AcPoint){ vertex[0] * scale.x + origin.x, vertex[1] * scale.y + origin.y,
                              vertex[2] * scale.z + origin.z };
}

static void
read_surface (const Md2 *self, AcSurface *surface)
{
  float width = MAX (self->field[SKIN_WIDTH], 1);
  float height = MAX (self->field[SKIN_HEIGHT], 1);

  for (gsize i = 0; i < surface->n_skin_points; i++)
    surface->skin_points[i] =
        (AcSkinPoint){ (gint16) ac_le16 (self->skin_points + i * 4) / width,
                       (gint16) ac_le16 (self->skin_points + i * 4 + 2) / height };

  /* Quake's triangles run clockwise. */
  for (gsize i = 0; i < surface->n_triangles; i++)
    for (gsize corner = 0; corner < 3; corner++)
      {
        const guint8 *index = self->triangles + i * TRIANGLE_SIZE + corner * 2;

        surface->triangles[i].vertex[2 - corner] = ac_le16 (index);
        surface->triangles[i].skin_point[2 - corner] = ac_le16 (index + 6);
      }

  for (gsize i = 0; i < self->field[N_FRAMES]; i++)
    read_positions (self->frames + i * self->field[FRAME_SIZE], ac_surface_frame (surface, i),
                    surface->n_vertices);
}

AcMesh *
ac_md2_read (GBytes *bytes, GError **error)
{
  AcCursor file = ac_cursor_for_bytes (bytes);
  g_autoptr (AcMesh) mesh = ac_mesh_new ();
  AcSurface *surface;
  Md2 self = { 0 };

  if (!read_header (&self, &file, error))
    return NULL;

  for (gsize i = 0; i < self.field[N_FRAMES]; i++)
    if (!ac_mesh_add_frame (
            mesh, self.frames + i * self.field[FRAME_SIZE] + FRAME_HEAD_SIZE - FRAME_NAME_SIZE,
            FRAME_NAME_SIZE, error))
      return NULL;

  surface = ac_mesh_add_surface (
      mesh, g_strdup (""),
      g_strndup (self.skin != NULL ? (const char *) self.skin : "", SKIN_NAME_SIZE),
      self.field[N_VERTICES], self.field[N_SKIN_POINTS], self.field[N_TRIANGLES], error);
  if (surface == NULL)
    return NULL;

  read_surface (&self, surface);
  return ac_mesh_validate (mesh, error) ? g_steal_pointer (&mesh) : NULL;
}
