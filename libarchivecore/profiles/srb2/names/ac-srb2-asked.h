/* The pictures that SRB2 asks for with no map, script or definition naming them. */
#pragma once

#include "game/ac-file-kinds.h"

/* `name` is in upper case. The game's own graphics are not among these: they are in its files. */
static inline gboolean
ac_srb2_is_asked_for (const char *name)
{
  char map[6];

  return g_str_equal (name, "REDWALL") || g_str_equal (name, "F_SKY1") || g_str_equal (name, "SKY1")
         || ac_name_is_map_picture (name, map);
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
