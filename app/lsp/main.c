/* lump-lsp, which "lump lsp" runs in its own place. */
#include "ac-init.h"
#include "formats/ac-folder-links.h"
#include "lsp/lsp-server.h"

#include <stdio.h>
#include <unistd.h>

static gboolean is_running = TRUE;

static void
write_out (const char *data, gsize size, gpointer user_data)
{
  if (fwrite (data, 1, size, stdout) != size || fflush (stdout) != 0)
    is_running = FALSE;
}

static void read_more (LspServer *server);

static void
on_read (GObject *source, GAsyncResult *result, gpointer server)
{
  g_autoptr (GBytes) input = g_task_propagate_pointer (G_TASK (result), NULL);
  gsize size;
  const char *data = g_bytes_get_data (input, &size);

  if (size > 0 && lsp_server_feed (server, data, size))
    read_more (server);
  else
    is_running = FALSE;
}

static void
read_input (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  char data[1 << 16];
  gssize size = read (STDIN_FILENO, data, sizeof data);

  g_task_return_pointer (task, g_bytes_new (data, MAX (size, 0)), (GDestroyNotify) g_bytes_unref);
}

/* In a thread, as Windows cannot poll a pipe. */
static void
read_more (LspServer *server)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_read, server);

  g_task_run_in_thread (task, read_input);
}

int
main (int argc, char **argv)
{
  /* Static, and never freed: taking a large project apart would only delay the exit. */
  static LspOptions options;
  static LspServer *server;
  static char *game;
  static gboolean follow_links;
  static const GOptionEntry entries[] = {
    { "game", 0, 0, G_OPTION_ARG_STRING, &game },
    { "base", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.bases },
    { "follow-links", 0, 0, G_OPTION_ARG_NONE, &follow_links },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) words = ac_init_program (argv);

  /* GLib would print those messages among ours. */
  g_unsetenv ("G_MESSAGES_DEBUG");
  /* lump has checked the options. */
  g_option_context_add_main_entries (context, entries, NULL);
  g_option_context_set_ignore_unknown_options (context, TRUE);
  if (!g_option_context_parse_strv (context, &words, NULL))
    return 2;

  ac_init ();
  options.game = game != NULL ? ac_game_find (game) : NULL;
  if (follow_links)
    ac_links_allow_all ();
  server = lsp_server_new (&options, write_out, NULL);
  read_more (server);
  while (is_running)
    g_main_context_iteration (NULL, TRUE);
  /* Workers may still be reading, and must not meet the libraries' clean-up. */
  _exit (lsp_server_was_shut_down (server) ? 0 : 1);
}
