/* The four kinds of hook, and the description of a type. All are static tables, and their
 * functions may run on any thread. Any function may pass with AC_ERROR_DECLINED. */
#pragma once

#include "model/ac-list.h"
#include "model/ac-output.h"

/* The start of some content, for telling what it is. */
typedef struct
{
  const guint8 *head; /* the first AC_PROBE_SIZE bytes, or all */
  gsize head_size;
  guint64 size;
  AcBlob *blob; /* for the rare probe that must read more */
} AcProbe;

#define AC_PROBE_SIZE 2048

typedef enum
{
  AC_LEVEL_DEFAULT,
  AC_LEVEL_FAST,
  AC_LEVEL_BEST
} AcLevel;

/* A format lists and writes an archive. */
struct AcFormat
{
  const char *id;
  const char *label;
  const char *type;              /* MIME */
  const char *const *extensions; /* lower case, the usual one first, then NULL */
  gboolean has_folders;
  guint max_name; /* in bytes */
  /* A format that recognises its signature owns the error. */
  gboolean (*probe) (const AcProbe *probe);
  /* Reads the directory only. `blob` is seekable. A built-in one, or one with no probe, is
   * also tried on content that no format recognises: AC_ERROR_UNKNOWN_FORMAT says that it is not
   * this format. */
  AcList *(*read) (AcBlob *blob, GError **error);
  /* Optional: what can still be found when read() says AC_ERROR_CORRUPT. */
  AcList *(*salvage) (AcBlob *blob, GError **error);
  /* NULL for a format that is only read. */
  gboolean (*write) (AcList *list, AcOutput *output, AcLevel level, GCancellable *cancellable,
                     GError **error);
};

/* A codec unpacks a chunk. It needs unpack() or new_decoder(). */
struct AcCodec
{
  const char *id;
  guint16 zip_method; /* 0: not used inside ZIP */
  /* Fills exactly `size` bytes, or fails. */
  gboolean (*unpack) (const guint8 *packed, gsize packed_size, guint8 *data, gsize size,
                      GError **error);
  GConverter *(*new_decoder) (void);

  /* For a codec that can wrap a whole file. */
  const char *extension;
  const char *type; /* MIME */
  gboolean (*probe) (const AcProbe *probe);
  GConverter *(*new_encoder) (void);

  /* Set by the registry, on a copy: the codec for the same ZIP method to try if this one fails. */
  const AcCodec *next;
};

typedef enum
{
  AC_KIND_DATA,
  AC_KIND_MARKER, /* empty */
  AC_KIND_TEXT,
  AC_KIND_PICTURE,
  AC_KIND_PALETTE,
  AC_KIND_SOUND,
  AC_KIND_MUSIC, /* synthesised: MIDI, trackers, chip music */
  AC_KIND_MAP,
  AC_KIND_MODEL,
  AC_KIND_ARCHIVE,
} AcKind;

/* A MIME type that the library can tell and name. */
typedef struct
{
  const char *mime;
  const char *label; /* short, for a column: "PNG" */
  const char *extension;
  AcKind kind;
  gboolean (*probe) (const AcProbe *probe); /* NULL: told only by its place, as a raw flat is */
  gboolean weak; /* the probe is a guess, which a lump's place overrules */
} AcType;

/* Content of a known type: bytes, or a decoded object such as a picture or a stream of samples. */
typedef struct
{
  const char *type; /* interned */
  AcBlob *blob;
  gpointer object;
  GDestroyNotify free_object;
} AcResource;

/* What a conversion may need beyond its input. Any field may be NULL. */
typedef struct
{
  const char *name;
  AcStack *stack;       /* for the palette */
  GVariant *parameters; /* a{sv}, as each converter documents */
  GCancellable *cancellable;
} AcConvertOptions;

/* A converter turns one MIME type into another. */
typedef struct
{
  const char *id;
  const char *from;
  const char *to;
  AcResource *(*convert) (const AcResource *input, const AcConvertOptions *options, GError **error);
} AcConverter;

/* How a source is asked for a URL. All zeros asks for the whole file. */
typedef struct
{
  GCancellable *cancellable; /* also takes the progress */
  guint64 max_size;          /* more than this is AC_ERROR_LIMIT */
  gboolean skip_cache;       /* neither use nor keep a copy */
  gboolean quiet;            /* leave the progress to the caller */
  /* With a `length`, only this range is wanted. A source may still return the whole file: it sets
   * `*got_range` when it does not. */
  guint64 offset;
  guint64 length;
  gboolean *got_range;
} AcFetchOptions;

/* A source says where bytes come from. It needs open() or generate(). */
typedef struct
{
  const char *id;
  const char *const *schemes; /* of the URLs that open() takes, then NULL */
  AcBlob *(*open) (const char *url, const AcFetchOptions *options, GError **error);
  /* Makes the resource that a stack is asked for, or declines. */
  AcBlob *(*generate) (const char *name, AcStack *stack, GError **error);
  const char *type; /* of what generate() makes; NULL if its content tells */
} AcSource;

/* Writes `list` in its format, and its wrapper around that. */
gboolean ac_list_write (AcList *list, AcOutput *output, AcLevel level, GCancellable *cancellable,
                        GError **error);
