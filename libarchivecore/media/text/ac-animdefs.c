#include "media/text/ac-animdefs.h"

#include "media/text/ac-tokens.h"

#include <glib/gi18n-lib.h>

/* How often, on average, a byte may be read again from the start of a later line. */
#define MOST_READINGS 64
#define LEAST_WORK ((gsize) 1 << 20)

static gboolean
skip_word (AcTokens *tokens, const char *word)
{
  AcTokens ahead = *tokens;
  AcToken token;

  if (!ac_tokens_next (&ahead, &token) || !ac_token_is (&token, word))
    return FALSE;
  *tokens = ahead;
  return TRUE;
}

static gboolean
refuse_foreign_word (AcTokens tokens, AcTextError *error)
{
  static const char *const words[] = { "Pic", "Rand", "Oscillate", "Warp", "Warp2", "Switch" };
  AcToken token;

  ac_tokens_next (&tokens, &token);
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (ac_token_is (&token, words[i]))
      return ac_text_fail (
          error, token.span,
          _ ("“%s” belongs to other engines. SRB2 knows only lines such as “Texture FIRST Range LAST Tics 4”."),
          words[i]);
  return TRUE;
}

static gboolean
expect_keyword (AcTokens *tokens, const char *word, AcTextError *error)
{
  return refuse_foreign_word (*tokens, error) && ac_tokens_expect (tokens, word, error);
}

/* Whether the animation is the first of its kind to start at that name. */
static gboolean
claim (GHashTable *taken, const AcAnimDef *animation)
{
  char *key = g_strdup_printf ("%c%s", animation->is_flat ? 'F' : 'T', animation->first);

  for (char *c = key; *c != '\0'; c++)
    *c = g_ascii_toupper (*c);
  return g_hash_table_add (taken, key);
}

static gboolean
read_animation (AcAnimdefs *self, AcTokens tokens, GHashTable *taken)
{
  AcTextError *error = &self->error;
  AcAnimDef animation = { .is_flat = skip_word (&tokens, "Flat") };
  AcToken token;

  if (!animation.is_flat && !skip_word (&tokens, "Texture"))
    return refuse_foreign_word (tokens, error) && ac_tokens_next (&tokens, &token)
           && ac_tokens_fail (
               &tokens, &token,
               _ ("“Texture” or “Flat”, since the game starts afresh on every line, even inside a definition or a /* comment */"),
               error);

  skip_word (&tokens, "Optional");
  if (!ac_tokens_read_name (&tokens, _ ("the first frame’s name"), animation.first,
                            &animation.first_span, error))
    return FALSE;
  if (!claim (taken, &animation))
    return TRUE;

  skip_word (&tokens, "AllowDecals");
  if (!expect_keyword (&tokens, "Range", error)
      || !ac_tokens_read_name (&tokens, _ ("the last frame’s name"), animation.last,
                               &animation.last_span, error)
      || !expect_keyword (&tokens, "Tics", error)
      || !ac_tokens_read_int (&tokens, _ ("a number of tics, 0 or more"), 0, &animation.tics,
                              &animation.tics_span, error))
    return FALSE;

  g_array_append_val (self->animations, animation);
  return TRUE;
}

static gboolean
go_to_next_line (AcTokens *tokens)
{
  const char *end = memchr (tokens->data + tokens->at, '\n', tokens->size - tokens->at);

  if (end == NULL)
    return FALSE;
  tokens->at = end + 1 - tokens->data;
  tokens->line++;
  return TRUE;
}

/* Whether reading from here finds no token before the line's end, and no comment that goes past
 * it. The next line then gives the same result, which keeps a run of such lines from being read
 * once for each of them. */
static gboolean
is_blank_line (AcTokens tokens)
{
  AcTokens next = tokens;
  AcToken token;

  if (go_to_next_line (&next))
    tokens.size = next.at;
  return !ac_tokens_next (&tokens, &token) && tokens.open_comment != AC_COMMENT_BLOCK;
}

AcAnimdefs *
ac_animdefs_read (GBytes *text)
{
  AcAnimdefs *self = g_new0 (AcAnimdefs, 1);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  AcTokens line = ac_tokens_start (text);
  gsize work_left = MAX (line.size * MOST_READINGS, LEAST_WORK);

  self->animations = g_array_new (FALSE, FALSE, sizeof (AcAnimDef));
  if (!ac_text_refuse_mark (text, &self->error))
    return self;

  do
    {
      AcTokens ahead = line;
      AcToken token;

      if (is_blank_line (line))
        continue;
      if (!ac_tokens_next (&ahead, &token) || !read_animation (self, line, taken))
        break;

      /* Thousands of lines that each open a comment would each be read to its end. */
      if (ahead.at - line.at > work_left)
        {
          ac_text_fail (
              &self->error, token.span,
              _ ("Too many comments are opened inside one another before this line. Use // comments."));
          break;
        }
      work_left -= ahead.at - line.at;
    }
  while (go_to_next_line (&line));

  return self;
}

void
ac_animdefs_free (AcAnimdefs *self)
{
  g_free (self->error.message);
  g_array_unref (self->animations);
  g_free (self);
}
