#include "index/ac-facts.h"

#include "media/picture/ac-patch.h"
#include "media/picture/ac-png.h"

#include <libdeflate.h>

/* Larger lumps are streamed: audio needs no more than its head, and no picture is that large. */
#define MAX_WHOLE_AUDIO ((guint64) 4 << 20)
#define MAX_WHOLE ((guint64) 128 << 20)

static const char facts_key;

static AcContent
tell_audio (const guint8 head[AC_FACTS_HEAD_SIZE], guint64 size)
{
  static const char *const signatures[] = { "OggS", "RIFF", "fLaC", "ID3", "MThd" };

  for (guint i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (memcmp (head, signatures[i], strlen (signatures[i])) == 0)
      return AC_CONTENT_AUDIO;
  return size >= 8 && head[0] == 3 && head[1] == 0 ? AC_CONTENT_DOOM_SOUND : AC_CONTENT_OTHER;
}

static void
study_png (AcFacts *self, const guint8 *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  AcPngInfo info;

  self->content = AC_CONTENT_PNG;
  if (ac_png_inspect (data, size, &info, &error))
    {
      self->width = info.width;
      self->height = info.height;
      self->has_grab = info.grab != AC_GRAB_NONE;
      self->grab_is_lost =
          info.grab == AC_GRAB_LATE && (info.offsets.left != 0 || info.offsets.top != 0);
      if (MAX (info.width, info.height) <= AC_FACTS_MAX_PNG_SIDE)
        ac_png_validate (data, size, &error);
    }
  if (error != NULL)
    self->fault = g_strdup (error->message);
}

static gboolean
has_only_cr (const guint8 *data, gsize size)
{
  if (memchr (data, '\n', size) != NULL)
    return FALSE;
  while (size > 0 && data[size - 1] == '\r')
    size--;
  return memchr (data, '\r', size) != NULL;
}

static void
study_whole (AcFacts *self, GBytes *bytes)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  AcPatchInfo info;

  if (ac_png_has_signature (data, size))
    study_png (self, data, size);
  else if (ac_patch_sniff (data, size) && ac_patch_validate (data, size, NULL)
           && ac_patch_read_header (data, size, &info))
    {
      self->content = AC_CONTENT_DOOM_PICTURE;
      self->width = info.width;
      self->height = info.height;
    }
  else
    self->has_only_cr = has_only_cr (data, size);
}

typedef struct
{
  AcFacts *facts;
  guint64 seen;
} Digest;

static gboolean
digest_chunk (const guint8 *data, gsize size, gpointer user_data, GError **error)
{
  Digest *digest = user_data;

  if (size == 0)
    return TRUE;
  if (digest->seen < AC_FACTS_HEAD_SIZE)
    memcpy (digest->facts->head + digest->seen, data,
            MIN (size, AC_FACTS_HEAD_SIZE - digest->seen));
  digest->facts->crc = libdeflate_crc32 (digest->facts->crc, data, size);
  digest->seen += size;
  return TRUE;
}

static gboolean
should_stream (AcBlob *blob, guint64 size)
{
  g_autoptr (GBytes) head = NULL;

  if (size <= MAX_WHOLE_AUDIO || size > MAX_WHOLE)
    return size > MAX_WHOLE;
  head = ac_blob_read_head (blob, AC_FACTS_HEAD_SIZE, NULL);
  return head != NULL && tell_audio (g_bytes_get_data (head, NULL), size) == AC_CONTENT_AUDIO;
}

static gboolean
study (AcFacts *self, AcBlob *blob, GBytes **bytes, GError **error)
{
  Digest digest = { self, 0 };
  AcPacking packing;

  if (should_stream (blob, self->size))
    {
      /* A wrong checksum alone is for the rules to weigh. */
      if (!ac_blob_stream (blob, digest_chunk, &digest, NULL, error)
          && !(digest.seen == self->size && ac_blob_get_packing (blob, &packing) && packing.has_crc
               && packing.crc != self->crc))
        return FALSE;
    }
  else
    {
      *bytes = ac_blob_read_unchecked (blob, error);
      if (*bytes == NULL)
        return FALSE;
      digest_chunk (g_bytes_get_data (*bytes, NULL), g_bytes_get_size (*bytes), &digest, NULL);
      study_whole (self, *bytes);
    }

  if (self->content == AC_CONTENT_OTHER)
    self->content = tell_audio (self->head, self->size);
  return TRUE;
}

static void
facts_free (gpointer data)
{
  AcFacts *self = data;

  g_free (self->fault);
  g_free (self);
}

const AcFacts *
ac_facts_peek (AcBlob *blob)
{
  return ac_blob_get_memo (blob, &facts_key);
}

const AcFacts *
ac_facts_get (AcBlob *blob, GBytes **bytes)
{
  const AcFacts *known = ac_facts_peek (blob);
  g_autoptr (GBytes) content = NULL;
  g_autoptr (GError) error = NULL;
  AcFacts *self;

  if (known != NULL)
    return known;

  self = g_new0 (AcFacts, 1);
  self->size = ac_blob_get_size (blob);
  if (self->size > 0 && !study (self, blob, &content, &error))
    {
      self->content = AC_CONTENT_UNREADABLE;
      self->fault = g_strdup (error->message);
    }
  if (bytes != NULL)
    *bytes = g_steal_pointer (&content);
  return ac_blob_set_memo (blob, &facts_key, self, facts_free);
}

gboolean
ac_facts_differ (const AcFacts *a, const AcFacts *b)
{
  return a->content != AC_CONTENT_UNREADABLE && b->content != AC_CONTENT_UNREADABLE
         && (a->size != b->size || a->crc != b->crc);
}

gconstpointer
ac_reader_get (const AcReader *reader, AcBlob *blob, GBytes *bytes)
{
  gconstpointer known = ac_blob_get_memo (blob, reader);
  g_autoptr (GBytes) content = NULL;

  if (known != NULL)
    return known;

  content = bytes != NULL ? g_bytes_ref (bytes) : ac_blob_read_unchecked (blob, NULL);
  if (content == NULL)
    content = g_bytes_new_static ("", 0);
  return ac_blob_set_memo (blob, reader, reader->read (content), reader->free);
}
