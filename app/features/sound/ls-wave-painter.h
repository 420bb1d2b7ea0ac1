/* Draws a stretch of a sound under a ruler. Times are in seconds. */
#pragma once

#include "media/sound/ac-peaks.h"

#include <gtk/gtk.h>

typedef struct
{
  double start; /* of what is in view */
  double span;
  double cursor;
  double loop; /* below 0 for no marker */
  guint rate;
  gboolean has_wave; /* else there is only a time line */
  AcPeaks whole;
  AcPeaks detail; /* used where it reaches */
} LsWaveScene;

#define LS_WAVE_RULER_HEIGHT 24
/* The loop marker's flag, which lies to its right just under the ruler. */
#define LS_WAVE_FLAG_SIZE 22

void ls_wave_paint (const LsWaveScene *scene, GtkWidget *widget, GtkSnapshot *snapshot);
