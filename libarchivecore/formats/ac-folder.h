/* A folder as an archive. Errors name the file inside it, and leave naming the folder to the
 * caller. */
#pragma once

#include "formats/ac-formats.h"

#define AC_FOLDER_MAX_DEPTH 48

/* Lists the files in the order of .lumporder, else in the default order. */
AcList *ac_folder_read (const char *root, GCancellable *cancellable, GError **error);
/* As ac_folder_read(), for a save, which holds the folder's lock itself. `root` is from
 * ac_os_resolve(). */
AcList *ac_folder_read_locked (const char *root, GCancellable *cancellable, GError **error);
gboolean ac_folder_has_order_file (const char *root);
/* Takes over `blob`. */
AcEntry *ac_folder_entry_new (const char *name, const char *file, AcBlob *blob);
/* The file of an entry that ac_folder_read() gave, relative to the root; else NULL. */
const char *ac_folder_entry_get_file (const AcEntry *entry);
/* As ac_folder_entry_get_file(), but its name for any other entry. */
const char *ac_folder_file_of (const AcEntry *entry);

/* Makes the folder hold `list`, touching only what differs from `opened`, which is what
 * ac_folder_read() gave. Saves take turns, and keep what another has changed meanwhile or fail with
 * AC_ERROR_CHANGED. Deleted files go to the trash. Every new file is complete before the first old
 * one is replaced. The `wanted` entries (may be NULL) stay readable though their files go, and the
 * blobs of `list` then read from the folder. */
gboolean ac_folder_save (AcList *list, AcList *opened, const char *root, GPtrArray *wanted,
                         GCancellable *cancellable, GError **error);
