/* The keys of a level header that name something which can travel with the map. */
#pragma once

#include "profiles/srb2/ac-srb2-headers.h"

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

/* In the list of an AcLevelHeaders, only the first three count, and a NULL key ends it. */
typedef struct AcHeaderUse
{
  const char *key;
  AcKeyMeaning meaning;
  gboolean is_list;    /* its value is names as they are, apart by commas */
  char name[9];        /* SKY4, GFZ1, MAP02; for a palette, its PAL lump */
  gboolean is_default; /* the header lacks the key */
} AcHeaderUse;

extern const AcHeaderUse ac_srb2_header_uses[];

/* A GArray of AcHeaderUse. A header without a block gives the defaults of that map alone. */
GArray *ac_srb2_list_header_uses (const AcGame *game, AcSrb2Header header, const char *map);
/* Makes a header's lines name `name` in place of the use. */
void ac_srb2_change_header_use (GString *lines, const AcHeaderUse *use, const char *name);

/* The lumps that go by a map's name and one of these endings. */
GStrv ac_srb2_dup_map_endings (const AcGame *game);
