/* Dr. Robotnik's Ring Racers. It descends from Kart, with most of SRB2 2.2's loaders. */
#include "profiles/kart/ac-kart.h"

#include "game/ac-install.h"
#include "game/ac-sprite-name.h"
#include "profiles/srb2/ac-srb2-constants.h"
#include "profiles/srb2/ac-srb2-index.h"

static gboolean
has_own_names (AcDetection *detection)
{
  for (guint i = 0; i < detection->list->length; i++)
    if (g_str_has_prefix (detection->names[i], "STINA")
        || g_str_equal (detection->names[i], "MODINFO"))
      return TRUE;
  return FALSE;
}

static gboolean
has_own_content (AcDetection *detection)
{
  const AcCutName *names = ac_names (detection->list)->names;

  for (guint i = 0; i < detection->list->length; i++)
    if (names[i].place == AC_SECTION_MAPS && g_str_has_prefix (names[i].short_name, "RR_"))
      return TRUE;
  return g_str_equal (ac_detection_get_namespace (detection), "ringracers")
         || ac_kart_has_soc (
             detection->list,
             "(?i)^((Follower(Category)?|Cup|RingRacers)( +[\\w.]+)? *\\r?$|SkyTexture =)");
}

/* By itself this is weak, since a Doom add-on may be called DR_something too. */
static gboolean
has_own_file_name (AcDetection *detection)
{
  return ac_kart_has_tag (ac_name_base (detection->file_name), 'D', "RBCFL");
}

static gboolean
has_file_name_and_kin (AcDetection *detection)
{
  return has_own_file_name (detection)
         && (ac_srb2_has_own_names (detection) || ac_kart_has_signs (detection));
}

static const AcInstallPaths install = {
  .variables = { "RINGRACERSWADDIR" },
  .home_folders = { ".ringracers", "RingRacers", "Games/RingRacers" },
  .data_folders = { "games/RingRacers", "RingRacers" },
  .system_folders = { "/usr/local/games/RingRacers", "/usr/games/RingRacers" },
  .flatpaks = { "org.kartkrew.RingRacers" },
  .unpacked = "ring.?racers",
  .mains = { "bios.pk3" },
  .extras = { "data/scripts.pk3", "data/gfx.pk3", "data/textures_general.pk3",
              "data/textures_segazones.pk3", "data/textures_originalzones.pk3", "data/chars.pk3",
              "data/followers.pk3", "data/maps.pk3", "data/unlocks.pk3", "data/staffghosts.pk3",
              "patch.pk3", "data/sounds.pk3", "data/music.pk3", "data/altmusic.pk3" },
};

static gboolean
is_long (const char *name)
{
  return strlen (name) > 8;
}

/* Only its shape tells that such a name is a sprite's. */
static gboolean
has_small_frame (const char *name)
{
  AcSpriteName parsed;

  return ac_sprite_name_parse (name, &parsed) && g_ascii_islower (name[4]);
}

#define LUMP AC_ANYWHERE, 0, AC_KEY_SHORT
#define LONG_LUMP AC_ANYWHERE, 0, AC_KEY_LONG
#define WALL AC_IN_TEXTURE_LIST, .last_wins = TRUE
#define FLAT AC_IN_RUN, AC_SECTION_FLATS, AC_KEY_SHORT, AC_ANY_CASE, TRUE
#define SPRITE AC_IN_RUN, AC_SECTION_SPRITES, AC_KEY_SHORT, AC_SPRITE_CASE, TRUE
#define SKIN_SPRITE AC_IN_SKIN, 0, AC_KEY_SHORT, AC_SPRITE_CASE, TRUE

static const AcSearch any[] = {
  { AC_ANYWHERE, .key = AC_KEY_PATH },
  { LONG_LUMP, .applies = is_long },
  { SPRITE, .applies = has_small_frame },
  { SKIN_SPRITE, .applies = has_small_frame },
  { LUMP },
  { WALL },
  { 0 },
};
static const AcSearch lump[] = { { LUMP }, { 0 } };
static const AcSearch graphic[] = { { LONG_LUMP, .applies = is_long }, { LUMP, .pass = 1 }, { 0 } };
/* Walls and floors take from one list, in which an archive's flats come first. */
static const AcSearch texture[] = {
  { WALL }, { AC_IN_RUN, AC_SECTION_TEXTURES, AC_KEY_SHORT, AC_ANY_CASE, TRUE }, { FLAT }, { 0 }
};
static const AcSearch map[] = { { AC_AMONG_MAPS, .key = AC_KEY_LONG }, { 0 } };

static AcVocabulary vocabulary = { AC_LIST (AC_WORDS_OF ("srb2"), AC_WORDS_OF ("kart"),
                                            AC_WORDS_OF ("ringracers")) };

static void
check (AcCheckRun *run)
{
  AcSrb2Check self = ac_srb2_check_start (run);

  ac_srb2_check_script_names (&self);
}

static const AcRuleSet rules = {
  .label = "Ring Racers",
  .lists = (const AcRule *const *const[]){ AC_SRB2_NAME_RULES, NULL },
  .check = check,
  .is_strict = TRUE,
};

AC_DEFINE_NAMING (ac_game_ringracers);

const AcGame ac_game_ringracers = {
  .id = "ringracers",
  .label = "Ring Racers",
  .naming = AC_NAMING (ac_game_ringracers),
  .signs = (const AcSign[]){ { 90, has_own_names },
                             { 80, has_own_content },
                             { 70, has_file_name_and_kin },
                             { 45, has_own_file_name },
                             { 0 } },
  .sections = AC_SRB2_SECTIONS & ~AC_SECTION_BIT (AC_SECTION_LONG_SPRITES),
  .lookups = { any, lump, graphic, lump, texture, texture, ac_srb2_frame, map },
  .names = { .are_short = TRUE,
             .long_graphics = TRUE,
             .first_run = TRUE,
             .reads_every = ac_srb2_reads_every },
  .sprites = { AC_SHORT_FRAMES, .has_skins = TRUE, .has_sets = TRUE, .has_pivots = TRUE },
  .pictures = { .only_textures_text = TRUE,
                .lacks_flat_keyword = TRUE,
                .flat_holes = TRUE,
                .floor_lift = 4 },
  .install = &install,
  .has_musicdef = TRUE,
  .rules = &rules,
  .vocabulary = &vocabulary,
  .indexing = &ac_srb2_indexing,
  .scripting = &ac_srb2_scripting,
  .list_scripts = ac_srb2_scripts,
};
