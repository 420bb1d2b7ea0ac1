/* What a profile's signs are written against. */
#pragma once

#include "game/ac-game.h"

typedef struct
{
  AcList *list;
  const char *file_name;
  char (*names)[9]; /* each entry's short name in upper case; "" for a folder entry */
  guint skin;       /* the first S_SKIN, or AC_NONE */
  char *space;
} AcDetection;

/* All games' signs are tried, the surest first, until one holds. A list ends with a zeroed one. */
typedef struct AcSign
{
  guint certainty; /* up to 100 */
  gboolean (*holds) (AcDetection *detection);
  /* For a sign that a family of games shares: which of them it is. May be NULL. */
  const AcGame *(*pick) (AcDetection *detection);
} AcSign;

/* The namespace of the first UDMF map in lower case, or "". */
const char *ac_detection_get_namespace (AcDetection *self);
