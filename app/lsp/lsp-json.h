/* Reading and writing the protocol's JSON. */
#pragma once

#include "lsp/lsp-text.h"
#include "media/text/ac-json.h"

/* A request's id as JSON; "null" unless it is a string or a whole number. */
char *lsp_json_write_id (const AcJson *id);

/* A Position, as an offset into the text. */
gboolean lsp_json_get_offset (AcJson *node, const char *path, const LspText *text, gsize *offset);

/* Appends JSON. In `format`, ' stands for ", and a comma that would follow a bracket is left out.
 *   %s  a string, to be quoted    %j  a string that is JSON already    %d  an int
 *   %r  a const LspText * and an AcSpan, as a Range */
void lsp_append (GString *json, const char *format, ...);
