#include "store/ac-publish.h"

#include "document/ac-storage.h"
#include "formats/ac-folder-links.h"
#include "formats/ac-formats.h"
#include "model/ac-os.h"
#include "store/ac-catalogue.h"
#include "store/ac-kinship.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const char *folder;
  gboolean force;
  AcRelease latest; /* all zeros before the first */
  AcCatalogue *catalogue;
  AcPublished *published;
  GCancellable *cancellable;
} Publisher;

static gboolean
save_text (const char *path, const GString *text, GError **error)
{
  g_autoptr (AcBlob) blob = ac_blob_new_copy (text->str, text->len);

  return ac_blob_save (blob, path, NULL, error) || ac_fail_at (error, path);
}

/* Gives each piece its number, and adds the new ones to the bundle and the catalogue. */
static gboolean
number_pieces (Publisher *self, const AcPieces *pieces, AcOutput *bundle, GString *text,
               GError **error)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (ac_digest_hash, ac_digest_equal);
  g_autoptr (GArray) frame = ac_selection_new ();
  g_autoptr (GArray) lumps = ac_selection_new ();

  for (guint number = 1; number <= self->latest.highest; number++)
    g_hash_table_insert (numbers, &ac_catalogue_piece (self->catalogue, number)->digest,
                         GUINT_TO_POINTER (number));
  for (guint i = 0; i < ac_pieces_count (pieces); i++)
    {
      AcBlob *blob = ac_pieces_at (pieces, i);
      const AcDigest *digest = ac_blob_get_digest (blob, NULL, NULL);
      guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, digest));
      gboolean in_frame = i < pieces->frame->len;

      if (number == 0)
        {
          number = self->latest.highest + ++self->published->new_pieces;
          g_hash_table_insert (numbers, (gpointer) digest, GUINT_TO_POINTER (number));
          ac_catalogue_append_piece (text, number, &(AcPiece){ *digest, ac_blob_get_size (blob) },
                                     in_frame ? "(frame)"
                                              : pieces->names->pdata[i - pieces->frame->len]);
          if (!ac_output_write_blob (bundle, blob, self->cancellable, error))
            return FALSE;
        }
      g_array_append_val (in_frame ? frame : lumps, number);
    }
  ac_catalogue_append_numbers (text, "frame", frame);
  ac_catalogue_append_numbers (text, "lumps", lumps);
  return TRUE;
}

static gboolean
check_link (const char *folder, const char *path, GError **error)
{
  g_autofree char *root = ac_os_resolve (folder), *name = g_path_get_basename (path);

  return ac_links_check (root, name, error) || ac_fail_at (error, folder);
}

static gboolean
check_same_addon (const Publisher *self, AcBlob *file, const AcPieces *pieces, GError **error)
{
  if (self->force || self->latest.number == 0
      || ac_release_is_akin (self->folder, self->catalogue, file, pieces, self->cancellable))
    return TRUE;
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;
  return ac_fail (
             error, AC_ERROR_EXISTS,
             _ ("It holds the releases of another add-on, and a sync would turn every copy of that into this one"))
         || ac_fail_at (error, self->folder);
}

static gboolean
add_release (Publisher *self, AcBlob *file, const AcDigest *digest, GError **error)
{
  AcRelease release = { self->latest.number + 1, 0, ac_blob_get_size (file), *digest,
                        self->latest.catalogue };
  g_autofree char *bundle_path = ac_release_dup_location (self->folder, release.number, "bundle");
  g_autofree char *catalogue_path =
      ac_release_dup_location (self->folder, release.number, "catalogue");
  g_autofree char *latest_path = g_build_filename (self->folder, AC_LATEST_FILE, NULL);
  g_autoptr (AcPieces) pieces = ac_pieces_cut (file, error);
  g_autoptr (GString) body = g_string_new (NULL);
  g_autoptr (GString) catalogue = NULL;
  g_autoptr (GString) latest = NULL;
  g_autoptr (AcOutput) bundle = NULL;

  if (pieces == NULL || !ac_pieces_compute_digests (pieces, self->cancellable, error)
      || !check_same_addon (self, file, pieces, error)
      || !check_link (self->folder, bundle_path, error)
      || !check_link (self->folder, catalogue_path, error)
      || !check_link (self->folder, latest_path, error))
    return FALSE;
  bundle = ac_output_new_file (bundle_path, error);
  if (bundle == NULL || !number_pieces (self, pieces, bundle, body, error)
      || !ac_output_commit (bundle, error))
    return ac_fail_at (error, bundle_path);

  release.highest = self->latest.highest + self->published->new_pieces;
  catalogue = g_string_append_len (ac_release_format (&release), body->str, (gssize) body->len);
  release.catalogue = ac_digest_of (catalogue->str, catalogue->len);
  latest = ac_release_format (&release);
  *self->published =
      (AcPublished){ release.number, TRUE, self->published->new_pieces, ac_output_tell (bundle) };
  return save_text (catalogue_path, catalogue, error) && save_text (latest_path, latest, error);
}

static gboolean
read_latest (Publisher *self, GError **error)
{
  g_autofree char *latest = g_build_filename (self->folder, AC_LATEST_FILE, NULL);
  g_autofree char *beyond = NULL;

  if (ac_os_test (latest, G_FILE_TEST_EXISTS)
      && !ac_release_fetch_latest (self->folder, &self->latest, self->cancellable, error))
    return FALSE;
  /* One release past it is what an interrupted publish leaves. More would be overwritten. */
  beyond = ac_release_dup_location (self->folder, self->latest.number + 2, "catalogue");
  return !ac_os_test (beyond, G_FILE_TEST_EXISTS)
         || ac_fail (error, AC_ERROR_CORRUPT,
                     _ ("It is missing, or older than the releases beside it"))
         || ac_fail_at (error, latest);
}

static gboolean
publish_locked (Publisher *self, AcBlob *file, GError **error)
{
  const AcDigest *digest = ac_blob_get_digest (file, self->cancellable, error);
  g_autoptr (AcCatalogue) catalogue = NULL;

  if (digest == NULL || !read_latest (self, error))
    return FALSE;
  *self->published = (AcPublished){ self->latest.number };
  if (ac_digest_equal (digest, &self->latest.file))
    return TRUE;
  catalogue = self->catalogue =
      ac_catalogue_fetch (self->folder, &self->latest, FALSE, self->cancellable, error);
  return catalogue != NULL && add_release (self, file, digest, error);
}

static AcBlob *
dup_file (AcList *list, const char *folder, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcList) packed = NULL;
  g_autoptr (AcOutput) output = NULL;

  if (list->source != NULL)
    return ac_blob_ref (list->source);
  packed = ac_list_new_packed (list, "release.pk3", folder, error);
  output = ac_output_new_blob ();
  return packed != NULL && ac_list_write (packed, output, AC_LEVEL_DEFAULT, cancellable, error)
             ? ac_output_finish (output, error)
             : NULL;
}

gboolean
ac_publish (AcList *list, const char *folder, gboolean force, AcPublished *published,
            GCancellable *cancellable, GError **error)
{
  Publisher self = { folder, force, .published = published, .cancellable = cancellable };
  g_autoptr (AcBlob) file = dup_file (list, folder, cancellable, error);
  gboolean ok;
  int lock;

  if (file == NULL)
    return FALSE;
  lock = ac_os_make_folders (folder, 0777, error) ? ac_os_open_folder (folder, error) : -1;
  if (lock < 0)
    return ac_fail_at (error, folder);
  if (ac_os_try_lock (lock))
    ok = publish_locked (&self, file, error);
  else
    ok = ac_fail (error, AC_ERROR_CHANGED, _ ("Another program is publishing here"))
         || ac_fail_at (error, folder);
  ac_os_close (lock, NULL);
  return ok;
}

char *
ac_published_describe (const AcPublished *self, const char *folder)
{
  g_autofree char *size = g_format_size (self->new_bytes);

  if (folder != NULL)
    return self->is_new ? g_strdup_printf (_ ("Published release %u to %s, with %s of new content"),
                                           self->release, folder, size)
                        : g_strdup_printf (_ ("Nothing has changed since release %u in %s"),
                                           self->release, folder);
  if (!self->is_new)
    return g_strdup_printf (_ ("Nothing has changed since release %u"), self->release);
  return g_strdup_printf (_ ("Published release %u, with %s of new content"), self->release, size);
}
