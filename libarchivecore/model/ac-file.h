/* A file that blobs read from, with the state that it must still be in.
 *
 * Another size or date means other bytes. So may a new change time alone, since a program can put
 * the date back; but chmod, a link, a rename and a delete move that time too. A witness tells the
 * two apart. Without one, the bytes are trusted only if one of those can be seen to have happened.
 */
#pragma once

#include "model/ac-os.h"

/* A range of a file whose checksum vouches for all of it. */
typedef struct
{
  guint64 offset;
  guint64 size; /* 0: there is none */
  guint32 crc;
} AcWitness;

typedef struct
{
  int fd; /* -1 if it is opened by `path` for each read, as a folder's thousands of files are */
  gboolean scratch; /* ours alone, so it cannot change */
  gboolean trusted; /* with no witness, size and date are enough. Set before it is shared */
  AcStamp stamp;    /* when it was opened */

  gint lock;        /* over these three */
  AcStamp accepted; /* the last state that is known to have the same bytes */
  AcWitness witness;
  gboolean rewritten;

  char path[];
} AcFile;

/* These take over `fd`, which is -1 for a file that is not held open. */
AcFile *ac_file_new (int fd, const char *path, const AcStamp *stamp);
AcFile *ac_file_new_scratch (int fd);
AcFile *ac_file_ref (AcFile *self);
void ac_file_unref (AcFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcFile, ac_file_unref)

void ac_file_set_witness (AcFile *self, const AcWitness *witness);
/* Makes a file that has none its own witness, unless it is very large. Blocks. */
void ac_file_make_witness (AcFile *self);
/* Call it straight after renaming the file to its path. */
void ac_file_note_renamed (AcFile *self);

/* Whether `now`, just taken of some path, is of this file with its bytes unchanged. */
gboolean ac_file_matches (AcFile *self, const AcStamp *now);
/* Whether its bytes can still be had. */
gboolean ac_file_is_intact (AcFile *self);
/* Whether both were opened at one path with the same bytes. */
gboolean ac_file_is_same (AcFile *a, AcFile *b);

/* Both fail with AC_ERROR_CHANGED if, once read, the file is no longer intact. */
gboolean ac_file_read (AcFile *self, guint64 offset, gpointer data, gsize size, GError **error);
gboolean ac_file_copy (AcFile *self, guint64 offset, guint64 size, int to, guint64 to_offset,
                       GError **error);

/* Room for `size` bytes at `*offset` in a scratch file that many blobs share. */
AcFile *ac_file_reserve_scratch (guint64 size, guint64 *offset, GError **error);
