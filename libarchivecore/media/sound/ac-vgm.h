#pragma once

#include "model/ac-base.h"

/* Game Music Emu trusts a VGM's offsets, and crashes or hangs on wrong ones. This walks the
 * commands as it will, and fails where it would. Other formats pass. `notice` gets a static
 * sentence if the song is for chips that it cannot play. */
gboolean ac_vgm_check (GBytes *bytes, const char **notice, GError **error);
