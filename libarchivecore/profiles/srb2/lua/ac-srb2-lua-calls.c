/* Calls of the game's functions: what they declare, what they name, and where they may stand. */
#include "media/text/ac-lua.h"
#include "profiles/srb2/ac-srb2-console.h"
#include "profiles/srb2/lua/ac-srb2-lua-private.h"

#define MUSIC_LENGTH 6

typedef struct
{
  const char *type;
  AcNameKind kind;
  AcComplaint if_missing;
} NamedType;

static const NamedType named[] = {
  { "graphic",
    AC_NAME_GRAPHIC,
    { "graphic-missing", N_ ("There is no graphic “%s”, so the game draws its placeholder.") } },
  { "music",
    AC_NAME_MUSIC,
    { "music-missing", N_ ("There is no song “%s”, so the game prints an error and is silent.") } },
  { "texture",
    AC_NAME_TEXTURE,
    { "texture-missing", N_ ("There is no texture “%s”, so the game shows a red wall.") } },
  { "translation",
    AC_NAME_TRANSLATION,
    { "translation-missing", N_ ("There is no translation “%s”, so the script stops here.") } },
  /* Add-ons name each other's characters on purpose. */
  { "skin", AC_NAME_SKIN },
  { "script", AC_NAME_SCRIPT },
};

static void
check_console_text (AcLuaReading *self, const AcLuaNode *node)
{
  const AcLuaNode *literal = node->kind == AC_LUA_CONCAT ? ac_lua_child (node) : node;

  if (ac_lua_is (literal, AC_LUA_STRING))
    ac_srb2_console_check (self->found, ac_lua_string_of (self->tree, literal)->text,
                           literal != node, ac_srb2_lua_get_span (self, literal));
}

/* A name that a local holds is noted at its literal, out of the reach of any test that guards the
 * use, so only a use without a condition counts. */
static void
use_name (AcLuaReading *self, const AcLuaNode *node, const NamedType *type, gboolean is_test)
{
  const AcLuaNode *literal = ac_srb2_lua_follow (self, node);
  const AcLuaNote *note = ac_lua_note (self, node);
  const char *text = ac_lua_string_of (self->tree, literal)->text;
  g_autofree char *name =
      g_strndup (text, type->kind == AC_NAME_MUSIC ? MUSIC_LENGTH : strlen (text));
  const AcComplaint *if_missing = type->if_missing.rule != NULL ? &type->if_missing : NULL;

  if (ac_lua_note (self, literal)->is_named
      || (literal != node && !is_test
          && (if_missing == NULL || note->is_conditional || note->is_protected)))
    return;
  ac_lua_note (self, literal)->is_named = TRUE;
  if (is_test)
    ac_srb2_lua_test (self, literal, type->kind, name);
  else
    ac_srb2_lua_mention (self, literal, type->kind, AC_ROLE_USES, name)->if_missing = if_missing;
}

void
ac_srb2_lua_visit_typed (AcLuaReading *self, const AcLuaNode *node, const char *type)
{
  g_autofree char *bare = NULL;
  const AcTerms *choices;
  const char *text;

  if (node != NULL && g_str_equal (type, "console"))
    check_console_text (self, node);
  text = ac_srb2_lua_get_string (self, node);
  if (text == NULL)
    return;
  bare = g_strndup (type, strcspn (type, "?"));
  choices = g_str_has_suffix (bare, "_t") ? NULL : ac_srb2_table (self->game, bare);
  /* In code that may not run, the word may be another game's. */
  if (choices != NULL && node->kind == AC_LUA_STRING
      && !(self->asks_game
           && (ac_lua_note (self, node)->is_conditional
               || ac_lua_note (self, node)->function != NULL))
      && ac_terms_find (choices, text) == NULL)
    ac_srb2_lua_remark_stop (
        self, node, g_str_equal (bare, "hook") ? "lua-unknown-hook" : "lua-unknown-choice",
        g_str_equal (bare, "hook")
            ? _ ("There is no hook “%s”, so the script stops here.")
            : _ ("“%s” is not one of the words allowed here, so the script stops."),
        choices);

  for (guint i = 0; i < G_N_ELEMENTS (named) && text[0] != '\0'; i++)
    if (g_str_equal (bare, named[i].type))
      use_name (self, node, &named[i], strchr (type, '?') != NULL);
}

static void
declare_slots (AcLuaReading *self, const AcLuaNode *call)
{
  for (const AcLuaNode *node = ac_lua_next (ac_lua_child (call)); node != NULL;
       node = ac_lua_next (node))
    {
      char slot[AC_SRB2_MAX_CONSTANT];

      if (node->kind != AC_LUA_STRING
          || ac_srb2_find_slot (self->game, ac_lua_string_of (self->tree, node)->text) == NULL)
        continue;
      ac_srb2_fold_slot (ac_lua_string_of (self->tree, node)->text, slot);
      ac_srb2_cut_constant (self->game, slot);
      ac_srb2_lua_mention (self, node, ac_srb2_get_constant_kind (slot), AC_ROLE_DEFINES, slot);
    }
}

static void
visit_raw_access (AcLuaReading *self, const AcLuaNode *table, gboolean sets)
{
  const AcLuaNode *key = ac_lua_next (table);
  g_autofree char *name = NULL;

  if (key == NULL || !ac_srb2_lua_is_global (self, table, "_G"))
    return;
  name = ac_srb2_lua_dup_pattern (self, key);
  if (!sets)
    ac_srb2_lua_test (self, key, ac_srb2_get_constant_kind (name), name);
  else
    ac_srb2_lua_mention (self, key, ac_srb2_get_constant_kind (name),
                         g_str_has_suffix (name, "*") ? AC_ROLE_MAY_DEFINE : AC_ROLE_DEFINES, name);
}

static void
add_game_type (AcLuaReading *self, const AcLuaNode *call, const AcLuaNode *settings)
{
  g_autoptr (GString) name = g_string_new ("GT_");
  const char *identifier = NULL;

  for (const AcLuaNode *pair = ac_lua_is (settings, '{') ? ac_lua_child (settings) : NULL;
       pair != NULL; pair = ac_lua_next (pair))
    if (pair->kind == AC_LUA_PAIR
        && g_ascii_strcasecmp (ac_srb2_lua_word (self, ac_lua_child (pair)), "identifier") == 0)
      identifier = ac_srb2_lua_get_string (self, pair - 1);
  for (const char *c = identifier; c != NULL && *c != '\0'; c++)
    if (g_ascii_isalnum (*c) || *c == '_')
      g_string_append_c (name, g_ascii_toupper (*c));
  ac_srb2_lua_mention (self, call, AC_NAME_GLOBAL,
                       identifier != NULL ? AC_ROLE_DEFINES : AC_ROLE_MAY_DEFINE,
                       identifier != NULL ? name->str : "GT_*");
}

static void
add_hook (AcLuaReading *self, const AcLuaNode *name)
{
  const AcLuaNode *function = ac_lua_next (name), *extra = ac_lua_next (function);
  const AcTerm *hook;

  if (!ac_lua_is (name, AC_LUA_STRING) || function == NULL)
    return;
  hook =
      ac_terms_find (ac_srb2_table (self->game, "hook"), ac_lua_string_of (self->tree, name)->text);
  if (ac_term_has (hook, "hud"))
    ac_srb2_lua_visit_typed (self, extra, "screen");
  else if (ac_term_has (hook, "typed")
           && (extra == NULL || extra->kind == AC_LUA_NIL
               || ac_srb2_lua_is_global (self, extra, "MT_NULL")))
    ac_srb2_lua_remark (
        self, name, "lua-deprecated",
        _ ("A “%s” hook for every kind of object is deprecated, and the game warns of it. Give an MT_ type after the function."),
        NULL);
  else if (ac_term_has (hook, "named") && extra == NULL)
    ac_srb2_lua_remark_stop (
        self, name, "lua-unknown-hook",
        _ ("A “%s” hook needs a name after its function, so the script stops here."), NULL);
  else if (ac_term_has (hook, "named"))
    {
      g_autofree char *pattern = ac_srb2_lua_dup_pattern (self, extra);

      ac_srb2_lua_mention (self, extra, AC_NAME_LINE_HOOK,
                           g_str_has_suffix (pattern, "*") ? AC_ROLE_MAY_DEFINE : AC_ROLE_DEFINES,
                           pattern);
    }
}

static void
check_place (AcLuaReading *self, const AcLuaNode *name, const AcTerm *function)
{
  const AcTerm *hook = ac_srb2_lua_get_hook (self, name);
  const AcLuaNote *note = ac_lua_note (self, name);
  const char *message = NULL;

  if (ac_term_has (function, "loading") && hook != NULL
      && !ac_lua_note (self, note->function)->runs_at_load)
    message = _ ("“%s” works only while the script loads, so the game stops this hook here.");
  else if (ac_term_has (function, "nohud")
           && (ac_term_has (hook, "hud")
               || (ac_term_has (hook, "cmd") && !ac_term_has (function, "cmd"))))
    message = _ ("This hook runs for one player only, so the game stops it when it calls “%s”.");
  else if (ac_term_has (function, "level") && note->function == NULL && !note->is_conditional)
    message = _ (
        "“%s” works only in a level, so the script stops here when the game starts. Call it from a hook.");
  if (message != NULL)
    ac_srb2_lua_remark_stop (self, name, "lua-wrong-place", message, NULL);
}

/* CV_Set (CV_FindVar ("fov"), …) */
static void
check_variable (AcLuaReading *self, const AcLuaNode *variable)
{
  const AcLuaNode *call = ac_srb2_lua_follow (self, variable), *finder = ac_lua_child (call);
  const char *name =
      ac_lua_is (call, AC_LUA_CALL) && ac_srb2_lua_is_global (self, finder, "CV_FindVar")
          ? ac_srb2_lua_get_string (self, ac_lua_next (finder))
          : NULL;
  const AcTerm *term =
      name != NULL ? ac_terms_find_any_case (ac_srb2_table (self->game, "refused"), name) : NULL;

  if (term != NULL && !g_str_equal (term->type, "command")
      && !ac_lua_note (self, variable)->is_protected)
    ac_mentions_remark (self->found, "lua-forbidden", variable->span,
                        _ ("Scripts may not set the variable “%s”, so the script stops here."),
                        name);
}

static void
use_sky (AcLuaReading *self, const AcLuaNode *number)
{
  static const AcComplaint no_sky = { "texture-missing",
                                      N_ ("There is no texture %s, so the sky is a red wall.") };
  g_autofree char *name = g_strdup_printf ("SKY%u", number->value);
  AcMention *use = ac_srb2_lua_mention (self, number, AC_NAME_TEXTURE, AC_ROLE_USES, name);

  use->flags |= AC_MENTION_DERIVED;
  use->if_missing = &no_sky;
}

static void
visit_builtin (AcLuaReading *self, const AcLuaNode *call, const AcTerm *function)
{
  const char *name = function->name;
  const AcLuaNode *first = ac_lua_next (ac_lua_child (call)), *last = call - 1;

  if (g_str_equal (name, "rawset") || g_str_equal (name, "rawget"))
    visit_raw_access (self, first, name[3] == 's');
  else if (g_str_equal (name, "addHook"))
    add_hook (self, first);
  else if (g_str_equal (name, "G_AddGametype"))
    add_game_type (self, call, first);
  else if (g_str_equal (name, "CV_Set") || g_str_equal (name, "CV_StealthSet")
           || g_str_equal (name, "CV_AddValue"))
    check_variable (self, first);
  else if (g_str_equal (name, "P_SetupLevelSky") && ac_lua_is (first, AC_LUA_NUMBER))
    use_sky (self, first);
  else if (g_str_equal (name, "pcall")
           || g_str_equal (name, "xpcall")
           /* Add-ons find each other by their console variables. */
           || (g_str_equal (name, "CV_FindVar") && ac_srb2_lua_is_tested (call)))
    ac_srb2_lua_test (self, call, AC_NAME_GLOBAL, "*");
  /* With another table of globals, any name may have a value. */
  else if (g_str_equal (name, "setfenv")
           || (g_str_has_suffix (name, "etmetatable") && ac_srb2_lua_is_global (self, first, "_G")))
    ac_srb2_lua_mention (self, call, AC_NAME_GLOBAL, AC_ROLE_MAY_DEFINE, "**");
  else if (ac_term_has (function, "wants-flags")
           && (last->kind == AC_LUA_TRUE || last->kind == AC_LUA_FALSE))
    ac_srb2_lua_remark (self, last, "lua-deprecated",
                        _ ("“%s” for a command’s flags is deprecated, and the game warns of it."),
                        NULL)
        ->suggestion = last->kind == AC_LUA_TRUE ? "COM_ADMIN" : "0";
  else if (ac_term_has (function, "wants-type") && last->kind == AC_LUA_NAME
           && ac_lua_spells (self->tree, last, "MT_NULL"))
    ac_srb2_lua_remark (self, last, "lua-deprecated",
                        _ ("Spawning “%s” is deprecated, and the game warns of it."), NULL)
        ->suggestion = "MT_RAY";
}

void
ac_srb2_lua_visit_call (AcLuaReading *self, const AcLuaNode *node)
{
  const AcLuaNode *callee = ac_lua_child (node), *argument = ac_lua_next (callee);
  const AcLuaNode *name = ac_lua_is (callee, '.') ? callee - 1 : callee;
  const AcTerm *function = callee != NULL ? ac_lua_note (self, callee)->term : NULL;

  if (ac_lua_calls_freeslot (self->tree, node))
    declare_slots (self, node);
  /* The drawer is handed from function to function, and only it has these members. */
  if (function == NULL && ac_lua_is (name, AC_LUA_KEY)
      && (ac_lua_spells (self->tree, name, "cachePatch")
          || ac_lua_spells (self->tree, name, "patchExists")))
    function = ac_terms_find (ac_srb2_table (self->game, "drawer"), ac_srb2_lua_word (self, name));
  if (function == NULL || function->parameters[0] == '\0' || callee->kind == ':')
    return;

  ac_srb2_lua_set_type (self, ac_lua_note (self, node), function->type);
  ac_srb2_lua_check_age (self, name, function);
  check_place (self, name, function);
  if (function == ac_lua_note (self, callee)->term)
    ac_srb2_lua_check_arguments (self, node, name, function);
  for (guint i = 0; argument != NULL && i < 16; i++, argument = ac_lua_next (argument))
    if (argument->kind == AC_LUA_CONCAT || ac_srb2_lua_get_string (self, argument) != NULL)
      {
        char type[32];

        ac_term_get_parameter_type (function, i, type);
        ac_srb2_lua_visit_typed (self, argument, type);
      }
  visit_builtin (self, node, function);
}
