/* Drawing a model in software. All of this blocks, on any thread. */
#pragma once

#include "hooks/ac-stack.h"
#include "media/mesh/ac-mesh.h"
#include "media/picture/ac-picture.h"

/* The most pixels of skins that one model is given. */
#define AC_MAX_SKIN_PIXELS (4096 * 4096)
/* A model whose triangles cover the picture more times over than this is refused. */
#define AC_MAX_OVERDRAW 1000

typedef struct
{
  guint frame; /* from 0 */
  float yaw;   /* degrees round the model; at 0 the eye is on the X axis */
  float pitch; /* degrees above it */
  float zoom;  /* at 1 the model just fits, however it is turned */
} AcMeshView;

#define AC_MESH_VIEW_INIT ((AcMeshView){ .yaw = -30, .pitch = 15, .zoom = 1 })

/* An AcPicture or NULL for each surface: the picture named like the model at `name`, as SRB2 has
 * it, else the one that the surface names. `stack` and `name` may be NULL. */
GPtrArray *ac_mesh_find_skins (const AcMesh *self, AcStack *stack, const char *name,
                               GCancellable *cancellable);

/* The model on a clear background. `skins` may be NULL. */
AcPicture *ac_mesh_render (const AcMesh *self, GPtrArray *skins, const AcMeshView *view,
                           guint width, guint height, GCancellable *cancellable, GError **error);
