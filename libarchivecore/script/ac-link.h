/* The lump that a name in a script stands for. */
#pragma once

#include "game/ac-language.h"

typedef struct
{
  AcList *list; /* a layer of the stack, lent */
  guint index;
  guint line; /* of a freeslot without a lump, or a texture in TEXTURES; else 0 */
} AcLink;

/* Follows the word or string at byte `at` of `text`, a script of the stack's last layer. Fails
 * with AC_ERROR_NOT_FOUND. Blocks. */
gboolean ac_link_find (const AcGame *game, AcStack *stack, const AcLanguage *language,
                       const char *text, gsize at, AcLink *link, GError **error);
