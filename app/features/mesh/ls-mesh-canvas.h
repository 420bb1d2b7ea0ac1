/* A model that the user turns and zooms. Each picture of it is drawn in a worker. */
#pragma once

#include "media/mesh/ac-mesh-render.h"

#include <gtk/gtk.h>

#define LS_TYPE_MESH_CANVAS (ls_mesh_canvas_get_type ())
G_DECLARE_FINAL_TYPE (LsMeshCanvas, ls_mesh_canvas, LS, MESH_CANVAS, GtkWidget)

/* Both may be NULL. `skins` is from ac_mesh_find_skins(). */
void ls_mesh_canvas_set_mesh (LsMeshCanvas *self, AcMesh *mesh, GPtrArray *skins);
void ls_mesh_canvas_set_frame (LsMeshCanvas *self, guint frame);
void ls_mesh_canvas_reset_view (LsMeshCanvas *self);
/* Whether what shows is behind the last change. */
gboolean ls_mesh_canvas_is_drawing (LsMeshCanvas *self);
