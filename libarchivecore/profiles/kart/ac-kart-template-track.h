#pragma once

#include "media/picture/ac-picture.h"
#include "model/ac-list.h"

/* A race track as a WAD. It shows the texture FORGEWAL, and the flats COBBLES, EMBERS, FINISH and
 * MUD. */
AcList *ac_kart_build_track (const char *marker);
/* That track from above, for the minimap or else the select screen, in the templates' palette. */
AcPicture *ac_kart_draw_track (gboolean is_minimap);
