/* Names that the game cannot find, takes for something else, or finds twice. */
#include "media/picture/ac-picture.h"
#include "media/text/ac-tokens.h"
#include "profiles/srb2/rules/ac-srb2-rules.h"

#define MAX_LUMPS 32766

static const AcRule rule_too_many_lumps =
    AC_RULE ("too-many-lumps", ERROR, FILE + 110, N_ ("Too many lumps"), NULL,
             "There are 32,767 entries or more, folder entries included.");
static const AcRule rule_zip_backslash_path = AC_RULE (
    "zip-backslash-path", ERROR, STORAGE + 50, N_ ("Backslashes in a path"), N_ ("Use Slashes"),
    "A script, definition, picture or sound has `\\` for `/`, so that it is not in its folder.");
const AcRule ac_rule_name_case = AC_RULE (
    "name-case", ERROR, PLACES + 60, N_ ("Name must be upper case"), N_ ("Use Upper Case"),
    "A sound, song, map picture, palette, definition or marker is not found because of a "
    "lower-case letter. Ring Racers minds only in skin markers, a WAD's scripts, `SPRTINFO`, `TERRAIN` and `MODINFO`.");
static const AcRule rule_reserved_name = AC_RULE (
    "reserved-name", ERROR, PLACES + 70, N_ ("Reserved name"), NULL,
    "A script, picture or sound has a name that the game reads as definitions: `TEXTURES`, "
    "`ANIMDEFS`, `SPRTINFO`, `SPR_*`, `S_SKIN*` or `P_SKIN*`.");
const AcRule ac_rule_lump_shadowed =
    AC_RULE ("lump-shadowed", ERROR, PLACES + 80, N_ ("Hidden by another lump"), NULL,
             "An earlier, different lump has the name by which the game looks for a sound, song, "
             "palette, map or graphic.");

const AcRule *const ac_srb2_name_rules[] = { &rule_too_many_lumps,   &rule_zip_backslash_path,
                                             &ac_rule_name_case,     &rule_reserved_name,
                                             &ac_rule_lump_shadowed, NULL };
static char *
dup_with_slashes (const char *path)
{
  return g_strdelimit (g_strdup (path), "\\", '/');
}

static gboolean
shares_top_folder (AcList *list, guint index, const char *path)
{
  return index < list->length
         && strncmp (list->entries[index]->name, path, strcspn (path, "\\") + 1) == 0;
}

/* The neighbours in the same folder are renamed too, since its markers and folder entries are empty
 * and so have no finding of their own. */
static gboolean
fix_backslashes (AcFix *fix, const AcFinding *finding, GError **error)
{
  g_autofree char *own = dup_with_slashes (finding->path);
  guint first = finding->index;

  if (g_hash_table_contains (fix->claims, own))
    return TRUE;

  while (shares_top_folder (fix->list, first - 1, finding->path))
    first--;
  for (guint i = first; shares_top_folder (fix->list, i, finding->path); i++)
    {
      g_autofree char *path = dup_with_slashes (fix->list->entries[i]->name);

      ac_fix_claim (fix, path);
      if (ac_list_find_name (fix->list, path) == AC_NONE)
        ac_edit_rename (fix->edit, i, path);
    }
  return TRUE;
}

static void
check_backslash (AcSrb2Check *self, guint index)
{
  const char *short_name = self->names[index].short_name;
  const AcFacts *facts = self->facts[index];
  g_autofree char *path = dup_with_slashes (ac_srb2_path (self, index));
  gsize length = self->names[index].long_length;
  gboolean is_frame;
  AcCutName cut;

  ac_names_cut (path, TRUE, &cut);
  if (!ac_srb2_is_loaded_by_place (cut.place) && !ac_name_is_definition (cut.short_name)
      && !ac_facts_is_picture (facts) && !ac_facts_is_audio (facts))
    return;

  /* Version 2.1 and Kart have a frame called '\', as in POSS\1. It is no folder. */
  is_frame = (length == 6 || length == 8)
             && (short_name[length - 2] == '\\' || short_name[4] == '\\')
             && self->names[index].long_start > 0 && g_ascii_isdigit (short_name[5]);
  if (is_frame && self->is_kart)
    return;
  if (is_frame)
    ac_check_add (
        self->run, &rule_zip_backslash_path, index,
        _ ("A backslash is not a sprite frame in a PK3, so the game skips this lump. Give it another frame."));
  else
    ac_check_add (
        self->run, &rule_zip_backslash_path, index,
        _ ("The game does not take a backslash for the end of a folder, so it will not find this lump. Name it %s."),
        ac_check_show (self->run, path))
        ->fix = ac_list_find_name (self->list, path) == AC_NONE ? fix_backslashes : NULL;
  self->run->muted[index] = TRUE;
}

static void
check_reserved (AcSrb2Check *self, guint index)
{
  const char *name = self->names[index].short_name;

  if (self->scripts->live_of[index] == AC_NONE && !ac_facts_is_picture (self->facts[index])
      && !ac_facts_is_audio (self->facts[index]))
    return;

  ac_check_add (
      self->run, &rule_reserved_name, index,
      _ ("The game reads any lump named %s as %s, whatever its folder and extension, and quits on this one. Give it another name."),
      ac_check_show (self->run, name),
      ac_name_is_skin_marker (name) ? _ ("a character’s settings")
      : name[0] == 'S'              ? _ ("sprite pivots")
                                    : _ ("texture definitions"));
  self->run->muted[index] = TRUE;
}

static gboolean
is_in_script_folder (const AcCutName *name)
{
  return name->place == AC_SECTION_LUA || name->place == AC_SECTION_SOC;
}

void
ac_srb2_check_unusable_names (AcSrb2Check *self)
{
  if (self->list->length > MAX_LUMPS)
    ac_check_add (
        self->run, &rule_too_many_lumps, AC_NONE,
        _ ("The game cannot load more than %u entries from one file, and this one has %u, counting folders. Split it into two add-ons."),
        MAX_LUMPS, self->list->length);

  for (guint i = 0; i < self->list->length; i++)
    {
      if (self->facts[i]->size == 0)
        continue;
      if (self->is_pk3 && !is_in_script_folder (&self->names[i])
          && strchr (ac_srb2_path (self, i), '\\') != NULL)
        check_backslash (self, i);
      if (self->scripts->is_reserved_name (self->names[i].short_name))
        check_reserved (self, i);
    }
}

/* Whether the text has one of the words among its first `limit` tokens. */
static gboolean
has_token (AcSrb2Check *self, guint index, const char *word, const char *other, guint limit)
{
  g_autoptr (GBytes) text = NULL;
  AcTokens tokens;
  AcToken token;

  if (self->facts[index]->content != AC_CONTENT_OTHER
      || (text = ac_blob_read_unchecked (self->list->entries[index]->blob, NULL)) == NULL)
    return FALSE;

  tokens = ac_tokens_start (text);
  if (ac_text_get_mark (text) == AC_TEXT_UTF8_MARK)
    tokens.at = strlen ("\uFEFF");
  for (guint i = 0; i < limit && ac_tokens_next (&tokens, &token); i++)
    if (ac_token_is (&token, word) || ac_token_is (&token, other))
      return TRUE;
  return FALSE;
}

/* Whether the lump is plainly meant to be the one of a kind that `upper` names. */
static gboolean
is_meant_as_resource (AcSrb2Check *self, guint index, const char *upper)
{
  const AcFacts *facts = self->facts[index];
  char map[6];

  /* A second extension, as in O_VOTE.ogg.bak, is how a lump is switched off. */
  if (self->is_kart && strchr (upper, '.') != NULL)
    return FALSE;
  if (ac_name_is_audio (upper))
    return ac_facts_is_audio (facts);
  if (ac_name_is_map_picture (upper, map)
      || (self->is_kart && ac_map_number (map) != 0 && g_str_equal (upper + 5, "R")))
    return ac_facts_is_picture (facts);
  if (self->is_kart && self->is_pk3 && ac_map_number (upper) != 0)
    return ac_name_has_extension (ac_srb2_path (self, index), "wad")
           || ac_srb2_precedes_map_data (self, index);
  if (self->is_kart && self->names[index].place == AC_SECTION_FLATS)
    return facts->size > 0 && !ac_srb2_lump_is_note (self, index);
  if (g_str_equal (upper, "PLAYPAL"))
    return facts->size > 0 && facts->size % AC_PALETTE_SIZE == 0;
  if (g_str_equal (upper, "MUSICDEF"))
    return has_token (self, index, "Lump", "Version", 1);
  return !self->is_pk3 && ac_map_number (upper) != 0 && ac_srb2_precedes_map_data (self, index);
}

/* Whether the lump is plainly meant to have one of the names that an archive may hold several of.
 */
static gboolean
is_meant_as_definition (AcSrb2Check *self, guint index, const char *upper)
{
  gboolean minds_case = self->game->names.mind_case;
  AcSection block = minds_case ? ac_section_of_marker (upper) : AC_SECTION_NONE;
  AcCutName cut;

  if (g_str_equal (upper, "TEXTURES"))
    return minds_case && has_token (self, index, "Texture", "WallTexture", 1);
  if (g_str_equal (upper, "ANIMDEFS"))
    return minds_case && has_token (self, index, "Texture", "Flat", 1);
  if (g_str_equal (upper, "SPRTINFO"))
    return !self->is_kart && has_token (self, index, "Sprite", "Sprite2", 1);
  if (ac_name_is_skin_marker (upper))
    return !ac_name_is_skin_marker (self->names[index].short_name)
           && has_token (self, index, "name", "name", G_MAXUINT);
  if (self->is_pk3)
    return FALSE;

  ac_names_cut (upper, FALSE, &cut);
  return cut.place != AC_SECTION_NONE
         || (block != AC_SECTION_NONE && block < AC_N_LOADED_SECTIONS
             && (block == AC_SECTION_SPRITES
                 || g_str_equal (
                     upper, ac_section_get_marker (block, 0, g_str_has_suffix (upper, "_END")))));
}

static void
check_case (AcSrb2Check *self, guint index, const char *upper)
{
  gboolean is_resource = self->game->names.mind_case && is_meant_as_resource (self, index, upper);
  AcFinding *finding;

  if ((!is_resource && !is_meant_as_definition (self, index, upper))
      || ac_srb2_lump_is_parked (self, index))
    return;

  finding = ac_check_add (
      self->run, &ac_rule_name_case, index,
      _ ("The game looks for %s in upper case only, so it never finds this lump. Write its name in upper case."),
      ac_check_show (self->run, upper));
  ac_srb2_offer_upper_case (self, finding, 8, !is_resource);
}

static void
add_shadowed (AcSrb2Check *self, guint index, guint first, const char *name)
{
  if (first == AC_NONE || !ac_facts_differ (self->facts[index], self->facts[first])
      || ac_srb2_lump_is_parked (self, index))
    return;

  if (g_str_equal (ac_srb2_path (self, index), ac_srb2_path (self, first)))
    ac_check_add (
        self->run, &ac_rule_lump_shadowed, index,
        _ ("The game never uses this lump, because an earlier one has the same name. Rename or delete one of them."));
  else
    ac_check_add (
        self->run, &ac_rule_lump_shadowed, index,
        _ ("The game never uses this lump: it knows it as %s, and finds %s first. Rename or delete one of them."),
        ac_check_show (self->run, name), ac_check_show_path (self->run, first));
}

static gboolean
is_found_by_short_name (AcSrb2Check *self, guint index, const char *name)
{
  static const char *const names[] = { "PLAYPAL", "COLORMAP", "MUSICDEF", NULL };

  if (ac_name_is_audio (name))
    return ac_facts_is_audio (self->facts[index]);
  return strchr (self->game->has_track_lists ? "PC" : "PCM", name[0]) != NULL
         && g_strv_contains (names, name);
}

static gboolean
is_graphic (AcSrb2Check *self, guint index)
{
  const char *name = self->names[index].short_name;
  gsize length = strlen (name);
  AcSpriteName sprite;

  if (self->names[index].place != AC_SECTION_NONE || !ac_facts_is_picture (self->facts[index]))
    return FALSE;
  /* Kart's frames run on through the punctuation after Z. */
  if (self->is_kart && (length == 6 || length == 8) && strchr ("012345678LR", name[5]) != NULL)
    return FALSE;
  return !ac_srb2_parse_sprite_any_case (name, &sprite);
}

static void
check_graphic (AcSrb2Check *self, guint index, GHashTable *graphics)
{
  char *name = g_strndup (ac_srb2_path (self, index) + self->names[index].long_start,
                          self->names[index].long_length);
  guint first = GPOINTER_TO_UINT (g_hash_table_lookup (graphics, name)) - 1;

  if (first == AC_NONE)
    {
      g_hash_table_insert (graphics, name, GUINT_TO_POINTER (index + 1));
      return;
    }
  add_shadowed (self, index, first, name);
  g_free (name);
}

void
ac_srb2_check_names (AcSrb2Check *self)
{
  g_autoptr (GHashTable) graphics =
      self->game->names.mind_case
          ? g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL)
          : g_hash_table_new_full (ac_name_hash_any_case, ac_name_equal_any_case, g_free, NULL);

  for (guint i = 0; i < self->list->length; i++)
    {
      const char *name = self->names[i].short_name;
      gboolean has_lower_case;
      char upper[9];

      if (self->run->muted[i] || name[0] == '\0')
        continue;

      has_lower_case = ac_name_to_upper (name, upper);
      if (has_lower_case && !is_in_script_folder (&self->names[i]))
        check_case (self, i, upper);
      if (!(has_lower_case && self->game->names.mind_case)
          && is_found_by_short_name (self, i, upper))
        {
          add_shadowed (self, i, ac_resolve_in (self->game, self->list, AC_NAME_LUMP, name), name);
          continue;
        }
      if (self->is_kart && !has_lower_case && ac_range_holds (self->runs[AC_SECTION_FLATS], i)
          && self->facts[i]->size > 0 && !ac_srb2_lump_is_note (self, i))
        add_shadowed (self, i, ac_resolve_in (self->game, self->list, AC_NAME_FLAT, name), name);

      if (is_graphic (self, i))
        check_graphic (self, i, graphics);
    }
}
