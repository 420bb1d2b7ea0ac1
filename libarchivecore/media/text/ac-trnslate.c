#include "media/text/ac-trnslate.h"

#include "media/text/ac-tokens.h"

#include <glib/gi18n-lib.h>

#define LAST_INDEX 255

static gboolean
read_decimal (AcTokens *tokens, double *number, AcTextError *error)
{
  g_autofree char *digits = NULL;
  char *end;
  AcToken token;

  ac_tokens_next (tokens, &token);
  digits = g_strndup (token.text, token.length);
  *number = g_ascii_strtod (digits, &end);
  return (end != digits && *end == '\0') || ac_tokens_fail (tokens, &token, _ ("a number"), error);
}

static gboolean
read_number (AcTokens *tokens, gboolean is_index, double *number, AcTextError *error)
{
  gint32 value;
  AcSpan span;

  if (!ac_tokens_read_int (tokens, _ ("a whole number"), G_MININT32, &value, &span, error))
    return FALSE;
  *number = value;
  return !is_index || (value >= 0 && value <= LAST_INDEX)
         || ac_text_fail (error, span, _ ("The palette has no colour %d. Use 0 to 255."), value);
}

/* In `form`, i is a palette index, n a whole number and d a decimal; signs stand for themselves. */
static gboolean
read_form (AcTokens *tokens, const char *form, double *numbers, AcTextError *error)
{
  gboolean valid = TRUE;

  for (const char *part = form; valid && *part != '\0'; part++)
    if (*part == 'd')
      valid = read_decimal (tokens, numbers++, error);
    else if (*part == 'i' || *part == 'n')
      valid = read_number (tokens, *part == 'i', numbers++, error);
    else
      valid = ac_tokens_expect (tokens, (char[]){ *part, '\0' }, error);
  return valid;
}

static gboolean
read_range (AcTrnslate *self, AcTokens *tokens)
{
  /* The game wants the comma before the first form's first bracket. */
  static const char *const forms[] = {
    [AC_RANGE_INDICES] = "n:n",
    [AC_RANGE_COLOURS] = "[n,n,n,]:[n,n,n]",
    [AC_RANGE_DESATURATE] = "%[d,d,d]:[d,d,d]",
    [AC_RANGE_COLOURISE] = "#[n,n,n]",
    [AC_RANGE_TINT] = "@n[n,n,n]",
  };
  AcTextError *error = &self->error;
  AcTranslationRange read = { AC_RANGE_INDICES };
  double ends[2] = { 0 };
  AcTokens inside, ahead;
  AcToken range, token;

  if (!ac_tokens_next (tokens, &range) || !range.is_quoted)
    return ac_tokens_fail (tokens, &range, _ ("a range in quotes, such as \"0:15=16:31\""), error);
  if (range.span.end == tokens->size)
    return ac_text_fail (error, range.span, _ ("This range has no closing quote."));

  inside = (AcTokens){ tokens->data, range.span.end, range.span.start, range.span.line, TRUE };
  if (!read_form (&inside, "i:i=", ends, error))
    return FALSE;
  ahead = inside;
  ac_tokens_next (&ahead, &token);
  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    if (token.length == 1 && token.text[0] == forms[i][0])
      read.kind = i;
  if (!read_form (&inside, forms[read.kind], read.numbers, error))
    return FALSE;

  read.first = (guint8) ends[0];
  read.last = (guint8) ends[1];
  g_array_append_val (self->ranges, read);
  return TRUE;
}

static gboolean
skip_sign (AcTokens *tokens, const char *sign)
{
  AcTokens ahead = *tokens;
  AcToken token;

  if (!ac_tokens_next (&ahead, &token) || token.is_quoted || !ac_token_is (&token, sign))
    return FALSE;
  *tokens = ahead;
  return TRUE;
}

static gboolean
read_translation (AcTrnslate *self, AcTokens *tokens, const AcToken *name)
{
  AcTranslationDef def = { ac_token_keep (name, self->pool), .first_range = self->ranges->len };
  gboolean valid = TRUE;
  AcToken base;

  if (name->is_quoted)
    return ac_tokens_fail (tokens, name, _ ("a comma, or a name without quotes"), &self->error);
  if (skip_sign (tokens, ":") && ac_tokens_next (tokens, &base))
    def.base = ac_token_keep (&base, self->pool);
  if (!ac_tokens_expect (tokens, "=", &self->error) || !read_range (self, tokens))
    return FALSE;

  while (valid && skip_sign (tokens, ","))
    valid = read_range (self, tokens);
  def.n_ranges = self->ranges->len - def.first_range;
  g_array_append_val (self->translations, def);
  return valid;
}

AcTrnslate *
ac_trnslate_read (GBytes *text)
{
  AcTrnslate *self = g_new0 (AcTrnslate, 1);
  AcTokens tokens = ac_tokens_start (text);
  gboolean valid = ac_text_refuse_mark (text, &self->error);
  AcToken name;

  self->translations = g_array_new (FALSE, FALSE, sizeof (AcTranslationDef));
  self->ranges = g_array_new (FALSE, FALSE, sizeof (AcTranslationRange));
  self->pool = g_string_chunk_new (256);
  tokens.has_signs = TRUE;
  while (valid && ac_tokens_next (&tokens, &name))
    valid = read_translation (self, &tokens, &name);
  return self;
}

void
ac_trnslate_free (AcTrnslate *self)
{
  g_free (self->error.message);
  g_array_unref (self->translations);
  g_array_unref (self->ranges);
  g_string_chunk_free (self->pool);
  g_free (self);
}
