/* lump-lsp, which "lump lsp" runs in its own place, so that no other command loads json-glib. */
#include "ac-init.h"
#include "formats/ac-folder-links.h"
#include "lsp/lsp-server.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>

static gboolean is_running = TRUE;

static void
write_out (const char *data, gsize size, gpointer user_data)
{
  if (fwrite (data, 1, size, stdout) != size || fflush (stdout) != 0)
    is_running = FALSE;
}

static gboolean
on_readable (int fd, GIOCondition condition, gpointer server)
{
  char data[1 << 16];
  gssize size = read (fd, data, sizeof data);

  if (size > 0 ? !lsp_server_feed (server, data, (gsize) size)
               : size == 0 || (errno != EINTR && errno != EAGAIN))
    is_running = FALSE;
  return is_running;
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

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, LUMPSMITH_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_log_writer_default_set_use_stderr (TRUE);
  /* lump has checked the options. */
  g_option_context_add_main_entries (context, entries, NULL);
  g_option_context_set_ignore_unknown_options (context, TRUE);
  if (!g_option_context_parse (context, &argc, &argv, NULL))
    return 2;

  ac_init ();
  options.game = game != NULL ? ac_game_find (game) : NULL;
  if (follow_links)
    ac_links_allow_all ();
  server = lsp_server_new (&options, write_out, NULL);
  g_unix_fd_add (STDIN_FILENO, G_IO_IN | G_IO_HUP | G_IO_ERR, on_readable, server);
  while (is_running)
    g_main_context_iteration (NULL, TRUE);
  /* Workers may still be reading, and must not meet the libraries' clean-up. */
  _exit (lsp_server_was_shut_down (server) ? 0 : 1);
}
