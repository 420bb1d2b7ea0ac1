#include "ac-test-server.h"

#include "ac-test.h"

#include <glib/gstdio.h>

typedef struct Session Session;

typedef struct
{
  AcTestServer *server;
  void (*serve) (Session *session);
  GSocketListener *listener;
  guint16 port;
  GThread *thread;
} Door;

struct AcTestServer
{
  char *folder;
  GCancellable *stopping;
  Door http, ftp;

  GMutex lock; /* for the rest */
  AcTestFaults faults;
  AcTestTraffic traffic;
  GPtrArray *sessions; /* their threads */
  guint stalling;
};

struct Session
{
  AcTestServer *server;
  Door *door;
  GSocketConnection *connection;
  GDataInputStream *input;
  AcTestFaults faults;
};

typedef struct
{
  GBytes *content; /* NULL if there is no such file */
  GDateTime *date;
} File;

static void
file_clear (File *file)
{
  g_clear_pointer (&file->content, g_bytes_unref);
  g_clear_pointer (&file->date, g_date_time_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (File, file_clear)

static File
load_file (Session *self, const char *name)
{
  g_autofree char *path = g_build_filename (self->server->folder, name, NULL);
  GStatBuf facts;
  char *data;
  gsize size;

  if (name == NULL || g_stat (path, &facts) != 0 || !g_file_get_contents (path, &data, &size, NULL))
    return (File){ 0 };
  return (File){ g_bytes_new_take (data, size), g_date_time_new_from_unix_utc (facts.st_mtime) };
}

static void
send_bytes (Session *self, GSocketConnection *to, gconstpointer data, gsize size)
{
  /* A client may hang up at any time. */
  if (size > 0)
    g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (to)), data, size, NULL,
                               self->server->stopping, NULL);
}

static void G_GNUC_PRINTF (2, 3) say (Session *self, const char *format, ...)
{
  g_autoptr (GString) line = g_string_new (NULL);
  va_list arguments;

  va_start (arguments, format);
  g_string_vprintf (line, format, arguments);
  va_end (arguments);
  g_string_append (line, "\r\n");
  send_bytes (self, self->connection, line->str, line->len);
}

static char *
hear (Session *self)
{
  char *line = g_data_input_stream_read_line (self->input, NULL, self->server->stopping, NULL);

  return line != NULL ? g_strchomp (line) : NULL;
}

/* Until the client gives up. */
static void
stall (Session *self)
{
  g_atomic_int_inc (&self->server->stalling);
  g_free (hear (self));
  g_atomic_int_add (&self->server->stalling, -1);
}

static void
count (Session *self, guint requests, gsize bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->server->lock);

  self->server->traffic.requests += requests;
  self->server->traffic.bytes += bytes;
}

static void
send_content (Session *self, GSocketConnection *to, GBytes *content, gsize start, gsize end)
{
  gsize size = self->faults.cut_after > 0 ? MIN (end - start, self->faults.cut_after) : end - start;

  count (self, 0, size);
  if (size > 0)
    send_bytes (self, to, (const char *) g_bytes_get_data (content, NULL) + start, size);
  if (self->faults.stalls)
    stall (self);
}

static const char *
find_header (GPtrArray *lines, const char *name)
{
  for (guint i = 1; i < lines->len; i++)
    if (g_ascii_strncasecmp (lines->pdata[i], name, strlen (name)) == 0)
      return (const char *) lines->pdata[i] + strlen (name);
  return NULL;
}

static void
answer_plainly (Session *self, guint status, const char *location)
{
  say (self, "HTTP/1.1 %u -\r\nConnection: close\r\nContent-Length: 0", status);
  if (location != NULL)
    say (self, "Location: %s", location);
  say (self, "%s", "");
}

static void
answer_with_file (Session *self, GPtrArray *request, const File *file)
{
  g_autofree char *sum = g_compute_checksum_for_bytes (G_CHECKSUM_MD5, file->content);
  g_autofree char *etag = g_strdup_printf ("\"%s\"", self->faults.one_etag ? "1" : sum);
  g_autofree char *date = g_date_time_format (file->date, "%a, %d %b %Y %H:%M:%S GMT");
  const char *range = self->faults.no_ranges ? NULL : find_header (request, "Range: bytes=");
  gsize size = g_bytes_get_size (file->content);
  gsize start = range != NULL ? g_ascii_strtoull (range, NULL, 10) : 0;
  gsize end =
      range != NULL ? MIN (g_ascii_strtoull (strchr (range, '-') + 1, NULL, 10) + 1, size) : size;

  if (g_strcmp0 (find_header (request, "If-None-Match: "), etag) == 0
      || g_strcmp0 (find_header (request, "If-Modified-Since: "), date) == 0)
    answer_plainly (self, 304, NULL);
  else if (range != NULL && start >= size)
    answer_plainly (self, 416, NULL);
  else
    {
      say (self, "HTTP/1.1 %u -\r\nConnection: close\r\nLast-Modified: %s",
           range != NULL           ? 206
           : self->faults.by_proxy ? 203
                                   : 200,
           date);
      if (!self->faults.no_etag)
        say (self, "ETag: %s", etag);
      if (!self->faults.no_length)
        say (self, "Content-Length: %zu", end - start);
      if (range != NULL)
        say (self, "Content-Range: bytes %zu-%zu/%zu", start, end - 1, size);
      say (self, "%s", "");
      send_content (self, self->connection, file->content, start, end);
    }
}

static void
serve_http (Session *self)
{
  g_autoptr (GPtrArray) request = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) words = NULL;
  g_autofree char *name = NULL;
  g_auto (File) file = { 0 };
  char *line;

  while ((line = hear (self)) != NULL && *line != '\0')
    g_ptr_array_add (request, line);
  g_free (line);
  if (request->len == 0)
    return;

  count (self, 1, 0);
  words = g_strsplit_set (request->pdata[0], " ?", 0);
  name = g_uri_unescape_string (words[1], NULL);
  file = load_file (self, name);
  if (self->faults.redirect != NULL && (!self->faults.again || g_str_equal (name, "/latest")))
    answer_plainly (self, 302, self->faults.redirect);
  else if (self->faults.stalls && self->faults.cut_after == 0)
    stall (self);
  else if (self->faults.status != 0 || file.content == NULL)
    answer_plainly (self, self->faults.status != 0 ? self->faults.status : 404, NULL);
  else
    answer_with_file (self, request, &file);
}

static GSocketListener *
listen_on_loopback (guint16 *port)
{
  g_autoptr (GSocketAddress) wanted = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = NULL;
  g_autoptr (GError) error = NULL;
  GSocketListener *listener = g_socket_listener_new ();

  g_socket_listener_add_address (listener, wanted, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP,
                                 NULL, &bound, &error);
  g_assert_no_error (error);
  *port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));
  return listener;
}

static void
answer_about_file (Session *self, const char *command, GSocketListener *passive, gsize start)
{
  g_auto (File) file = load_file (self, command + strlen ("RETR "));
  g_autoptr (GSocketConnection) data = NULL;
  g_autofree char *date =
      file.content != NULL ? g_date_time_format (file.date, "%Y%m%d%H%M%S") : NULL;
  gsize size = file.content != NULL ? g_bytes_get_size (file.content) : 0;

  if (file.content == NULL)
    say (self, "550 No such file");
  else if (g_str_has_prefix (command, "SIZE"))
    say (self, "213 %zu", size);
  else if (g_str_has_prefix (command, "MDTM"))
    say (self, "213 %s", date);
  else if ((data = g_socket_listener_accept (passive, NULL, self->server->stopping, NULL)) != NULL)
    {
      count (self, 1, 0);
      say (self, "150 Sending");
      send_content (self, data, file.content, MIN (start, size), size);
      g_io_stream_close (G_IO_STREAM (data), NULL, NULL);
      say (self, "226 Done");
    }
}

static void
serve_ftp (Session *self)
{
  guint16 port;
  g_autoptr (GSocketListener) passive = listen_on_loopback (&port);
  gsize start = 0;

  say (self, "220 Ready");
  for (char *line; (line = hear (self)) != NULL; g_free (line))
    if (g_str_has_prefix (line, "USER"))
      say (self, "230 Welcome");
    else if (g_str_has_prefix (line, "EPSV"))
      say (self, "229 Passive (|||%u|)", port);
    else if (g_str_has_prefix (line, "TYPE") || g_str_has_prefix (line, "QUIT"))
      say (self, "200 Fine");
    else if (g_str_has_prefix (line, "REST ")
             && (!self->faults.no_ranges || g_str_equal (line, "REST 0")))
      say (self, "350 From %zu", start = g_ascii_strtoull (line + strlen ("REST "), NULL, 10));
    else if (g_str_has_prefix (line, "SIZE ") || g_str_has_prefix (line, "MDTM ")
             || g_str_has_prefix (line, "RETR "))
      answer_about_file (self, line, passive, start);
    else
      say (self, "502 Not here");
}

static gpointer
run_session (gpointer data)
{
  g_autofree Session *self = data;

  self->input =
      g_data_input_stream_new (g_io_stream_get_input_stream (G_IO_STREAM (self->connection)));
  self->door->serve (self);
  g_object_unref (self->input);
  g_object_unref (self->connection);
  return NULL;
}

static gpointer
accept_sessions (gpointer data)
{
  Door *door = data;
  AcTestServer *server = door->server;
  GSocketConnection *connection;

  while ((connection = g_socket_listener_accept (door->listener, NULL, server->stopping, NULL))
         != NULL)
    {
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&server->lock);
      Session *session = g_new (Session, 1);

      *session = (Session){ server, door, connection, NULL, server->faults };
      if (!server->faults.again)
        server->faults.redirect = NULL;
      g_ptr_array_add (server->sessions, g_thread_new ("session", run_session, session));
    }
  return NULL;
}

static void
open_door (Door *door, AcTestServer *server, void (*serve) (Session *session))
{
  *door = (Door){ server, serve };
  door->listener = listen_on_loopback (&door->port);
  door->thread = g_thread_new ("server", accept_sessions, door);
}

void
ac_test_forget_proxies (void)
{
  g_auto (GStrv) names = g_listenv ();

  for (guint i = 0; names[i] != NULL; i++)
    if (g_str_has_suffix (names[i], "_proxy") || g_str_has_suffix (names[i], "_PROXY"))
      g_unsetenv (names[i]);
}

AcTestServer *
ac_test_server_new (const char *folder)
{
  AcTestServer *self = g_new0 (AcTestServer, 1);

  self->folder = g_strdup (folder);
  self->stopping = g_cancellable_new ();
  self->sessions = g_ptr_array_new ();
  g_mutex_init (&self->lock);
  open_door (&self->http, self, serve_http);
  open_door (&self->ftp, self, serve_ftp);
  return self;
}

void
ac_test_server_free (AcTestServer *self)
{
  g_cancellable_cancel (self->stopping);
  g_thread_join (self->http.thread);
  g_thread_join (self->ftp.thread);
  for (guint i = 0; i < self->sessions->len; i++)
    g_thread_join (self->sessions->pdata[i]);

  g_ptr_array_unref (self->sessions);
  g_object_unref (self->http.listener);
  g_object_unref (self->ftp.listener);
  g_object_unref (self->stopping);
  g_mutex_clear (&self->lock);
  g_free (self->folder);
  g_free (self);
}

const char *
ac_test_server_url (AcTestServer *self, const char *scheme, const char *name)
{
  g_autofree char *url =
      g_strdup_printf ("%s://127.0.0.1:%u/%s", scheme,
                       g_str_equal (scheme, "ftp") ? self->ftp.port : self->http.port, name);

  return ac_test_intern (url);
}

void
ac_test_server_set_faults (AcTestServer *self, AcTestFaults faults)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->faults = faults;
}

AcTestTraffic
ac_test_server_take_traffic (AcTestServer *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  AcTestTraffic traffic = self->traffic;

  self->traffic = (AcTestTraffic){ 0 };
  return traffic;
}

gboolean
ac_test_server_is_stalling (AcTestServer *self)
{
  return g_atomic_int_get (&self->stalling) > 0;
}
