#include "edits/ac-overview.h"

#include "game/ac-maps.h"
#include "game/ac-sprite.h"
#include "game/ac-tree.h"
#include "index/ac-scripts.h"
#include "model/ac-name.h"

/* Counts one more on the shelf, and gives its item to fill in if there is room. */
static AcOverviewItem *
add (AcOverview *self, AcShelf shelf, guint index, guint most)
{
  GArray *items = self->items[shelf];

  if (self->counts[shelf]++ >= most)
    return NULL;
  g_array_append_vals (items, &(AcOverviewItem){ .index = index, .picture = AC_NONE }, 1);
  return &g_array_index (items, AcOverviewItem, items->len - 1);
}

static void
add_lump (AcOverview *self, AcShelf shelf, AcList *list, guint index, guint most)
{
  AcOverviewItem *item = add (self, shelf, index, most);

  if (item != NULL)
    item->title = ac_name_to_display (ac_name_base (list->entries[index]->name));
}

/* The standing frame if it has one, or else its first. */
static guint
find_portrait (AcList *list, guint skin)
{
  const AcLayout *layout = ac_layout (list);
  guint portrait = AC_NONE;

  for (guint i = 0; i < layout->sets->len; i++)
    {
      const AcSpriteSet *set = ac_layout_set_at (layout, i);

      if (set->skin == skin && !set->is_super && set->lumps->len > 0
          && (portrait == AC_NONE || g_str_equal (set->name, "STND")))
        portrait = ac_selection_at (set->lumps, 0);
    }
  return portrait;
}

static void
add_characters (AcOverview *self, AcList *list, guint most)
{
  g_auto (GStrv) names = ac_sprite_dup_skin_names (list);

  for (guint i = 0; names[i] != NULL; i++)
    {
      AcOverviewItem *item =
          add (self, AC_SHELF_CHARACTERS, ac_skin_at (ac_layout (list), i)->marker, most);

      if (item != NULL)
        *item = (AcOverviewItem){ g_strdup (names[i]), item->index, 0, find_portrait (list, i) };
    }
}

static void
add_maps (AcOverview *self, const AcGame *game, AcStack *stack, AcList *list, guint most)
{
  const GArray *maps = ac_maps_list (list);

  for (guint i = 0; i < maps->len; i++)
    {
      const AcMapRef *map = ac_map_ref_at (maps, i);
      AcOverviewItem *item = add (self, AC_SHELF_MAPS, map->index, most);
      g_autofree char *title = item != NULL ? ac_maps_dup_title (game, stack, map->name) : NULL;

      if (item != NULL)
        item->title = ac_name_to_display (title != NULL ? title : map->name);
    }
}

static gboolean
is_song (const AcGame *game, AcList *list, guint index)
{
  const char *name = ac_name_base (list->entries[index]->name);
  AcKind kind;

  if (!ac_name_has_prefix (name, "O_") && !ac_name_has_prefix (name, "D_")
      && ac_sections_get (list, index) != AC_SECTION_MUSIC)
    return FALSE;
  kind = ac_game_get_type (game, list, index)->kind;
  return kind == AC_KIND_SOUND || kind == AC_KIND_MUSIC;
}

static int
compare_sizes (gconstpointer first, gconstpointer second)
{
  const AcOverviewItem *a = first, *b = second;

  return (a->size < b->size) - (a->size > b->size);
}

static void
add_space (AcOverview *self, AcList *list, guint most)
{
  const AcTree *tree = ac_tree_get (list);
  GArray *items = self->items[AC_SHELF_SPACE];

  for (guint i = 0; i < tree->length; i = tree->nodes[i].next)
    {
      const AcNode *node = &tree->nodes[i];
      AcOverviewItem *item = add (self, AC_SHELF_SPACE, node->first, G_MAXUINT);

      item->end = node->kind != AC_NODE_LUMP ? node->end : 0;
      for (guint k = node->first; k < node->end; k++)
        item->size += ac_blob_get_size (list->entries[k]->blob);
      self->size += item->size;
    }
  g_array_sort (items, compare_sizes);
  g_array_set_size (items, MIN (items->len, most));

  for (guint i = 0; i < items->len; i++)
    {
      AcOverviewItem *item = &g_array_index (items, AcOverviewItem, i);
      const char *name = list->entries[item->index]->name;
      g_autofree char *top =
          g_strndup (name, ac_list_has_folders (list) ? strcspn (name, "/") : strlen (name));

      item->title = ac_name_to_display (top);
    }
}

static void
clear_item (gpointer item)
{
  g_free (((AcOverviewItem *) item)->title);
}

AcOverview *
ac_overview_new (const AcGame *game, AcStack *stack, AcList *list, guint most)
{
  AcOverview *self = g_new0 (AcOverview, 1);
  const AcScripts *scripts = game->list_scripts != NULL ? game->list_scripts (list) : NULL;

  for (AcShelf shelf = 0; shelf < AC_N_SHELVES; shelf++)
    {
      self->items[shelf] = g_array_new (FALSE, FALSE, sizeof (AcOverviewItem));
      g_array_set_clear_func (self->items[shelf], clear_item);
    }
  if (game->sprites.has_skins)
    add_characters (self, list, most);
  add_maps (self, game, stack, list, most);
  for (guint i = 0; i < list->length; i++)
    if (is_song (game, list, i))
      add_lump (self, AC_SHELF_SONGS, list, i, most);
  for (guint i = 0; scripts != NULL && i < scripts->live->len; i++)
    add_lump (self, AC_SHELF_SCRIPTS, list, ac_script_at (scripts, i)->index, most);
  add_space (self, list, most);
  return self;
}

void
ac_overview_free (AcOverview *self)
{
  for (AcShelf shelf = 0; shelf < AC_N_SHELVES; shelf++)
    g_array_unref (self->items[shelf]);
  g_free (self);
}
