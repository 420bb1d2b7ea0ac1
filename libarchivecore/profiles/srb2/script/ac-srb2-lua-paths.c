/* Which table a value is, so that its fields are found from other scripts. An editor may also
 * guess where the checker may not, since a wrong guess only offers the wrong words. */
#include "profiles/srb2/script/ac-srb2-scripting.h"

#define MAX_STEPS 24
#define LONGEST_PATH 200

#define number_of(self, node) ((node) -ac_lua_node_at (&(self)->tree, 0))

/* By the names that nearly all scripts give these. */
static const char *
guess_type (AcLuaScript *self, const AcLuaNode *name)
{
  static const char *const usual[][2] = {
    { "p", "player_t" },       { "player", "player_t" }, { "stplyr", "player_t" },
    { "mo", "mobj_t" },        { "mobj", "mobj_t" },     { "pmo", "mobj_t" },
    { "actor", "mobj_t" },     { "target", "mobj_t" },   { "source", "mobj_t" },
    { "inflictor", "mobj_t" }, { "toucher", "mobj_t" },  { "cmd", "ticcmd_t" },
    { "sector", "sector_t" },  { "rover", "ffloor_t" },  { "v", "drawer" },
  };
  const AcLuaNode *declaration = ac_srb2_lua_get_declaration (&self->reading, name);

  /* In a loop, "v" is any value. */
  if (declaration == NULL
      || (ac_lua_spells (&self->tree, name, "v")
          && !ac_lua_is (ac_lua_parent (declaration), AC_LUA_FUNCTION))
      || ac_lua_is (ac_lua_note (&self->reading, declaration)->value, '{'))
    return "";
  for (guint i = 0; i < G_N_ELEMENTS (usual); i++)
    if (self->tree.data[name->span.start] == usual[i][0][0]
        && ac_lua_spells (&self->tree, name, usual[i][0]))
      return usual[i][1];
  return "";
}

static void
infer_local (AcLuaScript *self, const AcLuaNode *name)
{
  AcLuaNote *note = ac_lua_note (&self->reading, name);
  const AcLuaNode *declaration = ac_srb2_lua_get_declaration (&self->reading, name);
  const AcLuaNote *first = declaration != NULL ? ac_lua_note (&self->reading, declaration) : NULL;

  if (first == NULL || note->type != NULL)
    return;
  /* A variable that is assigned again mostly gets the same kind of thing. */
  if (first->value != NULL)
    first = ac_lua_note (&self->reading, first->value);
  note->type = first->type;
  note->is_list = first->is_list;
  if (note->type == NULL && guess_type (self, name)[0] != '\0')
    ac_srb2_lua_set_type (&self->reading, note, guess_type (self, name));
}

static void
set_home (AcLuaScript *self, const AcLuaNode *value, const AcLuaNode *home)
{
  if (ac_lua_is (value, AC_LUA_OR))
    value = value - 1;
  value = ac_srb2_lua_follow (&self->reading, value);
  if (ac_lua_is (value, '{') && self->homes[number_of (self, value)] == NULL)
    self->homes[number_of (self, value)] = home;
}

void
ac_lua_script_infer (AcLuaScript *self)
{
  AcLuaReading *reading = &self->reading;

  ac_srb2_lua_survey (reading);
  for (guint i = 0; i < self->tree.nodes->len; i++)
    {
      const AcLuaNode *node = ac_lua_node_at (&self->tree, i), *first = ac_lua_child (node);

      ac_srb2_lua_visit (reading, node);
      if (node->kind == AC_LUA_NAME)
        infer_local (self, node);
      if (ac_lua_note (reading, node)->is_target)
        set_home (self, ac_srb2_lua_get_assigned (node), node);
      else if (node->kind == AC_LUA_CALL && ac_srb2_lua_is_global (reading, first, "rawset")
               && ac_srb2_lua_is_global (reading, ac_lua_next (first), "_G"))
        set_home (self, ac_lua_next (ac_lua_next (ac_lua_next (first))),
                  ac_lua_next (ac_lua_next (first)));
    }
}

static const char *find_path (AcLuaScript *self, const AcLuaNode *node, guint steps);

static const char *
join (AcLuaScript *self, const char *start, const char *sign, const AcLuaNode *word)
{
  char path[LONGEST_PATH];
  gsize length = word != NULL ? word->span.end - word->span.start : 0;
  char *end;

  if (start == NULL || strlen (start) + strlen (sign) + length >= sizeof path)
    return NULL;
  end = g_stpcpy (g_stpcpy (path, start), sign);
  if (word != NULL)
    memcpy (end, self->tree.data + word->span.start, length);
  return g_string_chunk_insert_len (self->found->pool, path, (gssize) (end + length - path));
}

static const char *
name_loosely (AcLuaScript *self, const AcLuaNode *declaration)
{
  return join (self, (const char[]){ AC_LOOSE_MARK, '\0' }, "", declaration);
}

static const char *
find_table_path (AcLuaScript *self, const AcLuaNode *table, guint steps)
{
  const AcLuaNode *home = self->homes[number_of (self, table)], *parent = ac_lua_parent (table);

  if (home != NULL)
    return ac_srb2_lua_get_string (&self->reading, home) != NULL
               ? ac_srb2_lua_get_string (&self->reading, home)
               : find_path (self, home, steps);
  if (parent->kind == AC_LUA_PAIR && ac_lua_is (ac_lua_child (parent), AC_LUA_KEY))
    return join (self, find_path (self, ac_lua_parent (parent), steps), ".", ac_lua_child (parent));
  if (parent->kind == AC_LUA_PAIR || parent->kind == '{')
    return join (self,
                 find_path (self, parent->kind == '{' ? parent : ac_lua_parent (parent), steps),
                 "[]", NULL);
  for (const AcLuaNode *name = parent->kind == AC_LUA_LOCAL ? ac_lua_child (parent) : NULL;
       ac_lua_is (name, AC_LUA_DECLARATION); name = ac_lua_next (name))
    if (ac_lua_note (&self->reading, name)->value == table)
      return name_loosely (self, name);
  return NULL;
}

/* The table of the innermost "function T:name ()". */
static const AcLuaNode *
find_self (AcLuaScript *self, const AcLuaNode *node)
{
  while ((node = ac_lua_note (&self->reading, node)->function) != NULL)
    if (ac_lua_is (ac_lua_parent (node), '=')
        && ac_lua_is (ac_lua_child (ac_lua_parent (node)), ':'))
      return ac_lua_child (ac_lua_child (ac_lua_parent (node)));
  return NULL;
}

static const char *
work_out_path (AcLuaScript *self, const AcLuaNode *node, guint steps)
{
  const AcLuaNode *first = ac_lua_child (node), *second = ac_lua_next (first);
  const AcLuaNode *local = ac_srb2_lua_get_declaration (&self->reading, node);
  const char *path;

  switch (node->kind)
    {
    case AC_LUA_NAME:
      if (local != NULL)
        return find_path (self, local, steps);
      return node->value == AC_LUA_GLOBAL ? join (self, "", "", node)
                                          : find_path (self, find_self (self, node), steps);
    case AC_LUA_DECLARATION:
      path = find_path (self, ac_lua_note (&self->reading, node)->value, steps);
      return path != NULL ? path : name_loosely (self, node);
    case '.':
    case ':':
      path = second != NULL ? find_path (self, first, steps) : NULL;
      return g_strcmp0 (path, "_G") == 0 ? join (self, "", "", second)
                                         : join (self, path, ".", second);
    case '[':
      return join (self, find_path (self, first, steps), "[]", NULL);
    case '{':
      return find_table_path (self, node, steps);
    case '(':
    case AC_LUA_OR:
      return find_path (self, first, steps);
    case AC_LUA_AND:
      return find_path (self, second, steps);
    case AC_LUA_CALL:
      return ac_srb2_lua_is_global (&self->reading, first, "rawget")
                     && ac_srb2_lua_is_global (&self->reading, second, "_G")
                 ? ac_srb2_lua_get_string (&self->reading, ac_lua_next (second))
                 : NULL;
    default:
      return NULL;
    }
}

static const char *
find_path (AcLuaScript *self, const AcLuaNode *node, guint steps)
{
  const AcLuaNote *note = node != NULL ? ac_lua_note (&self->reading, node) : NULL;
  const char **path = node != NULL ? &self->paths[number_of (self, node)] : NULL;

  if (node == NULL || steps == 0)
    return NULL;
  /* A library keeps the name that scripts write. */
  if (note->type != NULL && !note->is_list
      && !(node->kind == AC_LUA_NAME && node->value == AC_LUA_GLOBAL
           && g_str_has_suffix (note->type->name, "_lib")))
    return note->type->name;
  if (*path == NULL)
    {
      /* Marked first, so that a table that is stored in itself has an end. */
      *path = "";
      *path = work_out_path (self, node, steps - 1) ?: "";
    }
  return **path != '\0' ? *path : NULL;
}

const char *
ac_lua_script_get_path (AcLuaScript *self, const AcLuaNode *node)
{
  return find_path (self, node, MAX_STEPS);
}

const AcTerms *
ac_lua_script_get_fields (AcLuaScript *self, const AcLuaNode *node)
{
  const AcLuaNote *note;

  if (ac_lua_is (node, '{'))
    node = self->homes[number_of (self, node)];
  note = node != NULL ? ac_lua_note (&self->reading, node) : NULL;
  return note != NULL && !note->is_list ? note->type : NULL;
}

const AcTerm *
ac_lua_script_get_callee (AcLuaScript *self, const AcLuaNode *node, guint *number)
{
  const AcLuaNode *call = ac_lua_parent (node), *callee = ac_lua_child (call);
  const AcTerm *term;

  if (!ac_lua_is (call, AC_LUA_CALL) || node == callee)
    return NULL;
  term = ac_lua_note (&self->reading, callee)->term;
  /* The drawer is handed from function to function, under any name. */
  if (term == NULL && callee->kind == '.' && callee[-1].kind == AC_LUA_KEY)
    term = ac_terms_find (ac_srb2_table (self->reading.game, "drawer"),
                          ac_srb2_lua_word (&self->reading, callee - 1));
  *number = 0;
  for (const AcLuaNode *each = ac_lua_next (callee); each != node && *number < MAX_STEPS;
       each = ac_lua_next (each))
    ++*number;
  return term;
}
