/* Telling what content is, and chaining converters to turn it into something else. */
#pragma once

#include "model/ac-interfaces.h"

#define AC_TYPE_UNKNOWN "application/octet-stream"
#define AC_TYPE_EMPTY "application/x-empty"
#define AC_TYPE_FOLDER "inode/directory"
#define AC_TYPE_TEXT "text/plain"
#define AC_TYPE_PNG "image/png"
#define AC_TYPE_PATCH "image/x-doom-patch"
#define AC_TYPE_FLAT "image/x-doom-flat"
#define AC_TYPE_WAL "image/x-quake-wal"
#define AC_TYPE_MIPTEX "image/x-quake-miptex"
#define AC_TYPE_HL_MIPTEX "image/x-half-life-miptex"
#define AC_TYPE_QPIC "image/x-quake-picture"
#define AC_TYPE_PCX "image/x-pcx"
#define AC_TYPE_PALETTE "application/x-doom-playpal"
#define AC_TYPE_COLORMAP "application/x-doom-colormap"
#define AC_TYPE_MAP_DATA "application/x-doom-map-data"
#define AC_TYPE_WAV "audio/wav"
#define AC_TYPE_OGG "audio/ogg"
#define AC_TYPE_DMX "audio/x-doom-dmx"
#define AC_TYPE_MUS "audio/x-doom-mus"
#define AC_TYPE_MIDI "audio/midi"
#define AC_TYPE_WAD "application/x-doom-wad"

/* Decoded objects, which conversions pass through. */
#define AC_TYPE_PIXELS "image/x-lumpsmith-pixels"   /* an AcPicture */
#define AC_TYPE_SAMPLES "audio/x-lumpsmith-samples" /* an AcSamples */

/* The most converters that one conversion runs. */
#define AC_MAX_CHAIN 8

/* NULL for a MIME type that nothing registered. */
const AcType *ac_type_find (const char *mime);
/* By content, from the first bytes, and remembered. Unreadable content is AC_TYPE_UNKNOWN. */
const AcType *ac_blob_get_type (AcBlob *blob);
/* Never reads: NULL until ac_blob_get_type() has run. */
const AcType *ac_blob_peek_type (AcBlob *blob);

/* These take over `blob` and `object`. */
AcResource *ac_resource_new (const char *type, AcBlob *blob);
AcResource *ac_resource_new_object (const char *type, gpointer object, GDestroyNotify free_object);
void ac_resource_free (AcResource *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcResource, ac_resource_free)

gboolean ac_can_convert (const char *from, const char *to);
/* Runs the shortest chain of converters; with none, AC_ERROR_CANNOT_CONVERT. A compressed file is
 * unpacked first. `options` may be NULL. */
AcResource *ac_convert (const AcResource *input, const char *to, const AcConvertOptions *options,
                        GError **error);
/* As ac_convert(), from bytes to bytes. A NULL `from` is the blob's own type; the same type is the
 * same blob. */
AcBlob *ac_convert_blob (AcBlob *blob, const char *from, const char *to,
                         const AcConvertOptions *options, GError **error);
/* As ac_convert_blob(), to a decoded object, which the caller owns. */
gpointer ac_decode_blob (AcBlob *blob, const char *from, const char *to,
                         const AcConvertOptions *options, GError **error);
