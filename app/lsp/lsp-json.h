/* Reading and writing the protocol's JSON. */
#pragma once

#include "lsp/lsp-text.h"

#include <json-glib/json-glib.h>

#define LSP_MAX_DEPTH 64

JsonNode *lsp_json_parse (GBytes *content, GError **error);

/* These follow members' names that are divided by dots; a number stands for an item of an array.
 * `node` may be NULL. What is not there, or is of another type, gives NULL or FALSE. */
JsonNode *lsp_json_get (JsonNode *node, const char *path);
JsonArray *lsp_json_get_array (JsonNode *node, const char *path);
const char *lsp_json_get_string (JsonNode *node, const char *path);
gboolean lsp_json_get_flag (JsonNode *node, const char *path);
gboolean lsp_json_get_int (JsonNode *node, const char *path, gint64 *value);
/* A Position, as an offset into the text. */
gboolean lsp_json_get_offset (JsonNode *node, const char *path, const LspText *text, gsize *offset);

/* Appends JSON. In `format`, ' stands for ", and a comma that would follow a bracket is left out.
 *   %s  a string, to be quoted    %j  a string that is JSON already    %d  an int
 *   %r  a const LspText * and an AcSpan, as a Range */
void lsp_append (GString *json, const char *format, ...);
