/* Checking and fixing a file as it lies on disk, where being unreadable is a finding like any
 * other, and a bare .lua or .soc file is an add-on too. All of these block. */
#pragma once

#include "games/check/ac-check.h"

typedef struct
{
  char *location;
  AcList *list;       /* NULL if the entries cannot be listed */
  gboolean is_script; /* then `list` is made up, and its one lump's name means nothing */
  AcBlob *blob;
  GError *reason;
} AcCheckFile;

/* Fails only if there is nothing to read at `location`. The error names it. */
AcCheckFile *ac_check_file_open (const char *location, GCancellable *cancellable, GError **error);
void ac_check_file_free (AcCheckFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcCheckFile, ac_check_file_free)

const AcGame *ac_check_file_detect_game (AcCheckFile *self);
/* `base` may be NULL. */
AcReport *ac_check_file_check (AcCheckFile *self, const AcGame *game, AcStack *base,
                               GCancellable *cancellable, GError **error);
/* Applies the safe fixes, saves once, and corrects a wrong extension unless that name is taken.
 * Returns where the file is now, or NULL with the file as it was. `filter` may be NULL. */
char *ac_check_file_fix (AcCheckFile *self, const AcGame *game, AcStack *base,
                         const AcFixFilter *filter, GCancellable *cancellable, GError **error);
/* The fix for a wrong extension: see AcReport.better_name. Never replaces a file. */
gboolean ac_check_rename_file (const char *path, const char *better_name, GError **error);
