#include "media/text/ac-text.h"

#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

#define EXCERPT_SIZE 40

AcTextMark
ac_text_get_mark (GBytes *text)
{
  gsize size;
  const char *data = g_bytes_get_data (text, &size);

  if (size >= 3 && memcmp (data, "\xEF\xBB\xBF", 3) == 0)
    return AC_TEXT_UTF8_MARK;
  if (size >= 2 && (memcmp (data, "\xFF\xFE", 2) == 0 || memcmp (data, "\xFE\xFF", 2) == 0))
    return AC_TEXT_UTF16_MARK;
  return AC_TEXT_NO_MARK;
}

GBytes *
ac_text_decode (GBytes *stored, const char **charset)
{
  gsize size;
  const char *data = ac_text_get_data (stored, &size);
  const char *order = data[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE";
  char *text = NULL;

  if (ac_text_get_mark (stored) == AC_TEXT_UTF16_MARK)
    text = g_convert (data + 2, (gssize) size - 2, "UTF-8", order, NULL, &size, NULL);
  *charset = text != NULL ? order : NULL;
  return text != NULL ? g_bytes_new_take (text, size) : g_bytes_ref (stored);
}

GBytes *
ac_text_encode (GBytes *text, const char *charset, GError **error)
{
  gsize size;
  const char *data = ac_text_get_data (text, &size);
  g_autoptr (GString) marked = NULL;
  char *stored;

  if (charset == NULL)
    return g_bytes_ref (text);

  marked = g_string_append_len (g_string_new ("\xEF\xBB\xBF"), data, (gssize) size);
  stored = g_convert (marked->str, (gssize) marked->len, charset, "UTF-8", NULL, &size, NULL);
  if (stored != NULL)
    return g_bytes_new_take (stored, size);

  ac_fail (error, AC_ERROR_INVALID, _ ("The text is in UTF-16, which cannot hold those bytes"));
  return NULL;
}

gboolean
ac_text_fail (AcTextError *error, AcSpan span, const char *format, ...)
{
  va_list arguments;

  if (error->message != NULL)
    return FALSE;

  va_start (arguments, format);
  error->message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  error->span = span;
  return FALSE;
}

gboolean
ac_text_refuse_mark (GBytes *text, AcTextError *error)
{
  switch (ac_text_get_mark (text))
    {
    case AC_TEXT_UTF8_MARK:
      return ac_text_fail (
          error, (AcSpan){ 0, 3, 1 },
          _ ("The text starts with a byte-order mark, which the game takes for part of the first word. Save it as UTF-8 without a mark."));
    case AC_TEXT_UTF16_MARK:
      return ac_text_fail (
          error, (AcSpan){ 0, 2, 1 },
          _ ("The text is in UTF-16, which the game cannot read. Save it as UTF-8 without a byte-order mark."));
    default:
      return TRUE;
    }
}

char *
ac_text_dup_excerpt (const char *data, gsize size)
{
  gsize kept = 0;
  g_autofree char *piece = NULL;
  g_autofree char *shown = NULL;

  while (kept < MIN (size, EXCERPT_SIZE) && data[kept] != '\r' && data[kept] != '\n')
    kept++;
  while (kept > 0 && kept < size && (data[kept] & 0xC0) == 0x80)
    kept--;

  piece = g_strndup (data, kept);
  shown = ac_name_to_display (piece);
  return g_strconcat (shown, kept < size ? "…" : "", NULL);
}

const char *
ac_text_get_data (GBytes *text, gsize *size)
{
  const char *data = g_bytes_get_data (text, size);

  return *size > 0 ? data : "";
}

const char *
ac_text_get_string (GBytes *text, gsize *size)
{
  const char *data = ac_text_get_data (text, size);
  const char *end = memchr (data, '\0', *size);

  if (end != NULL)
    *size = end - data;
  return data;
}

/* A GString rounds its room up to a power of two, and the history would keep it all. */
GBytes *
ac_text_take_string (GString *text)
{
  gsize size = text->len;

  return g_bytes_new_take (g_realloc (g_string_free (text, FALSE), size + 1), size);
}

guint
ac_text_parse_map_code (const char *code)
{
  if (!g_ascii_isupper (code[0]) || !g_ascii_isalnum (code[1]))
    return 0;

  return 100 + 36 * (code[0] - 'A')
         + (g_ascii_isdigit (code[1]) ? code[1] - '0' : 10 + g_ascii_toupper (code[1]) - 'A');
}
