#include "model/ac-filter.h"

#include "model/ac-blob-private.h"

#include <glib/gi18n-lib.h>

#define SMALLEST_ROOM 1024
#define USUAL_ROOM ((gsize) 256 << 10)
#define LARGEST_ROOM ((gsize) 32 << 20)

/* A converter's two buffers, each of `room` bytes. */
typedef struct
{
  const AcFilter *filter;
  AcBlob *input;
  guint64 size;
  guint64 offset; /* of the next byte to read */
  guint8 *in;
  guint8 *out;
  gsize room;
  gsize held;
  gsize used;
  guint64 wanted; /* still to come out; 0 ends the run */
} Feed;

static gboolean
fail_cut_off (const Feed *feed, GError **error)
{
  const char *codec = feed->filter->file_codec;

  return codec != NULL ? ac_fail (error, AC_ERROR_CORRUPT, _ ("The %s data is cut off"), codec)
                       : ac_fail (error, AC_ERROR_CORRUPT, _ ("Its data is cut off"));
}

static gboolean
fail_converting (const Feed *feed, const GError *cause, GError **error)
{
  const char *codec = feed->filter->file_codec;

  if (cause->domain == AC_ERROR)
    return ac_fail (error, cause->code, "%s", cause->message);
  /* As when zlib runs out of memory, which says nothing about the data. */
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_FAILED))
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("It could not be unpacked: %s"), cause->message);
  return codec != NULL
             ? ac_fail (error, AC_ERROR_CORRUPT, _ ("The %s data is damaged: %s"), codec,
                        cause->message)
             : ac_fail (error, AC_ERROR_CORRUPT, _ ("Its data is damaged: %s"), cause->message);
}

/* Keeps what the converter has not taken yet. */
static gboolean
refill (Feed *feed, GError **error)
{
  gsize kept = feed->held - feed->used;
  gsize count = MIN (feed->size - feed->offset, feed->room - kept);

  memmove (feed->in, feed->in + feed->used, kept);
  feed->used = 0;
  feed->held = kept + count;
  feed->offset += count;
  return ac_blob_read_into (feed->input, feed->offset - count, feed->in + kept, count, error);
}

/* Two of a converter's errors only ask for more input or more room. */
static gboolean
recover (Feed *feed, const GError *cause, GError **error)
{
  gboolean starved = g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT);

  if (starved && feed->offset == feed->size)
    return fail_cut_off (feed, error);
  if (starved && feed->held - feed->used < feed->room)
    return refill (feed, error);
  if (feed->room >= LARGEST_ROOM
      || !(starved || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NO_SPACE)))
    return fail_converting (feed, cause, error);
  feed->room *= 2;
  feed->in = g_realloc (feed->in, feed->room);
  feed->out = g_realloc (feed->out, feed->room);
  return refill (feed, error);
}

/* Archivers pad the last stream with zeros. */
static gboolean
find_next_stream (Feed *feed, GError **error)
{
  g_converter_reset (feed->filter->converter);
  for (;;)
    {
      while (feed->used < feed->held && feed->in[feed->used] == 0)
        feed->used++;
      if (feed->used < feed->held)
        return TRUE;
      if (feed->offset == feed->size)
        break;
      if (!refill (feed, error))
        return FALSE;
    }
  feed->wanted = 0;
  return TRUE;
}

static gboolean
step (Feed *feed, GError **error)
{
  const AcFilter *filter = feed->filter;
  g_autoptr (GError) cause = NULL;
  gsize taken = 0, made = 0;
  GConverterResult result = g_converter_convert (
      filter->converter, feed->in + feed->used, feed->held - feed->used, feed->out, feed->room,
      feed->offset == feed->size ? G_CONVERTER_INPUT_AT_END : 0, &taken, &made, &cause);

  if (result == G_CONVERTER_ERROR)
    return recover (feed, cause, error);
  feed->used += taken;
  made = MIN (made, feed->wanted);
  feed->wanted -= made;
  if (made > 0 && !filter->func (feed->out, made, filter->user_data, error))
    return FALSE;
  if (result != G_CONVERTER_FINISHED)
    return taken > 0 || made > 0 || fail_cut_off (feed, error);
  if (filter->file_codec != NULL)
    return find_next_stream (feed, error);
  feed->wanted = 0;
  return TRUE;
}

gboolean
ac_filter_run (const AcFilter *self, AcBlob *input, GError **error)
{
  guint64 wanted = self->wanted > 0 ? self->wanted : G_MAXUINT64;
  gsize room = CLAMP (wanted, SMALLEST_ROOM, USUAL_ROOM);
  Feed feed = { .filter = self,
                .input = input,
                .size = ac_blob_get_size (input),
                .in = g_malloc (room),
                .out = g_malloc (room),
                .room = room,
                .wanted = wanted };
  gboolean ok = TRUE;

  while (ok && feed.wanted > 0)
    ok = !g_cancellable_set_error_if_cancelled (self->cancellable, error)
         && (feed.used < feed.held || refill (&feed, error)) && step (&feed, error);
  g_free (feed.in);
  g_free (feed.out);
  return ok;
}
