/* Importing maps with what they need: their headers, and word of the textures that they lack. */
#include "edits/ac-maps-private.h"
#include "game/ac-game-pictures.h"
#include "game/ac-sections.h"
#include "media/map/ac-map-uses.h"
#include "media/picture/ac-texture.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

static GHashTable *
names_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
add_textures (GHashTable *names, const AcPictureContext *context, AcList *list)
{
  for (guint i = 0; i < list->length; i++)
    {
      AcSection section = ac_sections_get (list, i);
      g_autoptr (AcTextureDefs) defs = ac_textures_is_in_use (context, list, i)
                                           ? ac_textures_read (context, list, i, NULL)
                                           : NULL;
      char name[9];

      for (guint t = 0; defs != NULL && t < defs->textures->len; t++)
        g_hash_table_add (names, g_strdup (g_array_index (defs->textures, AcTextureDef, t).name));
      if (section != AC_SECTION_TEXTURES && section != AC_SECTION_FLATS)
        continue;
      ac_map_cut_name (list, i, name);
      g_hash_table_add (names, g_strdup (name));
    }
}

/* The textures and flats of `list`, and with `all` those of `base`. */
static GHashTable *
dup_textures (const AcGame *game, AcStack *base, AcList *list, gboolean all)
{
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, base, list);
  AcPictureContext context = ac_game_get_picture_context (game, stack);
  GHashTable *names = names_new ();
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  for (guint i = all ? 0 : n_layers - 1; i < n_layers; i++)
    add_textures (names, &context, layers[i]);
  return names;
}

static void
source_clear (gpointer data)
{
  AcMapSource *self = data;

  g_hash_table_unref (self->headers);
  g_hash_table_unref (self->textures);
}

AcMapSource *
ac_map_source_new (const AcGame *game, AcStack *base, AcList *list)
{
  AcMapSource *self = g_atomic_rc_box_new (AcMapSource);

  self->headers = ac_maps_read_headers (list);
  self->textures = dup_textures (game, base, list, FALSE);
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
  g_autoptr (GHashTable) present = dup_textures (game, base, list, TRUE);
  GPtrArray *missing = g_ptr_array_new_with_free_func (g_free);
  gboolean has_game = ac_stack_get_palette (base, NULL) != NULL;
  GHashTableIter iter;
  gpointer name;

  for (guint i = 0; i < maps->len; i++)
    ac_map_find_textures (maps->pdata[i], game->text_specials, used);

  g_hash_table_iter_init (&iter, used);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    if (!g_hash_table_contains (present, name)
        && (has_game || g_hash_table_contains (source->textures, name)))
      g_ptr_array_add (missing, ac_name_to_display (name));
  g_ptr_array_sort (missing, compare_names);
  return missing;
}
