#include "store/ac-duplicates.h"

#include "model/ac-blob.h"
#include "model/ac-work.h"
#include "store/ac-digest.h"

typedef struct
{
  AcList *const *layers;
  GArray *suspects; /* AcLumpRef */
} Search;

static AcBlob *
blob_of (const Search *self, AcLumpRef ref)
{
  return self->layers[ref.layer]->entries[ref.index]->blob;
}

static gpointer
size_key (AcBlob *blob)
{
  return GSIZE_TO_POINTER (ac_blob_get_size (blob));
}

/* Only a lump that shares its size with another, one of them an add-on's, needs reading. */
static void
find_suspects (Search *self, guint n_layers, guint n_base)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);

  for (guint layer = n_layers; layer > 0; layer--)
    for (guint i = 0; i < self->layers[layer - 1]->length; i++)
      {
        gpointer size = size_key (self->layers[layer - 1]->entries[i]->blob);
        guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, size));

        if (size != NULL && (layer > n_base || count > 0))
          g_hash_table_insert (counts, size, GUINT_TO_POINTER (count + 1));
      }
  for (AcLumpRef ref = { 0 }; ref.layer < n_layers; ref.layer++)
    for (ref.index = 0; ref.index < self->layers[ref.layer]->length; ref.index++)
      if (GPOINTER_TO_UINT (g_hash_table_lookup (counts, size_key (blob_of (self, ref)))) > 1)
        g_array_append_val (self->suspects, ref);
}

static gboolean
sum_suspect (guint index, gpointer user_data, GError **error)
{
  const Search *self = user_data;

  ac_blob_get_digest (blob_of (self, ac_lump_ref_at (self->suspects, index)), NULL, NULL);
  return TRUE;
}

static void
duplicate_free (gpointer data)
{
  g_array_unref (((AcDuplicate *) data)->copies);
  g_free (data);
}

static void
add_copy (AcDuplicate *duplicate, AcLumpRef ref, AcBlob *blob)
{
  AcPacking packing;

  if (duplicate->copies->len > 0)
    duplicate->wasted +=
        ac_blob_get_packing (blob, &packing) ? packing.packed_size : duplicate->size;
  g_array_append_val (duplicate->copies, ref);
}

static int
most_wasteful_first (gconstpointer a, gconstpointer b)
{
  guint64 left = (*(AcDuplicate *const *) a)->wasted, right = (*(AcDuplicate *const *) b)->wasted;

  return (left < right) - (left > right);
}

GPtrArray *
ac_find_duplicates (AcList *const *layers, guint n_layers, guint n_base, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (GArray) suspects = g_array_new (FALSE, FALSE, sizeof (AcLumpRef));
  g_autoptr (GHashTable) by_content = g_hash_table_new (ac_digest_hash, ac_digest_equal);
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (duplicate_free);
  Search self = { layers, suspects };

  find_suspects (&self, n_layers, n_base);
  if (!ac_work_for_each (suspects->len, sum_suspect, &self, cancellable, error))
    return NULL;

  for (guint i = 0; i < suspects->len; i++)
    {
      AcLumpRef ref = ac_lump_ref_at (suspects, i);
      AcBlob *blob = blob_of (&self, ref);
      const AcDigest *digest = ac_blob_get_digest (blob, NULL, NULL);
      AcDuplicate *duplicate = digest != NULL ? g_hash_table_lookup (by_content, digest) : NULL;

      if (digest == NULL || (duplicate != NULL && ref.layer < n_base))
        continue;
      if (duplicate == NULL)
        {
          duplicate = g_new (AcDuplicate, 1);
          *duplicate = (AcDuplicate){ g_array_new (FALSE, FALSE, sizeof (AcLumpRef)),
                                      ac_blob_get_size (blob) };
          g_hash_table_insert (by_content, (gpointer) digest, duplicate);
          g_ptr_array_add (found, duplicate);
        }
      add_copy (duplicate, ref, blob);
    }

  /* What has no second copy wastes nothing, and so sorts last. */
  g_ptr_array_sort (found, most_wasteful_first);
  while (found->len > 0 && ((AcDuplicate *) found->pdata[found->len - 1])->copies->len == 1)
    g_ptr_array_remove_index (found, found->len - 1);
  return g_steal_pointer (&found);
}
