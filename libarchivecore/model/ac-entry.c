#include "model/ac-entry.h"

#include "model/ac-blob.h"

#include <stdatomic.h>

/* The entry, its record and its name are one allocation: archives hold tens of thousands. */
AcEntry *
ac_entry_new_read (const char *name, gsize name_size, AcBlob *blob, const AcFormat *format,
                   const guint8 *record, gsize record_size)
{
  static _Atomic AcId last_id;
  /* A ZIP's record usually ends with the name, which then is not kept twice. */
  gboolean shared = record_size > 0 && name + name_size == (const char *) record + record_size
                    && name_size <= record_size;
  gsize name_start = shared ? record_size - name_size : record_size;
  AcEntry *self = g_malloc (sizeof *self + name_start + name_size + 1);
  guint8 *own_record = (guint8 *) (self + 1);
  char *own_name = (char *) own_record + name_start;

  if (record_size > 0)
    memcpy (own_record, record, record_size);
  memcpy (own_name, name, name_size);
  own_name[name_size] = '\0';
  *self = (AcEntry){
    .id = ++last_id,
    .name = own_name,
    .blob = blob != NULL ? blob : ac_blob_new_copy (NULL, 0),
    .record_format = format,
    .record = own_record,
    .record_size = record_size,
  };
  g_atomic_ref_count_init (&self->refs);
  return self;
}

AcEntry *
ac_entry_new (const char *name, AcBlob *blob)
{
  return ac_entry_new_read (name, strlen (name), blob != NULL ? ac_blob_ref (blob) : NULL, NULL,
                            NULL, 0);
}

AcEntry *
ac_entry_new_like (AcEntry *self, AcId id, const char *name, AcBlob *blob)
{
  const char *new_name = name != NULL ? name : self->name;
  AcEntry *entry = ac_entry_new_read (new_name, strlen (new_name),
                                      ac_blob_ref (blob != NULL ? blob : self->blob),
                                      self->record_format, self->record, self->record_size);

  if (id != 0)
    entry->id = id;
  return entry;
}

AcEntry *
ac_entry_new_edited (AcEntry *self, const char *name, AcBlob *blob)
{
  return ac_entry_new_like (self, self->id, name, blob);
}

AcEntry *
ac_entry_ref (AcEntry *self)
{
  g_atomic_ref_count_inc (&self->refs);
  return self;
}

void
ac_entry_unref (AcEntry *self)
{
  if (!g_atomic_ref_count_dec (&self->refs))
    return;
  ac_blob_unref (self->blob);
  g_free (self);
}

GPtrArray *
ac_entries_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) ac_entry_unref);
}
