#include "lsp/lsp-json.h"

#include "media/text/ac-text.h"
#include "model/ac-name.h"

#include <glib/gi18n.h>

char *
lsp_json_write_id (const AcJson *id)
{
  GString *json = g_string_new (NULL);

  if (id != NULL && id->kind == AC_JSON_STRING)
    ac_json_append_string (json, id->text);
  else if (id != NULL && id->kind == AC_JSON_INT)
    g_string_printf (json, "%" G_GINT64_FORMAT, id->number);
  else
    g_string_append (json, "null");
  return g_string_free (json, FALSE);
}

gboolean
lsp_json_get_offset (AcJson *node, const char *path, const LspText *text, gsize *offset)
{
  gint64 line, character;

  node = ac_json_get (node, path);
  if (!ac_json_get_int (node, "line", &line) || !ac_json_get_int (node, "character", &character)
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
