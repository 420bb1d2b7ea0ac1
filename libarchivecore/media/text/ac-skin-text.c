#include "media/text/ac-skin-text.h"

#include <glib/gi18n-lib.h>

#define LINE_ENDS "\r\n"
#define SEPARATORS "\r\n= "

typedef struct
{
  const char *data;
  gsize size;
  gsize at;
  guint line;
} Reader;

static void
step (Reader *reader)
{
  char c = reader->data[reader->at++];

  reader->line +=
      c == '\n' || (c == '\r' && (reader->at == reader->size || reader->data[reader->at] != '\n'));
}

/* As strtok(), which the game uses: the one separator that ends a piece goes with it. */
static gboolean
next_piece (Reader *reader, const char *separators, AcSpan *piece)
{
  while (reader->at < reader->size && strchr (separators, reader->data[reader->at]) != NULL)
    step (reader);

  *piece = (AcSpan){ reader->at, reader->at, reader->line };
  while (reader->at < reader->size && strchr (separators, reader->data[reader->at]) == NULL)
    reader->at++;
  piece->end = reader->at;

  if (reader->at < reader->size)
    step (reader);
  return piece->end > piece->start;
}

static gboolean
is_comment (const Reader *reader, AcSpan piece)
{
  const char *text = reader->data + piece.start;

  return text[0] == '#' || (piece.end - piece.start > 1 && text[0] == '/' && text[1] == '/');
}

static char *
dup_excerpt (const Reader *reader, AcSpan piece)
{
  return ac_text_dup_excerpt (reader->data + piece.start, piece.end - piece.start);
}

static void
skip_comment (AcSkinText *self, Reader *reader, AcSpan comment)
{
  AcSpan lost;

  if (!next_piece (reader, LINE_ENDS, &lost) || lost.line == comment.line)
    return;

  while (lost.start < lost.end && strchr (" \t=", reader->data[lost.start]) != NULL)
    lost.start++;
  if (lost.start < lost.end && !is_comment (reader, lost))
    {
      g_autofree char *written = dup_excerpt (reader, lost);

      ac_text_fail (
          &self->misread, comment,
          _ ("A comment of one word hides the next line, here “%s”. Put a space and some text after the comment’s sign."),
          written);
    }
}

static AcWord
make_word (AcSkinText *self, const Reader *reader, AcSpan span)
{
  return (AcWord){
    g_string_chunk_insert_len (self->pool, reader->data + span.start, span.end - span.start), span
  };
}

/* Numbers and expressions are read past a tab, but keys and names are not. */
static gboolean
is_spoilt_by_tab (const AcSkinField *field)
{
  static const char *const expressions[] = { "flags",    "ability", "ability2",  "thokitem",
                                             "spinitem", "revitem", "followitem" };
  const char *key = field->key.text + strspn (field->key.text, "\t");
  const char *value = field->value.text + strspn (field->value.text, "\t");

  if (strchr (field->key.text, '\t') != NULL)
    return key[0] != '#' && key[0] != '/';
  if (strchr (field->value.text, '\t') == NULL)
    return FALSE;
  if (value[0] == '\0')
    return TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (expressions); i++)
    if (g_ascii_strcasecmp (key, expressions[i]) == 0)
      return FALSE;
  return strchr ("0123456789-.", value[0]) == NULL
         && !(g_ascii_strncasecmp (field->value.text, "true", 4) == 0
              || g_ascii_strncasecmp (field->value.text, "yes", 3) == 0
              || g_ascii_strncasecmp (value, "false", 5) == 0);
}

static void
read_field (AcSkinText *self, Reader *reader, AcSpan key)
{
  g_autofree char *written = NULL;
  AcSkinField field;
  AcSpan value;
  gboolean has_value = next_piece (reader, SEPARATORS, &value);

  if (!has_value || value.line != key.line)
    written = dup_excerpt (reader, key);

  if (!has_value)
    {
      /* An earlier slip is usually what left this word over. */
      if (self->misread.message != NULL)
        ac_text_fail (&self->error, self->misread.span, "%s", self->misread.message);
      ac_text_fail (
          &self->error, key,
          _ ("“%s” has no value. Write “key = value”, with “_” for any space in the value; a tab does not separate them."),
          written);
      return;
    }

  if (value.line != key.line)
    ac_text_fail (
        &self->misread, key,
        _ ("“%s” is read as a key whose value is on a later line, which shifts all the settings after it. Write “key = value”, with “_” for any space in the value; a tab does not separate them."),
        written);

  field = (AcSkinField){ make_word (self, reader, key), make_word (self, reader, value) };
  g_array_append_val (self->fields, field);
  if (is_spoilt_by_tab (&field))
    ac_text_fail (&self->misread, key,
                  _ ("The game takes a tab for part of a word. Use spaces on this line."));
}

AcSkinText *
ac_skin_text_read (GBytes *text)
{
  AcSkinText *self = g_new0 (AcSkinText, 1);
  Reader reader = { .line = 1 };
  AcSpan key;

  self->fields = g_array_new (FALSE, FALSE, sizeof (AcSkinField));
  self->pool = g_string_chunk_new (1024);
  reader.data = ac_text_get_string (text, &reader.size);
  ac_text_refuse_mark (text, &self->misread);

  while (next_piece (&reader, SEPARATORS, &key))
    if (is_comment (&reader, key))
      skip_comment (self, &reader, key);
    else
      read_field (self, &reader, key);
  return self;
}

void
ac_skin_text_free (AcSkinText *self)
{
  g_free (self->error.message);
  g_free (self->misread.message);
  g_array_unref (self->fields);
  g_string_chunk_free (self->pool);
  g_free (self);
}

const char *
ac_skin_text_get (const AcSkinText *self, const char *key)
{
  for (guint i = self->fields->len; i-- > 0;)
    {
      const AcSkinField *field = &g_array_index (self->fields, AcSkinField, i);

      if (g_ascii_strcasecmp (field->key.text, key) == 0)
        return field->value.text;
    }
  return NULL;
}

/* With its line, if nothing else is on that. */
static void
erase_field (GString *text, const AcSkinField *field)
{
  gsize start = field->key.span.start,
        end = field->value.span.end + strspn (text->str + field->value.span.end, " ");

  while (start > 0 && text->str[start - 1] == ' ')
    start--;
  if (start == 0 || strchr (LINE_ENDS, text->str[start - 1]) != NULL)
    {
      end += text->str[end] == '\r';
      end += text->str[end] == '\n';
    }
  else
    end = field->value.span.end;
  g_string_erase (text, (gssize) start, (gssize) (end - start));
}

static void
append_field (GString *text, const char *key, const char *value)
{
  gsize size = strlen (text->str);
  const char *line_end = strstr (text->str, "\r\n") != NULL ? "\r\n" : "\n";
  g_autofree char *line =
      g_strconcat (size > 0 && strchr (LINE_ENDS, text->str[size - 1]) == NULL ? line_end : "", key,
                   " = ", value, line_end, NULL);

  g_string_insert (text, (gssize) size, line);
}

static guint
find_last (const AcSkinText *self, const char *key)
{
  guint i = key != NULL ? self->fields->len : 0;

  while (i-- > 0
         && g_ascii_strcasecmp (g_array_index (self->fields, AcSkinField, i).key.text, key) != 0)
    continue;
  return i;
}

GBytes *
ac_skin_text_set (GBytes *text, const char *key, const char *value, const char *after,
                  GError **error)
{
  g_autoptr (AcSkinText) before = ac_skin_text_read (text);
  g_autoptr (AcSkinText) now = NULL;
  g_autoptr (GBytes) result = NULL;
  gsize size;
  const char *data = ac_text_get_data (text, &size);
  GString *changed = g_string_new_len (data, (gssize) size);
  guint last = find_last (before, key), rival = find_last (before, after);

  if (value != NULL && last != AC_NONE && (rival == AC_NONE || rival < last))
    {
      AcSpan span = g_array_index (before->fields, AcSkinField, last).value.span;

      g_string_insert (
          g_string_erase (changed, (gssize) span.start, (gssize) (span.end - span.start)),
          (gssize) span.start, value);
    }
  else
    {
      for (guint i = before->fields->len; i-- > 0;)
        if (g_ascii_strcasecmp (g_array_index (before->fields, AcSkinField, i).key.text, key) == 0)
          erase_field (changed, &g_array_index (before->fields, AcSkinField, i));
      if (value != NULL)
        append_field (changed, key, value);
    }

  result = ac_text_take_string (changed);
  now = ac_skin_text_read (result);
  if (ac_text_get_mark (text) != AC_TEXT_UTF16_MARK
      && g_strcmp0 (ac_skin_text_get (now, key), value) == 0
      && (now->misread.message == NULL || before->misread.message != NULL))
    return g_steal_pointer (&result);
  ac_fail (error, AC_ERROR_INVALID, _ ("The skin’s text has a mistake to put right first. %s"),
           now->misread.message != NULL ? now->misread.message : "");
  return NULL;
}
