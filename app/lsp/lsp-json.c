#include "lsp/lsp-json.h"

#include "media/text/ac-text.h"
#include "model/ac-name.h"

#include <glib/gi18n.h>

#define ESCAPE_LENGTH 6

/* The code unit of a \u escape at `at`, or -1. */
static int
read_escape (const char *at)
{
  int unit = 0;

  if (at[0] != '\\' || at[1] != 'u')
    return -1;
  for (guint i = 2; i < ESCAPE_LENGTH && unit >= 0; i++)
    unit = g_ascii_isxdigit (at[i]) ? unit * 16 + g_ascii_xdigit_value (at[i]) : -1;
  return unit;
}

/* A C string holds no NUL and no half of a pair. U+FFFD in their place keeps positions right.
 * Returns the string's closing quote, or the end of the text. */
static char *
mend_string (char *at)
{
  for (at += strcspn (at, "\"\\"); *at == '\\' && at[1] != '\0'; at += strcspn (at, "\"\\"))
    {
      int unit = read_escape (at);

      if (unit >> 10 == 0xD800 >> 10 && read_escape (at + ESCAPE_LENGTH) >> 10 == 0xDC00 >> 10)
        at += ESCAPE_LENGTH;
      else if (unit == 0 || unit >> 11 == 0xD800 >> 11)
        memcpy (at + 2, (const char[]){ 'f', 'f', 'f', 'd' }, 4);
      at += 2;
    }
  return *at == '\\' ? at + 1 : at;
}

/* json-glib also takes comments and assignments, and recurses without a limit. */
static gboolean
screen (char *text, GError **error)
{
  guint depth = 0;

  for (char *at = text; *at != '\0'; at += *at != '\0')
    if (*at == '"')
      at = mend_string (at + 1);
    else if ((*at == '[' || *at == '{') && ++depth > LSP_MAX_DEPTH)
      return ac_fail (error, AC_ERROR_LIMIT, _ ("A message is nested deeper than the limit of %d"),
                      LSP_MAX_DEPTH);
    else if ((*at == ']' || *at == '}') && depth > 0)
      depth--;
    else if (strchr ("[{,: \t\r\n+-.0123456789Eaeflnrstu", *at) == NULL)
      return ac_fail (error, AC_ERROR_CORRUPT, _ ("A message is not JSON"));
  return TRUE;
}

JsonNode *
lsp_json_parse (GBytes *content, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new_immutable ();
  gsize size;
  const char *data = ac_text_get_data (content, &size);
  g_autofree char *text = g_strndup (data, size);

  if (!(g_utf8_validate_len (data, size, NULL)
        || ac_fail (error, AC_ERROR_CORRUPT, _ ("Messages must be in UTF-8")))
      || !screen (text, error))
    return NULL;
  if (json_parser_load_from_data (parser, text, (gssize) size, NULL)
      && json_parser_get_root (parser))
    return json_node_ref (json_parser_get_root (parser));
  ac_fail (error, AC_ERROR_CORRUPT, _ ("A message is not JSON"));
  return NULL;
}

JsonNode *
lsp_json_get (JsonNode *node, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, ".", -1);

  for (guint i = 0; node != NULL && names[i] != NULL; i++)
    {
      guint number = (guint) g_ascii_digit_value (names[i][0]);

      if (JSON_NODE_HOLDS_ARRAY (node)
          && number < json_array_get_length (json_node_get_array (node)))
        node = json_array_get_element (json_node_get_array (node), number);
      else
        node = JSON_NODE_HOLDS_OBJECT (node)
                   ? json_object_get_member (json_node_get_object (node), names[i])
                   : NULL;
    }
  return node;
}

static JsonNode *
get_typed (JsonNode *node, const char *path, GType type)
{
  node = lsp_json_get (node, path);
  return node != NULL && json_node_get_value_type (node) == type ? node : NULL;
}

JsonArray *
lsp_json_get_array (JsonNode *node, const char *path)
{
  node = get_typed (node, path, JSON_TYPE_ARRAY);
  return node != NULL ? json_node_get_array (node) : NULL;
}

const char *
lsp_json_get_string (JsonNode *node, const char *path)
{
  node = get_typed (node, path, G_TYPE_STRING);
  return node != NULL ? json_node_get_string (node) : NULL;
}

gboolean
lsp_json_get_flag (JsonNode *node, const char *path)
{
  node = get_typed (node, path, G_TYPE_BOOLEAN);
  return node != NULL && json_node_get_boolean (node);
}

gboolean
lsp_json_get_int (JsonNode *node, const char *path, gint64 *value)
{
  node = get_typed (node, path, G_TYPE_INT64);
  if (node != NULL)
    *value = json_node_get_int (node);
  return node != NULL;
}

gboolean
lsp_json_get_offset (JsonNode *node, const char *path, const LspText *text, gsize *offset)
{
  gint64 line, character;

  node = lsp_json_get (node, path);
  if (!lsp_json_get_int (node, "line", &line) || !lsp_json_get_int (node, "character", &character)
      || line < 0 || character < 0)
    return FALSE;
  *offset = lsp_text_find_offset (
      text, (LspPosition){ MIN (line, G_MAXINT32), MIN (character, G_MAXINT32) });
  return TRUE;
}

static void
append_range (GString *json, const LspText *text, AcSpan span)
{
  LspPosition start = lsp_text_find_position (text, span.start);
  LspPosition end = lsp_text_find_position (text, span.end);

  lsp_append (json, "{'start':{'line':%d,'character':%d},'end':{'line':%d,'character':%d}}",
              start.line, start.character, end.line, end.character);
}

void
lsp_append (GString *json, const char *format, ...)
{
  va_list values;

  va_start (values, format);
  for (const char *c = format; *c != '\0'; c++)
    if (*c == ',' && (json->len == 0 || strchr ("[{", json->str[json->len - 1]) != NULL))
      continue;
    else if (*c != '%')
      g_string_append_c (json, *c == '\'' ? '"' : *c);
    else if (*++c == 's')
      ac_json_append_string (json, va_arg (values, const char *));
    else if (*c == 'j')
      g_string_append (json, va_arg (values, const char *));
    else if (*c == 'd')
      g_string_append_printf (json, "%d", va_arg (values, int));
    else
      {
        const LspText *text = va_arg (values, const LspText *);

        append_range (json, text, va_arg (values, AcSpan));
      }
  va_end (values);
}
