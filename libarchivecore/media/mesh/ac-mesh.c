#include "media/mesh/ac-mesh.h"

#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Far beyond any real model, and small enough that sums and squares stay finite. */
#define FARTHEST 1e12F

static void
clear_surface (gpointer data)
{
  AcSurface *surface = data;

  g_free (surface->name);
  g_free (surface->skin);
  g_free (surface->positions);
  g_free (surface->skin_points);
  g_free (surface->triangles);
}

AcMesh *
ac_mesh_new (void)
{
  AcMesh *self = g_atomic_rc_box_new0 (AcMesh);

  self->frames = g_ptr_array_new_with_free_func (g_free);
  self->surfaces = g_array_new (FALSE, TRUE, sizeof (AcSurface));
  g_array_set_clear_func (self->surfaces, clear_surface);
  return self;
}

AcMesh *
ac_mesh_ref (AcMesh *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_mesh (gpointer data)
{
  AcMesh *self = data;

  g_ptr_array_unref (self->frames);
  g_array_unref (self->surfaces);
}

void
ac_mesh_unref (AcMesh *self)
{
  g_atomic_rc_box_release_full (self, clear_mesh);
}

gboolean
ac_mesh_add_frame (AcMesh *self, const guint8 *name, gsize size, GError **error)
{
  if (self->frames->len >= AC_MAX_MESH_FRAMES)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("The model has more than %d frames"),
                    AC_MAX_MESH_FRAMES);
  g_ptr_array_add (self->frames, g_strndup ((const char *) name, size));
  return TRUE;
}

static gboolean
check_room (const AcMesh *self, guint n_points, guint n_triangles, GError **error)
{
  if (self->surfaces->len >= AC_MAX_MESH_SURFACES)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("The model has more than %d parts"),
                    AC_MAX_MESH_SURFACES);
  if ((guint64) self->n_triangles + n_triangles > AC_MAX_MESH_TRIANGLES)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("The model has more than %d triangles"),
                    AC_MAX_MESH_TRIANGLES);
  if (((guint64) self->n_vertices + n_points) * self->frames->len > AC_MAX_MESH_POSITIONS)
    return ac_fail (error, AC_ERROR_LIMIT,
                    _ ("The model has more than %d vertices in all its frames"),
                    AC_MAX_MESH_POSITIONS);
  return self->frames->len > 0 || ac_fail (error, AC_ERROR_CORRUPT, _ ("The model has no frames"));
}

AcSurface *
ac_mesh_add_surface (AcMesh *self, char *name, char *skin, guint n_vertices, guint n_skin_points,
                     guint n_triangles, GError **error)
{
  AcSurface surface = { .name = name,
                        .skin = skin,
                        .n_vertices = n_vertices,
                        .n_skin_points = n_skin_points,
                        .n_triangles = n_triangles };

  if (!check_room (self, n_vertices, n_triangles, error))
    {
      clear_surface (&surface);
      return NULL;
    }

  surface.positions = g_new0 (AcPoint, (gsize) n_vertices * self->frames->len + 1);
  surface.skin_points = g_new0 (AcSkinPoint, n_skin_points);
  surface.triangles = g_new0 (AcTriangle, n_triangles);
  self->n_vertices += n_vertices;
  self->n_triangles += n_triangles;
  g_array_append_val (self->surfaces, surface);
  return ac_mesh_surface (self, self->surfaces->len - 1);
}

static gboolean
is_sane (float value)
{
  return fabsf (value) <= FARTHEST;
}

static gboolean
validate_surface (const AcSurface *surface, guint n_frames, GError **error)
{
  for (guint i = 0; i < surface->n_triangles; i++)
    for (guint corner = 0; corner < 3; corner++)
      if (surface->triangles[i].vertex[corner] >= surface->n_vertices
          || (surface->n_skin_points > 0
              && surface->triangles[i].skin_point[corner] >= surface->n_skin_points))
        return ac_fail (error, AC_ERROR_CORRUPT,
                        _ ("Triangle %u of the model uses a vertex that does not exist"), i);

  for (const AcPoint *point = surface->positions; point < ac_surface_frame (surface, n_frames);
       point++)
    if (!is_sane (point->x) || !is_sane (point->y) || !is_sane (point->z))
      return ac_fail (error, AC_ERROR_CORRUPT, _ ("A vertex of the model has no valid position"));

  /* Exporters leave these undefined where no skin is used, so they spoil nothing. */
  for (guint i = 0; i < surface->n_skin_points; i++)
    if (!is_sane (surface->skin_points[i].u) || !is_sane (surface->skin_points[i].v))
      surface->skin_points[i] = (AcSkinPoint){ 0, 0 };
  return TRUE;
}

gboolean
ac_mesh_validate (const AcMesh *self, GError **error)
{
  if (self->frames->len == 0)
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("The model has no frames"));

  for (guint i = 0; i < self->surfaces->len; i++)
    if (!validate_surface (ac_mesh_surface (self, i), self->frames->len, error))
      return FALSE;
  return TRUE;
}

float
ac_le_float (const guint8 *p)
{
  guint32 bits = ac_le32 (p);
  float value;

  memcpy (&value, &bits, sizeof value);
  return value;
}
