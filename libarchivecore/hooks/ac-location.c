/* Bytes from a path, or from a URL through a source. */
#include "hooks/ac-registry.h"

#include "model/ac-output.h"

#include <glib/gi18n-lib.h>

#define CHUNK_SIZE ((gsize) 256 << 10)

gboolean
ac_is_url (const char *location)
{
  gsize length = strspn (location, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-.");

  /* One letter would be a drive. */
  return length > 1 && g_ascii_isalpha (location[0]) && g_str_has_prefix (location + length, "://");
}

static gboolean
takes_scheme (const AcHook *hook, const char *scheme)
{
  return scheme != NULL && hook->source->schemes != NULL
         && g_strv_contains (hook->source->schemes, scheme);
}

static gboolean
copy_stream (GInputStream *input, AcOutput *output, const AcFetchOptions *options, GError **error)
{
  g_autofree guint8 *chunk = g_malloc (CHUNK_SIZE);
  gssize count;

  while ((count = g_input_stream_read (input, chunk, CHUNK_SIZE, options->cancellable, error)) > 0)
    {
      if (ac_output_tell (output) + count > options->max_size)
        {
          g_autofree char *limit = g_format_size_full (options->max_size, G_FORMAT_SIZE_IEC_UNITS);

          return ac_fail (error, AC_ERROR_LIMIT, _ ("The download is larger than the limit of %s"),
                          limit);
        }
      if (!ac_output_write (output, chunk, count, error))
        return FALSE;
    }
  return count == 0;
}

/* Shares and devices, such as sftp: and mtp:, which the desktop mounts. */
static AcBlob *
fetch_by_gio (const char *url, const AcFetchOptions *options, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_uri (url);
  g_autoptr (AcOutput) output = ac_output_new_blob ();
  g_autoptr (GError) cause = NULL;
  g_autoptr (GFileInputStream) input = g_file_read (file, options->cancellable, &cause);
  const char *scheme = g_uri_peek_scheme (url);

  if (input != NULL && copy_stream (G_INPUT_STREAM (input), output, options, &cause))
    return ac_output_finish (output, error);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("No plug-in opens this %s address"),
             scheme != NULL ? scheme : "");
  else
    g_propagate_error (error, g_steal_pointer (&cause));
  return NULL;
}

static AcBlob *
fetch_from (AcHook *first, const char *url, const AcFetchOptions *options, GError **error)
{
  const char *scheme = g_uri_peek_scheme (url);
  g_auto (AcAttempts) attempts = { 0 };
  AcFetchOptions request = *options;
  gboolean unasked;

  if (request.max_size == 0)
    request.max_size = AC_MAX_DOWNLOAD;
  if (request.got_range == NULL)
    request.got_range = &unasked;
  for (AcHook *hook = first; hook != NULL; hook = ac_hook_next (hook))
    if (takes_scheme (hook, scheme) && ac_attempts_allow (&attempts, hook))
      {
        const AcSource *source = ac_hook_load (hook);
        GError *failure = NULL;
        AcBlob *blob;

        if (source == NULL || source->open == NULL)
          continue;
        blob = source->open (url, &request, &failure);
        if (blob != NULL)
          return blob;
        ac_attempts_note (&attempts, hook, failure);
      }

  return ac_attempts_propagate (&attempts, error) ? NULL : fetch_by_gio (url, &request, error);
}

AcBlob *
ac_hooks_open_next (const AcSource *self, const char *url, const AcFetchOptions *options,
                    GError **error)
{
  AcHook *own = ac_registry_find (AC_HOOK_SOURCE, self);

  return fetch_from (own != NULL ? ac_hook_next (own) : NULL, url, options, error);
}

static AcBlob *
open_file (const char *location, GError **error)
{
  g_autofree char *path =
      ac_is_url (location) ? g_filename_from_uri (location, NULL, error) : g_strdup (location);

  return path != NULL ? ac_blob_open (path, error) : NULL;
}

AcBlob *
ac_blob_fetch (const char *location, const AcFetchOptions *options, GError **error)
{
  AcFetchOptions request = *options;
  g_autoptr (AcBlob) blob = NULL;
  gboolean is_part = FALSE;

  request.got_range = &is_part;
  if (ac_is_url (location) && g_strcmp0 (g_uri_peek_scheme (location), "file") != 0)
    blob = fetch_from (ac_registry_first (AC_HOOK_SOURCE), location, &request, error);
  else
    blob = open_file (location, error);

  if (options->got_range != NULL)
    *options->got_range = is_part;
  /* A caller that asks whether it got the range can use the whole, too. */
  if (blob == NULL || options->length == 0 || is_part || options->got_range != NULL)
    return g_steal_pointer (&blob);

  if (options->offset > ac_blob_get_size (blob)
      || options->length > ac_blob_get_size (blob) - options->offset)
    {
      ac_fail (error, AC_ERROR_CORRUPT, _ ("The file ends before the part that is wanted"));
      return NULL;
    }
  return ac_blob_new_range (blob, options->offset, options->length);
}

AcBlob *
ac_blob_open_location (const char *location, GCancellable *cancellable, GError **error)
{
  return ac_blob_fetch (location, &(AcFetchOptions){ .cancellable = cancellable }, error);
}
