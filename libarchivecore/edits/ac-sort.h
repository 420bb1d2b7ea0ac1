/* Sorting an archive, as far as that changes nothing that the game loads. */
#pragma once

#include "game/ac-game.h"

typedef enum
{
  AC_SORT_BY_NAME,
  AC_SORT_BY_SIZE,
  AC_SORT_BY_TYPE,
} AcSortKey;

/* From "name", "size" or "type". */
gboolean ac_sort_key_parse (const char *word, AcSortKey *key);

/* Sorts the selection, or all for NULL, within each folder or block. Scripts, maps and lumps of one
 * name keep their order among themselves; an animation's frames move as one; and nothing passes a
 * marker, a skin or a loose map. `stack` has `list` on top. With nothing to move, returns `list`
 * again. Blocks. */
AcList *ac_sort (const AcGame *game, AcStack *stack, AcList *list, GArray *selection,
                 AcSortKey key);
