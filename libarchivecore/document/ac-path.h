/* Paths that reach into nested archives, such as Maps/MAP01.wad/THINGS. */
#pragma once

#include "model/ac-list.h"

typedef struct
{
  AcList *list;      /* the innermost archive that the path entered */
  char *prefix;      /* the path down to it, with a final slash; "" for the root */
  char *rest;        /* what is left of the path inside it */
  GArray *selection; /* what that names there: one lump, a folder's entries, or nothing */
  char *folder;      /* the stored folder, when it names one */
  GPtrArray *outer;  /* the archives on the way, outermost first */
  GArray *through;   /* the index entered in each */
} AcPath;

/* An exact match wins, else a single match ignoring case and reading '\' as '/'. Several are
 * AC_ERROR_AMBIGUOUS unless `index` picks one. No match is an empty selection, not an error. */
AcPath *ac_path_resolve (AcList *root, const char *path, guint index, GError **error);
/* As ac_path_resolve(), but no match is AC_ERROR_NOT_FOUND. */
AcPath *ac_path_find (AcList *root, const char *path, guint index, GError **error);
/* An AcPath for each archive that the paths reach: that of the first to reach it, selecting all
 * that they name there, each lump once. */
GPtrArray *ac_path_find_all (AcList *root, const char *const *paths, guint index, GError **error);
void ac_path_free (AcPath *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcPath, ac_path_free)

/* The root, with `edited` in place of the innermost archive. */
AcList *ac_path_rebuild (AcPath *self, AcList *edited);
/* The root without what the paths name. They may overlap, and reach into nested archives. */
AcList *ac_path_remove_all (AcList *root, const char *const *paths, guint index, GError **error);
/* `stack`, whose top is the root archive, under every nested archive that the path entered. */
AcStack *ac_path_dup_stack (AcPath *self, AcStack *stack);
