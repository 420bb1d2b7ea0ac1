/* The sound viewer's loop point: its marker on the waveform, its entry, and writing it. */
#pragma once

#include "features/sound/ls-sound-content.h"
#include "features/sound/ls-waveform.h"
#include "shell/ls-viewer.h"

#define LS_TYPE_LOOP_EDITOR (ls_loop_editor_get_type ())
G_DECLARE_FINAL_TYPE (LsLoopEditor, ls_loop_editor, LS, LOOP_EDITOR, AdwBin)

/* Once. The viewer holds both the editor and the waveform. */
void ls_loop_editor_attach (LsLoopEditor *self, LsViewer *viewer, LsWaveform *waveform);
/* `content` is lent until the next call, and may be NULL. */
void ls_loop_editor_show (LsLoopEditor *self, LsSoundContent *content);
/* As one undo step. 0 removes the loop point. */
void ls_loop_editor_set (LsLoopEditor *self, double seconds);
/* Sets the time that the user has typed, if any. */
void ls_loop_editor_apply_typed (LsLoopEditor *self);
