/* The library's answers, in the protocol's words. */
#include "lsp/lsp-server-private.h"

#include "model/ac-name.h"

#define TRIGGER_CHARACTER 2

/* The protocol's CompletionItemKind and SymbolKind. */
static const struct
{
  int item;
  int symbol;
} kinds[AC_N_STYLES] = {
  [AC_STYLE_VARIABLE] = { 6, 13 }, [AC_STYLE_FUNCTION] = { 3, 12 },  [AC_STYLE_TABLE] = { 9, 2 },
  [AC_STYLE_FIELD] = { 5, 8 },     [AC_STYLE_CONSTANT] = { 12, 14 }, [AC_STYLE_HOOK] = { 2, 6 },
  [AC_STYLE_KEYWORD] = { 14, 13 }, [AC_STYLE_BLOCK] = { 7, 5 },      [AC_STYLE_KEY] = { 10, 7 },
  [AC_STYLE_CHOICE] = { 13, 10 },  [AC_STYLE_LUMP] = { 17, 1 },
};

gboolean
lsp_complete (LspRequest *request, GError **error)
{
  g_autoptr (GArray) found = NULL;
  g_autoptr (GString) range = g_string_new (NULL);
  gint64 trigger = 0;
  gsize typed;

  ac_json_get_int (request->params, "context.triggerKind", &trigger);
  found = ac_draft_complete (request->draft, request->at, trigger != TRIGGER_CHARACTER, &typed);
  lsp_append (range, "%r", request->text, (AcSpan){ request->at - typed, request->at });
  /* More letters may bring other names, so the client must not only filter these. */
  lsp_append (request->result, "{'isIncomplete':true,'items':[");
  for (guint i = 0; i < found->len; i++)
    {
      const AcSuggestion *item = &g_array_index (found, AcSuggestion, i);
      g_autofree char *detail = g_strconcat (item->kind, item->detail, NULL);
      char order[8];

      g_snprintf (order, sizeof order, "%03u", i);
      lsp_append (request->result,
                  ",{'label':%s,'kind':%d,'detail':%s,'documentation':%s,'sortText':%s,"
                  "'textEdit':{'range':%j,'newText':%s}}",
                  item->text, kinds[item->style].item, detail, item->about, order, range->str,
                  item->text);
    }
  lsp_append (request->result, "]}");
  return TRUE;
}

static void
append_plain (GString *out, const char *text, gboolean is_markdown)
{
  for (const char *c = text; *c != '\0'; c++)
    {
      if (is_markdown && strchr ("\\`*_[]<>#|~&", *c) != NULL)
        g_string_append_c (out, '\\');
      g_string_append_c (out, *c);
    }
}

static gboolean
takes_markdown (LspServer *server)
{
  GPtrArray *formats = ac_json_get_array (server->capabilities, "hover.contentFormat");

  for (guint i = 0; formats != NULL && i < formats->len; i++)
    if (g_strcmp0 (ac_json_get_string (formats->pdata[i], ""), "markdown") == 0)
      return TRUE;
  return FALSE;
}

static void
append_lump (LspRequest *request, GString *out, AcLocation lump, gboolean is_markdown)
{
  const char *name = lump.list->entries[lump.index]->name;
  g_autofree char *shown = ac_name_to_display (name);
  g_autofree char *uri = lsp_project_dup_uri (request->project, lump.list, lump.index);

  append_plain (g_string_append (out, "\n\n"), shown, is_markdown);
  if (is_markdown && uri != NULL && ac_name_has_extension (name, "png"))
    g_string_append_printf (out, "\n\n![](<%s>)", uri);
}

gboolean
lsp_hover (LspRequest *request, GError **error)
{
  g_autoptr (AcHover) hover = ac_draft_get_hover (request->draft, request->at);
  g_autoptr (GString) out = g_string_new (NULL);
  gboolean is_markdown = takes_markdown (request->server);

  if (hover == NULL)
    return TRUE;
  g_string_printf (out, is_markdown ? "```lua\n%s\n```\n\n" : "%s\n\n",
                   g_strdelimit (hover->signature, "`\r\n", ' '));
  append_plain (out, hover->about != NULL ? hover->about : hover->kind, is_markdown);
  if (hover->lump.list != NULL)
    append_lump (request, out, hover->lump, is_markdown);
  for (guint i = 0; hover->has_ramp && i < G_N_ELEMENTS (hover->ramp); i++)
    g_string_append_printf (out, i == 0 ? "\n\n%u" : ", %u", hover->ramp[i]);
  lsp_append (request->result, "{'contents':{'kind':%s,'value':%s},'range':%r}",
              is_markdown ? "markdown" : "plaintext", out->str, request->text, hover->span);
  return TRUE;
}

gboolean
lsp_show_signature (LspRequest *request, GError **error)
{
  g_autoptr (AcHover) help = ac_draft_get_signature (request->draft, request->at);
  gboolean takes_offsets = ac_json_get_flag (
      request->server->capabilities,
      "signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport");

  if (help == NULL)
    return TRUE;
  lsp_append (request->result, "{'signatures':[{'label':%s,'documentation':%s,'parameters':[",
              help->signature, help->about != NULL ? help->about : "");
  for (guint i = 0; i < help->parameters->len; i++)
    {
      AcSpan span = g_array_index (help->parameters, AcSpan, i);
      g_autofree char *label = g_strndup (help->signature + span.start, span.end - span.start);

      /* Lua's names are ASCII, so these bytes are code units. */
      if (takes_offsets)
        lsp_append (request->result, ",{'label':[%d,%d]}", (int) span.start, (int) span.end);
      else
        lsp_append (request->result, ",{'label':%s}", label);
    }
  lsp_append (request->result, "]}],'activeSignature':0,'activeParameter':%d}",
              MIN (help->active, help->parameters->len));
  return TRUE;
}

/* Gives the URI of a place's lump, or NULL; and in `*text` what its span is a part of, if it has
 * one. */
static char *
locate (LspRequest *request, AcLocation place, const LspText **text)
{
  char *uri = place.list != NULL ? lsp_project_dup_uri (request->project, place.list, place.index)
                                 : g_strdup (request->buffer->uri);

  if (request->buffer != NULL && g_strcmp0 (uri, request->buffer->uri) == 0)
    *text = request->text;
  else
    *text = place.list != NULL && uri != NULL && place.span.line > 0
                ? lsp_text_get (place.list->entries[place.index]->blob)
                : NULL;
  return uri;
}

static void
append_locations (LspRequest *request, GArray *places)
{
  lsp_append (request->result, "[");
  for (guint i = 0; places != NULL && i < places->len; i++)
    {
      const LspText *text;
      g_autofree char *uri = locate (request, *ac_location_at (places, i), &text);

      if (uri != NULL)
        lsp_append (request->result, ",{'uri':%s,'range':%r}", uri, text,
                    ac_location_at (places, i)->span);
    }
  lsp_append (request->result, "]");
}

gboolean
lsp_find_definitions (LspRequest *request, GError **error)
{
  g_autoptr (GArray) places = ac_draft_find_definitions (request->draft, request->at, NULL);

  append_locations (request, places);
  return TRUE;
}

gboolean
lsp_find_references (LspRequest *request, GError **error)
{
  g_autoptr (GArray) places =
      ac_draft_find_references (request->draft, request->at,
                                ac_json_get_flag (request->params, "context.includeDeclaration"));

  append_locations (request, places);
  return TRUE;
}

gboolean
lsp_prepare_rename (LspRequest *request, GError **error)
{
  AcSpan span;

  if (!ac_draft_can_rename (request->draft, request->at, &span, error))
    return FALSE;
  lsp_append (request->result, "%r", request->text, span);
  return TRUE;
}

gboolean
lsp_rename (LspRequest *request, GError **error)
{
  const char *name = ac_json_get_string (request->params, "newName");
  g_autoptr (GArray) edits = NULL;
  const LspText *text = NULL;

  if (name == NULL)
    return lsp_fail_member (error, "newName");
  edits = ac_draft_rename (request->draft, request->at, name, error);
  if (edits == NULL)
    return FALSE;

  lsp_append (request->result, "{'changes':{");
  for (guint i = 0; i < edits->len; i++)
    {
      const AcTextEdit *edit = &g_array_index (edits, AcTextEdit, i);

      if (i == 0 || edit->index != edit[-1].index)
        {
          AcList *list = edit->index != AC_NONE ? lsp_project_get_list (request->project) : NULL;
          g_autofree char *uri =
              locate (request, (AcLocation){ list, edit->index, edit->span }, &text);

          lsp_append (request->result, i == 0 ? "%s:[" : "],%s:[", uri);
        }
      lsp_append (request->result, ",{'range':%r,'newText':%s}", text, edit->span, edit->text);
    }
  lsp_append (request->result, edits->len > 0 ? "]}}" : "}}");
  return TRUE;
}

/* `list` is NULL for the request's own text. */
static void
append_flat_symbols (LspRequest *request, GArray *items, AcList *list)
{
  for (guint i = 0; i < items->len; i++)
    {
      const AcOutlineItem *item = &g_array_index (items, AcOutlineItem, i);
      const LspText *text;
      g_autofree char *uri =
          locate (request, (AcLocation){ list, item->index, item->symbol->extent }, &text);

      if (uri != NULL)
        lsp_append (request->result, ",{'name':%s,'kind':%d,'location':{'uri':%s,'range':%r}}",
                    item->symbol->name, kinds[item->symbol->style].symbol, uri, text,
                    item->symbol->extent);
    }
}

static void
append_nested_symbols (LspRequest *request, GArray *items)
{
  guint depth = 0;

  for (guint i = 0; i <= items->len; i++)
    {
      const AcOutlineItem *item = i < items->len ? &g_array_index (items, AcOutlineItem, i) : NULL;
      g_autofree char *detail = NULL;

      for (; depth > (item != NULL ? item->depth : 0); depth--)
        lsp_append (request->result, "]}");
      if (item == NULL)
        break;
      detail = ac_symbol_dup_detail (item->symbol);
      lsp_append (request->result,
                  ",{'name':%s,'detail':%s,'kind':%d,'range':%r,'selectionRange':%r,'children':[",
                  item->symbol->name, detail, kinds[item->symbol->style].symbol, request->text,
                  item->symbol->extent, request->text, item->symbol->span);
      depth++;
    }
}

gboolean
lsp_list_symbols (LspRequest *request, GError **error)
{
  g_autoptr (GArray) items = ac_draft_get_outline (request->draft);

  lsp_append (request->result, "[");
  if (ac_json_get_flag (request->server->capabilities,
                        "documentSymbol.hierarchicalDocumentSymbolSupport"))
    append_nested_symbols (request, items);
  else
    append_flat_symbols (request, items, NULL);
  lsp_append (request->result, "]");
  return TRUE;
}

gboolean
lsp_search_symbols (LspRequest *request, GError **error)
{
  const char *query = ac_json_get_string (request->params, "query");
  AcList *list = lsp_project_get_list (request->project);
  g_autoptr (GArray) items = NULL;

  if (query == NULL)
    return lsp_fail_member (error, "query");
  items = ac_draft_search (request->project->game, list, query, AC_MAX_FOUND_SYMBOLS);
  lsp_append (request->result, "[");
  append_flat_symbols (request, items, list);
  lsp_append (request->result, "]");
  return TRUE;
}
