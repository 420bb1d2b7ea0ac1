/* Reading and writing the protocol's JSON. */
#pragma once

#include "lsp/lsp-text.h"

#define LSP_MAX_DEPTH 64

typedef enum
{
  LSP_JSON_NULL,
  LSP_JSON_FLAG,
  LSP_JSON_INT,
  LSP_JSON_REAL, /* its value is not kept */
  LSP_JSON_STRING,
  LSP_JSON_ARRAY,
  LSP_JSON_OBJECT,
} LspJsonKind;

/* A value, in a GRcBox. */
typedef struct
{
  LspJsonKind kind;
  char *name; /* of an object's member */
  char *text;
  gint64 number;
  GPtrArray *items;
} LspJson;

LspJson *lsp_json_parse (GBytes *content, GError **error);
void lsp_json_unref (LspJson *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LspJson, lsp_json_unref)
/* A request's id as JSON; "null" unless it is a string or a whole number. */
char *lsp_json_write_id (const LspJson *id);

/* These follow members' names that are divided by dots; a number stands for an item of an array.
 * `node` may be NULL. What is not there, or is of another type, gives NULL or FALSE. */
LspJson *lsp_json_get (LspJson *node, const char *path);
GPtrArray *lsp_json_get_array (LspJson *node, const char *path);
const char *lsp_json_get_string (LspJson *node, const char *path);
gboolean lsp_json_get_flag (LspJson *node, const char *path);
gboolean lsp_json_get_int (LspJson *node, const char *path, gint64 *value);
/* A Position, as an offset into the text. */
gboolean lsp_json_get_offset (LspJson *node, const char *path, const LspText *text, gsize *offset);

/* Appends JSON. In `format`, ' stands for ", and a comma that would follow a bracket is left out.
 *   %s  a string, to be quoted    %j  a string that is JSON already    %d  an int
 *   %r  a const LspText * and an AcSpan, as a Range */
void lsp_append (GString *json, const char *format, ...);
