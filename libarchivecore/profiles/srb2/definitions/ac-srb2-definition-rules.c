/* The names in SOC, skins and other definitions, against the whole stack and the order in which
 * the game reads them. */
#include "check/ac-check-names.h"
#include "profiles/srb2/ac-srb2-index.h"
#include "profiles/srb2/definitions/ac-srb2-definitions.h"
#include "profiles/srb2/rules/ac-srb2-rules.h"

/* A shorter start is shared by unrelated names. */
#define SHORTEST_START 4

static const AcRule rule_soc_stray_line = AC_RULE (
    "soc-stray-line", WARNING, SCRIPTS + 400, N_ ("Line outside its SOC block"), NULL,
    "A SOC line is in no block, ends its block too early, or starts a block inside another.");
static const AcRule rule_setting_fatal = AC_RULE (
    "setting-fatal", ERROR, SCRIPTS + 405, N_ ("Setting that stops the game"), NULL,
    "The game quits or crashes over a SOC value, such as a `NextLevel` that is no map or a `GameData` that it refuses.");
static const AcRule rule_setting_unknown = AC_RULE (
    "setting-unknown", WARNING, SCRIPTS + 410, N_ ("Unknown setting"), NULL,
    "A SOC block, a skin, a song in MUSICDEF or a frame in SPRTINFO has a key that the game does not know.");
static const AcRule rule_setting_spacing = AC_RULE (
    "setting-spacing", WARNING, SCRIPTS + 415, N_ ("Space that changes a setting"), NULL,
    "A space is missing or extra where the game counts them: round `=`, in a value, or before a freeslot.");
static const AcRule rule_setting_value =
    AC_RULE ("setting-value", WARNING, SCRIPTS + 420, N_ ("Value that the game misreads"), NULL,
             "A value in SOC or a skin is not of its key's type, or is out of range.");
static const AcRule rule_setting_too_long =
    AC_RULE ("setting-too-long", WARNING, SCRIPTS + 425, N_ ("Text that is cut short"), NULL,
             "A text or name in SOC is longer than the game keeps.");
static const AcRule rule_setting_deprecated =
    AC_RULE ("setting-deprecated", WARNING, SCRIPTS + 430, N_ ("Deprecated setting"), NULL,
             "A SOC key no longer does anything.");
static const AcRule rule_constant_unknown = AC_RULE (
    "constant-unknown", WARNING, SCRIPTS + 435, N_ ("Unknown name in a setting"), NULL,
    "SOC or a skin names a constant, state, object or action that is not built in, and that nothing declares.");
static const AcRule rule_declared_too_late =
    AC_RULE ("declared-too-late", WARNING, SCRIPTS + 440, N_ ("Name used before it is declared"),
             NULL, "SOC or TRNSLATE uses a name that the game meets only later.");
static const AcRule rule_lump_missing =
    AC_RULE ("lump-missing", WARNING, SCRIPTS + 445, N_ ("Missing lump"), NULL,
             "`RunSOC`, `ScriptName` or `ExecCfg` names a lump that is nowhere.");
static const AcRule rule_cutscene_missing =
    AC_RULE ("cutscene-missing", WARNING, SCRIPTS + 450, N_ ("Missing cutscene"), NULL,
             "A level's `CutsceneNum` or `PreCutsceneNum` names a cutscene that is nowhere.");
static const AcRule rule_sprtinfo_syntax =
    AC_RULE ("sprtinfo-syntax", ERROR, SPRITES + 400, N_ ("Mistake in SPRTINFO"), NULL,
             "A SPRTINFO lump breaks the game's grammar.");
static const AcRule rule_sprtinfo_unknown_name =
    AC_RULE ("sprtinfo-unknown-name", ERROR, SPRITES + 405, N_ ("Unknown name in SPRTINFO"), NULL,
             "SPRTINFO names a sprite, animation or character that the game does not have.");
const AcRule ac_srb2_rule_skin_missing = AC_RULE (
    "skin-missing", WARNING, SKINS + 400, N_ ("Missing character"), NULL,
    "SOC names a skin that is nowhere. So does a `P_SKIN` or a script, if the name is a slip away from that of a skin that is there.");
static const AcRule rule_colour_missing =
    AC_RULE ("colour-missing", WARNING, SKINS + 405, N_ ("Unknown colour"), NULL,
             "A skin asks for a colour by a name that no colour has.");
static const AcRule rule_palette_missing =
    AC_RULE ("palette-missing", ERROR, PICTURES + 400, N_ ("Missing palette"), NULL,
             "A level's `Palette` lacks its `PAL` or `CLM` lump.");
static const AcRule rule_colormap_size =
    AC_RULE ("colormap-size", WARNING, PICTURES + 402, N_ ("Colormap of the wrong size"), NULL,
             "The `CLM` lump of a level's `Palette` is not as large as `COLORMAP`.");
static const AcRule rule_trnslate_syntax =
    AC_RULE ("trnslate-syntax", ERROR, PICTURES + 405, N_ ("Mistake in TRNSLATE"), NULL,
             "A TRNSLATE lump breaks the game's grammar, or has a palette index past 255.");
static const AcRule rule_map_missing =
    AC_RULE ("map-missing", WARNING, MAPS + 400, N_ ("Missing map"), NULL,
             "`NextLevel` or another SOC key names a map that is nowhere.");

const AcRule *const ac_srb2_definition_rules[] = {
  &rule_soc_stray_line,        &rule_setting_fatal,
  &rule_setting_unknown,       &rule_setting_spacing,
  &rule_setting_value,         &rule_setting_too_long,
  &rule_setting_deprecated,    &rule_constant_unknown,
  &rule_declared_too_late,     &rule_lump_missing,
  &rule_cutscene_missing,      &rule_sprtinfo_syntax,
  &rule_sprtinfo_unknown_name, &ac_srb2_rule_skin_missing,
  &rule_colour_missing,        &rule_palette_missing,
  &rule_colormap_size,         &rule_trnslate_syntax,
  &rule_map_missing,           NULL
};

/* The order in which the game reads one file's lumps. */
typedef enum
{
  PHASE_TRNSLATE,
  PHASE_LUA, /* and whatever may have been read by then */
  PHASE_SOC,
  PHASE_SKINS,
  PHASE_PLAY,
} Phase;

typedef struct
{
  AcCheckRun *run;
  const AcScripts *scripts;
  guint index;
  Phase phase;
  gsize unused_until; /* the end of a level header that the game never uses */
} Check;

static Phase
get_phase (const Check *self, guint index)
{
  const AcMentionReader *reader = ac_index_get_reader (self->run->names, self->run->list, index);

  if (reader == &ac_srb2_trnslate_mentions)
    return PHASE_TRNSLATE;
  if (reader == &ac_srb2_skin_mentions || reader == &ac_srb2_skin_patch_mentions)
    return PHASE_SKINS;
  return reader == &ac_srb2_soc_mentions && self->scripts->live_of[index] != AC_NONE ? PHASE_SOC
                                                                                     : PHASE_LUA;
}

static gboolean
is_read_later (const Check *self, const AcMention *use, const AcPlace *place)
{
  Phase phase = get_phase (self, place->index);

  if (phase != self->phase)
    return phase > self->phase;
  return place->index != self->index ? place->index > self->index
                                     : place->mention->span.start > use->span.start;
}

/* The add-on's first definition of the name, if the game has none by the time of this use. */
static const AcPlace *
find_late_definition (const Check *self, const AcMention *use)
{
  AcIndex *names = self->run->names;
  const AcPlace *first =
      ac_index_find_in (names, self->run->list, use->kind, AC_ROLE_DEFINES, use->name);

  if (first == NULL || !(use->flags & AC_MENTION_AT_LOAD) || self->phase > PHASE_SOC)
    return NULL;
  for (const AcPlace *place = first; place != NULL; place = place->next)
    if (!is_read_later (self, use, place))
      return NULL;
  for (guint layer = 0; layer + 1 < ac_index_count_layers (names); layer++)
    if (ac_index_find_in (names, ac_index_get_layer (names, layer), use->kind, AC_ROLE_DEFINES,
                          use->name))
      return NULL;
  return ac_index_is_incomplete (names) || ac_index_is_built_in (names, use->kind, use->name)
                 || ac_index_measure_built (names, use->kind, AC_ROLE_MAY_DEFINE, use->name) >= 0
             ? NULL
             : first;
}

static void
report_late (const Check *self, const AcMention *use, const AcPlace *place)
{
  ac_check_add_mention (
      self->run, &rule_declared_too_late, self->index, use,
      get_phase (self, place->index) == PHASE_SKINS ? _ (
          "Only a skin declares “%s”, and the game reads skins after SOC, so it warns that it does not know the name.")
      : place->index == self->index
          ? _ (
              "“%s” is declared further down, so the game warns that it does not know the name. Move its declaration up.")
          : _ (
              "“%s” is declared in a lump that is read later, so the game warns that it does not know the name. Change their order."),
      NULL);
}

/* A script that builds names excuses an unknown one, unless it is a slip away from a known one. */
static void
check_slip (const Check *self, const AcMention *use)
{
  AcIndex *names = self->run->names;
  int built = ac_index_measure_built (names, use->kind, AC_ROLE_MAY_DEFINE, use->name);
  AcNearest nearest = AC_NEAREST (use->name);
  const char *bar = strchr (use->name, '_');

  if (built < 0 || bar == NULL || built > bar + 1 - use->name)
    return;
  ac_index_offer_names (names, use->kind, &nearest);
  if (ac_nearest_is_sure (&nearest))
    ac_check_add_mention (self->run, &rule_constant_unknown, self->index, use,
                          _ (use->if_missing->message), nearest.name);
}

/* Translations alone are told apart by the case of their letters. */
static void
check_base_translation (const Check *self, const AcMention *use)
{
  AcIndex *names = self->run->names;
  const char *spelling = NULL;

  for (guint layer = 0; layer < ac_index_count_layers (names); layer++)
    for (const AcPlace *place = ac_index_find_in (names, ac_index_get_layer (names, layer),
                                                  use->kind, AC_ROLE_DEFINES, use->name);
         place != NULL; place = place->next)
      if (g_str_equal (spelling = place->mention->name, use->name))
        return;
  if (spelling != NULL && !ac_index_is_built_in (names, use->kind, use->name))
    ac_check_add_mention (self->run, &ac_srb2_rule_translation_missing, self->index, use,
                          _ (use->if_missing->message), spelling)
        ->respells = FALSE;
}

static gboolean
has_its_sprite (const Check *self, const AcMention *frame)
{
  g_autofree char *sprite = g_strndup (frame->name, strcspn (frame->name, " "));

  return ac_index_knows (self->run->names, AC_NAME_SPRITE, sprite) != AC_ANSWER_NO;
}

/* Returns whether it is SPR2_RUN for SPR2_RUN_, which an expression may write and SPRTINFO not. */
static gboolean
check_short_animation (const Check *self, const AcMention *use)
{
  g_autofree char *padded = NULL;

  if (!g_str_has_prefix (use->name, "SPR2_") || strlen (use->name) != strlen ("SPR2_RUN")
      || ac_index_find (self->run->names, use->kind, AC_ROLE_DEFINES, use->name) != NULL)
    return FALSE;
  padded = g_strconcat (use->name, "_", NULL);
  if (ac_index_knows (self->run->names, use->kind, padded) != AC_ANSWER_YES)
    return FALSE;
  if (g_str_equal (use->if_missing->rule, rule_sprtinfo_unknown_name.id))
    ac_check_add_mention (self->run, &rule_sprtinfo_unknown_name, self->index, use,
                          _ (use->if_missing->message), padded);
  return TRUE;
}

static void
check_colormap (const Check *self, const AcMention *use)
{
  AcDefinition own = ac_index_find_lump (self->run->names, AC_NAME_LUMP, use->name);
  AcDefinition usual = ac_index_find_lump (self->run->names, AC_NAME_LUMP, "COLORMAP");

  if (own.list != NULL && usual.list != NULL
      && ac_blob_get_size (own.list->entries[own.index]->blob)
             != ac_blob_get_size (usual.list->entries[usual.index]->blob))
    ac_check_add_mention (
        self->run, &rule_colormap_size, self->index, use,
        _ ("%s is not the size of COLORMAP, so the game warns on entering this level, and may light it wrongly."),
        NULL);
}

static void
check_use (const Check *self, const AcMention *use)
{
  const AcPlace *late;

  if ((use->span.start < self->unused_until && !(use->flags & AC_MENTION_AT_LOAD))
      || (use->kind == AC_NAME_FRAME && !has_its_sprite (self, use))
      || check_short_animation (self, use))
    return;

  late = find_late_definition (self, use);
  if (late != NULL)
    report_late (self, use, late);
  else if (use->flags & AC_MENTION_AT_LOAD
           && ac_index_knows (self->run->names, use->kind, use->name) == AC_ANSWER_CANNOT_TELL)
    check_slip (self, use);
  else
    ac_check_use (self->run, self->index, use);
  if (late == NULL && self->phase == PHASE_TRNSLATE)
    check_base_translation (self, use);
  if (use->flags & AC_MENTION_DERIVED && g_str_has_prefix (use->name, "CLM"))
    check_colormap (self, use);
}

/* A header counts only if it is the last for a map that is there. */
static gboolean
is_header_used (const Check *self, const AcMention *header)
{
  const AcPlace *place = ac_index_find_in (self->run->names, self->run->list, AC_NAME_HEADER,
                                           AC_ROLE_DEFINES, header->name);

  for (; place != NULL; place = place->next)
    if (is_read_later (self, header, place))
      return FALSE;
  return ac_index_knows (self->run->names, AC_NAME_MAP, header->name) != AC_ANSWER_NO;
}

/* A character whose name starts with this one, or NULL. */
static const char *
find_skin_by_start (AcIndex *names, const char *name)
{
  for (guint layer = 0; strlen (name) >= SHORTEST_START && layer < ac_index_count_layers (names);
       layer++)
    {
      const GArray *places = ac_index_get_places (names, ac_index_get_layer (names, layer));

      for (guint i = 0; i < places->len; i++)
        {
          const AcMention *other = g_array_index (places, AcPlace, i).mention;

          if (other->kind == AC_NAME_SKIN && other->role == AC_ROLE_DEFINES
              && ac_name_has_prefix (other->name, name))
            return other->name;
        }
    }
  return NULL;
}

/* Add-ons patch each other's characters on purpose. Returns whether the patch applies. */
static gboolean
check_patched_skin (const Check *self, const AcMention *use)
{
  AcIndex *names = self->run->names;
  AcAnswer answer = ac_index_knows (names, use->kind, use->name);
  AcNearest nearest = AC_NEAREST (use->name);
  const char *meant;

  if (answer != AC_ANSWER_NO)
    return answer == AC_ANSWER_YES;
  ac_index_offer_names (names, use->kind, &nearest);
  meant = nearest.slip <= AC_SLIP_TAIL ? nearest.name : find_skin_by_start (names, use->name);
  if (meant != NULL)
    ac_check_add_mention (self->run, &ac_srb2_rule_skin_missing, self->index, use,
                          _ ("There is no character “%s”, so the game skips this whole patch."),
                          meant);
  return FALSE;
}

static void
check_sound_lump (const Check *self, const AcMention *sound)
{
  if (ac_index_has_lump (self->run->names, AC_NAME_SOUND, sound->name) == AC_ANSWER_NO)
    ac_check_add_mention (
        self->run, &ac_srb2_rule_sound_missing, self->index, sound,
        _ ("No lump is there for the sound “%s”, so the game plays the thok sound instead."), NULL);
}

static void
check_lump (Check *self, const AcMentionReader *reader)
{
  const AcMentions *found =
      ac_index_get_mentions (self->run->names, self->run->list, self->index, NULL);

  ac_check_add_remarks (self->run, self->index, found);
  for (guint i = 0; i < found->mentions->len; i++)
    {
      const AcMention *mention = ac_mention_at (found, i);

      if (reader == &ac_srb2_skin_patch_mentions && mention->kind == AC_NAME_SKIN
          && !check_patched_skin (self, mention))
        return;
      if (mention->kind == AC_NAME_HEADER && !is_header_used (self, mention))
        self->unused_until = mention->count;
      else if (mention->kind == AC_NAME_SOUND && mention->role == AC_ROLE_DEFINES)
        check_sound_lump (self, mention);
      else if (mention->if_missing != NULL)
        check_use (self, mention);
    }
}

void
ac_srb2_check_definitions (AcSrb2Check *check)
{
  Check self = { check->run, check->scripts };

  for (self.index = 0; self.index < check->list->length; self.index++)
    {
      const AcMentionReader *reader =
          ac_index_get_reader (check->run->names, check->list, self.index);
      guint live = check->scripts->live_of[self.index];

      if (reader == NULL || check->run->muted[self.index]
          || reader != ac_srb2_find_definition_reader (check->game, check->list, self.index))
        continue;
      self.phase = get_phase (&self, self.index);
      self.unused_until = 0;
      if (reader == &ac_srb2_soc_mentions && live == AC_NONE)
        self.phase = PHASE_PLAY;
      /* Other rules report a script that the game does not run, or cannot read at all. */
      if (reader != &ac_srb2_soc_mentions
          || (live != AC_NONE ? ac_script_at (check->scripts, live)->soc != NULL
                              : ac_srb2_is_level_soc (check->list, self.index)))
        check_lump (&self, reader);
    }
}
