/* Add-ons to start from, and the sample. */
#pragma once

#include "game/ac-game.h"

/* A game's list ends with a zeroed one. */
typedef struct AcTemplate
{
  const char *id;
  const char *file_name;  /* to suggest */
  const char *first_lump; /* the first thing to look at or to change */
  AcList *(*build) (const struct AcTemplate *self, GError **error);
} AcTemplate;

/* The default game's template of that id; else AC_ERROR_NOT_FOUND. */
const AcTemplate *ac_template_find (const char *id, GError **error);
/* That template as a PK3. Blocks, briefly. */
AcList *ac_template_build (const char *id, GError **error);
/* AC_ERROR_UNSUPPORTED for a game that cannot load those. */
gboolean ac_template_check_game (const AcGame *game, GError **error);
