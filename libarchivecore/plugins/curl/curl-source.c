/* The source for http, https and ftp addresses. A kept copy is used only once the server has
 * confirmed it. */
#include "curl-cache.h"
#include "hooks/ac-plugin.h"

static AcBlob *
fetch_fresh (const char *url, const AcFetchOptions *options, gboolean whole, GError **error)
{
  g_autoptr (AcOutput) output = ac_output_new_blob ();
  Transfer transfer = { .url = url, .options = options, .whole = whole, .output = output };

  if (transfer_run (&transfer, error))
    {
      *options->got_range = transfer.got_range;
      return ac_output_finish (output, error);
    }
  if (!transfer.range_refused || whole)
    return NULL;

  g_clear_error (error);
  return fetch_fresh (url, options, TRUE, error);
}

/* FTP has no conditional request, but it tells a file's size and date. */
static gboolean
is_same_by_ftp (const char *url, const AcFetchOptions *options, const Version *known)
{
  Transfer transfer = { .url = url, .options = options, .facts_only = TRUE };

  return transfer_run (&transfer, NULL) && transfer.version.modified == known->modified
         && transfer.version.size == known->size;
}

static AcBlob *
fetch_through_cache (const char *url, const AcFetchOptions *options, GError **error)
{
  Version known = { 0 };
  g_autoptr (AcBlob) kept = cache_find (url, &known);
  g_autoptr (AcOutput) output = NULL;
  Transfer transfer = { .url = url, .options = options };
  gboolean on_disk;

  if (kept != NULL && known.size <= options->max_size)
    transfer.known = &known;
  if (transfer.known != NULL && g_strcmp0 (g_uri_peek_scheme (url), "ftp") == 0
      && is_same_by_ftp (url, options, &known))
    return g_steal_pointer (&kept);

  transfer.output = output = cache_begin (url, &on_disk, error);
  if (output == NULL || !transfer_run (&transfer, error))
    return NULL;
  if (transfer.unchanged
      && memcmp (transfer.version.origin, known.origin, sizeof known.origin) == 0)
    return g_steal_pointer (&kept);
  /* A redirect has led to another file, which only has the same tag or date. */
  if (transfer.unchanged)
    {
      transfer = (Transfer){ .url = url, .options = options, .output = output };
      if (!transfer_run (&transfer, error))
        return NULL;
    }
  return cache_finish (
      output, &transfer.version,
      on_disk && (transfer.version.etag[0] != '\0' || transfer.version.modified != 0), error);
}

static AcBlob *
open_url (const char *url, const AcFetchOptions *options, GError **error)
{
  if (options->skip_cache || options->length > 0)
    return fetch_fresh (url, options, FALSE, error);
  return fetch_through_cache (url, options, error);
}

static const AcSource sources[] = { { .id = "curl", .open = open_url }, { NULL } };

AC_PLUGIN (.sources = sources);
