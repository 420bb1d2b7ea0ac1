/* The libcurl source, against servers on loopback. */
#include "ac-test-server.h"
#include "ac-test.h"
#include "model/ac-url.h"
#include "model/ac-work.h"

#include <glib/gstdio.h>
#include <utime.h>

#define CONTENT "0123456789abcdefghij"

static void
put_file (const char *text, time_t date)
{
  struct utimbuf dates = { date, date };

  g_assert_no_errno (g_utime (ac_test_write ("site/a b", text, -1), &dates));
}

static AcTestServer *
start (void)
{
  put_file (CONTENT, 1000000000);
  return ac_test_server_new (ac_test_path ("site"));
}

static void
assert_fetches (const char *url, AcFetchOptions options, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AcBlob) blob = ac_blob_fetch (url, &options, &error);
  g_autoptr (AcBlob) wanted = ac_test_blob (expected);

  g_assert_no_error (error);
  g_assert_true (ac_blob_equal (blob, wanted));
}

static void
assert_fails (const char *url, AcFetchOptions options, GQuark domain, int code, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (ac_blob_fetch (url, &options, &error));
  g_assert_error (error, domain, code);
  ac_assert_contains (error->message, words);
}

static void
assert_sent (AcTestServer *server, guint64 bytes)
{
  g_assert_cmpuint (ac_test_server_take_traffic (server).bytes, ==, bytes);
}

static void
check_cache (const char *scheme, AcTestFaults faults)
{
  g_autoptr (AcTestServer) server = start ();
  const char *url = ac_test_server_url (server, scheme, "a b");

  ac_test_server_set_faults (server, faults);
  assert_fetches (url, (AcFetchOptions){ 0 }, CONTENT);
  assert_sent (server, 20);
  assert_fetches (url, (AcFetchOptions){ 0 }, CONTENT);
  assert_sent (server, 0);
  assert_fetches (url, (AcFetchOptions){ .skip_cache = TRUE }, CONTENT);
  assert_sent (server, 20);

  /* An older release put back, of the same size. */
  put_file ("jihgfedcba9876543210", 900000000);
  assert_fetches (url, (AcFetchOptions){ 0 }, "jihgfedcba9876543210");

  g_assert_no_errno (g_unlink (ac_test_path ("site/a b")));
  assert_fails (url, (AcFetchOptions){ 0 }, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "Not found");
}

static void
test_cache (gconstpointer scheme)
{
  check_cache (scheme, (AcTestFaults){ 0 });
}

static void
test_cache_by_date (void)
{
  check_cache ("http", (AcTestFaults){ .no_etag = TRUE });
}

static void
test_range (gconstpointer scheme)
{
  g_autoptr (AcTestServer) server = start ();
  const char *url = ac_test_server_url (server, scheme, "a%20b");
  gboolean got_range = FALSE;

  assert_fetches (url, (AcFetchOptions){ .offset = 17, .length = 3, .got_range = &got_range },
                  "hij");
  g_assert_true (got_range);
  assert_sent (server, 3);
  assert_fetches (url, (AcFetchOptions){ .length = 2 }, "01");
  assert_fails (url, (AcFetchOptions){ .offset = 30, .length = 3 }, AC_ERROR, AC_ERROR_CORRUPT,
                "ends before");

  ac_test_server_set_faults (server, (AcTestFaults){ .no_ranges = TRUE });
  assert_fetches (url, (AcFetchOptions){ .offset = 10, .length = 3 }, "abc");
  assert_fetches (url, (AcFetchOptions){ .offset = 10, .length = 3, .got_range = &got_range },
                  CONTENT);
  g_assert_false (got_range);
}

static void
test_cut_off (gconstpointer scheme)
{
  g_autoptr (AcTestServer) server = start ();
  const char *url = ac_test_server_url (server, scheme, "a b");

  ac_test_server_set_faults (server, (AcTestFaults){ .cut_after = 5 });
  assert_fails (url, (AcFetchOptions){ 0 }, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT, "cut off");
  ac_test_server_set_faults (server, (AcTestFaults){ 0 });
  assert_fetches (url, (AcFetchOptions){ 0 }, CONTENT);
}

/* Nothing tells that such a reply was cut off, so it must at least not be kept. */
static void
test_no_length_is_not_kept (void)
{
  g_autoptr (AcTestServer) server = start ();
  const char *url = ac_test_server_url (server, "http", "a b");

  ac_test_server_set_faults (server, (AcTestFaults){ .cut_after = 5, .no_length = TRUE });
  assert_fetches (url, (AcFetchOptions){ 0 }, "01234");
  ac_test_server_set_faults (server, (AcTestFaults){ 0 });
  assert_fetches (url, (AcFetchOptions){ 0 }, CONTENT);
}

static void
test_redirect_moves_on (void)
{
  g_autoptr (AcTestServer) server = start ();
  const char *url = ac_test_server_url (server, "http", "latest");

  ac_test_write ("site/other", "of the same date", -1);
  ac_test_output ("touch", "-r", "site/a b", "site/other", NULL);
  for (gboolean by_date = FALSE; by_date <= TRUE; by_date++)
    {
      AcTestFaults faults = {
        .redirect = "/a%20b", .again = TRUE, .one_etag = TRUE, .no_etag = by_date
      };

      ac_test_output ("sh", "-c", "rm -rf \"$XDG_CACHE_HOME/lumpsmith\"", NULL);
      ac_test_server_set_faults (server, faults);
      assert_fetches (url, (AcFetchOptions){ 0 }, CONTENT);
      ac_test_server_take_traffic (server);
      assert_fetches (url, (AcFetchOptions){ 0 }, CONTENT);
      assert_sent (server, 0);
      faults.redirect = "/other";
      ac_test_server_set_faults (server, faults);
      assert_fetches (url, (AcFetchOptions){ 0 }, "of the same date");
    }
}

static void
test_through_a_proxy (void)
{
  g_autoptr (AcTestServer) server = start ();
  const char *url = ac_test_server_url (server, "http", "a b");

  ac_test_server_set_faults (server, (AcTestFaults){ .by_proxy = TRUE, .no_ranges = TRUE });
  assert_fetches (url, (AcFetchOptions){ 0 }, CONTENT);
  assert_fetches (url, (AcFetchOptions){ .offset = 10, .length = 3 }, "abc");
}

static void
test_passwords (void)
{
  static const char *const cases[][2] = {
    { "ftp://ann:p@ss@host:21/a b@c", "ftp://ann@host:21/a b@c" },
    { "http://ann:se/cret@host/a", "http://ann@host/a" },
    { "http://host:80/a@b", "http://host:80/a@b" },
    { "http://ann@[::1]:80/a", "http://ann@[::1]:80/a" },
    { "dir/a:b@c", "dir/a:b@c" },
  };
  g_autoptr (AcTestServer) server = start ();
  g_autofree char *url = g_strconcat (
      "http://ann:secret@", ac_test_server_url (server, "http", "") + strlen ("http://"), NULL);
  const char *printed;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *shown = ac_url_without_password (cases[i][0]);

      g_assert_cmpstr (shown, ==, cases[i][1]);
    }
  printed = ac_test_output (
      "sh", "-c",
      "exec 2>&1; $LUMP new sample site/a.pk3; $LUMP ls $0none; $LUMP cat $0a.pk3 none\n"
      "$LUMP check $0a%20b; $LUMP check --json $0a%20b; $LUMP dupes --json $0a.pk3 $0a.pk3\n"
      "$LUMP rm $0a.pk3 Lua; $LUMP sync $0 out; $LUMP salvage $0a%20b out.wad; true",
      url, NULL);
  ac_assert_contains (printed, "http://ann@127.0.0.1");
  g_assert_null (strstr (printed, "secret"));
}

static GFile *
find_on_share (GVfs *vfs, const char *uri, gpointer unused)
{
  return g_file_new_for_path (ac_test_path (uri + strlen ("share://")));
}

static void
test_share (void)
{
  put_file (CONTENT, 1000000000);
  g_vfs_register_uri_scheme (g_vfs_get_default (), "share", find_on_share, NULL, NULL, NULL, NULL,
                             NULL);
  assert_fetches ("share://site/a b", (AcFetchOptions){ 0 }, CONTENT);
  assert_fails ("share://site/a b", (AcFetchOptions){ .max_size = 19 }, AC_ERROR, AC_ERROR_LIMIT,
                "limit");
}

static void
test_limit (gconstpointer scheme)
{
  g_autoptr (AcTestServer) server = start ();
  const char *url = ac_test_server_url (server, scheme, "a b");

  assert_fetches (url, (AcFetchOptions){ .max_size = 20 }, CONTENT);
  assert_fails (url, (AcFetchOptions){ .max_size = 19 }, AC_ERROR, AC_ERROR_LIMIT, "limit");
  ac_test_server_set_faults (server, (AcTestFaults){ .no_length = TRUE });
  assert_fails (url, (AcFetchOptions){ .max_size = 19 }, AC_ERROR, AC_ERROR_LIMIT, "limit");
}

static void
test_errors (void)
{
  g_autoptr (AcTestServer) server = start ();
  const char *url = ac_test_server_url (server, "http", "a b");

  assert_fetches (url, (AcFetchOptions){ 0 }, CONTENT);
  ac_test_server_set_faults (server, (AcTestFaults){ .status = 500 });
  assert_fails (url, (AcFetchOptions){ 0 }, G_IO_ERROR, G_IO_ERROR_FAILED, "500");
  ac_test_server_set_faults (server, (AcTestFaults){ .status = 403 });
  assert_fails (url, (AcFetchOptions){ 0 }, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, "403");
  ac_test_server_set_faults (server, (AcTestFaults){ .status = 304 });
  assert_fails (url, (AcFetchOptions){ .skip_cache = TRUE }, G_IO_ERROR, G_IO_ERROR_FAILED, "304");
  assert_fails (ac_test_server_url (server, "nothing", "a"), (AcFetchOptions){ 0 }, AC_ERROR,
                AC_ERROR_UNSUPPORTED, "nothing");
}

static void
test_redirect (void)
{
  g_autoptr (AcTestServer) server = start ();
  g_autofree char *file = g_filename_to_uri (ac_test_path ("site/a b"), NULL, NULL);
  const char *url = ac_test_server_url (server, "http", "moved");

  ac_test_server_set_faults (server, (AcTestFaults){ .redirect = "/a%20b" });
  assert_fetches (url, (AcFetchOptions){ 0 }, CONTENT);
  ac_test_server_set_faults (
      server, (AcTestFaults){ .redirect = ac_test_server_url (server, "ftp", "a%20b") });
  assert_fetches (url, (AcFetchOptions){ .skip_cache = TRUE }, CONTENT);
  ac_test_server_set_faults (server, (AcTestFaults){ .redirect = file });
  assert_fails (url, (AcFetchOptions){ 0 }, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "outside");
}

static gpointer
cancel_halfway (gpointer cancellable)
{
  while (ac_progress_get_fraction (cancellable) < 0.5)
    g_usleep (1000);
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_cancel (gconstpointer scheme)
{
  g_autoptr (AcTestServer) server = start ();
  g_autoptr (GCancellable) cancellable = ac_progress_new ();
  GThread *user = g_thread_new ("user", cancel_halfway, cancellable);

  ac_test_server_set_faults (server, (AcTestFaults){ .cut_after = 10, .stalls = TRUE });
  assert_fails (ac_test_server_url (server, scheme, "a b"), (AcFetchOptions){ cancellable },
                G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
  g_thread_join (user);
}

static void
test_lump (void)
{
  g_autoptr (AcTestServer) server = start ();
  g_autoptr (AcList) list = ac_test_list ("wad", "HELLO", "from afar", NULL);
  const char *url = ac_test_server_url (server, "http", "mod.wad?v=1");
  g_autoptr (AcTestRun) edit = NULL;
  g_autoptr (AcTestRun) silence = NULL;

  ac_test_save (list, "site/mod.wad");
  g_assert_cmpstr (ac_test_output ("lump", "ls", url, NULL), ==, "HELLO\n");
  g_assert_cmpstr (ac_test_output ("lump", "load", "hello", "--from",
                                   ac_test_server_url (server, "ftp", "mod.wad"), NULL),
                   ==, "from afar");

  edit = ac_test_run ("lump", "rm", url, "HELLO", NULL);
  g_assert_cmpint (edit->status, ==, 2);

  ac_test_server_set_faults (server, (AcTestFaults){ .stalls = TRUE });
  silence = ac_test_run ("env", "LUMPSMITH_TIMEOUT=1", g_getenv ("LUMP"), "ls", url, NULL);
  g_assert_cmpint (silence->status, ==, 2);
  ac_assert_contains (silence->err, url);
  ac_assert_contains (silence->err, "Timed out");
}

static void
add_for_both (const char *name, GTestDataFunc test)
{
  g_autofree char *http = g_strconcat ("/download/http/", name, NULL);
  g_autofree char *ftp = g_strconcat ("/download/ftp/", name, NULL);

  g_test_add_data_func (http, "http", test);
  g_test_add_data_func (ftp, "ftp", test);
}

int
main (int argc, char **argv)
{
  ac_test_forget_proxies ();
  ac_test_init (&argc, &argv);
  add_for_both ("cache", test_cache);
  add_for_both ("range", test_range);
  add_for_both ("cut-off", test_cut_off);
  add_for_both ("limit", test_limit);
  add_for_both ("cancel", test_cancel);
  g_test_add_func ("/download/http/cache-by-date", test_cache_by_date);
  g_test_add_func ("/download/http/errors", test_errors);
  g_test_add_func ("/download/http/redirect", test_redirect);
  g_test_add_func ("/download/http/redirect-moves-on", test_redirect_moves_on);
  g_test_add_func ("/download/http/no-length-is-not-kept", test_no_length_is_not_kept);
  g_test_add_func ("/download/http/through-a-proxy", test_through_a_proxy);
  g_test_add_func ("/download/passwords", test_passwords);
  g_test_add_func ("/download/share", test_share);
  g_test_add_func ("/download/lump", test_lump);
  return g_test_run ();
}
