#include "shell/ls-rows.h"

#include "game/ac-language.h"
#include "game/ac-sections.h"
#include "shell/ls-row-private.h"

#define ROWS_A_FRAME 72

#define FLAG_WARNING 1
#define FLAG_ERROR 2
#define FLAG_CHANGED 4

struct _LsRows
{
  GObject parent_instance;

  AcDocument *document;
  const AcGame *game;
  LsOutlineOptions options;
  LsOutline *outline;
  LsPacer pacer;
  GArray *marks;
  guint8 *flags;     /* by entry */
  GHashTable *alive; /* from position to row, not owned */
};

static void list_model_init (GListModelInterface *iface);
static void selection_model_init (GtkSelectionModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (LsRows, ls_rows, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          selection_model_init))

static guint types_wanted_signal;

static void
update_row (LsRows *self, LsRow *row)
{
  LsOutline *outline = self->outline;
  const AcNode *node = ls_outline_node (outline, row->position);
  LsRowState state = { .entry = outline->list->entries[node->first],
                       .node = *node,
                       .in_tree = outline->tree == outline->groups };
  guint8 flags = 0;

  for (guint i = node->first; i < node->end; i++)
    flags |= self->flags[i];
  state.mark = flags & FLAG_ERROR     ? LS_MARK_ERROR
               : flags & FLAG_WARNING ? LS_MARK_WARNING
                                      : LS_MARK_NONE;
  state.changed = (flags & FLAG_CHANGED) != 0;

  if (node->kind != AC_NODE_LUMP)
    state.expanded = outline->expanded[ls_outline_node_number (outline, row->position)];
  else
    {
      state.type = ac_game_peek_type (self->game, outline->list, node->first);
      if (!ac_game_get_ignored_span (self->game, outline->list, node->first, &state.ignored_start,
                                     &state.ignored_end))
        state.ignored_start = state.ignored_end = 0;
      if (state.type == NULL)
        g_signal_emit (self, types_wanted_signal, 0);
      else
        state.type_label = ac_language_get_type_label (state.type, outline->list, node->first);
    }
  ls_row_set_state (row, &state);
}

static GPtrArray *
dup_alive (LsRows *self)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func (g_object_unref);
  GHashTableIter iter;
  gpointer row;

  for (g_hash_table_iter_init (&iter, self->alive); g_hash_table_iter_next (&iter, NULL, &row);)
    g_ptr_array_add (rows, g_object_ref (row));
  return rows;
}

void
ls_rows_refresh (LsRows *self)
{
  g_autoptr (GPtrArray) rows = dup_alive (self);

  for (guint i = 0; i < rows->len; i++)
    update_row (self, rows->pdata[i]);
}

GArray *
ls_rows_dup_untyped (LsRows *self)
{
  g_autoptr (GPtrArray) rows = dup_alive (self);
  GArray *indices = ac_selection_new ();

  for (guint i = 0; i < rows->len; i++)
    {
      const LsRowState *state = &LS_ROW (rows->pdata[i])->state;

      if (state->node.kind == AC_NODE_LUMP && state->type == NULL)
        g_array_append_val (indices, state->node.first);
    }
  return indices;
}

static void
work_out_flags (LsRows *self, AcList *list)
{
  g_free (self->flags);
  self->flags = g_malloc0 (list->length + 1);

  if (list != ac_document_get_saved_list (self->document))
    for (guint i = 0; i < list->length; i++)
      if (ac_document_entry_is_changed (self->document, list->entries[i]))
        self->flags[i] = FLAG_CHANGED;

  for (guint i = 0; i < self->marks->len; i++)
    {
      const LsLumpMark *mark = &g_array_index (self->marks, LsLumpMark, i);
      guint index = ac_list_find_id (list, mark->id);

      if (index != AC_NONE && mark->mark != LS_MARK_NONE)
        self->flags[index] |= mark->mark == LS_MARK_ERROR ? FLAG_ERROR : FLAG_WARNING;
    }
}

void
ls_rows_set_marks (LsRows *self, const LsLumpMark *marks, guint n_marks)
{
  g_array_set_size (self->marks, 0);
  g_array_append_vals (self->marks, marks, n_marks);
  work_out_flags (self, self->outline->list);
  ls_rows_refresh (self);
}

static guint
count_same_at_end (const LsOutline *a, const LsOutline *b)
{
  guint count = 0;

  for (; count < MIN (a->shown->len, b->shown->len); count++)
    {
      const AcNode *in_a = ls_outline_node (a, a->shown->len - 1 - count);
      const AcNode *in_b = ls_outline_node (b, b->shown->len - 1 - count);

      if (in_a->kind != in_b->kind
          || a->list->entries[in_a->first]->id != b->list->entries[in_b->first]->id)
        break;
    }
  return count;
}

static void
shift_rows (LsRows *self, guint from, guint removed, guint added)
{
  g_autoptr (GPtrArray) rows = dup_alive (self);

  g_hash_table_remove_all (self->alive);
  for (guint i = 0; i < rows->len; i++)
    {
      LsRow *row = rows->pdata[i];

      if (row->position >= from)
        row->position = row->position < from + removed ? AC_NONE : row->position - removed + added;
      if (row->position != AC_NONE)
        g_hash_table_insert (self->alive, GUINT_TO_POINTER (row->position), row);
    }
}

LsPacer *
ls_rows_get_pacer (LsRows *self)
{
  return &self->pacer;
}

/* Views hear only of the difference in length. Told that many items were replaced, GTK asks for
 * every new one, and builds its row widgets again. */
static void
adopt (LsRows *self, LsOutline *outline)
{
  g_autoptr (LsOutline) old = self->outline;
  guint length = outline->shown->len;
  guint common = MIN (old->shown->len, length);
  guint from = common - count_same_at_end (old, outline);

  ls_pacer_release (&self->pacer);
  self->outline = outline;
  shift_rows (self, from, old->shown->len - common, length - common);
  ls_rows_refresh (self);
  if (length != old->shown->len)
    g_list_model_items_changed (G_LIST_MODEL (self), from, old->shown->len - common,
                                length - common);

  /* GtkSelectionModel's own function refuses an empty range, which the tab must hear of too. */
  g_signal_emit_by_name (self, "selection-changed", 0, length);
}

static void
arrange (LsRows *self, LsOutline *outline)
{
  ls_outline_arrange (outline, &self->options, self->game);
  adopt (self, outline);
}

void
ls_rows_sync (LsRows *self, const AcGame *game)
{
  AcList *list = ac_document_get_list (self->document);
  LsOutline *outline;
  guint was_selected;

  self->game = game;
  if (self->outline != NULL && self->outline->list != list)
    ls_pacer_release (&self->pacer);
  work_out_flags (self, list);
  if (self->outline != NULL && self->outline->list == list)
    {
      ls_rows_refresh (self);
      return;
    }

  outline = ls_outline_new (list, &self->options, self->outline);
  ls_outline_arrange (outline, &self->options, game);
  if (self->outline == NULL)
    {
      self->outline = outline;
      return;
    }

  /* What follows deleted lumps takes their place, so that the keyboard can carry on. */
  was_selected = ls_outline_find_selected (self->outline);
  if (was_selected != AC_NONE && outline->shown->len > 0
      && ls_outline_find_selected (outline) == AC_NONE)
    outline
        ->selected[ls_outline_node_number (outline, MIN (was_selected, outline->shown->len - 1))] =
        TRUE;

  adopt (self, outline);
  if (was_selected != AC_NONE)
    g_signal_emit_by_name (self, "rearranged");
}

void
ls_rows_prepare (AcList *list, const AcGame *game)
{
  gsize start, end;

  ac_tree_get (list);
  if (list->length > 0)
    {
      ac_list_find_id (list, list->entries[0]->id);
      ac_sections_get (list, 0);
      ac_game_get_ignored_span (game, list, list->length - 1, &start, &end);
    }
}

const LsOutlineOptions *
ls_rows_get_options (LsRows *self)
{
  return &self->options;
}

void
ls_rows_set_options (LsRows *self, const LsOutlineOptions *options)
{
  g_autofree char *old_filter = self->options.filter;

  self->options = *options;
  self->options.filter = g_strdup (options->filter);
  arrange (self, ls_outline_new (self->outline->list, &self->options, self->outline));
  g_signal_emit_by_name (self, "rearranged");
}

const LsOutline *
ls_rows_get_outline (LsRows *self)
{
  return self->outline;
}

void
ls_rows_set_expanded (LsRows *self, guint position, gboolean expanded)
{
  LsOutline *outline = ls_outline_new (self->outline->list, &self->options, self->outline);
  guint number = ls_outline_node_number (self->outline, position);

  outline->expanded[number] = expanded;
  for (guint i = number + 1; !expanded && i < outline->tree->nodes[number].next; i++)
    if (outline->selected[i])
      {
        outline->selected[i] = FALSE;
        outline->selected[number] = TRUE;
      }
  arrange (self, outline);
}

void
ls_rows_select (LsRows *self, GArray *selection)
{
  LsOutline *outline = ls_outline_new (self->outline->list, &self->options, self->outline);

  ls_outline_select (outline, selection);
  arrange (self, outline);
  g_signal_emit_by_name (self, "rearranged");
}

static GType
get_item_type (GListModel *model)
{
  return LS_TYPE_ROW;
}

static guint
get_n_items (GListModel *model)
{
  LsRows *self = LS_ROWS (model);

  return self->outline != NULL ? self->outline->shown->len - self->pacer.held : 0;
}

static gpointer
get_item (GListModel *model, guint position)
{
  LsRows *self = LS_ROWS (model);
  LsRow *row = g_hash_table_lookup (self->alive, GUINT_TO_POINTER (position));

  if (position >= get_n_items (model))
    return NULL;
  if (row != NULL)
    return g_object_ref (row);

  row = ls_row_new (self->alive, position);
  update_row (self, row);
  return row;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  LsOutline *outline = LS_ROWS (model)->outline;

  return position < outline->shown->len
         && outline->selected[ls_outline_node_number (outline, position)];
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  LsOutline *outline = LS_ROWS (model)->outline;
  guint first = AC_NONE, last = 0, position;
  GtkBitsetIter iter;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, mask, &position);
       more && position < outline->shown->len; more = gtk_bitset_iter_next (&iter, &position))
    if (gtk_bitset_contains (selected, position) != is_selected (model, position))
      {
        outline->selected[ls_outline_node_number (outline, position)] ^= TRUE;
        first = MIN (first, position);
        last = position;
      }

  if (first != AC_NONE)
    gtk_selection_model_selection_changed (model, first, last - first + 1);
  return TRUE;
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->set_selection = set_selection;
}

LsRows *
ls_rows_new (AcDocument *document)
{
  LsRows *self = g_object_new (LS_TYPE_ROWS, NULL);

  self->document = g_object_ref (document);
  return self;
}

static void
ls_rows_finalize (GObject *object)
{
  LsRows *self = LS_ROWS (object);

  g_clear_pointer (&self->outline, ls_outline_free);
  g_hash_table_unref (self->alive);
  g_array_unref (self->marks);
  g_free (self->flags);
  g_free (self->options.filter);
  g_object_unref (self->document);
  G_OBJECT_CLASS (ls_rows_parent_class)->finalize (object);
}

static void
ls_rows_class_init (LsRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_rows_finalize;
  types_wanted_signal = g_signal_new ("types-wanted", LS_TYPE_ROWS, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("filter-unwanted", LS_TYPE_ROWS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("rearranged", LS_TYPE_ROWS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ls_rows_init (LsRows *self)
{
  self->pacer = (LsPacer){ self, ROWS_A_FRAME };
  self->alive = g_hash_table_new (NULL, NULL);
  self->marks = g_array_new (FALSE, FALSE, sizeof (LsLumpMark));
}
