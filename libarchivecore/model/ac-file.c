#include "model/ac-file.h"

#include <glib/gi18n-lib.h>

/* A scratch file's space comes back when its last blob goes, so each is kept modest. */
#define SCRATCH_SIZE ((guint64) 64 << 20)

static AcFile *
file_new (int fd, const char *path)
{
  gsize size = strlen (path) + 1;
  AcFile *self = g_atomic_rc_box_alloc0 (sizeof *self + size);

  self->fd = fd;
  memcpy (self->path, path, size);
  return self;
}

AcFile *
ac_file_new_open (int fd, const AcStamp *stamp)
{
  AcFile *self = file_new (fd, "");

  self->stamp = *stamp;
  return self;
}

AcFile *
ac_file_new_scratch (int fd)
{
  AcFile *self = file_new (fd, "");

  self->scratch = TRUE;
  return self;
}

AcFile *
ac_file_new_for_path (const char *path, const AcStamp *stamp)
{
  AcFile *self = file_new (-1, path);

  self->stamp = *stamp;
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

gboolean
ac_file_is_intact (AcFile *self)
{
  AcStamp now;

  if (self->scratch)
    return TRUE;
  return (self->fd >= 0 ? ac_os_stamp (self->fd, &now, NULL)
                        : ac_os_stamp_path (self->path, &now, NULL))
         && ac_stamp_equal (&now, &self->stamp);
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
         && (ac_stamp_equal (&now, &self->stamp)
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
