#include "profiles/srb2/templates/ac-template-sounds.h"

#include "hooks/ac-convert.h"
#include "media/sound/ac-loop.h"
#include "model/ac-cursor.h"

#include <math.h>

#define RATE 22050
#define STEP 0.2 /* seconds: an eighth note */
#define STEPS_IN_BAR 8
#define REST (-99)

/* Semitones above the A at 440 Hz. The first bar is the introduction. */
static const int melody[][STEPS_IN_BAR] = {
  { REST, REST, REST, REST, REST, -5, -3, -1 },
  { 0, REST, 3, 7, 5, 3, 2, 3 },
  { 0, REST, -4, 0, 3, REST, 8, 7 },
  { 7, 3, -2, 3, 7, 10, 8, 7 },
  { 5, REST, 2, -2, 2, 5, 3, 2 },
};
static const int bass[] = { -29, -24, -28, -21, -26 };

static double
ring (double time)
{
  /* Struck metal: overtones that are no multiples of each other, the high ones dying first. */
  static const double pitches[] = { 880, 1397, 2311, 3520 };
  double sum = 0;

  for (guint i = 0; i < G_N_ELEMENTS (pitches); i++)
    sum += sin (2 * G_PI * pitches[i] * time) * exp (-time * (5 + 4 * i));
  return sum / 4.5;
}

static double
phase (int note, double time)
{
  return fmod (440 * exp2 (note / 12.0) * time, 1);
}

static double
play_song (double time)
{
  guint step = (guint) (time / STEP);
  guint bar = MIN (step / STEPS_IN_BAR, G_N_ELEMENTS (melody) - 1);
  int note = melody[bar][step % STEPS_IN_BAR];
  double since = time - step * STEP;
  double envelope = MIN (since * 200, 1) * (1 - since / STEP);
  double sum =
      envelope * (fabs (phase (bass[bar] + (step % 2 ? 12 : 0), since) - 0.5) * 1.4 - 0.35);

  if (note != REST)
    sum += envelope * (phase (note, since) < 0.25 ? 0.27 : -0.09);
  if (step % 4 == 2 || (bar == 0 && step % 2 == 0))
    sum += 0.4 * ring (since) * (1 - since / STEP);
  return sum;
}

static AcBlob *
record (double (*play) (double time), double seconds)
{
  guint count = (guint) lround (seconds * RATE);
  g_autoptr (GByteArray) sound = g_byte_array_sized_new (count + 8);

  ac_append_le (sound, 3, 2);
  ac_append_le (sound, RATE, 2);
  ac_append_le (sound, count, 4);
  for (guint i = 0; i < count; i++)
    ac_append_le (sound, lround (128 + 127 * play ((double) i / RATE)), 1);
  return ac_blob_new_copy (sound->data, sound->len);
}

AcBlob *
ac_template_build_clang (void)
{
  return record (ring, 0.9);
}

AcBlob *
ac_template_build_song (GError **error)
{
  guint n_bars = G_N_ELEMENTS (melody);
  g_autoptr (AcBlob) samples = record (play_song, n_bars * STEPS_IN_BAR * STEP);
  g_autoptr (AcBlob) ogg = ac_convert_blob (samples, AC_TYPE_DMX, AC_TYPE_OGG, NULL, error);

  return ogg != NULL ? ac_loop_write (ogg, STEPS_IN_BAR * STEP, error) : NULL;
}
