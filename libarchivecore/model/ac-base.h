/* What every part of the library shares: type names, errors and limits. */
#pragma once

#include <gio/gio.h>

typedef struct AcBlob AcBlob;
typedef struct AcCodec AcCodec;
typedef struct AcEntry AcEntry;
typedef struct AcFormat AcFormat;
typedef struct AcList AcList;
typedef struct AcOutput AcOutput;
typedef struct AcStack AcStack;

/* "No such index". */
#define AC_NONE G_MAXUINT

/* Input past these is refused with AC_ERROR_LIMIT. */
#define AC_MAX_ENTRIES 1000000
#define AC_MAX_NESTING 8
/* The largest lump read into memory whole. Larger ones are streamed. */
#define AC_MAX_IN_MEMORY ((guint64) 1 << 30)
/* The most that a lump or all of an archive may unpack to. */
#define AC_MAX_UNPACKED ((guint64) 16 << 30)
/* The most that a compressed file, such as a .wad.gz, may unpack to. */
#define AC_MAX_UNWRAPPED ((guint64) 2 << 30)

/* Failed I/O and cancellation use G_IO_ERROR. */
#define AC_ERROR (ac_error_quark ())

typedef enum
{
  AC_ERROR_CORRUPT,        /* the bytes break their format */
  AC_ERROR_UNKNOWN_FORMAT, /* no format recognises the bytes */
  AC_ERROR_UNSUPPORTED,    /* valid, but encrypted or packed in a way that no hook reads */
  AC_ERROR_LIMIT,          /* past a stated limit */
  AC_ERROR_NOT_FOUND,
  AC_ERROR_AMBIGUOUS,
  AC_ERROR_EXISTS,
  AC_ERROR_INVALID, /* a name or request that makes no sense here */
  AC_ERROR_CANNOT_CONVERT,
  AC_ERROR_NO_PALETTE,
  AC_ERROR_CHANGED,  /* another program changed the file under us */
  AC_ERROR_DECLINED, /* a hook passes: try the next one */
} AcError;

GQuark ac_error_quark (void);

/* Sets an AC_ERROR and returns FALSE. */
gboolean ac_fail (GError **error, AcError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* Puts "name: " before the message, with the name made printable, and returns FALSE. */
gboolean ac_fail_at (GError **error, const char *name);
/* As ac_fail_at(), while writing an archive, where a full disk is not the fault of the lump at
 * hand. */
gboolean ac_fail_at_lump (GError **error, const char *name);

/* Receives a run of bytes, valid during the call. FALSE, with an error, stops the sender. */
typedef gboolean (*AcChunkFunc) (const guint8 *data, gsize size, gpointer user_data,
                                 GError **error);
