/* Edits a picture's offsets: two numbers, presets, copy and paste. Changes show at once and become
 * one undo step after a pause.
 *
 * Signal: moved (int dx, int dy, gboolean whole_group), when the picture, or all of its group,
 * should be drawn that far from where its stored offsets put it. After ls_offsets_bar_set_target()
 * it is emitted again, with 0, 0 unless changes are still on their way. */
#pragma once

#include "media/picture/ac-offsets.h"
#include "shell/ls-tab.h"
#include "widgets/ls-canvas.h"

#define LS_TYPE_OFFSETS_BAR (ls_offsets_bar_get_type ())
G_DECLARE_FINAL_TYPE (LsOffsetsBar, ls_offsets_bar, LS, OFFSETS_BAR, GtkBox)

/* Call it from each show(), with the stored offsets. An `id` of 0 disables the bar. `mirrored` says
 * that the picture is drawn mirrored, so that moving it right raises its left offset. */
void ls_offsets_bar_set_target (LsOffsetsBar *self, LsTab *tab, AcId id, AcOffsets offsets,
                                gboolean mirrored);
/* The lumps that can move together, as a GArray of AcId, which is referenced; or NULL. With a
 * `label` ("All frames") the user chooses by a check box; without one they always do. */
void ls_offsets_bar_set_group (LsOffsetsBar *self, GArray *ids, const char *label);
/* Lets drags and arrow keys on the canvas move the target. */
void ls_offsets_bar_attach (LsOffsetsBar *self, LsCanvas *canvas);
