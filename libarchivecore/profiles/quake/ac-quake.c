/* Quake and the games that descend from it. */
#include "formats/ac-formats.h"
#include "game/ac-game-detect.h"
#include "game/ac-game-media.h"
#include "game/ac-install.h"
#include "index/ac-resolve.h"
#include "model/ac-name.h"

static gboolean
has_own_container (AcDetection *detection)
{
  const AcFormat *format = detection->list->format;

  return g_str_equal (format->id, "pak")
         || (format != &ac_format_wad && g_str_has_prefix (format->id, "wad"));
}

static gboolean
has_one_of (const char *path, const char *const *extensions)
{
  const char *extension = ac_name_extension (path);

  for (; extension[0] != '\0' && *extensions != NULL; extensions++)
    if (g_ascii_tolower (extension[0]) == (*extensions)[0]
        && g_ascii_strcasecmp (extension, *extensions) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
has_own_files (AcDetection *detection)
{
  guint n_files = 0, n_pictures = 0;

  for (guint i = 0; i < detection->list->length; i++)
    {
      const char *path = detection->list->entries[i]->name;

      if (has_one_of (path, AC_LIST ("bsp", "shader", "wal", "aas", "roq", "mdl", "arena")))
        return TRUE;
      n_files += !ac_list_is_folder_entry (detection->list, i);
      n_pictures += has_one_of (path, AC_LIST ("tga", "jpg", "md3", "md2", "pcx"));
    }
  return n_files >= 4 && n_pictures > n_files / 2;
}

static gboolean
is_palette (const char *name)
{
  return g_ascii_strcasecmp (name, "PLAYPAL") == 0;
}

static const AcSearch searches[] = {
  { AC_ANYWHERE, .key = AC_KEY_PATH, .last_wins = TRUE },
  { AC_ANYWHERE, .key = AC_KEY_PATH_STEM, .last_wins = TRUE },
  { AC_ANYWHERE, .key = AC_KEY_LONG, .last_wins = TRUE, .pass = 1 },
  { AC_ANYWHERE, .key = AC_KEY_LONG, .last_wins = TRUE, .pass = 2, .applies = is_palette,
    .instead = "palette" },
  { AC_ANYWHERE, .key = AC_KEY_PATH, .last_wins = TRUE, .pass = 3, .prefix = "textures/" },
  { AC_ANYWHERE, .key = AC_KEY_PATH_STEM, .last_wins = TRUE, .pass = 3, .prefix = "textures/" },
  { 0 },
};

static const AcInstallPaths install = {
  .home_folders = { ".quakespasm/id1", ".steam/steam/steamapps/common/Quake/id1" },
  .data_folders = { "games/quake/id1", "quake/id1" },
  .mains = { "pak0.pak", "PAK0.PAK" },
  .extras = { "pak1.pak", "PAK1.PAK" },
};

AC_DEFINE_NAMING (ac_game_quake);

const AcGame ac_game_quake = {
  .id = "quake",
  .label = "Quake",
  .naming = AC_NAMING (ac_game_quake),
  .signs = (const AcSign[]){ { 100, has_own_container }, { 30, has_own_files }, { 0 } },
  .lookups = { searches },
  .install = &install,
};
