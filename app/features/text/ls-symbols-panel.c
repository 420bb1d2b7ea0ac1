#include "features/text/ls-symbols-panel.h"

#include "media/text/ac-shown-text.h"
#include "model/ac-name.h"
#include "shell/ls-latest-job.h"
#include "widgets/ls-paced-list.h"
#include "widgets/ls-template.h"

#define LONGEST_EXCERPT 200
/* Of an outline that follows the selection. */
#define LARGEST_TEXT (4 << 20)

typedef struct
{
  AcId id; /* 0 in the game or another add-on */
  AcSpan span;
  char *place;
  char *text;
} Row;

struct _LsSymbolsPanel
{
  GtkBox parent_instance;

  GtkLabel *heading;
  GtkWidget *back;
  GtkListView *symbols;
  GtkSingleSelection *selection;

  LsTab *tab;
  LsPacedList *slots;
  GArray *rows;
  LsTextQuestion question; /* its text is NULL while the outline shows */
  gboolean wants_focus;
};

G_DEFINE_FINAL_TYPE (LsSymbolsPanel, ls_symbols_panel, GTK_TYPE_BOX)

typedef struct
{
  LsTextQuestion question;
  char *heading;
  GArray *rows;
} Listing;

static void
row_clear (gpointer data)
{
  g_free (((Row *) data)->place);
  g_free (((Row *) data)->text);
}

static GArray *
rows_new (void)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));

  g_array_set_clear_func (rows, row_clear);
  return rows;
}

static void
list_outline (Listing *listing, LsContext *context)
{
  const AcLanguage *language =
      context->entry != NULL ? ac_language_find (context->list, context->index) : NULL;
  g_autoptr (GBytes) text = NULL;
  g_autoptr (AcDraft) draft = NULL;
  g_autoptr (GArray) items = NULL;
  g_autofree char *lump = NULL;

  if (language == NULL || language->id == NULL
      || ac_blob_get_size (context->entry->blob) > LARGEST_TEXT
      || (text = ac_blob_read (context->entry->blob, NULL)) == NULL)
    {
      listing->heading = g_strdup (_ ("Select a script or definition to see its outline"));
      return;
    }
  draft = ac_draft_new (context->game, context->stack, context->entry->id, language, text);
  items = ac_draft_get_outline (draft);
  for (guint i = 0; i < items->len; i++)
    {
      const AcOutlineItem *item = &g_array_index (items, AcOutlineItem, i);
      g_autofree char *name = g_utf8_make_valid (item->symbol->name, -1);
      g_autofree char *detail = ac_symbol_dup_detail (item->symbol);
      Row row = { context->entry->id, item->symbol->span,
                  g_strdup_printf (_ ("Line %u, %s"), item->symbol->span.line,
                                   ac_symbol_get_label (item->symbol)),
                  g_strdup_printf ("%*s%s%s", (int) item->depth * 2, "", name, detail) };

      g_array_append_val (listing->rows, row);
    }
  lump = ac_name_to_display (context->entry->name);
  listing->heading =
      g_strdup_printf (items->len > 0 ? _ ("Outline of %s") : _ ("%s defines nothing"), lump);
}

static char *
dup_line (GBytes *text, gsize at)
{
  gsize size;
  const char *data = ac_text_get_data (text, &size);
  gsize start = ac_lines_find_start (data, MIN (at, size));
  gsize end = ac_lines_find_end (data, MIN (size, start + LONGEST_EXCERPT), start);

  return g_strstrip (
      g_strdelimit (ac_shown_text_decode (data + start, end - start), "\t\v\f", ' '));
}

/* Edits move the name that was asked about. FALSE once its lump is gone. */
static gboolean
catch_up (LsTextQuestion *question, AcList *list)
{
  guint index = ac_list_find_id (list, question->id);
  GBytes *now = index != AC_NONE ? ac_blob_read (list->entries[index]->blob, NULL) : NULL;
  gsize old_size = g_bytes_get_size (question->text), head, tail;

  if (now == NULL)
    return FALSE;
  ac_text_compare (question->text, now, &head, &tail);
  if (question->at > head && question->at >= old_size - tail)
    question->at += g_bytes_get_size (now) - old_size;
  else
    question->at = MIN (question->at, head);
  g_bytes_unref (question->text);
  question->text = now;
  return TRUE;
}

static void
list_uses (Listing *listing, LsContext *context)
{
  LsTextQuestion *question = &listing->question;
  g_autoptr (AcDraft) draft =
      catch_up (question, context->list) ? ls_text_question_new_draft (question, context) : NULL;
  g_autoptr (GArray) places =
      draft != NULL ? ac_draft_find_references (draft, question->at, TRUE) : NULL;
  g_autofree char *name = draft != NULL ? ac_draft_dup_name (draft, question->at) : NULL;
  g_autoptr (GBytes) text = NULL;
  AcEntry *read = NULL;

  for (guint i = 0; name != NULL && i < places->len; i++)
    {
      AcLocation place = *ac_location_at (places, i);
      AcEntry *entry = place.list->entries[place.index];
      g_autofree char *lump = ac_name_to_display (entry->name);
      Row row = { place.list == context->list ? entry->id : 0, place.span };

      if (entry != read && place.span.line > 0)
        {
          g_clear_pointer (&text, g_bytes_unref);
          text = ac_blob_read (entry->blob, NULL);
          read = entry;
        }
      row.place = g_strdup_printf (place.span.line > 0 ? "%s:%u" : "%s", lump, place.span.line);
      row.text =
          place.span.line > 0 && text != NULL ? dup_line (text, place.span.start) : g_strdup ("");
      g_array_append_val (listing->rows, row);
    }
  listing->heading =
      name == NULL
          ? g_strdup (_ ("There is no name here to look for"))
          : g_strdup_printf (ngettext ("%s is in %u place", "%s is in %u places", places->len),
                             name, places->len);
}

static gpointer
prepare (gpointer owner)
{
  LsSymbolsPanel *self = owner;
  Listing listing = { self->question, .rows = rows_new () };

  if (listing.question.text != NULL)
    g_bytes_ref (listing.question.text);
  return g_memdup2 (&listing, sizeof listing);
}

static void
run (LsContext *context, gpointer job, GCancellable *cancellable)
{
  Listing *listing = job;

  (listing->question.text != NULL ? list_uses : list_outline) (listing, context);
}

static void
show (gpointer owner, gpointer job)
{
  LsSymbolsPanel *self = owner;
  Listing *listing = job;
  GArray *old = self->rows;

  if (ls_latest_job_is_behind (self))
    return;
  ls_text_question_clear (&self->question);
  self->question = listing->question;
  listing->question.text = NULL;
  self->rows = listing->rows;
  listing->rows = old;
  gtk_label_set_text (self->heading, listing->heading);
  gtk_widget_set_visible (self->back, self->question.text != NULL);
  ls_paced_list_fill (self->slots, self->symbols, self->rows->len);
  if (self->wants_focus && self->rows->len > 0)
    gtk_widget_child_focus (GTK_WIDGET (self->symbols), GTK_DIR_TAB_FORWARD);
  self->wants_focus = FALSE;
}

static void
listing_free (gpointer job)
{
  Listing *listing = job;

  ls_text_question_clear (&listing->question);
  g_array_unref (listing->rows);
  g_free (listing->heading);
  g_free (listing);
}

static const LsLatestJob listing_job = { prepare, run, show, listing_free };

static void
refresh (LsSymbolsPanel *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    ls_latest_job_request (&listing_job, self, self->tab);
}

static void
on_selection_changed (LsSymbolsPanel *self)
{
  if (self->question.text == NULL)
    refresh (self);
}

static void
open_panel (LsTab *tab, LsTextQuestion question)
{
  LsSymbolsPanel *self = LS_SYMBOLS_PANEL (ls_tab_show_panel (tab, "symbols"));

  ac_document_flush (ls_tab_get_document (tab));
  ls_text_question_clear (&self->question);
  self->question = question;
  self->wants_focus = TRUE;
  ls_latest_job_request (&listing_job, self, tab);
}

void
ls_show_outline (LsTab *tab)
{
  open_panel (tab, (LsTextQuestion){ 0 });
}

void
ls_show_symbol_uses (LsTab *tab, LsTextQuestion question)
{
  open_panel (tab, question);
}

static void
on_row_activated (LsSymbolsPanel *self, guint position)
{
  Row row = position < self->rows->len ? g_array_index (self->rows, Row, position) : (Row){ 0 };

  if (row.id == 0)
    ls_tab_toast (self->tab, "%s", _ ("That is in the game or another add-on"));
  else
    ls_tab_go_to_place (self->tab, row.id, row.span, (AcElement){ 0 });
}

static void
set_up_row (LsSymbolsPanel *self, GtkListItem *item)
{
  GtkBox *box =
      g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-start", 10, "margin-end", 10, NULL);

  gtk_box_append (box, g_object_new (GTK_TYPE_INSCRIPTION, "min-chars", 12, "nat-chars", 30,
                                     "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_START,
                                     "css-classes", (const char *[]){ "accent", NULL }, NULL));
  gtk_box_append (box, g_object_new (GTK_TYPE_INSCRIPTION, "hexpand", TRUE, "text-overflow",
                                     GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "css-classes",
                                     (const char *[]){ "monospace", NULL }, NULL));
  gtk_list_item_set_child (item, GTK_WIDGET (box));
}

static void
bind_row (LsSymbolsPanel *self, GtkListItem *item)
{
  guint position = gtk_list_item_get_position (item);
  GtkWidget *box = gtk_list_item_get_child (item);

  if (position >= self->rows->len)
    return;
  g_object_set (gtk_widget_get_first_child (box), "text",
                g_array_index (self->rows, Row, position).place, NULL);
  g_object_set (gtk_widget_get_last_child (box), "text",
                g_array_index (self->rows, Row, position).text, NULL);
}

GtkWidget *
ls_symbols_panel_new (LsTab *tab)
{
  LsSymbolsPanel *self = g_object_new (LS_TYPE_SYMBOLS_PANEL, NULL);

  self->tab = tab;
  ls_follow (tab, "list-changed", refresh, self);
  ls_follow (tab, "selection-changed", on_selection_changed, self);
  return GTK_WIDGET (self);
}

static void
ls_symbols_panel_finalize (GObject *object)
{
  LsSymbolsPanel *self = LS_SYMBOLS_PANEL (object);

  ls_text_question_clear (&self->question);
  g_array_unref (self->rows);
  g_object_unref (self->slots);
  G_OBJECT_CLASS (ls_symbols_panel_parent_class)->finalize (object);
}

static void
ls_symbols_panel_class_init (LsSymbolsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ls_symbols_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("text/ls-symbols-panel.ui"));
  ls_bind_children (widget_class, LsSymbolsPanel, heading, back, symbols, selection);
  ls_bind_callbacks (widget_class, refresh, on_row_activated);
}

static void
ls_symbols_panel_init (LsSymbolsPanel *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = rows_new ();
  self->slots = g_object_new (LS_TYPE_PACED_LIST, NULL);
  ls_follow (factory, "setup", set_up_row, self);
  ls_follow (factory, "bind", bind_row, self);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->slots));
  gtk_list_view_set_factory (self->symbols, factory);
}
