/* Telling MP3 frames by their headers, without decoding them. */
#pragma once

#include "model/ac-interfaces.h"

gboolean ac_mp3_probe (const AcProbe *probe);
/* Whether a run of frames, too long to be chance, starts anywhere in the bytes. */
gboolean ac_mp3_has_frames (const guint8 *data, gsize size);
/* How many frames a Xing or Info header in the first one says that there are; 0 if none does. */
guint32 ac_mp3_get_stated_frames (GBytes *mp3);
