#include "media/text/ac-json.h"

#include <glib/gi18n-lib.h>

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

static void
node_clear (gpointer data)
{
  AcJson *self = data;

  g_free (self->name);
  g_free (self->text);
  g_clear_pointer (&self->items, g_ptr_array_unref);
}

void
ac_json_unref (AcJson *self)
{
  g_rc_box_release_full (self, node_clear);
}

static gboolean
take (const char **at, const char *word)
{
  *at += strspn (*at, " \t\r\n");
  if (strncmp (*at, word, strlen (word)) != 0)
    return FALSE;
  *at += strlen (word);
  return TRUE;
}

/* A C string holds no NUL and no half of a pair. U+FFFD in their place keeps positions right. */
static gunichar
take_unicode (const char **at)
{
  int unit = read_escape (*at), low = read_escape (*at += ESCAPE_LENGTH);

  if (unit >> 10 != 0xD800 >> 10 || low >> 10 != 0xDC00 >> 10)
    return unit == 0 || unit >> 11 == 0xD800 >> 11 ? 0xFFFD : unit;
  *at += ESCAPE_LENGTH;
  return ((unit - 0xD7C0) << 10) + (low & 0x3FF);
}

static char *
take_string (const char **at)
{
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  g_autoptr (GString) text = take (at, "\"") ? g_string_new (NULL) : NULL;

  while (text != NULL)
    {
      gsize plain = strcspn (*at, "\"\\");
      const char *letter;

      g_string_append_len (text, *at, (gssize) plain);
      *at += plain;
      if (take (at, "\""))
        return g_string_free (g_steal_pointer (&text), FALSE);
      letter = **at != '\0' && (*at)[1] != '\0' ? strchr (letters, (*at)[1]) : NULL;
      if (letter != NULL)
        {
          g_string_append_c (text, meanings[letter - letters]);
          *at += 2;
        }
      else if (read_escape (*at) >= 0)
        g_string_append_unichar (text, take_unicode (at));
      else
        break;
    }
  return NULL;
}

static gboolean
take_number (const char **at, AcJson *node)
{
  g_autofree char *digits = g_strndup (*at, strspn (*at, "+-.0123456789Ee"));
  char *end;

  *at += strlen (digits);
  node->kind = g_ascii_string_to_signed (digits, 10, G_MININT64, G_MAXINT64, &node->number, NULL)
                   ? AC_JSON_INT
                   : AC_JSON_REAL;
  g_ascii_strtod (digits, &end);
  return end > digits && *end == '\0';
}

/* NULL if it is not JSON. Only the depth is given as an error. */
static AcJson *
take_value (const char **at, guint depth, GError **error)
{
  g_autoptr (AcJson) node = g_rc_box_new0 (AcJson);
  gboolean is_object = take (at, "{");
  const char *closer = is_object ? "}" : "]";

  if (!is_object && !take (at, "["))
    {
      if ((node->number = take (at, "true")) || take (at, "false"))
        node->kind = AC_JSON_FLAG;
      else if (**at == '"')
        node->kind = AC_JSON_STRING;
      else if (!take (at, "null") && !take_number (at, node))
        return NULL;
      return node->kind != AC_JSON_STRING || (node->text = take_string (at)) != NULL
                 ? g_steal_pointer (&node)
                 : NULL;
    }
  if (depth == AC_JSON_MAX_DEPTH)
    {
      ac_fail (error, AC_ERROR_LIMIT, _ ("The JSON is nested deeper than the limit of %d"),
               AC_JSON_MAX_DEPTH);
      return NULL;
    }

  node->kind = is_object ? AC_JSON_OBJECT : AC_JSON_ARRAY;
  node->items = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_json_unref);
  while (!take (at, closer))
    {
      g_autofree char *name = NULL;
      AcJson *item;

      if ((node->items->len > 0 && !take (at, ","))
          || (is_object && ((name = take_string (at)) == NULL || !take (at, ":")))
          || (item = take_value (at, depth + 1, error)) == NULL)
        return NULL;
      item->name = g_steal_pointer (&name);
      g_ptr_array_add (node->items, item);
    }
  return g_steal_pointer (&node);
}

static guint
count_lines (const char *text, const char *end)
{
  guint count = 1;

  for (; text < end; text++)
    count += *text == '\n';
  return count;
}

AcJson *
ac_json_parse (GBytes *content, GError **error)
{
  gsize size;
  const char *data = ac_text_get_data (content, &size);
  g_autofree char *text = g_strndup (data, size);
  const char *at = text;
  g_autoptr (AcJson) root = NULL;
  GError *too_deep = NULL;

  if (!g_utf8_validate_len (data, size, NULL))
    {
      ac_fail (error, AC_ERROR_CORRUPT, _ ("JSON must be in UTF-8"));
      return NULL;
    }
  root = take_value (&at, 0, &too_deep);
  if (root != NULL && take (&at, "") && *at == '\0')
    return g_steal_pointer (&root);
  if (too_deep != NULL)
    g_propagate_error (error, too_deep);
  else
    ac_fail (error, AC_ERROR_CORRUPT, _ ("This is not JSON: see line %u"), count_lines (text, at));
  return NULL;
}

static AcJson *
get_item (const AcJson *node, const char *name)
{
  guint number = (guint) g_ascii_digit_value (name[0]);

  if (node->kind == AC_JSON_ARRAY && number < node->items->len)
    return node->items->pdata[number];
  for (guint i = node->kind == AC_JSON_OBJECT ? node->items->len : 0; i-- > 0;)
    if (g_str_equal (((AcJson *) node->items->pdata[i])->name, name))
      return node->items->pdata[i];
  return NULL;
}

AcJson *
ac_json_get (AcJson *node, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, ".", -1);

  for (guint i = 0; node != NULL && names[i] != NULL; i++)
    node = get_item (node, names[i]);
  return node;
}

static const AcJson *
get_typed (AcJson *node, const char *path, AcJsonKind kind)
{
  static const AcJson nothing = { AC_JSON_NULL };

  node = ac_json_get (node, path);
  return node != NULL && node->kind == kind ? node : &nothing;
}

GPtrArray *
ac_json_get_array (AcJson *node, const char *path)
{
  return get_typed (node, path, AC_JSON_ARRAY)->items;
}

const char *
ac_json_get_string (AcJson *node, const char *path)
{
  return get_typed (node, path, AC_JSON_STRING)->text;
}

gboolean
ac_json_get_flag (AcJson *node, const char *path)
{
  return get_typed (node, path, AC_JSON_FLAG)->number != 0;
}

gboolean
ac_json_get_int (AcJson *node, const char *path, gint64 *value)
{
  const AcJson *found = get_typed (node, path, AC_JSON_INT);

  if (found->kind == AC_JSON_INT)
    *value = found->number;
  return found->kind == AC_JSON_INT;
}
