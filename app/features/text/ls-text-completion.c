#include "features/text/ls-text-completion.h"

#include "script/ac-draft.h"
#include "widgets/ls-template.h"

G_DECLARE_FINAL_TYPE (LsProposal, ls_proposal, LS, PROPOSAL, GObject)

struct _LsProposal
{
  GObject parent_instance;

  char *text;
  const char *kind;
  int typed; /* the characters before the cursor that it replaces */
};

G_DEFINE_FINAL_TYPE_WITH_CODE (LsProposal, ls_proposal, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))

static void
ls_proposal_finalize (GObject *object)
{
  g_free (LS_PROPOSAL (object)->text);
  G_OBJECT_CLASS (ls_proposal_parent_class)->finalize (object);
}

static void
ls_proposal_class_init (LsProposalClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_proposal_finalize;
}

static void
ls_proposal_init (LsProposal *self)
{
}

struct _LsTextCompletion
{
  GObject parent_instance;

  LsTextView *view;
  LsTab *tab;
  const AcId *id; /* of the lump in the view */
  AcStack *stack; /* the latest whose names have been read */
};

static void provider_init (GtkSourceCompletionProviderInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (LsTextCompletion, ls_text_completion, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                                      provider_init))

GBytes *
ls_text_completion_dup_text (const GtkTextIter *place, gsize *at)
{
  g_autofree char *before = NULL, *after = NULL;
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (gtk_text_iter_get_buffer (place), &start, &end);
  before = gtk_text_iter_get_slice (&start, place);
  after = gtk_text_iter_get_slice (place, &end);
  *at = strlen (before);
  return g_bytes_new_take (g_strconcat (before, after, NULL), *at + strlen (after));
}

static void
fill (LsTextCompletion *self, GtkSourceCompletionContext *context, GListStore *store)
{
  gboolean asked = gtk_source_completion_context_get_activation (context)
                   == GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED;
  const AcGame *game = ls_tab_get_context (self->tab)->game;
  g_autoptr (GPtrArray) proposals = g_ptr_array_new_with_free_func (g_object_unref);
  GtkTextIter cursor = ls_text_view_get_cursor (self->view);
  gsize at, typed;
  g_autoptr (GBytes) text = ls_text_completion_dup_text (&cursor, &at);
  g_autoptr (AcDraft) draft =
      ac_draft_new (game, self->stack, *self->id, ls_text_view_get_language (self->view), text);
  g_autoptr (GArray) suggestions = ac_draft_complete (draft, at, asked, &typed);

  for (guint i = 0; i < suggestions->len; i++)
    {
      AcSuggestion *suggestion = &g_array_index (suggestions, AcSuggestion, i);
      LsProposal *proposal = g_object_new (ls_proposal_get_type (), NULL);

      proposal->text = g_steal_pointer (&suggestion->text);
      proposal->kind = suggestion->kind;
      proposal->typed = (int) g_utf8_strlen (
          (const char *) g_bytes_get_data (text, NULL) + at - typed, (gssize) typed);
      g_ptr_array_add (proposals, proposal);
    }
  g_list_store_splice (store, 0, g_list_model_get_n_items (G_LIST_MODEL (store)), proposals->pdata,
                       proposals->len);
}

static GListModel *
populate (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
          GError **error)
{
  GListStore *store = g_list_store_new (GTK_SOURCE_TYPE_COMPLETION_PROPOSAL);

  fill (LS_TEXT_COMPLETION (provider), context, store);
  return G_LIST_MODEL (store);
}

static void
refilter (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
          GListModel *model)
{
  fill (LS_TEXT_COMPLETION (provider), context, G_LIST_STORE (model));
}

static gboolean
is_trigger (GtkSourceCompletionProvider *provider, const GtkTextIter *iter, gunichar c)
{
  return c == '"' || c == '\'' || c == '.' || c == '/';
}

static void
display (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
         GtkSourceCompletionProposal *item, GtkSourceCompletionCell *cell)
{
  GtkSourceCompletionColumn column = gtk_source_completion_cell_get_column (cell);

  if (column == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT)
    gtk_source_completion_cell_set_text (cell, LS_PROPOSAL (item)->text);
  else
    gtk_source_completion_cell_set_text (
        cell, column == GTK_SOURCE_COMPLETION_COLUMN_AFTER ? LS_PROPOSAL (item)->kind : NULL);
}

static void
activate (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
          GtkSourceCompletionProposal *item)
{
  g_autoptr (LsProposal) proposal = g_object_ref (LS_PROPOSAL (item));
  GtkTextIter cursor = ls_text_view_get_cursor (LS_TEXT_COMPLETION (provider)->view),
              start = cursor;
  GtkTextBuffer *buffer = gtk_text_iter_get_buffer (&cursor);

  gtk_text_iter_backward_chars (&start, proposal->typed);
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &cursor);
  gtk_text_buffer_insert (buffer, &start, proposal->text, -1);
  gtk_text_buffer_end_user_action (buffer);
}

static void
provider_init (GtkSourceCompletionProviderInterface *iface)
{
  iface->populate = populate;
  iface->refilter = refilter;
  iface->is_trigger = is_trigger;
  iface->display = display;
  iface->activate = activate;
}

typedef struct
{
  LsTextCompletion *completion;
  AcStack *stack;
} Reading;

static gboolean
read_names (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  ac_draft_prepare (context->game, ((Reading *) data)->stack);
  return TRUE;
}

static void
on_names_read (LsTab *tab, gpointer data)
{
  Reading *reading = data;
  AcStack *old = reading->completion->stack;

  reading->completion->stack = reading->stack;
  reading->stack = old;
}

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_object_unref (reading->completion);
  g_clear_pointer (&reading->stack, ac_stack_unref);
  g_free (reading);
}

/* Only for a user who is typing, not for one who is browsing. */
static void
refresh (LsTextCompletion *self)
{
  AcStack *stack = ls_tab_get_context (self->tab)->stack;

  if (stack != self->stack && gtk_widget_has_focus (GTK_WIDGET (self->view)))
    ls_tab_run_job (
        self->tab, NULL, NULL, read_names, on_names_read,
        g_memdup2 (&(Reading){ g_object_ref (self), ac_stack_ref (stack) }, sizeof (Reading)),
        reading_free);
}

void
ls_text_completion_attach (LsTextView *view, LsTab *tab, const AcId *id)
{
  g_autoptr (LsTextCompletion) self = g_object_new (LS_TYPE_TEXT_COMPLETION, NULL);
  GtkSourceCompletion *completion = gtk_source_view_get_completion (GTK_SOURCE_VIEW (view));

  self->view = view;
  self->tab = tab;
  self->id = id;
  g_object_set (completion, "show-icons", FALSE, "page-size", 8, NULL);
  gtk_source_completion_add_provider (completion, GTK_SOURCE_COMPLETION_PROVIDER (self));
  ls_follow (view, "notify::has-focus", refresh, self);
  ls_follow (tab, "selection-changed", refresh, self);
}

static void
ls_text_completion_finalize (GObject *object)
{
  g_clear_pointer (&LS_TEXT_COMPLETION (object)->stack, ac_stack_unref);
  G_OBJECT_CLASS (ls_text_completion_parent_class)->finalize (object);
}

static void
ls_text_completion_class_init (LsTextCompletionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_text_completion_finalize;
}

static void
ls_text_completion_init (LsTextCompletion *self)
{
}
