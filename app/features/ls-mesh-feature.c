/* Models: their preview, and export as OBJ. */
#include "media/mesh/ac-mesh.h"
#include "model/ac-name.h"
#include "viewers/mesh/ls-mesh-viewer.h"
#include "window/ls-feature.h"

typedef struct
{
  AcBlob *model;
  guint frame;
  char *path;
} Export;

static void
export_clear (gpointer data)
{
  Export *export = data;

  ac_blob_unref (export->model);
  g_free (export->path);
}

static void
export_unref (gpointer export)
{
  g_rc_box_release_full (export, export_clear);
}

static gboolean
write_obj (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  const Export *export = data;
  g_autoptr (AcBlob) obj = ac_model_export (
      export->model, export->frame, AC_TYPE_OBJ,
      (AcConvertOptions){ .stack = context->stack, .cancellable = cancellable }, error);

  return obj != NULL
         && (ac_blob_save (obj, export->path, cancellable, error)
             || ac_fail_at (error, export->path));
}

static void
on_written (LsTab *tab, gpointer data)
{
  g_autofree char *name = g_filename_display_basename (((Export *) data)->path);

  ls_tab_toast (tab, _ ("Exported %s"), name);
}

static void
on_path_chosen (gpointer tab, const char *const *paths, gpointer data)
{
  Export *export = g_rc_box_acquire (data);

  export->path = g_strdup (paths[0]);
  ls_tab_run_job (tab, _ ("Export model"), NULL, write_obj, on_written, export, export_unref);
}

static void
export_obj (LsTab *tab)
{
  const AcEntry *entry = ls_tab_get_context (tab)->entry;
  LsViewer *viewer = ls_tab_get_viewer (tab);
  g_autofree char *shown = ac_name_to_display (ac_name_base (entry->name));
  g_autofree char *name = ac_name_with_extension (shown, "obj");
  LsChooser chooser = {
    .mode = LS_CHOOSE_SAVE, .title = _ ("Export as OBJ"), .purpose = "export", .name = name
  };
  Export *export = g_rc_box_new0 (Export);

  export->model = ac_blob_ref (entry->blob);
  export->frame =
      LS_IS_MESH_VIEWER (viewer) ? ls_mesh_viewer_get_frame (LS_MESH_VIEWER (viewer)) : 1;
  ls_choose (tab, &chooser, on_path_chosen, export, export_unref);
}

static gboolean
has_model (LsTab *tab)
{
  return ls_context_may_hold (ls_tab_get_context (tab), AC_KIND_MODEL);
}

static const LsAction actions[] = {
  { "export-obj", N_ ("Export as OB_J…"), NULL, LS_MENU_LUMP_FILES, LS_NEEDS_LUMP, export_obj,
    .enabled = has_model },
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
