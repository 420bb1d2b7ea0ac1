/* What the games built on SRB2 share of starting it. */
#pragma once

#include "play/ac-play-profile.h"

/* Members of an AcPlayProfile. */
gboolean ac_srb2_play_add_arguments (AcLaunch *launch, GError **error);
char *ac_srb2_play_read_line (AcPlayLog *log, const char *line);
char *ac_srb2_play_locate (AcPlayLog *log, AcPlayMessage *message, const char *text);
