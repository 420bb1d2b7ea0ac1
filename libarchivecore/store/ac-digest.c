#include "store/ac-digest.h"

#include "model/ac-blob.h"
#include "model/ac-cursor.h"
#include "model/ac-work.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <nettle/version.h>

static AcDigest
finish (struct sha256_ctx *state)
{
  AcDigest digest;

#if NETTLE_VERSION_MAJOR >= 4
  sha256_digest (state, digest.bytes);
#else
  sha256_digest (state, sizeof digest.bytes, digest.bytes);
#endif
  return digest;
}

AcDigest
ac_digest_of (gconstpointer data, gsize size)
{
  struct sha256_ctx state;

  sha256_init (&state);
  if (size > 0)
    sha256_update (&state, size, data);
  return finish (&state);
}

static gboolean
add_chunk (const guint8 *data, gsize size, gpointer state, GError **error)
{
  sha256_update (state, size, data);
  return TRUE;
}

const AcDigest *
ac_blob_get_digest (AcBlob *blob, GCancellable *cancellable, GError **error)
{
  static const char key = 0;
  const AcDigest *known = ac_blob_get_memo (blob, &key);
  struct sha256_ctx state;
  AcDigest digest;

  if (known != NULL)
    return known;
  sha256_init (&state);
  if (!ac_blob_stream (blob, add_chunk, &state, cancellable, error))
    return NULL;
  digest = finish (&state);
  return ac_blob_set_memo (blob, &key, g_memdup2 (&digest, sizeof digest), g_free);
}

static gboolean
compute_digest (guint index, gpointer list, GError **error)
{
  ac_blob_get_digest (((AcList *) list)->entries[index]->blob, NULL, NULL);
  return TRUE;
}

gboolean
ac_list_compute_digests (AcList *list, GCancellable *cancellable, GError **error)
{
  return ac_work_for_each (list->length, compute_digest, list, cancellable, error);
}

AcDigestText
ac_digest_format (const AcDigest *self)
{
  AcDigestText shown = { 0 };

  base16_encode_update (shown.text, sizeof self->bytes, self->bytes);
  return shown;
}

gboolean
ac_digest_parse (const char *text, AcDigest *digest)
{
  for (gsize i = 0; i < sizeof digest->bytes; i++, text += 2)
    {
      if (!g_ascii_isxdigit (text[0]) || !g_ascii_isxdigit (text[1]))
        return FALSE;
      digest->bytes[i] =
          (guint8) (g_ascii_xdigit_value (text[0]) << 4 | g_ascii_xdigit_value (text[1]));
    }
  return *text == '\0';
}

guint
ac_digest_hash (gconstpointer digest)
{
  return ac_le32 (digest);
}

gboolean
ac_digest_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (AcDigest)) == 0;
}
