#include "games/ac-game-pictures.h"

AcPictureContext
ac_game_get_picture_context (const AcGame *game, AcStack *stack)
{
  gboolean srb2_engine = game->number == AC_GAME_SRB2 || game->number == AC_GAME_KART;

  return (AcPictureContext){
    .naming = &game->naming,
    .stack = stack,
    .floor_lift = srb2_engine ? 4 : 0,
    /* Kart's palette is older, and keeps another index for holes. */
    .flat_holes = game->number == AC_GAME_SRB2,
  };
}
