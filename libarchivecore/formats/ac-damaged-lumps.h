/* Saving lumps that cannot be read, in a format that has no checksums. Their bytes go after the
 * directory and their records run past the end of the file, so a save keeps what there is of them
 * and does not pass them off as whole. */
#pragma once

#include "model/ac-output.h"

typedef struct AcDamagedLumps AcDamagedLumps;

AcDamagedLumps *ac_damaged_lumps_new (void);
void ac_damaged_lumps_free (AcDamagedLumps *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcDamagedLumps, ac_damaged_lumps_free)

/* The room that a lump takes before the directory: none if its record states a size that is plainly
 * false. */
guint64 ac_damaged_lumps_measure (AcBlob *blob);
/* Writes a lump, or holds it back. `offset_field` is the 32-bit offset in its record. */
gboolean ac_damaged_lumps_write_lump (AcDamagedLumps *self, AcBlob *blob, guint8 *offset_field,
                                      AcOutput *output, GCancellable *cancellable, GError **error);
/* Corrects the offsets of the lumps held back, and writes `directory`, which has them, and then
 * those lumps. */
gboolean ac_damaged_lumps_finish (AcDamagedLumps *self, const guint8 *directory, gsize size,
                                  AcOutput *output, GError **error);
