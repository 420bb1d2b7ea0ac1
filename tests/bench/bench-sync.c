/* What a sync moves after one small lump of ARCHIVE changes, counted by a server on loopback. Run
 * in the folder that holds the workloads. */
#include "ac-test-server.h"

#include <glib/gstdio.h>

static void
shell (const char *script, const char *archive, const char *url)
{
  const char *argv[] = { "sh", "-ec", script, archive, url, NULL };
  int status = 0;

  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL,
                               G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL,
                               NULL, &status, NULL));
  g_assert_true (g_spawn_check_wait_status (status, NULL));
}

static void
report (AcTestServer *server, const char *step, const char *archive)
{
  AcTestTraffic traffic = ac_test_server_take_traffic (server);
  GStatBuf status;

  g_assert_no_errno (g_stat (archive, &status));
  g_print ("| %-22s | %2u | %10" G_GUINT64_FORMAT " | %7.3f%% |\n", step, traffic.requests,
           traffic.bytes, 100 * (double) traffic.bytes / (double) status.st_size);
}

int
main (int argc, char **argv)
{
  g_autoptr (AcTestServer) server = NULL;
  g_autofree char *cache = g_canonicalize_filename ("sync/cache", NULL);
  const char *url;

  g_assert_cmpint (argc, ==, 2);
  ac_test_forget_proxies ();
  g_setenv ("XDG_CACHE_HOME", cache, TRUE);
  server = ac_test_server_new ("sync");
  url = ac_test_server_url (server, "http", "site");

  g_print ("| Sync of `%s` | Requests | Bytes | Of the archive |\n|---|--:|--:|--:|\n", argv[1]);
  shell (
      "rm -rf sync; mkdir sync; cp $0 sync/new; lump publish sync/new sync/site; lump sync $1 sync/got",
      argv[1], url);
  report (server, "First", argv[1]);
  shell ("lump sync $1 sync/got", argv[1], url);
  report (server, "Nothing new", argv[1]);
  shell (
      "seq 200 > sync/lump; lump add --game none sync/new sync/lump --path \"$(lump ls $0 | sed -n 100p)\" --replace\n"
      "lump publish sync/new sync/site; lump sync $1 sync/got; cmp sync/new sync/got; rm -r sync",
      argv[1], url);
  report (server, "One small lump changed", argv[1]);
  return 0;
}
