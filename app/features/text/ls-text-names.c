#include "features/text/ls-text-names.h"

#include "edits/ac-name-edits.h"
#include "model/ac-name.h"
#include "shell/ls-dialogs.h"
#include "widgets/ls-quick-pick.h"

#include <glib/gi18n.h>

typedef struct
{
  LsTextQuestion question;

  /* A place in this archive, or else something to say. */
  AcId id;
  AcSpan span;
  char *message;

  /* For renaming. */
  char *name;
  guint n_places;
  gboolean goes_past_texts;
} Errand;

static Errand *
errand_new (LsTab *tab, LsTextQuestion question)
{
  Errand *self = g_rc_box_new0 (Errand);

  ac_document_flush (ls_tab_get_document (tab));
  self->question = question;
  self->id = question.id;
  return self;
}

static void
errand_clear (gpointer data)
{
  Errand *self = data;

  ls_text_question_clear (&self->question);
  g_free (self->message);
  g_free (self->name);
}

static void
errand_unref (gpointer self)
{
  g_rc_box_release_full (self, errand_clear);
}

static void
put_cursor (LsTab *tab, AcId id, AcSpan span)
{
  if (span.line > 0)
    ls_tab_go_to_place (tab, id, (AcSpan){ span.start, span.start, span.line }, (AcElement){ 0 });
  else
    ls_tab_reveal (tab, id, 0);
}

static gboolean
find_definition (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Errand *self = data;
  g_autoptr (GError) failure = NULL;
  g_autofree char *name = NULL;
  g_autoptr (AcDraft) draft = ls_text_question_new_draft (&self->question, context);
  g_autoptr (GArray) places = ac_draft_find_definitions (draft, self->question.at, &failure);
  AcLocation target = places != NULL ? *ac_location_at (places, 0) : (AcLocation){ NULL };

  if (places == NULL)
    self->message = g_strdup (failure->message);
  else if (target.list == context->list || target.list == NULL)
    {
      self->id = target.list != NULL ? target.list->entries[target.index]->id : self->id;
      self->span = target.span;
    }
  else
    {
      name = ac_name_to_display (target.list->entries[target.index]->name);
      self->message = g_strdup_printf (_ ("That is %s, in the game or another add-on"), name);
    }
  return TRUE;
}

static void
on_definition_found (LsTab *tab, gpointer data)
{
  Errand *self = data;

  if (self->message != NULL)
    ls_tab_toast (tab, "%s", self->message);
  else
    put_cursor (tab, self->id, self->span);
}

void
ls_go_to_definition (LsTab *tab, LsTextQuestion question)
{
  ls_tab_run_frame_job (tab, NULL, find_definition, on_definition_found, errand_new (tab, question),
                        errand_unref);
}

/* Renaming */

static AcList *
rename_everywhere (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Errand *self = data;
  g_autoptr (AcDraft) draft = ls_text_question_new_draft (&self->question, context);

  return ac_draft_dup_renamed (draft, &self->span, self->name, &self->n_places, error);
}

static void
on_renamed (LsTab *tab, gpointer data)
{
  Errand *self = data;

  put_cursor (tab, self->id, self->span);
  ls_tab_toast_undo (
      tab, ngettext ("Renamed to %s in %u place", "Renamed to %s in %u places", self->n_places),
      self->name, self->n_places);
}

static void
on_name_entered (gpointer tab, const char *name, gpointer data)
{
  Errand *self = data;

  if (g_str_equal (name, self->name))
    return;
  g_free (self->name);
  self->name = g_strstrip (g_strdup (name));
  ls_tab_edit (tab, _ ("Rename in all scripts"), LS_EDIT_QUIET, rename_everywhere, on_renamed,
               g_rc_box_acquire (self), errand_unref);
}

static gboolean
check_renaming (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Errand *self = data;
  g_autoptr (GError) failure = NULL;
  g_autoptr (AcDraft) draft = ls_text_question_new_draft (&self->question, context);
  g_autoptr (AcIndex) index = ac_index_new (context->game, context->stack);

  self->name = ac_draft_dup_name (draft, self->question.at);
  if (!ac_draft_can_rename (draft, self->question.at, &self->span, &failure))
    self->message = g_strdup (failure->message);
  self->goes_past_texts =
      self->name != NULL && ac_name_find_kinds (index, self->name) != 0
      && (failure != NULL || ac_name_is_constant_of_map (index, self->name, cancellable));
  return TRUE;
}

static void
ask_for_name (LsTab *tab, gpointer data)
{
  Errand *self = data;
  LsQuestion question = { _ ("Rename"),
                          _ ("The name changes in each script and SOC that means it."),
                          _ ("_Rename") };
  g_autofree char *target = g_strjoin ("\n", "", self->name, self->name, NULL);

  if (self->goes_past_texts)
    ls_tab_run_action (tab, "rename-name", target);
  else if (self->message != NULL)
    ls_tab_toast (tab, "%s", self->message);
  else
    ls_ask_text (tab, &question, self->name, on_name_entered, g_rc_box_acquire (self),
                 errand_unref);
}

void
ls_rename_symbol (LsTab *tab, LsTextQuestion question)
{
  ls_tab_run_job (tab, NULL, NULL, check_renaming, ask_for_name, errand_new (tab, question),
                  errand_unref);
}

/* Searching */

typedef struct
{
  AcList *list;
  GArray *items; /* AcOutlineItem, lent by that list */
} Symbols;

#define item_at(data, i) (&g_array_index (((Symbols *) (data))->items, AcOutlineItem, (i)))

static void
symbols_clear (gpointer data)
{
  g_clear_pointer (&((Symbols *) data)->items, g_array_unref);
  g_clear_pointer (&((Symbols *) data)->list, ac_list_unref);
}

static void
symbols_unref (gpointer self)
{
  g_rc_box_release_full (self, symbols_clear);
}

static const char *
get_name (guint index, gpointer data)
{
  return item_at (data, index)->symbol->name;
}

static void
describe (guint index, LsPickRow *row, gpointer data)
{
  const AcOutlineItem *item = item_at (data, index);
  g_autofree char *lump = ac_name_to_display (((Symbols *) data)->list->entries[item->index]->name);

  row->title = g_utf8_make_valid (item->symbol->name, -1);
  row->detail = g_strdup_printf ("%s:%u", lump, item->symbol->span.line);
  row->accel = g_strdup (ac_symbol_get_label (item->symbol));
}

static void
on_picked (gpointer tab, guint index, gpointer data)
{
  const AcOutlineItem *item = item_at (data, index);

  put_cursor (tab, ((Symbols *) data)->list->entries[item->index]->id, item->symbol->span);
}

static gboolean
list_symbols (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  *(Symbols *) data = (Symbols){ ac_list_ref (context->list),
                                 ac_draft_search (context->game, context->list, "", G_MAXUINT) };
  return TRUE;
}

static void
offer_symbols (LsTab *tab, gpointer data)
{
  LsPicks picks = { _ ("Go to Symbol"), ((Symbols *) data)->items->len, get_name, describe,
                    on_picked };

  if (picks.count == 0)
    ls_tab_toast (tab, "%s", _ ("No script or definition here gives anything a name"));
  else
    ls_quick_pick (tab, &picks, g_rc_box_acquire (data), symbols_unref);
}

void
ls_go_to_symbol (LsTab *tab)
{
  ac_document_flush (ls_tab_get_document (tab));
  ls_tab_run_job (tab, _ ("Read the scripts"), NULL, list_symbols, offer_symbols,
                  g_rc_box_new0 (Symbols), symbols_unref);
}
