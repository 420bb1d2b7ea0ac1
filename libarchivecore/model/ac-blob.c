/* A blob's life and backing. Reading is in ac-blob-read.c. */
#include "model/ac-blob-private.h"

#include "model/ac-interfaces.h"

#include <glib/gi18n-lib.h>
#include <stdatomic.h>

/* Below this, a detached copy is kept in memory. */
#define SMALLEST_IN_SCRATCH 1024

typedef struct Memo
{
  struct Memo *next;
  gconstpointer key;
  gpointer value;
  GDestroyNotify destroy;
} Memo;

struct AcBlob
{
  gatomicrefcount refs;
  gint lock; /* over `backing` and adding to `memos` */
  guint64 serial;
  _Atomic guint64 size;
  AcBacking backing;
  AcList *list;
  Memo *memos;
};

static void
backing_ref (const AcBacking *self)
{
  if (self->kind == AC_BACKING_MEMORY)
    g_bytes_ref (self->bytes);
  else if (self->kind == AC_BACKING_FILE)
    ac_file_ref (self->file);
  else if (self->kind == AC_BACKING_RANGE)
    ac_blob_ref (self->container);
}

void
ac_backing_clear (AcBacking *self)
{
  if (self->kind == AC_BACKING_MEMORY)
    g_clear_pointer (&self->bytes, g_bytes_unref);
  else if (self->kind == AC_BACKING_FILE)
    g_clear_pointer (&self->file, ac_file_unref);
  else if (self->kind == AC_BACKING_RANGE)
    g_clear_pointer (&self->container, ac_blob_unref);
}

/* Takes over the backing's reference. */
static AcBlob *
new_backed (const AcBacking *backing, guint64 size)
{
  static _Atomic guint64 last_serial;
  AcBlob *self = g_new (AcBlob, 1);

  *self = (AcBlob){ .serial = ++last_serial, .size = size, .backing = *backing };
  g_atomic_ref_count_init (&self->refs);
  return self;
}

AcBlob *
ac_blob_new (GBytes *bytes)
{
  return new_backed (&(AcBacking){ AC_BACKING_MEMORY, .bytes = g_bytes_ref (bytes) },
                     g_bytes_get_size (bytes));
}

AcBlob *
ac_blob_new_take (gpointer data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);

  return ac_blob_new (bytes);
}

AcBlob *
ac_blob_new_copy (gconstpointer data, gsize size)
{
  return ac_blob_new_take (g_memdup2 (data, size), size);
}

AcBlob *
ac_blob_new_for_file (AcFile *file, guint64 size)
{
  return new_backed (&(AcBacking){ AC_BACKING_FILE, .file = ac_file_ref (file) }, size);
}

static gboolean
check_ordinary (const AcStamp *stamp, GError **error)
{
  if (!ac_stamp_is_file (stamp))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                         _ ("Not an ordinary file"));
  return ac_stamp_is_file (stamp);
}

AcBlob *
ac_blob_open (const char *path, GError **error)
{
  int fd = ac_os_open_read (path, error);
  g_autoptr (AcFile) file = NULL;
  AcStamp stamp;

  if (fd < 0)
    return NULL;
  if (!ac_os_stamp (fd, &stamp, error) || !check_ordinary (&stamp, error))
    {
      ac_os_close (fd, NULL);
      return NULL;
    }
  file = ac_file_new (fd, path, &stamp);
  return ac_blob_new_for_file (file, stamp.size);
}

AcBlob *
ac_blob_new_packed (AcBlob *container, const AcPacking *packing, guint64 size)
{
  return new_backed (
      &(AcBacking){ AC_BACKING_RANGE, .container = ac_blob_ref (container), .packing = *packing },
      size);
}

AcBlob *
ac_blob_new_range (AcBlob *container, guint64 offset, guint64 size)
{
  return ac_blob_new_packed (container, &(AcPacking){ .offset = offset, .packed_size = size },
                             size);
}

AcBlob *
ac_blob_new_from_list (AcList *list)
{
  guint64 estimate = 12;
  AcBlob *self;

  for (guint i = 0; i < list->length; i++)
    {
      AcBlob *blob = list->entries[i]->blob;
      AcPacking packing;

      estimate += 16 + (ac_blob_get_packing (blob, &packing) ? packing.packed_size : blob->size);
    }
  self = new_backed (&(AcBacking){ AC_BACKING_UNWRITTEN }, estimate);
  self->list = ac_list_ref (list);
  return self;
}

AcBlob *
ac_blob_ref (AcBlob *self)
{
  g_atomic_ref_count_inc (&self->refs);
  return self;
}

void
ac_blob_unref (AcBlob *self)
{
  if (!g_atomic_ref_count_dec (&self->refs))
    return;
  while (self->memos != NULL)
    {
      Memo *memo = self->memos;

      self->memos = memo->next;
      if (memo->destroy != NULL)
        memo->destroy (memo->value);
      g_free (memo);
    }
  ac_backing_clear (&self->backing);
  g_clear_pointer (&self->list, ac_list_unref);
  g_free (self);
}

void
ac_blob_peek_backing (AcBlob *self, AcBacking *backing)
{
  g_bit_lock (&self->lock, 0);
  *backing = self->backing;
  backing_ref (backing);
  g_bit_unlock (&self->lock, 0);
}

/* With `only_if`, nothing happens unless the present backing is of that kind. */
static void
take_backing (AcBlob *self, AcBlob *twin, const AcBackingKind *only_if)
{
  g_auto (AcBacking) spare = { 0 };

  ac_blob_peek_backing (twin, &spare);
  g_bit_lock (&self->lock, 0);
  if (only_if == NULL || self->backing.kind == *only_if)
    {
      AcBacking old = self->backing;

      self->size = twin->size;
      self->backing = spare;
      spare = old;
    }
  g_bit_unlock (&self->lock, 0);
}

void
ac_blob_rebind (AcBlob *self, AcBlob *twin)
{
  take_backing (self, twin, NULL);
}

gboolean
ac_blob_get_backing (AcBlob *self, AcBacking *backing, GError **error)
{
  g_autoptr (AcOutput) output = NULL;
  g_autoptr (AcBlob) written = NULL;

  ac_blob_peek_backing (self, backing);
  if (backing->kind != AC_BACKING_UNWRITTEN)
    return TRUE;

  output = ac_output_new_blob ();
  if (!ac_list_write (self->list, output, AC_LEVEL_DEFAULT, NULL, error))
    return FALSE;
  written = ac_output_finish (output, error);
  if (written == NULL)
    return FALSE;
  take_backing (self, written, &(AcBackingKind){ AC_BACKING_UNWRITTEN });
  ac_blob_peek_backing (self, backing);
  return TRUE;
}

guint64
ac_blob_get_serial (AcBlob *self)
{
  return self->serial;
}

guint64
ac_blob_get_size (AcBlob *self)
{
  g_auto (AcBacking) backing = { 0 };

  /* If it cannot be written, reading it gives the reason. */
  if (self->list != NULL)
    ac_blob_get_backing (self, &backing, NULL);
  return self->size;
}

guint64
ac_blob_peek_size (AcBlob *self)
{
  return self->size;
}

AcList *
ac_blob_get_list (AcBlob *self)
{
  return self->list;
}

gboolean
ac_blob_get_packing (AcBlob *self, AcPacking *packing)
{
  gboolean is_range;

  g_bit_lock (&self->lock, 0);
  is_range = self->backing.kind == AC_BACKING_RANGE;
  *packing = self->backing.packing;
  g_bit_unlock (&self->lock, 0);
  return is_range;
}

AcFile *
ac_blob_dup_file (AcBlob *self)
{
  g_auto (AcBacking) backing = { 0 };

  ac_blob_peek_backing (self, &backing);
  if (backing.kind == AC_BACKING_RANGE)
    return ac_blob_dup_file (backing.container);
  return backing.kind == AC_BACKING_FILE ? ac_file_ref (backing.file) : NULL;
}

static AcBlob *
copy_aside (AcBlob *raw, GError **error)
{
  guint64 size = raw->size, from = 0, to = 0;
  g_autoptr (AcFile) source = ac_blob_find_in_file (raw, &from, size);
  g_autoptr (AcFile) scratch = NULL;
  g_autoptr (AcBlob) whole = NULL;

  if (source == NULL || size < SMALLEST_IN_SCRATCH)
    {
      g_autoptr (GBytes) bytes = ac_blob_read (raw, error);

      return bytes != NULL ? ac_blob_new (bytes) : NULL;
    }
  scratch = ac_file_reserve_scratch (size, &to, error);
  if (scratch == NULL || !ac_file_copy (source, from, size, scratch->fd, to, error))
    return NULL;
  whole = ac_blob_new_for_file (scratch, to + size);
  return ac_blob_new_range (whole, to, size);
}

AcBlob *
ac_blob_dup_steady (AcBlob *self, GError **error)
{
  AcBacking backing;

  return ac_blob_get_backing (self, &backing, error) ? new_backed (&backing, self->size) : NULL;
}

AcBlob *
ac_blob_dup_detached (AcBlob *self, GError **error)
{
  g_autoptr (AcBlob) steady = ac_blob_dup_steady (self, error);
  g_autoptr (AcFile) file = NULL;
  g_autoptr (AcBlob) raw = NULL;
  g_autoptr (AcBlob) copy = NULL;
  AcPacking packing;

  if (steady == NULL)
    return NULL;
  file = ac_blob_dup_file (steady);
  if (file == NULL || file->scratch)
    return g_steal_pointer (&steady);

  raw = ac_blob_dup_packed (steady, error);
  copy = raw != NULL ? copy_aside (raw, error) : NULL;
  if (copy == NULL || !ac_blob_get_packing (steady, &packing))
    return g_steal_pointer (&copy);

  packing.offset = 0;
  packing.locate = NULL;
  return ac_blob_new_packed (copy, &packing, steady->size);
}

gboolean
ac_blob_detach (AcBlob *self, GError **error)
{
  g_autoptr (AcBlob) copy = ac_blob_dup_detached (self, error);

  if (copy != NULL)
    ac_blob_rebind (self, copy);
  return copy != NULL;
}

guint64
ac_blob_weigh (AcBlob *self, GHashTable *seen)
{
  g_auto (AcBacking) backing = { 0 };
  guint64 weight = 0;

  if (!g_hash_table_add (seen, self))
    return 0;
  for (guint i = 0; self->list != NULL && i < self->list->length; i++)
    weight += ac_blob_weigh (self->list->entries[i]->blob, seen);
  ac_blob_peek_backing (self, &backing);
  if (backing.kind == AC_BACKING_RANGE)
    return weight + ac_blob_weigh (backing.container, seen);
  return weight + (backing.kind == AC_BACKING_MEMORY ? self->size : 0);
}

gboolean
ac_blob_spill (AcBlob *self, GError **error)
{
  g_auto (AcBacking) backing = { 0 };
  g_autoptr (AcFile) scratch = NULL;
  g_autoptr (AcBlob) whole = NULL;
  g_autoptr (AcBlob) copy = NULL;
  guint64 size, offset = 0;

  for (guint i = 0; self->list != NULL && i < self->list->length; i++)
    if (!ac_blob_spill (self->list->entries[i]->blob, error))
      return FALSE;
  ac_blob_peek_backing (self, &backing);
  if (backing.kind == AC_BACKING_RANGE)
    return ac_blob_spill (backing.container, error);
  size = backing.kind == AC_BACKING_MEMORY ? g_bytes_get_size (backing.bytes) : 0;
  if (size < SMALLEST_IN_SCRATCH)
    return TRUE;

  scratch = ac_file_reserve_scratch (size, &offset, error);
  if (scratch == NULL
      || !ac_os_write_at (scratch->fd, g_bytes_get_data (backing.bytes, NULL), size, offset, error))
    return FALSE;
  whole = ac_blob_new_for_file (scratch, offset + size);
  copy = ac_blob_new_range (whole, offset, size);
  /* A save may have given it a place meanwhile. */
  take_backing (self, copy, &backing.kind);
  return TRUE;
}

static const Memo *
find_memo (AcBlob *self, gconstpointer key)
{
  const Memo *memo = g_atomic_pointer_get (&self->memos);

  while (memo != NULL && memo->key != key)
    memo = memo->next;
  return memo;
}

gpointer
ac_blob_get_memo (AcBlob *self, gconstpointer key)
{
  const Memo *memo = find_memo (self, key);

  return memo != NULL ? memo->value : NULL;
}

gpointer
ac_blob_set_memo (AcBlob *self, gconstpointer key, gpointer value, GDestroyNotify destroy)
{
  const Memo *earlier;

  g_bit_lock (&self->lock, 0);
  earlier = find_memo (self, key);
  if (earlier == NULL)
    {
      Memo *memo = g_new (Memo, 1);

      *memo = (Memo){ self->memos, key, value, destroy };
      g_atomic_pointer_set (&self->memos, memo);
    }
  g_bit_unlock (&self->lock, 0);

  if (earlier == NULL)
    return value;
  if (destroy != NULL)
    destroy (value);
  return earlier->value;
}

gboolean
ac_blob_is_same_file (AcBlob *a, AcBlob *b)
{
  g_auto (AcBacking) left = { 0 };
  g_auto (AcBacking) right = { 0 };

  ac_blob_peek_backing (a, &left);
  ac_blob_peek_backing (b, &right);
  return left.kind == AC_BACKING_FILE && right.kind == AC_BACKING_FILE
         && ac_file_is_same (left.file, right.file);
}
