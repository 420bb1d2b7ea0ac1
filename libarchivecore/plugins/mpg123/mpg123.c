/* MP3 to samples. libsndfile reads MP3 too, but guesses the length of one that states none from
 * its first frame, and stops there. */
#include "hooks/ac-plugin.h"
#include "media/sound/ac-loop.h"
#include "media/sound/ac-mp3.h"
#include "media/sound/ac-samples.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>
#include <mpg123.h>
#include <stdio.h>

/* A frame may keep its data in many small ones before it, and is silent without them. */
#define FRAMES_BEFORE_SEEK 32
/* Encoders disagree on whether the frame that holds the count, and a last short one, are in it. */
#define FRAMES_IN_DOUBT 2

typedef struct
{
  AcSamples parent;
  GBytes *bytes;
  AcCursor input;
  mpg123_handle *handle;
  gboolean cut_off;
} Decoder;

static ssize_t
input_read (void *input, void *data, size_t size)
{
  size = MIN (size, ac_cursor_left (input));
  if (size > 0)
    memcpy (data, ac_cursor_take (input, size), size);
  return (ssize_t) size;
}

static off_t
input_seek (void *user_data, off_t offset, int whence)
{
  AcCursor *input = user_data;
  gint64 origin = whence == SEEK_SET ? 0 : (gint64) (whence == SEEK_CUR ? input->at : input->size);

  if (offset < -origin)
    return -1;
  input->at = MIN ((guint64) origin + offset, input->size);
  return (off_t) input->at;
}

static gboolean
fail_decoding (Decoder *self, GError **error)
{
  return ac_fail (error, AC_ERROR_CORRUPT, _ ("Cannot decode the sound: %s"),
                  mpg123_strerror (self->handle));
}

/* The decoder gives up at a stretch that is not sound. That is the end if it is only a tag. */
static gboolean
check_complete (Decoder *self, GError **error)
{
  if (ac_mp3_has_frames (self->input.data + self->input.at, ac_cursor_left (&self->input)))
    return ac_fail (error, AC_ERROR_CORRUPT,
                    _ ("The sound is damaged: it cannot be decoded past %.1f seconds"),
                    (double) self->parent.position / self->parent.rate);
  return !self->cut_off || ac_samples_fail_cut_off (&self->parent, error);
}

static gssize
decoder_read (AcSamples *samples, float *frames, gsize count, GError **error)
{
  Decoder *self = (Decoder *) samples;
  gsize frame_size = samples->channels * sizeof *frames;
  size_t got = 0;
  int status;

  /* Only one format is allowed, so a new one changes nothing. */
  do
    status = mpg123_read (self->handle, frames, count * frame_size, &got);
  while (status == MPG123_NEW_FORMAT && got == 0);
  return got > 0 || check_complete (self, error) ? (gssize) (got / frame_size) : -1;
}

static gboolean
decoder_seek (AcSamples *samples, guint64 frame, GError **error)
{
  Decoder *self = (Decoder *) samples;

  return mpg123_seek (self->handle, (off_t) frame, SEEK_SET) >= 0 || fail_decoding (self, error);
}

static void
decoder_finalize (AcSamples *samples)
{
  Decoder *self = (Decoder *) samples;

  g_clear_pointer (&self->handle, mpg123_delete);
  g_clear_pointer (&self->bytes, g_bytes_unref);
}

/* Takes the format from the first frame, and the length from all of them. */
static gboolean
open_stream (Decoder *self)
{
  mpg123_handle *handle = self->handle;
  long rate;
  int channels, encoding;

  if (mpg123_param (handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT, 0) != MPG123_OK
      || mpg123_param (handle, MPG123_PREFRAMES, FRAMES_BEFORE_SEEK, 0) != MPG123_OK
      || mpg123_replace_reader_handle (handle, input_read, input_seek, NULL) != MPG123_OK
      || mpg123_open_handle (handle, &self->input) != MPG123_OK
      || mpg123_getformat (handle, &rate, &channels, &encoding) != MPG123_OK
      || encoding != MPG123_ENC_FLOAT_32 || mpg123_format_none (handle) != MPG123_OK
      || mpg123_format (handle, rate, channels, encoding) != MPG123_OK
      || mpg123_scan (handle) != MPG123_OK)
    return FALSE;

  self->parent.rate = rate;
  self->parent.channels = channels;
  self->parent.length = MAX (mpg123_length (handle), 0);
  self->cut_off =
      mpg123_framelength (handle) + FRAMES_IN_DOUBT < ac_mp3_get_stated_frames (self->bytes);
  return TRUE;
}

static void
add_tag (AcSamples *samples, const char *key, const mpg123_string *text)
{
  ac_samples_add_tag (samples, key, text != NULL && text->fill > 0 ? text->p : NULL);
}

/* A field of the old tag is Latin-1, padded with spaces or zeros. */
static void
add_old_tag (AcSamples *samples, const char *key, const char *field, gsize size)
{
  g_autofree char *text =
      g_convert (field, (gssize) strnlen (field, size), "UTF-8", "ISO-8859-1", NULL, NULL, NULL);

  ac_samples_add_tag (samples, key, text != NULL ? g_strchomp (text) : NULL);
}

static void
read_tags (Decoder *self)
{
  static const char *const keys[][2] = {
    { "TIT2", "TITLE" }, { "TPE1", "ARTIST" }, { "TALB", "ALBUM" }, { "TRCK", "TRACKNUMBER" },
    { "TYER", "DATE" },  { "TDRC", "DATE" },   { "TCON", "GENRE" }, { "TCOP", "COPYRIGHT" },
  };
  AcSamples *samples = &self->parent;
  mpg123_id3v1 *old = NULL;
  mpg123_id3v2 *tag = NULL;

  mpg123_id3 (self->handle, &old, &tag);
  for (guint i = 0; tag != NULL && i < G_N_ELEMENTS (keys); i++)
    for (gsize j = 0; j < tag->texts; j++)
      if (memcmp (tag->text[j].id, keys[i][0], 4) == 0)
        add_tag (samples, keys[i][1], &tag->text[j].text);
  add_tag (samples, "COMMENT", tag != NULL ? tag->comment : NULL);

  if (old == NULL || samples->tags->len > 0)
    return;
  add_old_tag (samples, "TITLE", old->title, sizeof old->title);
  add_old_tag (samples, "ARTIST", old->artist, sizeof old->artist);
  add_old_tag (samples, "ALBUM", old->album, sizeof old->album);
  add_old_tag (samples, "DATE", old->year, sizeof old->year);
  add_old_tag (samples, "COMMENT", old->comment, sizeof old->comment);
}

static AcResource *
convert (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  static const AcSamplesClass decoder = { decoder_read, decoder_seek, NULL, decoder_finalize };
  g_autoptr (AcSamples) samples = ac_samples_new (&decoder, sizeof (Decoder), 0, 0);
  Decoder *self = (Decoder *) samples;

  if ((self->bytes = ac_blob_read (input->blob, error)) == NULL)
    return NULL;

  self->input = ac_cursor_for_bytes (self->bytes);
  self->handle = mpg123_new (NULL, NULL);
  if (self->handle == NULL || !open_stream (self))
    {
      ac_fail (error, AC_ERROR_CORRUPT, _ ("The MP3 is damaged: no sound can be found in it"));
      return NULL;
    }

  samples->loop = ac_loop_read (self->bytes).seconds;
  read_tags (self);
  return ac_samples_to_resource (g_steal_pointer (&samples));
}

static const AcConverter converters[] = { { .id = "mp3-decode", .convert = convert }, { NULL } };

AC_PLUGIN (.converters = converters);
