/* An archive that is for no game. */
#include "index/ac-resolve.h"

#include <glib/gi18n-lib.h>

AC_DEFINE_NAMING (ac_game_none);

const AcGame ac_game_none = {
  .id = "none",
  .label = N_ ("No Game"),
  .naming = AC_NAMING (ac_game_none),
  .sections = AC_USUAL_SECTIONS,
  .lookups = { ac_plain_searches },
  .has_musicdef = TRUE,
};
