#include "index/ac-conflicts.h"

#include "game/ac-maps.h"
#include "index/ac-name-key.h"
#include "index/ac-resolve.h"
#include "index/ac-texture-list.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

/* A name while its namesakes are gathered. It begins as its AcConflict. */
typedef struct
{
  AcConflict conflict;
  GPtrArray *contents; /* by named: what to compare, if not its lump; else NULL */
  gboolean differs;
} Name;

typedef struct
{
  const AcGame *game;
  AcList *const *layers;
  GHashTable *by_key;
  GPtrArray *names;
} Search;

static void
content_free (gpointer blob)
{
  if (blob != NULL)
    ac_blob_unref (blob);
}

static void
name_free (gpointer data)
{
  Name *entry = data;

  if (entry == NULL)
    return;
  g_free (entry->conflict.name);
  g_array_unref (entry->conflict.namesakes);
  g_ptr_array_unref (entry->contents);
  g_free (entry);
}

/* Takes over `content`. Of one add-on's lumps, only the one that the game would take stands. */
static void
add_definition (Search *self, const char *key, const char *name, AcLumpRef ref, AcBlob *content,
                AcNameKind kind)
{
  Name *entry = g_hash_table_lookup (self->by_key, key);
  guint count;

  if (entry == NULL)
    {
      entry = g_new (Name, 1);
      *entry = (Name){ { g_strdup (name), g_array_new (FALSE, FALSE, sizeof (AcLumpRef)) },
                       g_ptr_array_new_with_free_func (content_free) };
      g_hash_table_insert (self->by_key, g_strdup (key), entry);
      g_ptr_array_add (self->names, entry);
    }
  count = entry->contents->len;
  if (count > 0 && ac_lump_ref_at (entry->conflict.namesakes, count - 1).layer == ref.layer)
    {
      if (!ac_resolve_prefers_last (self->game, kind))
        {
          content_free (content);
          return;
        }
      g_array_set_size (entry->conflict.namesakes, count - 1);
      g_ptr_array_set_size (entry->contents, (int) count - 1);
    }
  g_array_append_val (entry->conflict.namesakes, ref);
  g_ptr_array_add (entry->contents, content);
}

static AcBlob *
describe_definition (const AcTextureDef *texture)
{
  GString *text = g_string_new (NULL);
  g_autoptr (GBytes) bytes = NULL;

  g_string_append_printf (text, "%d %d", (int) texture->width, (int) texture->height);
  for (guint i = 0; i < texture->n_patches; i++)
    {
      const AcPatchDef *patch = &texture->patches[i];

      g_string_append_printf (text, " %s %d %d %d %d %d %g", patch->name, patch->x, patch->y,
                              patch->flip_x, patch->flip_y, patch->style, (double) patch->alpha);
    }
  bytes = g_string_free_to_bytes (g_string_ascii_up (text));
  return ac_blob_new (bytes);
}

static void
add_textures (Search *self, guint layer)
{
  const AcTextureList *list = ac_texture_list (self->game, self->layers[layer]);

  for (guint i = 0; i < list->textures->len; i++)
    {
      const AcListedTexture *texture = ac_texture_list_at (list, i);
      g_autofree char *key =
          g_strconcat (texture->is_flat ? "flat " : "wall ", texture->name, NULL);

      add_definition (self, key, texture->name, (AcLumpRef){ layer, texture->index },
                      texture->definition != NULL ? describe_definition (texture->definition)
                                                  : NULL,
                      texture->is_flat ? AC_NAME_FLAT : AC_NAME_TEXTURE);
    }
}

static void
add_lump (Search *self, AcLumpRef ref)
{
  AcList *list = self->layers[ref.layer];
  AcNamedLump named = ac_named_lump_at (self->game, list, ref.index);
  gboolean by_path = !self->game->names.are_short;
  gboolean in_list = named.section == AC_SECTION_TEXTURES || named.section == AC_SECTION_FLATS;
  g_autofree char *key = NULL, *name = NULL;
  char upper[9];

  /* A skin's sprites are its own, and every add-on's definitions are read. */
  ac_map_cut_name (list, ref.index, upper);
  if (named.owner != AC_NONE || named.section == AC_SECTION_MAPS
      || ac_list_is_folder_entry (list, ref.index)
      || (in_list && self->game->pictures.only_textures_text)
      || (self->game->names.reads_every != NULL && self->game->names.reads_every (upper)))
    return;
  key = by_path && named.has_folders ? g_ascii_strdown (named.name, -1)
                                     : ac_named_lump_dup_key (self->game, &named, TRUE);
  if (key == NULL)
    return;
  name = by_path && named.has_folders ? g_strdup (named.name) : g_strdup (key + 2);
  add_definition (self, key, name, ref, NULL, ac_section_get_name_kind (named.section));
}

static void
add_layer (Search *self, guint layer)
{
  AcList *list = self->layers[layer];
  const GArray *maps = ac_maps_list (list);

  for (guint i = 0; i < list->length; i++)
    add_lump (self, (AcLumpRef){ layer, i });
  if (self->game->pictures.only_textures_text)
    add_textures (self, layer);
  for (guint i = 0; i < maps->len; i++)
    {
      const AcMapRef *map = &g_array_index (maps, AcMapRef, i);
      g_autofree char *key = g_strconcat ("map ", map->name, NULL);

      add_definition (self, key, map->name, (AcLumpRef){ layer, map->index }, NULL, AC_NAME_MAP);
    }
}

static AcBlob *
dup_content (const Search *self, const Name *entry, guint position)
{
  AcLumpRef ref = ac_lump_ref_at (entry->conflict.namesakes, position);
  AcList *list = self->layers[ref.layer];
  const AcMapRef *map = ac_maps_at (list, ref.index);
  AcBlob *whole_map =
      map != NULL && map->index == ref.index ? ac_maps_export_blob (list, map, NULL) : NULL;

  if (whole_map != NULL)
    return whole_map;
  return ac_blob_ref (entry->contents->pdata[position] != NULL ? entry->contents->pdata[position]
                                                               : list->entries[ref.index]->blob);
}

static gboolean
compare_definitions (guint index, gpointer user_data, GError **error)
{
  const Search *self = user_data;
  Name *entry = self->names->pdata[index];
  g_autoptr (AcBlob) first = entry->contents->len > 1 ? dup_content (self, entry, 0) : NULL;

  for (guint i = 1; i < entry->contents->len && !entry->differs; i++)
    {
      g_autoptr (AcBlob) other = dup_content (self, entry, i);

      entry->differs = !ac_blob_equal (first, other);
    }
  return TRUE;
}

GPtrArray *
ac_find_conflicts (const AcGame *game, AcList *const *layers, guint n_layers,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (name_free);
  Search self = { game, layers, by_key, names };
  GPtrArray *conflicts;

  for (guint layer = 0; layer < n_layers; layer++)
    add_layer (&self, layer);
  if (!ac_work_for_each (names->len, compare_definitions, &self, cancellable, error))
    return NULL;

  conflicts = g_ptr_array_new_with_free_func (name_free);
  for (guint i = 0; i < names->len; i++)
    if (((Name *) names->pdata[i])->differs)
      g_ptr_array_add (conflicts, g_steal_pointer (&names->pdata[i]));
  return conflicts;
}
