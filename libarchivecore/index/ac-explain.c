#include "index/ac-explain.h"

char *
ac_game_explain_lump (const AcGame *game, AcList *list, guint index, AcStack *base)
{
  if (game->explain == NULL || ac_list_is_folder_entry (list, index))
    return NULL;
  return game->explain (game, list, index, base);
}
