/* Add-ons to start from, and the sample. All their content is made by code. */
#pragma once

#include "game/ac-game.h"

typedef enum
{
  AC_TEMPLATE_CHARACTER,
  AC_TEMPLATE_LEVELS,
  AC_TEMPLATE_LUA,
  AC_TEMPLATE_MUSIC,
  AC_TEMPLATE_SAMPLE, /* some of everything, and the only one with a palette of its own */
  AC_N_TEMPLATES
} AcTemplate;

/* From "character", "levels", "lua", "music" or "sample"; else AC_ERROR_NOT_FOUND. */
gboolean ac_template_find (const char *id, AcTemplate *template, GError **error);
/* AC_ERROR_UNSUPPORTED for a game that cannot load them. */
gboolean ac_template_check_game (const AcGame *game, GError **error);
/* A name to suggest, with the prefix that SRB2's community gives that kind of add-on. */
const char *ac_template_get_file_name (AcTemplate template);
/* A PK3. Blocks, briefly. */
AcList *ac_template_build (AcTemplate template, GError **error);
