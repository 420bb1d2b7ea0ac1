/* Creating, renaming, moving and deleting lumps. */
#include "document/ac-lumps.h"
#include "edits/ac-name-input.h"
#include "edits/ac-sort.h"
#include "features/browser/ls-browser.h"
#include "features/browser/ls-lump-actions.h"
#include "model/ac-name.h"
#include "shell/ls-tab-private.h"

LsSpot
ls_spot_make (AcList *list, const char *folder, guint position)
{
  return (LsSpot){ g_strdup (folder), position < list->length ? list->entries[position]->id : 0,
                   position == list->length };
}

AcTarget
ls_spot_get_target (const LsSpot *spot, AcList *list)
{
  guint position = spot->before != 0 ? ac_list_find_id (list, spot->before) : AC_NONE;

  return (AcTarget){ spot->folder, spot->at_end ? list->length : position };
}

/* `step` and `outcome` take what is selected: "Delete %s", "Deleted %s". With no `outcome` there is
 * no toast. */
static void
edit_selection (LsTab *tab, const char *step, const char *outcome, LsEditFlags flags,
                LsEditFunc func, gpointer data, GDestroyNotify free_data)
{
  /* An edit that is still running may change what is selected. */
  g_autofree char *subject = ls_tab_get_root (tab)->step_running
                                 ? g_strdup (_ ("the selection"))
                                 : ls_context_dup_subject (ls_tab_get_context (tab));
  g_autofree char *label = g_strdup_printf (step, subject);
  g_autofree char *toast = outcome != NULL ? g_strdup_printf (outcome, subject) : NULL;

  ls_tab_edit_full (tab, label, toast, flags, func, ls_call_new (NULL, data, free_data));
}

static const char *
get_target_folder (LsContext *context)
{
  return context->target.folder != NULL ? context->target.folder : "";
}

static AcList *
add_lump (LsContext *context, gpointer typed, GCancellable *cancellable, GError **error)
{
  return ac_name_input_add_lump (context->game, context->list, &context->target, typed, error);
}

static AcList *
add_folder (LsContext *context, gpointer typed, GCancellable *cancellable, GError **error)
{
  return ac_name_input_add_folder (context->list, &context->target, typed, error);
}

/* What is typed next goes into the lump, and not into the filter. */
static void
start_typing (LsTab *tab, gpointer data)
{
  ls_tab_show_viewer (tab, "text");
  ls_tab_activate_viewer (tab);
}

static void
on_lump_named (gpointer tab, const char *text, gpointer data)
{
  ls_tab_edit (tab, _ ("New lump"), LS_EDIT_QUIET | LS_EDIT_REVIEW | LS_EDIT_SELECT_NEW, add_lump,
               start_typing, g_strdup (text), g_free);
}

static void
on_folder_named (gpointer tab, const char *text, gpointer data)
{
  ls_tab_edit (tab, _ ("New folder"), LS_EDIT_QUIET | LS_EDIT_REVIEW | LS_EDIT_SELECT_NEW,
               add_folder, NULL, g_strdup (text), g_free);
}

static void
ask_new_name (LsTab *tab, const char *heading, LsTextFunc entered)
{
  LsContext *context = ls_tab_get_context (tab);
  g_autofree char *folder = ac_name_to_display (get_target_folder (context));
  g_autofree char *body = g_strdup_printf (_ ("In %s"), *folder != '\0' ? folder : context->title);

  ls_ask_text (tab, &(LsQuestion){ .heading = heading, .body = body, .accept = _ ("C_reate") },
               NULL, entered, NULL, NULL);
}

void
ls_lumps_new (LsTab *tab)
{
  ask_new_name (tab, _ ("New Lump"), on_lump_named);
}

void
ls_lumps_new_folder (LsTab *tab)
{
  ask_new_name (tab, _ ("New Folder"), on_folder_named);
}

static AcList *
rename_selected (LsContext *context, gpointer typed, GCancellable *cancellable, GError **error)
{
  if (context->entry != NULL)
    return ac_name_input_rename_lump (context->game, context->list, context->index, typed, error);
  if (ls_context_get_lone_name (context) != NULL)
    return ac_name_input_rename_folder (context->list, ls_context_get_lone_name (context), typed,
                                        error);
  return ac_list_ref (context->list);
}

static gboolean
check_typed_name (GtkEditable *entry, LsTab *tab)
{
  GtkWidget *hint = gtk_widget_get_next_sibling (GTK_WIDGET (entry));
  LsContext *context = ls_tab_get_context (tab);
  const char *typed = gtk_editable_get_text (entry);
  g_autoptr (GError) error = NULL;
  gboolean ok = ls_context_get_lone_name (context) != NULL
                && ac_name_input_check_rename (context->list, ls_context_get_lone_name (context),
                                               typed, &error);

  gtk_label_set_text (GTK_LABEL (hint), error != NULL ? error->message : "");
  gtk_widget_set_visible (hint, error != NULL && *typed != '\0');
  return ok;
}

static void
on_name_entered (GtkEditable *entry, LsTab *tab)
{
  const char *text = gtk_editable_get_text (entry);

  if (!check_typed_name (entry, tab))
    return;

  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_native (GTK_WIDGET (entry))));
  if (!g_str_equal (text, g_object_get_data (G_OBJECT (entry), "old-name")))
    edit_selection (tab, _ ("Rename %s"), NULL, LS_EDIT_REVIEW, rename_selected, g_strdup (text),
                    g_free);
}

static void
show_rename_popover (LsTab *tab)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (LS_UI ("browser/rename.ui"));
  GtkEditable *entry = GTK_EDITABLE (gtk_builder_get_object (builder, "name"));
  LsContext *context = ls_tab_get_context (tab);
  char *name = ac_name_input_from_name (context->list, ls_context_get_lone_name (context));
  const char *dot = context->entry != NULL ? strrchr (name, '.') : NULL;

  gtk_editable_set_text (entry, name);
  g_object_set_data_full (G_OBJECT (entry), "old-name", name, g_free);
  g_signal_connect (entry, "changed", G_CALLBACK (check_typed_name), tab);
  g_signal_connect (entry, "activate", G_CALLBACK (on_name_entered), tab);

  ls_browser_show_popover (ls_browser_for_tab (tab),
                           GTK_POPOVER (gtk_builder_get_object (builder, "popover")));
  gtk_widget_grab_focus (GTK_WIDGET (entry));
  gtk_editable_select_region (
      entry, 0, dot != NULL && dot > name ? (int) g_utf8_pointer_to_offset (name, dot) : -1);
}

void
ls_lumps_rename (LsTab *tab)
{
  if (ls_context_get_lone_name (ls_tab_get_context (tab)) != NULL)
    show_rename_popover (tab);
  else
    gtk_widget_activate_action (GTK_WIDGET (tab), "win.rename-pattern", NULL);
}

static AcList *
remove_selected (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  return context->selection->len > 0 ? ac_lumps_remove (context->list, context->selection)
                                     : ac_list_ref (context->list);
}

void
ls_lumps_delete (LsTab *tab)
{
  edit_selection (tab, _ ("Delete %s"), _ ("Deleted %s"), LS_EDIT_REVIEW, remove_selected, NULL,
                  NULL);
}

static AcList *
cut_selected (LsContext *context, gpointer dragged, GCancellable *cancellable, GError **error)
{
  g_autoptr (LsContext) cut =
      ls_context_new_carried (context, ls_dragged_lumps_get_context (dragged));

  return ls_dragged_lumps_detach (dragged, cancellable, error) != NULL
             ? remove_selected (cut, NULL, cancellable, error)
             : NULL;
}

static gboolean
detach (LsContext *context, gpointer dragged, GCancellable *cancellable, GError **error)
{
  return ls_dragged_lumps_detach (dragged, cancellable, error) != NULL;
}

static LsDraggedLumps *
put_on_clipboard (LsTab *tab)
{
  LsDraggedLumps *dragged = ls_dragged_lumps_new (tab, FALSE);

  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (tab)),
                             GDK_CONTENT_PROVIDER (dragged));
  return dragged;
}

void
ls_lumps_cut (LsTab *tab)
{
  edit_selection (tab, _ ("Cut %s"), _ ("Cut %s"), LS_EDIT_REVIEW, cut_selected,
                  put_on_clipboard (tab), g_object_unref);
}

void
ls_lumps_copy (LsTab *tab)
{
  g_autofree char *subject = ls_context_dup_subject (ls_tab_get_context (tab));

  ls_tab_run_job (tab, _ ("Copy"), NULL, detach, NULL, put_on_clipboard (tab), g_object_unref);
  ls_tab_toast (tab, _ ("Copied %s"), subject);
}

static AcList *
shift_selected (LsContext *context, gpointer direction, GCancellable *cancellable, GError **error)
{
  return ac_lumps_shift (context->list, context->selection, ls_context_get_roots (context),
                         GPOINTER_TO_INT (direction));
}

static AcList *
sort (LsContext *context, gpointer key, GCancellable *cancellable, GError **error)
{
  return ac_sort (context->game, context->stack, context->list,
                  context->selection->len > 1 ? context->selection : NULL, *(AcSortKey *) key);
}

void
ls_lumps_sort (LsTab *tab, const char *by)
{
  AcSortKey key;

  if (ac_sort_key_parse (by, &key))
    ls_tab_edit (tab,
                 ls_tab_get_context (tab)->selection->len > 1 ? _ ("Sort the selection")
                                                              : _ ("Sort the archive"),
                 LS_EDIT_DEFAULT, sort, NULL, g_memdup2 (&key, sizeof key), g_free);
}

void
ls_lumps_move_up (LsTab *tab)
{
  edit_selection (tab, _ ("Move %s up"), NULL, LS_EDIT_REVIEW, shift_selected, GINT_TO_POINTER (-1),
                  NULL);
}

void
ls_lumps_move_down (LsTab *tab)
{
  edit_selection (tab, _ ("Move %s down"), NULL, LS_EDIT_REVIEW, shift_selected,
                  GINT_TO_POINTER (1), NULL);
}

static AcList *
move_selected (LsContext *context, gpointer spot, GCancellable *cancellable, GError **error)
{
  AcTarget target = ls_spot_get_target (spot, context->list);

  return ac_lumps_move (context->list, context->selection, ls_context_get_roots (context),
                        ac_list_has_folders (context->list) ? target.folder : NULL, target.position,
                        error);
}

static void
spot_free (gpointer spot)
{
  g_free (((LsSpot *) spot)->folder);
  g_free (spot);
}

void
ls_lumps_move (LsTab *tab, LsSpot spot)
{
  edit_selection (tab, _ ("Move %s"), _ ("Moved %s"), LS_EDIT_REVIEW, move_selected,
                  g_memdup2 (&spot, sizeof spot), spot_free);
}

static void
on_folder_typed (gpointer tab, const char *text, gpointer data)
{
  ls_lumps_move (tab, (LsSpot){ ac_name_input_to_folder (text) });
}

void
ls_lumps_move_to_folder (LsTab *tab)
{
  LsContext *context = ls_tab_get_context (tab);
  g_autofree char *now = ls_context_get_lone_folder (context) != NULL
                             ? ac_name_dup_folder (context->roots[0])
                             : g_strdup (get_target_folder (context));
  g_autofree char *text = ac_name_to_utf8 (now);
  LsQuestion question = {
    .heading = _ ("Move to Folder"),
    .body =
        _ ("A folder that does not exist is created. Leave this empty for the top of the archive."),
    .accept = _ ("_Move")
  };

  ls_ask_text (tab, &question, text, on_folder_typed, NULL, NULL);
}
