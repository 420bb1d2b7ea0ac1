/* What ac-os.c and each system's own file need of each other. */
#pragma once

#include "model/ac-os.h"

/* A stamp's mode has POSIX's usual numbers. */
#define MODE_KIND 0170000
#define MODE_FOLDER 0040000
#define MODE_FILE 0100000
#define MODE_LINK 0120000

/* How many programs may save one file at once. */
#define SIBLING_SLOTS 4

char *ac_os_dup_sibling_path (const char *target, int slot);
/* Removes those that killed processes left. */
void ac_os_clear_siblings (const char *target);
gboolean ac_os_fail_short (GError **error);
gboolean ac_os_copy_by_hand (int from, guint64 from_offset, int to, guint64 to_offset, guint64 size,
                             GError **error);
gboolean ac_os_try_shared_lock (int fd);
