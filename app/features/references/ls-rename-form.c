#include "features/references/ls-rename-form.h"

#include "edits/ac-name-edits.h"
#include "features/references/ls-reference-list.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"
#include "shell/ls-latest-job.h"

struct _LsRenameForm
{
  GtkBox parent_instance;

  GtkDropDown *kind; /* any kind, and then those of ac_renamable_kinds */
  GtkEditable *old_name, *new_name;
  LsReferenceList *changes;
  GtkCheckButton *strings;
  GtkLabel *status;

  LsTab *tab;
};

G_DEFINE_FINAL_TYPE (LsRenameForm, ls_rename_form, GTK_TYPE_BOX)

typedef struct
{
  AcNameKind kind;
  char *old, *new;
  AcRenameFlags flags;

  GArray *rows;
  char *summary;
  gboolean has_possible;
  GError *error;
} Request;

static gpointer
request_new (gpointer owner)
{
  LsRenameForm *self = owner;
  guint choice = gtk_drop_down_get_selected (self->kind);
  Request *request = g_new (Request, 1);

  *request = (Request){ choice > 0 ? ac_renamable_kinds[choice - 1] : AC_NAME_ANY,
                        g_strstrip (g_strdup (gtk_editable_get_text (self->old_name))),
                        g_strstrip (g_strdup (gtk_editable_get_text (self->new_name))),
                        gtk_check_button_get_active (self->strings) ? AC_RENAME_STRINGS : 0 };
  return request;
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_free (request->old);
  g_free (request->new);
  g_free (request->summary);
  g_clear_pointer (&request->rows, g_array_unref);
  g_clear_error (&request->error);
  g_free (request);
}

static void
add_rows (GArray *rows, AcList *list, GArray *changes)
{
  for (guint i = 0; i < changes->len; i++)
    {
      const AcNameChange *change = ac_name_change_at (changes, i);
      g_autofree char *before = ac_name_to_display (change->before);
      g_autofree char *after = change->after != NULL ? ac_name_to_display (change->after) : NULL;
      gboolean is_lump = change->span.line == 0 && change->element.kind == AC_ELEMENT_NONE;
      char *detail = after == NULL ? g_strdup_printf (_ ("“%s” may mean it, and stays"), before)
                     : is_lump     ? g_strconcat ("→ ", after, NULL)
                     : change->count > 1
                         ? g_strdup_printf (_ ("%s → %s, %'u times"), before, after, change->count)
                         : g_strjoin (" → ", before, after, NULL);

      ls_references_add (
          rows, &(AcReference){ .list = list, .index = change->index },
          ac_describe_place (list->entries[change->index]->name, change->span, change->element),
          detail)
          ->is_missing = after == NULL;
    }
}

static char *
dup_summary (const AcRenamed *renamed)
{
  guint n_lumps = 0;

  for (guint i = 0; i < renamed->changes->len; i++)
    n_lumps += i == 0
               || ac_name_change_at (renamed->changes, i)->index
                      != ac_name_change_at (renamed->changes, i - 1)->index;
  return g_strdup_printf (ngettext ("%'u lump", "%'u lumps", n_lumps), n_lumps);
}

static AcRenamed *
run_request (LsContext *context, const Request *request, AcRenameFlags flags,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (AcIndex) index = ac_index_new (context->game, context->stack);

  return ac_name_rename (index, request->kind, request->old, request->new, request->flags | flags,
                         cancellable, error);
}

static void
make_preview (LsContext *context, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  g_autoptr (AcRenamed) renamed =
      *request->old != '\0' && *request->new != '\0' && !g_str_equal (request->old, request->new)
          ? run_request (context, request, AC_RENAME_PREVIEW, cancellable, &request->error)
          : NULL;
  g_autofree char *lumps = renamed != NULL ? dup_summary (renamed) : NULL;

  if (renamed == NULL)
    return;
  request->rows = ls_references_new ();
  add_rows (request->rows, context->list, renamed->possible);
  add_rows (request->rows, context->list, renamed->changes);
  request->has_possible = renamed->possible->len > 0;
  request->summary = g_strdup_printf (
      renamed->lacks_game
          ? _ ("Changes %s. Without the game’s files, its own names were not checked.")
          : _ ("Changes %s."),
      lumps);
}

static void
allow (LsRenameForm *self, gboolean is_allowed)
{
  GtkRoot *dialog = gtk_widget_get_root (GTK_WIDGET (self));

  if (dialog != NULL)
    adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (dialog), "accept", is_allowed);
}

static void
show_preview (gpointer owner, gpointer data)
{
  LsRenameForm *self = owner;
  Request *request = data;

  if (ls_latest_job_is_behind (self))
    return;
  ls_reference_list_show (self->changes, request->rows,
                          request->error != NULL
                              ? request->error->message
                              : _ ("Type the new name to see what will change."));
  gtk_label_set_text (self->status, request->summary != NULL ? request->summary : "");
  gtk_widget_set_visible (GTK_WIDGET (self->strings),
                          request->has_possible || request->flags & AC_RENAME_STRINGS);
  allow (self, request->rows != NULL);
}

static void
on_changed (LsRenameForm *self)
{
  static const LsLatestJob previewing = { request_new, make_preview, show_preview, request_free };

  allow (self, FALSE);
  if (gtk_widget_get_root (GTK_WIDGET (self)) != NULL)
    ls_latest_job_request (&previewing, self, self->tab);
}

static AcList *
rename_in_worker (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;
  g_autoptr (AcRenamed) renamed = run_request (context, request, 0, cancellable, error);

  if (renamed == NULL)
    return NULL;
  request->summary = dup_summary (renamed);
  return g_steal_pointer (&renamed->list);
}

static void
on_renamed (LsTab *tab, gpointer data)
{
  Request *request = data;

  ls_tab_toast_undo (tab, _ ("Renamed %s to %s in %s"), request->old, request->new,
                     request->summary);
}

static void
on_accepted (gpointer tab, gboolean accepted, gpointer form)
{
  Request *request = request_new (form);
  g_autofree char *label = g_strdup_printf (_ ("Rename %s everywhere"), request->old);

  ls_tab_edit (tab, label, LS_EDIT_QUIET, rename_in_worker, on_renamed, request, request_free);
}

void
ls_rename_everywhere (LsTab *tab, AcNameKind kind, const char *old, const char *new)
{
  LsRenameForm *self = g_object_new (LS_TYPE_RENAME_FORM, NULL);
  g_autofree char *old_text = ac_name_to_display (old), *new_text = ac_name_to_display (new);
  LsQuestion question = { .heading = _ ("Rename Everywhere"),
                          .body = "",
                          .accept = _ ("_Rename"),
                          .extra = GTK_WIDGET (self) };

  self->tab = tab;
  for (guint i = 0; ac_renamable_kinds[i] != AC_NAME_ANY; i++)
    if (ac_renamable_kinds[i] == kind)
      gtk_drop_down_set_selected (self->kind, i + 1);
  gtk_editable_set_text (self->old_name, old_text);
  gtk_editable_set_text (self->new_name, new_text);
  ls_ask (tab, &question, on_accepted, self, NULL);
  gtk_widget_grab_focus (GTK_WIDGET (*old != '\0' ? self->new_name : self->old_name));
  on_changed (self);
}

static void
ls_rename_form_class_init (LsRenameFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (LS_TYPE_REFERENCE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("references/rename-form.ui"));
  ls_bind_children (widget_class, LsRenameForm, kind, old_name, new_name, changes, strings, status);
  ls_bind_callbacks (widget_class, on_changed);
}

static void
ls_rename_form_init (LsRenameForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (const AcNameKind *kind = ac_renamable_kinds; *kind != AC_NAME_ANY; kind++)
    gtk_string_list_append (GTK_STRING_LIST (gtk_drop_down_get_model (self->kind)),
                            ac_name_kind_get_id (*kind));
}
