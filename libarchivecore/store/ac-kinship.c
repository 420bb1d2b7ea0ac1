#include "store/ac-kinship.h"

#include "hooks/ac-hooks.h"
#include "model/ac-name.h"

/* Add-ons that have nothing to do with each other share these. */
static gboolean
is_common (const char *name)
{
  static const char *const names[] = { "README", "LICEN", "CREDITS", "PLAYPAL", "COLORMAP" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (ac_name_has_prefix (ac_name_base (name), names[i]))
      return TRUE;
  return g_str_has_suffix (name, "/");
}

static GHashTable *
names_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

/* Without those of empty lumps, which are markers. */
static GHashTable *
collect_names (AcBlob *file)
{
  g_autoptr (AcList) list = file != NULL ? ac_list_open (file, NULL, NULL) : NULL;
  GHashTable *names = names_new ();

  for (guint i = 0; list != NULL && i < list->length; i++)
    if (!is_common (list->entries[i]->name) && ac_blob_peek_size (list->entries[i]->blob) > 0)
      g_hash_table_add (names, g_ascii_strdown (list->entries[i]->name, -1));
  return names;
}

/* The names of the lumps whose content the newest release has. */
static GHashTable *
collect_unchanged (const AcCatalogue *catalogue, const AcPieces *pieces)
{
  g_autoptr (GHashTable) old = g_hash_table_new (ac_digest_hash, ac_digest_equal);
  GHashTable *names = names_new ();

  for (guint i = 0; i < catalogue->lumps->len; i++)
    g_hash_table_add (
        old, &ac_catalogue_piece (catalogue, ac_selection_at (catalogue->lumps, i))->digest);
  for (guint i = 0; i < pieces->lumps->len; i++)
    if (!is_common (pieces->names->pdata[i])
        && g_hash_table_contains (old, ac_blob_get_digest (pieces->lumps->pdata[i], NULL, NULL)))
      g_hash_table_add (names, g_ascii_strdown (pieces->names->pdata[i], -1));
  return names;
}

static gboolean
add_pieces (const char *folder, const AcCatalogue *catalogue, GArray *numbers, GHashTable *bundles,
            GPtrArray *blobs)
{
  for (guint i = 0; i < numbers->len; i++)
    {
      const AcPiece *piece = ac_catalogue_piece (catalogue, ac_selection_at (numbers, i));
      AcBlob *bundle = g_hash_table_lookup (bundles, GUINT_TO_POINTER (piece->release));

      if (bundle == NULL)
        {
          g_autofree char *path = ac_release_dup_location (folder, piece->release, "bundle");

          bundle = ac_blob_open (path, NULL);
          if (bundle == NULL)
            return FALSE;
          g_hash_table_insert (bundles, GUINT_TO_POINTER (piece->release), bundle);
        }
      if (piece->offset + piece->size > ac_blob_get_size (bundle))
        return FALSE;
      g_ptr_array_add (blobs, ac_blob_new_range (bundle, piece->offset, piece->size));
    }
  return TRUE;
}

/* NULL if its bundles are not all there. */
static AcBlob *
join_newest (const char *folder, const AcCatalogue *catalogue, GCancellable *cancellable)
{
  g_autoptr (GHashTable) bundles =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) ac_blob_unref);
  g_autoptr (AcPieces) pieces = ac_pieces_new ();
  g_autoptr (AcOutput) output = ac_output_new_blob ();
  guint64 size = g_array_index (catalogue->releases, AcRelease, catalogue->releases->len - 1).size;

  return add_pieces (folder, catalogue, catalogue->frame, bundles, pieces->frame)
                 && add_pieces (folder, catalogue, catalogue->lumps, bundles, pieces->lumps)
                 && ac_pieces_join (pieces, size, output, cancellable, NULL)
             ? ac_output_finish (output, NULL)
             : NULL;
}

gboolean
ac_release_is_akin (const char *folder, const AcCatalogue *catalogue, AcBlob *file,
                    const AcPieces *pieces, GCancellable *cancellable)
{
  g_autoptr (GHashTable) shared = collect_unchanged (catalogue, pieces);
  g_autoptr (GHashTable) ours = collect_names (file), theirs = NULL;
  g_autoptr (AcBlob) newest = NULL;
  GHashTableIter iter;
  const char *name;

  /* This settles nearly every release, without putting the last one together. */
  if (2 * g_hash_table_size (shared) >= g_hash_table_size (ours))
    return TRUE;
  newest = join_newest (folder, catalogue, cancellable);
  theirs = collect_names (newest);
  g_hash_table_iter_init (&iter, ours);
  while (g_hash_table_iter_next (&iter, (gpointer *) &name, NULL))
    if (g_hash_table_contains (theirs, name))
      g_hash_table_add (shared, g_strdup (name));
  return newest != NULL
         && 2 * g_hash_table_size (shared)
                >= MIN (g_hash_table_size (ours), g_hash_table_size (theirs));
}
