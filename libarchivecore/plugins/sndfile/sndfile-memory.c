#include "sndfile-private.h"

#include <glib/gi18n-lib.h>

static sf_count_t
file_length (void *user_data)
{
  MemoryFile *self = user_data;

  return self->array != NULL ? self->array->len : (sf_count_t) g_bytes_get_size (self->bytes);
}

static sf_count_t
file_seek (sf_count_t offset, int whence, void *user_data)
{
  MemoryFile *self = user_data;
  gint64 origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? self->at : file_length (self);

  if (offset < -origin || offset > G_MAXINT64 - origin)
    return -1;
  return self->at = origin + offset;
}

static sf_count_t
file_read (void *data, sf_count_t count, void *user_data)
{
  MemoryFile *self = user_data;

  count = MIN (count, file_length (self) - self->at);
  if (count <= 0 || self->bytes == NULL)
    return 0;

  memcpy (data, (const guint8 *) g_bytes_get_data (self->bytes, NULL) + self->at, count);
  self->at += count;
  return count;
}

static sf_count_t
file_write (const void *data, sf_count_t count, void *user_data)
{
  MemoryFile *self = user_data;

  if (self->at + count > self->array->len)
    g_byte_array_set_size (self->array, self->at + count);
  memcpy (self->array->data + self->at, data, count);
  self->at += count;
  return count;
}

static sf_count_t
file_tell (void *user_data)
{
  return ((MemoryFile *) user_data)->at;
}

SNDFILE *
memory_file_open (MemoryFile *self, SF_INFO *info, GError **error)
{
  static SF_VIRTUAL_IO io = { file_length, file_seek, file_read, file_write, file_tell };
  /* libsndfile keeps the reason for a failed open in a global. */
  static GMutex lock;
  SNDFILE *file;

  g_mutex_lock (&lock);
  file = sf_open_virtual (&io, self->array != NULL ? SFM_WRITE : SFM_READ, info, self);
  if (file == NULL && self->array != NULL)
    ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("Cannot encode the sound: %s"), sf_strerror (NULL));
  else if (file == NULL)
    ac_fail (error, AC_ERROR_CORRUPT, _ ("Cannot decode the sound: %s"), sf_strerror (NULL));
  g_mutex_unlock (&lock);
  return file;
}
