/* The pictures that SRB2 asks for with no map, script or definition naming them. */
#pragma once

#include "game/ac-file-kinds.h"

/* Whether it is a map's name with one of the game's own endings. */
static inline gboolean
ac_srb2_is_map_lump (const AcGame *game, const char *name)
{
  char map[6];

  g_strlcpy (map, name, sizeof map);
  return game->maps.endings != NULL && ac_map_number (map) != 0
         && g_strv_contains (game->maps.endings,
                             strlen (name) == 8 && name[5] == 'S' ? "S#" : name + 5);
}

/* `name` is in upper case. The game's own graphics are not among these: they are in its files. */
static inline gboolean
ac_srb2_is_asked_for (const AcGame *game, const char *name)
{
  char map[6];

  return g_str_equal (name, "REDWALL") || g_str_equal (name, "F_SKY1") || g_str_equal (name, "SKY1")
         || ac_name_is_map_picture (name, map) || ac_srb2_is_map_lump (game, name);
}

/* The number of the sky that a texture is, or -1. */
static inline int
ac_srb2_get_sky_number (const char *name)
{
  guint64 number;

  return g_str_has_prefix (name, "SKY") && (name[3] != '0' || name[4] == '\0')
                 && g_ascii_string_to_unsigned (name + 3, 10, 0, G_MAXINT16, &number, NULL)
             ? (int) number
             : -1;
}
