#include "media/sound/ac-loop.h"

#include "media/sound/ac-ogg.h"
#include "media/sound/ac-samples.h"
#include "media/sound/ac-sound-types.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The game counts LOOPPOINT at 44.1 kHz whatever the song's rate, and adds a millisecond. */
#define GAME_SAMPLE_OFFSET 44.1
#define VORBIS_PACKET_OFFSET 28
#define VORBIS_RATE_OFFSET 40

static gboolean
take (const char **at, const char *end, const char *word)
{
  gsize size = strlen (word);

  if ((gsize) (end - *at) < size || memcmp (*at, word, size) != 0)
    return FALSE;
  *at += size;
  return TRUE;
}

/* Reads on for as long as there are digits, as the game does, even past the end of a tag. */
static gint32
read_number (const char *at, const char *end)
{
  g_autofree char *digits = g_strndup (at, MIN (end - at, 32));
  gint64 number = g_ascii_strtoll (digits, NULL, 10);

  return (gint32) number;
}

static AcLoop
loop_from_samples (gint32 value)
{
  return (AcLoop){ AC_LOOP_SAMPLES, value, (value + GAME_SAMPLE_OFFSET) / AC_MIXER_RATE };
}

AcLoop
ac_loop_read (GBytes *song)
{
  gsize size;
  const char *at = g_bytes_get_data (song, &size);
  const char *end = size > 0 ? at + size : at;

  while (at != end && (at = memchr (at, 'L', end - at)) != NULL)
    {
      if (take (&at, end, "LOOP"))
        {
          gint32 value;

          if (take (&at, end, "POINT="))
            return loop_from_samples (read_number (at, end));
          if (take (&at, end, "MS=") && (value = read_number (at, end)) != 0)
            return (AcLoop){ AC_LOOP_MILLISECONDS, value, value / 1000.0 };
        }
      at += at != end;
    }
  return (AcLoop){ AC_LOOP_NONE };
}

/* From a Vorbis stream's first packet, which is all of its first page; else 0. */
static guint
read_rate (GBytes *song)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (song, &size);

  return size >= VORBIS_RATE_OFFSET + 4 && memcmp (data + VORBIS_PACKET_OFFSET, "\1vorbis", 7) == 0
             ? ac_le32 (data + VORBIS_RATE_OFFSET)
             : 0;
}

AcLoop
ac_loop_read_tags (GBytes *song)
{
  guint rate = read_rate (song);
  g_autoptr (GPtrArray) comments = rate > 0 ? ac_ogg_read_comments (song, NULL) : NULL;

  for (guint i = 0; comments != NULL && i < comments->len; i++)
    {
      const char *at = comments->pdata[i], *end = at + strlen (at);
      gboolean is_samples = take (&at, end, "LOOPPOINT=");
      char *rest;
      gint64 value;

      if (!is_samples && !take (&at, end, "LOOPMS="))
        continue;
      value = g_ascii_strtoll (at, &rest, 10);
      if (rest > at && value == (gint32) value)
        return (AcLoop){ is_samples ? AC_LOOP_SAMPLES : AC_LOOP_MILLISECONDS, (gint32) value,
                         (double) value / (is_samples ? rate : 1000), .is_by_tags = TRUE };
    }
  return (AcLoop){ AC_LOOP_NONE };
}

char *
ac_loop_dup_tag (const AcLoop *loop)
{
  static const char *const formats[] = { NULL, "LOOPPOINT=%d", "LOOPMS=%d", "LoopMS = %d" };

  return loop->origin != AC_LOOP_NONE ? g_strdup_printf (formats[loop->origin], loop->value) : NULL;
}

AcLoop
ac_loop_at (double seconds)
{
  double value = round (seconds * AC_MIXER_RATE - GAME_SAMPLE_OFFSET);

  return seconds > 0 ? loop_from_samples ((gint32) CLAMP (value, 0, G_MAXINT32))
                     : (AcLoop){ AC_LOOP_NONE };
}

AcLoop
ac_loop_in_game (AcLoop loop, const AcType *type)
{
  if (loop.seconds > 0
      && (g_str_equal (type->mime, AC_TYPE_WAV) || g_str_equal (type->mime, AC_TYPE_AIFF)))
    {
      /* Nobody hears the millisecond that the game adds to a tag. */
      loop.is_rounded = loop.seconds - floor (loop.seconds) > 0.002;
      loop.seconds = floor (loop.seconds);
    }
  return loop;
}

gboolean
ac_loop_can_write (const AcType *type)
{
  return g_str_equal (type->mime, AC_TYPE_OGG) || g_str_equal (type->mime, AC_TYPE_OPUS);
}

/* Cuts out each `key` and its number. Modders often put them inside a COMMENT. */
static void
cut_loop_points (char *comment, const char *key)
{
  char *out = comment;

  for (const char *in = comment; *in != '\0';)
    if (strncmp (in, key, strlen (key)) == 0)
      in += strlen (key) + strspn (in + strlen (key), " -0123456789");
    else
      *out++ = *in++;
  *out = '\0';
}

/* Returns whether anything is left worth keeping. */
static gboolean
strip_comment (char *comment)
{
  gsize size = strlen (comment);
  const char *value;

  if (g_ascii_strncasecmp (comment, "LOOPPOINT=", 10) == 0
      || g_ascii_strncasecmp (comment, "LOOPMS=", 7) == 0)
    return FALSE;

  cut_loop_points (comment, "LOOPPOINT=");
  cut_loop_points (comment, "LOOPMS=");
  value = strchr (comment, '=');
  return strlen (comment) == size || (value != NULL && value[1] != '\0');
}

static void
set_comment (GPtrArray *comments, AcLoop loop)
{
  g_autofree char *tag = ac_loop_dup_tag (&loop);
  gboolean digit_follows;

  for (guint i = comments->len; i-- > 0;)
    if (!strip_comment (comments->pdata[i]))
      g_ptr_array_remove_index (comments, i);
  if (tag == NULL)
    return;

  /* It goes first, where no page boundary can split it. The low byte of the next comment's length
   * then follows it, and the game would read that as one more digit. */
  digit_follows = comments->len > 0 && g_ascii_isdigit (strlen (comments->pdata[0]) & 0xff);
  g_ptr_array_insert (comments, 0, g_strconcat (tag, digit_follows ? " " : "", NULL));
}

void
ac_loop_set_comment (GPtrArray *comments, double seconds)
{
  set_comment (comments, ac_loop_at (seconds));
}

static gboolean
check_inside (AcBlob *song, double seconds, GError **error)
{
  g_autoptr (AcSamples) samples = ac_decode_blob (song, NULL, AC_TYPE_SAMPLES, NULL, error);
  g_autofree char *length = NULL;

  if (samples == NULL)
    return FALSE;
  if (seconds == 0 || (seconds > 0 && seconds < ac_samples_get_seconds (samples)))
    return TRUE;

  length = ac_time_format (ac_samples_get_seconds (samples), 3);
  return ac_fail (error, AC_ERROR_INVALID,
                  _ ("The loop point must lie before the song’s end, at %s"), length);
}

static AcBlob *
write_loop (AcBlob *song, double seconds, gboolean by_tags, GError **error)
{
  AcLoop (*read) (GBytes *) = by_tags ? ac_loop_read_tags : ac_loop_read;
  AcLoop loop = ac_loop_at (seconds);
  g_autoptr (GBytes) before = NULL;
  g_autoptr (GBytes) after = NULL;
  g_autoptr (GPtrArray) comments = NULL;

  if (by_tags ? !g_str_equal (ac_blob_get_type (song)->mime, AC_TYPE_OGG)
              : !ac_loop_can_write (ac_blob_get_type (song)))
    {
      ac_fail (error, AC_ERROR_INVALID,
               _ ("A loop point can be written only to an Ogg; convert the song first"));
      return NULL;
    }
  if (!check_inside (song, seconds, error) || (before = ac_blob_read (song, error)) == NULL
      || (comments = ac_ogg_read_comments (before, error)) == NULL)
    return NULL;

  if (by_tags && seconds > 0 && read_rate (before) > 0)
    {
      loop.value = (gint32) MIN (round (seconds * read_rate (before)), G_MAXINT32);
      loop.seconds = (double) loop.value / read_rate (before);
    }
  if (read (before).seconds == loop.seconds)
    return ac_blob_ref (song);

  set_comment (comments, loop);
  after = ac_ogg_write_comments (before, comments, error);
  if (after == NULL)
    return NULL;

  if (read (after).seconds != loop.seconds)
    {
      ac_fail (
          error, AC_ERROR_INVALID,
          _ ("The game would use another loop point, which lies outside the song’s tags; convert it to WAV and back to Ogg first"));
      return NULL;
    }
  return ac_blob_new (after);
}

AcBlob *
ac_loop_write (AcBlob *song, double seconds, GError **error)
{
  return write_loop (song, seconds, FALSE, error);
}

AcBlob *
ac_loop_write_tags (AcBlob *song, double seconds, GError **error)
{
  return write_loop (song, seconds, TRUE, error);
}

gboolean
ac_time_parse (const char *text, double *seconds, GError **error)
{
  g_autoptr (GRegex) pattern = g_regex_new (
      "^\\s*(?:([0-9]{1,6}):)?([0-9]{1,9})(?:[.,]([0-9]{1,9}))?\\s*$", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *minutes = NULL;
  g_autofree char *rest = NULL;

  if (!g_regex_match (pattern, text, 0, &match))
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("Give the time as seconds or as minutes:seconds, such as 12.5 or 1:02.5"));

  minutes = g_match_info_fetch (match, 1);
  rest = g_match_info_expand_references (match, "\\2.\\g<3>0", NULL);
  *seconds = 60 * g_ascii_strtod (minutes, NULL) + g_ascii_strtod (rest, NULL);
  return TRUE;
}

char *
ac_time_format (double seconds, guint decimals)
{
  gint64 scale = llround (pow (10, decimals));
  gint64 ticks = llround (fabs (seconds) * (double) scale);
  int whole = (int) MIN (ticks / scale, G_MAXINT);
  GString *text = g_string_new (seconds < 0 ? "-" : "");

  g_string_append_printf (text, "%d:%02d", whole / 60, whole % 60);
  if (decimals > 0)
    g_string_append_printf (text, ".%0*d", (int) decimals, (int) (ticks % scale));
  return g_string_free (text, FALSE);
}
