/* A language server, apart from where its bytes come from and go. It needs a main loop. */
#pragma once

#include "lsp/lsp-project.h"

typedef struct LspServer LspServer;
typedef void (*LspWriteFunc) (const char *data, gsize size, gpointer user_data);

/* Borrows `options`. */
LspServer *lsp_server_new (const LspOptions *options, LspWriteFunc write, gpointer user_data);
void lsp_server_free (LspServer *self);

/* Handles each message that these bytes complete. FALSE once the client has said "exit". */
gboolean lsp_server_feed (LspServer *self, const char *data, gsize size);
gboolean lsp_server_was_shut_down (LspServer *self);
