/* Kart's level headers are SRB2's, but for what an act and a next level can be. */
#include "edits/ac-levels.h"
#include "profiles/kart/ac-kart.h"
#include "profiles/srb2/maps/ac-srb2-header-keys.h"

#define MAX_ACT_LENGTH 2

static char *
dup_value (const AcGame *game, AcHeaderKey key, const char *typed, GError **error)
{
  gsize length = strlen (typed);

  if (key == AC_HEADER_ACT && length <= MAX_ACT_LENGTH
      && strspn (typed, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "?!") == length)
    return g_ascii_strup (typed, -1);
  if (key == AC_HEADER_ACT)
    ac_fail (error, AC_ERROR_INVALID, _ ("An act is one or two letters or digits"));
  else if (key == AC_HEADER_NEXT
           && (g_ascii_strcasecmp (typed, "Ending") == 0 || g_str_equal (typed, "1103")))
    ac_fail (error, AC_ERROR_INVALID,
             _ ("The game has no ending. Choose Title, Evaluation or Credits"));
  else
    return ac_srb2_dup_level_value (game, key, typed, error);
  return NULL;
}

const AcLevelHeaders ac_kart_level_headers = {
  ac_srb2_read_level,
  dup_value,
  ac_srb2_set_level_value,
  ac_srb2_get_file_map_name,
  { "LevelName", "Act", "TypeOfLevel", "Music", "SkyNum", "NextLevel" },
  ac_srb2_header_uses,
  .zone_key = "ZoneTitle",
  .picture_ending = "P",
};
