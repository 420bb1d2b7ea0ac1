#include "media/text/ac-texture-text.h"

#include "media/text/ac-text-layout.h"

static AcTokens
start_tokens (const GString *text, gsize from, gsize to)
{
  return (AcTokens){ .data = text->str, .size = to, .at = from };
}

/* The token at `number`, counted from 0, within the span. */
static AcToken
get_token (const GString *text, AcSpan span, guint number)
{
  AcTokens tokens = start_tokens (text, span.start, span.end);
  AcToken token;

  while (ac_tokens_next (&tokens, &token) && number > 0)
    number--;
  return token;
}

/* The number of a heading's width among its tokens: ZDoom's "optional" may come before the name. */
static guint
find_width (const GString *text, const AcTextureDef *texture)
{
  return get_token (text, texture->span, 1).span.start == texture->name_span.start ? 3 : 4;
}

static gboolean
is_quoted (const GString *text, AcSpan name)
{
  return text->str[name.end] == '"';
}

static void
put_number (GString *text, AcSpan span, int number)
{
  char digits[16];

  g_snprintf (digits, sizeof digits, "%d", number);
  ac_text_replace (text, span, digits);
}

AcTextureManner
ac_texture_text_get_manner (const GString *text, const AcTextureDef *like)
{
  AcTextureManner manner = { "WallTexture", .indent = "\t" };
  g_autofree char *indent = NULL;
  AcToken keyword, brace;

  if (like == NULL || like->n_patches == 0)
    return manner;
  keyword = get_token (text, like->span, 0);
  brace = get_token (text, like->span, find_width (text, like) + 3);
  if (ac_token_is (&keyword, "Texture"))
    manner.keyword = "Texture";
  manner.quotes_names = is_quoted (text, like->name_span);
  manner.brace_on_heading = !ac_text_starts_line (text, brace.span.start);
  indent = ac_text_dup_indent (text, like->patches[0].span.start);
  if (ac_text_starts_line (text, like->patches[0].span.start))
    g_strlcpy (manner.indent, indent, sizeof manner.indent);
  return manner;
}

static const char *
get_quote (gboolean wanted, const char *name)
{
  return wanted || strpbrk (name, " \t=;,{}/") != NULL ? "\"" : "";
}

static char *
dup_patch_line (gboolean quotes_names, const char *name)
{
  const char *quote = get_quote (quotes_names, name);

  return g_strdup_printf ("Patch %s%s%s, 0, 0", quote, name, quote);
}

void
ac_texture_text_append (GString *text, const AcTextureManner *manner, const char *name, int width,
                        int height, const char *patch)
{
  const char *end = ac_text_get_line_end (text), *quote = get_quote (manner->quotes_names, name);
  g_autofree char *patch_line = dup_patch_line (manner->quotes_names, patch);
  g_autofree char *lines = g_strdup_printf (
      "%s %s%s%s, %d, %d%s{%s%s%s%s}", manner->keyword, quote, name, quote, width, height,
      manner->brace_on_heading ? " " : end, end, manner->indent, patch_line, end);

  ac_text_append (text, lines, TRUE);
}

void
ac_texture_text_duplicate (GString *text, const AcTextureDef *texture, const char *name)
{
  AcSpan span = texture->span;
  g_autoptr (GString) copy = NULL;

  ac_text_take_lines (text, &span);
  copy = g_string_new_len (text->str + span.start, (gssize) (span.end - span.start));
  ac_text_replace (
      copy, (AcSpan){ texture->name_span.start - span.start, texture->name_span.end - span.start },
      name);
  ac_text_append (text, copy->str, TRUE);
}

void
ac_texture_text_remove (GString *text, const AcTextureDef *texture)
{
  AcSpan lines = texture->span;
  gboolean has_lines = ac_text_take_lines (text, &lines);
  const char *line_end = ac_text_get_line_end (text);
  gsize size = strlen (line_end), at = lines.start;

  ac_text_remove (text, texture->span);
  if (!has_lines)
    return;
  /* One of the empty lines around it goes too. */
  if (at > size && g_str_has_prefix (text->str + at - size, line_end)
      && text->str[at - size - 1] == '\n'
      && (text->str[at] == '\0' || g_str_has_prefix (text->str + at, line_end)))
    g_string_erase (text, (gssize) (at - size), (gssize) size);
  else if (at == 0 && g_str_has_prefix (text->str, line_end))
    g_string_erase (text, 0, (gssize) size);
}

void
ac_texture_text_resize (GString *text, const AcTextureDef *texture, int width, int height)
{
  guint number = find_width (text, texture);
  AcSpan width_span = get_token (text, texture->span, number).span;

  if (height != texture->height)
    put_number (text, get_token (text, texture->span, number + 2).span, height);
  if (width != texture->width)
    put_number (text, width_span, width);
}

void
ac_texture_text_add_patch (GString *text, const AcTextureDef *texture, const char *name)
{
  const AcPatchDef *last =
      texture->n_patches > 0 ? &texture->patches[texture->n_patches - 1] : NULL;
  g_autofree char *line =
      dup_patch_line (is_quoted (text, last != NULL ? last->name_span : texture->name_span), name);
  gsize end = texture->span.end, brace;

  if (last != NULL)
    {
      ac_text_insert_after (text, last->span, line);
      return;
    }
  /* ZDoom takes a texture with no patch, even without braces. */
  if (text->str[end - 1] != '}')
    g_string_insert (text, (gssize) end, " {}");
  brace = text->str[end - 1] == '}' ? end - 1 : end + 2;
  g_string_insert (text, (gssize) brace, line);
}

/* A patch's options, which are read afresh after each change. */
typedef struct
{
  GString *text;
  gsize start; /* just after the patch's y */
  gsize tail;  /* how many bytes follow the options */
} Options;

static AcTokens
start_options (const Options *self)
{
  return start_tokens (self->text, self->start, self->text->len - self->tail);
}

/* The last one of that word, and its value if it takes one. */
static gboolean
find_option (const Options *self, const char *word, gboolean has_value, AcSpan *whole,
             AcSpan *value)
{
  AcTokens tokens = start_options (self);
  gboolean found = FALSE;
  AcToken token;

  while (ac_tokens_next (&tokens, &token))
    if (ac_token_is (&token, word))
      {
        found = TRUE;
        whole->start = token.span.start - is_quoted (self->text, token.span);
        if (has_value)
          ac_tokens_next (&tokens, &token);
        whole->end = tokens.at;
        *value = token.span;
      }
  return found;
}

/* The last option that starts a line sets the layout; without one, it goes before the brace. */
static void
add_option (const Options *self, const char *option)
{
  GString *text = self->text;
  AcTokens tokens = start_options (self);
  AcSpan last = { 0 };
  AcToken token;

  if (!ac_tokens_next (&tokens, &token))
    {
      g_autofree char *block = g_strdup_printf (" { %s }", option);

      g_string_insert (text, (gssize) self->start, block);
      return;
    }
  last = token.span;
  while (ac_tokens_next (&tokens, &token) && tokens.at < tokens.size)
    {
      if (ac_text_starts_line (text, token.span.start))
        last.start = token.span.start;
      last.end = tokens.at;
    }
  ac_text_insert_after (text, last, option);
}

/* `value` is "" for an option that takes none, and NULL to remove it. */
static void
set_option (const Options *self, const char *word, gboolean has_value, const char *value)
{
  g_autofree char *option = g_strconcat (word, has_value ? " " : "", value, NULL);
  AcSpan whole = { 0 }, old_value = { 0 };

  if (value == NULL)
    while (find_option (self, word, has_value, &whole, &old_value))
      ac_text_remove (self->text, whole);
  else if (find_option (self, word, has_value, &whole, &old_value))
    ac_text_replace (self->text, old_value, value);
  else
    add_option (self, option);
}

static void
drop_empty_braces (const Options *self)
{
  AcSpan braces = { self->start, self->text->len - self->tail };
  char next = self->text->str[braces.end];

  if (self->start + strspn (self->text->str + self->start, " \t\r\n{}") >= braces.end)
    ac_text_replace (self->text, braces, next == '}' || g_ascii_isspace (next) ? "" : " ");
}

static void
set_options (GString *text, const AcPatchDef *patch, const AcPatchDef *wanted)
{
  Options options = { text, patch->y_span.end + is_quoted (text, patch->y_span),
                      text->len - patch->span.end };
  int percent = ac_patch_get_percent (wanted);
  char alpha[G_ASCII_DTOSTR_BUF_SIZE];
  gsize size = text->len;

  g_ascii_formatd (alpha, sizeof alpha, "%g", percent / 100.0);
  if (!patch->flip_x != !wanted->flip_x)
    set_option (&options, "FlipX", FALSE, wanted->flip_x ? "" : NULL);
  if (!patch->flip_y != !wanted->flip_y)
    set_option (&options, "FlipY", FALSE, wanted->flip_y ? "" : NULL);
  if (patch->style != wanted->style)
    set_option (&options, "Style", TRUE,
                wanted->style != AC_PATCH_COPY ? ac_patch_style_get_word (wanted->style) : NULL);
  if (ac_patch_get_percent (patch) != percent)
    set_option (&options, "Alpha", TRUE, percent != 100 ? alpha : NULL);
  if (text->len < size)
    drop_empty_braces (&options);
}

/* From the end to the start, so that what is still to change stays where it was. */
void
ac_texture_text_set_patch (GString *text, const AcPatchDef *patch, const AcPatchDef *wanted)
{
  const char *quote = is_quoted (text, patch->name_span) ? "" : get_quote (FALSE, wanted->name);
  g_autofree char *name = g_strconcat (quote, wanted->name, quote, NULL);

  set_options (text, patch, wanted);
  if (wanted->y != patch->y)
    put_number (text, patch->y_span, wanted->y);
  if (wanted->x != patch->x)
    put_number (text, patch->x_span, wanted->x);
  if (!g_str_equal (wanted->name, patch->name))
    ac_text_replace (text, patch->name_span, name);
}
