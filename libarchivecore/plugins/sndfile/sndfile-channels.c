#include "sndfile-private.h"

/* For each number of channels, where WAV has each of Ogg's. */
static const guint8 places[AC_MAX_CHANNELS + 1][AC_MAX_CHANNELS] = {
  [3] = { 0, 2, 1 },          [4] = { 0, 1, 2, 3 },          [5] = { 0, 2, 1, 3, 4 },
  [6] = { 0, 2, 1, 4, 5, 3 }, [7] = { 0, 2, 1, 5, 6, 4, 3 }, [8] = { 0, 2, 1, 6, 7, 4, 5, 3 },
};

static void
reorder (float *frames, gsize count, guint channels, gboolean to_ogg)
{
  float before[AC_MAX_CHANNELS];

  for (; channels > 2 && count > 0; count--, frames += channels)
    {
      memcpy (before, frames, channels * sizeof *frames);
      for (guint i = 0; i < channels; i++)
        if (to_ogg)
          frames[i] = before[places[channels][i]];
        else
          frames[places[channels][i]] = before[i];
    }
}

void
channels_from_ogg (float *frames, gsize count, guint channels)
{
  reorder (frames, count, channels, FALSE);
}

void
channels_to_ogg (float *frames, gsize count, guint channels)
{
  reorder (frames, count, channels, TRUE);
}
