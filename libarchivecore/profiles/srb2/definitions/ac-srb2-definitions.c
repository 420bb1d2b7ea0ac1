/* What skins, MUSICDEF, SPRTINFO, TRNSLATE, TEXTURES and ANIMDEFS define and use. */
#include "profiles/srb2/definitions/ac-srb2-definitions.h"

#include "game/ac-file-kinds.h"
#include "game/ac-language.h"
#include "game/ac-layout.h"
#include "index/ac-readers.h"
#include "media/text/ac-sprtinfo.h"
#include "media/text/ac-trnslate.h"
#include "model/ac-name.h"
#include "profiles/srb2/ac-srb2-console.h"
#include "profiles/srb2/definitions/ac-srb2-value.h"

#define MUSIC_LENGTH 6

static void
refuse_word (AcMentions *found, const AcWord *word, const char *message, const char *table)
{
  AcSocField line = ac_value_make_line (word);

  ac_value_remark_near (ac_value_from_field (found, &line, NULL), "setting-unknown", message,
                        ac_srb2_table (found->game, table));
}

static AcMention *
use (AcMentions *found, AcNameKind kind, const AcWord *word, const AcComplaint *if_missing)
{
  AcMention *mention = ac_mentions_add (found, kind, AC_ROLE_USES, word->text, word->span);

  mention->if_missing = if_missing;
  return mention;
}

static void
add_error (AcMentions *found, const char *rule, const AcTextError *error, const char *outcome)
{
  AcRemark *remark;

  if (error->message == NULL)
    return;
  remark = ac_mentions_remark (found, rule, error->span, "", NULL);
  g_free (remark->message);
  remark->message = g_strconcat (error->message, " ", outcome, NULL);
}

static const AcTerm *
find_skin_key (const AcGame *game, const char *word)
{
  const AcTerms *keys = ac_srb2_table (game, "skin.key");
  g_autofree char *sound =
      ac_name_has_prefix (word, "sfx_") ? g_strconcat ("DS", word + strlen ("sfx_"), NULL) : NULL;

  return ac_terms_find_any_case (keys, sound != NULL ? sound : word);
}

static AcMentions *
read_skin_text (const AcGame *game, const AcSkinText *text, gboolean is_patch)
{
  AcMentions *found = ac_mentions_new (game);
  guint line = 0;

  for (guint i = 0; i < text->fields->len; i++)
    {
      const AcSkinField *field = &g_array_index (text->fields, AcSkinField, i);
      const AcTerm *key = find_skin_key (game, field->key.text);
      AcSocField value = ac_value_make_line (&field->value);

      /* Add-ons patch each other's characters on purpose, so a rule weighs an unknown one. */
      if (is_patch && key != NULL && g_str_equal (key->type, "newskin"))
        use (found, AC_NAME_SKIN, &field->value, NULL);
      else if (key != NULL)
        ac_value_read (ac_value_from_field (found, &value, key));
      else if (field->key.span.line != line)
        refuse_word (found, &field->key, _ ("Skins have no key “%s”, so the game ignores it."),
                     "skin.key");
      else
        ac_mentions_remark (
            found, "setting-spacing", field->key.span,
            _ ("A value ends at its first space, so the game takes “%s” for a key and ignores it. Leave out the spaces, or write _ for them."),
            field->key.text);
      line = field->key.span.line;
    }

  /* After such a mistake keys and values are out of step, and it is the one to report. */
  if (text->error.message != NULL || text->misread.message != NULL)
    g_array_set_size (found->remarks, 0);
  return found;
}

static AcMentions *
read_skin (const AcGame *game, AcBlob *blob, GBytes *bytes)
{
  return read_skin_text (game, ac_reader_get (&ac_skin_reader, blob, bytes), FALSE);
}

static AcMentions *
read_skin_patch (const AcGame *game, AcBlob *blob, GBytes *bytes)
{
  return read_skin_text (game, ac_reader_get (&ac_skin_reader, blob, bytes), TRUE);
}

static AcMentions *
read_musicdef (const AcGame *game, AcBlob *blob, GBytes *bytes)
{
  static const AcComplaint no_song = {
    "music-missing",
    N_ ("There is no song “%s”, so these details belong to none. Name it as its lump does, without O_ or D_.")
  };
  const AcMusicdef *musicdef = ac_reader_get (ac_game_get_musicdef_reader (game), blob, bytes);
  const AcTerms *keys = ac_srb2_table (game, "musicdef.key");
  AcMentions *found = ac_mentions_new (game);

  for (guint i = 0; i < musicdef->names->len; i++)
    {
      AcWord word = g_array_index (musicdef->names, AcWord, i);
      g_autofree char *name = g_ascii_strup (word.text, MIN (strlen (word.text), MUSIC_LENGTH));

      word.text = name;
      use (found, AC_NAME_MUSIC, &word, &no_song);
    }
  for (guint i = 0; i < musicdef->settings->len; i++)
    if (ac_terms_find_any_case (keys, g_array_index (musicdef->settings, AcWord, i).text) == NULL)
      refuse_word (found, &g_array_index (musicdef->settings, AcWord, i),
                   _ ("A song has no field “%s”, so the game warns and ignores the line."),
                   "musicdef.key");
  return found;
}

static void
use_sprite (AcMentions *found, const AcWord *word, const char *prefix)
{
  static const AcComplaint no_sprite = {
    "sprtinfo-unknown-name",
    N_ ("The game quits on loading, because “%s” is not built in and has no freeslot.")
  };
  g_autofree char *written = g_strconcat (prefix, word->text, NULL);
  char name[AC_SRB2_MAX_CONSTANT];

  ac_srb2_fold_slot (written, name);
  if (!ac_name_has_prefix (word->text, prefix))
    use (found, AC_NAME_SPRITE, &(AcWord){ name, word->span }, &no_sprite);
  else
    ac_mentions_remark (found, "sprtinfo-unknown-name", word->span,
                        _ ("The game quits on loading, because it wants “%s” without its prefix."),
                        word->text)
        ->suggestion = ac_mentions_keep (found, word->text + strlen (prefix));
}

/* Ring Racers takes "*" for every sprite or character, and only warns of a mistake. */
static AcMentions *
read_lenient_sprtinfo (const AcGame *game, GBytes *bytes)
{
  static const AcComplaint no_sprite = {
    "constant-unknown", N_ ("“%s” is not built in and has no freeslot, so the game warns of it.")
  };
  g_autoptr (AcSprtinfo) info = ac_sprtinfo_read_with_defaults (bytes);
  AcMentions *found = ac_mentions_new (game);

  for (guint i = 0; i < info->words->len; i++)
    {
      const AcSprtinfoWord *item = &g_array_index (info->words, AcSprtinfoWord, i);
      g_autofree char *upper = g_ascii_strup (item->word.text, -1);
      g_autofree char *name =
          g_strconcat (item->kind == AC_SPRTINFO_SPRITE ? "SPR_" : "SPR2_", upper, NULL);

      if (item->kind == AC_SPRTINFO_SKIPPED)
        refuse_word (found, &item->word, _ ("A frame has no key “%s”, so the game ignores it."),
                     "soc.pivot");
      else if (g_str_equal (upper, "*"))
        continue;
      else if (item->kind == AC_SPRTINFO_SKIN)
        use (found, AC_NAME_SKIN, &item->word, NULL);
      else
        use (found, AC_NAME_SPRITE, &(AcWord){ name, item->word.span }, &no_sprite);
    }
  add_error (found, "setting-unknown", &info->error,
             _ ("The game warns and drops the rest of the lump."));
  return found;
}

static AcMentions *
read_strict_sprtinfo (const AcGame *game, GBytes *bytes)
{
  static const AcComplaint no_skin = {
    "sprtinfo-unknown-name", N_ ("The game quits on loading, because there is no character “%s”.")
  };
  g_autoptr (AcSprtinfo) info = ac_sprtinfo_read (bytes);
  AcMentions *found = ac_mentions_new (game);

  for (guint i = 0; i < info->words->len; i++)
    {
      const AcSprtinfoWord *item = &g_array_index (info->words, AcSprtinfoWord, i);

      if (item->kind == AC_SPRTINFO_SKIN)
        use (found, AC_NAME_SKIN, &item->word, &no_skin);
      else if (item->kind == AC_SPRTINFO_SKIPPED)
        refuse_word (found, &item->word, _ ("A frame has no key “%s”, so the game ignores it."),
                     "soc.pivot");
      else
        use_sprite (found, &item->word, item->kind == AC_SPRTINFO_SPRITE ? "SPR_" : "SPR2_");
    }
  /* The rule about encodings reports a byte-order mark, and can remove it. */
  if (ac_text_get_mark (bytes) == AC_TEXT_NO_MARK)
    add_error (found, "sprtinfo-syntax", &info->error, _ ("The game quits on loading."));
  return found;
}

static AcMentions *
read_sprtinfo (const AcGame *game, AcBlob *blob, GBytes *bytes)
{
  return ac_term_has (ac_srb2_table (game, "sprtinfo.key"), "lenient")
             ? read_lenient_sprtinfo (game, bytes)
             : read_strict_sprtinfo (game, bytes);
}

static AcMentions *
read_trnslate (const AcGame *game, AcBlob *blob, GBytes *bytes)
{
  static const AcComplaint no_base = {
    "translation-missing",
    N_ ("There is no translation “%s” to start from, so the game prints an error and starts from plain colours.")
  };
  g_autoptr (AcTrnslate) trnslate = ac_trnslate_read (bytes);
  AcMentions *found = ac_mentions_new (game);

  for (guint i = 0; i < trnslate->translations->len; i++)
    {
      const AcTranslationDef *def = &g_array_index (trnslate->translations, AcTranslationDef, i);

      ac_mentions_add (found, AC_NAME_TRANSLATION, AC_ROLE_DEFINES, def->name.text, def->name.span);
      if (def->base.text != NULL)
        use (found, AC_NAME_TRANSLATION, &def->base, &no_base)->flags |= AC_MENTION_AT_LOAD;
    }
  if (ac_text_get_mark (bytes) == AC_TEXT_NO_MARK)
    add_error (found, "trnslate-syntax", &trnslate->error,
               _ ("The game prints an error and drops the rest of the lump."));
  return found;
}

/* The rules about textures report a patch or frame that is missing, since they know why it is. */
static AcMentions *
read_textures (const AcGame *game, AcBlob *blob, GBytes *bytes)
{
  const AcTextureDefs *defs = ac_reader_get (&ac_textures_reader, blob, bytes);
  AcMentions *found = ac_mentions_new (game);

  for (guint i = 0; i < defs->textures->len; i++)
    {
      const AcTextureDef *def = &g_array_index (defs->textures, AcTextureDef, i);

      ac_mentions_add (found, AC_NAME_TEXTURE, AC_ROLE_DEFINES, def->name, def->name_span);
      for (guint p = 0; p < def->n_patches; p++)
        {
          char name[9];

          ac_name_to_upper (def->patches[p].name, name);
          use (found, AC_NAME_PATCH, &(AcWord){ name, def->patches[p].name_span }, NULL);
        }
    }
  return found;
}

static AcMentions *
read_animdefs (const AcGame *game, AcBlob *blob, GBytes *bytes)
{
  const AcAnimdefs *defs = ac_reader_get (&ac_animdefs_reader, blob, bytes);
  AcMentions *found = ac_mentions_new (game);

  for (guint i = 0; i < defs->animations->len; i++)
    {
      const AcAnimDef *def = &g_array_index (defs->animations, AcAnimDef, i);
      AcNameKind kind = def->is_flat ? AC_NAME_FLAT : AC_NAME_TEXTURE;

      use (found, kind, &(AcWord){ def->first, def->first_span }, NULL);
      use (found, kind, &(AcWord){ def->last, def->last_span }, NULL);
    }
  return found;
}

const AcMentionReader ac_srb2_skin_mentions = { read_skin, .has_own_rule = TRUE };
const AcMentionReader ac_srb2_skin_patch_mentions = { read_skin_patch, .has_own_rule = TRUE };
const AcMentionReader ac_srb2_musicdef_mentions = { read_musicdef, .only_uses = TRUE,
                                                    .has_own_rule = TRUE };
const AcMentionReader ac_srb2_sprtinfo_mentions = { read_sprtinfo, .only_uses = TRUE,
                                                    .has_own_rule = TRUE };
const AcMentionReader ac_srb2_trnslate_mentions = { read_trnslate, .has_own_rule = TRUE };
const AcMentionReader ac_srb2_textures_mentions = { read_textures, .has_own_rule = TRUE };
const AcMentionReader ac_srb2_animdefs_mentions = { read_animdefs, .only_uses = TRUE,
                                                    .has_own_rule = TRUE };

/* For each lump that a level header runs, its reader. */
static gpointer
level_readers_new (AcList *list)
{
  GHashTable *lumps = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < list->length; i++)
    {
      const AcSoc *soc = ac_language_find (list, i)->number == AC_LANGUAGE_SOC
                             ? ac_reader_get (&ac_soc_reader, list->entries[i]->blob, NULL)
                             : NULL;

      for (guint f = 0; soc != NULL && f < soc->fields->len; f++)
        {
          const AcSocField *field = &g_array_index (soc->fields, AcSocField, f);
          gboolean is_soc = g_str_equal (field->key, "RUNSOC");
          char name[9];

          if (!is_soc && !g_str_equal (field->key, "SCRIPTNAME"))
            continue;
          ac_name_to_upper (field->value, name);
          g_hash_table_insert (
              lumps, GUINT_TO_POINTER (ac_names_find (list, name, 0)),
              (gpointer) (is_soc ? &ac_srb2_soc_mentions : &ac_srb2_console_mentions));
        }
    }
  return lumps;
}

static const AcMentionReader *
find_level_reader (AcList *list, guint index)
{
  return g_hash_table_lookup ((GHashTable *) ac_list_get_memo (list, level_readers_new,
                                                               (GDestroyNotify) g_hash_table_unref),
                              GUINT_TO_POINTER (index));
}

gboolean
ac_srb2_is_level_soc (AcList *list, guint index)
{
  return find_level_reader (list, index) == &ac_srb2_soc_mentions;
}

/* SCR, a map's two characters and three digits. */
static gboolean
is_line_script (const char *name)
{
  return g_str_has_prefix (name, "SCR") && strlen (name) == 8
         && strspn (name + 5, G_CSET_DIGITS) == 3;
}

const AcMentionReader *
ac_srb2_find_definition_reader (const AcGame *game, AcList *list, guint index)
{
  const char *name = ac_names (list)->names[index].short_name;
  AcLanguageId language = ac_language_find (list, index)->number;
  int (*compare) (const char *, const char *) = game->names.mind_case ? strcmp : g_ascii_strcasecmp;

  if (language == AC_LANGUAGE_LUA || ac_list_is_folder_entry (list, index))
    return NULL;
  if (language == AC_LANGUAGE_SOC)
    return &ac_srb2_soc_mentions;
  /* SRB2 finds these only in capitals, and reads no MUSICDEF but the first. */
  if (ac_name_is_skin_marker (name) && (name[0] != 'P' || game->sprites.has_sets))
    return name[0] == 'P' ? &ac_srb2_skin_patch_mentions : &ac_srb2_skin_mentions;
  if (compare (name, "MUSICDEF") == 0)
    return game->has_track_lists || ac_names_find (list, name, 0) == index
               ? &ac_srb2_musicdef_mentions
               : NULL;
  if (game->sprites.has_pivots
      && (g_str_equal (name, "SPRTINFO") || g_str_has_prefix (name, "SPR_")))
    return &ac_srb2_sprtinfo_mentions;
  if (game->sprites.translations != NULL && g_str_equal (name, "TRNSLATE"))
    return &ac_srb2_trnslate_mentions;
  if (compare (name, "TEXTURES") == 0)
    return &ac_srb2_textures_mentions;
  if (compare (name, "ANIMDEFS") == 0)
    return &ac_srb2_animdefs_mentions;
  return is_line_script (name) ? &ac_srb2_console_mentions : find_level_reader (list, index);
}
