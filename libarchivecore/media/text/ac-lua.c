#include "media/text/ac-lua.h"

#include "media/text/ac-color-defs.h"

/* `name` is any mention of dofile or loadfile. In a literal call, its string and the call follow.
 */
static void
note_call (AcLua *self, const AcLuaTree *tree, const AcLuaNode *name)
{
  const AcLuaNode *callee = name->kind == AC_LUA_KEY && name->next == 0 ? name + 1 : name;
  const AcLuaNode *path = ac_lua_next (callee);

  if (ac_lua_is (path, AC_LUA_STRING) && path->next == 0 && path[1].kind == AC_LUA_CALL
      && ac_lua_child (path + 1) == callee && tree->data[path->span.end - 1] != '$')
    g_array_append_vals (self->calls, ac_lua_string_of (tree, path), 1);
  else if (!self->has_computed_call)
    {
      self->has_computed_call = TRUE;
      self->computed_call = name->span;
    }
}

gboolean
ac_lua_calls_freeslot (const AcLuaTree *tree, const AcLuaNode *node)
{
  static const char word[] = "freeslot";
  const AcLuaNode *name = node->kind == AC_LUA_CALL ? ac_lua_child (node) : NULL;

  if (ac_lua_is (name, '.') || ac_lua_is (name, ':'))
    name--;
  if (!ac_lua_is (name, AC_LUA_NAME) && !ac_lua_is (name, AC_LUA_KEY))
    return FALSE;
  for (gsize at = name->span.start; at + strlen (word) <= name->span.end; at++)
    if ((tree->data[at] | 0x20) == word[0]
        && g_ascii_strncasecmp (tree->data + at, word, strlen (word)) == 0)
      return TRUE;
  return FALSE;
}

/* The arguments are the nodes between the function and the call. */
static void
mark_freeslots (const AcLuaTree *tree, const AcLuaNode *call, guint8 *is_freeslot)
{
  for (const AcLuaNode *node = call - 1; node > ac_lua_child (call); node--)
    if (node->kind == AC_LUA_STRING)
      is_freeslot[node->value] = TRUE;
    else if (node->kind == AC_LUA_FUNCTION)
      node -= node->size - 1;
}

AcLua *
ac_lua_new (AcLuaTree *tree)
{
  AcLua *self = g_new0 (AcLua, 1);
  g_autofree guint8 *is_freeslot = NULL;

  self->calls = g_array_new (FALSE, FALSE, sizeof (AcWord));
  self->freeslots = g_array_new (FALSE, FALSE, sizeof (AcWord));
  self->colors = g_array_new (FALSE, FALSE, sizeof (AcColorDef));
  is_freeslot = g_malloc0 (tree->strings->len + 1);
  for (guint i = 0; i < tree->nodes->len; i++)
    {
      const AcLuaNode *node = ac_lua_node_at (tree, i);

      if (node->size == 1
          && (ac_lua_spells (tree, node, "dofile") || ac_lua_spells (tree, node, "loadfile")))
        note_call (self, tree, node);
      else if (ac_lua_calls_freeslot (tree, node))
        mark_freeslots (tree, node, is_freeslot);
      else if (node->kind == '=')
        ac_color_defs_add_lua (self->colors, tree, node);
    }
  for (guint i = 0; i < tree->strings->len; i++)
    if (is_freeslot[i])
      g_array_append_val (self->freeslots, g_array_index (tree->strings, AcWord, i));

  self->error = (AcTextError){ g_steal_pointer (&tree->error.message), tree->error.span };
  self->strings = g_steal_pointer (&tree->strings);
  self->pool = g_steal_pointer (&tree->pool);
  return self;
}

AcLua *
ac_lua_read (GBytes *text)
{
  g_auto (AcLuaTree) tree = { NULL };

  ac_lua_tree_read (&tree, text);
  return ac_lua_new (&tree);
}

void
ac_lua_free (AcLua *self)
{
  g_free (self->error.message);
  g_array_unref (self->strings);
  g_array_unref (self->calls);
  g_array_unref (self->freeslots);
  g_array_unref (self->colors);
  g_string_chunk_free (self->pool);
  g_free (self);
}
