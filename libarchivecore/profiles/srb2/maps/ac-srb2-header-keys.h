/* The keys of a level header that name something which can travel with the map. */
#pragma once

#include "game/ac-game.h"
#include "media/text/ac-soc.h"

typedef enum
{
  AC_KEY_NAMES_SKY,
  AC_KEY_NAMES_SONG,
  AC_KEY_NAMES_PALETTE,
  AC_KEY_NAMES_LUMP,
  AC_KEY_NAMES_GRAPHIC,
  AC_KEY_NAMES_MAP,
  AC_KEY_NAMES_CUTSCENE,
} AcKeyMeaning;

typedef struct
{
  const char *key;
  AcKeyMeaning meaning;
  char name[9];        /* SKY4, GFZ1, MAP02; for a palette, its PAL lump */
  gboolean is_default; /* the header lacks the key */
} AcHeaderUse;

/* A GArray of AcHeaderUse. `header` may be NULL, for the defaults of that map number alone. */
GArray *ac_srb2_list_header_uses (const AcSocBlock *header, guint number);
/* The value that makes the key name `name`. */
char *ac_srb2_dup_header_value (AcKeyMeaning meaning, const char *name);
/* Gives every line of that key the value, or adds one. */
void ac_srb2_set_header_key (GString *lines, const char *key, const char *value);

/* The lumps that go by a map's name and one of these endings. */
GStrv ac_srb2_dup_map_endings (const AcGame *game);
