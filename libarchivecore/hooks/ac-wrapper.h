/* Codecs around a whole file, as in .wad.gz. */
#pragma once

#include "model/ac-interfaces.h"

/* The format of a wrapped file that is no archive: a list of just that file. */
extern const AcFormat ac_format_single;

/* The codec whose files have this MIME type, or NULL. */
const AcCodec *ac_wrapper_for_type (const char *mime);
/* The content of all the streams in `blob`, one after another. */
AcBlob *ac_wrapper_unwrap (const AcCodec *codec, AcBlob *blob, GCancellable *cancellable,
                           GError **error);
