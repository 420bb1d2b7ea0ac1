/* Plays a sound or song, and edits its loop point. Its actions are in the group "sound". */
#pragma once

#include "shell/ls-viewer.h"

#define LS_TYPE_SOUND_VIEWER (ls_sound_viewer_get_type ())
G_DECLARE_FINAL_TYPE (LsSoundViewer, ls_sound_viewer, LS, SOUND_VIEWER, LsViewer)

extern const LsViewerInfo ls_sound_viewer_info;

gboolean ls_sound_viewer_is_playing (LsSoundViewer *self);
/* Of a file that holds several songs, from 0. */
guint ls_sound_viewer_get_track (LsSoundViewer *self);
