#include "media/text/ac-sprtinfo.h"

#include "media/text/ac-tokens.h"

#include <glib/gi18n-lib.h>

static void
add_word (AcSprtinfo *self, int kind, const AcToken *token)
{
  AcSprtinfoWord word = { kind, ac_token_keep (token, self->pool) };

  g_array_append_val (self->words, word);
}

static gboolean
read_name (AcSprtinfo *self, AcTokens *tokens, int kind, const char *what)
{
  AcToken token;

  if (!ac_tokens_next (tokens, &token) || ac_token_is (&token, "{"))
    return ac_tokens_fail (tokens, &token, what, &self->error);
  add_word (self, kind, &token);
  return TRUE;
}

static void
read_pivot (AcSprtinfoFrame *frame, guint axis, const AcToken *token)
{
  g_autofree char *digits = g_strndup (token->text, token->length);

  frame->pivot[axis] = (gint16) g_ascii_strtoll (digits, NULL, 10);
  frame->spans[axis] = token->span;
}

static gboolean
read_keys (AcSprtinfo *self, AcTokens *tokens, AcSprtinfoFrame *frame)
{
  gboolean is_skipping = FALSE;
  AcToken token;

  while (ac_tokens_next (tokens, &token))
    {
      gboolean is_y = ac_token_is (&token, "YPivot"),
               is_pivot = is_y || ac_token_is (&token, "XPivot");
      gboolean is_key = is_pivot || ac_token_is (&token, "RotAxis")
                        || (self->has_defaults && ac_token_is (&token, "Brightmap"));

      frame->end = token.span.start;
      if (ac_token_is (&token, "}"))
        return TRUE;
      if (is_key && ac_tokens_next (tokens, &token) && is_pivot)
        read_pivot (frame, is_y, &token);
      else if (!is_key && !is_skipping && g_ascii_isalpha (token.text[0]))
        add_word (self, AC_SPRTINFO_SKIPPED, &token);
      is_skipping = !is_key;
    }
  return ac_tokens_fail (tokens, &token, _ ("“}” after the frame’s pivot"), &self->error);
}

static gboolean
read_frame (AcSprtinfo *self, AcTokens *tokens, guint sprite)
{
  AcSprtinfoFrame frame = { sprite, self->words->len };
  AcToken token;

  if (!ac_tokens_next (tokens, &token) || token.length != 1)
    return ac_tokens_fail (tokens, &token, _ ("one character for the frame"), &self->error);
  frame.frame = token.text[0];
  if (!ac_tokens_next (tokens, &token))
    return ac_tokens_fail (tokens, &token, "“{”", &self->error);
  /* The game drops any other word here, and reads on in the sprite. */
  if (ac_token_is (&token, "{") && !read_keys (self, tokens, &frame))
    return FALSE;
  g_array_append_val (self->frames, frame);
  return TRUE;
}

static gboolean
read_sprite (AcSprtinfo *self, AcTokens *tokens, gboolean is_sprite2)
{
  guint sprite = self->words->len;
  gboolean has_skin = FALSE;
  gboolean valid = read_name (self, tokens, is_sprite2 ? AC_SPRTINFO_SPRITE2 : AC_SPRTINFO_SPRITE,
                              _ ("the sprite’s name"))
                   && ac_tokens_expect (tokens, "{", &self->error);
  AcToken token;

  while (valid)
    {
      ac_tokens_next (tokens, &token);
      g_array_index (self->words, AcSprtinfoWord, sprite).end = token.span.start;
      if (ac_token_is (&token, "}"))
        return TRUE;

      if (is_sprite2 && ac_token_is (&token, "Skin"))
        valid = has_skin = read_name (self, tokens, AC_SPRTINFO_SKIN, _ ("the skin’s name"));
      else if (self->has_defaults && ac_token_is (&token, "Default"))
        valid = ac_tokens_expect (tokens, "{", &self->error)
                && read_keys (self, tokens, &(AcSprtinfoFrame){ 0 });
      else if (!ac_token_is (&token, "Frame"))
        valid = ac_tokens_fail (tokens, &token,
                                is_sprite2 ? _ ("“Skin”, “Frame” or “}”") : _ ("“Frame” or “}”"),
                                &self->error);
      else if (is_sprite2 && !has_skin)
        valid = ac_text_fail (
            &self->error, token.span,
            _ ("A Sprite2 must name a character before its frames. Put “Skin name” above this."));
      else
        valid = read_frame (self, tokens, sprite);
    }
  return FALSE;
}

static AcSprtinfo *
read_text (GBytes *text, gboolean has_defaults)
{
  AcSprtinfo *self = g_new0 (AcSprtinfo, 1);
  AcTokens tokens = ac_tokens_start (text);
  gboolean valid = ac_text_refuse_mark (text, &self->error);
  AcToken token;

  self->has_defaults = has_defaults;
  self->words = g_array_new (FALSE, FALSE, sizeof (AcSprtinfoWord));
  self->frames = g_array_new (FALSE, FALSE, sizeof (AcSprtinfoFrame));
  self->pool = g_string_chunk_new (256);
  while (valid && ac_tokens_next (&tokens, &token))
    valid = ac_token_is (&token, "Sprite") || ac_token_is (&token, "Sprite2")
                ? read_sprite (self, &tokens, ac_token_is (&token, "Sprite2"))
                : ac_tokens_fail (&tokens, &token, _ ("“Sprite” or “Sprite2”"), &self->error);
  return self;
}

AcSprtinfo *
ac_sprtinfo_read (GBytes *text)
{
  return read_text (text, FALSE);
}

AcSprtinfo *
ac_sprtinfo_read_with_defaults (GBytes *text)
{
  return read_text (text, TRUE);
}

void
ac_sprtinfo_free (AcSprtinfo *self)
{
  g_free (self->error.message);
  g_array_unref (self->words);
  g_array_unref (self->frames);
  g_string_chunk_free (self->pool);
  g_free (self);
}
