/* A file that blobs read from, with the state that it must still be in. */
#pragma once

#include "model/ac-os.h"

typedef struct
{
  int fd; /* -1 if it is opened by `path` for each read, as a folder's thousands of files are */
  gboolean scratch; /* ours alone, so it cannot change */
  AcStamp stamp;
  char path[];
} AcFile;

/* These take over `fd`. */
AcFile *ac_file_new_open (int fd, const AcStamp *stamp);
AcFile *ac_file_new_scratch (int fd);
AcFile *ac_file_new_for_path (const char *path, const AcStamp *stamp);
AcFile *ac_file_ref (AcFile *self);
void ac_file_unref (AcFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcFile, ac_file_unref)

/* Whether its bytes can still be had: it is there, and as stamped. */
gboolean ac_file_is_intact (AcFile *self);
/* Both fail with AC_ERROR_CHANGED if, once read, the file is no longer as stamped. */
gboolean ac_file_read (AcFile *self, guint64 offset, gpointer data, gsize size, GError **error);
gboolean ac_file_copy (AcFile *self, guint64 offset, guint64 size, int to, guint64 to_offset,
                       GError **error);

/* Room for `size` bytes at `*offset` in a scratch file that many blobs share. */
AcFile *ac_file_reserve_scratch (guint64 size, guint64 *offset, GError **error);
