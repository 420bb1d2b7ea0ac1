#include "edits/ac-map-needs.h"

#include "edits/ac-game-edits.h"
#include "edits/ac-levels.h"
#include "index/ac-animations.h"
#include "index/ac-game-pictures.h"
#include "index/ac-references.h"
#include "media/map/ac-map-data.h"
#include "media/map/ac-map-scene.h"
#include "media/map/ac-map-uses.h"

struct AcNeedList
{
  AcIndex *index;
  GArray *needs;
  GHashTable *listed; /* each need's kind and name */
};

const char *
ac_origin_get_id (AcOrigin origin)
{
  static const char *const ids[] = { "missing", "archive", "base" };

  return ids[origin];
}

AcIndex *
ac_need_list_get_index (AcNeedList *self)
{
  return self->index;
}

static gboolean
may_be_in_base (AcIndex *index, AcNameKind kind, const char *name)
{
  if (ac_index_get_game (index)->indexing != NULL)
    return ac_index_knows (index, kind, name) != AC_ANSWER_NO;
  return ac_stack_get_palette (ac_index_get_stack (index), NULL) == NULL;
}

AcMapNeed *
ac_need_list_add (AcNeedList *self, AcNameKind kind, const char *name, AcDefinition found)
{
  gboolean is_own =
      found.list != NULL
      && found.list == ac_index_get_layer (self->index, ac_index_count_layers (self->index) - 1);
  AcMapNeed need = { kind, NULL, is_own ? AC_FROM_ARCHIVE : AC_FROM_BASE, found.list, found.index };
  gboolean is_apart = kind == AC_NAME_FLAT && ac_index_get_game (self->index)->pictures.parts_flats;

  if (!g_hash_table_add (self->listed, g_strconcat (is_apart ? "flat" : ac_name_kind_get_id (kind),
                                                    " ", name, NULL)))
    return NULL;
  need.name = g_strdup (name);
  if (found.list == NULL && !may_be_in_base (self->index, kind, name))
    need.from = AC_FROM_NOWHERE;
  g_array_append_val (self->needs, need);
  return ac_map_need_at (self->needs, self->needs->len - 1);
}

static void
list_textures (AcNeedList *self, AcList *map)
{
  const AcGame *game = ac_index_get_game (self->index);
  AcStack *stack = ac_index_get_stack (self->index);
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;
  gpointer name;

  ac_map_find_textures (map, game->maps.text_specials, names);
  for (g_hash_table_iter_init (&iter, names); g_hash_table_iter_next (&iter, &name, NULL);)
    {
      AcDefinition wall = ac_resolve (game, stack, AC_NAME_TEXTURE, name);

      ac_need_list_add (self, AC_NAME_TEXTURE, name,
                        wall.list != NULL ? wall : ac_resolve (game, stack, AC_NAME_FLAT, name));
    }
}

static int
compare_needs (gconstpointer left, gconstpointer right)
{
  /* What a player notices first comes first. */
  static const guint8 ranks[AC_N_NAME_KINDS] = {
    [AC_NAME_HEADER] = 7, [AC_NAME_MUSIC] = 6,   [AC_NAME_TEXTURE] = 5, [AC_NAME_FLAT] = 5,
    [AC_NAME_PATCH] = 4,  [AC_NAME_GRAPHIC] = 3, [AC_NAME_LUMP] = 2,    [AC_NAME_THING] = 1,
  };
  const AcMapNeed *a = left, *b = right;
  int order = ranks[b->kind] - ranks[a->kind];

  if (order == 0 && ranks[a->kind] == 0)
    order = (int) a->kind - (int) b->kind;
  if (order == 0 && a->kind == AC_NAME_THING)
    order = (int) strlen (a->name) - (int) strlen (b->name);
  return order != 0 ? order : strcmp (a->name, b->name);
}

static void
need_clear (gpointer need)
{
  g_free (((AcMapNeed *) need)->name);
}

GArray *
ac_map_needs_list_for (AcIndex *index, AcList *map)
{
  const AcGame *game = ac_index_get_game (index);
  g_autoptr (GHashTable) listed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  AcNeedList self = { index, g_array_new (FALSE, FALSE, sizeof (AcMapNeed)), listed };

  g_array_set_clear_func (self.needs, need_clear);
  if (ac_game_can (game, list_needs))
    game->edits->list_needs (&self, map);
  else
    list_textures (&self, map);
  g_array_sort (self.needs, compare_needs);
  return self.needs;
}

GArray *
ac_map_needs_list (AcIndex *index, const AcMapRef *ref, GError **error)
{
  g_autoptr (AcList) map =
      ac_maps_read (ac_index_get_layer (index, ac_index_count_layers (index) - 1), ref, error);
  g_autoptr (AcMapData) data =
      map != NULL ? ac_map_data_read (map, ac_map_get_format (map), error) : NULL;

  return data != NULL ? ac_map_needs_list_for (index, map) : NULL;
}

/* Its level-select picture if its own file has one, or else its lines. */
static AcPicture *
draw_map (const AcGame *game, AcStack *stack, AcDefinition found, guint side, gboolean dark)
{
  const AcMapRef *ref = ac_maps_at (found.list, found.index);
  AcPicture *picture = ref != NULL ? ac_level_dup_picture (game, stack, found.list, ref) : NULL;
  g_autoptr (AcMapShape) shape =
      picture == NULL && ref != NULL ? ac_maps_read_shape (game, found.list, ref, NULL) : NULL;
  AcMapScene scene = { shape, .dark = dark };

  if (shape == NULL)
    return picture;
  ac_map_scene_frame (&scene, side * 3);
  return ac_map_scene_render (&scene, NULL, NULL);
}

AcPicture *
ac_need_draw (const AcGame *game, AcStack *stack, AcNameKind kind, const char *name, guint side,
              gboolean dark)
{
  AcPictureContext pictures = ac_game_get_picture_context (game, stack);
  g_autoptr (AcPicture) picture = NULL;
  AcTexturePlace place;
  AcDefinition found;

  if (kind == AC_NAME_TEXTURE || kind == AC_NAME_FLAT)
    {
      place = ac_texture_place_find (game, stack, name, kind == AC_NAME_FLAT);
      if (place.position != AC_NONE)
        picture = ac_texture_place_render (&pictures, place, NULL, NULL);
    }
  else if ((kind == AC_NAME_GRAPHIC || kind == AC_NAME_PATCH || kind == AC_NAME_MAP)
           && (found = ac_resolve (game, stack, kind, name)).list != NULL)
    picture = kind == AC_NAME_MAP ? draw_map (game, stack, found, side, dark)
                                  : ac_picture_load_lump (&pictures, found.list, found.index, NULL);
  return picture != NULL ? ac_picture_shrink (picture, side) : NULL;
}
