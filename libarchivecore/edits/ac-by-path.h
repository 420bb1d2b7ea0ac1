/* Lumps that are named by path, as in a script. Each edit returns the edited root. */
#pragma once

#include "document/ac-path.h"
#include "edits/ac-fit.h"

/* Selects every entry of `root`, as the folder "". */
AcPath *ac_path_new_whole (AcList *root);
/* The first entry that it selects, lent. */
AcEntry *ac_path_get_entry (const AcPath *path);
/* Whether it names a folder, which need not exist yet, or a whole archive. */
gboolean ac_path_names_folder (const AcPath *path);
/* Stores `file` at a path from ac_path_resolve(), or under its own name if that is a folder,
 * as ac_game_fit_import() makes it. */
AcList *ac_path_put (AcPath *path, AcEntry *file, gboolean replace, AcFitting *fitting,
                     GError **error);
/* Renames or moves the lump or folder to `target`, a path from the root that stays in the same
 * archive. `warnings` gets what ac_edit_dup_warnings() says. */
AcList *ac_path_move (const AcGame *game, AcPath *path, const char *target, gboolean replace,
                      GPtrArray *warnings, GError **error);

/* Returns `list` with the selection edited, or a reference to it. `stack` has `list` on top. */
typedef AcList *(*AcPathEditFunc) (AcList *list, GArray *selection, AcStack *stack, gpointer data,
                                   GError **error);

/* Runs `func` once in each archive of `paths`, from ac_path_find_all(). `stack` has `root` on top,
 * or is NULL. If nothing changes, returns `root` again. */
AcList *ac_paths_edit (AcList *root, GPtrArray *paths, AcStack *stack, AcPathEditFunc func,
                       gpointer data, GError **error);
