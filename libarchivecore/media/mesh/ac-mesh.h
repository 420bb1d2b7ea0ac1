/* The AC_TYPE_MESH object: a model's triangles, with their corners' positions in each frame. */
#pragma once

#include "model/ac-interfaces.h"

#define AC_TYPE_MESH "model/x-lumpsmith-mesh"
#define AC_TYPE_MD3 "model/x-quake-md3"
#define AC_TYPE_MD2 "model/x-quake-md2"
#define AC_TYPE_3DS "model/x-3ds"
#define AC_TYPE_OBJ "model/obj"

/* Models past these are refused with AC_ERROR_LIMIT. */
#define AC_MAX_MESH_FRAMES 16384
#define AC_MAX_MESH_SURFACES 16384
#define AC_MAX_MESH_TRIANGLES 1000000
#define AC_MAX_MESH_POSITIONS 16000000 /* vertices times frames */

/* Z is up. */
typedef struct
{
  float x, y, z;
} AcPoint;

/* From a skin's top left corner, 0 to 1. */
typedef struct
{
  float u, v;
} AcSkinPoint;

/* Anticlockwise seen from outside. Both kinds of index count within the surface. */
typedef struct
{
  guint32 vertex[3];
  guint32 skin_point[3];
} AcTriangle;

typedef struct
{
  char *name;
  char *skin; /* the picture that the file names; may be empty */
  guint n_vertices;
  AcPoint *positions;  /* the first frame's, then the second's, and so on */
  guint n_skin_points; /* 0 if it has no skin mapping */
  AcSkinPoint *skin_points;
  guint n_triangles;
  AcTriangle *triangles;
} AcSurface;

typedef struct
{
  GPtrArray *frames; /* their names */
  GArray *surfaces;  /* of AcSurface */
  guint n_vertices;
  guint n_triangles;
} AcMesh;

#define ac_mesh_surface(mesh, i) (&g_array_index ((mesh)->surfaces, AcSurface, (i)))
#define ac_surface_frame(surface, frame) \
  ((surface)->positions + (gsize) (frame) * (surface)->n_vertices)

AcMesh *ac_mesh_new (void);
AcMesh *ac_mesh_ref (AcMesh *self);
void ac_mesh_unref (AcMesh *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcMesh, ac_mesh_unref)

/* For readers. Add every frame first; its name ends at `size` or its first NUL. */
gboolean ac_mesh_add_frame (AcMesh *self, const guint8 *name, gsize size, GError **error);
/* A surface to fill in, lent until the next call. It takes over `name` and `skin`. */
AcSurface *ac_mesh_add_surface (AcMesh *self, char *name, char *skin, guint n_vertices,
                                guint n_skin_points, guint n_triangles, GError **error);
/* Refuses an index or a number that is out of range. */
gboolean ac_mesh_validate (const AcMesh *self, GError **error);
float ac_le_float (const guint8 *p);

gboolean ac_md3_probe (const AcProbe *probe);
gboolean ac_md2_probe (const AcProbe *probe);
gboolean ac_3ds_probe (const AcProbe *probe);
AcMesh *ac_md3_read (GBytes *bytes, GError **error);
AcMesh *ac_md2_read (GBytes *bytes, GError **error);
/* The objects as they stand, as one frame. */
AcMesh *ac_3ds_read (GBytes *bytes, GError **error);

/* One frame as Wavefront OBJ, turned so that Y is up. `frame` counts from 0. */
AcBlob *ac_mesh_to_obj (const AcMesh *self, guint frame);
/* Converts one frame, counted from 1, of the model in `blob` to AC_TYPE_OBJ or a picture. */
AcBlob *ac_model_export (AcBlob *blob, guint frame, const char *type, AcConvertOptions options,
                         GError **error);
