/* In the cache, the pieces of one download are a "pack": their count, each one's checksum and
 * size, and then their bytes. */
#include "store/ac-piece-set.h"

#include "model/ac-blob.h"
#include "model/ac-cursor.h"
#include "model/ac-os.h"
#include "store/ac-cache.h"
#include "store/ac-pieces.h"

#define INDEX_RECORD_SIZE (sizeof (AcDigest) + 8)
#define LARGEST_CACHED_PIECE ((guint64) 256 << 20)

struct AcPieceSet
{
  GHashTable *blobs; /* by digest; NULL for what is wanted and not yet held */
  guint missing;
};

static void
blob_free (gpointer blob)
{
  if (blob != NULL)
    ac_blob_unref (blob);
}

AcPieceSet *
ac_piece_set_new (void)
{
  AcPieceSet *self = g_new0 (AcPieceSet, 1);

  self->blobs = g_hash_table_new_full (ac_digest_hash, ac_digest_equal, g_free, blob_free);
  return self;
}

void
ac_piece_set_free (AcPieceSet *self)
{
  g_hash_table_unref (self->blobs);
  g_free (self);
}

void
ac_piece_set_want (AcPieceSet *self, const AcDigest *digest)
{
  self->missing += g_hash_table_insert (self->blobs, g_memdup2 (digest, sizeof *digest), NULL);
}

AcBlob *
ac_piece_set_get (AcPieceSet *self, const AcDigest *digest)
{
  return g_hash_table_lookup (self->blobs, digest);
}

static gboolean
is_missing (AcPieceSet *self, gconstpointer digest)
{
  gpointer blob;

  return g_hash_table_lookup_extended (self->blobs, digest, NULL, &blob) && blob == NULL;
}

/* By what the bytes really sum to, whatever anyone said. `copy` frees them from their file. */
static gboolean
take (AcPieceSet *self, AcBlob *blob, gboolean copy, GError **error)
{
  const AcDigest *digest = ac_blob_get_digest (blob, NULL, error);
  AcBlob *held;

  if (digest == NULL || !is_missing (self, digest))
    return digest != NULL;
  held = copy ? ac_blob_dup_detached (blob, error) : ac_blob_ref (blob);
  if (held == NULL)
    return FALSE;
  g_hash_table_insert (self->blobs, g_memdup2 (digest, sizeof *digest), held);
  self->missing--;
  return TRUE;
}

void
ac_piece_set_take_from_file (AcPieceSet *self, AcBlob *file, GCancellable *cancellable)
{
  g_autoptr (AcPieces) pieces = ac_pieces_cut (file, NULL);

  if (pieces != NULL && ac_pieces_compute_digests (pieces, cancellable, NULL))
    for (guint i = 0; i < ac_pieces_count (pieces); i++)
      take (self, ac_pieces_at (pieces, i), FALSE, NULL);
}

static void
take_from_pack (AcPieceSet *self, const char *path)
{
  g_autoptr (AcBlob) pack = ac_blob_open (path, NULL);
  g_autoptr (GBytes) head = pack != NULL ? ac_blob_read_range (pack, 0, 4, NULL) : NULL;
  gsize index_size = head != NULL ? ac_le32 (g_bytes_get_data (head, NULL)) * INDEX_RECORD_SIZE : 0;
  g_autoptr (GBytes) index = head != NULL ? ac_blob_read_range (pack, 4, index_size, NULL) : NULL;
  guint64 offset = 4 + index_size;
  guint missing = self->missing;

  for (gsize at = 0; index != NULL && at < index_size; at += INDEX_RECORD_SIZE)
    {
      const guint8 *record = (const guint8 *) g_bytes_get_data (index, NULL) + at;
      guint64 size = MIN (ac_le64 (record + sizeof (AcDigest)), LARGEST_CACHED_PIECE);
      g_autoptr (AcBlob) piece =
          is_missing (self, record) ? ac_blob_new_range (pack, offset, size) : NULL;

      /* Copied, since another sync may trim the pack away or touch it. */
      if (piece != NULL)
        take (self, piece, TRUE, NULL);
      offset += size;
    }
  if (self->missing < missing)
    ac_os_touch (path);
}

void
ac_piece_set_take_from_cache (AcPieceSet *self, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) packs = ac_cache_list_files (AC_SHELF_PACKS);

  for (guint i = 0;
       i < packs->len && self->missing > 0 && !g_cancellable_is_cancelled (cancellable); i++)
    take_from_pack (self, packs->pdata[i]);
}

static void
keep_in_cache (GPtrArray *pieces)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  GByteArray *index = g_byte_array_new ();
  AcDigest key;

  ac_append_le (index, 0, 4);
  for (guint i = 0; i < pieces->len; i++)
    {
      AcBlob *piece = pieces->pdata[i];
      GBytes *bytes =
          ac_blob_get_size (piece) <= LARGEST_CACHED_PIECE ? ac_blob_read (piece, NULL) : NULL;

      if (bytes == NULL)
        continue;
      g_byte_array_append (index, ac_blob_get_digest (piece, NULL, NULL)->bytes, sizeof (AcDigest));
      ac_append_le (index, ac_blob_get_size (piece), 8);
      g_ptr_array_add (parts, bytes);
    }
  ac_store_le (index->data, parts->len, 4);
  key = ac_digest_of (index->data, index->len);
  g_ptr_array_insert (parts, 0, g_byte_array_free_to_bytes (index));
  if (parts->len > 1)
    g_free (ac_cache_put_file (AC_SHELF_PACKS, &key, (GBytes **) parts->pdata, parts->len));
}

gboolean
ac_piece_set_take_fetched (AcPieceSet *self, GPtrArray *pieces, GError **error)
{
  keep_in_cache (pieces);
  for (guint i = 0; i < pieces->len; i++)
    if (!take (self, pieces->pdata[i], TRUE, error))
      return FALSE;
  return TRUE;
}
