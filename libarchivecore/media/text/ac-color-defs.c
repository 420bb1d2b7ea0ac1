#include "media/text/ac-color-defs.h"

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

/* `index` is SKINCOLOR_X, or freeslot ("SKINCOLOR_X"). */
static gboolean
read_slot (const AcLuaTree *tree, const AcLuaNode *index, AcColorDef *color)
{
  if (ac_lua_is (index, AC_LUA_CALL))
    index--;
  if (ac_lua_is (index, AC_LUA_NAME))
    set_slot (color, tree->data + index->span.start, index->span.end - index->span.start);
  else if (ac_lua_is (index, AC_LUA_STRING))
    set_slot (color, ac_lua_string_of (tree, index)->text,
              strlen (ac_lua_string_of (tree, index)->text));
  return g_str_has_prefix (color->slot, SLOT_PREFIX);
}

/* The table's one string is the colour's name, and its one inner table the ramp. */
static gboolean
read_table (const AcLuaTree *tree, const AcLuaNode *table, AcColorDef *color)
{
  guint n_shades = 0;

  for (const AcLuaNode *field = ac_lua_child (table); field != NULL; field = ac_lua_next (field))
    {
      const AcLuaNode *value = field->kind == AC_LUA_PAIR ? field - 1 : field;

      if (value->kind == AC_LUA_STRING)
        g_strlcpy (color->name, ac_lua_string_of (tree, value)->text, sizeof color->name);
      for (const AcLuaNode *shade = value->kind == '{' ? ac_lua_child (value) : NULL;
           shade != NULL && n_shades < sizeof color->ramp; shade = ac_lua_next (shade))
        {
          if (shade->kind != AC_LUA_NUMBER)
            return FALSE;
          color->ramp[n_shades++] = (guint8) shade->value;
        }
    }
  return n_shades > 0;
}

void
ac_color_defs_add_lua (GArray *colors, const AcLuaTree *tree, const AcLuaNode *assignment)
{
  const AcLuaNode *target = ac_lua_child (assignment), *array = ac_lua_child (target);
  AcColorDef color = { .line = assignment->span.line };

  if (ac_lua_is (target, '[') && ac_lua_spells (tree, array, "skincolors")
      && ac_lua_is (ac_lua_next (target), '{') && read_slot (tree, ac_lua_next (array), &color)
      && read_table (tree, ac_lua_next (target), &color))
    g_array_append_val (colors, color);
}
