#include "store/ac-sync.h"

#include "hooks/ac-hooks.h"
#include "model/ac-blob-private.h"
#include "model/ac-os.h"
#include "model/ac-work.h"
#include "store/ac-catalogue.h"
#include "store/ac-piece-set.h"
#include "store/ac-pieces.h"

#include <glib/gi18n-lib.h>

/* What one request asks for at most, and so what an interruption can cost. */
#define LONGEST_REQUEST ((guint64) 4 << 20)
/* Less than this between two wanted pieces is cheaper to fetch than a request of its own. */
#define LONGEST_SKIP 512

typedef struct
{
  const char *source;
  AcCatalogue *catalogue;
  AcPieceSet *holdings;
  AcSynced *synced;
  GCancellable *cancellable;

  /* From a server that sends whole files whatever it is asked for. */
  AcBlob *whole_bundle;
  guint whole_release;
} Sync;

static guint
number_at (const AcCatalogue *catalogue, guint index)
{
  return index < catalogue->frame->len
             ? ac_selection_at (catalogue->frame, index)
             : ac_selection_at (catalogue->lumps, index - catalogue->frame->len);
}

static guint
count_numbers (const AcCatalogue *catalogue)
{
  return catalogue->frame->len + catalogue->lumps->len;
}

static GPtrArray *
list_missing (Sync *self)
{
  g_autofree gboolean *needed = g_new0 (gboolean, self->catalogue->pieces->len + 1);
  GPtrArray *missing = g_ptr_array_new ();
  guint64 total = 0;

  for (guint i = 0; i < count_numbers (self->catalogue); i++)
    needed[number_at (self->catalogue, i)] = TRUE;
  for (guint number = 1; number <= self->catalogue->pieces->len; number++)
    {
      AcPiece *piece = ac_catalogue_piece (self->catalogue, number);

      if (!needed[number] || ac_piece_set_get (self->holdings, &piece->digest) != NULL)
        continue;
      g_ptr_array_add (missing, piece);
      total += piece->size;
    }
  ac_progress_begin (self->cancellable, total);
  return missing;
}

static guint64
measure_bundle (const Sync *self, guint release)
{
  const AcPiece *last = ac_catalogue_piece (
      self->catalogue, g_array_index (self->catalogue->releases, AcRelease, release - 1).highest);

  return last->offset + last->size;
}

static AcBlob *
fetch_range (Sync *self, const char *location, guint release, guint64 offset, guint64 size,
             GError **error)
{
  gboolean got_range = FALSE;
  AcFetchOptions options = { .cancellable = self->cancellable,
                             .max_size = measure_bundle (self, release),
                             .skip_cache = TRUE,
                             .quiet = TRUE,
                             .offset = offset,
                             .length = size,
                             .got_range = &got_range };

  if (self->whole_release != release)
    {
      AcBlob *blob = ac_blob_fetch (location, &options, error);

      if (blob == NULL)
        return NULL;
      self->synced->fetched += got_range || !ac_is_url (location) ? size : ac_blob_get_size (blob);
      if (got_range)
        return blob;
      g_clear_pointer (&self->whole_bundle, ac_blob_unref);
      self->whole_bundle = blob;
      self->whole_release = release;
    }
  else if (!ac_is_url (location))
    self->synced->fetched += size;
  return ac_blob_new_range (self->whole_bundle, offset, size);
}

/* The pieces that check out are kept even if one does not. */
static gboolean
fetch_pieces (Sync *self, AcPiece *const *wanted, guint count, GError **error)
{
  guint64 start = wanted[0]->offset,
          size = wanted[count - 1]->offset + wanted[count - 1]->size - start;
  g_autofree char *location = ac_release_dup_location (self->source, wanted[0]->release, "bundle");
  g_autoptr (AcBlob) range = fetch_range (self, location, wanted[0]->release, start, size, error);
  g_autoptr (GPtrArray) good = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_blob_unref);

  if (range == NULL)
    return ac_fail_at (error, location);
  for (guint i = 0; i < count; i++)
    {
      g_autoptr (AcBlob) piece =
          ac_blob_new_range (range, wanted[i]->offset - start, wanted[i]->size);
      const AcDigest *digest = ac_blob_get_digest (piece, self->cancellable, NULL);

      if (digest != NULL && ac_digest_equal (digest, &wanted[i]->digest))
        g_ptr_array_add (good, g_steal_pointer (&piece));
    }
  ac_progress_advance (self->cancellable, size);
  return ac_piece_set_take_fetched (self->holdings, good, error)
         && !g_cancellable_set_error_if_cancelled (self->cancellable, error)
         && (good->len == count
             || ac_fail (
                 error, AC_ERROR_CORRUPT,
                 _ ("A piece’s checksum is wrong: the bundle is damaged, or was uploaded as text"))
             || ac_fail_at (error, location));
}

static gboolean
fetch_missing (Sync *self, GError **error)
{
  g_autoptr (GPtrArray) missing = list_missing (self);
  AcPiece *const *pieces = (AcPiece **) missing->pdata;

  for (guint first = 0, last = 0; last < missing->len; last++)
    {
      guint64 end = pieces[last]->offset + pieces[last]->size;
      const AcPiece *next = last + 1 < missing->len ? pieces[last + 1] : NULL;

      if (next != NULL && next->release == pieces[last]->release
          && next->offset - end <= LONGEST_SKIP
          && next->offset + next->size - pieces[first]->offset <= LONGEST_REQUEST)
        continue;
      if (!fetch_pieces (self, pieces + first, last + 1 - first, error))
        return FALSE;
      first = last + 1;
    }
  return TRUE;
}

/* That the file is still the one that was judged to be replaceable. */
static gboolean
check_untouched (const char *path, AcBlob *old, GError **error)
{
  g_autoptr (AcBlob) now = ac_blob_open (path, NULL);

  return now == NULL || (old != NULL && ac_blob_is_same_file (old, now))
         || ac_fail (error, AC_ERROR_CHANGED, _ ("Another program has changed the file"));
}

static gboolean
write_release (Sync *self, const AcRelease *latest, const char *path, AcBlob *old, GError **error)
{
  g_autoptr (AcPieces) pieces = ac_pieces_new ();
  g_autoptr (AcOutput) output = ac_output_new_file (path, error);
  g_autoptr (AcBlob) written = NULL;
  const AcDigest *digest;

  for (guint i = 0; i < count_numbers (self->catalogue); i++)
    g_ptr_array_add (
        i < self->catalogue->frame->len ? pieces->frame : pieces->lumps,
        ac_blob_ref (ac_piece_set_get (
            self->holdings,
            &ac_catalogue_piece (self->catalogue, number_at (self->catalogue, i))->digest)));
  if (output == NULL || !ac_pieces_join (pieces, latest->size, output, self->cancellable, error))
    return FALSE;
  written = ac_output_finish (output, error);
  digest = written != NULL ? ac_blob_get_digest (written, self->cancellable, error) : NULL;
  if (digest == NULL)
    return FALSE;
  if (!ac_digest_equal (digest, &latest->file))
    return ac_fail (error, AC_ERROR_CORRUPT,
                    _ ("The release is damaged: its pieces do not add up to the file"));
  return check_untouched (path, old, error) && ac_output_commit (output, error);
}

static gboolean
is_a_release (const AcCatalogue *catalogue, const AcDigest *digest)
{
  for (guint i = 0; i < catalogue->releases->len; i++)
    if (ac_digest_equal (&g_array_index (catalogue->releases, AcRelease, i).file, digest))
      return TRUE;
  return FALSE;
}

static gboolean
update (Sync *self, const char *path, gboolean force, GError **error)
{
  g_autoptr (AcCatalogue) catalogue = NULL;
  g_autoptr (AcPieceSet) holdings = self->holdings = ac_piece_set_new ();
  g_autoptr (AcBlob) old = NULL;
  const AcDigest *old_digest = NULL;
  AcRelease latest;

  if (!ac_release_fetch_latest (self->source, &latest, self->cancellable, error))
    return FALSE;
  *self->synced = (AcSynced){ latest.number, .size = latest.size };
  if (ac_os_test (path, G_FILE_TEST_EXISTS))
    {
      old = ac_blob_open (path, error);
      old_digest = old != NULL ? ac_blob_get_digest (old, self->cancellable, error) : NULL;
      if (old_digest == NULL)
        return ac_fail_at (error, path);
      if (ac_digest_equal (old_digest, &latest.file))
        return TRUE;
    }

  catalogue = self->catalogue =
      ac_catalogue_fetch (self->source, &latest, TRUE, self->cancellable, error);
  if (catalogue == NULL)
    return FALSE;
  if (old != NULL && !force && !is_a_release (catalogue, old_digest))
    return ac_fail (error, AC_ERROR_EXISTS, _ ("The file is none of the published releases"))
           || ac_fail_at (error, path);

  for (guint i = 0; i < count_numbers (catalogue); i++)
    ac_piece_set_want (holdings, &ac_catalogue_piece (catalogue, number_at (catalogue, i))->digest);
  if (old != NULL)
    ac_piece_set_take_from_file (holdings, old, self->cancellable);
  ac_piece_set_take_from_cache (holdings, self->cancellable);
  self->synced->changed = TRUE;
  return fetch_missing (self, error)
         && (write_release (self, &latest, path, old, error) || ac_fail_at (error, path));
}

gboolean
ac_sync (const char *source, const char *path, gboolean force, AcSynced *synced,
         GCancellable *cancellable, GError **error)
{
  Sync self = { source, .synced = synced, .cancellable = cancellable };
  gboolean ok = update (&self, path, force, error);

  g_clear_pointer (&self.whole_bundle, ac_blob_unref);
  return ok;
}

char *
ac_synced_describe (const AcSynced *self)
{
  g_autofree char *fetched = g_format_size (self->fetched), *size = g_format_size (self->size);

  if (!self->changed)
    return g_strdup_printf (_ ("Already at release %u"), self->release);
  /* The pieces carry a little more than the file does. */
  if (self->fetched >= self->size)
    return g_strdup_printf (_ ("Updated to release %u, fetching %s"), self->release, fetched);
  return g_strdup_printf (_ ("Updated to release %u, fetching %s of %s"), self->release, fetched,
                          size);
}
