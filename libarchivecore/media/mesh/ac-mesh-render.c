/* A parallel projection with a depth buffer, lit from beside the eye. */
#include "media/mesh/ac-mesh-render.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MARGIN 0.96F
#define AMBIENT 0.42F

static const guint8 bare_colour[3] = { 150, 178, 214 };
static const AcPoint towards_light = { -0.36F, -0.48F, 0.8F };

typedef struct
{
  AcPicture *picture;
  float *depths; /* larger is nearer */
  AcPoint centre;
  AcPoint right, down, near; /* scaled to pixels */
  guint64 work_left;         /* in pixels */
} Canvas;

/* A triangle in pixels. */
typedef struct
{
  AcPoint corner[3];
  AcSkinPoint on_skin[3];
  const AcPicture *skin;
  float area; /* twice it, and signed */
  float light;
} Face;

static AcPoint
subtract (AcPoint a, AcPoint b)
{
  return (AcPoint){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static float
dot (AcPoint a, AcPoint b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static AcPoint
cross (AcPoint a, AcPoint b)
{
  return (AcPoint){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static void
widen_bounds (const AcPoint *points, guint count, AcPoint *low, AcPoint *high)
{
  for (const AcPoint *p = points; p < points + count; p++)
    {
      *low = (AcPoint){ MIN (low->x, p->x), MIN (low->y, p->y), MIN (low->z, p->z) };
      *high = (AcPoint){ MAX (high->x, p->x), MAX (high->y, p->y), MAX (high->z, p->z) };
    }
}

/* The sphere round the first frame, so that the view holds still while frames change. */
static float
find_sphere (const AcMesh *mesh, AcPoint *centre)
{
  AcPoint low = { G_MAXFLOAT, G_MAXFLOAT, G_MAXFLOAT };
  AcPoint high = { -G_MAXFLOAT, -G_MAXFLOAT, -G_MAXFLOAT };
  float farthest = 0;

  for (guint i = 0; i < mesh->surfaces->len; i++)
    widen_bounds (ac_mesh_surface (mesh, i)->positions, ac_mesh_surface (mesh, i)->n_vertices, &low,
                  &high);
  *centre = (AcPoint){ (low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2 };

  for (guint i = 0; i < mesh->surfaces->len; i++)
    for (guint j = 0; j < ac_mesh_surface (mesh, i)->n_vertices; j++)
      {
        AcPoint away = subtract (ac_mesh_surface (mesh, i)->positions[j], *centre);

        farthest = MAX (farthest, dot (away, away));
      }
  return farthest > 1e-10F ? sqrtf (farthest) : 1;
}

static void
aim (Canvas *self, const AcMesh *mesh, const AcMeshView *view)
{
  float scale = MIN (self->picture->width, self->picture->height) * MARGIN * view->zoom
                / (2 * find_sphere (mesh, &self->centre));
  float yaw = view->yaw * (float) G_PI / 180;
  float pitch = view->pitch * (float) G_PI / 180;

  self->right = (AcPoint){ -sinf (yaw) * scale, cosf (yaw) * scale, 0 };
  self->down = (AcPoint){ cosf (yaw) * sinf (pitch) * scale, sinf (yaw) * sinf (pitch) * scale,
                          -cosf (pitch) * scale };
  self->near = (AcPoint){ cosf (yaw) * cosf (pitch) * scale, sinf (yaw) * cosf (pitch) * scale,
                          sinf (pitch) * scale };
}

static AcPoint
project (const Canvas *self, AcPoint point)
{
  AcPoint away = subtract (point, self->centre);

  return (AcPoint){ self->picture->width / 2.0F + dot (away, self->right),
                    self->picture->height / 2.0F + dot (away, self->down), dot (away, self->near) };
}

/* A skin repeats. */
static gsize
wrap (float position, guint size)
{
  float inside = (position - floorf (position)) * size;

  return inside >= 0 && inside < size ? (gsize) inside : 0;
}

static void
paint (Canvas *self, const Face *face, gsize at, const float *weights)
{
  float depth = weights[0] * face->corner[0].z + weights[1] * face->corner[1].z
                + weights[2] * face->corner[2].z;
  const guint8 *colour = bare_colour;
  guint8 *pixel = self->picture->rgba + at * 4;

  if (pixel[3] != 0 && depth <= self->depths[at])
    return;

  if (face->skin != NULL)
    {
      const AcSkinPoint *p = face->on_skin;
      gsize texel =
          wrap (weights[0] * p[0].v + weights[1] * p[1].v + weights[2] * p[2].v, face->skin->height)
              * face->skin->width
          + wrap (weights[0] * p[0].u + weights[1] * p[1].u + weights[2] * p[2].u,
                  face->skin->width);

      if (ac_picture_alpha_at (face->skin, texel) == 0)
        return;
      colour = ac_picture_colour_at (face->skin, texel);
    }

  self->depths[at] = depth;
  for (guint channel = 0; channel < 3; channel++)
    pixel[channel] = (guint8) (colour[channel] * face->light);
  pixel[3] = 255;
}

/* The first pixel whose centre is at or past `position`, kept within 0 and `size`. */
static guint
first_pixel (float position, guint size)
{
  float pixel = ceilf (position - 0.5F);

  return pixel > 0 ? (guint) MIN (pixel, size) : 0;
}

static void
fill_row (Canvas *self, const Face *face, guint row)
{
  const AcPoint *c = face->corner;
  float y = row + 0.5F;
  float left = G_MAXFLOAT;
  float right = -G_MAXFLOAT;
  guint first, end;

  for (guint i = 0; i < 3; i++)
    {
      /* Always from the upper end, so that two faces agree on the edge that they share. */
      const AcPoint *top = c[i].y < c[(i + 1) % 3].y ? &c[i] : &c[(i + 1) % 3];
      const AcPoint *bottom = top == &c[i] ? &c[(i + 1) % 3] : &c[i];

      if (y >= top->y && y < bottom->y)
        {
          float x = top->x + (bottom->x - top->x) * ((y - top->y) / (bottom->y - top->y));

          left = MIN (left, x);
          right = MAX (right, x);
        }
    }

  first = first_pixel (left, self->picture->width);
  end = first_pixel (right, self->picture->width);
  self->work_left -= MIN (self->work_left, 1 + (end > first ? end - first : 0));
  for (guint column = first; column < end; column++)
    {
      float dx = column + 0.5F - c[0].x;
      float second = (dx * (c[2].y - c[0].y) - (y - c[0].y) * (c[2].x - c[0].x)) / face->area;
      float third = ((y - c[0].y) * (c[1].x - c[0].x) - dx * (c[1].y - c[0].y)) / face->area;

      paint (self, face, (gsize) row * self->picture->width + column,
             (const float[]){ 1 - second - third, second, third });
    }
}

static void
fill_face (Canvas *self, Face *face)
{
  const AcPoint *c = face->corner;
  AcPoint normal = cross (subtract (c[1], c[0]), subtract (c[2], c[0]));
  float length = sqrtf (dot (normal, normal));
  guint end = first_pixel (MAX (c[0].y, MAX (c[1].y, c[2].y)), self->picture->height);
  float facing;

  if (normal.z == 0 || !isnormal (length))
    return;

  /* Both sides are drawn, since many models are open or wound either way. */
  facing = dot (normal, towards_light) / copysignf (length, normal.z);
  face->area = normal.z;
  face->light = AMBIENT + (1 - AMBIENT) * CLAMP (facing, 0, 1);
  for (guint row = first_pixel (MIN (c[0].y, MIN (c[1].y, c[2].y)), self->picture->height);
       row < end; row++)
    fill_row (self, face, row);
}

static gboolean
draw_surface (Canvas *self, const AcSurface *surface, guint frame, const AcPicture *skin,
              GCancellable *cancellable, GError **error)
{
  Face face = { .skin = surface->n_skin_points > 0 ? skin : NULL };

  for (guint i = 0; i < surface->n_triangles; i++)
    {
      for (guint corner = 0; corner < 3; corner++)
        {
          face.corner[corner] = project (
              self, ac_surface_frame (surface, frame)[surface->triangles[i].vertex[corner]]);
          if (face.skin != NULL)
            face.on_skin[corner] = surface->skin_points[surface->triangles[i].skin_point[corner]];
        }
      fill_face (self, &face);

      if (self->work_left == 0)
        return ac_fail (error, AC_ERROR_LIMIT,
                        _ ("The model has too many overlapping triangles to draw"));
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
    }
  return TRUE;
}

AcPicture *
ac_mesh_render (const AcMesh *self, GPtrArray *skins, const AcMeshView *view, guint width,
                guint height, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcPicture) picture = ac_picture_new_rgba (width, height, error);
  g_autofree float *depths = NULL;
  Canvas canvas = { .picture = picture };

  g_return_val_if_fail (view->frame < self->frames->len, NULL);
  if (picture == NULL)
    return NULL;

  canvas.depths = depths = g_new0 (float, ac_picture_count (picture));
  canvas.work_left = (guint64) ac_picture_count (picture) * AC_MAX_OVERDRAW + self->n_triangles;
  aim (&canvas, self, view);
  for (guint i = 0; i < self->surfaces->len; i++)
    if (!draw_surface (&canvas, ac_mesh_surface (self, i), view->frame,
                       skins != NULL ? skins->pdata[i] : NULL, cancellable, error))
      return NULL;
  return g_steal_pointer (&picture);
}
