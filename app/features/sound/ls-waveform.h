/* A sound over time, to zoom, scroll and point at. Times are in seconds.
 *
 * Signals:
 *   seek (double time)
 *   loop-dragged (double time, gboolean dropped) */
#pragma once

#include "media/sound/ac-samples.h"

#include <gtk/gtk.h>

#define LS_TYPE_WAVEFORM (ls_waveform_get_type ())
G_DECLARE_FINAL_TYPE (LsWaveform, ls_waveform, LS, WAVEFORM, GtkWidget)

/* Shows `sound`, whose format `samples` gives, and measures it in the background unless `peaks` is
 * given. With a NULL `sound` there is only a time line. */
void ls_waveform_set_sound (LsWaveform *self, AcBlob *sound, AcSamples *samples, GBytes *peaks,
                            gboolean keep_view);
void ls_waveform_clear (LsWaveform *self);
/* What is in view, for a scrollbar. */
GtkAdjustment *ls_waveform_get_adjustment (LsWaveform *self);

/* The view follows a cursor that moves out of it. */
void ls_waveform_set_cursor (LsWaveform *self, double time);
/* Below 0 for no marker. */
void ls_waveform_set_loop (LsWaveform *self, double time, gboolean can_drag);
/* About the cursor, or the loop marker while the cursor is at the start. 0 shows everything. */
void ls_waveform_zoom (LsWaveform *self, double factor);
