#include "widgets/ls-audio.h"

#include "media/sound/ac-sound-filters.h"

#include <SDL.h>
#include <glib/gi18n.h>
#include <math.h>

#define BUFFER_FRAMES 1024
#define UNLIMITED G_MAXUINT64

/* What the window asks for, and what the device's thread has got to. */
typedef struct
{
  double position;
  double loop;
  guint64 remaining; /* frames of output, or UNLIMITED */
  gboolean repeating;
  guint request; /* counts seeks and starts */
} Transport;

struct LsVoice
{
  /* Under `lock`. */
  Transport transport;
  GError *error;

  /* The device thread's own. Decoding and seeking can be slow, so they hold no lock. */
  AcSamples *source;
  AcSamples *repeated;
  AcSamples *output;
  int repeating;
  guint served;
};

static GMutex lock;
static LsVoice *playing;
static GMutex device_lock;
static int device;

static void
voice_clear (gpointer data)
{
  LsVoice *self = data;

  g_clear_pointer (&self->output, ac_samples_free);
  g_clear_pointer (&self->repeated, ac_samples_free);
  ac_samples_free (self->source);
  g_clear_error (&self->error);
}

static gboolean
restart (LsVoice *self, double seconds, GError **error)
{
  g_clear_pointer (&self->output, ac_samples_free);
  g_clear_pointer (&self->repeated, ac_samples_free);
  if (!ac_samples_seek (self->source, (guint64) llround (seconds * self->source->rate), error))
    return FALSE;

  self->repeated = ac_samples_new_repeating (self->source, &self->repeating);
  self->output = ac_samples_new_converted (self->repeated, AC_MIXER_RATE, 2, error);
  return self->output != NULL;
}

/* Returns how many frames it filled. */
static gsize
render (LsVoice *self, const Transport *transport, gint16 *out, gsize count, GError **error)
{
  float frames[2 * BUFFER_FRAMES];
  gssize got;

  self->source->loop = transport->loop;
  self->repeating = transport->repeating || transport->remaining != UNLIMITED;
  if ((self->output == NULL || self->served != transport->request)
      && !restart (self, transport->position, error))
    return 0;

  self->served = transport->request;
  got = ac_samples_read (self->output, frames, MIN (count, transport->remaining), error);
  for (gssize i = 0; i < 2 * got; i++)
    out[i] = (gint16) ac_sample_to_int (frames[i], 16);
  return MAX (got, 0);
}

/* Under `lock`. */
static void
advance (LsVoice *self, gsize got, gboolean ended, GError *error)
{
  Transport *transport = &self->transport;

  transport->position = (double) self->source->position / self->source->rate;
  if (transport->remaining != UNLIMITED)
    transport->remaining -= got;
  if (ended && transport->remaining != 0)
    transport->position = 0;
  if (ended && playing == self)
    playing = NULL;
  if (self->error == NULL && error != NULL)
    self->error = g_error_copy (error);
}

static void
fill_block (gint16 *out, gsize count)
{
  g_autoptr (GError) error = NULL;
  Transport transport;
  LsVoice *voice;
  gsize got;

  g_mutex_lock (&lock);
  voice = playing != NULL ? g_atomic_rc_box_acquire (playing) : NULL;
  transport = voice != NULL ? voice->transport : (Transport){ 0 };
  g_mutex_unlock (&lock);
  if (voice == NULL)
    return;

  got = render (voice, &transport, out, count, &error);

  g_mutex_lock (&lock);
  if (voice->transport.request == transport.request)
    advance (voice, got, got < count, error);
  g_mutex_unlock (&lock);
  g_atomic_rc_box_release_full (voice, voice_clear);
}

static void
fill_buffer (void *unused, Uint8 *stream, int size)
{
  gint16 *out = (gint16 *) (gpointer) stream;
  gsize count = size / (2 * sizeof *out);

  memset (stream, 0, size);
  for (gsize at = 0; at < count; at += BUFFER_FRAMES)
    fill_block (out + 2 * at, MIN (count - at, BUFFER_FRAMES));
}

gboolean
ls_audio_is_open (void)
{
  SDL_AudioDeviceID id = g_atomic_int_get (&device);

  /* An unplugged device counts as stopped. */
  return id != 0 && SDL_GetAudioDeviceStatus (id) == SDL_AUDIO_PLAYING;
}

static void
close_device (void)
{
  SDL_AudioDeviceID id = g_atomic_int_exchange (&device, 0);

  if (id != 0)
    SDL_CloseAudioDevice (id);
  if (SDL_WasInit (SDL_INIT_AUDIO))
    SDL_Quit ();
}

gboolean
ls_audio_open (GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&device_lock);
  SDL_AudioSpec format = { .freq = AC_MIXER_RATE,
                           .format = AUDIO_S16SYS,
                           .channels = 2,
                           .samples = BUFFER_FRAMES,
                           .callback = fill_buffer };
  SDL_AudioDeviceID id = 0;

  if (ls_audio_is_open ())
    return TRUE;

  close_device ();
  /* SDL would otherwise take over SIGTERM. */
  SDL_SetHint (SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint (SDL_HINT_AUDIO_DEVICE_APP_NAME, "Lumpsmith");
  if (SDL_InitSubSystem (SDL_INIT_AUDIO) == 0)
    id = SDL_OpenAudioDevice (NULL, FALSE, &format, NULL, 0);
  if (id == 0)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("No sound device is available (%s)"),
                   SDL_GetError ());
      close_device ();
    }
  else
    SDL_PauseAudioDevice (id, FALSE);

  /* SDL frees what it keeps for a thread only if it started that thread. */
  SDL_TLSCleanup ();
  g_atomic_int_set (&device, (int) id);
  return id != 0;
}

void
ls_audio_close (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&device_lock);

  close_device ();
}

LsVoice *
ls_voice_new (AcSamples *samples)
{
  LsVoice *self = g_atomic_rc_box_new0 (LsVoice);

  self->source = samples;
  self->transport = (Transport){ .loop = samples->loop, .remaining = UNLIMITED };
  return self;
}

void
ls_voice_free (LsVoice *self)
{
  ls_voice_stop (self);
  g_atomic_rc_box_release_full (self, voice_clear);
}

void
ls_voice_play (LsVoice *self, double seconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  self->transport.remaining = seconds > 0 ? (guint64) (seconds * AC_MIXER_RATE) : UNLIMITED;
  self->transport.request++;
  playing = self;
}

void
ls_voice_stop (LsVoice *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  self->transport.request++;
  if (playing == self)
    playing = NULL;
}

void
ls_voice_take_over (LsVoice *self, LsVoice *other)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  self->transport.position = MIN (other->transport.position, ac_samples_get_seconds (self->source));
  self->transport.remaining = other->transport.remaining;
  if (playing == other)
    playing = self;
}

gboolean
ls_voice_is_playing (LsVoice *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return playing == self;
}

GError *
ls_voice_steal_error (LsVoice *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return g_steal_pointer (&self->error);
}

double
ls_voice_get_position (LsVoice *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return self->transport.position;
}

void
ls_voice_seek (LsVoice *self, double seconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  self->transport.position = CLAMP (seconds, 0, ac_samples_get_seconds (self->source));
  self->transport.request++;
}

void
ls_voice_set_loop (LsVoice *self, double seconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  self->transport.loop = seconds;
}

void
ls_voice_set_repeating (LsVoice *self, gboolean repeating)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  self->transport.repeating = repeating;
}
