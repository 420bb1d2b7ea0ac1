/* Cuts a stream of bytes into the protocol's messages. */
#pragma once

#include <glib.h>

#define LSP_MAX_HEADER 4096
#define LSP_MAX_MESSAGE (32 << 20)

typedef struct
{
  GString *pending;
  gsize done;      /* bytes at its start that are dealt with */
  guint64 to_skip; /* of a message that is refused */
} LspFrames;

void lsp_frames_add (LspFrames *self, const char *data, gsize size);
/* The next message's content. NULL if more bytes are needed; or, with an error, for a message that
 * was passed over, after which there may be more. */
GBytes *lsp_frames_next (LspFrames *self, GError **error);
void lsp_frames_clear (LspFrames *self);
