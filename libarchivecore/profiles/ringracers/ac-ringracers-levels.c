/* Level headers, and all else in SOC that holds a map's name. */
#include "profiles/ringracers/ac-ringracers.h"
#include "profiles/srb2/maps/ac-srb2-header-keys.h"

#define MAX_SONGS 3

static const AcHeaderUse uses[] = {
  { "SkyTexture", AC_KEY_NAMES_SKY, TRUE },   { "Music", AC_KEY_NAMES_SONG, TRUE },
  { "EncoreMusic", AC_KEY_NAMES_SONG, TRUE }, { "AssociatedMusic", AC_KEY_NAMES_SONG, TRUE },
  { "PositionMusic", AC_KEY_NAMES_SONG },     { "Palette", AC_KEY_NAMES_PALETTE },
  { "EncorePal", AC_KEY_NAMES_PALETTE },      { "RunSOC", AC_KEY_NAMES_LUMP },
  { "ScriptName", AC_KEY_NAMES_LUMP },        { "PreCutsceneNum", AC_KEY_NAMES_CUTSCENE },
  { "CutsceneNum", AC_KEY_NAMES_CUTSCENE },   { NULL },
};

static char *
dup_songs (const AcGame *game, const char *typed, GError **error)
{
  g_auto (GStrv) songs = g_strsplit (typed, ",", -1);

  if (g_strv_length (songs) > MAX_SONGS)
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("A map has at most three songs"));
      return NULL;
    }
  for (guint i = 0; songs[i] != NULL; i++)
    {
      char *song = ac_srb2_dup_level_value (game, AC_HEADER_MUSIC, g_strstrip (songs[i]), error);

      if (song == NULL)
        return NULL;
      g_free (songs[i]);
      songs[i] = song;
    }
  return g_strjoinv (",", songs);
}

static char *
dup_value (const AcGame *game, AcHeaderKey key, const char *typed, GError **error)
{
  if (key == AC_HEADER_MUSIC)
    return dup_songs (game, typed, error);
  if (key != AC_HEADER_SKY)
    return ac_srb2_dup_level_value (game, key, typed, error);
  if (g_regex_match_simple ("^[^\\x00-\\x20\\x7F-\\xFF#^\\\\]{1,8}$", typed, G_REGEX_RAW, 0))
    return g_strdup (typed);
  ac_fail (error, AC_ERROR_INVALID, _ ("A sky is a texture’s name, of up to 8 letters"));
  return NULL;
}

const AcLevelHeaders ac_ringracers_level_headers = {
  ac_srb2_read_level,
  dup_value,
  ac_srb2_set_level_value,
  ac_srb2_get_file_map_name,
  { "LevelName", "Act", "TypeOfLevel", "Music", "SkyTexture" },
  uses,
  .zone_key = "ZoneTitle",
  .add_up = TRUE,
  .picture_lump = "PICTURE",
};

static gboolean
names_maps (const AcSocField *field)
{
  static const char *const keys[] = { "LEVELLIST", "BONUSGAME", "SPECIALSTAGE",
                                      "ALTPODIUM", "MAPNAME",   "VAR",
                                      NULL };

  return g_strv_contains (keys, field->key) || g_str_has_suffix (field->key, "MAP")
         || g_str_has_prefix (field->key, "CONDITION");
}

/* One lump, whose text is copied up to each change. */
typedef struct
{
  AcRenumbering *map;
  const char *old_name;
  guint index;
  const char *text;
  gsize copied;
  GString *out;
} Rewriting;

static void
rewrite_value (Rewriting *self, const AcSocField *field, const char *key)
{
  const char *end = field->taken + field->taken_length;

  for (const char *word = field->taken; word < end; word += strcspn (word, " ,#") + 1)
    if (strcspn (word, " ,#") == strlen (self->old_name)
        && ac_name_has_prefix (word, self->old_name))
      {
        AcSpan span = ac_soc_field_locate (field, word, strlen (self->old_name));
        g_autofree char *shown = ac_name_to_display (key);

        g_string_append_len (self->out, self->text + self->copied,
                             (gssize) (span.start - self->copied));
        g_string_append (self->out, self->map->new_name);
        self->copied = span.end;
        ac_renumbering_note (self->map, self->index, span.line, _ ("%s now names %s"), shown,
                             self->map->new_name);
      }
}

static gboolean
rewrite_soc (Rewriting *self, const AcSoc *soc, gboolean header_moves, GError **error)
{
  const AcEntry *lump = self->map->list->entries[self->index];
  g_autoptr (GBytes) bytes = ac_blob_read_unchecked (lump->blob, error);
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (AcBlob) blob = NULL;
  gsize size;

  if (bytes == NULL)
    return ac_fail_at (error, lump->name);
  self->text = g_bytes_get_data (bytes, &size);
  self->out = out;
  for (guint b = 0; b < soc->blocks->len; b++)
    {
      const AcSocBlock *block = &g_array_index (soc->blocks, AcSocBlock, b);

      if (block->kind == AC_SOC_LEVEL && header_moves)
        rewrite_value (self, &block->opening, block->header);
      for (guint i = 0; i < block->n_fields && block->kind != AC_SOC_LEVEL; i++)
        if (names_maps (&block->fields[i]))
          rewrite_value (self, &block->fields[i], block->fields[i].key);
    }
  if (self->copied == 0)
    return TRUE;
  g_string_append_len (out, self->text + self->copied, (gssize) (size - self->copied));
  blob = ac_blob_new_copy (out->str, out->len);
  ac_edit_set_blob (self->map->edit, self->index, blob);
  return TRUE;
}

char *
ac_ringracers_dup_ghost_folder (const char *map)
{
  return g_strconcat ("staffghosts/", map, "/", NULL);
}

gboolean
ac_ringracers_follow_map (AcRenumbering *self, const AcMapRef *ref, GError **error)
{
  const AcScripts *scripts = self->game->list_scripts (self->list);
  g_autoptr (AcStack) alone = ac_stack_new_over (&self->game->naming, NULL, self->list);
  AcSrb2Header taken = ac_srb2_find_header (self->game, alone, self->new_name);
  const char *of_file = g_str_equal (self->old_name, AC_MAP_FILE_MARKER)
                            ? ac_srb2_get_file_map_name (self->game, self->list)
                            : NULL;
  const char *old_name = of_file != NULL ? of_file : self->old_name;
  g_autofree char *ghosts = ac_ringracers_dup_ghost_folder (old_name);

  if (!ref->is_nested && g_str_equal (self->new_name, AC_MAP_FILE_MARKER))
    {
      ac_renumbering_warn (self, ref->index, 0,
                           _ ("is now named after its file. Write that name wherever SOC has %s"),
                           old_name);
      return TRUE;
    }
  if (taken.block != NULL)
    ac_renumbering_warn (self, taken.index, taken.block->span.line,
                         _ ("%s has this Level header already, and the map will use it"),
                         self->new_name);
  for (guint i = scripts->first_soc; i < scripts->live->len; i++)
    if (ac_script_at (scripts, i)->soc != NULL
        && !rewrite_soc (&(Rewriting){ self, old_name, ac_script_at (scripts, i)->index },
                         ac_script_at (scripts, i)->soc, taken.block == NULL, error))
      return FALSE;
  for (guint i = 0; i < self->list->length; i++)
    if (ac_name_has_prefix (self->list->entries[i]->name, ghosts)
        && !ac_list_is_folder_entry (self->list, i))
      ac_renumbering_warn (self, i, 0, _ ("this ghost holds the map’s old name. Record it again"));
  return TRUE;
}
