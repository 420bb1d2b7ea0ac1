#include "media/text/ac-zdoom-script.h"

static gboolean
is_at (const AcTokens *self, const char *text)
{
  gsize length = strlen (text);

  return self->size - self->at >= length && memcmp (self->data + self->at, text, length) == 0;
}

static void
step (AcTokens *self)
{
  if (self->at < self->size)
    self->line += self->data[self->at++] == '\n';
}

static void
skip_past (AcTokens *self, const char *end)
{
  while (self->at < self->size && !is_at (self, end))
    step (self);
  for (; *end != '\0'; end++)
    step (self);
}

static void
skip_blanks (AcTokens *self, gboolean old_comments)
{
  if (self->at == 0 && is_at (self, "\xEF\xBB\xBF"))
    self->at = 3;
  while (self->at < self->size)
    if ((guchar) self->data[self->at] <= ' ')
      step (self);
    else if (is_at (self, "//") || (old_comments && is_at (self, ";")))
      skip_past (self, "\n");
    else if (is_at (self, "/*"))
      {
        self->at += 2;
        skip_past (self, "*/");
      }
    else
      break;
}

static gboolean
is_in_word (const AcTokens *self)
{
  return self->at < self->size && (guchar) self->data[self->at] > ' '
         && strchr ("{}=,;\"", self->data[self->at]) == NULL && !is_at (self, "//")
         && !is_at (self, "/*");
}

gboolean
ac_zdoom_next (AcTokens *self, gboolean old_comments, AcToken *token)
{
  skip_blanks (self, old_comments);
  *token = (AcToken){ .is_quoted = is_at (self, "\"") };
  self->at += token->is_quoted;
  token->span = (AcSpan){ self->at, .line = self->line };
  if (token->is_quoted)
    while (self->at < self->size && !is_at (self, "\""))
      {
        self->at += is_at (self, "\\\"") || is_at (self, "\\\\");
        step (self);
      }
  else if (!is_in_word (self))
    step (self);
  else
    while (is_in_word (self))
      step (self);

  token->span.end = self->at;
  token->text = self->data + token->span.start;
  token->length = token->span.end - token->span.start;
  if (token->is_quoted)
    step (self);
  return token->is_quoted || token->length > 0;
}

static gboolean
is_word (const AcToken *token, const char *word)
{
  return !token->is_quoted && ac_token_is (token, word);
}

AcIncludeList *
ac_include_list_read (GBytes *text)
{
  AcIncludeList *self = g_new (AcIncludeList, 1);
  AcTokens tokens = ac_tokens_start (text);
  guint depth = 0, line = 0;
  AcToken token;

  self->includes = g_array_new (FALSE, FALSE, sizeof (AcInclude));
  self->pool = g_string_chunk_new (256);
  while (ac_zdoom_next (&tokens, FALSE, &token))
    {
      /* The bare word counts only where no comment of MAPINFO's older kind can hold it. */
      gboolean has_hash = is_word (&token, "#include") || is_word (&token, "#import");
      gboolean includes = has_hash || (token.span.line > line && is_word (&token, "include"));

      depth += is_word (&token, "{");
      depth -= depth > 0 && is_word (&token, "}");
      if (includes && depth == 0 && ac_zdoom_next (&tokens, FALSE, &token))
        {
          AcInclude include = { ac_token_keep (&token, self->pool), has_hash };

          g_array_append_val (self->includes, include);
        }
      line = tokens.line;
    }
  return self;
}

void
ac_include_list_free (AcIncludeList *self)
{
  g_array_unref (self->includes);
  g_string_chunk_free (self->pool);
  g_free (self);
}

/* Without braces, a block ends where the next one starts. */
static gboolean
starts_block (const AcToken *token)
{
  static const char *const words[] = { "map",         "defaultmap", "adddefaultmap", "gamedefaults",
                                       "clusterdef",  "episode",    "clearepisodes", "skill",
                                       "clearskills", "gameinfo",   "include",       "intermission",
                                       "doomednums" };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (is_word (token, words[i]))
      return TRUE;
  return FALSE;
}

/* Reads on to the block's last token, and gives the span of its properties. `n_titles` tokens, and
 * any `lookup`, come before those. */
static AcSpan
read_body (AcTokens *tokens, guint n_titles, gboolean *has_braces)
{
  AcSpan body = { tokens->at, tokens->at };
  AcTokens before = *tokens;
  AcToken token;

  *has_braces = FALSE;
  for (; ac_zdoom_next (tokens, TRUE, &token); before = *tokens)
    if (*has_braces && is_word (&token, "}"))
      return (AcSpan){ body.start, token.span.start };
    else if (!*has_braces && is_word (&token, "{"))
      {
        *has_braces = TRUE;
        body.start = tokens->at;
      }
    else if (!*has_braces && n_titles > 0)
      {
        n_titles -= !is_word (&token, "lookup");
        body.start = tokens->at;
      }
    else if (!*has_braces && starts_block (&token))
      break;
  *tokens = before;
  return (AcSpan){ body.start, MAX (body.start, tokens->at) };
}

static gboolean
names_map (const AcToken *token, const char *map)
{
  g_autofree char *written = g_strndup (token->text, token->length);
  g_autofree char *numbered = g_strconcat (token->length == 1 ? "MAP0" : "MAP", written, NULL);

  return ac_token_is (token, map) || (g_ascii_isdigit (written[0]) && g_str_equal (numbered, map));
}

gboolean
ac_mapinfo_find (GBytes *text, const char *map, AcMapinfoBlock *block, gboolean *has_braces)
{
  AcTokens tokens = ac_tokens_start (text);
  gboolean is_found = FALSE, any_braces = FALSE, own_braces;
  AcSpan defaults = { 0 };
  AcToken token, name;
  guint depth = 0;

  while (ac_zdoom_next (&tokens, TRUE, &token))
    {
      own_braces = is_word (&token, "{");
      depth += own_braces;
      depth -= depth > 0 && is_word (&token, "}");
      if (depth == 0 && is_word (&token, "defaultmap"))
        defaults = read_body (&tokens, 0, &own_braces);
      else if (depth == 0 && is_word (&token, "map") && ac_zdoom_next (&tokens, TRUE, &name))
        {
          AcSpan body = read_body (&tokens, 1, &own_braces);

          if (names_map (&name, map))
            *block = (AcMapinfoBlock){ { token.span.start, tokens.at, token.span.line },
                                       name.span,
                                       body.start,
                                       defaults,
                                       own_braces };
          is_found |= names_map (&name, map);
        }
      any_braces |= own_braces;
    }
  if (has_braces != NULL)
    *has_braces = any_braces;
  return is_found;
}
