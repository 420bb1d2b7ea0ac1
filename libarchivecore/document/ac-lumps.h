/* Edits that need no knowledge of a game. Each returns a new list and leaves `list` alone.
 * A `folder` is a stored path with its final slash; "" is the root. */
#pragma once

#include "model/ac-edit.h"
#include "model/ac-interfaces.h"

/* Whether the container can store this full name. */
gboolean ac_lumps_check_name (AcList *list, const char *name, GError **error);
/* The full name for a lump that the user calls `typed` in `folder`. Where there are folders it
 * refuses a slash, and a backslash unless `sprite`, when that is stored as '+'. */
char *ac_lumps_make_name (AcList *list, const char *folder, const char *typed, gboolean sprite,
                          GError **error);

/* The folder's entry and all under it, wherever they lie. */
GArray *ac_lumps_select_folder (AcList *list, const char *folder);
/* Where a new entry of this name goes to keep its folder in one piece: the end of the nearest
 * folder that exists, before an S_END that closes it. */
guint ac_lumps_find_place (AcList *list, const char *name);

/* Adds `entries` at `position`, or each at its ac_lumps_find_place() for AC_NONE, with a folder
 * entry first for each folder that this creates. Folder entries that exist are not repeated. */
AcList *ac_lumps_insert (AcList *list, GPtrArray *entries, guint position, GError **error);
AcList *ac_lumps_remove (AcList *list, GArray *selection);
AcList *ac_lumps_rename (AcList *list, guint index, const char *name, GError **error);
/* Renames or moves a folder. It keeps its place unless that would split a folder. */
AcList *ac_lumps_rename_folder (AcList *list, const char *folder, const char *new_folder,
                                GError **error);
/* Moves the selection into `folder`, before `position`, or to that folder's end for AC_NONE.
 * `roots` (may be NULL) lists the selected folders, which move whole, with their own names; other
 * lumps lose their old folder. A NULL `folder` changes only the order. */
AcList *ac_lumps_move (AcList *list, GArray *selection, const char *const *roots,
                       const char *folder, guint position, GError **error);
/* Moves the selection past its neighbouring lump or folder, inside the folder that holds it;
 * `direction` is -1 or 1. With nowhere to go, returns `list` again. */
AcList *ac_lumps_shift (AcList *list, GArray *selection, const char *const *roots, int direction);

/* The name of a selected lump as it leaves its folder: see ac_lumps_move(). Points into `name`. */
const char *ac_lumps_relative_name (const char *name, const char *const *roots);
/* Copies of the selection under their full names, with new ids, that outlive the archive's file.
 * Blocks. */
AcList *ac_lumps_copy (AcList *list, GArray *selection, GCancellable *cancellable, GError **error);
/* The lumps whose bytes went with a file that another program has cut short, rewritten or, in a
 * folder, deleted. Without them the list can be saved. Blocks. */
GArray *ac_lumps_select_lost (AcList *list);
/* Entries for files and folders on disk, named from each path's last part down and independent
 * of those files from then on. Blocks. */
GPtrArray *ac_lumps_read_files (const char *const *paths, GCancellable *cancellable,
                                GError **error);
/* Those entries as `type`, with its extension. One that does not convert is an error. Blocks. */
GPtrArray *ac_lumps_convert_files (GPtrArray *entries, const char *type,
                                   const AcConvertOptions *options, GError **error);
