#include "lsp/lsp-frames.h"

#include "model/ac-base.h"

#include <glib/gi18n.h>

#define LENGTH_FIELD "content-length:"
#define CHARSET "charset="
#define HEADER_END "\r\n\r\n"

void
lsp_frames_add (LspFrames *self, const char *data, gsize size)
{
  if (self->pending == NULL)
    self->pending = g_string_new (NULL);
  g_string_erase (self->pending, 0, (gssize) self->done);
  self->done = 0;
  g_string_append_len (self->pending, data, (gssize) size);
}

/* The length is looked for anywhere, since the content of a message that had none comes first. */
static gboolean
read_header (const char *data, gsize size, guint64 *length, GError **error)
{
  g_autofree char *header = g_malloc0 (size + 1);
  const char *digits, *charset;
  char *end = NULL;

  for (gsize i = 0; i < size; i++)
    header[i] = data[i] != '\0' ? g_ascii_tolower (data[i]) : '?';
  digits = g_strrstr (header, LENGTH_FIELD);
  digits = digits != NULL ? digits + strlen (LENGTH_FIELD) : "";
  digits += strspn (digits, " \t");
  *length = g_ascii_isdigit (*digits) ? g_ascii_strtoull (digits, &end, 10) : 0;
  if (end == NULL || strchr ("\r", end[strspn (end, " \t")]) == NULL || *length > G_MAXINT32)
    {
      *length = 0;
      return ac_fail (error, AC_ERROR_CORRUPT,
                      _ ("A message’s header has no valid Content-Length"));
    }
  if (*length > LSP_MAX_MESSAGE)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("A message is larger than the limit of %d MiB"),
                    LSP_MAX_MESSAGE >> 20);

  charset = strstr (header, CHARSET);
  charset = charset != NULL ? charset + strlen (CHARSET) : "utf-8";
  charset += *charset == '"';
  return g_str_has_prefix (charset, "utf-8") || g_str_has_prefix (charset, "utf8")
         || ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("Messages must be in UTF-8"));
}

GBytes *
lsp_frames_next (LspFrames *self, GError **error)
{
  gsize skipped = MIN (self->to_skip, self->pending->len - self->done), size, header;
  const char *data, *end;
  guint64 length;

  self->to_skip -= skipped;
  self->done += skipped;
  data = self->pending->str + self->done;
  size = self->pending->len - self->done;
  end = memmem (data, MIN (size, LSP_MAX_HEADER), HEADER_END, strlen (HEADER_END));
  if (end == NULL && size >= LSP_MAX_HEADER)
    {
      /* The second half may hold the start of a sound header. */
      self->done += LSP_MAX_HEADER / 2;
      ac_fail (error, AC_ERROR_LIMIT, _ ("A message’s header is longer than the limit of %d bytes"),
               LSP_MAX_HEADER);
    }
  if (end == NULL)
    return NULL;

  header = end - data + strlen (HEADER_END);
  if (!read_header (data, end - data, &length, error))
    {
      self->done += header;
      self->to_skip = length;
      return NULL;
    }
  if (size - header < length)
    return NULL;
  self->done += header + length;
  return g_bytes_new (data + header, length);
}

void
lsp_frames_clear (LspFrames *self)
{
  if (self->pending != NULL)
    g_string_free (g_steal_pointer (&self->pending), TRUE);
}
