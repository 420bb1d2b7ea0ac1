/* Which of the game's text formats a lump is, by its name and place. */
#pragma once

#include "game/ac-game.h"

typedef enum
{
  AC_LANGUAGE_PLAIN,
  AC_LANGUAGE_LUA,
  AC_LANGUAGE_SOC,
  AC_LANGUAGE_SKIN,
  AC_LANGUAGE_TEXTURES,
  AC_LANGUAGE_ANIMDEFS,
  AC_LANGUAGE_MUSICDEF,
  AC_LANGUAGE_SPRTINFO,
  AC_LANGUAGE_UDMF,
  AC_LANGUAGE_ZSCRIPT,
  AC_LANGUAGE_DECORATE,
  AC_LANGUAGE_MAPINFO,
  AC_LANGUAGE_SNDINFO,
  AC_LANGUAGE_ACS,
  AC_LANGUAGE_ZDOOM, /* its other definitions, such as GLDEFS */
} AcLanguageId;

typedef struct
{
  AcLanguageId number;
  const char *id;    /* of its language spec; NULL for plain text */
  const char *label; /* untranslated */
  /* What starts a comment line, the usual one first; NULL where there are none. */
  const char *comments[3];
  gboolean comments_indent; /* else a comment counts only at the very start of a line */
} AcLanguage;

const AcLanguage *ac_language_get (AcLanguageId number);
/* Reads nothing. */
const AcLanguage *ac_language_find (AcList *list, guint index);
/* By content; or by name, for a script whose odd bytes make it look like data. Blocks. */
gboolean ac_game_is_text (const AcGame *game, AcList *list, guint index);
/* What to call a lump of this type, untranslated: for a script, its language. Reads nothing. */
const char *ac_language_get_type_label (const AcType *type, AcList *list, guint index);
