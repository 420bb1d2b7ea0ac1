/* Bytes from a path, or from a URL through a source. */
#include "hooks/ac-registry.h"

#include <glib/gi18n-lib.h>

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

  if (!ac_attempts_propagate (&attempts, error))
    ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("No plug-in opens this %s address"),
             scheme != NULL ? scheme : "");
  return NULL;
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
