/* Maps in the window: the viewer, and exporting, importing and renumbering. */
#include "document/ac-storage.h"
#include "edits/ac-map-edits.h"
#include "edits/ac-map-move.h"
#include "features/map/ls-map-namer.h"
#include "features/map/ls-map-viewer.h"
#include "formats/ac-formats.h"
#include "model/ac-name.h"
#include "shell/ls-export.h"
#include "shell/ls-feature.h"

/* What an import or a renumbering carries from step to step. */
typedef struct
{
  char *path;
  char *name;
  GPtrArray *maps; /* AcList, to import */
  AcList *source;
  GPtrArray *notes; /* from renumbering; or the textures that an import lacks */
  gboolean headers; /* wanted, and afterwards added */
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_free (request->path);
  g_free (request->name);
  g_clear_pointer (&request->maps, g_ptr_array_unref);
  g_clear_pointer (&request->source, ac_list_unref);
  g_clear_pointer (&request->notes, g_ptr_array_unref);
  g_free (request);
}

static GPtrArray *
dup_selected (LsContext *context)
{
  return ac_maps_dup_selected (context->list, context->selection);
}

static guint
count_selected (LsTab *tab)
{
  g_autoptr (GPtrArray) refs = dup_selected (ls_tab_get_context (tab));

  return refs->len;
}

static gboolean
has_selected_map (LsTab *tab)
{
  return count_selected (tab) > 0;
}

static gboolean
has_one_selected_map (LsTab *tab)
{
  return count_selected (tab) == 1;
}

static gboolean
has_maps (LsTab *tab)
{
  return ac_maps_list (ls_tab_get_context (tab)->list)->len > 0;
}

static gboolean
can_hold_maps (LsTab *tab)
{
  LsContext *context = ls_tab_get_context (tab);

  return context->game->sections != 0
         && (ac_list_has_folders (context->list) || context->list->format == &ac_format_wad);
}

static const AcMapRef *
get_selected (LsContext *context, GError **error)
{
  g_autoptr (GPtrArray) refs = dup_selected (context);

  if (refs->len == 0)
    ac_fail (error, AC_ERROR_NOT_FOUND, _ ("The map is no longer there"));
  return refs->len > 0 ? refs->pdata[0] : NULL;
}

static gboolean
write_map (LsContext *context, const char *path, gboolean force, gpointer unused,
           GCancellable *cancellable, GError **error)
{
  const AcMapRef *ref = get_selected (context, error);
  g_autoptr (AcList) map = ref != NULL ? ac_maps_export (context->list, ref, error) : NULL;

  return map != NULL && ac_storage_write (map, path, AC_LEVEL_DEFAULT, cancellable, error);
}

typedef struct
{
  gboolean all;
  guint count;
} Batch;

static gboolean
write_maps (LsContext *context, const char *path, gboolean force, gpointer data,
            GCancellable *cancellable, GError **error)
{
  Batch *batch = data;
  g_autoptr (GPtrArray) refs =
      ac_maps_dup_selected (context->list, batch->all ? NULL : context->selection);

  batch->count = refs->len;
  return ac_maps_export_to_folder (context->list, refs, path, force, cancellable, error);
}

static void
on_maps_written (LsTab *tab, const char *path, gpointer data)
{
  guint count = ((Batch *) data)->count;

  ls_tab_toast (tab, ngettext ("Exported %u map", "Exported %u maps", count), count);
}

static const LsExporter one_map = { N_ ("Export map"), write_map };
static const LsExporter many_maps = { N_ ("Export maps"), write_maps, on_maps_written, g_free };

static void
export_to_folder (LsTab *tab, gboolean all)
{
  ls_export (tab, &(LsChooser){ LS_CHOOSE_FOLDER, _ ("Export Maps"), "maps", _ ("_Export") },
             &many_maps, g_memdup2 (&(Batch){ all }, sizeof (Batch)));
}

static void
export_all (LsTab *tab)
{
  export_to_folder (tab, TRUE);
}

static void
export_selected (LsTab *tab)
{
  g_autofree char *shown = ac_name_to_display (get_selected (ls_tab_get_context (tab), NULL)->name);
  g_autofree char *name = g_strdelimit (g_strconcat (shown, ".wad", NULL), "/", '_');

  if (count_selected (tab) > 1)
    export_to_folder (tab, FALSE);
  else
    ls_export (tab,
               &(LsChooser){ LS_CHOOSE_SAVE, _ ("Export Map"), "maps", _ ("_Export"), name,
                             _ ("WAD files"), "wad" },
               &one_map, NULL);
}

static AcList *
add_maps (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;
  g_autoptr (GPtrArray) refs = g_ptr_array_new ();
  g_autoptr (GPtrArray) steps = ac_move_steps_new ();
  AcMoveOptions options = { context->game,
                            context->base,
                            request->name,
                            TRUE,
                            .with_header = request->headers,
                            .steps = steps,
                            .cancellable = cancellable };
  AcList *moved;

  for (guint i = 0; i < request->maps->len; i++)
    g_ptr_array_add (
        refs, (gpointer) ac_maps_find (
                  request->source, ((AcList *) request->maps->pdata[i])->entries[0]->name, NULL));
  moved = ac_maps_move (context->list, request->source, refs, &options, error);
  request->notes = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < steps->len && ac_move_step_at (steps, i)->kind < AC_MOVE_BROUGHT; i++)
    g_ptr_array_add (request->notes, ac_move_step_describe (ac_move_step_at (steps, i)));
  return moved;
}

static void
reveal_map (LsTab *tab, const Request *request)
{
  AcList *list = ls_tab_get_context (tab)->list;
  const AcMapRef *ref =
      ac_maps_find (list,
                    request->name != NULL ? request->name
                                          : ((AcList *) request->maps->pdata[0])->entries[0]->name,
                    NULL);

  if (ref != NULL)
    ls_tab_reveal (tab, list->entries[ref->index]->id, 0);
}

static void
on_imported (LsTab *tab, gpointer data)
{
  Request *request = data;
  guint count = request->maps->len;

  reveal_map (tab, request);
  ls_tab_toast_undo (tab, ngettext ("Imported %u map", "Imported %u maps", count), count);
  if (request->notes->len > 0)
    ls_tell (tab, _ ("Not All Is as It Was"), _ ("Undo takes it all back."), request->notes);
}

static void
import_named (LsTab *tab, GPtrArray *maps, AcList *source, const char *name, gboolean wants_headers)
{
  Request *request = g_new0 (Request, 1);

  request->maps = g_ptr_array_ref (maps);
  request->source = ac_list_ref (source);
  request->headers = wants_headers;
  request->name = g_strdup (name);
  ls_tab_edit (tab, maps->len == 1 ? _ ("Import map") : _ ("Import maps"), LS_EDIT_QUIET, add_maps,
               on_imported, request, request_free);
}

static gboolean
read_maps (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;
  g_autoptr (AcList) source = ac_storage_open (request->path, cancellable, error);

  if (source == NULL)
    return FALSE;
  if ((request->source = ac_maps_open_source (source, request->path, error)) != NULL)
    request->maps = ac_maps_take (request->source, request->path, error);
  return request->maps != NULL || ac_fail_at (error, request->path);
}

static void
on_maps_read (LsTab *tab, gpointer data)
{
  Request *request = data;

  ls_map_namer_ask_import (tab, request->maps, request->source, import_named);
}

static void
on_source_chosen (gpointer tab, const char *const *paths, gpointer data)
{
  Request *request = g_new0 (Request, 1);

  request->path = g_strdup (paths[0]);
  ls_tab_run_job (tab, _ ("Import map"), NULL, read_maps, on_maps_read, request, request_free);
}

static void
import (LsTab *tab)
{
  ls_choose (tab,
             &(LsChooser){ LS_CHOOSE_FILE, _ ("Import Map"), "maps", _ ("_Import"), NULL,
                           _ ("Archives with maps"), "wad pk3" },
             on_source_chosen, NULL, NULL);
}

static AcList *
renumber_map (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;
  const AcMapRef *ref = get_selected (context, error);

  return ref != NULL ? ac_maps_renumber (context->game, context->list, ref, request->name,
                                         request->notes, error)
                     : NULL;
}

static void
on_renumbered (LsTab *tab, gpointer data)
{
  Request *request = data;

  reveal_map (tab, request);
  ls_tab_toast_undo (tab, _ ("Renumbered the map"));
  if (request->notes->len > 0)
    ls_tell (tab, _ ("Map Renumbered"),
             _ ("These lumps went by the old number too. Undo takes it all back."), request->notes);
}

static void
renumber_named (LsTab *tab, GPtrArray *maps, AcList *source, const char *name,
                gboolean wants_headers)
{
  Request *request = g_new0 (Request, 1);

  request->name = g_strdup (name);
  request->notes = g_ptr_array_new_with_free_func (g_free);
  ls_tab_edit (tab, _ ("Renumber map"), LS_EDIT_QUIET, renumber_map, on_renumbered, request,
               request_free);
}

static void
renumber (LsTab *tab)
{
  ls_map_namer_ask_renumber (tab, get_selected (ls_tab_get_context (tab), NULL)->name,
                             renumber_named);
}

static const LsAction actions[] = {
  { "export-map", N_ ("E_xport Map…"), "<Control><Shift>m", LS_MENU_LUMP_FILES, LS_NEEDS_SELECTION,
    export_selected, .enabled = has_selected_map },
  { "renumber-map", N_ ("Ren_umber Map…"), NULL, LS_MENU_LUMP_TOOLS, LS_NEEDS_SELECTION, renumber,
    .enabled = has_one_selected_map },
  { "import-map", N_ ("Import _Map…"), "<Control><Alt>m", LS_MENU_LUMP_ADD, LS_NEEDS_TAB, import,
    .enabled = can_hold_maps },
  { "export-all-maps", N_ ("Export All Map_s…"), NULL, LS_MENU_ARCHIVE_FILES, LS_NEEDS_TAB,
    export_all, .enabled = has_maps },
  { NULL },
};

static const LsShortcut shortcuts[] = {
  { N_ ("Maps"), N_ ("Zoom in"), "plus" },
  { N_ ("Maps"), N_ ("Zoom out"), "minus" },
  { N_ ("Maps"), N_ ("Zoom to fit"), "0" },
  { N_ ("Maps"), N_ ("Pan"), "Left Right Up Down" },
  { NULL },
};

const LsFeature ls_map_feature = {
  .viewers = (const LsViewerInfo *const[]){ &ls_map_viewer_info, NULL },
  .actions = actions,
  .shortcuts = shortcuts,
};
