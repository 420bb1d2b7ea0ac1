#include "formats/ac-sizes.h"

#include "formats/ac-folder.h"
#include "formats/ac-id-formats.h"
#include "formats/ac-table.h"
#include "model/ac-os.h"

#include <glib/gi18n-lib.h>

static gboolean
check_size (guint64 size, guint64 most, GError **error)
{
  return size <= most
         || ac_fail (error, AC_ERROR_LIMIT, _ ("It is larger than the limit of %u GiB"),
                     (guint) ((most + 1) >> 30));
}

/* What cannot be read counts as empty: reading it will say why. */
static guint64
measure (const char *path, GCancellable *cancellable)
{
  g_autoptr (AcList) folder = NULL;
  AcStamp stamp = { 0 };
  guint64 total = 0;

  if (!ac_os_stamp_path (path, &stamp, NULL) || !ac_stamp_is_folder (&stamp))
    return stamp.size;
  folder = ac_folder_read (path, cancellable, NULL);
  for (guint i = 0; folder != NULL && i < folder->length; i++)
    total += ac_blob_peek_size (folder->entries[i]->blob);
  return total;
}

static guint64
get_limit (const AcFormat *format)
{
  if (format == &ac_format_wad)
    return G_MAXUINT32;
  if (format == &ac_format_pak || format == &ac_format_wad2 || format == &ac_format_wad3)
    return AC_TABLE_MAX_FILE;
  return AC_MAX_UNPACKED;
}

gboolean
ac_files_check_sizes (const char *const *paths, const AcFormat *format, GCancellable *cancellable,
                      GError **error)
{
  guint64 total = 0, most = get_limit (format);

  for (; *paths != NULL; paths++)
    {
      guint64 size = measure (*paths, cancellable);

      if (!check_size (size, most, error))
        return ac_fail_at (error, *paths);
      total += size;
    }
  return total <= most
         || ac_fail (error, AC_ERROR_LIMIT,
                     _ ("Together the files are larger than the limit of %u GiB"),
                     (guint) ((most + 1) >> 30));
}
