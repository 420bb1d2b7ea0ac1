/* The registry of formats, codecs, converters, sources and types. */
#pragma once

#include "model/ac-interfaces.h"

typedef enum
{
  AC_HOOK_BEFORE,
  AC_HOOK_BUILT_IN,
  AC_HOOK_FALLBACK
} AcHookOrder;

/* The tables must outlive the process's use of the library. */
void ac_hooks_add_format (const AcFormat *format, AcHookOrder order);
void ac_hooks_add_codec (const AcCodec *codec, AcHookOrder order);
void ac_hooks_add_converter (const AcConverter *converter, AcHookOrder order);
void ac_hooks_add_source (const AcSource *source, AcHookOrder order);
void ac_hooks_add_type (const AcType *type, AcHookOrder order);

/* The first that matches, or NULL. */
const AcFormat *ac_hooks_find_format (const char *id);
const AcCodec *ac_hooks_find_codec (const char *id);
const AcCodec *ac_hooks_find_zip_codec (guint16 method);

/* The extensions of archives and of their wrappers, each once, apart by spaces: "wad pk3 gz". */
char *ac_hooks_dup_archive_extensions (void);

/* An empty list in the format, and wrapper, that the file name's extension calls for. */
AcList *ac_list_new_for_file_name (const char *file_name, GError **error);

/* Opens any blob as an archive, unwrapping it first if need be, and sets the list's source,
 * wrapper and depth. `name` only orders the attempts, and may be NULL. */
AcList *ac_list_open (AcBlob *blob, const char *name, GError **error);
/* As ac_list_open(), but unwrapping can be cancelled. */
AcList *ac_list_open_cancellable (AcBlob *blob, const char *name, GCancellable *cancellable,
                                  GError **error);
/* What can be rescued from a blob that ac_list_open() calls corrupt. */
AcList *ac_list_salvage (AcBlob *blob, const char *name, GError **error);
/* Opens an entry as a nested archive, up to AC_MAX_NESTING deep. An edited one gives the list it
 * was made from; otherwise each call gives new ids. */
AcList *ac_list_open_nested (AcList *list, guint index, GError **error);

/* The largest download, unless the caller sets a limit. */
#define AC_MAX_DOWNLOAD ((guint64) 2 << 30)

gboolean ac_is_url (const char *location);
/* The bytes at a path, or at a URL through a source. */
AcBlob *ac_blob_open_location (const char *location, GCancellable *cancellable, GError **error);
/* As ac_blob_open_location(), with options. A range comes back as exactly that range, whatever the
 * source can do, unless the caller sets `got_range`: then it may be the whole file instead. A
 * missing file is G_IO_ERROR_NOT_FOUND wherever it was looked for. */
AcBlob *ac_blob_fetch (const char *location, const AcFetchOptions *options, GError **error);

/* For a hook that wraps the others: what the hooks after its own table make of the same request. */
AcList *ac_hooks_read_next (const AcFormat *format, AcBlob *blob, GError **error);
AcResource *ac_hooks_convert_next (const AcConverter *self, const AcResource *input,
                                   const AcConvertOptions *options, GError **error);
AcBlob *ac_hooks_open_next (const AcSource *self, const char *url, const AcFetchOptions *options,
                            GError **error);
AcBlob *ac_hooks_generate_next (const AcSource *source, const char *name, AcStack *stack,
                                GError **error);

/* Sets AC_ERROR_DECLINED, with which a hook passes to the next, and returns FALSE. */
gboolean ac_decline (GError **error);
