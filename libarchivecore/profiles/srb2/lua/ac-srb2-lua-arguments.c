/* The values that a call gives one of the game's functions, where their type or number is certain.
 */
#include "profiles/srb2/lua/ac-srb2-lua-private.h"

typedef struct
{
  const char *type; /* up to a '?', ',' or ')' */
  gboolean is_needed;
} Parameter;

/* Moves `*list` past its next parameter. Returns whether there is one. */
static gboolean
take_parameter (const char **list, Parameter *parameter)
{
  const char *start = *list + strspn (*list, "(, "), *end = start + strcspn (start, ",)");
  const char *colon = memchr (start, ':', end - start);

  *parameter = (Parameter){ colon != NULL ? colon + 1 : end, colon != NULL && end[-1] != '?' };
  *list = end;
  return end > start && *start != '.';
}

static gboolean
takes (Parameter parameter, const char *type)
{
  return g_str_has_prefix (parameter.type, type)
         && strchr ("?,)", parameter.type[strlen (type)]) != NULL;
}

/* With one %s for the function; NULL if the value may do. */
static const char *
explain_misfit (AcLuaReading *self, Parameter parameter, const AcLuaNode *value)
{
  const AcLuaNote *note = ac_lua_note (self, value);
  const char *type = note->type != NULL && !note->is_list ? note->type->name : "";
  gboolean is_object = g_str_equal (type, "mobj_t"), is_player = g_str_equal (type, "player_t");
  gboolean is_literal =
      parameter.is_needed && (value->kind == AC_LUA_NUMBER || value->kind == AC_LUA_STRING);

  if (is_object && takes (parameter, "player_t"))
    return _ (
        "“%s” wants a player here and gets an object, so the script stops. An object’s player is its “.player”.");
  if (is_player && takes (parameter, "mobj_t"))
    return _ (
        "“%s” wants an object here and gets a player, so the script stops. A player’s object is its “.mo”.");
  if (is_literal && (takes (parameter, "mobj_t") || takes (parameter, "player_t")))
    return _ ("“%s” wants an object or a player here, not a number or text, so the script stops.");
  if (is_literal && takes (parameter, "patch_t"))
    return _ ("“%s” wants a graphic from cachePatch here, so the script stops.");
  if ((is_object || is_player || g_str_equal (type, "patch_t")) && parameter.is_needed
      && (takes (parameter, "int") || takes (parameter, "fixed") || takes (parameter, "angle")))
    return _ ("“%s” wants a number here, so the script stops.");
  return NULL;
}

static void
remark (AcLuaReading *self, const AcLuaNode *node, const char *message, const AcTerm *function)
{
  ac_mentions_remark (self->found, ac_srb2_lua_pick_rule (self, node, "lua-wrong-argument"),
                      node->span, message, function->name);
}

void
ac_srb2_lua_check_arguments (AcLuaReading *self, const AcLuaNode *call, const AcLuaNode *name,
                             const AcTerm *function)
{
  const AcLuaNode *value = ac_lua_next (ac_lua_child (call)), *last = call - 1;
  /* A call or "..." at the end gives any number of values. */
  gboolean is_counted = value == NULL || (last->kind != AC_LUA_CALL && last->kind != AC_LUA_DOTS);
  const char *list = function->parameters;
  Parameter parameter;

  if (ac_lua_note (self, call)->is_protected || self->asks_game || ac_term_has (function, "varies"))
    return;
  for (; take_parameter (&list, &parameter); value = ac_lua_next (value))
    {
      const char *misfit = value != NULL ? explain_misfit (self, parameter, value) : NULL;
      g_autofree char *message = NULL;

      if (misfit != NULL)
        remark (self, value, misfit, function);
      else if (value == NULL && is_counted && parameter.is_needed)
        remark (self, name,
                message = g_strdup_printf (
                    _ ("“%%s” gets too few values, so the script stops here. It takes %s."),
                    function->parameters),
                function);
      if (misfit != NULL || message != NULL)
        return;
    }
}
