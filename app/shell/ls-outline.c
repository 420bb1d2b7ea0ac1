#include "shell/ls-outline.h"

#include "game/ac-language.h"

/* An archive of no more rows than this starts with its folders open. */
#define SMALL 48

/* Whether the row stands for all that it covers. A range that runs into an open folder, and stops
 * there, takes only the rows that it lights up. */
static gboolean
is_selected_whole (const LsOutline *self, guint number)
{
  const AcNode *nodes = self->tree->nodes;
  gboolean some = FALSE, all = TRUE;

  if (!self->selected[number])
    return FALSE;

  for (guint i = number + 1; i < nodes[number].next; i = self->expanded[i] ? i + 1 : nodes[i].next)
    {
      some |= self->selected[i];
      all &= self->selected[i];
    }
  return all || !some;
}

static GArray *
dup_selected_nodes (const LsOutline *self)
{
  GArray *numbers = ac_selection_new ();

  for (guint i = 0; i < self->tree->length;)
    if (is_selected_whole (self, i))
      {
        g_array_append_val (numbers, i);
        i = self->tree->nodes[i].next;
      }
    else
      i++;
  return numbers;
}

static void
append_entries (const LsOutline *self, GArray *numbers, GArray *selection)
{
  for (guint i = 0; i < numbers->len; i++)
    {
      const AcNode *node = &self->tree->nodes[ac_selection_at (numbers, i)];

      for (guint index = node->first; index < node->end; index++)
        g_array_append_val (selection, index);
    }
}

static void
carry (const guint8 *old_flags, const AcTree *from, AcList *from_list, guint8 *flags,
       const AcTree *to, AcList *to_list)
{
  for (guint i = 0; i < from->length; i++)
    if (old_flags[i])
      {
        guint number = ac_tree_follow (from, from_list, i, to, to_list);

        if (number != AC_NONE)
          flags[number] = TRUE;
      }
}

static void
open_at_first (LsOutline *self)
{
  const AcTree *tree = self->groups;

  for (guint i = 0; i < tree->length; i++)
    if (tree->nodes[i].kind == AC_NODE_FOLDER || tree->nodes[i].kind == AC_NODE_BLOCK)
      self->expanded[i] = tree->length <= SMALL
                          || (i == tree->nodes[i].depth && tree->nodes[i].next == tree->length);
}

LsOutline *
ls_outline_new (AcList *list, const LsOutlineOptions *options, const LsOutline *old)
{
  LsOutline *self = g_new0 (LsOutline, 1);

  self->list = ac_list_ref (list);
  self->groups = ac_tree_get (list);
  self->tree = options->flat || options->filter != NULL ? ac_tree_get_flat (list) : self->groups;
  self->expanded = g_malloc0 (MAX (self->groups->length, self->tree->length) + 1);
  self->selected = g_malloc0 (self->tree->length + 1);
  self->shown = ac_selection_new ();
  if (old == NULL)
    {
      open_at_first (self);
      return self;
    }

  carry (old->expanded, old->groups, old->list, self->expanded, self->groups, list);
  if ((old->tree == old->groups) == (self->tree == self->groups))
    carry (old->selected, old->tree, old->list, self->selected, self->tree, list);
  else if (old->list == list)
    {
      g_autoptr (GArray) numbers = dup_selected_nodes (old);
      g_autoptr (GArray) selection = ac_selection_new ();

      append_entries (old, numbers, selection);
      ls_outline_select (self, selection);
    }
  return self;
}

void
ls_outline_free (LsOutline *self)
{
  g_array_unref (self->shown);
  g_free (self->selected);
  g_free (self->expanded);
  ac_list_unref (self->list);
  g_free (self);
}

void
ls_outline_select (LsOutline *self, GArray *selection)
{
  const AcNode *nodes = self->tree->nodes;

  memset (self->selected, 0, self->tree->length);
  for (guint i = 0; i < selection->len;)
    {
      guint index = ac_selection_at (selection, i);
      guint number = index < self->list->length ? self->tree->node_of[index] : AC_NONE;
      guint step = 1;

      for (guint up = number; up != AC_NONE && nodes[up].first == index; up = nodes[up].parent)
        {
          guint size = nodes[up].end - index;

          if ((size > 1 || nodes[up].n_lumps == 0) && i + size <= selection->len
              && ac_selection_at (selection, i + size - 1) == index + size - 1)
            {
              number = up;
              step = size;
            }
        }

      /* A folder entry that comes with only some of its lumps adds nothing to them. */
      if (number != AC_NONE
          && (nodes[number].kind != AC_NODE_FOLDER
              || step == nodes[number].end - nodes[number].first || selection->len == 1))
        self->selected[number] = TRUE;
      i += step;
    }
}

typedef struct
{
  guint number;
  gboolean group;
  const char *text;
  guint64 size;
} Key;

static int
compare_keys (gconstpointer first, gconstpointer second, gpointer descending)
{
  const Key *a = first, *b = second;
  int order = a->text != NULL ? g_ascii_strcasecmp (a->text, b->text)
                              : (a->size > b->size) - (a->size < b->size);

  if (a->group != b->group)
    return b->group - a->group;
  return descending != NULL ? -order : order;
}

static Key
make_key (LsOutline *self, guint number, LsSort sort, const AcGame *game)
{
  const AcNode *node = &self->tree->nodes[number];
  AcEntry *entry = self->list->entries[node->first];
  Key key = { number, node->kind != AC_NODE_LUMP };

  if (sort == LS_SORT_NAME)
    key.text = entry->name + node->name_start;
  else if (sort == LS_SORT_SIZE)
    key.size = key.group ? node->n_lumps : ac_blob_peek_size (entry->blob);
  else
    {
      const AcType *type = key.group ? NULL : ac_game_peek_type (game, self->list, node->first);

      key.text = type != NULL ? ac_language_get_type_label (type, self->list, node->first) : "";
    }
  return key;
}

static void
sort_nodes (LsOutline *self, GArray *numbers, const LsOutlineOptions *options, const AcGame *game)
{
  g_autofree Key *keys = g_new (Key, numbers->len + 1);

  for (guint i = 0; i < numbers->len; i++)
    keys[i] = make_key (self, ac_selection_at (numbers, i), options->sort, game);
  g_qsort_with_data (keys, (int) numbers->len, sizeof (Key), compare_keys,
                     options->descending ? self : NULL);
  for (guint i = 0; i < numbers->len; i++)
    ac_selection_at (numbers, i) = keys[i].number;
}

static void
show_siblings (LsOutline *self, guint first, guint end, const LsOutlineOptions *options,
               const AcGame *game)
{
  g_autoptr (GArray) numbers = ac_selection_new ();

  for (guint i = first; i < end; i = self->tree->nodes[i].next)
    g_array_append_val (numbers, i);
  if (options->sort != LS_SORT_STORED)
    sort_nodes (self, numbers, options, game);

  for (guint i = 0; i < numbers->len; i++)
    {
      guint number = ac_selection_at (numbers, i);

      g_array_append_val (self->shown, number);
      if (self->tree->nodes[number].kind != AC_NODE_LUMP && self->expanded[number])
        show_siblings (self, number + 1, self->tree->nodes[number].next, options, game);
    }
}

static void
drop_mismatches (GArray *numbers, const LsOutline *self, const char *word)
{
  g_autofree char *loose = g_strconcat ("*", word, "*", NULL);
  g_autoptr (GPatternSpec) pattern =
      strpbrk (word, "*?") != NULL ? g_pattern_spec_new (loose) : NULL;
  g_autoptr (GString) name = g_string_new (NULL);
  guint kept = 0;

  for (guint i = 0; i < numbers->len; i++)
    {
      guint number = ac_selection_at (numbers, i);

      g_string_ascii_down (
          g_string_assign (name, self->list->entries[self->tree->nodes[number].first]->name));
      if (pattern == NULL ? strstr (name->str, word) != NULL
                          : g_utf8_validate (name->str, -1, NULL)
                                && g_pattern_spec_match_string (pattern, name->str))
        ac_selection_at (numbers, kept++) = number;
      else
        self->selected[number] = FALSE;
    }
  g_array_set_size (numbers, kept);
}

static void
show_matches (LsOutline *self, const LsOutlineOptions *options, const AcGame *game)
{
  g_autofree char *filter = g_ascii_strdown (options->filter, -1);
  g_auto (GStrv) words = g_strsplit (filter, " ", -1);

  g_array_unref (self->shown);
  self->shown = ac_selection_new_range (0, self->tree->length);
  for (guint i = 0; words[i] != NULL; i++)
    drop_mismatches (self->shown, self, words[i]);
  if (options->sort != LS_SORT_STORED)
    sort_nodes (self, self->shown, options, game);
}

void
ls_outline_arrange (LsOutline *self, const LsOutlineOptions *options, const AcGame *game)
{
  const AcNode *nodes = self->tree->nodes;

  for (guint i = 0; i < self->tree->length; i++)
    if (self->selected[i])
      for (guint up = nodes[i].parent; up != AC_NONE; up = nodes[up].parent)
        self->expanded[up] = TRUE;

  if (options->filter != NULL)
    show_matches (self, options, game);
  else
    show_siblings (self, 0, self->tree->length, options, game);
}

guint
ls_outline_find_selected (const LsOutline *self)
{
  for (guint position = 0; position < self->shown->len; position++)
    if (self->selected[ls_outline_node_number (self, position)])
      return position;
  return AC_NONE;
}

static void
fill_target (const AcNode *last, gboolean alone, LsContext *context)
{
  gboolean inside = alone || last->kind != AC_NODE_FOLDER;

  if (inside)
    context->target.folder = ac_node_dup_folder (last, context->list);
  else
    context->target.folder =
        g_strndup (context->list->entries[last->first]->name, last->name_start);

  if (alone && last->kind == AC_NODE_BLOCK)
    context->target.position = last->end - 1;
  else if (!alone || last->kind != AC_NODE_FOLDER)
    context->target.position = last->end;
}

void
ls_outline_fill_context (const LsOutline *self, LsContext *context)
{
  g_autoptr (GArray) numbers = dup_selected_nodes (self);
  g_autoptr (GStrvBuilder) roots = g_strv_builder_new ();
  const AcNode *node = NULL;

  append_entries (self, numbers, context->selection);
  for (guint i = 0; i < numbers->len; i++)
    {
      node = &self->tree->nodes[ac_selection_at (numbers, i)];
      if (node->kind == AC_NODE_FOLDER)
        {
          g_autofree char *folder = ac_node_dup_folder (node, self->list);

          g_strv_builder_add (roots, folder);
        }
    }
  if (node == NULL)
    return;

  g_strfreev (context->roots);
  context->roots = g_strv_builder_end (roots);
  fill_target (node, numbers->len == 1, context);
  if (numbers->len == 1 && (node->kind == AC_NODE_LUMP || node->kind == AC_NODE_MAP))
    {
      context->index = node->first;
      context->entry = self->list->entries[node->first];
    }
}
