/* Lumps coming in: from files, from the clipboard and from other tabs. */
#include "document/ac-lumps.h"
#include "document/ac-replace.h"
#include "edits/ac-fit.h"
#include "edits/ac-picture-import.h"
#include "edits/ac-skin-places.h"
#include "features/browser/ls-lump-actions.h"
#include "game/ac-maps.h"
#include "model/ac-name.h"
#include "shell/ls-convert-dialog.h"
#include "shell/ls-feature.h"
#include "shell/ls-picture-edits.h"

/* An edit that finds a question for the user changes nothing, and runs again with the answer. */
typedef struct
{
  const char *label;
  GStrv paths;
  GPtrArray *files;
  LsDraggedLumps *dragged; /* in place of those two */
  gboolean replaces;       /* the files become the content of the selected lumps */
  LsSpot spot;
  LsSpot skin; /* for skins' sprites, once the user has said which skin; else without a folder */
  AcExisting existing;
  gboolean offers_conversion;
  AcPictureConversion conversion; /* without a type: none */
  AcFitting fitting;              /* its pointers hold only while the edit runs */

  /* The questions. */
  char *taken;
  LsContext *staged; /* with pictures to show before and after */
  GArray *skins;     /* AcSkinPlace, to choose from */
  AcList *skins_list;
  GtkDropDown *skin_chooser;

  guint n_added;
  guint n_replaced;
  gboolean has_map;
  char *folder; /* where they all went, if to one folder */
} Arrival;

static void
clear_arrival (gpointer data)
{
  Arrival *arrival = data;

  g_strfreev (arrival->paths);
  g_clear_pointer (&arrival->files, g_ptr_array_unref);
  g_clear_object (&arrival->dragged);
  g_free (arrival->spot.folder);
  g_free (arrival->skin.folder);
  g_clear_pointer (&arrival->skins, g_array_unref);
  g_clear_pointer (&arrival->skins_list, ac_list_unref);
  g_free (arrival->taken);
  g_clear_pointer (&arrival->staged, ls_context_unref);
  g_free (arrival->folder);
}

static void
arrival_unref (gpointer arrival)
{
  g_atomic_rc_box_release_full (arrival, clear_arrival);
}

/* Takes over `list`, which may be NULL. */
static AcList *
fit (LsContext *context, Arrival *arrival, AcList *list, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcList) unfitted = list;

  arrival->fitting.game = context->game;
  arrival->fitting.base = context->base;
  arrival->fitting.cancellable = cancellable;
  if (arrival->dragged != NULL)
    arrival->fitting.source = ls_dragged_lumps_get_context (arrival->dragged)->stack;
  return list != NULL ? ac_game_fit_import (&arrival->fitting, context->list, unfitted, error)
                      : NULL;
}

static AcList *
finish_pictures (LsContext *context, Arrival *arrival, AcList *list, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (LsContext) staged = ls_context_new (list, context->game, context->base);
  g_autoptr (GArray) imported = ac_lumps_select_new (context->list, list, FALSE);

  if (arrival->offers_conversion)
    {
      g_array_append_vals (staged->selection, imported->data, imported->len);

      g_autoptr (GArray) pictures = ls_context_select_pictures (staged, cancellable, error);

      if (pictures == NULL)
        return NULL;
      if (pictures->len > 0)
        {
          arrival->staged = g_steal_pointer (&staged);
          return ac_list_ref (context->list);
        }
    }
  return ac_game_finish_picture_import (
      context->game, context->base, context->list, list, imported,
      arrival->conversion.type != NULL ? &arrival->conversion : NULL, cancellable, error);
}

static AcList *
add_files (LsContext *context, Arrival *arrival, const AcTarget *target, GCancellable *cancellable,
           GError **error)
{
  if (arrival->files == NULL)
    arrival->files = ac_lumps_read_files ((const char *const *) arrival->paths, cancellable, error);
  if (arrival->files == NULL)
    return NULL;

  g_autoptr (AcList) list =
      arrival->replaces
          ? ac_lumps_replace (context->list, context->selection, arrival->files, error)
          : ac_game_import (context->game, context->list, arrival->files, target, arrival->existing,
                            error);

  return list != NULL ? finish_pictures (context, arrival, list, cancellable, error) : NULL;
}

static AcList *
add_dragged (LsContext *context, Arrival *arrival, const AcTarget *target,
             GCancellable *cancellable, GError **error)
{
  LsContext *source = ls_dragged_lumps_get_context (arrival->dragged);
  AcList *from = ls_dragged_lumps_detach (arrival->dragged, cancellable, error);

  if (from == NULL)
    return NULL;
  return ac_game_paste (context->game, context->list, from, source->selection,
                        ls_context_get_roots (source), target, arrival->existing, cancellable,
                        error);
}

static void
note_outcome (Arrival *arrival, AcList *before, AcList *after)
{
  g_autoptr (GArray) arrived = ac_lumps_select_new (before, after, FALSE);

  for (guint i = 0; i < arrived->len; i++)
    {
      guint index = ac_selection_at (arrived, i);

      arrival->n_replaced += ac_list_find_id (before, after->entries[index]->id) != AC_NONE;
      arrival->has_map |= ac_maps_at (after, index) != NULL;
    }
  arrival->n_added = arrived->len - arrival->n_replaced;
  if (arrived->len == 0 || !ac_list_has_folders (after))
    return;

  arrival->folder = ac_name_dup_folder (after->entries[ac_selection_at (arrived, 0)]->name);
  for (guint i = 1; i < arrived->len; i++)
    if (!g_str_has_prefix (after->entries[ac_selection_at (arrived, i)]->name, arrival->folder))
      *arrival->folder = '\0';
}

/* Whether there are several to choose from. */
static gboolean
find_skins (Arrival *arrival, LsContext *context)
{
  g_autoptr (GArray) skins = ac_game_list_skin_places (context->game, context->list);

  if (skins->len < 2)
    return FALSE;
  arrival->skins = g_steal_pointer (&skins);
  arrival->skins_list = ac_list_ref (context->list);
  return TRUE;
}

static AcList *
add_arrival (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Arrival *arrival = data;
  AcTarget target = ls_spot_get_target (&arrival->spot, context->list);
  AcTarget skin = ls_spot_get_target (&arrival->skin, context->list);
  g_autoptr (GError) failure = NULL;
  AcList *list;

  if (target.folder == NULL)
    target.position = AC_NONE;
  target.base = context->base;
  target.skin = skin.folder != NULL ? &skin : NULL;
  list = (arrival->dragged != NULL ? add_dragged : add_files) (context, arrival, &target,
                                                               cancellable, &failure);
  list = fit (context, arrival, list, cancellable, &failure);

  if (list != NULL)
    note_outcome (arrival, context->list, list);
  else if (g_error_matches (failure, AC_ERROR, AC_ERROR_EXISTS)
           && arrival->existing == AC_EXISTING_REFUSE && !arrival->replaces)
    {
      arrival->taken = g_strdup (failure->message);
      list = ac_list_ref (context->list);
    }
  else if (g_error_matches (failure, AC_ERROR, AC_ERROR_AMBIGUOUS) && !arrival->replaces
           && target.skin == NULL && find_skins (arrival, context))
    list = ac_list_ref (context->list);
  else
    g_propagate_error (error, g_steal_pointer (&failure));
  return list;
}

static void start_arrival (LsTab *tab, Arrival *arrival);

static void
on_taken_answered (gpointer tab, gboolean replace, gpointer data)
{
  Arrival *arrival = data;

  g_clear_pointer (&arrival->taken, g_free);
  arrival->existing = replace ? AC_EXISTING_REPLACE : AC_EXISTING_KEEP_BOTH;
  start_arrival (tab, g_atomic_rc_box_acquire (arrival));
}

static void
on_conversion_chosen (LsTab *tab, const AcPictureConversion *conversion, gpointer data)
{
  Arrival *arrival = data;

  arrival->offers_conversion = FALSE;
  arrival->fitting.keeps_formats = TRUE;
  if (conversion != NULL)
    arrival->conversion = *conversion;
  start_arrival (tab, g_atomic_rc_box_acquire (arrival));
}

static void
on_skin_chosen (gpointer tab, gboolean accepted, gpointer data)
{
  Arrival *arrival = data;
  g_autoptr (GArray) skins = g_steal_pointer (&arrival->skins);
  const AcSkinPlace *place =
      &g_array_index (skins, AcSkinPlace, gtk_drop_down_get_selected (arrival->skin_chooser));

  arrival->skin = ls_spot_make (arrival->skins_list, place->folder, place->position);
  start_arrival (tab, g_atomic_rc_box_acquire (arrival));
}

static void
ask_skin (LsTab *tab, Arrival *arrival)
{
  GtkStringList *names = gtk_string_list_new (NULL);
  LsQuestion question = {
    .heading = _ ("Which Skin?"),
    .body = _ ("This archive has several skins. Choose the one that the sprites are for."),
    .accept = _ ("C_ontinue")
  };

  for (guint i = 0; i < arrival->skins->len; i++)
    gtk_string_list_append (names, g_array_index (arrival->skins, AcSkinPlace, i).label);
  question.extra = gtk_drop_down_new (G_LIST_MODEL (names), NULL);
  ls_widget_set_label (question.extra, _ ("Skin"));
  arrival->skin_chooser = GTK_DROP_DOWN (question.extra);
  ls_ask (tab, &question, on_skin_chosen, g_atomic_rc_box_acquire (arrival), arrival_unref);
}

static char *
dup_outcome (const Arrival *arrival)
{
  g_autofree char *folder = ac_name_to_display (arrival->folder != NULL ? arrival->folder : "");
  guint added = arrival->n_added, replaced = arrival->n_replaced;

  if (added == 0)
    return g_strdup_printf (ngettext ("Replaced %'u lump", "Replaced %'u lumps", replaced),
                            replaced);
  if (replaced > 0)
    return g_strdup_printf (
        ngettext ("Replaced %'u lump and added %'u", "Replaced %'u lumps and added %'u", replaced),
        replaced, added);
  if (*folder != '\0')
    return g_strdup_printf (ngettext ("Added %'u lump to %s", "Added %'u lumps to %s", added),
                            added, folder);
  return g_strdup_printf (ngettext ("Added %'u lump", "Added %'u lumps", added), added);
}

static void
report (LsTab *tab, const Arrival *arrival)
{
  g_autofree char *outcome = dup_outcome (arrival);

  if (arrival->n_added + arrival->n_replaced == 0)
    return;
  if (arrival->has_map && arrival->dragged != NULL
      && !ls_dragged_lumps_is_from (arrival->dragged, tab))
    ls_tab_toast_undo (tab, _ ("%s. Import Map would bring its textures too"), outcome);
  else if (arrival->fitting.n_recoloured > 0)
    ls_tab_toast_undo (tab, _ ("%s, with colours matched to this palette"), outcome);
  else if (arrival->fitting.n_converted > 0)
    ls_tab_toast_undo (tab, _ ("%s, with %'u converted"), outcome, arrival->fitting.n_converted);
  else
    ls_tab_toast_undo (tab, "%s", outcome);
}

static void
on_arrived (LsTab *tab, gpointer data)
{
  Arrival *arrival = data;
  g_autoptr (LsContext) staged = g_steal_pointer (&arrival->staged);
  LsQuestion question = { .heading = _ ("Replace Existing Lumps?"),
                          .body = arrival->taken,
                          .accept = _ ("_Replace"),
                          .other = _ ("_Keep Both") };

  if (arrival->taken != NULL)
    ls_ask (tab, &question, on_taken_answered, g_atomic_rc_box_acquire (arrival), arrival_unref);
  else if (arrival->skins != NULL)
    ask_skin (tab, arrival);
  else if (staged != NULL)
    ls_convert_dialog_ask_import (tab, staged, on_conversion_chosen,
                                  g_atomic_rc_box_acquire (arrival), arrival_unref);
  else
    report (tab, arrival);
}

static void
start_arrival (LsTab *tab, Arrival *arrival)
{
  ls_tab_edit (tab, arrival->label,
               LS_EDIT_QUIET | (arrival->replaces ? 0 : LS_EDIT_REVIEW | LS_EDIT_SELECT_NEW),
               add_arrival, on_arrived, arrival, arrival_unref);
}

static Arrival *
arrival_new_for_files (const char *const *paths, LsSpot spot)
{
  Arrival *arrival = g_atomic_rc_box_new0 (Arrival);

  arrival->label = _ ("Import");
  arrival->paths = g_strdupv ((GStrv) paths);
  arrival->spot = spot;
  arrival->offers_conversion = ls_convert_dialog_is_for_every_import ();
  return arrival;
}

void
ls_lumps_import_paths (LsTab *tab, const char *const *paths, LsSpot spot)
{
  start_arrival (tab, arrival_new_for_files (paths, spot));
}

void
ls_lumps_paste_dragged (LsTab *tab, LsDraggedLumps *dragged, LsSpot spot)
{
  Arrival *arrival = g_atomic_rc_box_new0 (Arrival);

  arrival->label = _ ("Paste");
  arrival->dragged = g_object_ref (dragged);
  arrival->spot = spot;
  start_arrival (tab, arrival);
}

static LsSpot
spot_at_selection (LsTab *tab)
{
  LsContext *context = ls_tab_get_context (tab);

  return ls_spot_make (context->list, context->target.folder, context->target.position);
}

static void
on_files_chosen (gpointer tab, const char *const *paths, gpointer data)
{
  ls_lumps_import_paths (tab, paths, spot_at_selection (tab));
}

void
ls_lumps_import (LsTab *tab)
{
  ls_choose (tab, &(LsChooser){ LS_CHOOSE_FILES, _ ("Import Files"), "import", _ ("_Import") },
             on_files_chosen, NULL, NULL);
}

static void
on_pictures_chosen (gpointer tab, const char *const *paths, gpointer data)
{
  Arrival *arrival = arrival_new_for_files (paths, spot_at_selection (tab));

  arrival->offers_conversion = TRUE;
  start_arrival (tab, arrival);
}

void
ls_lumps_import_pictures (LsTab *tab)
{
  LsChooser chooser = { LS_CHOOSE_FILES, _ ("Import Pictures"), "import", .filter = _ ("Pictures"),
                        .extensions = LS_PICTURE_EXTENSIONS " lmp" };

  ls_choose (tab, &chooser, on_pictures_chosen, NULL, NULL);
}

void
ls_lumps_import_folder (LsTab *tab)
{
  ls_choose (tab, &(LsChooser){ LS_CHOOSE_FOLDER, _ ("Import Folder"), "import", _ ("_Import") },
             on_files_chosen, NULL, NULL);
}

void
ls_lumps_paste_file (LsTab *tab, const char *name, AcBlob *content, gboolean replaces)
{
  Arrival *arrival =
      arrival_new_for_files (NULL, replaces ? (LsSpot){ 0 } : spot_at_selection (tab));

  arrival->label = _ ("Paste");
  arrival->replaces = replaces;
  arrival->files = ac_entries_new ();
  g_ptr_array_add (arrival->files, ac_entry_new (name, content));
  start_arrival (tab, arrival);
}

static void
on_replacements_chosen (gpointer tab, const char *const *paths, gpointer data)
{
  Arrival *arrival = arrival_new_for_files (paths, (LsSpot){ 0 });

  arrival->label = _ ("Replace");
  arrival->replaces = TRUE;
  start_arrival (tab, arrival);
}

void
ls_lumps_replace (LsTab *tab)
{
  gboolean one = ls_tab_get_context (tab)->selection->len == 1;
  LsChooser chooser = { one ? LS_CHOOSE_FILE : LS_CHOOSE_FILES,
                        one ? _ ("Replace From File") : _ ("Replace From Files of the Same Names"),
                        "import", _ ("_Replace") };

  ls_choose (tab, &chooser, on_replacements_chosen, NULL, NULL);
}
