/* What is known about a sound, in words. */
#pragma once

#include "edits/ac-song.h"
#include "media/sound/ac-samples.h"

#include <gtk/gtk.h>

/* "44.1 kHz · stereo · 1:32" */
char *ls_sound_describe_format (AcSamples *samples, gboolean is_sampled);
/* Where the loop point comes from, and what is wrong with it. */
char *ls_sound_describe_loop (AcSamples *samples, const AcSong *song, gboolean can_edit);
/* Replaces the grid's content with the song's MUSICDEF entry and the tags. FALSE if there is
 * nothing to show. */
gboolean ls_sound_fill_facts (GtkGrid *grid, AcSamples *samples, const AcSong *song);
