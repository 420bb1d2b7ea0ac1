/* Writing Wavefront OBJ. */
#include "media/mesh/ac-mesh.h"

static void
append_number (GString *obj, float value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  /* Adding zero turns -0 into 0. */
  g_string_append_c (obj, ' ');
  g_string_append (obj, g_ascii_formatd (text, sizeof text, "%.9g", value + 0.0));
}

/* A name is one word, and must not start a comment or continue a line. */
static void
append_name (GString *obj, const char *name, guint number)
{
  g_string_append (obj, "o ");
  if (*name == '\0')
    g_string_append_printf (obj, "part%u", number);
  for (; *name != '\0'; name++)
    g_string_append_c (obj, g_ascii_isgraph (*name) && *name != '#' && *name != '\\' ? *name : '_');
  g_string_append_c (obj, '\n');
}

static void
append_points (GString *obj, const AcSurface *surface, guint frame)
{
  const AcPoint *positions = ac_surface_frame (surface, frame);

  for (guint i = 0; i < surface->n_vertices; i++)
    {
      g_string_append (obj, "v");
      append_number (obj, positions[i].x);
      append_number (obj, positions[i].z);
      append_number (obj, -positions[i].y);
      g_string_append_c (obj, '\n');
    }

  for (guint i = 0; i < surface->n_skin_points; i++)
    {
      g_string_append (obj, "vt");
      append_number (obj, surface->skin_points[i].u);
      append_number (obj, 1 - surface->skin_points[i].v);
      g_string_append_c (obj, '\n');
    }
}

static void
append_faces (GString *obj, const AcSurface *surface, guint first_vertex, guint first_skin_point)
{
  for (guint i = 0; i < surface->n_triangles; i++)
    {
      g_string_append (obj, "f");
      for (guint corner = 0; corner < 3; corner++)
        {
          g_string_append_printf (obj, " %u", first_vertex + surface->triangles[i].vertex[corner]);
          if (surface->n_skin_points > 0)
            g_string_append_printf (obj, "/%u",
                                    first_skin_point + surface->triangles[i].skin_point[corner]);
        }
      g_string_append_c (obj, '\n');
    }
}

AcBlob *
ac_mesh_to_obj (const AcMesh *self, guint frame)
{
  GString *obj = g_string_new (NULL);
  guint first_vertex = 1;
  guint first_skin_point = 1;
  gsize size;

  g_string_append_printf (obj, "# Frame %u of %u\n", frame + 1, self->frames->len);
  for (guint i = 0; i < self->surfaces->len; i++)
    {
      const AcSurface *surface = ac_mesh_surface (self, i);

      append_name (obj, surface->name, i + 1);
      append_points (obj, surface, frame);
      append_faces (obj, surface, first_vertex, first_skin_point);
      first_vertex += surface->n_vertices;
      first_skin_point += surface->n_skin_points;
    }

  size = obj->len;
  return ac_blob_new_take (g_string_free (obj, FALSE), size);
}
