/* The little that the rules need to know of a lump's content, kept on its blob. */
#pragma once

#include "model/ac-blob.h"

#define AC_FACTS_HEAD_SIZE 8
/* SRB2 reads no PNG with a longer side, so such a one is not unpacked to look for damage. */
#define AC_FACTS_MAX_PNG_SIDE 2048

typedef enum
{
  AC_CONTENT_OTHER,
  AC_CONTENT_PNG,
  AC_CONTENT_DOOM_PICTURE,
  AC_CONTENT_DOOM_SOUND,
  AC_CONTENT_AUDIO,
  AC_CONTENT_UNREADABLE,
} AcContent;

typedef struct
{
  guint64 size;
  char *fault; /* why it is unreadable, or what is damaged in a PNG; else NULL */
  guint8 head[AC_FACTS_HEAD_SIZE]; /* padded with zeros */
  guint32 crc;
  guint32 width; /* of a picture */
  guint32 height;
  guint8 content;     /* an AcContent */
  guint8 has_only_cr; /* text follows a CR, and there is no LF */
  guint8 has_grab;
  guint8 grab_is_lost; /* a PNG's only offsets follow its image data, and are not 0, 0 */
} AcFacts;

/* Lent by the blob. `*bytes` (may be NULL) gets the content if this call had to read it whole. */
const AcFacts *ac_facts_get (AcBlob *blob, GBytes **bytes);
/* NULL until ac_facts_get() has run. */
const AcFacts *ac_facts_peek (AcBlob *blob);
/* Whether both can be read and their bytes differ. */
gboolean ac_facts_differ (const AcFacts *a, const AcFacts *b);

static inline gboolean
ac_facts_is_picture (const AcFacts *self)
{
  return self->content == AC_CONTENT_PNG || self->content == AC_CONTENT_DOOM_PICTURE;
}

static inline gboolean
ac_facts_is_audio (const AcFacts *self)
{
  return self->content == AC_CONTENT_DOOM_SOUND || self->content == AC_CONTENT_AUDIO;
}

/* A parser whose result stays on the blob. Its address is the key. */
typedef struct
{
  gpointer (*read) (GBytes *bytes);
  GDestroyNotify free;
} AcReader;

/* Lent by the blob. `bytes` saves a read, and may be NULL. An unreadable lump is read as empty. */
gconstpointer ac_reader_get (const AcReader *reader, AcBlob *blob, GBytes *bytes);
