/* Private temporary folders, for files that other programs read. */
#pragma once

#include "model/ac-base.h"

/* A new folder that only the user can enter, as an absolute path. */
char *ac_scratch_new (GError **error);
/* Deletes it with all that is in it, following no link, and frees the path. */
void ac_scratch_free (char *folder);
/* A path in it for a file like `name`: no folders, nothing that a program could mistake for an
 * option or that a file system refuses, and ending in `extension`. */
char *ac_scratch_make_path (const char *folder, const char *name, const char *extension);
