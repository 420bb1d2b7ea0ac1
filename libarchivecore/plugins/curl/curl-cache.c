#include "curl-cache.h"

#include "model/ac-cursor.h"
#include "model/ac-url.h"

#include <glib/gstdio.h>

#define SIGNATURE "LSCACHE2"
#define SIGNATURE_SIZE 8
#define ETAG_SIZE sizeof (((Version *) NULL)->etag)
#define ORIGIN_SIZE sizeof (((Version *) NULL)->origin)
#define HEADER_SIZE (SIGNATURE_SIZE + 16 + ORIGIN_SIZE + ETAG_SIZE)

typedef struct
{
  char *path;
  gint64 modified;
  guint64 size;
} Kept;

static char *
dup_folder (void)
{
  return g_build_filename (g_get_user_cache_dir (), "lumpsmith", "downloads", NULL);
}

static char *
dup_path (const char *url)
{
  g_autofree char *folder = dup_folder ();
  g_autofree char *key = ac_url_without_password (url);
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, key, -1);

  return g_build_filename (folder, name, NULL);
}

AcBlob *
cache_find (const char *url, Version *version)
{
  g_autofree char *path = dup_path (url);
  g_autoptr (AcBlob) file = ac_blob_open (path, NULL);
  g_autoptr (GBytes) bytes = file != NULL ? ac_blob_read_range (file, 0, HEADER_SIZE, NULL) : NULL;
  const guint8 *header = bytes != NULL ? g_bytes_get_data (bytes, NULL) : NULL;

  if (header == NULL || memcmp (header, SIGNATURE, SIGNATURE_SIZE) != 0)
    return NULL;

  *version = (Version){ .modified = (gint64) ac_le64 (header + SIGNATURE_SIZE),
                        .size = ac_le64 (header + SIGNATURE_SIZE + 8) };
  memcpy (version->origin, header + SIGNATURE_SIZE + 16, ORIGIN_SIZE);
  memcpy (version->etag, header + HEADER_SIZE - ETAG_SIZE, ETAG_SIZE - 1);
  if (version->size != ac_blob_get_size (file) - HEADER_SIZE)
    return NULL;
  return ac_blob_new_range (file, HEADER_SIZE, version->size);
}

AcOutput *
cache_begin (const char *url, gboolean *on_disk, GError **error)
{
  static const guint8 blank[HEADER_SIZE];
  g_autofree char *folder = dup_folder ();
  g_autofree char *path = dup_path (url);
  g_autoptr (AcOutput) output =
      g_mkdir_with_parents (folder, 0700) == 0 ? ac_output_new_file (path, NULL) : NULL;

  *on_disk = output != NULL;
  if (output == NULL)
    output = ac_output_new_blob ();
  return ac_output_write (output, blank, sizeof blank, error) ? g_steal_pointer (&output) : NULL;
}

static void
clear_kept (gpointer kept)
{
  g_free (((Kept *) kept)->path);
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  gint64 one = ((const Kept *) a)->modified;
  gint64 other = ((const Kept *) b)->modified;

  return (one < other) - (one > other);
}

static void
delete_oldest (void)
{
  g_autofree char *folder = dup_folder ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (Kept));
  const char *name;
  guint64 total = 0;

  g_array_set_clear_func (files, clear_kept);
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      Kept kept = { .path = g_build_filename (folder, name, NULL) };
      GStatBuf facts;

      if (g_stat (kept.path, &facts) == 0)
        kept = (Kept){ kept.path, facts.st_mtime, facts.st_size };
      g_array_append_val (files, kept);
    }

  g_array_sort (files, compare_newest_first);
  for (guint i = 0; i < files->len; i++)
    {
      total += g_array_index (files, Kept, i).size;
      if (i > 0 && total > CACHE_MAX_SIZE)
        g_unlink (g_array_index (files, Kept, i).path);
    }
}

AcBlob *
cache_finish (AcOutput *output, const Version *version, gboolean keep, GError **error)
{
  guint8 header[HEADER_SIZE] = SIGNATURE;
  g_autoptr (AcBlob) file = NULL;

  ac_store_le (header + SIGNATURE_SIZE, version->modified, 8);
  ac_store_le (header + SIGNATURE_SIZE + 8, version->size, 8);
  memcpy (header + SIGNATURE_SIZE + 16, version->origin, ORIGIN_SIZE);
  memcpy (header + HEADER_SIZE - ETAG_SIZE, version->etag, ETAG_SIZE);
  if (ac_output_patch (output, 0, header, sizeof header, error))
    file = ac_output_finish (output, error);
  if (file == NULL)
    return NULL;

  /* The download is good even if it cannot be kept. */
  if (keep && ac_output_commit (output, NULL))
    delete_oldest ();
  return ac_blob_new_range (file, HEADER_SIZE, version->size);
}
