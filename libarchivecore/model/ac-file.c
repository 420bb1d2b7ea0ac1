#include "model/ac-file.h"

#include <glib/gi18n-lib.h>
#include <libdeflate.h>

/* A scratch file's space comes back when its last blob goes, so each is kept modest. */
#define SCRATCH_SIZE ((guint64) 64 << 20)
/* The largest file that is read whole to be its own witness. */
#define LARGEST_WITNESS ((guint64) 256 << 20)
#define WITNESS_CHUNK ((gsize) 128 << 10)

AcFile *
ac_file_new (int fd, const char *path, const AcStamp *stamp)
{
  gsize size = strlen (path) + 1;
  AcFile *self = g_atomic_rc_box_alloc0 (sizeof *self + size);

  self->fd = fd;
  self->stamp = self->accepted = *stamp;
  memcpy (self->path, path, size);
  return self;
}

AcFile *
ac_file_new_scratch (int fd)
{
  AcFile *self = ac_file_new (fd, "", &(AcStamp){ 0 });

  self->scratch = TRUE;
  return self;
}

AcFile *
ac_file_ref (AcFile *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
file_clear (gpointer data)
{
  const AcFile *self = data;

  if (self->fd >= 0)
    ac_os_close (self->fd, NULL);
}

void
ac_file_unref (AcFile *self)
{
  g_atomic_rc_box_release_full (self, file_clear);
}

static gboolean
take_stamp (const AcFile *self, AcStamp *now)
{
  return self->fd >= 0 ? ac_os_stamp (self->fd, now, NULL)
                       : ac_os_stamp_path (self->path, now, NULL);
}

static gboolean
looks_same (const AcStamp *a, const AcStamp *b)
{
  return ac_stamp_is_same_file (a, b) && a->size == b->size && a->modified_ns == b->modified_ns;
}

static gboolean
sum_range (int fd, AcWitness *range)
{
  g_autofree guint8 *chunk = g_malloc (WITNESS_CHUNK);

  range->crc = 0;
  for (guint64 done = 0; done < range->size; done += WITNESS_CHUNK)
    {
      gsize count = MIN (range->size - done, WITNESS_CHUNK);

      if (!ac_os_read_at (fd, chunk, count, range->offset + done, NULL))
        return FALSE;
      range->crc = libdeflate_crc32 (range->crc, chunk, count);
    }
  return TRUE;
}

/* Whether something other than a write can be seen to have moved the change time. */
static gboolean
is_explained (const AcFile *self, const AcStamp *now)
{
  const AcStamp *before = &self->accepted;
  AcStamp at_path;

  return now->mode != before->mode || now->links != before->links || now->owner != before->owner
         || now->group != before->group || !ac_os_stamp_path (self->path, &at_path, NULL)
         || !ac_stamp_is_same_file (&at_path, now);
}

static gboolean
has_same_bytes (const AcFile *self, const AcStamp *now)
{
  AcWitness again = self->witness;

  if (!looks_same (now, &self->accepted))
    return FALSE;
  if (now->changed_ns == self->accepted.changed_ns)
    return TRUE;
  return again.size > 0 ? sum_range (self->fd, &again) && again.crc == self->witness.crc
                        : self->trusted || is_explained (self, now);
}

/* With the lock held. It takes a stamp of its own, since another thread may have accepted a later
 * one than the caller's. */
static gboolean
judge (AcFile *self)
{
  AcStamp now;

  if (self->rewritten || !take_stamp (self, &now) || !ac_stamp_is_same_file (&now, &self->stamp))
    return FALSE;
  self->rewritten = !has_same_bytes (self, &now);
  if (!self->rewritten)
    self->accepted = now;
  return !self->rewritten;
}

gboolean
ac_file_matches (AcFile *self, const AcStamp *now)
{
  gboolean matches;

  if (ac_stamp_equal (now, &self->stamp))
    return TRUE;
  if (!ac_stamp_is_same_file (now, &self->stamp))
    return FALSE;
  g_bit_lock (&self->lock, 0);
  matches = ac_stamp_equal (now, &self->accepted) || judge (self);
  g_bit_unlock (&self->lock, 0);
  return matches && looks_same (now, &self->stamp);
}

gboolean
ac_file_is_intact (AcFile *self)
{
  AcStamp now;

  return self->scratch || (take_stamp (self, &now) && ac_file_matches (self, &now));
}

gboolean
ac_file_is_same (AcFile *a, AcFile *b)
{
  return !a->scratch && looks_same (&a->stamp, &b->stamp) && g_str_equal (a->path, b->path)
         && (ac_stamp_equal (&a->stamp, &b->stamp)
             || (ac_file_is_intact (a) && ac_file_is_intact (b)));
}

void
ac_file_set_witness (AcFile *self, const AcWitness *witness)
{
  g_bit_lock (&self->lock, 0);
  if (self->fd >= 0 && self->witness.size == 0)
    self->witness = *witness;
  g_bit_unlock (&self->lock, 0);
}

void
ac_file_make_witness (AcFile *self)
{
  AcWitness whole = { .size = self->stamp.size };
  gboolean wanted;

  g_bit_lock (&self->lock, 0);
  wanted = self->fd >= 0 && self->witness.size == 0 && !self->rewritten;
  g_bit_unlock (&self->lock, 0);
  if (wanted && whole.size <= LARGEST_WITNESS && sum_range (self->fd, &whole)
      && ac_file_is_intact (self))
    ac_file_set_witness (self, &whole);
}

void
ac_file_note_renamed (AcFile *self)
{
  AcStamp now;

  g_bit_lock (&self->lock, 0);
  if (take_stamp (self, &now) && now.size == self->accepted.size
      && now.modified_ns == self->accepted.modified_ns)
    {
      /* FAT numbers a file by its place in its folder. */
      if (now.inode != self->stamp.inode)
        self->stamp = now;
      self->accepted = now;
    }
  g_bit_unlock (&self->lock, 0);
}

static int
begin_reading (AcFile *self, GError **error)
{
  return self->fd >= 0 ? self->fd : ac_os_open_read (self->path, error);
}

static gboolean
end_reading (AcFile *self, int fd, gboolean ok, GError **error)
{
  AcStamp now;

  if (ok && !self->scratch)
    ok = ac_os_stamp (fd, &now, error)
         && (ac_file_matches (self, &now)
             || ac_fail (error, AC_ERROR_CHANGED, _ ("Another program has changed the file")));
  if (self->fd < 0)
    ac_os_close (fd, NULL);
  return ok;
}

gboolean
ac_file_read (AcFile *self, guint64 offset, gpointer data, gsize size, GError **error)
{
  int fd = begin_reading (self, error);

  return fd >= 0 && end_reading (self, fd, ac_os_read_at (fd, data, size, offset, error), error);
}

gboolean
ac_file_copy (AcFile *self, guint64 offset, guint64 size, int to, guint64 to_offset, GError **error)
{
  int fd = begin_reading (self, error);

  return fd >= 0
         && end_reading (self, fd, ac_os_copy (fd, offset, to, to_offset, size, error), error);
}

AcFile *
ac_file_reserve_scratch (guint64 size, guint64 *offset, GError **error)
{
  static GMutex mutex;
  static AcFile *current;
  static guint64 used;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (current == NULL || used >= SCRATCH_SIZE)
    {
      int fd = ac_os_open_scratch (error);

      if (fd < 0)
        return NULL;
      g_clear_pointer (&current, ac_file_unref);
      current = ac_file_new_scratch (fd);
      used = 0;
    }
  *offset = used;
  used += size;
  return ac_file_ref (current);
}
