/* The Ogg container: finding the sound among other streams, and changing its comments while every
 * audio packet stays as it is. */
#pragma once

#include "model/ac-base.h"

/* Sounds chained one after another in a file. */
#define AC_MAX_OGG_LINKS 256
#define AC_MAX_OGG_COMMENTS 10000

typedef enum
{
  AC_OGG_NO_SOUND,
  AC_OGG_VORBIS,
  AC_OGG_OPUS
} AcOggCodec;

/* From the first pages alone. */
AcOggCodec ac_ogg_find_codec (const guint8 *data, gsize size);

/* Each chained sound as GBytes: an Ogg of its own, without any video or other stream. */
GPtrArray *ac_ogg_split (GBytes *ogg, GError **error);

/* Whether one of those sounds has all of its pages, each with the right checksum. */
gboolean ac_ogg_is_intact (GBytes *link);

/* Whether the file ends inside a page. */
gboolean ac_ogg_is_cut_off (GBytes *ogg);

/* The granule position at which the last page of one of those sounds begins. */
guint64 ac_ogg_find_last_page (GBytes *link);

/* The first sound's comments, as owned "KEY=value" strings. */
GPtrArray *ac_ogg_read_comments (GBytes *ogg, GError **error);
/* The file with those comments in place of its own. */
GBytes *ac_ogg_write_comments (GBytes *ogg, GPtrArray *comments, GError **error);

/* Gives every page one serial number. Encoders pick theirs at random, and a build must not. */
void ac_ogg_set_serial (GByteArray *ogg, guint32 serial);
