/* Private temporary folders, for files that other programs read. */
#pragma once

#include "model/ac-list.h"

typedef enum
{
  AC_SCRATCH_PLAY,
  AC_SCRATCH_EDIT, /* another program may save the user's work in it, even after we crash */
} AcScratchKind;

/* A new folder that only the user can enter, as an absolute path. It also deletes those that a
 * crash left: a game's at once, an editor's when nothing in it has changed for a week. */
char *ac_scratch_new (AcScratchKind kind, GError **error);
/* Deletes it with all that is in it, following no link, and frees the path. */
void ac_scratch_free (char *folder);
/* A path in it for a file like `name`: no folders, nothing that a program could mistake for an
 * option or that a file system refuses, and ending in `extension`. */
char *ac_scratch_make_path (const char *folder, const char *name, const char *extension);

/* Writes the lumps as files for another program to copy, and gives the paths of the topmost. It may
 * go on reading long after a drop, so they stay in the user's cache folder for a day. Blocks. */
GStrv ac_scratch_hand_out (AcList *list, GCancellable *cancellable, GError **error);
