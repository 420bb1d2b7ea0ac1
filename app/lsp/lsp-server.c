/* Messages, the server's life, and the texts that the client has open. */
#include "lsp/lsp-server-private.h"

enum
{
  PARSE_ERROR = -32700,
  INVALID_REQUEST = -32600,
  METHOD_NOT_FOUND = -32601,
  INVALID_PARAMS = -32602,
  NOT_INITIALIZED = -32002,
  REQUEST_FAILED = -32803,
};

static gboolean
fail (GError **error, int code, const char *message)
{
  g_set_error_literal (error, LSP_ERROR, code, message);
  return FALSE;
}

gboolean
lsp_fail_member (GError **error, const char *path)
{
  g_set_error (error, LSP_ERROR, INVALID_PARAMS, _ ("“%s” is missing or not valid"), path);
  return FALSE;
}

/* Takes over `json`. */
static void
send_message (LspServer *self, GString *json)
{
  g_autofree char *header =
      g_strdup_printf ("Content-Length: %" G_GSIZE_FORMAT "\r\n\r\n", json->len);

  g_string_prepend (json, header);
  self->write (json->str, json->len, self->user_data);
  g_string_free (json, TRUE);
}

void
lsp_server_notify (LspServer *self, const char *method, const char *params)
{
  GString *json = g_string_new (NULL);

  lsp_append (json, "{'jsonrpc':'2.0','method':%s,'params':%j}", method, params);
  send_message (self, json);
}

void
lsp_server_show (LspServer *self, LspMessageType type, const char *message)
{
  g_autoptr (GString) params = g_string_new (NULL);

  lsp_append (params, "{'type':%d,'message':%s}", type, message);
  lsp_server_notify (self, "window/showMessage", params->str);
}

/* `id` is NULL where a message has none that can be read. */
static void
respond (LspServer *self, AcJson *id, const char *result, const GError *error)
{
  GString *json = g_string_new (NULL);
  g_autofree char *written = lsp_json_write_id (id);

  lsp_append (json, "{'jsonrpc':'2.0','id':%j", written);
  if (error != NULL)
    lsp_append (json, ",'error':{'code':%d,'message':%s}}",
                error->domain == LSP_ERROR ? error->code : REQUEST_FAILED, error->message);
  else
    lsp_append (json, ",'result':%j}", result[0] != '\0' ? result : "null");
  send_message (self, json);
}

static char *
dup_root (AcJson *params)
{
  const char *uri = ac_json_get_string (params, "workspaceFolders.0.uri")
                        ?: ac_json_get_string (params, "rootUri");

  return uri != NULL ? g_filename_from_uri (uri, NULL, NULL) ?: g_strdup (uri)
                     : g_strdup (ac_json_get_string (params, "rootPath"));
}

static gboolean
initialize (LspRequest *request, GError **error)
{
  LspServer *self = request->server;
  AcJson *capabilities = ac_json_get (request->params, "capabilities.textDocument");
  g_autofree char *root = dup_root (request->params);
  g_autoptr (GError) problem = NULL;

  if (self->project != NULL)
    return fail (error, INVALID_REQUEST, _ ("The server is initialized already"));
  self->capabilities = capabilities != NULL ? g_rc_box_acquire (capabilities) : NULL;
  self->project = lsp_project_new (root, self->options, &problem);
  self->project->changed = lsp_findings_queue;
  self->project->data = self;
  if (problem != NULL)
    lsp_server_show (self, LSP_WARNING, problem->message);
  lsp_findings_queue (self, FALSE);

  lsp_append (request->result,
              "{'capabilities':{'positionEncoding':'utf-16',"
              "'textDocumentSync':{'openClose':true,'change':2},"
              "'completionProvider':{'triggerCharacters':['.',':','(','/',%s,%s]},"
              "'signatureHelpProvider':{'triggerCharacters':['(',%s]},"
              "'hoverProvider':true,'definitionProvider':true,'referencesProvider':true,"
              "'renameProvider':%j,'documentSymbolProvider':true,"
              "'workspaceSymbolProvider':true,'codeActionProvider':true},"
              "'serverInfo':{'name':'lump','version':%s}}",
              "\"", "'", ",",
              ac_json_get_flag (capabilities, "rename.prepareSupport")
                  ? "{\"prepareProvider\":true}"
                  : "true",
              LUMPSMITH_VERSION);
  return TRUE;
}

static gboolean
shut_down (LspRequest *request, GError **error)
{
  request->server->is_shut_down = TRUE;
  return TRUE;
}

static gboolean
open_buffer (LspRequest *request, GError **error)
{
  const char *uri = ac_json_get_string (request->params, "textDocument.uri");
  const char *text = ac_json_get_string (request->params, "textDocument.text");
  g_autoptr (AcBlob) blob = NULL;
  gint64 version = 0;
  LspBuffer *buffer;

  if (uri == NULL || text == NULL)
    return lsp_fail_member (error, "textDocument");
  ac_json_get_int (request->params, "textDocument.version", &version);
  buffer = lsp_project_open (request->project, uri);
  buffer->version = (int) version;
  lsp_project_set_text (request->project, buffer, blob = ac_blob_new_copy (text, strlen (text)));
  return TRUE;
}

static AcBlob *
dup_changed (AcBlob *blob, AcJson *change, GError **error)
{
  const LspText *old = lsp_text_get (blob);
  const char *text = ac_json_get_string (change, "text");
  AcJson *range = ac_json_get (change, "range");
  gsize start = 0, end = old->size, size;
  GString *changed;

  if (text == NULL
      || (range != NULL && range->kind != AC_JSON_NULL
          && (!lsp_json_get_offset (range, "start", old, &start)
              || !lsp_json_get_offset (range, "end", old, &end) || end < start)))
    {
      lsp_fail_member (error, "contentChanges");
      return NULL;
    }
  size = old->size - (end - start) + strlen (text);
  if (size > LSP_MAX_MESSAGE)
    {
      ac_fail (error, AC_ERROR_LIMIT, _ ("A text is larger than the limit of %d MiB"),
               LSP_MAX_MESSAGE >> 20);
      return NULL;
    }
  changed = g_string_append (g_string_new_len (old->data, (gssize) start), text);
  g_string_append_len (changed, old->data + end, (gssize) (old->size - end));
  return ac_blob_new_take (g_string_free (changed, FALSE), size);
}

static gboolean
change_buffer (LspRequest *request, GError **error)
{
  GPtrArray *changes = ac_json_get_array (request->params, "contentChanges");
  g_autoptr (AcBlob) blob = ac_blob_ref (request->buffer->entry->blob);
  gint64 version = request->buffer->version;

  if (changes == NULL)
    return lsp_fail_member (error, "contentChanges");
  for (guint i = 0; i < changes->len; i++)
    {
      g_autoptr (AcBlob) before = blob;

      blob = dup_changed (before, changes->pdata[i], error);
      if (blob == NULL)
        return FALSE;
    }
  ac_json_get_int (request->params, "textDocument.version", &version);
  request->buffer->version = (int) version;
  lsp_project_set_text (request->project, request->buffer, blob);
  return TRUE;
}

static gboolean
close_buffer (LspRequest *request, GError **error)
{
  lsp_project_close (request->project, request->buffer->uri);
  return TRUE;
}

enum
{
  NOTIFICATION = 1 << 0,
  IN_BUFFER = 1 << 1,
  AT_POSITION = 1 << 2 | IN_BUFFER,
};

static const struct
{
  const char *name;
  LspHandler run;
  guint flags;
} methods[] = {
  { "initialize", initialize },
  { "shutdown", shut_down },
  { "textDocument/didOpen", open_buffer, NOTIFICATION },
  { "textDocument/didChange", change_buffer, NOTIFICATION | IN_BUFFER },
  { "textDocument/didClose", close_buffer, NOTIFICATION | IN_BUFFER },
  { "textDocument/completion", lsp_complete, AT_POSITION },
  { "textDocument/hover", lsp_hover, AT_POSITION },
  { "textDocument/signatureHelp", lsp_show_signature, AT_POSITION },
  { "textDocument/definition", lsp_find_definitions, AT_POSITION },
  { "textDocument/references", lsp_find_references, AT_POSITION },
  { "textDocument/prepareRename", lsp_prepare_rename, AT_POSITION },
  { "textDocument/rename", lsp_rename, AT_POSITION },
  { "textDocument/documentSymbol", lsp_list_symbols, IN_BUFFER },
  { "textDocument/codeAction", lsp_list_actions, IN_BUFFER },
  { "workspace/symbol", lsp_search_symbols },
};

static gboolean
find_place (LspRequest *request, guint flags, GError **error)
{
  const char *uri = ac_json_get_string (request->params, "textDocument.uri");

  if (uri == NULL)
    return lsp_fail_member (error, "textDocument.uri");
  request->buffer = g_hash_table_lookup (request->project->buffers, uri);
  if (request->buffer == NULL && !(flags & NOTIFICATION))
    request->buffer = request->closed = lsp_project_dup_closed (request->project, uri);
  if (request->buffer == NULL)
    return ac_fail (error, AC_ERROR_NOT_FOUND, _ ("%s is not open"), uri);
  request->text = lsp_text_get (request->buffer->entry->blob);
  if (!(flags & NOTIFICATION))
    request->draft = lsp_project_get_draft (request->project, request->buffer);
  return (flags & AT_POSITION) != AT_POSITION
         || lsp_json_get_offset (request->params, "position", request->text, &request->at)
         || lsp_fail_member (error, "position");
}

/* A notification that is unknown, or comes at the wrong time, is dropped without a word. */
static gboolean
run_method (LspRequest *request, const char *name, gboolean has_id, GError **error)
{
  if (request->server->is_shut_down)
    return !has_id || fail (error, INVALID_REQUEST, _ ("The server is shut down"));
  if (request->project == NULL && !g_str_equal (name, "initialize"))
    return !has_id || fail (error, NOT_INITIALIZED, _ ("The server is not initialized yet"));

  for (guint i = 0; i < G_N_ELEMENTS (methods); i++)
    if (g_str_equal (methods[i].name, name) && has_id == !(methods[i].flags & NOTIFICATION))
      return (!(methods[i].flags & IN_BUFFER) || find_place (request, methods[i].flags, error))
             && methods[i].run (request, error);
  return !has_id || fail (error, METHOD_NOT_FOUND, _ ("The server has no such method"));
}

static void
handle_message (LspServer *self, AcJson *message)
{
  AcJson *id = ac_json_get (message, "id");
  const char *method = ac_json_get_string (message, "method");
  g_autoptr (GString) result = g_string_new (NULL);
  LspRequest request = { self, self->project, ac_json_get (message, "params"), result };
  g_autoptr (GError) error = NULL;
  gboolean has_id = ac_json_get_string (id, "") != NULL || ac_json_get_int (id, "", &(gint64){ 0 });

  /* The server asks nothing, so an answer is to nothing. */
  if (method == NULL && (ac_json_get (message, "result") || ac_json_get (message, "error")))
    return;
  if (method == NULL || (id != NULL && !has_id)
      || g_strcmp0 (ac_json_get_string (message, "jsonrpc"), "2.0") != 0)
    {
      fail (&error, INVALID_REQUEST, _ ("This is no request or notification of JSON-RPC 2.0"));
      respond (self, has_id ? id : NULL, "", error);
    }
  else if (g_str_equal (method, "exit") && !has_id)
    self->has_exited = TRUE;
  else if (!run_method (&request, method, has_id, &error) && !has_id)
    lsp_server_show (self, LSP_WARNING, error->message);
  else if (has_id)
    respond (self, id, result->str, error);
  g_clear_pointer (&request.closed, lsp_buffer_free);
}

gboolean
lsp_server_feed (LspServer *self, const char *data, gsize size)
{
  lsp_frames_add (&self->frames, data, size);
  while (!self->has_exited)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) content = lsp_frames_next (&self->frames, &error);
      g_autoptr (AcJson) message = content != NULL ? ac_json_parse (content, &error) : NULL;

      if (message != NULL)
        handle_message (self, message);
      else if (error != NULL)
        respond (self, NULL, "", &(GError){ LSP_ERROR, PARSE_ERROR, error->message });
      else
        break;
    }
  return !self->has_exited;
}

gboolean
lsp_server_was_shut_down (LspServer *self)
{
  return self->is_shut_down;
}

LspServer *
lsp_server_new (const LspOptions *options, LspWriteFunc write, gpointer user_data)
{
  LspServer *self = g_new (LspServer, 1);

  *self =
      (LspServer){ options, write, user_data,
                   .published = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  return self;
}

void
lsp_server_free (LspServer *self)
{
  lsp_findings_stop (self);
  lsp_frames_clear (&self->frames);
  g_clear_pointer (&self->project, lsp_project_free);
  g_clear_pointer (&self->capabilities, ac_json_unref);
  g_clear_pointer (&self->report, ac_report_unref);
  g_hash_table_unref (self->published);
  g_free (self);
}
