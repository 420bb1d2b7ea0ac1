/* Dr. Robotnik's Ring Racers. Only its files are known, so its lumps are taken as plain ones. */
#include "profiles/kart/ac-kart.h"

#include "game/ac-install.h"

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
  .sections = AC_USUAL_SECTIONS,
  .lookups = { ac_plain_searches },
  .pictures = { .lacks_flat_keyword = TRUE },
  .install = &install,
  .has_musicdef = TRUE,
  .rules = &(const AcRuleSet){ "Ring Racers", .is_strict = TRUE },
};
