#include "index/ac-sprite-list.h"

#include "model/ac-name.h"

static void
listed_free (gpointer listed)
{
  g_free (((AcListedSprite *) listed)->label);
  g_free (listed);
}

static void
add_sets (GPtrArray *sprites, GHashTable *labels, AcList *list, gboolean of_skins)
{
  const AcLayout *layout = ac_layout (list);
  g_auto (GStrv) skins = of_skins ? ac_sprite_dup_skin_names (list) : NULL;

  for (guint i = 0; i < layout->sets->len; i++)
    {
      const AcSpriteSet *set = ac_layout_set_at (layout, i);
      g_autofree char *name = NULL;
      AcListedSprite listed = { NULL, list };

      if ((set->kind == AC_SET_SKIN) != of_skins || set->lumps->len == 0)
        continue;
      name = ac_name_to_display (set->name);
      listed.index = ac_selection_at (set->lumps, 0);
      listed.label = skins != NULL ? g_strconcat (skins[set->skin], set->is_super ? " super " : " ",
                                                  name, NULL)
                                   : g_steal_pointer (&name);
      if (g_hash_table_contains (labels, listed.label))
        g_free (listed.label);
      else
        {
          g_hash_table_add (labels, listed.label);
          g_ptr_array_add (sprites, g_memdup2 (&listed, sizeof listed));
        }
    }
}

GPtrArray *
ac_sprites_dup_all (const AcGame *game, AcStack *stack)
{
  g_autoptr (GHashTable) labels = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *sprites = g_ptr_array_new_with_free_func (listed_free);
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  for (int of_skins = game->sprites.has_skins; of_skins >= 0; of_skins--)
    for (guint layer = n_layers; layer-- > 0;)
      add_sets (sprites, labels, layers[layer], of_skins);
  return sprites;
}
