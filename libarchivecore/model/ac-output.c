#include "model/ac-output.h"

#include "model/ac-blob-private.h"

#define FILE_BUFFER_SIZE ((gsize) 256 << 10)
#define MEMORY_BUFFER_SIZE ((gsize) 32 << 20)
/* A shorter run is cheaper through the buffer than in a call of its own. */
#define SHORTEST_DIRECT ((guint64) 32 << 10)
/* A longer copy is started at once, while other threads prepare what follows. */
#define LONGEST_WAITING_COPY ((guint64) 2 << 20)
/* How much is copied between two looks at a cancellable. */
#define COPY_STEP ((guint64) 32 << 20)

/* The output so far is the file, then the buffer, then the waiting copy. */
struct AcOutput
{
  int fd; /* -1 while a blob output fits in memory, and once sealed */
  int lock_fd;
  guint64 in_file;
  GByteArray *buffer;
  gsize buffer_size;

  AcFile *copy_from;
  guint64 copy_offset;
  guint64 copy_size;

  char *target;
  char *sibling; /* NULL for a blob, and once committed */
  AcFile *finished;
};

static AcOutput *
output_new (gsize buffer_size)
{
  AcOutput *self = g_new (AcOutput, 1);

  *self = (AcOutput){
    .fd = -1, .lock_fd = -1, .buffer = g_byte_array_new (), .buffer_size = buffer_size
  };
  return self;
}

AcOutput *
ac_output_new_blob (void)
{
  return output_new (MEMORY_BUFFER_SIZE);
}

AcOutput *
ac_output_new_file (const char *path, GError **error)
{
  g_autoptr (AcOutput) self = output_new (FILE_BUFFER_SIZE);

  self->target = ac_os_resolve (path);
  self->fd = ac_os_open_sibling (self->target, &self->sibling, error);
  return self->fd >= 0 ? g_steal_pointer (&self) : NULL;
}

void
ac_output_free (AcOutput *self)
{
  if (self->sibling != NULL)
    ac_os_remove (self->sibling, NULL);
  if (self->fd >= 0)
    ac_os_close (self->fd, NULL);
  if (self->lock_fd >= 0)
    ac_os_close (self->lock_fd, NULL);
  g_clear_pointer (&self->buffer, g_byte_array_unref);
  g_clear_pointer (&self->copy_from, ac_file_unref);
  g_clear_pointer (&self->finished, ac_file_unref);
  g_free (self->target);
  g_free (self->sibling);
  g_free (self);
}

guint64
ac_output_tell (AcOutput *self)
{
  return self->in_file + self->buffer->len + self->copy_size;
}

static gboolean
append_to_file (AcOutput *self, gconstpointer data, gsize size, GError **error)
{
  if (self->fd < 0)
    {
      self->fd = ac_os_open_scratch (error);
      self->buffer_size = FILE_BUFFER_SIZE;
    }
  if (self->fd < 0 || !ac_os_write_at (self->fd, data, size, self->in_file, error))
    return FALSE;
  self->in_file += size;
  return TRUE;
}

static gboolean
flush_buffer (AcOutput *self, GError **error)
{
  if (!append_to_file (self, self->buffer->data, self->buffer->len, error))
    return FALSE;
  g_byte_array_set_size (self->buffer, 0);
  return TRUE;
}

static gboolean
flush_copy (AcOutput *self, GError **error)
{
  g_autoptr (AcFile) from = g_steal_pointer (&self->copy_from);
  guint64 size = self->copy_size;
  guint held = self->buffer->len;

  self->copy_size = 0;
  if (from == NULL)
    return TRUE;
  if ((self->fd < 0 || size < SHORTEST_DIRECT) && held + size <= self->buffer_size)
    {
      g_byte_array_set_size (self->buffer, held + size);
      return ac_file_read (from, self->copy_offset, self->buffer->data + held, size, error);
    }
  if (!flush_buffer (self, error)
      || !ac_file_copy (from, self->copy_offset, size, self->fd, self->in_file, error))
    return FALSE;
  self->in_file += size;
  return TRUE;
}

/* Leaves everything in the file, or everything in the buffer. */
static gboolean
settle (AcOutput *self, GError **error)
{
  return flush_copy (self, error) && (self->fd < 0 || flush_buffer (self, error));
}

gboolean
ac_output_write (AcOutput *self, gconstpointer data, gsize size, GError **error)
{
  gboolean direct = size > self->buffer_size || (self->fd >= 0 && size >= SHORTEST_DIRECT);

  if (size == 0)
    return TRUE;
  if (!flush_copy (self, error)
      || ((direct || self->buffer->len + size > self->buffer_size) && !flush_buffer (self, error)))
    return FALSE;
  if (direct)
    return append_to_file (self, data, size, error);
  g_byte_array_append (self->buffer, data, size);
  return TRUE;
}

gboolean
ac_output_write_chunk (const guint8 *data, gsize size, gpointer output, GError **error)
{
  return ac_output_write (output, data, size, error);
}

static gboolean
copy_through_memory (AcOutput *self, AcBlob *blob, guint64 offset, guint64 size, GError **error)
{
  g_autoptr (AcBlob) range = ac_blob_new_range (blob, offset, size);

  return ac_blob_stream (range, ac_output_write_chunk, self, NULL, error);
}

gboolean
ac_output_copy (AcOutput *self, AcBlob *blob, guint64 offset, guint64 size, GError **error)
{
  guint64 file_offset = offset;
  g_autoptr (AcFile) file = ac_blob_find_in_file (blob, &file_offset, size);

  if (size == 0)
    return TRUE;
  if (file == NULL)
    return copy_through_memory (self, blob, offset, size, error);
  if (file != self->copy_from || file_offset != self->copy_offset + self->copy_size)
    {
      if (!flush_copy (self, error))
        return FALSE;
      self->copy_from = g_steal_pointer (&file);
      self->copy_offset = file_offset;
    }
  self->copy_size += size;
  return self->copy_size < LONGEST_WAITING_COPY || flush_copy (self, error);
}

gboolean
ac_output_write_blob (AcOutput *self, AcBlob *blob, GCancellable *cancellable, GError **error)
{
  g_auto (AcBacking) backing = { 0 };
  guint64 size;

  if (g_cancellable_set_error_if_cancelled (cancellable, error)
      || !ac_blob_get_backing (blob, &backing, error))
    return FALSE;
  if (backing.kind == AC_BACKING_MEMORY || backing.packing.codec != NULL || backing.packing.has_crc)
    return ac_blob_stream (blob, ac_output_write_chunk, self, cancellable, error);
  size = ac_blob_peek_size (blob);
  for (guint64 done = 0; done < size; done += COPY_STEP)
    if (g_cancellable_set_error_if_cancelled (cancellable, error)
        || !ac_output_copy (self, blob, done, MIN (size - done, COPY_STEP), error))
      return FALSE;
  return TRUE;
}

gboolean
ac_output_patch (AcOutput *self, guint64 offset, gconstpointer data, gsize size, GError **error)
{
  g_return_val_if_fail (offset + size <= ac_output_tell (self), FALSE);

  if (!settle (self, error))
    return FALSE;
  if (self->fd >= 0)
    return ac_os_write_at (self->fd, data, size, offset, error);
  memcpy (self->buffer->data + offset, data, size);
  return TRUE;
}

GBytes *
ac_output_read_back (AcOutput *self, guint64 offset, gsize size, GError **error)
{
  g_autofree guint8 *data = NULL;

  g_return_val_if_fail (offset + size <= ac_output_tell (self), NULL);

  if (!settle (self, error))
    return NULL;
  if (self->fd < 0)
    return g_bytes_new (self->buffer->data + offset, size);
  data = g_malloc (size);
  return ac_os_read_at (self->fd, data, size, offset, error)
             ? g_bytes_new_take (g_steal_pointer (&data), size)
             : NULL;
}

gboolean
ac_output_rewind (AcOutput *self, guint64 offset, GError **error)
{
  g_return_val_if_fail (offset <= ac_output_tell (self), FALSE);

  if (!settle (self, error))
    return FALSE;
  if (self->fd < 0)
    {
      g_byte_array_set_size (self->buffer, offset);
      return TRUE;
    }
  self->in_file = offset;
  return ac_os_truncate (self->fd, offset, error);
}

AcBlob *
ac_output_finish (AcOutput *self, GError **error)
{
  AcStamp stamp;
  int fd;

  if (!settle (self, error))
    return NULL;
  if (self->fd < 0)
    {
      gsize size = self->buffer->len;

      return ac_blob_new_take (g_realloc (g_byte_array_steal (self->buffer, NULL), size), size);
    }
  /* A network file system settles the date only when the data is synced. */
  if ((self->sibling != NULL && !ac_os_sync (self->fd, error))
      || !ac_os_stamp (self->fd, &stamp, error))
    return NULL;
  fd = (self->sibling != NULL ? ac_os_dup_to_read : ac_os_dup) (self->fd, error);
  if (fd < 0)
    return NULL;
  self->finished =
      self->sibling != NULL ? ac_file_new (fd, self->target, &stamp) : ac_file_new_scratch (fd);
  return ac_blob_new_for_file (self->finished, self->in_file);
}

static gboolean
sync_and_close (AcOutput *self, GError **error)
{
  int fd = self->fd;

  if (!settle (self, error) || !ac_os_sync (fd, error))
    return FALSE;
  self->fd = -1;
  g_free (g_byte_array_steal (self->buffer, NULL));
  return ac_os_close (fd, error);
}

gboolean
ac_output_seal (AcOutput *self, gboolean keep_lock, GError **error)
{
  g_return_val_if_fail (self->sibling != NULL && self->fd >= 0, FALSE);

  if (keep_lock)
    {
      self->lock_fd = ac_os_dup (self->fd, error);
      if (self->lock_fd < 0)
        return FALSE;
    }
  return sync_and_close (self, error);
}

gboolean
ac_output_get_stamp (AcOutput *self, AcStamp *stamp, GError **error)
{
  return ac_os_stamp_path (self->sibling, stamp, error);
}

gboolean
ac_output_commit (AcOutput *self, GError **error)
{
  g_return_val_if_fail (self->sibling != NULL, FALSE);

  if ((self->fd >= 0 && !ac_output_seal (self, TRUE, error))
      || !ac_os_rename (self->sibling, self->target, error))
    return FALSE;
  g_clear_pointer (&self->sibling, g_free);
  if (self->finished != NULL)
    ac_file_note_renamed (self->finished);
  if (self->lock_fd < 0)
    return TRUE;

  /* A blob from ac_output_finish() shares the lock, which on an SMB share would bar all readers. */
  ac_os_unlock (self->lock_fd);
  ac_os_sync_parent (self->target);
  return TRUE;
}

gboolean
ac_blob_save (AcBlob *blob, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcOutput) output = ac_output_new_file (path, error);

  return output != NULL && ac_output_write_blob (output, blob, cancellable, error)
         && ac_output_commit (output, error);
}
