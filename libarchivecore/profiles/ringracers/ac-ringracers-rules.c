/* Ring Racers' rules: those it shares with SRB2, and its own about sounds, MODINFO and TERRAIN. */
#include "media/sound/ac-sound-types.h"
#include "media/text/ac-json.h"
#include "profiles/ringracers/ac-ringracers.h"

static const AcRule rule_audio_unsupported = AC_RULE (
    "audio-unsupported", WARNING, SOUND + 32, N_ ("Audio that the game does not play"), NULL,
    "A sound is not a Doom sound, a whole 8-bit or 16-bit WAV, or Ogg Vorbis; or a song is neither Ogg Vorbis nor a tracker module, or is named `D_…`.");
static const AcRule rule_modinfo_syntax =
    AC_RULE ("modinfo-syntax", ERROR, SCRIPTS + 140, N_ ("Mistake in MODINFO"), NULL,
             "`MODINFO` is not a JSON object, or a value that the game reads is not a string.");
static const AcRule rule_terrain_syntax =
    AC_RULE ("terrain-syntax", ERROR, PICTURES + 85, N_ ("Mistake in TERRAIN or BRIGHT"), NULL,
             "One of those lumps has a word that stops the game's reader, or ends too soon.");

static const AcRule *const own_rules[] = { &rule_audio_unsupported, &rule_modinfo_syntax,
                                           &rule_terrain_syntax, NULL };

static void
check_audio (AcSrb2Check *self, guint index, const char *name)
{
  AcBlob *blob = self->list->entries[index]->blob;
  const AcType *type = ac_blob_get_type (blob);
  const AcGameMedia *media = self->game->media;
  gboolean is_song = name[1] == '_';
  const char *fault;

  /* Without a signature, only its folder tells that a lump is meant to be heard. */
  if (!ac_type_is_audio (type)
      || (type->weak && !ac_facts_is_audio (self->facts[index])
          && ac_sections_get (self->list, index)
                 != (is_song ? AC_SECTION_MUSIC : AC_SECTION_SOUNDS)))
    return;
  if (is_song && name[0] == 'D')
    ac_check_add (
        self->run, &rule_audio_unsupported, index,
        _ ("The game plays no song whose name starts with D_. Use an Ogg Vorbis whose name starts with O_."));
  else if (g_strv_contains (is_song ? media->silent_songs : media->silent_sounds, type->mime))
    ac_check_add (
        self->run, &rule_audio_unsupported, index,
        is_song
            ? _ (
                "This song is silent in the game, because its format is %s. Convert it to Ogg Vorbis.")
            : _ (
                "This sound is silent in the game, because its format is %s. Convert it to Ogg Vorbis."),
        _ (type->label));
  else if ((fault = media->find_sound_fault (blob)) != NULL)
    ac_check_add (self->run, &rule_audio_unsupported, index,
                  _ ("This WAV is silent in the game. %s Convert it to Ogg Vorbis."), fault);
}

/* Why the game cannot read a MODINFO, as a sentence; else "". */
static gpointer
read_modinfo_fault (GBytes *text)
{
  static const char *const keys[] = { "name",     "author",  "description",
                                      "info_url", "version", "game_version" };
  gsize mark = ac_text_get_mark (text) == AC_TEXT_UTF8_MARK ? strlen ("\uFEFF") : 0;
  g_autoptr (GBytes) rest = g_bytes_new_from_bytes (text, mark, g_bytes_get_size (text) - mark);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcJson) json = ac_json_parse (rest, &error);

  if (json == NULL)
    return g_strdup_printf (_ ("The game quits on loading. %s."), error->message);
  if (json->kind != AC_JSON_OBJECT)
    return g_strdup (_ (
        "The game ignores this, because it is not a JSON object. Put braces around its settings."));
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (ac_json_get (json, keys[i]) != NULL && ac_json_get_string (json, keys[i]) == NULL)
      return g_strdup_printf (
          _ ("The game quits on loading, because “%s” is not a string. Put quotes around its value."),
          keys[i]);
  return g_strdup ("");
}

static void
check_modinfo (AcSrb2Check *self)
{
  static const AcReader reader = { read_modinfo_fault, g_free };
  guint index = ac_names_find (self->list, "MODINFO", 0);
  const char *fault =
      index != AC_NONE && self->facts[index]->size > 0 ? ac_srb2_read (self, &reader, index) : NULL;

  if (fault != NULL && fault[0] != '\0')
    ac_check_add (self->run, &rule_modinfo_syntax, index, "%s", fault);
}

static void
check_surfaces (AcSrb2Check *self)
{
  for (AcSurfaceLump kind = 0; kind < AC_N_SURFACE_LUMPS; kind++)
    for (guint i = 0; (i = ac_surface_lump_find (self->list, kind, i)) != AC_NONE; i++)
      if (self->facts[i]->content == AC_CONTENT_OTHER && self->scripts->live_of[i] == AC_NONE)
        ac_check_add_text_error (self->run, &rule_terrain_syntax, i,
                                 &ac_surface_lump_read (self->list, kind, i)->error,
                                 _ ("The game prints an error and ignores the rest of the lump."));
  for (guint i = 0; (i = ac_names_find_for (self->game, self->list, "RVFXANIM", i)) != AC_NONE; i++)
    ac_srb2_check_animdefs (self, i);
}

/* Whether a lump with that name in another case holds what the name promises. */
static gboolean
is_meant_as (AcSrb2Check *self, guint index, const char *upper)
{
  const AcTerrain *terrain;

  if (self->facts[index]->content != AC_CONTENT_OTHER
      || self->names[index].place != AC_SECTION_NONE)
    return FALSE;
  if (g_str_equal (upper, "MODINFO"))
    return self->facts[index]->head[0] == '{';
  terrain = g_str_equal (upper, "TERRAIN")
                ? ac_surface_lump_read (self->list, AC_LUMP_TERRAIN, index)
                : NULL;
  return terrain != NULL && terrain->links->len + terrain->blocks->len > 0;
}

static void
check_own_names (AcSrb2Check *self)
{
  for (guint i = 0; i < self->list->length; i++)
    {
      char upper[9];
      gboolean has_lower_case = ac_name_to_upper (self->names[i].short_name, upper);

      if (self->run->muted[i] || ac_facts_is_picture (self->facts[i]))
        continue;
      if (ac_name_is_audio (upper) && !ac_srb2_lump_is_parked (self, i))
        check_audio (self, i, upper);
      else if (has_lower_case && is_meant_as (self, i, upper) && !ac_srb2_lump_is_parked (self, i))
        ac_srb2_offer_upper_case (
            self,
            ac_check_add (
                self->run, &ac_rule_name_case, i,
                _ ("The game looks for %s in upper case only, so it never finds this lump. Write its name in upper case."),
                upper),
            8, upper[0] == 'T');
    }
}

static void
check_lumps (AcSrb2Check *self)
{
  ac_srb2_check_lumps (self);
  check_own_names (self);
  check_modinfo (self);
  check_surfaces (self);
}

static void
check (AcCheckRun *run)
{
  static const AcSrb2Part parts[] = { ac_srb2_check_script_names,
                                      check_lumps,
                                      ac_ringracers_check_maps,
                                      ac_srb2_check_sprites,
                                      ac_srb2_check_skins,
                                      ac_srb2_check_stack_textures,
                                      NULL };
  AcSrb2Check self = ac_srb2_check_start (run);

  self.open_blocks = 1U << AC_SOC_EXTRA_EMBLEM | 1U << AC_SOC_CLEAR;
  ac_srb2_check_in_parts (&self, parts);
}

static guint
find_modifier (AcList *list)
{
  static const char *const harmless[] = {
    "O_",       "DS",      "ENDOOM",   "PLAYPAL",  "COLORMAP", "PAL",     "CLM",      "TRANS",
    "CONSBACK", "SAVE",    "BLACXLVL", "GAMEDONE", "CONT",     "STNONEX", "ULTIMATE", "CRFNT",
    "NTFNT",    "NTFNO",   "LTFNT",    "TTL",      "STCFN",    "TNYFN",   "STLIVE",   "CROSHAI",
    "INTERSC",  "STT",     "YB_",      "M_",       "MKFNT",    "K_",      "MUSICDEF", "RVFXANIM",
    "TLG_",     "MODINFO", "MODICON",  "SHADERS",  "SH_",      NULL,
  };

  return ac_srb2_find_modifier_except (list, harmless);
}

const AcRuleSet ac_ringracers_rules = {
  .label = "Ring Racers",
  .lists = (const AcRule *const *const[]){ AC_SRB2_COMMON_RULES, AC_SRB2_NAME_RULES,
                                           ac_srb2_stack_texture_rules, ac_srb2_level_rules,
                                           ac_ringracers_map_rules, own_rules, NULL },
  .skipped = AC_LIST ("audio-unplayable", "longsprite-folder-clash", "longsprite-loose-file",
                      "map-bad-name", "map-deprecated", "map-marker-dot", "map-name-case",
                      "textures-narrow-patch", "textures-patch-flat", "textures-patch-unreachable"),
  .check = check,
  .guess_reader = ac_srb2_guess_reader,
  .find_modifier = find_modifier,
  .is_strict = TRUE,
};
