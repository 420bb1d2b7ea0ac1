#include "media/text/ac-color-defs.h"

#include "media/text/ac-lua-lexer.h"

#define SLOT_PREFIX "SKINCOLOR_"

static void
set_slot (AcColorDef *color, const char *name, gsize length)
{
  for (gsize i = 0; i < length && i < sizeof color->slot - 1; i++)
    color->slot[i] = g_ascii_toupper (name[i]);
}

static gboolean
parse_ramp (const char *text, AcColorDef *color)
{
  g_auto (GStrv) shades = g_strsplit (text, ",", -1);

  for (guint i = 0; i < sizeof color->ramp && shades[i] != NULL; i++)
    {
      const char *shade = g_strstrip (shades[i]);
      gboolean is_hex = g_ascii_strncasecmp (shade, "0x", 2) == 0;
      guint64 index;

      if (!g_ascii_string_to_unsigned (shade + (is_hex ? 2 : 0), is_hex ? 16 : 10, 0, 255, &index,
                                       NULL))
        return i > 0 && shade[0] == '\0';
      color->ramp[i] = (guint8) index;
    }
  return shades[0] != NULL;
}

void
ac_color_defs_add_soc (GArray *colors, const AcSoc *soc)
{
  for (guint i = 0; i < soc->blocks->len; i++)
    {
      const AcSocBlock *block = &g_array_index (soc->blocks, AcSocBlock, i);
      const char *ramp = block->kind == AC_SOC_SKIN_COLOR ? ac_soc_block_get (block, "Ramp") : NULL;
      AcColorDef color = { .line = block->span.line };
      g_autofree char *slot = NULL;
      const char *name;

      if (ramp == NULL || !parse_ramp (ramp, &color))
        continue;

      slot = g_strconcat (g_str_has_prefix (block->argument, SLOT_PREFIX) ? "" : SLOT_PREFIX,
                          block->argument, NULL);
      set_slot (&color, slot, strlen (slot));
      name = ac_soc_block_get (block, "Name");
      g_strlcpy (color.name, name != NULL ? name : "", sizeof color.name);
      g_array_append_val (colors, color);
    }
}

/* Reads `[SKINCOLOR_X] = {`, or the same with `freeslot("SKINCOLOR_X")` as the index. */
static gboolean
read_slot (AcLuaLexer *lexer, AcColorDef *color)
{
  AcLuaToken token = ac_lua_lexer_next (lexer);

  if (token.kind != '[')
    return FALSE;

  do
    {
      token = ac_lua_lexer_next (lexer);
      if (token.kind == AC_LUA_NAME || token.kind == AC_LUA_STRING)
        memset (color->slot, 0, sizeof color->slot);
      if (token.kind == AC_LUA_NAME)
        set_slot (color, lexer->data + token.span.start, token.span.end - token.span.start);
      else if (token.kind == AC_LUA_STRING)
        set_slot (color, lexer->string->str, lexer->string->len);
    }
  while (token.kind == AC_LUA_NAME || token.kind == AC_LUA_STRING || token.kind == '('
         || token.kind == ')');

  if (token.kind != ']' || !g_str_has_prefix (color->slot, SLOT_PREFIX)
      || ac_lua_lexer_next (lexer).kind != '=')
    return FALSE;
  return ac_lua_lexer_next (lexer).kind == '{';
}

/* The table's one string is the colour's name, and its one inner table the ramp. */
static gboolean
read_table (AcLuaLexer *lexer, AcColorDef *color)
{
  guint n_shades = 0;

  for (guint depth = 1; depth > 0;)
    {
      AcLuaToken token = ac_lua_lexer_next (lexer);

      if (token.kind == '{')
        depth++;
      else if (token.kind == '}')
        depth--;
      else if (depth == 1 && token.kind == AC_LUA_STRING)
        g_strlcpy (color->name, lexer->string->str, sizeof color->name);
      else if (depth > 1 && token.kind == AC_LUA_NUMBER && n_shades < sizeof color->ramp)
        color->ramp[n_shades++] = (guint8) token.value;
      else if (token.kind == AC_LUA_EOF
               || (depth > 1 && token.kind != ',' && token.kind != AC_LUA_NUMBER))
        return FALSE;
    }
  return n_shades > 0;
}

void
ac_color_defs_add_lua (GArray *colors, GBytes *text)
{
  g_auto (AcLuaLexer) lexer = { 0 };
  AcLuaToken token;

  ac_lua_lexer_init (&lexer, text);
  while ((token = ac_lua_lexer_next (&lexer)).kind != AC_LUA_EOF)
    if (ac_lua_lexer_is_name (&lexer, &token, "skincolors"))
      {
        AcColorDef color = { .line = token.span.line };

        if (read_slot (&lexer, &color) && read_table (&lexer, &color))
          g_array_append_val (colors, color);
      }
}
