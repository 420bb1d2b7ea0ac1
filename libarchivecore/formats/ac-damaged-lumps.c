#include "formats/ac-damaged-lumps.h"

#include "model/ac-blob-private.h"
#include "model/ac-cursor.h"

typedef struct
{
  guint8 *offset_field;
  guint64 size;   /* as its record states */
  AcBlob *packed; /* what would not unpack; NULL for a lump that is cut off */
  guint64 offset; /* of a lump that is cut off, in the container */
} Held;

struct AcDamagedLumps
{
  GArray *held;
  /* Lumps that are cut off share the end of their file, from `start` on. */
  AcBlob *container;
  guint64 start;
};

static void
held_clear (gpointer data)
{
  g_clear_pointer (&((Held *) data)->packed, ac_blob_unref);
}

AcDamagedLumps *
ac_damaged_lumps_new (void)
{
  AcDamagedLumps *self = g_new0 (AcDamagedLumps, 1);

  self->held = g_array_new (FALSE, FALSE, sizeof (Held));
  g_array_set_clear_func (self->held, held_clear);
  return self;
}

void
ac_damaged_lumps_free (AcDamagedLumps *self)
{
  g_clear_pointer (&self->container, ac_blob_unref);
  g_array_unref (self->held);
  g_free (self);
}

/* A ZIP's lump is not one: in a ZIP it can be saved as it is, which is better. */
static gboolean
is_unchecked_range (const AcBacking *backing)
{
  return backing->kind == AC_BACKING_RANGE && !backing->packing.has_crc;
}

static gboolean
is_cut_off (const AcBacking *backing)
{
  return is_unchecked_range (backing)
         && backing->packing.offset + backing->packing.packed_size
                > ac_blob_get_size (backing->container);
}

/* As in a ZWAD, whose lumps are unpacked in one piece, so that a failure writes nothing. */
static gboolean
is_packed (const AcBacking *backing)
{
  return is_unchecked_range (backing) && backing->packing.codec != NULL;
}

guint64
ac_damaged_lumps_measure (AcBlob *blob)
{
  g_auto (AcBacking) backing = { 0 };

  ac_blob_peek_backing (blob, &backing);
  if (is_cut_off (&backing) || (is_unchecked_range (&backing) && backing.packing.refusal != NULL))
    return 0;
  return MIN (ac_blob_get_size (blob), G_MAXUINT32);
}

static gboolean
share_container (AcDamagedLumps *self, const AcBacking *backing)
{
  if (self->container == NULL)
    {
      self->container = ac_blob_ref (backing->container);
      self->start = ac_blob_get_size (backing->container);
    }
  if (self->container == backing->container)
    self->start = MIN (self->start, backing->packing.offset);
  return self->container == backing->container;
}

gboolean
ac_damaged_lumps_write_lump (AcDamagedLumps *self, AcBlob *blob, guint8 *offset_field,
                             AcOutput *output, GCancellable *cancellable, GError **error)
{
  g_auto (AcBacking) backing = { 0 };
  g_autoptr (GError) cause = NULL;
  Held held = { offset_field, ac_blob_peek_size (blob) };

  ac_blob_peek_backing (blob, &backing);
  ac_store_le (offset_field, ac_output_tell (output), 4);
  if (is_cut_off (&backing) && share_container (self, &backing))
    held.offset = backing.packing.offset;
  else if (ac_output_write_blob (output, blob, cancellable, &cause))
    return TRUE;
  else if (is_packed (&backing) && cause->domain == AC_ERROR
           && (cause->code == AC_ERROR_CORRUPT || backing.packing.refusal != NULL))
    held.packed =
        ac_blob_new_range (backing.container, backing.packing.offset, backing.packing.packed_size);
  else
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  g_array_append_val (self->held, held);
  return TRUE;
}

static void
store_offsets (const AcDamagedLumps *self, guint64 first, guint64 shared_size)
{
  guint64 shared = first, next = first;

  for (guint i = 0; i < self->held->len; i++)
    if (g_array_index (self->held, Held, i).packed != NULL)
      shared += ac_blob_get_size (g_array_index (self->held, Held, i).packed);

  for (guint i = 0; i < self->held->len; i++)
    {
      const Held *held = &g_array_index (self->held, Held, i);
      guint64 offset = held->packed != NULL ? next : shared + held->offset - self->start;
      guint64 past_end = shared + shared_size + 1;

      if (offset + held->size < past_end)
        offset = past_end - held->size;
      ac_store_le (held->offset_field, MIN (offset, G_MAXUINT32), 4);
      next += held->packed != NULL ? ac_blob_get_size (held->packed) : 0;
    }
}

gboolean
ac_damaged_lumps_finish (AcDamagedLumps *self, const guint8 *directory, gsize size,
                         AcOutput *output, GError **error)
{
  guint64 shared_size =
      self->container != NULL ? ac_blob_get_size (self->container) - self->start : 0;

  store_offsets (self, ac_output_tell (output) + size, shared_size);
  if (!ac_output_write (output, directory, size, error))
    return FALSE;

  for (guint i = 0; i < self->held->len; i++)
    {
      AcBlob *packed = g_array_index (self->held, Held, i).packed;

      if (packed != NULL && !ac_output_write_blob (output, packed, NULL, error))
        return FALSE;
    }
  return shared_size == 0
         || ac_output_copy (output, self->container, self->start, shared_size, error);
}
