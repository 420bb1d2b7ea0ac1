/* Finding the format, and the wrapper, that a blob or a file name calls for. */
#include "hooks/ac-registry.h"
#include "hooks/ac-wrapper.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AcBlob *blob;
  AcProbe probe;
  const char *name;
  AcHook *first; /* the formats before it are left out */
  GCancellable *cancellable;
  gboolean salvage;
  gboolean unwrapped;
  AcAttempts attempts;
} Opening;

static AcList *open_blob (Opening *self, GError **error);

static gboolean
has_extension_of (const char *name, const AcFormat *format)
{
  for (guint i = 0; name != NULL && format->extensions != NULL && format->extensions[i] != NULL;
       i++)
    if (ac_name_has_extension (name, format->extensions[i]))
      return TRUE;
  return FALSE;
}

static const AcFormat *
find_format_by_name (const char *name, gboolean writing)
{
  AC_FOR_EACH_HOOK (hook, AC_HOOK_FORMAT)
  if (has_extension_of (name, hook->format))
    {
      const AcFormat *format = ac_hook_load (hook);

      if (format != NULL && (!writing || format->write != NULL))
        return format;
    }
  return NULL;
}

static void
add_once (GPtrArray *words, const char *word)
{
  if (word != NULL && !g_ptr_array_find_with_equal_func (words, word, g_str_equal, NULL))
    g_ptr_array_add (words, (gpointer) word);
}

char *
ac_hooks_dup_archive_extensions (void)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  AC_FOR_EACH_HOOK (hook, AC_HOOK_FORMAT)
  for (const char *const *each = hook->format->extensions; each != NULL && *each != NULL; each++)
    add_once (all, *each);
  AC_FOR_EACH_HOOK (hook, AC_HOOK_CODEC)
  add_once (all, hook->codec->extension);
  g_ptr_array_add (all, NULL);
  return g_strjoinv (" ", (GStrv) all->pdata);
}

/* "a.wad.gz" without its wrapper is "a.wad". */
static char *
strip_wrapper (const char *name, const AcCodec *codec)
{
  if (name == NULL || codec->extension == NULL || !ac_name_has_extension (name, codec->extension))
    return g_strdup (name);
  return g_strndup (name, strlen (name) - strlen (codec->extension) - 1);
}

static AcList *
try_format (Opening *self, AcHook *hook)
{
  const AcFormat *format = ac_hook_load (hook);
  AcList *(*reader) (AcBlob * blob, GError * *error) = NULL;
  GError *failure = NULL;
  AcList *list;

  if (format != NULL)
    reader = self->salvage ? format->salvage : format->read;
  if (reader == NULL)
    return NULL;

  list = reader (self->blob, &failure);
  if (g_error_matches (failure, AC_ERROR, AC_ERROR_UNKNOWN_FORMAT))
    g_error_free (failure);
  else if (list == NULL)
    ac_attempts_note (&self->attempts, hook, failure);
  return list;
}

static gboolean
has_test (AcHook *hook)
{
  const AcFormat *format = hook->magic == NULL ? ac_hook_load (hook) : NULL;

  return format == NULL || format->probe != NULL;
}

/* A built-in reader may find its format behind junk. A plug-in's is never given what its signature
 * or its probe has ruled out. */
static gboolean
is_worth_trying (Opening *self, AcHook *hook, gboolean recognised)
{
  if (!ac_attempts_allow (&self->attempts, hook)
      || ac_hook_recognises (hook, &self->probe) != recognised)
    return FALSE;
  return recognised || hook->order == AC_HOOK_BUILT_IN || !has_test (hook);
}

/* Tries the formats that do, or do not, recognise the content. Within each order, those with the
 * file's extension go first. */
static AcList *
try_formats (Opening *self, gboolean recognised)
{
  for (guint order = AC_HOOK_BEFORE; order <= AC_HOOK_FALLBACK; order++)
    for (int named = TRUE; named >= FALSE; named--)
      for (AcHook *hook = self->first; hook != NULL; hook = ac_hook_next (hook))
        if (hook->order == order && has_extension_of (self->name, hook->format) == named
            && is_worth_trying (self, hook, recognised))
          {
            AcList *list = try_format (self, hook);

            if (list != NULL)
              return list;
          }
  return NULL;
}

static AcList *
list_single (AcBlob *blob, const char *name)
{
  GPtrArray *entries = ac_entries_new ();

  g_ptr_array_add (entries, ac_entry_new (name != NULL && *ac_location_base (name) != '\0'
                                              ? ac_location_base (name)
                                              : "data",
                                          blob));
  return ac_list_new (&ac_format_single, entries);
}

static AcList *
open_wrapped (Opening *outer, const AcCodec *codec, GError **error)
{
  g_autoptr (AcBlob) blob = ac_wrapper_unwrap (codec, outer->blob, outer->cancellable, error);
  g_autofree char *name = strip_wrapper (outer->name, codec);
  Opening inner = {
    .blob = blob, .name = name, .first = outer->first, .salvage = outer->salvage, .unwrapped = TRUE
  };
  g_autoptr (GError) failure = NULL;
  AcList *list;

  if (blob == NULL)
    return NULL;

  list = open_blob (&inner, &failure);
  if (g_error_matches (failure, AC_ERROR, AC_ERROR_UNKNOWN_FORMAT)
      && find_format_by_name (name, FALSE) == NULL)
    list = list_single (blob, name);

  if (list != NULL)
    list->wrapper = codec;
  else
    g_propagate_error (error, g_steal_pointer (&failure));
  return list;
}

static AcList *
try_wrappers (Opening *self)
{
  AC_FOR_EACH_HOOK (hook, AC_HOOK_CODEC)
  if (hook->codec->extension != NULL && ac_attempts_allow (&self->attempts, hook)
      && ac_hook_recognises (hook, &self->probe))
    {
      GError *failure = NULL;
      AcList *list = open_wrapped (self, ac_hook_load (hook), &failure);

      if (list != NULL)
        return list;
      ac_attempts_note (&self->attempts, hook, failure);
    }
  return NULL;
}

/* Add-ons are often passed around in these. */
static const char *
name_foreign_format (const AcProbe *probe)
{
  if (probe->head_size >= 6 && memcmp (probe->head, "7z\xBC\xAF\x27\x1C", 6) == 0)
    return "7z";
  return probe->head_size >= 6 && memcmp (probe->head, "Rar!\x1A\x07", 6) == 0 ? "RAR" : NULL;
}

static void
fail_unknown (Opening *self, GError **error)
{
  if (self->probe.size == 0)
    ac_fail (error, AC_ERROR_UNKNOWN_FORMAT, _ ("The file is empty, so it is not an archive"));
  else if (name_foreign_format (&self->probe) != NULL)
    ac_fail (error, AC_ERROR_UNKNOWN_FORMAT,
             _ ("It is a %s archive, which Lumpsmith cannot open. Unpack it, and open the folder"),
             name_foreign_format (&self->probe));
  else if (find_format_by_name (self->name, FALSE) != NULL)
    ac_fail (error, AC_ERROR_UNKNOWN_FORMAT,
             _ ("The name ends in .%s, but the content is not an archive in any known format"),
             ac_name_extension (self->name));
  else
    ac_fail (error, AC_ERROR_UNKNOWN_FORMAT, _ ("Not an archive in any known format"));
}

static AcList *
open_blob (Opening *self, GError **error)
{
  g_autoptr (AcBlob) seekable = ac_blob_dup_seekable (self->blob, error);
  g_autoptr (GBytes) head = seekable != NULL ? ac_probe_read (&self->probe, seekable, error) : NULL;
  AcList *list;

  if (head == NULL)
    return NULL;

  self->blob = seekable;
  list = try_formats (self, TRUE);
  if (list == NULL && !self->unwrapped)
    list = try_wrappers (self);
  if (list == NULL)
    list = try_formats (self, FALSE);

  if (list == NULL && !ac_attempts_propagate (&self->attempts, error))
    fail_unknown (self, error);
  ac_attempts_clear (&self->attempts);

  if (list != NULL && !ac_list_check_total (list, error))
    g_clear_pointer (&list, ac_list_unref);
  return list;
}

AcList *
ac_list_open (AcBlob *blob, const char *name, GError **error)
{
  return ac_list_open_cancellable (blob, name, NULL, error);
}

AcList *
ac_list_open_cancellable (AcBlob *blob, const char *name, GCancellable *cancellable, GError **error)
{
  Opening self = { .blob = blob,
                   .cancellable = cancellable,
                   .name = name,
                   .first = ac_registry_first (AC_HOOK_FORMAT) };
  AcList *list = open_blob (&self, error);

  if (list != NULL)
    {
      g_clear_pointer (&list->source, ac_blob_unref);
      list->source = ac_blob_ref (blob);
    }
  return list;
}

AcList *
ac_list_salvage (AcBlob *blob, const char *name, GError **error)
{
  Opening self = {
    .blob = blob, .name = name, .first = ac_registry_first (AC_HOOK_FORMAT), .salvage = TRUE
  };
  g_autoptr (GError) failure = NULL;
  AcList *list = open_blob (&self, &failure);

  if (g_error_matches (failure, AC_ERROR, AC_ERROR_UNKNOWN_FORMAT))
    ac_fail (error, AC_ERROR_CORRUPT, _ ("Nothing can be rescued from this file"));
  else if (list == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return list;
}

AcList *
ac_hooks_read_next (const AcFormat *format, AcBlob *blob, GError **error)
{
  AcHook *own = ac_registry_find (AC_HOOK_FORMAT, format);
  Opening self = { .blob = blob,
                   .first = own != NULL ? ac_hook_next (own) : NULL,
                   .unwrapped = TRUE };

  return open_blob (&self, error);
}

AcList *
ac_list_open_nested (AcList *list, guint index, GError **error)
{
  AcEntry *entry;
  AcList *nested;

  g_return_val_if_fail (index < list->length, NULL);

  if (list->depth >= AC_MAX_NESTING)
    {
      ac_fail (error, AC_ERROR_LIMIT, _ ("Archives may be nested at most %d deep"), AC_MAX_NESTING);
      return NULL;
    }

  entry = list->entries[index];
  nested = ac_blob_get_list (entry->blob);
  if (nested != NULL)
    return ac_list_ref (nested);

  nested = ac_list_open (entry->blob, entry->name, error);
  if (nested != NULL)
    nested->depth = list->depth + 1;
  return nested;
}

static const AcCodec *
find_wrapper_by_name (const char *name)
{
  AC_FOR_EACH_HOOK (hook, AC_HOOK_CODEC)
  if (hook->codec->extension != NULL && ac_name_has_extension (name, hook->codec->extension))
    {
      const AcCodec *codec = ac_hook_load (hook);

      if (codec != NULL && codec->new_encoder != NULL)
        return codec;
    }
  return NULL;
}

AcList *
ac_list_new_for_file_name (const char *file_name, GError **error)
{
  const AcCodec *wrapper = find_wrapper_by_name (file_name);
  g_autofree char *name =
      wrapper != NULL ? strip_wrapper (file_name, wrapper) : g_strdup (file_name);
  const AcFormat *format = find_format_by_name (name, TRUE);
  AcList *list;

  if (format == NULL)
    {
      ac_fail (
          error, AC_ERROR_UNKNOWN_FORMAT,
          _ ("The name does not tell which format to write: end it in .pk3, .wad or .pak, for example"));
      return NULL;
    }

  list = ac_list_new (format, NULL);
  list->wrapper = wrapper;
  return list;
}
