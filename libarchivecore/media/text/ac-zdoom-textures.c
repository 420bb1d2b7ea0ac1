#include "media/text/ac-zdoom-textures.h"

#include <glib/gi18n-lib.h>

#define MOST_DEPTH 16
#define MOST_INCLUDES 4096
#define MOST_PARTS 500000

typedef struct
{
  AcTextureDefs *defs;
  AcIncludeFunc include;
  gpointer user_data;
  guint n_includes;

  /* For one lump. */
  AcTokens tokens;
  AcId lump;
  guint depth;
  gboolean failed_further_in;
} Reader;

/* Skips the next token if it is that word. */
static gboolean
take (Reader *self, const char *word)
{
  AcTokens ahead = self->tokens;
  AcToken token;

  if (!ac_tokens_next (&ahead, &token) || !ac_token_is (&token, word))
    return FALSE;
  self->tokens = ahead;
  return TRUE;
}

static gboolean
expect_comma (Reader *self)
{
  return ac_tokens_expect (&self->tokens, ",", &self->defs->error);
}

static gboolean
fail_at_next (Reader *self, const char *what)
{
  AcToken token;

  ac_tokens_next (&self->tokens, &token);
  return ac_tokens_fail (&self->tokens, &token, what, &self->defs->error);
}

/* `span` may be NULL. */
static gboolean
read_word (Reader *self, char word[AC_TEXTURE_NAME_SIZE], AcSpan *span)
{
  AcToken token;

  if (!ac_tokens_next (&self->tokens, &token))
    return ac_tokens_fail (&self->tokens, &token, _ ("a name or a number"), &self->defs->error);
  if (token.length >= AC_TEXTURE_NAME_SIZE)
    return ac_text_fail (&self->defs->error, token.span,
                         _ ("Lumpsmith reads names of up to %d bytes."), AC_TEXTURE_NAME_SIZE - 1);

  memcpy (word, token.text, token.length);
  word[token.length] = '\0';
  if (span != NULL)
    *span = token.span;
  return TRUE;
}

/* Whole numbers are written as in C. */
static gboolean
read_number (Reader *self, gboolean whole, double *value, AcSpan *span)
{
  AcTokens before = self->tokens;
  char word[AC_TEXTURE_NAME_SIZE] = "", *end;

  if (!read_word (self, word, span))
    return FALSE;
  *value = whole ? (double) g_ascii_strtoll (word, &end, 0) : g_ascii_strtod (word, &end);
  if (end != word && *end == '\0' && *value >= G_MININT32 && *value <= G_MAXINT32)
    return TRUE;

  self->tokens = before;
  return fail_at_next (self, whole ? _ ("a whole number") : _ ("a number"));
}

static gboolean
read_int (Reader *self, gint32 *value, AcSpan *span)
{
  double number = 0;

  if (!read_number (self, TRUE, &number, span))
    return FALSE;
  *value = (gint32) number;
  return TRUE;
}

/* `count` of them, with commas between. */
static gboolean
read_floats (Reader *self, float *values, guint count)
{
  double number = 0;

  for (guint i = 0; i < count; i++)
    {
      if ((i > 0 && !expect_comma (self)) || !read_number (self, FALSE, &number, NULL))
        return FALSE;
      values[i] = (float) number;
    }
  return TRUE;
}

static void
add_range (AcTint *tint, const char *text)
{
  g_auto (GStrv) parts = g_strsplit_set (text, ":=", 5);
  guint64 index = 0;

  if (g_strv_length (parts) != 4 || tint->n_ranges == G_N_ELEMENTS (tint->ranges))
    tint->kind = AC_TINT_OTHER;
  for (guint i = 0; i < 4 && tint->kind == AC_TINT_RANGES; i++)
    if (g_ascii_string_to_unsigned (g_strstrip (parts[i]), 10, 0, 255, &index, NULL))
      tint->ranges[tint->n_ranges][i] = (guint8) index;
    else
      tint->kind = AC_TINT_OTHER;
  tint->n_ranges += tint->kind == AC_TINT_RANGES;
}

static gboolean
read_translation (Reader *self, AcTint *tint)
{
  char word[AC_TEXTURE_NAME_SIZE] = "";

  *tint = (AcTint){ AC_TINT_RANGES };
  if (take (self, "Inverse"))
    *tint = (AcTint){ AC_TINT_GRADIENT, .from = { 1, 1, 1 } };
  else if (take (self, "Desaturate"))
    {
      tint->kind = AC_TINT_DESATURATE;
      if (!expect_comma (self) || !read_floats (self, &tint->amount, 1))
        return FALSE;
      tint->amount = CLAMP (tint->amount, 1, 31) / 31;
    }
  else
    do
      {
        if (!read_word (self, word, NULL))
          return FALSE;
        add_range (tint, word);
      }
    while (take (self, ","));
  return TRUE;
}

static gboolean
read_colormap (Reader *self, AcTint *tint)
{
  *tint = (AcTint){ AC_TINT_GRADIENT };
  if (!read_floats (self, tint->to, 3))
    return FALSE;
  if (!take (self, ","))
    return TRUE;
  memcpy (tint->from, tint->to, sizeof tint->from);
  return read_floats (self, tint->to, 3);
}

/* The colour is three numbers, or one word such as "#FF8000" or "ff 80 00". */
static gboolean
read_blend (Reader *self, AcTint *tint)
{
  AcTokens before = self->tokens;
  char word[AC_TEXTURE_NAME_SIZE] = "";
  GString *hex;
  guint64 colour = 0;

  *tint = (AcTint){ AC_TINT_MULTIPLY };
  if (!read_word (self, word, NULL))
    return FALSE;

  if (strlen (word) <= 3 && g_ascii_isdigit (word[0]))
    {
      self->tokens = before;
      if (!read_floats (self, tint->to, 3))
        return FALSE;
    }
  else
    {
      hex = g_string_new (word + (word[0] == '#'));
      g_string_replace (hex, " ", "", 0);
      if (hex->len != 6 || !g_ascii_string_to_unsigned (hex->str, 16, 0, 0xffffff, &colour, NULL))
        tint->kind = AC_TINT_OTHER;
      for (guint i = 0; i < 3; i++)
        tint->to[i] = (float) (colour >> (16 - 8 * i) & 0xff);
      g_string_free (hex, TRUE);
    }
  for (guint i = 0; i < 3; i++)
    tint->to[i] /= 255;

  if (!take (self, ","))
    return TRUE;
  if (tint->kind == AC_TINT_MULTIPLY)
    tint->kind = AC_TINT_MIX;
  return read_floats (self, &tint->amount, 1);
}

static gboolean
read_style (Reader *self, AcPatchDef *patch)
{
  for (patch->style = 0; patch->style < AC_N_PATCH_STYLES; patch->style++)
    if (take (self, ac_patch_style_get_word (patch->style)))
      return TRUE;
  return fail_at_next (self, _ ("a style such as “Translucent”"));
}

static gboolean
read_rotation (Reader *self, AcPatchDef *patch)
{
  AcSpan span = { 0 };
  gint32 degrees = 0;

  if (!read_int (self, &degrees, &span))
    return FALSE;
  patch->turns = (guint) (degrees / 90) % 4;
  return degrees % 90 == 0
         || ac_text_fail (&self->defs->error, span,
                          _ ("A patch turns by a multiple of 90 degrees."));
}

static gboolean
read_option (Reader *self, AcPatchDef *patch)
{
  float alpha = 1;
  AcToken token;

  if (take (self, "Rotate"))
    return read_rotation (self, patch);
  if (take (self, "Style"))
    return read_style (self, patch);
  if (take (self, "Translation"))
    return read_translation (self, &patch->tint);
  if (take (self, "Colormap"))
    return read_colormap (self, &patch->tint);
  if (take (self, "Blend"))
    return read_blend (self, &patch->tint);
  if (take (self, "Alpha"))
    {
      gboolean valid = read_floats (self, &alpha, 1);

      patch->alpha = (guint8) (CLAMP (alpha, 0, 1) * 255 + 0.5F);
      return valid;
    }

  /* The game passes over any other word. */
  if (!ac_tokens_next (&self->tokens, &token))
    return fail_at_next (self, _ ("“}” after the patch’s options"));
  patch->flip_x |= ac_token_is (&token, "FlipX");
  patch->flip_y |= ac_token_is (&token, "FlipY");
  patch->uses_offsets |= ac_token_is (&token, "UseOffsets");
  return TRUE;
}

static gboolean
check_count (Reader *self, AcSpan span)
{
  return self->defs->patches->len + self->defs->textures->len < MOST_PARTS
         || ac_text_fail (&self->defs->error, span,
                          _ ("Lumpsmith reads up to %d textures and patches."), MOST_PARTS);
}

static gboolean
read_property (Reader *self, AcTextureDef *texture)
{
  AcPatchDef patch = { .alpha = 255, .lump = self->lump };
  AcTokens ahead = self->tokens;
  AcToken keyword;
  float unused[2];

  if (take (self, "WorldPanning") || take (self, "NoDecals") || take (self, "NullTexture")
      || take (self, "NoTrim"))
    return TRUE;
  if (take (self, "XScale") || take (self, "YScale"))
    return read_floats (self, unused, 1);
  if (take (self, "Offset") || take (self, "Offset2"))
    return read_floats (self, unused, 2);

  patch.is_sprite = take (self, "Sprite");
  patch.is_graphic = !patch.is_sprite && take (self, "Graphic");
  if (!patch.is_sprite && !patch.is_graphic && !take (self, "Patch"))
    return fail_at_next (self, _ ("“Patch”, a property such as “XScale”, or “}”"));
  if (!read_word (self, patch.name, &patch.name_span) || !expect_comma (self)
      || !read_int (self, &patch.x, &patch.x_span) || !expect_comma (self)
      || !read_int (self, &patch.y, &patch.y_span))
    return FALSE;
  if (take (self, "{"))
    while (!take (self, "}"))
      if (!read_option (self, &patch))
        return FALSE;

  ac_tokens_next (&ahead, &keyword);
  patch.span = (AcSpan){ keyword.span.start, self->tokens.at, keyword.span.line };
  g_array_append_val (self->defs->patches, patch);
  texture->n_patches++;
  return check_count (self, patch.name_span);
}

static gboolean
read_texture (Reader *self, AcSpan keyword)
{
  AcTextureDef texture = { .span = keyword, .lump = self->lump };
  AcTokens before = self->tokens;

  /* "optional" is a name like any other as long as a comma follows it. */
  texture.is_optional = take (self, "Optional");
  if (texture.is_optional && take (self, ","))
    {
      self->tokens = before;
      texture.is_optional = FALSE;
    }
  if (!read_word (self, texture.name, &texture.name_span) || !expect_comma (self)
      || !read_int (self, &texture.width, NULL) || !expect_comma (self)
      || !read_int (self, &texture.height, NULL))
    return FALSE;
  if (take (self, "{"))
    while (!take (self, "}"))
      if (!read_property (self, &texture))
        return FALSE;

  for (char *c = texture.name; *c != '\0'; c++)
    *c = g_ascii_toupper (*c);
  texture.span.end = self->tokens.at;
  g_array_append_val (self->defs->textures, texture);
  return check_count (self, texture.name_span);
}

static gboolean read_lump (Reader *self, GBytes *text);

static gboolean
read_include (Reader *self)
{
  AcTextError *error = &self->defs->error;
  char path[AC_TEXTURE_NAME_SIZE] = "";
  g_autofree char *shown = NULL;
  g_autofree char *inner_message = NULL;
  g_autoptr (GBytes) text = NULL;
  Reader inner = *self;
  AcSpan span = { 0 };

  if (!read_word (self, path, &span))
    return FALSE;
  shown = ac_text_dup_excerpt (path, strlen (path));
  if (++inner.depth > MOST_DEPTH || ++inner.n_includes > MOST_INCLUDES)
    return ac_text_fail (error, span, _ ("“%s” includes itself, or there are too many includes."),
                         shown);
  text = self->include (path, &inner.lump, self->user_data);
  if (text == NULL)
    return ac_text_fail (error, span, _ ("The included lump “%s” is missing or cannot be read."),
                         shown);

  if (read_lump (&inner, text))
    {
      self->n_includes = inner.n_includes;
      return TRUE;
    }

  /* The innermost lump is named, at the place of the outermost #include. */
  if (!inner.failed_further_in)
    {
      inner_message = g_steal_pointer (&error->message);
      ac_text_fail (error, span, _ ("In “%s”, line %u: %s"), shown, error->span.line,
                    inner_message);
    }
  error->span = span;
  self->failed_further_in = TRUE;
  return FALSE;
}

static gboolean
read_statement (Reader *self, const AcToken *keyword)
{
  static const char *const kinds[] = { "Texture", "WallTexture", "Flat", "Sprite", "Graphic" };
  char name[AC_TEXTURE_NAME_SIZE], lump[AC_TEXTURE_NAME_SIZE];
  gint32 width, height;

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (ac_token_is (keyword, kinds[i]))
      return read_texture (self, keyword->span);
  if (ac_token_is (keyword, "#include"))
    return read_include (self);

  /* The rest compose nothing. */
  if (ac_token_is (keyword, "NoTrim"))
    return read_word (self, name, NULL);
  if (ac_token_is (keyword, "Remap"))
    {
      if (!take (self, "Wall") && !take (self, "Flat"))
        take (self, "Sprite");
      return read_word (self, name, NULL) && read_word (self, lump, NULL);
    }
  if (!ac_token_is (keyword, "Define"))
    return ac_tokens_fail (&self->tokens, keyword, _ ("a definition such as “Texture”"),
                           &self->defs->error);
  if (!read_word (self, name, NULL))
    return FALSE;
  take (self, "Force32Bit");
  return read_int (self, &width, NULL) && read_int (self, &height, NULL);
}

static gboolean
read_lump (Reader *self, GBytes *text)
{
  AcToken keyword;

  self->tokens = ac_tokens_start (text);
  if (ac_text_get_mark (text) == AC_TEXT_UTF8_MARK)
    self->tokens.at = 3;
  else if (!ac_text_refuse_mark (text, &self->defs->error))
    return FALSE;

  while (ac_tokens_next (&self->tokens, &keyword))
    if (!read_statement (self, &keyword))
      return FALSE;
  return TRUE;
}

AcTextureDefs *
ac_zdoom_textures_read (GBytes *text, AcIncludeFunc include, gpointer user_data)
{
  Reader self = { ac_texture_defs_new (), include, user_data };

  read_lump (&self, text);
  ac_texture_defs_link (self.defs);
  return self.defs;
}
