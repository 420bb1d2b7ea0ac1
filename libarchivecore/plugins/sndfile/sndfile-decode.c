#include "sndfile-private.h"

#include "media/sound/ac-loop.h"
#include "media/sound/ac-ogg.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

#define MAX_VORBIS_BLOCK 8192

/* A chained Ogg is several files, played in a row. Any other sound is one. */
typedef struct
{
  AcSamples parent;
  GPtrArray *links; /* GBytes */
  guint64 starts[AC_MAX_OGG_LINKS];
  guint current;
  MemoryFile memory;
  SNDFILE *file;
  SF_INFO info;
  gboolean cut_off;
  gboolean faulted; /* since the last seek */
} Decoder;

static gboolean
open_link (Decoder *self, guint link, GError **error)
{
  g_clear_pointer (&self->file, sf_close);
  self->current = link;
  self->memory = (MemoryFile){ .bytes = self->links->pdata[link] };
  self->info = (SF_INFO){ 0 };
  self->file = memory_file_open (&self->memory, &self->info, error);
  return self->file != NULL;
}

/* libsndfile may stop at damage, or step over it, and say nothing. FLAC and Ogg state their length,
 * so that is how it shows. Some encoders misstate an Ogg's by up to a block. */
static gboolean
is_short (Decoder *self, guint64 missing)
{
  int container = self->info.format & SF_FORMAT_TYPEMASK;

  if (missing == 0 || container != SF_FORMAT_OGG)
    return missing > 0 && container == SF_FORMAT_FLAC;

  for (guint i = 0; i < self->links->len; i++)
    if (!ac_ogg_is_intact (self->links->pdata[i]))
      return TRUE;
  return missing > MAX_VORBIS_BLOCK;
}

static gboolean
check_complete (Decoder *self, GError **error)
{
  guint64 missing = self->parent.length - MIN (self->parent.position, self->parent.length);

  if (self->cut_off)
    return ac_samples_fail_cut_off (&self->parent, error);
  if (is_short (self, missing))
    return ac_fail (error, AC_ERROR_CORRUPT,
                    _ ("The sound is damaged: %.2f seconds of it cannot be decoded"),
                    (double) missing / self->parent.rate);
  return !self->faulted
         || ac_fail (error, AC_ERROR_CORRUPT,
                     _ ("The sound is damaged: part of it cannot be decoded"));
}

/* Damage is reported at the end, so that all that can be played is. */
static gssize
decoder_read (AcSamples *samples, float *frames, gsize count, GError **error)
{
  Decoder *self = (Decoder *) samples;

  while (self->file != NULL)
    {
      sf_count_t got = sf_readf_float (self->file, frames, (sf_count_t) count);

      /* A fault just after the last frame is a tag that the decoder does not know. */
      self->faulted |= sf_error (self->file) != SF_ERR_NO_ERROR
                       && samples->position + MAX (got, 0) != samples->length;
      if (got > 0 && (self->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG)
        channels_from_ogg (frames, got, samples->channels);
      if (got > 0)
        return got;
      if (self->current + 1 == self->links->len)
        break;
      if (!open_link (self, self->current + 1, error))
        return -1;
    }
  return check_complete (self, error) ? 0 : -1;
}

/* For codecs that cannot seek, such as GSM, and for damaged files. */
static void
skip_frames (Decoder *self, guint64 count)
{
  float unused[512 * AC_MAX_CHANNELS];

  for (sf_count_t got = 1; count > 0 && got > 0; count -= got)
    got = sf_readf_float (self->file, unused, (sf_count_t) MIN (count, 512));
}

/* In Vorbis, libsndfile 1.2 lands in the wrong place after a short seek forward, or one into the
 * last page. Returns a frame up to `frame` that it will get right. */
static guint64
prepare_seek (Decoder *self, guint64 frame)
{
  guint64 last_page;

  if ((self->info.format & SF_FORMAT_SUBMASK) != SF_FORMAT_VORBIS)
    return frame;

  sf_seek (self->file, 0, SEEK_SET);
  last_page = ac_ogg_find_last_page (self->links->pdata[self->current]);
  return MIN (frame, last_page - MIN (last_page, MAX_VORBIS_BLOCK));
}

static gboolean
decoder_seek (AcSamples *samples, guint64 frame, GError **error)
{
  Decoder *self = (Decoder *) samples;
  guint link = self->links->len - 1;
  guint64 near;

  self->faulted = FALSE;
  while (self->starts[link] > frame)
    link--;
  if ((link != self->current || self->file == NULL) && !open_link (self, link, error))
    return FALSE;

  frame -= self->starts[link];
  near = prepare_seek (self, frame);
  if (sf_seek (self->file, (sf_count_t) near, SEEK_SET) != (sf_count_t) near)
    {
      near = 0;
      if (!open_link (self, link, error))
        return FALSE;
    }
  skip_frames (self, frame - near);
  return TRUE;
}

static void
decoder_finalize (AcSamples *samples)
{
  Decoder *self = (Decoder *) samples;

  g_clear_pointer (&self->file, sf_close);
  g_clear_pointer (&self->links, g_ptr_array_unref);
}

/* Where the size of a WAV's data chunk is stored, or 0. */
static gsize
find_data_size (AcCursor cursor)
{
  const guint8 *id;

  ac_cursor_seek (&cursor, 12);
  while ((id = ac_cursor_take (&cursor, 8)) != NULL)
    {
      guint64 size = ac_le32 (id + 4);

      if (memcmp (id, "data", 4) == 0)
        return cursor.at - 4;
      ac_cursor_take (&cursor, size + size % 2);
    }
  return 0;
}

/* Recorders that were cut short, or that wrote to a pipe, leave the sizes wrong or zero. */
static GBytes *
repair_wav (GBytes *wav)
{
  AcCursor cursor = ac_cursor_for_bytes (wav);
  gsize at = find_data_size (cursor);
  gsize present = cursor.size - at - 4;
  guint32 claimed = at > 0 ? ac_le32 (cursor.data + at) : 0;
  guint8 *copy;

  if (at == 0 || (ac_le32 (cursor.data + 4) == cursor.size - 8 && claimed <= present))
    return g_bytes_ref (wav);

  copy = g_memdup2 (cursor.data, cursor.size);
  ac_store_le (copy + 4, cursor.size - 8, 4);
  if (claimed == 0 || claimed > present)
    ac_store_le (copy + at, present, 4);
  return g_bytes_new_take (copy, cursor.size);
}

static gboolean
starts_with (GBytes *bytes, const char *signature)
{
  return g_bytes_get_size (bytes) >= 12
         && memcmp (g_bytes_get_data (bytes, NULL), signature, 4) == 0;
}

static GPtrArray *
split_links (GBytes *bytes, GError **error)
{
  GPtrArray *links;

  if (starts_with (bytes, "OggS"))
    return ac_ogg_split (bytes, error);

  links = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_ptr_array_add (links, starts_with (bytes, "RIFF") ? repair_wav (bytes) : g_bytes_ref (bytes));
  return links;
}

/* Takes the format from the first link and adds up the lengths. */
static gboolean
measure_links (Decoder *self, GError **error)
{
  AcSamples *samples = &self->parent;

  for (guint i = 0; i < self->links->len; i++)
    {
      if (!open_link (self, i, error))
        return FALSE;
      if (i == 0)
        {
          samples->rate = self->info.samplerate;
          samples->channels = self->info.channels;
        }
      else if (samples->rate != (guint) self->info.samplerate
               || samples->channels != (guint) self->info.channels)
        return ac_fail (error, AC_ERROR_UNSUPPORTED,
                        _ ("The Ogg chains sounds of different rates or channels"));

      self->starts[i] = samples->length;
      if (self->info.frames > 0 && self->info.frames <= G_MAXUINT32)
        samples->length += self->info.frames;
    }
  return ac_samples_check_format (samples, error)
         && (self->current == 0 || open_link (self, 0, error));
}

static guint
count_bits (const SF_INFO *info)
{
  switch (info->format & SF_FORMAT_SUBMASK)
    {
    case SF_FORMAT_PCM_S8:
    case SF_FORMAT_PCM_U8:
      return 8;
    case SF_FORMAT_PCM_24:
    case SF_FORMAT_PCM_32:
    case SF_FORMAT_FLOAT:
    case SF_FORMAT_DOUBLE:
      return 24;
    default:
      return 16;
    }
}

static void
read_ogg_tags (AcSamples *samples, GBytes *ogg)
{
  g_autoptr (GPtrArray) comments = ac_ogg_read_comments (ogg, NULL);

  for (guint i = 0; comments != NULL && i < comments->len; i++)
    {
      g_auto (GStrv) parts = g_strsplit (comments->pdata[i], "=", 2);

      if (parts[0] != NULL)
        ac_samples_add_tag (samples, parts[0], parts[1]);
    }
}

static void
read_other_tags (Decoder *self)
{
  static const struct
  {
    int id;
    const char *key;
  } keys[] = {
    { SF_STR_TITLE, "TITLE" },         { SF_STR_ARTIST, "ARTIST" },
    { SF_STR_ALBUM, "ALBUM" },         { SF_STR_TRACKNUMBER, "TRACKNUMBER" },
    { SF_STR_DATE, "DATE" },           { SF_STR_GENRE, "GENRE" },
    { SF_STR_COPYRIGHT, "COPYRIGHT" }, { SF_STR_LICENSE, "LICENSE" },
    { SF_STR_COMMENT, "COMMENT" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    ac_samples_add_tag (&self->parent, keys[i].key, sf_get_string (self->file, keys[i].id));
}

AcSamples *
sndfile_decode (GBytes *bytes, GError **error)
{
  static const AcSamplesClass decoder = { decoder_read, decoder_seek, NULL, decoder_finalize };
  g_autoptr (AcSamples) samples = ac_samples_new (&decoder, sizeof (Decoder), 0, 0);
  Decoder *self = (Decoder *) samples;

  self->links = split_links (bytes, error);
  if (self->links == NULL || !measure_links (self, error))
    return NULL;

  self->cut_off = starts_with (bytes, "OggS") && ac_ogg_is_cut_off (bytes);
  samples->bits = count_bits (&self->info);
  samples->loop = ac_loop_read (bytes).seconds;
  if (starts_with (bytes, "OggS"))
    read_ogg_tags (samples, bytes);
  else
    read_other_tags (self);
  return g_steal_pointer (&samples);
}
