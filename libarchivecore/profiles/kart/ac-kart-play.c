/* Where SRB2Kart is installed, and how it is started. */
#include "game/ac-install.h"
#include "game/ac-maps.h"
#include "game/ac-sections.h"
#include "media/text/ac-soc.h"
#include "profiles/kart/ac-kart.h"
#include "profiles/srb2/ac-srb2-play.h"

const AcInstallPaths ac_kart_install = {
  .variables = { "SRB2WADDIR" },
  .home_folders = { ".srb2kart", "SRB2Kart", "Games/SRB2Kart" },
  .data_folders = { "games/SRB2Kart", "games/srb2kart", "SRB2Kart", "srb2kart" },
  .system_folders = { "/usr/local/games/SRB2Kart", "/usr/games/SRB2Kart" },
  .flatpaks = { "org.srb2.SRB2Kart" },
  .unpacked = "kart",
  .mains = { "srb2.srb" },
  .extras = { "gfx.kart", "textures.kart", "chars.kart", "maps.kart", "patch.kart", "sounds.kart",
              "music.kart" },
  .witness = "K_STTIME",
};

/* Whether the add-on's last header for the map offers battles and no races. */
static gboolean
is_arena (AcList *list, guint number)
{
  for (guint i = list->length; i-- > 0;)
    {
      g_autoptr (GBytes) text = ac_sections_get (list, i) == AC_SECTION_SOC
                                    ? ac_blob_read (list->entries[i]->blob, NULL)
                                    : NULL;
      g_autoptr (AcSoc) soc = text != NULL ? ac_soc_read (text) : NULL;
      const AcSocBlock *level = soc != NULL ? ac_soc_find_level (soc, number) : NULL;
      const char *types = level != NULL ? ac_soc_block_get (level, "TypeOfLevel") : NULL;

      if (types != NULL)
        return g_regex_match_simple ("^(?!.*race).*(battle|match)", types,
                                     G_REGEX_CASELESS | G_REGEX_RAW, 0);
    }
  return FALSE;
}

static gboolean
add_arguments (AcLaunch *launch, GError **error)
{
  const char *map = launch->options->map;
  guint number = map != NULL ? ac_maps_parse_number (map) : 0;

  if (!ac_srb2_play_add_arguments (launch, error))
    return FALSE;
  if (number != 0 && is_arena (launch->list, number))
    {
      ac_launch_add (launch, "-gametype");
      ac_launch_add (launch, "battle");
    }
  return TRUE;
}

static const AcPreset presets[] = {
  { "SRB2Kart", "srb2kart" },
  { "SRB2Kart (lsdl2srb2kart)", "lsdl2srb2kart", AC_PRESET_POSIX },
  { "SRB2Kart (Flatpak)", AC_FLATPAK_RUN "org.srb2.SRB2Kart" },
  { NULL },
};

const AcPlayProfile ac_kart_play = {
  .presets = presets,
  .add_arguments = add_arguments,
  .read_line = ac_srb2_play_read_line,
  .locate = ac_srb2_play_locate,
};
