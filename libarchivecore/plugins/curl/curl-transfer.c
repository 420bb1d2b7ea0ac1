#include "curl-transfer.h"

#include "model/ac-os.h"
#include "model/ac-url.h"
#include "model/ac-work.h"

#include <curl/curl.h>
#include <glib/gi18n-lib.h>

#define PROTOCOLS "http,https,ftp"
#define POLL_MS 40

enum
{
  HTTP_OK = 200,
  HTTP_OK_BY_PROXY = 203,
  HTTP_PARTIAL = 206,
  HTTP_NOT_MODIFIED = 304,
  HTTP_UNAUTHORISED = 401,
  HTTP_FORBIDDEN = 403,
  HTTP_NOT_FOUND = 404,
  HTTP_GONE = 410,
  HTTP_BAD_RANGE = 416,
};

typedef struct
{
  Transfer *transfer;
  CURL *curl;
  CURLU *url;
  struct curl_slist *headers;
  char message[CURL_ERROR_SIZE];
  gboolean wants_range;
  guint64 received;
  gint64 started;    /* Unix time */
  gint64 last_heard; /* monotonic */
  GError *error;     /* from a callback */
} Request;

static gboolean G_GNUC_PRINTF (3, 4)
    fail_io (GError **error, GIOErrorEnum code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (G_IO_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}

static gint64
get_timeout_seconds (void)
{
  const char *text = g_getenv ("LUMPSMITH_TIMEOUT");
  gint64 seconds;

  return text != NULL && g_ascii_string_to_signed (text, 10, 1, G_MAXINT, &seconds, NULL)
             ? seconds
             : TRANSFER_TIMEOUT_SECONDS;
}

/* The status of the last HTTP reply, or 0 for FTP. */
static long
get_http_status (Request *self)
{
  char *scheme = NULL;
  long status = 0;

  curl_easy_getinfo (self->curl, CURLINFO_SCHEME, &scheme);
  if (scheme != NULL && g_ascii_strncasecmp (scheme, "http", 4) == 0)
    curl_easy_getinfo (self->curl, CURLINFO_RESPONSE_CODE, &status);
  return status == HTTP_OK_BY_PROXY ? HTTP_OK : status;
}

static const char *
get_header (Request *self, const char *name)
{
  struct curl_header *header;

  return curl_easy_header (self->curl, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK
             ? header->value
             : "";
}

static curl_off_t
get_number (Request *self, CURLINFO what)
{
  curl_off_t number = 0;

  curl_easy_getinfo (self->curl, what, &number);
  return MAX (number, 0);
}

static gboolean
check_status (Request *self, GError **error)
{
  long status = get_http_status (self);

  if (status == 0 || status == HTTP_OK || (status == HTTP_PARTIAL && self->wants_range)
      || (status == HTTP_NOT_MODIFIED && self->transfer->known != NULL))
    return TRUE;
  if (status == HTTP_NOT_FOUND || status == HTTP_GONE)
    return fail_io (error, G_IO_ERROR_NOT_FOUND, _ ("Not found on the server (HTTP %ld)"), status);
  if (status == HTTP_UNAUTHORISED || status == HTTP_FORBIDDEN)
    return fail_io (error, G_IO_ERROR_PERMISSION_DENIED,
                    _ ("The server does not allow it (HTTP %ld)"), status);

  self->transfer->range_refused = status == HTTP_BAD_RANGE;
  return fail_io (error, G_IO_ERROR_FAILED, _ ("The server answered with an error (HTTP %ld)"),
                  status);
}

static gboolean
check_size (Request *self, guint64 size, GError **error)
{
  g_autofree char *limit = NULL;

  if (size <= self->transfer->options->max_size)
    return TRUE;
  limit = g_format_size_full (self->transfer->options->max_size, G_FORMAT_SIZE_IEC_UNITS);
  return ac_fail (error, AC_ERROR_LIMIT, _ ("The download is larger than the limit of %s"), limit);
}

static gboolean
begin_content (Request *self, GError **error)
{
  Transfer *transfer = self->transfer;
  guint64 size = get_number (self, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T);
  long status = get_http_status (self);
  g_autofree char *range =
      g_strdup_printf ("bytes %" G_GUINT64_FORMAT "-", transfer->options->offset);

  if (!check_status (self, error) || !check_size (self, size, error))
    return FALSE;

  transfer->got_range = self->wants_range && status != HTTP_OK;
  if (status == HTTP_PARTIAL && !g_str_has_prefix (get_header (self, "Content-Range"), range))
    {
      transfer->range_refused = TRUE;
      return fail_io (error, G_IO_ERROR_FAILED, _ ("The server sent the wrong part of the file"));
    }

  if (!transfer->options->quiet)
    ac_progress_begin (transfer->options->cancellable, size);
  return TRUE;
}

static size_t
receive_content (char *data, size_t one, size_t size, void *user_data)
{
  Request *self = user_data;
  Transfer *transfer = self->transfer;

  self->last_heard = g_get_monotonic_time ();
  if (transfer->facts_only)
    return size;

  if ((self->received == 0 && !begin_content (self, &self->error))
      || !check_size (self, self->received + size, &self->error)
      || !ac_output_write (transfer->output, data, size, &self->error))
    return 0;

  self->received += size;
  if (!transfer->options->quiet)
    ac_progress_advance (transfer->options->cancellable, size);
  return size;
}

static size_t
receive_header (char *data, size_t one, size_t size, void *user_data)
{
  ((Request *) user_data)->last_heard = g_get_monotonic_time ();
  return size;
}

/* Sent by hand, since libcurl's own condition also drops a reply whose date has gone back. */
static char *
dup_condition (const Version *known)
{
  static const char days[][4] = { "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun" };
  static const char months[][4] = { "Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                    "Jul", "Aug", "Sep", "Oct", "Nov", "Dec" };
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_utc (known->modified);
  g_autofree char *format = NULL;

  if (known->etag[0] != '\0' || date == NULL)
    return g_strconcat ("If-None-Match: ", known->etag, NULL);

  format = g_strdup_printf ("If-Modified-Since: %s, %%d %s %%Y %%H:%%M:%%S GMT",
                            days[g_date_time_get_day_of_week (date) - 1],
                            months[g_date_time_get_month (date) - 1]);
  return g_date_time_format (date, format);
}

static void
set_request_options (Request *self)
{
  const Transfer *transfer = self->transfer;
  const AcFetchOptions *options = transfer->options;

  if (self->wants_range)
    {
      g_autofree char *range =
          g_strdup_printf ("%" G_GUINT64_FORMAT "-%" G_GUINT64_FORMAT, options->offset,
                           options->offset + options->length - 1);

      curl_easy_setopt (self->curl, CURLOPT_RANGE, range);
    }
  if (transfer->known != NULL)
    {
      g_autofree char *condition = dup_condition (transfer->known);

      self->headers = curl_slist_append (self->headers, condition);
    }
  if (options->skip_cache && !self->wants_range)
    self->headers = curl_slist_append (self->headers, "Cache-Control: no-cache");

  curl_easy_setopt (self->curl, CURLOPT_HTTPHEADER, self->headers);
  curl_easy_setopt (self->curl, CURLOPT_NOBODY, (long) transfer->facts_only);
  curl_easy_setopt (self->curl, CURLOPT_FILETIME, (long) !options->skip_cache);
}

static gboolean
prepare (Request *self, GError **error)
{
  CURL *curl = self->curl;
  CURLUcode parsed = curl_url_set (self->url, CURLUPART_URL, self->transfer->url,
                                   CURLU_ALLOW_SPACE | CURLU_URLENCODE);

  if (parsed != CURLUE_OK)
    return ac_fail (error, AC_ERROR_INVALID, _ ("Not a valid address: %s"),
                    curl_url_strerror (parsed));
  if (curl_easy_setopt (curl, CURLOPT_PROTOCOLS_STR, PROTOCOLS) != CURLE_OK
      || curl_easy_setopt (curl, CURLOPT_REDIR_PROTOCOLS_STR, PROTOCOLS) != CURLE_OK)
    return fail_io (error, G_IO_ERROR_NOT_SUPPORTED,
                    _ ("This libcurl cannot be limited to HTTP and FTP"));

  curl_easy_setopt (curl, CURLOPT_CURLU, self->url);
  curl_easy_setopt (curl, CURLOPT_USERAGENT, "Lumpsmith/" LUMPSMITH_VERSION);
  curl_easy_setopt (curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt (curl, CURLOPT_MAXREDIRS, (long) TRANSFER_MAX_REDIRECTS);
  curl_easy_setopt (curl, CURLOPT_NOSIGNAL, 1L);
  /* Or a cancel would wait for a name lookup that hangs. */
  curl_easy_setopt (curl, CURLOPT_QUICK_EXIT, 1L);
  /* So that a missing folder is a missing file, and not a refusal. */
  curl_easy_setopt (curl, CURLOPT_FTP_FILEMETHOD, (long) CURLFTPMETHOD_NOCWD);
  curl_easy_setopt (curl, CURLOPT_ERRORBUFFER, self->message);
  curl_easy_setopt (curl, CURLOPT_WRITEFUNCTION, receive_content);
  curl_easy_setopt (curl, CURLOPT_WRITEDATA, self);
  curl_easy_setopt (curl, CURLOPT_HEADERFUNCTION, receive_header);
  curl_easy_setopt (curl, CURLOPT_HEADERDATA, self);
  set_request_options (self);
  return TRUE;
}

static gboolean
is_worth_waiting (Request *self)
{
  gint64 seconds = get_timeout_seconds ();

  if (self->error != NULL
      || g_cancellable_set_error_if_cancelled (self->transfer->options->cancellable, &self->error))
    return FALSE;
  return g_get_monotonic_time () - self->last_heard < seconds * G_USEC_PER_SEC
         || fail_io (&self->error, G_IO_ERROR_TIMED_OUT,
                     _ ("Timed out: the server said nothing for %d s"), (int) seconds);
}

/* Through the multi interface, which lets a cancel take effect while the server is silent. */
static CURLcode
perform (Request *self)
{
  CURLM *multi = curl_multi_init ();
  CURLcode result = CURLE_FAILED_INIT;
  CURLMsg *message;
  int running = 0;

  curl_multi_add_handle (multi, self->curl);
  while (is_worth_waiting (self) && curl_multi_perform (multi, &running) == CURLM_OK && running > 0)
    curl_multi_poll (multi, NULL, 0, POLL_MS, NULL);

  message = curl_multi_info_read (multi, &running);
  if (message != NULL && message->msg == CURLMSG_DONE)
    result = message->data.result;
  /* Leaving an FTP server waits for its farewell. */
  curl_easy_setopt (self->curl, CURLOPT_SERVER_RESPONSE_TIMEOUT, 1L);
  curl_multi_remove_handle (multi, self->curl);
  curl_multi_cleanup (multi);
  return result;
}

static gboolean
check_result (Request *self, CURLcode result, GError **error)
{
  g_autofree char *cause = g_utf8_make_valid (
      self->message[0] != '\0' ? self->message : curl_easy_strerror (result), -1);

  switch (result)
    {
    case CURLE_OK:
      return check_status (self, error);
    case CURLE_REMOTE_FILE_NOT_FOUND:
      return fail_io (error, G_IO_ERROR_NOT_FOUND, _ ("Not found on the server"));
    case CURLE_PARTIAL_FILE:
    case CURLE_GOT_NOTHING:
    case CURLE_RECV_ERROR:
      return fail_io (error, G_IO_ERROR_PARTIAL_INPUT, _ ("The download was cut off: %s"), cause);
    case CURLE_UNSUPPORTED_PROTOCOL:
      return fail_io (error, G_IO_ERROR_NOT_SUPPORTED,
                      _ ("The server’s answer leads outside HTTP, HTTPS and FTP: %s"), cause);
    default:
      self->transfer->range_refused = result == CURLE_FTP_COULDNT_USE_REST
                                      || result == CURLE_BAD_DOWNLOAD_RESUME
                                      || result == CURLE_RANGE_ERROR;
      return fail_io (error, G_IO_ERROR_FAILED, _ ("Could not download: %s"), cause);
    }
}

/* The header may come several times, and in any letter case. */
static gboolean
forbids_storing (Request *self)
{
  struct curl_header *header;

  for (size_t i = 0;
       curl_easy_header (self->curl, "Cache-Control", i, CURLH_HEADER, -1, &header) == CURLHE_OK;
       i++)
    {
      g_autofree char *value = g_ascii_strdown (header->value, -1);

      if (strstr (value, "no-store") != NULL)
        return TRUE;
    }
  return FALSE;
}

/* Before HTTP/2, a reply with neither a length nor chunks ends when the connection does, so one
 * that was cut off looks whole. The server would then confirm the cut copy for ever. */
static gboolean
may_be_cut_off (Request *self)
{
  long protocol = 0;

  curl_easy_getinfo (self->curl, CURLINFO_HTTP_VERSION, &protocol);
  return get_http_status (self) != 0 && protocol <= CURL_HTTP_VERSION_1_1
         && *get_header (self, "Content-Length") == '\0'
         && *get_header (self, "Transfer-Encoding") == '\0';
}

static void
note_origin (Request *self, Version *version)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  gsize size = sizeof version->origin;
  g_autofree char *origin = NULL;
  char *url = NULL;

  curl_easy_getinfo (self->curl, CURLINFO_EFFECTIVE_URL, &url);
  origin = ac_url_without_password (url != NULL ? url : "");
  g_checksum_update (sum, (const guchar *) origin, -1);
  g_checksum_get_digest (sum, version->origin, &size);
}

static void
note_version (Request *self)
{
  Version *version = &self->transfer->version;
  const char *etag;

  version->size = self->transfer->facts_only
                      ? (guint64) get_number (self, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T)
                      : self->received;
  note_origin (self, version);
  if (forbids_storing (self) || may_be_cut_off (self))
    return;

  etag = get_header (self, "ETag");
  if (strlen (etag) < sizeof version->etag)
    g_strlcpy (version->etag, etag, sizeof version->etag);
  /* A file dated this very second could change again and keep its date. */
  if (get_number (self, CURLINFO_FILETIME_T) < self->started)
    version->modified = get_number (self, CURLINFO_FILETIME_T);
}

static gboolean
run_request (Request *self, GError **error)
{
  Transfer *transfer = self->transfer;
  CURLcode result;

  if (self->curl == NULL || self->url == NULL)
    return fail_io (error, G_IO_ERROR_FAILED, _ ("libcurl could not start"));
  if (!prepare (self, error))
    return FALSE;

  result = perform (self);
  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }
  if (!check_result (self, result, error))
    return FALSE;
  if (self->wants_range && get_http_status (self) != HTTP_OK
      && self->received != transfer->options->length)
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("The file ends before the part that is wanted"));

  transfer->unchanged = get_http_status (self) == HTTP_NOT_MODIFIED;
  note_version (self);
  return TRUE;
}

static gpointer
start_libcurl (gpointer unused)
{
  return GINT_TO_POINTER (curl_global_init (CURL_GLOBAL_DEFAULT) == CURLE_OK);
}

gboolean
transfer_run (Transfer *self, GError **error)
{
  static GOnce once = G_ONCE_INIT;
  Request request = {
    .transfer = self,
    .wants_range = self->options->length > 0 && !self->whole,
    .started = g_get_real_time () / G_USEC_PER_SEC,
    .last_heard = g_get_monotonic_time (),
  };
  /* With CURLOPT_NOSIGNAL, libcurl leaves SIGPIPE to its caller. */
  gboolean was_held = ac_os_hold_pipe_signal ();
  gboolean done;

  if (g_once (&once, start_libcurl, NULL) != NULL)
    {
      request.curl = curl_easy_init ();
      request.url = curl_url ();
    }
  done = run_request (&request, error);

  curl_easy_cleanup (request.curl);
  curl_url_cleanup (request.url);
  curl_slist_free_all (request.headers);
  ac_os_release_pipe_signal (was_held);
  return done;
}
