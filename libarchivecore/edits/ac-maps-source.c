/* Importing maps with what they need: their headers, and word of the textures that they lack. */
#include "edits/ac-game-edits.h"
#include "index/ac-resolve.h"
#include "index/ac-texture-list.h"
#include "media/map/ac-map-uses.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

static GHashTable *
names_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
source_clear (gpointer data)
{
  AcMapSource *self = data;

  g_clear_pointer (&self->headers, g_hash_table_unref);
  g_hash_table_unref (self->textures);
}

AcMapSource *
ac_map_source_new (const AcGame *game, AcStack *base, AcList *list)
{
  AcMapSource *self = g_atomic_rc_box_new (AcMapSource);
  const AcTextureList *textures = ac_texture_list (game, list);

  self->headers = ac_game_can (game, read_headers) ? game->edits->read_headers (list) : NULL;
  self->textures = names_new ();
  for (guint i = 0; i < textures->textures->len; i++)
    g_hash_table_add (self->textures, g_strdup (ac_texture_list_at (textures, i)->name));
  return self;
}

AcMapSource *
ac_map_source_ref (AcMapSource *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
ac_map_source_unref (AcMapSource *self)
{
  g_atomic_rc_box_release_full (self, source_clear);
}

AcList *
ac_maps_add_headers (const AcGame *game, AcStack *base, AcList *list, GPtrArray *maps,
                     const char *name, const AcMapSource *source, gboolean always, GError **error)
{
  return ac_game_can (game, add_headers)
             ? game->edits->add_headers (game, base, list, maps, name, source, always, error)
             : ac_list_ref (list);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

GPtrArray *
ac_maps_dup_missing_textures (const AcGame *game, AcStack *base, AcList *list, GPtrArray *maps,
                              const AcMapSource *source)
{
  g_autoptr (GHashTable) used = names_new ();
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, base, list);
  GPtrArray *missing = g_ptr_array_new_with_free_func (g_free);
  gboolean has_game = ac_stack_get_palette (base, NULL) != NULL;
  GHashTableIter iter;
  gpointer name;

  for (guint i = 0; i < maps->len; i++)
    ac_map_find_textures (maps->pdata[i], game->maps.text_specials, used);

  g_hash_table_iter_init (&iter, used);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    if (ac_resolve (game, stack, AC_NAME_TEXTURE, name).list == NULL
        && (has_game || g_hash_table_contains (source->textures, name)))
      g_ptr_array_add (missing, ac_name_to_display (name));
  g_ptr_array_sort (missing, compare_names);
  return missing;
}
