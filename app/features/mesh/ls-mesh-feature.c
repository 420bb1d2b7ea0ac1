/* Models: their preview, and export as OBJ. */
#include "features/mesh/ls-mesh-viewer.h"
#include "media/mesh/ac-mesh.h"
#include "model/ac-name.h"
#include "shell/ls-export.h"
#include "shell/ls-feature.h"

typedef struct
{
  AcBlob *model;
  guint frame;
} Export;

static void
free_export (gpointer data)
{
  ac_blob_unref (((Export *) data)->model);
  g_free (data);
}

static gboolean
write_obj (LsContext *context, const char *path, gboolean force, gpointer data,
           GCancellable *cancellable, GError **error)
{
  const Export *export = data;
  g_autoptr (AcBlob) obj = ac_model_export (
      export->model, export->frame, AC_TYPE_OBJ,
      (AcConvertOptions){ .stack = context->stack, .cancellable = cancellable }, error);

  return obj != NULL && (ac_blob_save (obj, path, cancellable, error) || ac_fail_at (error, path));
}

static const LsExporter exporter = { N_ ("Export model"), write_obj, NULL, free_export };

static void
export_obj (LsTab *tab)
{
  const AcEntry *entry = ls_tab_get_context (tab)->entry;
  LsViewer *viewer = ls_tab_get_viewer (tab);
  g_autofree char *shown = ac_name_to_display (ac_name_base (entry->name));
  g_autofree char *name = ac_name_with_extension (shown, "obj");
  LsChooser chooser = { LS_CHOOSE_SAVE, _ ("Export as OBJ"), "export", _ ("_Export"),
                        name,           _ ("OBJ files"),     "obj" };
  Export *export = g_new0 (Export, 1);

  export->model = ac_blob_ref (entry->blob);
  export->frame =
      LS_IS_MESH_VIEWER (viewer) ? ls_mesh_viewer_get_frame (LS_MESH_VIEWER (viewer)) : 1;
  ls_export (tab, &chooser, &exporter, export);
}

static gboolean
has_model (LsTab *tab)
{
  return ls_context_may_hold (ls_tab_get_context (tab), AC_KIND_MODEL);
}

static const LsAction actions[] = {
  { "export-obj", N_ ("Export as OB_J…"), NULL, LS_MENU_LUMP_FILES, LS_NEEDS_LUMP, export_obj,
    .enabled = has_model, .wants = N_ ("select a model") },
  { NULL },
};

static const LsShortcut shortcuts[] = {
  { N_ ("Models"), N_ ("Turn"), "Left Right Up Down" },
  { N_ ("Models"), N_ ("Zoom in and out"), "plus minus" },
  { N_ ("Models"), N_ ("Reset the view"), "0" },
  { N_ ("Models"), N_ ("Previous and next frame"), "comma period" },
  { N_ ("Models"), N_ ("Play the frames"), "space" },
  { NULL },
};

const LsFeature ls_mesh_feature = {
  .viewers = (const LsViewerInfo *const[]){ &ls_mesh_viewer_info, NULL },
  .actions = actions,
  .shortcuts = shortcuts,
};
