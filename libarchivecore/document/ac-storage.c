/* Opening and saving. */
#include "document/ac-storage-private.h"

#include "codecs/ac-deflate.h"
#include "formats/ac-folder.h"
#include "formats/ac-formats.h"
#include "hooks/ac-hooks.h"
#include "model/ac-blob-private.h"
#include "model/ac-name.h"
#include "model/ac-os.h"

#include <glib/gi18n-lib.h>

/* Bytes of changed maps that would make a save wait for the compressor. */
#define MANY_MAPS ((guint64) 32 << 20)

static AcList *
open_unnamed (const char *location, GCancellable *cancellable, GError **error)
{
  g_autofree char *name =
      g_strndup (location, strcspn (location, ac_is_url (location) ? "?#" : ""));
  g_autoptr (AcBlob) blob = NULL;

  if (ac_os_test (location, G_FILE_TEST_IS_DIR))
    return ac_folder_read (location, cancellable, error);
  blob = ac_blob_open_location (location, cancellable, error);
  return blob != NULL ? ac_list_open_cancellable (blob, name, cancellable, error) : NULL;
}

AcList *
ac_storage_open (const char *location, GCancellable *cancellable, GError **error)
{
  AcList *list = open_unnamed (location, cancellable, error);

  if (list == NULL)
    ac_fail_at (error, location);
  return list;
}

static void
trust (AcBlob *blob)
{
  g_autoptr (AcFile) file = ac_blob_dup_file (blob);

  if (file != NULL)
    file->trusted = TRUE;
}

AcList *
ac_storage_open_base (const char *location, GCancellable *cancellable, GError **error)
{
  AcList *list = ac_storage_open (location, cancellable, error);

  if (list != NULL && list->source != NULL)
    trust (list->source);
  for (guint i = 0; list != NULL && list->source == NULL && i < list->length; i++)
    trust (list->entries[i]->blob);
  return list;
}

GStrv
ac_storage_dup_default_bases (void)
{
  const char *value = g_getenv ("LUMP_BASE");
  g_auto (GStrv) parts =
      g_strsplit (value != NULL ? value : "",
                  value != NULL && ac_is_url (value) ? "\n" : G_SEARCHPATH_SEPARATOR_S, -1);
  g_autoptr (GStrvBuilder) bases = g_strv_builder_new ();

  for (char **part = parts; *part != NULL; part++)
    if (**part != '\0')
      g_strv_builder_add (bases, *part);
  return g_strv_builder_end (bases);
}

gboolean
ac_storage_is_current (AcList *opened, const char *path)
{
  g_autoptr (AcFile) file = opened->source != NULL ? ac_blob_dup_file (opened->source) : NULL;
  AcStamp now;

  return file != NULL && ac_os_stamp_path (path, &now, NULL) && ac_file_matches (file, &now);
}

static gboolean
check_current (AcList *opened, const char *path, GError **error)
{
  /* Writing a deleted file again harms nobody. */
  return opened == NULL || ac_storage_is_current (opened, path)
         || !ac_os_test (path, G_FILE_TEST_EXISTS)
         || ac_fail (error, AC_ERROR_CHANGED,
                     _ ("Another program has changed the file since it was opened"));
}

static AcOutput *
write_beside (AcList *list, AcList *opened, const char *path, AcLevel level,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (AcOutput) output = NULL;

  if (ac_is_url (path))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_READ_ONLY,
                           _ ("An archive on a server cannot be saved there"));
      return NULL;
    }
  output = check_current (opened, path, error) ? ac_output_new_file (path, error) : NULL;
  return output != NULL && ac_list_write (list, output, level, cancellable, error)
             ? g_steal_pointer (&output)
             : NULL;
}

static gboolean
replace (AcOutput *output, AcList *opened, const char *path, GCancellable *cancellable,
         GError **error)
{
  g_autofree char *target = ac_os_resolve (path);
  gboolean ok;
  int turn;

  if (!ac_output_seal (output, TRUE, error)
      || g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  /* Or two programs could both pass the check, and the second rename would undo the first. */
  turn = opened != NULL ? ac_os_lock_parent (target) : -1;
  ok = check_current (opened, path, error) && ac_output_commit (output, error);
  if (turn >= 0)
    ac_os_close (turn, NULL);
  return ok;
}

static gboolean
save_file (AcList *list, AcList *opened, const char *path, AcLevel level, GCancellable *cancellable,
           GError **error)
{
  g_autoptr (AcOutput) output = write_beside (list, opened, path, level, cancellable, error);

  return (output != NULL && replace (output, opened, path, cancellable, error))
         || ac_fail_at (error, path);
}

gboolean
ac_storage_write (AcList *list, const char *path, AcLevel level, GCancellable *cancellable,
                  GError **error)
{
  return save_file (list, NULL, path, level, cancellable, error);
}

static gboolean
save_folder (AcList *list, AcList *opened, const char *path, GPtrArray *wanted,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (AcList) nothing = ac_list_new (&ac_format_folder, NULL);

  return (ac_os_make_folders (path, 0777, error)
          && ac_folder_save (list, opened != NULL ? opened : nothing, path, wanted, cancellable,
                             error))
         || ac_fail_at (error, path);
}

/* Other lumps lose more at the lower level, so it is only for a save that is nearly all maps. */
static AcLevel
choose_level (AcList *list)
{
  guint64 maps = 0, others = 0;
  AcPacking packing;

  if (list->format != &ac_format_zip || list->wrapper != NULL)
    return AC_LEVEL_DEFAULT;
  for (guint i = 0; i < list->length; i++)
    if (!ac_blob_get_packing (list->entries[i]->blob, &packing) || !packing.has_crc)
      *(ac_name_has_extension (list->entries[i]->name, "wad") ? &maps : &others) +=
          ac_blob_peek_size (list->entries[i]->blob);
  return maps >= MANY_MAPS && others <= maps / 16 ? AC_LEVEL_BULK : AC_LEVEL_DEFAULT;
}

gboolean
ac_storage_save (AcList *list, AcList *opened, const char *path, GCancellable *cancellable,
                 GError **error)
{
  if (list->format == &ac_format_folder)
    return save_folder (list, opened, path, NULL, cancellable, error);
  return save_file (list, opened, path, choose_level (list), cancellable, error);
}

/* What cannot be read back must not replace anything. `twins` gets pairs of an old blob and the
 * same lump in the new file. */
static AcList *
read_back (AcOutput *output, AcList *list, const char *path, GPtrArray *twins, GError **error)
{
  g_autoptr (AcBlob) written = ac_output_finish (output, error);
  g_autoptr (AcList) fresh = written != NULL ? ac_list_open (written, path, error) : NULL;
  guint next = 0;

  /* A compressed file's one lump may read back as an archive of its own. */
  if (fresh == NULL || fresh->format != list->format)
    return g_steal_pointer (&fresh);
  for (guint i = 0; i < list->length; i++)
    {
      const AcEntry *entry = list->entries[i],
                    *twin = next < fresh->length ? fresh->entries[next] : NULL;

      /* Some formats have folders but no entries for them. */
      if (ac_list_is_folder_entry (list, i)
          && (twin == NULL || !g_str_equal (twin->name, entry->name)))
        continue;
      if (twin == NULL || ac_blob_peek_size (twin->blob) != ac_blob_peek_size (entry->blob))
        {
          ac_fail (error, AC_ERROR_CORRUPT, _ ("It does not read back as it was written"));
          ac_fail_at (error, entry->name);
          return NULL;
        }
      g_ptr_array_add (twins, entry->blob);
      g_ptr_array_add (twins, twin->blob);
      next++;
    }
  return g_steal_pointer (&fresh);
}

static void
rebind (GPtrArray *twins, AcList *fresh, GPtrArray *wanted)
{
  g_autoptr (AcFile) new_file = ac_blob_dup_file (fresh->source);

  for (guint i = 0; i < twins->len; i += 2)
    ac_blob_rebind (twins->pdata[i], twins->pdata[i + 1]);
  for (guint i = 0; i < wanted->len; i++)
    {
      AcBlob *blob = ((AcEntry *) wanted->pdata[i])->blob;
      g_autoptr (AcFile) file = ac_blob_dup_file (blob);

      /* If this fails, the blob keeps the old file open, which serves as well. */
      if (file != NULL && file != new_file && !file->scratch)
        ac_blob_detach (blob, NULL);
    }
}

AcList *
ac_storage_save_and_rebind (AcList *list, AcList *opened, const char *path, GPtrArray *wanted,
                            GCancellable *cancellable, GError **error)
{
  g_autoptr (AcOutput) output = NULL;
  g_autoptr (GPtrArray) twins = g_ptr_array_new ();
  g_autoptr (AcList) fresh = NULL;

  if (list->format == &ac_format_folder)
    return save_folder (list, opened, path, wanted, cancellable, error)
               ? ac_storage_open (path, NULL, error)
               : NULL;

  output = write_beside (list, opened, path, choose_level (list), cancellable, error);
  fresh = output != NULL ? read_back (output, list, path, twins, error) : NULL;
  if (fresh == NULL || !replace (output, opened, path, cancellable, error))
    {
      ac_fail_at (error, path);
      return NULL;
    }
  rebind (twins, fresh, wanted);
  return g_steal_pointer (&fresh);
}
