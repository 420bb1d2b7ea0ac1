/* lsp. The server is a program of its own, in app/lsp/. */
#include "lump.h"

#include "model/ac-os.h"

#include <glib/gi18n.h>

static gboolean uses_stdio;

static const GOptionEntry lsp_options[] = {
  { "stdio", 0, 0, G_OPTION_ARG_NONE, &uses_stdio, N_ ("Changes nothing; some editors add it") },
  { NULL },
};

static LumpStatus
run_lsp (Lump *lump, GError **error)
{
  ac_os_become ("lump-lsp", lump->command_line, error);
  ac_fail_at (error, "lump-lsp");
  return LUMP_FAILED;
}

const LumpCommand lump_lsp_commands[] = {
  { "lsp", "", N_ ("Be a language server for your own editor"), 0, 0, lsp_options, run_lsp },
  { NULL },
};
