#include "index/ac-animations.h"

#include "game/ac-game-media.h"
#include "index/ac-resolve.h"
#include "media/picture/ac-texture.h"

static AcList *
get_layer (AcStack *stack, guint layer)
{
  return ac_stack_get_layers (stack, &(guint){ 0 })[layer];
}

static AcTexturePlace
find_last (const AcGame *game, AcStack *stack, const char *name, gboolean only_flats)
{
  AcTexturePlace place = { 0, AC_NONE };
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  for (place.layer = n_layers; place.position == AC_NONE && place.layer-- > 0;)
    {
      const AcTextureList *list = ac_texture_list (game, layers[place.layer]);

      place.position = only_flats ? ac_texture_list_find (list, name, TRUE)
                                  : ac_texture_list_find_for_wall (list, name);
    }
  return place;
}

AcTexturePlace
ac_texture_place_find (const AcGame *game, AcStack *stack, const char *name, gboolean for_floor)
{
  AcTexturePlace place = find_last (game, stack, name, for_floor);

  return place.position == AC_NONE && for_floor && !game->pictures.parts_flats
             ? find_last (game, stack, name, FALSE)
             : place;
}

const AcListedTexture *
ac_texture_place_get (const AcGame *game, AcStack *stack, AcTexturePlace place)
{
  return ac_texture_list_at (ac_texture_list (game, get_layer (stack, place.layer)),
                             place.position);
}

AcPicture *
ac_texture_place_render (const AcPictureContext *context, AcTexturePlace place,
                         GCancellable *cancellable, GError **error)
{
  const AcListedTexture *listed = ac_texture_place_get (context->game, context->stack, place);
  g_autoptr (AcTexturePatches) patches = NULL;

  if (listed->definition == NULL)
    return ac_picture_load_lump (context, get_layer (context->stack, place.layer), listed->index,
                                 error);
  if (listed->is_binary)
    return ac_texture_render (context, listed->name, cancellable, error);
  patches = ac_texture_patches_load (context, listed->definition, cancellable, error);
  return patches != NULL ? ac_texture_compose (listed->definition, patches, cancellable, error)
                         : NULL;
}

static gboolean
is_before (AcTexturePlace a, AcTexturePlace b)
{
  return a.layer != b.layer ? a.layer < b.layer : a.position < b.position;
}

static gboolean
find_ends (const AcGame *game, AcStack *stack, AcAnimation *animation)
{
  const AcAnimDef *def = animation->definition;

  animation->first = ac_texture_place_find (game, stack, def->first, def->is_flat);
  if (animation->first.position == AC_NONE)
    return FALSE;
  animation->last =
      find_last (game, stack, def->last,
                 def->is_flat && ac_texture_place_get (game, stack, animation->first)->is_flat);
  return animation->last.position != AC_NONE && is_before (animation->first, animation->last);
}

static AcDefinition
find_list (const AcGame *game, AcStack *stack, const char *name)
{
  return ac_game_has (game, reads_animated) ? ac_resolve (game, stack, AC_NAME_LUMP, name)
                                            : (AcDefinition){ NULL };
}

/* Lent by the lump, or for good. */
static const AcAnimDef *
get_animated (const AcGame *game, AcDefinition lump, guint *count)
{
  const AcAnimDef *built_in = game->media != NULL ? game->media->animations : NULL;

  if (lump.list != NULL)
    {
      const AcAnimdefs *defs = ac_animation_lump_read (lump.list, lump.index);

      *count = defs->animations->len;
      return (const AcAnimDef *) defs->animations->data;
    }
  for (*count = 0; built_in != NULL && built_in[*count].tics != 0;)
    ++*count;
  return built_in;
}

GArray *
ac_animated_dup (const AcGame *game, AcStack *stack)
{
  guint count;
  const AcAnimDef *defs = get_animated (game, find_list (game, stack, "ANIMATED"), &count);

  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *defs), defs, count);
}

GArray *
ac_switches_dup (const AcGame *game, AcStack *stack)
{
  AcDefinition lump = find_list (game, stack, "SWITCHES");
  g_autoptr (GBytes) bytes =
      lump.list != NULL ? ac_blob_read (lump.list->entries[lump.index]->blob, NULL) : NULL;
  GArray *switches =
      bytes != NULL ? ac_switches_read (bytes) : g_array_new (FALSE, FALSE, sizeof (AcSwitch));

  for (guint i = 0;
       bytes == NULL && ac_game_has (game, switches) && game->media->switches[i].level > 0; i++)
    g_array_append_val (switches, game->media->switches[i]);
  return switches;
}

static void
add_animated (const AcGame *game, AcStack *stack, GArray *animations)
{
  AcDefinition lump = find_list (game, stack, "ANIMATED");
  guint count;
  const AcAnimDef *defs = get_animated (game, lump, &count);

  for (guint i = 0; i < count; i++)
    {
      AcAnimation animation = { &defs[i], lump.list != NULL ? lump.layer : AC_NONE,
                                lump.list != NULL ? lump.index : AC_NONE };

      if (find_ends (game, stack, &animation))
        g_array_append_val (animations, animation);
    }
}

GArray *
ac_animations_dup (const AcGame *game, AcStack *stack)
{
  GArray *animations = g_array_new (FALSE, FALSE, sizeof (AcAnimation));
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint layer;
  AcList *const *layers = ac_stack_get_layers (stack, &layer);

  add_animated (game, stack, animations);
  while (!ac_game_has (game, only_tables) && layer-- > 0)
    for (guint i = AC_NONE; (i = ac_animation_lump_next (game, layers[layer], i)) != AC_NONE;)
      {
        const AcAnimdefs *defs = ac_animation_lump_read (layers[layer], i);

        for (guint n = 0; n < defs->animations->len; n++)
          {
            const AcAnimDef *def = &g_array_index (defs->animations, AcAnimDef, n);
            AcAnimation animation = { def, layer, i };
            g_autofree char *key =
                g_strdup_printf ("%d%s", def->is_flat && !game->pictures.parts_flats, def->first);

            if (g_hash_table_add (taken, g_ascii_strup (key, -1))
                && find_ends (game, stack, &animation))
              g_array_append_val (animations, animation);
          }
      }
  return animations;
}

const AcAnimation *
ac_animations_find (const GArray *animations, AcTexturePlace place)
{
  /* Where ranges overlap, the one read last wins. */
  for (guint i = animations->len; i-- > 0;)
    {
      const AcAnimation *animation = &g_array_index (animations, AcAnimation, i);

      if (!is_before (place, animation->first) && !is_before (animation->last, place))
        return animation;
    }
  return NULL;
}

GArray *
ac_animation_dup_frames (const AcGame *game, AcStack *stack, const AcAnimation *animation)
{
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (AcTexturePlace));

  for (AcTexturePlace place = animation->first; !is_before (animation->last, place);)
    if (place.position < ac_texture_list (game, get_layer (stack, place.layer))->textures->len)
      {
        g_array_append_val (frames, place);
        place.position++;
      }
    else
      place = (AcTexturePlace){ place.layer + 1, 0 };
  return frames;
}
