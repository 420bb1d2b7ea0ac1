#include "media/text/ac-terrain.h"

#include "media/text/ac-tokens.h"

#include <glib/gi18n-lib.h>

static gboolean
read_word (AcTerrain *self, AcTokens *tokens, const char *what, AcWord *word)
{
  AcToken token;

  if (!ac_tokens_next (tokens, &token))
    return ac_tokens_fail (tokens, &token, what, &self->error);
  *word = ac_token_keep (&token, self->pool);
  return TRUE;
}

static gboolean
read_link (AcTerrain *self, AcTokens *tokens, gboolean is_bright)
{
  AcTerrainLink link = { { "" } };

  if (!read_word (self, tokens, _ ("a texture’s name"), &link.texture)
      || (!is_bright && g_ascii_strcasecmp (link.texture.text, "Optional") == 0
          && !read_word (self, tokens, _ ("a texture’s name"), &link.texture))
      || !read_word (self, tokens, is_bright ? _ ("its brightmap’s name") : _ ("a terrain’s name"),
                     &link.target))
    return FALSE;
  g_array_append_val (self->links, link);
  return TRUE;
}

static gboolean
read_block (AcTerrain *self, AcTokens *tokens, const AcToken *kind)
{
  AcTerrainBlock block = { ac_token_keep (kind, self->pool), .span = kind->span,
                           .first_word = self->words->len };
  AcWord word = { "" };

  if (!read_word (self, tokens, _ ("a name"), &block.name)
      || !ac_tokens_expect (tokens, "{", &self->error))
    return FALSE;
  while (read_word (self, tokens, "“}”", &word))
    {
      if (g_str_equal (word.text, "}"))
        {
          block.span.end = word.span.end;
          g_array_append_val (self->blocks, block);
          return TRUE;
        }
      g_array_append_val (self->words, word);
      block.n_words++;
    }
  return FALSE;
}

static gboolean
read_item (AcTerrain *self, AcTokens *tokens, const AcToken *token, gboolean is_bright)
{
  AcWord ignored;

  if (ac_token_is (token, "Texture") || (!is_bright && ac_token_is (token, "Floor")))
    return read_link (self, tokens, is_bright);
  if (is_bright)
    return ac_tokens_fail (tokens, token, "“Texture”", &self->error);
  if (ac_token_is (token, "Terrain") || ac_token_is (token, "Splash")
      || ac_token_is (token, "Footstep") || ac_token_is (token, "Overlay"))
    return read_block (self, tokens, token);
  if (ac_token_is (token, "DefaultTerrain") || ac_token_is (token, "DefaultOffroadFootstep"))
    return read_word (self, tokens, _ ("a name"), &ignored);
  return ac_tokens_fail (tokens, token, _ ("“Floor”, “Terrain”, “Splash”, “Footstep” or “Overlay”"),
                         &self->error);
}

static AcTerrain *
read_text (GBytes *text, gboolean is_bright)
{
  AcTerrain *self = g_new0 (AcTerrain, 1);
  AcTokens tokens = ac_tokens_start (text);
  gboolean is_sound = ac_text_refuse_mark (text, &self->error);
  AcToken token;

  self->links = g_array_new (FALSE, FALSE, sizeof (AcTerrainLink));
  self->blocks = g_array_new (FALSE, FALSE, sizeof (AcTerrainBlock));
  self->words = g_array_new (FALSE, FALSE, sizeof (AcWord));
  self->pool = g_string_chunk_new (1024);
  while (is_sound && ac_tokens_next (&tokens, &token))
    is_sound = read_item (self, &tokens, &token, is_bright);
  return self;
}

AcTerrain *
ac_terrain_read (GBytes *text)
{
  return read_text (text, FALSE);
}

AcTerrain *
ac_terrain_read_bright (GBytes *text)
{
  return read_text (text, TRUE);
}

void
ac_terrain_free (AcTerrain *self)
{
  g_array_unref (self->links);
  g_array_unref (self->blocks);
  g_array_unref (self->words);
  g_free (self->error.message);
  g_string_chunk_free (self->pool);
  g_free (self);
}
