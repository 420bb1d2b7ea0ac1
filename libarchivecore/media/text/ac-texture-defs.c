#include "media/text/ac-texture-defs.h"

#include <glib/gi18n-lib.h>

static guint8
parse_alpha (const AcToken *token)
{
  g_autofree char *number = g_strndup (token->text, token->length);
  float alpha = 255 * (float) g_ascii_strtod (number, NULL);

  /* Outside 0 to 1 it wraps, as it does in the game. */
  return alpha > -1e9F && alpha < 1e9F ? (guint8) (gint32) alpha : 0;
}

const char *
ac_patch_style_get_word (AcPatchStyle style)
{
  static const char *const words[AC_N_PATCH_STYLES] = {
    "Copy",     "Translucent", "Add",          "Subtract", "ReverseSubtract",
    "Modulate", "CopyAlpha",   "CopyNewAlpha", "Overlay",
  };

  return words[style];
}

static void
set_style (AcPatchDef *patch, const AcToken *token)
{
  for (guint style = AC_PATCH_TRANSLUCENT; style <= AC_PATCH_MODULATE; style++)
    if (ac_token_is (token, ac_patch_style_get_word (style)))
      patch->style = style;
}

static gboolean
read_options (AcTokens *tokens, AcPatchDef *patch, AcTextError *error)
{
  AcTokens before = *tokens;
  AcToken token, value;

  if (!ac_tokens_next (tokens, &token) || !ac_token_is (&token, "{"))
    {
      *tokens = before;
      return TRUE;
    }

  while (ac_tokens_next (tokens, &token))
    {
      if (ac_token_is (&token, "}"))
        return TRUE;

      patch->flip_x |= ac_token_is (&token, "FlipX");
      patch->flip_y |= ac_token_is (&token, "FlipY");
      if (ac_token_is (&token, "Alpha") && ac_tokens_next (tokens, &value))
        patch->alpha = parse_alpha (&value);
      else if (ac_token_is (&token, "Style") && ac_tokens_next (tokens, &value))
        set_style (patch, &value);
    }
  return ac_tokens_fail (tokens, &token, _ ("“}” after the patch’s options"), error);
}

static gboolean
read_patch (AcTextureDefs *self, AcTokens *tokens, AcSpan keyword)
{
  AcTextError *error = &self->error;
  AcPatchDef patch = { .alpha = 255, .span = keyword };

  if (!ac_tokens_read_name (tokens, _ ("the patch’s name"), patch.name, &patch.name_span, error)
      || !ac_tokens_expect (tokens, ",", error)
      || !ac_tokens_read_int (tokens, _ ("a whole number for the patch’s x"), G_MININT32, &patch.x,
                              &patch.x_span, error)
      || !ac_tokens_expect (tokens, ",", error)
      || !ac_tokens_read_int (tokens, _ ("a whole number for the patch’s y"), G_MININT32, &patch.y,
                              &patch.y_span, error)
      || !read_options (tokens, &patch, error))
    return FALSE;

  patch.span.end = tokens->at;
  g_array_append_val (self->patches, patch);
  return TRUE;
}

/* Editors made for other engines write these words. */
static gboolean
refuse_foreign_word (const AcToken *token, AcTextError *error)
{
  static const char *const words[] = {
    "Flat",   "Sprite",  "Graphic",      "Optional", "XScale",      "YScale",
    "Offset", "Offset2", "WorldPanning", "NoDecals", "NullTexture",
  };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (ac_token_is (token, words[i]))
      return ac_text_fail (
          error, token->span,
          _ ("“%s” belongs to other engines. SRB2 knows only Texture and WallTexture, with Patch lines inside."),
          words[i]);
  return TRUE;
}

static gboolean
read_heading (AcTokens *tokens, AcTextureDef *texture, AcTextError *error)
{
  AcTokens ahead = *tokens;
  AcToken first, second;

  /* "optional" is a name like any other as long as a comma follows it. */
  if (ac_tokens_next (&ahead, &first) && ac_token_is (&first, "Optional")
      && ac_tokens_next (&ahead, &second) && !ac_token_is (&second, ","))
    return refuse_foreign_word (&first, error);

  return ac_tokens_read_name (tokens, _ ("the texture’s name"), texture->name, &texture->name_span,
                              error)
         && ac_tokens_expect (tokens, ",", error)
         && ac_tokens_read_int (tokens, _ ("a width of 0 or more"), 0, &texture->width, NULL, error)
         && ac_tokens_expect (tokens, ",", error)
         && ac_tokens_read_int (tokens, _ ("a height of 0 or more"), 0, &texture->height, NULL,
                                error)
         && ac_tokens_expect (tokens, "{", error);
}

static gboolean
read_texture (AcTextureDefs *self, AcTokens *tokens, const AcToken *keyword)
{
  AcTextError *error = &self->error;
  AcTextureDef texture = { .span = keyword->span };
  AcToken token;

  if (!ac_token_is (keyword, "WallTexture") && !ac_token_is (keyword, "Texture"))
    return refuse_foreign_word (keyword, error)
           && ac_tokens_fail (tokens, keyword, _ ("“Texture” or “WallTexture”"), error);
  if (!read_heading (tokens, &texture, error))
    return FALSE;

  for (; ac_tokens_next (tokens, &token) && ac_token_is (&token, "Patch"); texture.n_patches++)
    if (!read_patch (self, tokens, token.span))
      return FALSE;

  if (!ac_token_is (&token, "}"))
    return refuse_foreign_word (&token, error)
           && ac_tokens_fail (tokens, &token, _ ("“Patch” or “}”"), error);
  if (texture.n_patches == 0)
    return ac_text_fail (error, texture.name_span,
                         _ ("This texture has no patch. Add a Patch line, or remove the texture."));

  for (char *c = texture.name; *c != '\0'; c++)
    *c = g_ascii_toupper (*c);
  texture.span.end = token.span.end;
  g_array_append_val (self->textures, texture);
  return TRUE;
}

AcTextureDefs *
ac_texture_defs_new (void)
{
  AcTextureDefs *self = g_new0 (AcTextureDefs, 1);

  self->textures = g_array_new (FALSE, FALSE, sizeof (AcTextureDef));
  self->patches = g_array_new (FALSE, FALSE, sizeof (AcPatchDef));
  return self;
}

void
ac_texture_defs_link (AcTextureDefs *self)
{
  guint first = 0;

  for (guint i = 0; i < self->textures->len; i++)
    {
      AcTextureDef *texture = &g_array_index (self->textures, AcTextureDef, i);

      texture->patches =
          texture->n_patches > 0 ? &g_array_index (self->patches, AcPatchDef, first) : NULL;
      first += texture->n_patches;
    }
  g_array_set_size (self->patches, first);
}

AcTextureDefs *
ac_texture_defs_read (GBytes *text)
{
  AcTextureDefs *self = ac_texture_defs_new ();
  AcTokens tokens = ac_tokens_start (text);
  gboolean valid = ac_text_refuse_mark (text, &self->error);
  gboolean uses_first_line = FALSE;
  AcToken token;

  while (valid && ac_tokens_next (&tokens, &token))
    {
      uses_first_line |= token.span.line == 1;
      valid = read_texture (self, &tokens, &token);
    }
  ac_texture_defs_link (self);

  if (valid)
    {
      self->open_comment = tokens.open_comment;
      self->comment = tokens.comment;
      self->comment_does_harm = tokens.open_comment == AC_COMMENT_BLOCK
                                || (tokens.open_comment == AC_COMMENT_LINE && uses_first_line);
    }
  return self;
}

void
ac_texture_defs_free (AcTextureDefs *self)
{
  g_free (self->error.message);
  g_array_unref (self->textures);
  g_array_unref (self->patches);
  g_free (self);
}
