#include "document/ac-nested.h"

#include "document/ac-document.h"
#include "model/ac-blob-private.h"
#include "model/ac-change.h"
#include "model/ac-edit.h"
#include "model/ac-match.h"

static const char list_key = 0;

void
ac_nested_note (AcBlob *blob, AcList *list)
{
  if (ac_nested_peek (blob) == NULL)
    ac_blob_set_memo (blob, &list_key, ac_list_ref (list), (GDestroyNotify) ac_list_unref);
}

AcList *
ac_nested_peek (AcBlob *blob)
{
  return ac_blob_get_list (blob) != NULL ? ac_blob_get_list (blob)
                                         : ac_blob_get_memo (blob, &list_key);
}

/* The lump at `index` of `theirs`, which was `old`, as a list. NULL if either is none. */
static AcList *
follow (AcBlob *old, AcList *theirs, guint index)
{
  AcBlob *blob = theirs->entries[index]->blob;
  AcList *known = ac_nested_peek (old);
  g_autoptr (AcList) fresh = NULL;
  g_autoptr (AcList) matched = NULL;

  if (known == NULL)
    return NULL;
  if (ac_nested_peek (blob) != NULL)
    return ac_nested_peek (blob);
  fresh = ac_document_read_nested (theirs, index, NULL);
  if (fresh == NULL || fresh->format != known->format)
    return NULL;
  matched = ac_list_match_ids (fresh, known);
  ac_nested_follow (known, matched);
  ac_nested_note (blob, matched);
  return ac_nested_peek (blob);
}

void
ac_nested_follow (AcList *base, AcList *theirs)
{
  for (guint i = 0; i < base->length; i++)
    {
      const AcEntry *old = base->entries[i];
      guint index =
          ac_nested_peek (old->blob) != NULL ? ac_list_find_id (theirs, old->id) : AC_NONE;

      if (index != AC_NONE)
        follow (old->blob, theirs, index);
    }
}

typedef struct
{
  AcBlob *ours; /* held, as it is the key */
  AcId id;
  AcBlob *blob;
  GPtrArray *conflicts;
} Merged;

static void
merged_free (gpointer data)
{
  Merged *self = data;

  ac_blob_unref (self->ours);
  ac_blob_unref (self->blob);
  g_ptr_array_unref (self->conflicts);
  g_free (self);
}

static guint
merged_hash (gconstpointer merged)
{
  return g_direct_hash (((const Merged *) merged)->ours);
}

static gboolean
merged_equal (gconstpointer a, gconstpointer b)
{
  const Merged *left = a, *right = b;

  return left->ours == right->ours && left->id == right->id;
}

GHashTable *
ac_nested_cache_new (void)
{
  return g_hash_table_new_full (merged_hash, merged_equal, merged_free, NULL);
}

/* Otherwise it is another archive, put in the place of the first. */
static gboolean
shares_a_lump (AcList *a, AcList *b)
{
  for (guint i = 0; i < a->length; i++)
    if (ac_list_find_id (b, a->entries[i]->id) != AC_NONE)
      return TRUE;
  return FALSE;
}

static const Merged *
merge_lump (const AcEntry *old, const AcEntry *entry, AcList *theirs, GHashTable *cache)
{
  Merged *merged = g_hash_table_lookup (cache, &(Merged){ entry->blob, entry->id });
  guint index = ac_list_find_id (theirs, old->id);
  AcList *ours = ac_nested_peek (entry->blob), *other;
  g_autoptr (AcList) list = NULL;

  if (merged != NULL || index == AC_NONE || theirs->entries[index]->blob == old->blob)
    return merged;
  other = follow (old->blob, theirs, index);
  if (other == NULL || !shares_a_lump (ours, ac_nested_peek (old->blob)))
    return NULL;

  merged = g_new (Merged, 1);
  *merged = (Merged){ ac_blob_ref (entry->blob), entry->id,
                      .conflicts = g_ptr_array_new_with_free_func (g_free) };
  list = ac_nested_merge (ac_nested_peek (old->blob), ours, other, cache, merged->conflicts);
  merged->blob = ac_blob_new_from_list (list);
  g_hash_table_add (cache, merged);
  return merged;
}

AcList *
ac_nested_merge (AcList *base, AcList *ours, AcList *theirs, GHashTable *cache,
                 GPtrArray *conflicts)
{
  g_autoptr (AcEdit) base_edit = ac_edit_new (base);
  g_autoptr (AcEdit) our_edit = ac_edit_new (ours);
  g_autoptr (AcList) new_base = NULL;
  g_autoptr (AcList) new_ours = NULL;
  gboolean any = FALSE;

  for (guint i = 0; i < ours->length; i++)
    {
      const AcEntry *entry = ours->entries[i];
      guint index =
          ac_nested_peek (entry->blob) != NULL ? ac_list_find_id (base, entry->id) : AC_NONE;
      const Merged *merged = index != AC_NONE && base->entries[index]->blob != entry->blob
                                 ? merge_lump (base->entries[index], entry, theirs, cache)
                                 : NULL;

      if (merged == NULL)
        continue;
      /* From here on it is an edit of their version. */
      any = TRUE;
      ac_edit_set_blob (base_edit, index,
                        theirs->entries[ac_list_find_id (theirs, entry->id)]->blob);
      ac_edit_set_blob (our_edit, i, merged->blob);
      for (guint k = 0; conflicts != NULL && k < merged->conflicts->len; k++)
        g_ptr_array_add (conflicts,
                         g_strconcat (entry->name, "/", merged->conflicts->pdata[k], NULL));
    }
  new_base = any ? ac_edit_finish (base_edit) : ac_list_ref (base);
  new_ours = any ? ac_edit_finish (our_edit) : ac_list_ref (ours);
  return ac_list_merge (new_base, new_ours, theirs, conflicts);
}
