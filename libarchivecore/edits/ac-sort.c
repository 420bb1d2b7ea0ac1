#include "edits/ac-sort.h"

#include "game/ac-layout.h"
#include "game/ac-tree.h"
#include "index/ac-animations.h"
#include "index/ac-scripts.h"
#include "model/ac-name.h"

enum
{
  FIXED = 1 << 0,    /* nothing passes it */
  JOINED = 1 << 1,   /* it stays right after the entry before it */
  IN_ORDER = 1 << 2, /* the game loads all such lumps one after another */
};

typedef struct
{
  const AcGame *game;
  AcList *list;
  const AcTree *tree;
  AcSortKey key;
  guint8 *flags;
  GHashTable *whole_frames; /* the frames in which one lump stands for several rotations */
  GPtrArray *sorted;
} Sorter;

/* What moves as one: a lump, a folder, or several that an animation joins. */
typedef struct
{
  const AcNode *node;
  guint end;
  char *name;
  const char *type; /* "" for a folder */
  guint64 size;
  guint n_awaited;      /* pieces that must come before it */
  GPtrArray *followers; /* those that wait for it */
} Piece;

gboolean
ac_sort_key_parse (const char *word, AcSortKey *key)
{
  static const char *const words[] = { "name", "size", "type" };

  for (*key = 0; *key < G_N_ELEMENTS (words); (*key)++)
    if (g_str_equal (word, words[*key]))
      return TRUE;
  return FALSE;
}

static void
join (Sorter *self, guint first, guint last)
{
  for (guint i = first + 1; i <= last; i++)
    self->flags[i] |= JOINED;
}

static void
join_animations (Sorter *self, AcStack *stack)
{
  g_autoptr (GArray) animations = ac_animations_dup (self->game, stack);
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  for (guint i = 0; i < animations->len; i++)
    {
      const AcAnimation *animation = &g_array_index (animations, AcAnimation, i);
      g_autoptr (GArray) frames = ac_animation_dup_frames (self->game, stack, animation);
      guint first = AC_NONE, last = 0;

      for (guint k = 0; k < frames->len; k++)
        {
          AcTexturePlace place = g_array_index (frames, AcTexturePlace, k);
          guint index = ac_texture_place_get (self->game, stack, place)->index;

          if (layers[place.layer] == self->list)
            first = MIN (first, index), last = MAX (last, index);
        }
      if (first == AC_NONE)
        continue;
      join (self, first, last);
      if (animation->first.layer != animation->last.layer)
        self->flags[first] |= FIXED;
    }
}

/* FALL1 and FALL2 may be an animation of a file that is not at hand, or of the game's code. */
static gboolean
counts_on (const char *before, const char *name)
{
  gsize last = strlen (name) - 1;

  return *name != '\0' && strlen (before) == last + 1
         && g_ascii_strncasecmp (before, name, last) == 0 && name[last] == before[last] + 1;
}

static gboolean
is_texture (AcList *list, guint index)
{
  AcSection section = ac_sections_get (list, index);

  return section == AC_SECTION_TEXTURES || section == AC_SECTION_FLATS;
}

static gboolean
is_marker (const char *name)
{
  return g_str_has_suffix (name, "_START") || g_str_has_suffix (name, "_END")
         || g_str_equal (name, "S_SUPER") || ac_name_is_skin_marker (name);
}

static void
note_lump (Sorter *self, guint index)
{
  AcList *list = self->list;
  const AcCutName *names = ac_names (list)->names;
  const char *name = names[index].short_name;
  const AcLayout *layout = ac_layout (list);
  AcSection section = ac_sections_get (list, index);
  AcKind kind = ac_game_get_type (self->game, list, index)->kind;
  guint skin = layout->skin_of[index];
  AcSpriteName sprite;

  if (is_marker (name) || section == AC_SECTION_LONG_SPRITES
      || (kind == AC_KIND_MARKER && !ac_list_has_folders (list))
      || (skin != AC_NONE && ac_layout_is_beside_skin (list, ac_skin_at (layout, skin), index)))
    self->flags[index] |= FIXED;
  if (section == AC_SECTION_LUA || section == AC_SECTION_SOC || section == AC_SECTION_MAPS
      || kind == AC_KIND_ARCHIVE
      || (self->game->names.reads_every != NULL && self->game->names.reads_every (name))
      || (self->game->list_scripts != NULL
          && self->game->list_scripts (list)->live_of[index] != AC_NONE))
    self->flags[index] |= IN_ORDER;
  if (index > 0 && is_texture (list, index) && is_texture (list, index - 1)
      && self->tree->nodes[self->tree->node_of[index]].parent
             == self->tree->nodes[self->tree->node_of[index - 1]].parent
      && counts_on (names[index - 1].short_name, name))
    join (self, index - 1, index);

  if (ac_layout_find_set (list, index) != NULL && ac_sprite_name_parse (name, &sprite))
    for (guint i = 0; i < sprite.n_poses; i++)
      if (sprite.poses[i].rotation == AC_ROTATION_ALL
          || sprite.poses[i].rotation >= AC_ROTATION_LEFT)
        g_hash_table_add (self->whole_frames,
                          g_strdup_printf ("%s/%u", sprite.prefix, sprite.poses[i].frame));
}

/* Sorting must not join the runs of a split folder, of which a game may read only the first. */
static void
fix_structure (Sorter *self)
{
  g_autoptr (GHashTable) folders =
      g_hash_table_new_full (ac_name_hash_any_case, ac_name_equal_any_case, g_free, NULL);

  for (guint i = 0; i < self->tree->length; i++)
    {
      const AcNode *node = &self->tree->nodes[i];
      char *folder = node->kind == AC_NODE_FOLDER ? ac_node_dup_folder (node, self->list) : NULL;
      const AcNode *twin = folder != NULL ? g_hash_table_lookup (folders, folder) : NULL;

      if (folder != NULL)
        g_hash_table_insert (folders, folder, (gpointer) node);
      if (twin != NULL)
        self->flags[twin->first] |= FIXED;
      if (twin != NULL || node->kind == AC_NODE_MAP)
        self->flags[node->first] |= FIXED;
      if (node->kind == AC_NODE_MAP)
        join (self, node->first, node->end - 1);
    }
}

static gboolean
is_fixed (Sorter *self, const Piece *piece)
{
  for (guint i = piece->node->first; i < piece->end; i++)
    if (self->flags[i] & FIXED)
      return TRUE;
  return FALSE;
}

/* Takes over `chain`: the pieces that share one keep their order. */
static void
add_to_chain (GHashTable *last, char *chain, Piece *piece)
{
  Piece *before = g_hash_table_lookup (last, chain);

  if (before != NULL && before != piece)
    {
      g_ptr_array_add (before->followers, piece);
      piece->n_awaited++;
    }
  g_hash_table_insert (last, chain, piece);
}

static void
chain_lump (Sorter *self, GHashTable *last, Piece *piece, guint index)
{
  const char *name = self->game->sections != 0 ? ac_names (self->list)->names[index].short_name
                                               : self->list->entries[index]->name;
  AcSpriteName sprite;

  add_to_chain (last, g_ascii_strup (name, -1), piece);
  if (self->flags[index] & IN_ORDER)
    add_to_chain (last, g_strdup ("in order"), piece);
  if (ac_layout_find_set (self->list, index) == NULL || !ac_sprite_name_parse (name, &sprite))
    return;

  for (guint i = 0; i < sprite.n_poses; i++)
    {
      g_autofree char *frame = g_strdup_printf ("%s/%u", sprite.prefix, sprite.poses[i].frame);
      guint rotation =
          g_hash_table_contains (self->whole_frames, frame) ? 0 : sprite.poses[i].rotation;

      add_to_chain (last, g_strdup_printf ("%s/%u", frame, rotation), piece);
    }
}

static int
compare (gconstpointer first, gconstpointer second, gpointer data)
{
  const Piece *a = first, *b = second;
  AcSortKey key = ((Sorter *) data)->key;
  int order = key == AC_SORT_BY_TYPE   ? g_ascii_strcasecmp (a->type, b->type)
              : key == AC_SORT_BY_SIZE ? (a->size > b->size) - (a->size < b->size)
                                       : 0;

  order = order != 0 ? order : g_ascii_strcasecmp (a->name, b->name);
  return order != 0 ? order : (a > b) - (a < b);
}

static void sort_children (Sorter *self, guint first_node, guint end_node);

static void
put_entries (Sorter *self, guint first, guint end)
{
  for (guint i = first; i < end; i++)
    g_ptr_array_add (self->sorted, ac_entry_ref (self->list->entries[i]));
}

static void
put (Sorter *self, const Piece *piece)
{
  const AcNode *node = piece->node;
  guint child = (guint) (node - self->tree->nodes) + 1;

  if (piece->end != node->end || child == node->next || node->kind == AC_NODE_MAP)
    put_entries (self, node->first, piece->end);
  else
    {
      put_entries (self, node->first, self->tree->nodes[child].first);
      sort_children (self, child, node->next);
    }
}

/* Each time the least of the pieces that wait for no other. */
static void
put_sorted (Sorter *self, Piece *pieces, guint count)
{
  g_autoptr (GHashTable) last = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GSequence) ready = g_sequence_new (NULL);

  for (Piece *piece = pieces; piece < pieces + count; piece++)
    {
      for (guint i = piece->node->first; i < piece->end; i++)
        if (!ac_list_is_folder_entry (self->list, i))
          chain_lump (self, last, piece, i);
      if (piece->n_awaited == 0)
        g_sequence_insert_sorted (ready, piece, compare, self);
    }
  while (!g_sequence_is_empty (ready))
    {
      Piece *piece = g_sequence_get (g_sequence_get_begin_iter (ready));

      g_sequence_remove (g_sequence_get_begin_iter (ready));
      put (self, piece);
      for (guint i = 0; i < piece->followers->len; i++)
        if (--((Piece *) piece->followers->pdata[i])->n_awaited == 0)
          g_sequence_insert_sorted (ready, piece->followers->pdata[i], compare, self);
    }
}

static Piece
make_piece (Sorter *self, const AcNode *node)
{
  const AcEntry *entry = self->list->entries[node->first];
  gboolean is_lump = node->kind == AC_NODE_LUMP;

  return (Piece){ .node = node,
                  .end = node->end,
                  .name =
                      g_strndup (entry->name + node->name_start, node->name_end - node->name_start),
                  .type = is_lump && self->key == AC_SORT_BY_TYPE
                              ? ac_game_get_type (self->game, self->list, node->first)->label
                              : "",
                  .size = is_lump ? ac_blob_get_size (entry->blob) : 0,
                  .followers = g_ptr_array_new () };
}

static void
piece_clear (gpointer data)
{
  g_free (((Piece *) data)->name);
  g_ptr_array_unref (((Piece *) data)->followers);
}

static void
sort_children (Sorter *self, guint first_node, guint end_node)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (Piece));
  Piece *pieces;
  guint start = 0;

  g_array_set_clear_func (all, piece_clear);
  for (guint i = first_node; i < end_node; i = self->tree->nodes[i].next)
    {
      const AcNode *node = &self->tree->nodes[i];

      if (all->len > 0 && self->flags[node->first] & JOINED)
        g_array_index (all, Piece, all->len - 1).end = node->end;
      else
        g_array_append_vals (all, (Piece[]){ make_piece (self, node) }, 1);
    }

  pieces = (Piece *) (gpointer) all->data;
  for (guint i = 0; i < all->len; i++)
    if (is_fixed (self, &pieces[i]))
      {
        put_sorted (self, pieces + start, i - start);
        put (self, &pieces[i]);
        start = i + 1;
      }
  if (start < all->len)
    put_sorted (self, pieces + start, all->len - start);
}

AcList *
ac_sort (const AcGame *game, AcStack *stack, AcList *list, GArray *selection, AcSortKey key)
{
  g_autofree guint8 *flags = g_malloc0 (list->length + 1);
  g_autoptr (GHashTable) whole = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Sorter self = { game, list, ac_tree_get (list), key, flags, whole, ac_entries_new () };
  g_autoptr (AcList) sorted = NULL;

  if (selection != NULL)
    memset (flags, FIXED, list->length);
  for (guint i = 0; selection != NULL && i < selection->len; i++)
    flags[ac_selection_at (selection, i)] = 0;
  for (guint i = 0; i < list->length; i++)
    if (!ac_list_is_folder_entry (list, i))
      note_lump (&self, i);
  fix_structure (&self);
  join_animations (&self, stack);

  sort_children (&self, 0, self.tree->length);
  sorted = ac_list_new_like (list, self.sorted);
  for (guint i = 0; i < list->length; i++)
    if (sorted->entries[i] != list->entries[i])
      return g_steal_pointer (&sorted);
  return ac_list_ref (list);
}
