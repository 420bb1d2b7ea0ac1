/* Checking and fixing a file as it lies on disk, where being unreadable is a finding like any
 * other, and a bare .lua or .soc file is an add-on too. All of these block. */
#pragma once

#include "check/ac-check.h"

typedef struct
{
  char *location;
  AcList *list;       /* NULL if the entries cannot be listed */
  gboolean is_script; /* then `list` is made up, and its one lump's name means nothing */
  AcBlob *blob;
  GError *reason;
  gboolean for_netgames; /* the caller's choice, as in AcCheckOptions */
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
 * Afterwards `self` is the file as it now lies on disk. `filter` may be NULL. */
gboolean ac_check_file_fix (AcCheckFile *self, const AcGame *game, AcStack *base,
                            const AcFixFilter *filter, GCancellable *cancellable, GError **error);
