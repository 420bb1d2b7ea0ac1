/* Small maps that SRB2 can play, written as a line of settings. */
#pragma once

#include "ac-test.h"

/* A WAD with one map. Sector 0 is a room with the tag 1, which holds the things. Sectors 1 and 2
 * lie outside it, and the action is on linedef 4, which bounds the first, or with "shared" on
 * linedef 6 between them. `settings` are apart by spaces:
 *
 *   udmf  shared                  wall=STONE  floor=GRASS  things=1,300  type=0 (the room's)
 *   special=0  flags=0  tag=1     front=TOP,MIDDLE,BOTTOM  back=…  x=0  y=0 (the front's offsets)
 *   heights=64,96 (outside)       arg0=… to arg3=…  string0=…  string1=…  thing-string=… (UDMF)
 *   sector=1 (sidedef 5's)        vertex=6 (linedef 5's end)  back-side=11 (linedef 6's)
 *   trigger=300 (the special of linedef 7, beside one from 400 to 499) */
AcList *ac_test_map (const char *marker, const char *settings);
AcBlob *ac_test_map_blob (const char *marker, const char *settings);
/* The lumps that stand in for the game: a palette, the textures STONE, SKY1 and GRASS, the song
 * THEME, the map MAP01 and its header. */
AcStack *ac_test_game_files (void);
