/* Convert Archive, and Build PK3 for a folder project. */
#include "document/ac-storage.h"
#include "features/convert/ls-convert-archive-dialog.h"
#include "formats/ac-formats.h"
#include "shell/ls-export.h"
#include "shell/ls-feature.h"

/* The tab's data: where its last build went, and what was said of it. */
#define BUILD_PATH "build-path"
#define BUILD_NOTICE "build-notice"

static void
convert (LsTab *tab)
{
  ls_convert_archive_dialog_start (tab, NULL);
}

static gboolean
is_folder (LsTab *tab)
{
  return ls_tab_get_context (tab)->list->format == &ac_format_folder;
}

static gboolean
pack (LsContext *context, const char *path, gboolean force, gpointer unused,
      GCancellable *cancellable, GError **error)
{
  return ac_storage_pack (context->list, path, AC_LEVEL_DEFAULT, cancellable, error);
}

static void
on_built (LsTab *tab, const char *path, gpointer unused)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *built = g_strdup_printf (_ ("Built %s"), name);
  g_autofree char *notice = ac_list_describe_packing (ls_tab_get_context (tab)->list, path);

  g_object_set_data_full (G_OBJECT (tab), BUILD_PATH, g_strdup (path), g_free);
  if (notice != NULL && g_strcmp0 (notice, g_object_get_data (G_OBJECT (tab), BUILD_NOTICE)) != 0)
    ls_tell (tab, built, notice, NULL);
  g_object_set_data_full (G_OBJECT (tab), BUILD_NOTICE, g_steal_pointer (&notice), g_free);
  if (!ls_tab_run_action (tab, "announce-problems", built))
    ls_tab_toast (tab, "%s", built);
}

static const LsExporter builder = { N_ ("Build PK3"), pack, on_built };

static void
build_as (LsTab *tab)
{
  g_autofree char *name = g_strconcat (ls_tab_get_context (tab)->title, ".pk3", NULL);
  g_autofree char *extensions = g_strjoinv (" ", (GStrv) ac_format_zip.extensions);

  ls_export (tab,
             &(LsChooser){ LS_CHOOSE_SAVE, _ ("Build PK3"), "build", _ ("_Build"), name,
                           _ ("PK3 files"), extensions },
             &builder, NULL);
}

static void
build (LsTab *tab)
{
  const char *path = g_object_get_data (G_OBJECT (tab), BUILD_PATH);

  if (path != NULL)
    ls_export_to (tab, path, &builder, NULL);
  else
    build_as (tab);
}

static const LsAction actions[] = {
  { "convert-archive", N_ ("Con_vert Archive…"), NULL, LS_MENU_ARCHIVE, LS_NEEDS_TAB, convert },
  { "build-pk3", N_ ("Build P_K3"), "<Control>b", LS_MENU_ARCHIVE, LS_NEEDS_TAB, build,
    .enabled = is_folder, .wants = N_ ("needs a folder project") },
  { "build-pk3-as", N_ ("Build PK_3 As…"), "<Control><Shift>b", LS_MENU_ARCHIVE, LS_NEEDS_TAB,
    build_as, .enabled = is_folder, .wants = N_ ("needs a folder project") },
  /* Save As was given a path whose extension calls for another format than the archive's. */
  { "save-converted", N_ ("Save as Another Format"),
    .activate_with = ls_convert_archive_dialog_start },
  { NULL },
};

const LsFeature ls_convert_feature = { .actions = actions };
