/* Creates and renames lumps and folders from a typed name, which has no folder part. */
#pragma once

#include "edits/ac-place.h"

/* Adds an empty lump at `target`; with no folder there, where the game looks for such a name. */
AcList *ac_name_input_add_lump (const AcGame *game, AcList *list, const AcTarget *target,
                                const char *typed, GError **error);
AcList *ac_name_input_add_folder (AcList *list, const AcTarget *target, const char *typed,
                                  GError **error);

/* What to offer for editing, of a lump's or a folder's full name. */
char *ac_name_input_from_name (AcList *list, const char *name);
/* Whether that lump or folder could take the name. Reads nothing, so it lets any lump have a
 * sprite's backslash. */
gboolean ac_name_input_check_rename (AcList *list, const char *name, const char *typed,
                                     GError **error);
AcList *ac_name_input_rename_lump (const AcGame *game, AcList *list, guint index, const char *typed,
                                   GError **error);
AcList *ac_name_input_rename_folder (AcList *list, const char *folder, const char *typed,
                                     GError **error);

/* A stored folder path from a whole typed one, with either kind of slash. */
char *ac_name_input_to_folder (const char *typed);
