#include "index/ac-conflicts.h"

#include "game/ac-maps.h"
#include "index/ac-name-key.h"
#include "index/ac-texture-list.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

/* A name while its namesakes are gathered. It begins as its AcConflict. */
typedef struct
{
  AcConflict conflict;
  GPtrArray *contents; /* by named: what to compare, if not its lump; else NULL */
  gboolean differs;
} Claim;

typedef struct
{
  const AcGame *game;
  AcList *const *layers;
  GHashTable *by_key;
  GPtrArray *claims;
} Search;

static void
content_free (gpointer blob)
{
  if (blob != NULL)
    ac_blob_unref (blob);
}

static void
claim_free (gpointer data)
{
  Claim *claim = data;

  if (claim == NULL)
    return;
  g_free (claim->conflict.name);
  g_array_unref (claim->conflict.namesakes);
  g_ptr_array_unref (claim->contents);
  g_free (claim);
}

/* Takes over `content`. */
static void
stake (Search *self, const char *key, const char *name, AcLumpRef ref, AcBlob *content,
       gboolean last_wins)
{
  Claim *claim = g_hash_table_lookup (self->by_key, key);
  guint count;

  if (claim == NULL)
    {
      claim = g_new (Claim, 1);
      *claim = (Claim){ { g_strdup (name), g_array_new (FALSE, FALSE, sizeof (AcLumpRef)) },
                        g_ptr_array_new_with_free_func (content_free) };
      g_hash_table_insert (self->by_key, g_strdup (key), claim);
      g_ptr_array_add (self->claims, claim);
    }
  count = claim->contents->len;
  /* Within one add-on, only the lump that the game would take stands. */
  if (count > 0 && ac_lump_ref_at (claim->conflict.namesakes, count - 1).layer == ref.layer)
    {
      if (!last_wins)
        {
          content_free (content);
          return;
        }
      g_array_set_size (claim->conflict.namesakes, count - 1);
      g_ptr_array_set_size (claim->contents, (int) count - 1);
    }
  g_array_append_val (claim->conflict.namesakes, ref);
  g_ptr_array_add (claim->contents, content);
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
stake_srb2_textures (Search *self, guint layer)
{
  const AcTextureList *list = ac_texture_list (self->layers[layer]);

  for (guint i = 0; i < list->textures->len; i++)
    {
      const AcListedTexture *texture = ac_texture_list_at (list, i);
      g_autofree char *key =
          g_strconcat (texture->is_flat ? "flat " : "wall ", texture->name, NULL);

      stake (self, key, texture->name, (AcLumpRef){ layer, texture->index },
             texture->definition != NULL ? describe_definition (texture->definition) : NULL, TRUE);
    }
}

static void
stake_lump (Search *self, AcLumpRef ref)
{
  AcList *list = self->layers[ref.layer];
  AcNamedLump named = ac_named_lump_at (self->game, list, ref.index);
  gboolean srb2 = ac_game_is_srb2 (self->game),
           by_path = self->game->number == AC_GAME_QUAKE || self->game->number == AC_GAME_NONE;
  gboolean in_list = named.section == AC_SECTION_TEXTURES || named.section == AC_SECTION_FLATS;
  g_autofree char *key = NULL, *name = NULL;
  char upper[9];

  /* A skin's sprites are its own, and every add-on's definitions are read. */
  ac_map_cut_name (list, ref.index, upper);
  if (named.owner != AC_NONE || named.section == AC_SECTION_MAPS
      || ac_list_is_folder_entry (list, ref.index) || (srb2 && in_list)
      || (self->game->reads_every != NULL && self->game->reads_every (upper)))
    return;
  key = by_path && named.has_folders ? g_ascii_strdown (named.name, -1)
                                     : ac_named_lump_dup_key (self->game, &named, TRUE);
  if (key == NULL)
    return;
  name = by_path && named.has_folders ? g_strdup (named.name) : g_strdup (key + 2);
  stake (self, key, name, ref, NULL, !srb2 || named.section == AC_SECTION_SPRITES);
}

static void
stake_layer (Search *self, guint layer)
{
  AcList *list = self->layers[layer];
  const GArray *maps = ac_maps_list (list);

  for (guint i = 0; i < list->length; i++)
    stake_lump (self, (AcLumpRef){ layer, i });
  if (ac_game_is_srb2 (self->game))
    stake_srb2_textures (self, layer);
  for (guint i = 0; i < maps->len; i++)
    {
      const AcMapRef *map = &g_array_index (maps, AcMapRef, i);
      g_autofree char *key = g_strconcat ("map ", map->name, NULL);

      stake (self, key, map->name, (AcLumpRef){ layer, map->index }, NULL,
             !ac_game_is_srb2 (self->game));
    }
}

static AcBlob *
dup_content (const Search *self, const Claim *claim, guint named)
{
  AcLumpRef ref = ac_lump_ref_at (claim->conflict.namesakes, named);
  AcList *list = self->layers[ref.layer];
  const AcMapRef *map = ac_maps_at (list, ref.index);
  AcBlob *whole_map =
      map != NULL && map->index == ref.index ? ac_maps_export_blob (list, map, NULL) : NULL;

  if (whole_map != NULL)
    return whole_map;
  return ac_blob_ref (claim->contents->pdata[named] != NULL ? claim->contents->pdata[named]
                                                            : list->entries[ref.index]->blob);
}

static gboolean
compare_rivals (guint index, gpointer user_data, GError **error)
{
  const Search *self = user_data;
  Claim *claim = self->claims->pdata[index];
  g_autoptr (AcBlob) first = claim->contents->len > 1 ? dup_content (self, claim, 0) : NULL;

  for (guint i = 1; i < claim->contents->len && !claim->differs; i++)
    {
      g_autoptr (AcBlob) other = dup_content (self, claim, i);

      claim->differs = !ac_blob_equal (first, other);
    }
  return TRUE;
}

GPtrArray *
ac_find_conflicts (const AcGame *game, AcList *const *layers, guint n_layers,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) claims = g_ptr_array_new_with_free_func (claim_free);
  Search self = { game, layers, by_key, claims };
  GPtrArray *conflicts;

  for (guint layer = 0; layer < n_layers; layer++)
    stake_layer (&self, layer);
  if (!ac_work_for_each (claims->len, compare_rivals, &self, cancellable, error))
    return NULL;

  conflicts = g_ptr_array_new_with_free_func (claim_free);
  for (guint i = 0; i < claims->len; i++)
    if (((Claim *) claims->pdata[i])->differs)
      g_ptr_array_add (conflicts, g_steal_pointer (&claims->pdata[i]));
  return conflicts;
}
