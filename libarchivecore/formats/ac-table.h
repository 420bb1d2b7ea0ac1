/* Reading and writing the layout that the formats of ac-id-formats.h share. */
#pragma once

#include "model/ac-interfaces.h"

/* The games read offsets as signed 32-bit numbers. */
#define AC_TABLE_MAX_FILE G_MAXINT32

typedef struct
{
  const char *magic; /* four bytes */
  const char *label;
  guint record_size;
  gboolean counts_bytes; /* the header has the table's offset and size, not its count and offset */
  /* `blob` is the archive. Returns NULL only with an error. */
  AcEntry *(*read_record) (AcBlob *blob, const guint8 *record, GError **error);
  /* Fills in a zeroed record but for its offset, and returns the bytes to store. */
  AcBlob *(*write_record) (const AcEntry *entry, guint8 *record, GError **error);
  guint offset_field; /* where in a record that offset is */
} AcTable;

gboolean ac_table_probe (const AcTable *self, const AcProbe *probe);
/* With `salvage`, a table that is cut off gives the records that are left. */
AcList *ac_table_read (const AcTable *self, const AcFormat *format, AcBlob *blob, gboolean salvage,
                       GError **error);
/* Folder entries are left out. */
gboolean ac_table_write (const AcTable *self, AcList *list, AcOutput *output,
                         GCancellable *cancellable, GError **error);
/* Copies a name into a field of `size` bytes, which must leave room for its terminator. */
gboolean ac_table_store_name (const AcTable *self, const char *name, guint8 *field, gsize size,
                              GError **error);
