/* Archives on disk. All of these block, and their errors name the file. */
#pragma once

#include "model/ac-interfaces.h"

/* Reads the directory of a file, a folder or a URL. */
AcList *ac_storage_open (const char *location, GCancellable *cancellable, GError **error);
/* As ac_storage_open(), for an archive that is only looked things up in, and that nothing watches.
 * It stays readable for as long as its size and date are the same, and a ZIP's directory. */
AcList *ac_storage_open_base (const char *location, GCancellable *cancellable, GError **error);
/* The archives that $LUMP_BASE names; may be empty. */
GStrv ac_storage_dup_default_bases (void);
/* Replaces the file at `path` with the archive, all or nothing. */
gboolean ac_storage_write (AcList *list, const char *path, AcLevel level, GCancellable *cancellable,
                           GError **error);
/* As ac_storage_write(), but fails with AC_ERROR_CHANGED if `path` no longer holds what was read as
 * `opened`. A folder is saved file by file, touching only what differs from `opened`. */
gboolean ac_storage_save (AcList *list, AcList *opened, const char *path, GCancellable *cancellable,
                          GError **error);
/* Writes a folder's entries, or any list's, as the archive that `path`'s extension calls for,
 * with nothing in it that depends on when or where it ran. */
gboolean ac_storage_pack (AcList *list, const char *path, AcLevel level, GCancellable *cancellable,
                          GError **error);
/* What that would write for `file_name`. */
AcList *ac_list_new_packed (AcList *list, const char *file_name, const char *output,
                            GError **error);
/* A folder project without its files at or below `output`, and without the earlier builds and
 * releases that lie in it. Fails if the way to `output` is by a link that leaves the project. */
AcList *ac_list_without_builds (AcList *list, const char *output, GError **error);
/* What the user should know of such a build, as what was left out; usually NULL. */
char *ac_list_describe_packing (AcList *list, const char *output);

/* Unpacks every lump. Returns a message for each that fails (owned strings), or NULL if cancelled.
 */
GPtrArray *ac_list_verify (AcList *list, GCancellable *cancellable, GError **error);
