/* What SRB2's linedef specials and thing types mean, from words/specials.txt, which explains the
 * flags. */
#pragma once

#include "game/ac-game.h"
#include "game/ac-vocabulary.h"

typedef enum
{
  AC_SPECIAL_KNOWN = 1 << 0,
  AC_SPECIAL_BINARY = 1 << 1,
  AC_SPECIAL_UDMF = 1 << 2,
  AC_SPECIAL_TEXT = 1 << 3,
  AC_SPECIAL_TOP = 1 << 4,
  AC_SPECIAL_WALL = 1 << 5,
  AC_SPECIAL_FOF = 1 << 6,
  AC_SPECIAL_NO_SIDES = 1 << 7,
  AC_SPECIAL_NO_PLANES = 1 << 8,
  AC_SPECIAL_TWO_SIDED = 1 << 9,
  AC_SPECIAL_CORNERS = 1 << 10,
  AC_SPECIAL_MARKER = 1 << 11,
  /* Of those groups: */
  AC_SPECIAL_SLOPE = 1 << 12,
  AC_SPECIAL_TRIGGER = 1 << 13,
  AC_SPECIAL_ACTION = 1 << 14,
} AcSpecialFlags;

typedef enum
{
  AC_ARGUMENT_NONE,
  AC_ARGUMENT_CONSTANT,
  AC_ARGUMENT_MUSIC,
  AC_ARGUMENT_SKIN,
  AC_ARGUMENT_HOOK,
  AC_ARGUMENT_PROMPT,
  AC_ARGUMENT_LUMP,
  AC_ARGUMENT_SKY,
  AC_ARGUMENT_MAP,
} AcArgument;

typedef struct
{
  guint16 flags;
  guint16 idle_mask;
  guint16 idle_flags;
  guint8 arguments[2]; /* AcArgument */
  guint8 hides_sides;  /* the UDMF argument that can, or 0 */
  guint8 hides_planes;
} AcSpecial;

/* All that the game has, for ac_srb2_get_special(). `table` is "special" or "thing". */
const AcSpecial *ac_srb2_list_specials (const AcGame *game, const char *table);
/* Gives zeroes for a number that the game makes nothing of. */
const AcSpecial *ac_srb2_get_special (const AcSpecial *all, guint number, gboolean is_udmf);
