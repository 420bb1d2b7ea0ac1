/* The relatives of Doom's WAD. Each is a 12-byte header, lumps, and a table of equal records. */
#pragma once

#include "model/ac-interfaces.h"

extern const AcFormat ac_format_pak;
extern const AcFormat ac_format_wad2;
extern const AcFormat ac_format_wad3;
/* Only read: its lists are in ac_format_wad, with a notice. */
extern const AcFormat ac_format_zwad;
