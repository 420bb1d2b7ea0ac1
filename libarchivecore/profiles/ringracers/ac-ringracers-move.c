/* What a map of Ring Racers needs beyond what one of SRB2 does: its textures' terrains and
 * brightmaps, what its ACS names, and its staff ghosts. */
#include "profiles/ringracers/ac-ringracers.h"
#include "profiles/srb2/maps/ac-srb2-map.h"
#include "profiles/srb2/maps/ac-srb2-move-private.h"

/* The short strings of a map's compiled ACS, in upper case. Any of them may be a lump's name. */
static GPtrArray *
dup_script_words (AcList *map)
{
  AcBlob *behavior = ac_map_get_lump (map, "BEHAVIOR");
  g_autoptr (GBytes) bytes = behavior != NULL ? ac_blob_read (behavior, NULL) : NULL;
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);
  gsize size = 0, length = 0;
  const char *data = bytes != NULL ? g_bytes_get_data (bytes, &size) : NULL;

  for (gsize at = 0; at < size; length = data[at++] == '\0' ? 0 : length + 1)
    if (data[at] == '\0' && length > 1 && length <= 8)
      g_ptr_array_add (words, g_ascii_strup (data + at - length, -1));
  return words;
}

static gboolean
is_own (AcIndex *index, AcDefinition found)
{
  return found.list != NULL && found.layer + 1 == ac_index_count_layers (index);
}

/* AC_NAME_TEXTURE or AC_NAME_MUSIC if the archive itself has one of that name; else AC_NAME_ANY. */
static AcNameKind
find_own_kind (AcIndex *index, const char *word)
{
  if (is_own (index, ac_index_find_lump (index, AC_NAME_TEXTURE, word)))
    return AC_NAME_TEXTURE;
  return strlen (word) <= 6 && is_own (index, ac_index_find_lump (index, AC_NAME_MUSIC, word))
             ? AC_NAME_MUSIC
             : AC_NAME_ANY;
}

static void
need_surfaces (AcNeedList *needs, const char *texture)
{
  AcIndex *index = ac_need_list_get_index (needs);

  for (AcSurfaceLump kind = 0; kind < AC_N_SURFACE_LUMPS; kind++)
    {
      AcSurfaceLink found = ac_surface_find_link (ac_index_get_stack (index), kind, texture);
      char brightmap[9];

      if (!is_own (index, found.lump))
        continue;
      ac_need_list_add (needs, AC_NAME_LUMP, ac_surface_lump_get_name (kind), found.lump);
      ac_name_to_upper (found.link->target.text, brightmap);
      if (kind == AC_LUMP_BRIGHT)
        ac_need_list_add (needs, AC_NAME_TEXTURE, brightmap,
                          ac_index_find_lump (index, AC_NAME_TEXTURE, brightmap));
    }
}

static gboolean
is_texture (const AcMention *use)
{
  return use->kind == AC_NAME_TEXTURE || use->kind == AC_NAME_FLAT;
}

void
ac_ringracers_list_needs (AcNeedList *needs, AcList *map)
{
  AcIndex *index = ac_need_list_get_index (needs);
  g_autoptr (AcMentions) found = ac_srb2_map_read_mentions (ac_index_get_game (index), map);
  g_autoptr (GPtrArray) words = dup_script_words (map);

  ac_srb2_list_needs (needs, map);
  for (guint i = 0; i < found->mentions->len; i++)
    if (is_texture (ac_mention_at (found, i)))
      need_surfaces (needs, ac_mention_at (found, i)->name);
  for (guint i = 0; i < words->len; i++)
    {
      AcNameKind kind = find_own_kind (index, words->pdata[i]);

      if (kind != AC_NAME_ANY)
        ac_need_list_add (needs, kind, words->pdata[i],
                          ac_index_find_lump (index, kind, words->pdata[i]));
    }
}

/* Compiled scripts cannot be rewritten. */
static void
warn_of_script (AcSrb2Move *self, AcList *map, const char *old, const char *new)
{
  g_autofree char *warning = NULL;

  if (new == NULL || g_str_equal (old, new))
    return;
  warning = g_strdup_printf (
      _ ("its ACS names %s, which becomes %s. Change that in SCRIPTS, and compile it again"), old,
      new);
  ac_map_move_tell (self->move, AC_MOVE_WARNING, AC_NAME_MAP, map->entries[0]->name, warning);
}

static void
follow_script (AcSrb2Move *self, AcList *map)
{
  g_autoptr (GPtrArray) words = dup_script_words (map);

  for (guint i = 0; i < words->len; i++)
    {
      const char *word = words->pdata[i];
      AcNameKind kind = find_own_kind (self->home, word);

      if (kind != AC_NAME_ANY)
        warn_of_script (self, map, word,
                        kind == AC_NAME_MUSIC ? ac_srb2_move_song (self, word)
                                              : ac_srb2_move_texture (self, word, FALSE));
    }
}

/* A ghost holds its map's name, so it cannot go with one that gets another. */
static void
bring_ghosts (AcSrb2Move *self, const char *map)
{
  AcList *source = self->move->source;
  const char *name = self->move->options->name;
  g_autofree char *folder = ac_ringracers_dup_ghost_folder (map);
  gboolean can_go = (name == NULL || g_ascii_strcasecmp (name, map) == 0)
                    && ac_list_has_folders (self->move->list);

  for (guint i = 0; i < source->length; i++)
    {
      const AcEntry *ghost = source->entries[i];

      if (!ac_name_has_prefix (ghost->name, folder) || ac_list_is_folder_entry (source, i))
        continue;
      if (can_go)
        g_ptr_array_add (self->cargo, ac_entry_new (ghost->name, ghost->blob));
      ac_map_move_tell (
          self->move, can_go ? AC_MOVE_BROUGHT : AC_MOVE_WARNING, AC_NAME_ANY, folder,
          can_go ? NULL
                 : _ ("these ghosts stay behind, since they need a PK3 and the map’s old name"));
    }
}

typedef struct
{
  AcSrb2Move *move;
  GString *lines[AC_N_SURFACE_LUMPS];
  GString *blocks; /* of TERRAIN, each before what names it */
  GHashTable *seen;
} Surfaces;

/* The text of the list's last block of that kind and name, or NULL. */
static char *
dup_block (AcList *list, const char *kind, const char *name, const AcWord **words, guint *n_words)
{
  char *text = NULL;

  for (guint i = 0; (i = ac_surface_lump_find (list, AC_LUMP_TERRAIN, i)) != AC_NONE; i++)
    {
      const AcTerrain *terrain = ac_surface_lump_read (list, AC_LUMP_TERRAIN, i);

      for (guint b = 0; b < terrain->blocks->len; b++)
        {
          const AcTerrainBlock *block = &g_array_index (terrain->blocks, AcTerrainBlock, b);
          g_autoptr (GBytes) bytes = NULL;

          if (g_ascii_strcasecmp (block->kind.text, kind) != 0
              || !g_str_equal (block->name.text, name)
              || (bytes = ac_blob_read_unchecked (list->entries[i]->blob, NULL)) == NULL)
            continue;
          g_free (text);
          text = g_strndup ((const char *) g_bytes_get_data (bytes, NULL) + block->span.start,
                            block->span.end - block->span.start);
          *words = block->n_words > 0 ? &g_array_index (terrain->words, AcWord, block->first_word)
                                      : NULL;
          *n_words = block->n_words;
        }
    }
  return text;
}

/* A terrain names its splash, footstep and overlay by keys of those names. */
static void
bring_block (Surfaces *self, const char *kind, const char *name)
{
  AcMapMove *move = self->move->move;
  const AcWord *words = NULL;
  guint n_words = 0;
  g_autofree char *there = NULL;
  g_autofree char *text = NULL;
  g_autofree char *label = NULL;

  if (!g_hash_table_add (self->seen, g_strconcat (kind, " ", name, NULL)))
    return;
  there = dup_block (move->list, kind, name, &words, &n_words);
  if ((text = dup_block (move->source, kind, name, &words, &n_words)) == NULL)
    return;
  label = g_strconcat (kind, " ", name, NULL);
  if (there != NULL && !g_str_equal (there, text))
    ac_map_move_tell (
        move, AC_MOVE_WARNING, AC_NAME_ANY, label,
        _ ("this archive’s TERRAIN has another of that name, which the map will use"));
  if (there != NULL)
    return;
  for (guint i = 0; i + 1 < n_words && g_str_equal (kind, "Terrain"); i++)
    for (const char *const *part = AC_LIST ("Splash", "Footstep", "Overlay"); *part != NULL; part++)
      if (g_ascii_strcasecmp (words[i].text, *part) == 0)
        bring_block (self, *part, words[i + 1].text);
  g_string_append_printf (self->blocks, "\n%s\n", text);
  ac_map_move_tell (move, AC_MOVE_BROUGHT, AC_NAME_ANY, label, NULL);
}

/* `is_new` says that no other map there can have the texture. */
static void
bring_link (Surfaces *self, AcSurfaceLump kind, const char *old, const char *new, gboolean is_new)
{
  AcSrb2Move *move = self->move;
  AcSurfaceLink home = ac_surface_find_link (ac_index_get_stack (move->home), kind, old);
  AcSurfaceLink there = ac_surface_find_link (ac_index_get_stack (move->there), kind, new);
  const char *target = home.link != NULL ? home.link->target.text : NULL;
  char brightmap[9];

  if (target == NULL || !g_hash_table_add (self->seen, g_strdup_printf ("%d %s", kind, new))
      || (!is_own (move->home, home.lump) && g_str_equal (old, new))
      || (!is_new && there.link != NULL
          && (kind == AC_LUMP_BRIGHT || g_str_equal (there.link->target.text, target))))
    return;
  if (!is_new)
    {
      ac_map_move_tell (
          move->move, AC_MOVE_WARNING, AC_NAME_TEXTURE, new,
          kind == AC_LUMP_TERRAIN
              ? _ (
                  "the source’s TERRAIN makes it drive otherwise. That would change every map, so it is not brought")
              : _ (
                  "the source’s BRIGHT makes it glow. That would change every map, so it is not brought"));
      return;
    }
  ac_name_to_upper (target, brightmap);
  if (kind == AC_LUMP_TERRAIN)
    bring_block (self, "Terrain", target);
  else
    target = ac_srb2_move_texture (move, brightmap, FALSE);
  g_string_append_printf (self->lines[kind], "%s %s %s\n",
                          kind == AC_LUMP_TERRAIN ? "Floor" : "Texture", new, target);
  ac_map_move_tell (move->move, AC_MOVE_BROUGHT, AC_NAME_LUMP, ac_surface_lump_get_name (kind),
                    NULL);
}

/* Brightmaps join the textures that are brought, so those are listed beforehand. */
static void
bring_links (Surfaces *self, GPtrArray *used)
{
  AcSrb2Move *move = self->move;
  g_autoptr (GPtrArray) brought = g_ptr_array_new ();

  for (GTreeNode *node = g_tree_node_first (move->entries); node != NULL;
       node = g_tree_node_next (node))
    if (g_tree_node_value (node) != NULL)
      {
        g_ptr_array_add (brought,
                         (gpointer) ac_srb2_textures_get (move->home_textures,
                                                          GPOINTER_TO_UINT (g_tree_node_key (node)))
                             ->name);
        g_ptr_array_add (brought, g_tree_node_value (node));
      }
  for (AcSurfaceLump kind = 0; kind < AC_N_SURFACE_LUMPS; kind++)
    {
      for (guint i = 0; i < brought->len; i += 2)
        bring_link (self, kind, brought->pdata[i], brought->pdata[i + 1], TRUE);
      for (guint i = 0; i < used->len; i++)
        bring_link (self, kind, used->pdata[i], ac_srb2_move_texture (move, used->pdata[i], FALSE),
                    move->move->is_alone);
    }
}

static gboolean
bring (AcSrb2Move *self, GError **error)
{
  GPtrArray *maps = self->move->maps;
  g_autoptr (GPtrArray) used = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) terrain = g_string_new (NULL);
  g_autoptr (GString) floors = g_string_new (NULL);
  g_autoptr (GString) bright = g_string_new (NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < maps->len; i++)
    {
      g_autoptr (AcMentions) found =
          ac_srb2_map_read_mentions (self->move->options->game, maps->pdata[i]);

      for (guint m = 0; m < found->mentions->len; m++)
        if (is_texture (ac_mention_at (found, m)))
          g_ptr_array_add (used, g_strdup (ac_mention_at (found, m)->name));
    }
  if (!ac_srb2_move_maps (self, error))
    return FALSE;
  for (guint i = 0; i < maps->len; i++)
    {
      follow_script (self, maps->pdata[i]);
      bring_ghosts (self, ((AcList *) maps->pdata[i])->entries[0]->name);
    }
  bring_links (&(Surfaces){ self, { floors, bright }, terrain, seen }, used);
  return ac_srb2_move_add_text (self, "TERRAIN", g_string_append (terrain, floors->str), TRUE,
                                error)
         && ac_srb2_move_add_text (self, "BRIGHT", bright, TRUE, error)
         && ac_srb2_move_unload (self, error);
}

gboolean
ac_ringracers_bring_needs (AcMapMove *move, GError **error)
{
  return ac_srb2_move_run (move, bring, error);
}

/* The name that a merge has given to one of the source's textures, or NULL. */
static const char *
recall_texture (AcSrb2Move *self, const char *name)
{
  const char *wall = ac_srb2_move_recall (self, AC_NAME_TEXTURE, name);

  return wall != NULL ? wall : ac_srb2_move_recall (self, AC_NAME_FLAT, name);
}

static gboolean
rename_in_lump (AcSrb2Move *self, AcEdit *edit, guint index, const AcMentionReader *reader,
                GError **error)
{
  const AcEntry *lump = self->move->source->entries[index];
  g_autoptr (GBytes) bytes = ac_blob_read_unchecked (lump->blob, error);
  g_autoptr (AcMentions) found = NULL;
  g_autoptr (GString) text = NULL;
  g_autoptr (AcBlob) blob = NULL;

  if (bytes == NULL)
    return ac_fail_at (error, lump->name);
  found = reader->read (self->move->options->game, lump->blob, bytes);
  text = g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  for (guint i = found->mentions->len; i-- > 0;)
    {
      const AcMention *use = ac_mention_at (found, i);
      const char *new = recall_texture (self, use->name);

      if (new == NULL || g_str_equal (new, use->name))
        continue;
      g_string_erase (text, (gssize) use->span.start, (gssize) (use->span.end - use->span.start));
      g_string_insert (text, (gssize) use->span.start, new);
    }
  blob = ac_blob_new_copy (text->str, text->len);
  ac_edit_set_blob (edit, index, blob);
  return TRUE;
}

static gboolean
merge (AcSrb2Move *self, GError **error)
{
  g_autoptr (AcList) renamed = NULL;
  g_autoptr (AcEdit) edit = NULL;
  AcList *source;

  if (!ac_srb2_move_merge (self, error))
    return FALSE;
  edit = ac_edit_new (source = self->move->source);
  for (guint i = 0; i < source->length; i++)
    {
      const AcMentionReader *reader = ac_ringracers_find_reader (source, i);
      const AcMapRef *ref = ac_maps_at (source, i);
      g_autoptr (AcList) map =
          ref != NULL && ref->index == i ? ac_maps_read (source, ref, NULL) : NULL;
      g_autoptr (GPtrArray) words = map != NULL ? dup_script_words (map) : NULL;

      if (reader != NULL && !rename_in_lump (self, edit, i, reader, error))
        return FALSE;
      for (guint w = 0; words != NULL && w < words->len; w++)
        warn_of_script (self, map, words->pdata[w], recall_texture (self, words->pdata[w]));
    }
  renamed = ac_edit_finish (edit);
  ac_list_replace (&self->move->source, renamed);
  return TRUE;
}

gboolean
ac_ringracers_merge_textures (AcMapMove *move, GError **error)
{
  return ac_srb2_move_run (move, merge, error);
}
