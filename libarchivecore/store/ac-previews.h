/* Thumbnails and waveforms through the cache. Only those that take clearly longer to make than to
 * find and read back are kept. Blocks. */
#pragma once

#include "media/picture/ac-picture-lump.h"

/* As ac_thumbnail_make(). */
AcPicture *ac_previews_get_thumbnail (const AcPictureContext *context, AcBlob *blob,
                                      const char *mime, guint side, GError **error);
/* As ac_peaks_from_blob(). */
GBytes *ac_previews_get_peaks (AcBlob *sound, GCancellable *cancellable, GError **error);
