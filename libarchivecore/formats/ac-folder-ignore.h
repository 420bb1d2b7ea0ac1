/* The files of a folder that are no part of the add-on. */
#pragma once

#include "model/ac-base.h"

#define AC_IGNORE_FILE ".lumpignore"

typedef struct AcIgnore AcIgnore;

/* Hidden files, clutter, and the patterns in the root's .lumpignore if it has one. */
AcIgnore *ac_ignore_load (const char *root, GError **error);
void ac_ignore_free (AcIgnore *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcIgnore, ac_ignore_free)

/* `path` is relative to the root, and ends in '/' for a folder. Its parents are not considered.
 * `self` may be NULL, for no patterns. */
gboolean ac_ignore_matches (AcIgnore *self, const char *path);

/* Whether a pattern leaves out the path or a folder above it, which no .lumporder overrides. */
gboolean ac_ignore_excludes (AcIgnore *self, const char *path);
/* Whether a pattern with "!" has the last word on the path. */
gboolean ac_ignore_keeps (AcIgnore *self, const char *path);

/* A small file of UTF-8 text in the root. One that is missing is TRUE, with `*bytes` NULL. One
 * that holds a git conflict is refused. */
gboolean ac_folder_read_own_file (const char *root, const char *name, GBytes **bytes,
                                  GError **error);
