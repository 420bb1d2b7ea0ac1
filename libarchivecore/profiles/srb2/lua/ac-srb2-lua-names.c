/* Variables and constants, and the strings that may become their names. */
#include "media/text/ac-lua.h"
#include "media/text/ac-slip.h"
#include "profiles/srb2/lua/ac-srb2-lua-private.h"
#include "profiles/srb2/lua/ac-srb2-lua.h"

#define WORD_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"
/* Past this many unknown names a script is no script, and comparing each with each local is slow.
 */
#define MAX_HINTS 2000

/* A local of the same name that is out of reach, or else the nearest. */
static const char *
find_hint (AcLuaReading *self, const char *name)
{
  AcNearest nearest = AC_NEAREST (name);
  const char *hint;

  if (self->hints == NULL)
    return NULL;
  if (g_hash_table_lookup_extended (self->hints, name, NULL, (gpointer *) &hint))
    return hint;
  if (g_hash_table_size (self->hints) >= MAX_HINTS)
    return NULL;
  for (guint i = self->locals->len > 0 ? self->tree->nodes->len : 0; i < self->tree->nodes->len;
       i++)
    if (ac_lua_node_at (self->tree, i)->kind == AC_LUA_DECLARATION)
      g_ptr_array_add (self->locals,
                       g_strdup (ac_srb2_lua_word (self, ac_lua_node_at (self->tree, i))));

  hint = NULL;
  for (guint i = 0; hint == NULL && i < self->locals->len; i++)
    if (g_str_equal (self->locals->pdata[i], name))
      hint = name;
    else
      ac_nearest_offer (&nearest, self->locals->pdata[i]);
  hint = hint != NULL ? hint : ac_mentions_keep (self->found, nearest.name);
  g_hash_table_insert (self->hints, (gpointer) name, (gpointer) hint);
  return hint;
}

gboolean
ac_srb2_lua_is_needed (const AcLuaNode *node)
{
  const AcLuaNode *parent = ac_lua_parent (node);

  switch (parent->kind)
    {
    case AC_LUA_CALL:
    case '.':
    case ':':
    case '[':
      return node == ac_lua_child (parent)
             || (parent->kind == '[' && ac_lua_is (ac_lua_parent (parent), '=')
                 && ac_lua_child (ac_lua_parent (parent)) == parent);
    case AC_LUA_SHIFT_LEFT:
    case AC_LUA_SHIFT_RIGHT:
    case AC_LUA_XOR:
    case AC_LUA_AT_MOST:
    case AC_LUA_AT_LEAST:
      return TRUE;
    default:
      return parent->kind < AC_LUA_AND && strchr ("+-*/%^&|~<>#", parent->kind) != NULL;
    }
}

/* Comparing another add-on's constant, as in gametype == GT_X or MODE == "test", is harmless too.
 */
static gboolean
is_probed (AcLuaReading *self, const AcLuaNode *node, const char *name)
{
  const AcLuaNode *parent = ac_lua_parent (node);

  if (parent->kind == AC_LUA_CALL && node != ac_lua_child (parent))
    return ac_srb2_lua_is_global (self, ac_lua_child (parent), "type")
           || (node == ac_lua_next (ac_lua_child (parent))
               && ac_srb2_lua_is_global (self, ac_lua_child (parent), "assert"));
  return ac_srb2_lua_is_tested (node)
         || ((parent->kind == AC_LUA_EQUAL || parent->kind == AC_LUA_UNEQUAL)
             && g_ascii_isupper (name[0])
             && (strchr (name, '_') != NULL || ac_lua_is (ac_lua_next (node), AC_LUA_STRING)));
}

static void
visit_local (AcLuaReading *self, const AcLuaNode *node, const AcLuaNode *declaration)
{
  const AcLuaNote *local = ac_lua_note (self, declaration);
  const AcLuaNote *value = local->value != NULL ? ac_lua_note (self, local->value) : local;
  const char *source = ac_lua_note (self, local->statement)->stands_for;
  AcLuaNote *note = ac_lua_note (self, node);

  if (!local->is_reassigned && !ac_lua_is (local->value, AC_LUA_FUNCTION))
    {
      note->term = value->term;
      note->type = value->type;
      note->is_list = value->is_list;
    }
  /* After "local B = Battle", a test of B is one of Battle. */
  if (source != NULL && local->statement->kind == AC_LUA_LOCAL && ac_srb2_lua_is_tested (node))
    ac_srb2_lua_test (self, node, ac_srb2_get_constant_kind (source), source);
}

static void
assign_global (AcLuaReading *self, const AcLuaNode *node, const char *name, const AcTerm *term)
{
  const AcLuaNode *value = ac_srb2_lua_get_assigned (node);

  if (g_ascii_strncasecmp (name, "A_", 2) == 0 && !ac_lua_is (value, AC_LUA_NUMBER)
      && !ac_lua_is (value, AC_LUA_STRING) && !ac_lua_is (value, '{'))
    ac_srb2_lua_mention (self, node, AC_NAME_GLOBAL, AC_ROLE_DEFINES, name);
  else if (ac_term_has (term, "readonly"))
    ac_srb2_lua_remark_stop (self, node, "lua-read-only",
                             _ ("“%s” can only be read, so the script stops here."), NULL);
  else if (term == NULL)
    {
      AcMention *use = ac_srb2_lua_mention (self, node, AC_NAME_GLOBAL, AC_ROLE_USES, name);

      use->flags |= AC_MENTION_ASSIGNED | AC_MENTION_NEEDED;
      use->hint = find_hint (self, use->name);
    }
}

/* Scripts write these for "nothing", and nil is just that. */
static gboolean
means_nothing (const AcLuaNode *node, const char *name)
{
  const char *tail = g_ascii_strncasecmp (name, "sfx_", 4) == 0 ? name + 4
                     : g_str_has_prefix (name, "A_")            ? name + 2
                                                                : name;
  int parent = ac_lua_parent (node)->kind;

  return (g_ascii_strcasecmp (tail, "none") == 0 || g_ascii_strcasecmp (tail, "null") == 0)
         && (tail != name ? parent == AC_LUA_PAIR || parent == '{' : !ac_srb2_lua_is_needed (node));
}

static void
read_unknown (AcLuaReading *self, const AcLuaNode *node, const char *name, AcNameKind kind)
{
  /* These are errors even in a test. */
  gboolean raises =
      g_ascii_isupper (name[0]) && ac_term_has (ac_srb2_find_slot (self->game, name), "raises");
  AcMention *mention;

  if (!raises && is_probed (self, node, name))
    ac_srb2_lua_test (self, node, kind, name);
  else
    ac_srb2_lua_mention (self, node, kind, AC_ROLE_USES, name);

  mention = ac_mention_at (self->found, self->found->mentions->len - 1);
  mention->flags |= raises || ac_srb2_lua_is_needed (node) ? AC_MENTION_NEEDED : 0;
  mention->hint = kind == AC_NAME_GLOBAL ? find_hint (self, mention->name) : NULL;
  if (!(mention->flags & AC_MENTION_NEEDED)
      && ac_lua_note (self, node)->statement->kind == AC_LUA_LOCAL)
    ac_lua_note (self, ac_lua_note (self, node)->statement)->stands_for = mention->name;
}

void
ac_srb2_lua_visit_name (AcLuaReading *self, const AcLuaNode *node)
{
  AcLuaNote *note = ac_lua_note (self, node);
  const char *name;
  AcNameKind kind;

  if (node->value != AC_LUA_GLOBAL)
    {
      if (node->value != AC_LUA_SELF)
        visit_local (self, node, ac_srb2_lua_get_declaration (self, node));
      return;
    }

  name = ac_srb2_lua_word (self, node);
  ac_srb2_cut_constant (self->game, self->word->str);
  note->term = ac_srb2_find_global (self->game, name);
  kind = ac_srb2_get_constant_kind (name);
  if (note->is_target)
    assign_global (self, node, name, note->term);
  /* Any one letter is the number of a frame, which has no fields. */
  else if (note->term == NULL
           && (name[1] != '\0' ? !means_nothing (node, name)
                               : ac_srb2_lua_is_needed (node) && !g_ascii_isupper (name[0])
                                     && strchr (".:[", ac_lua_parent (node)->kind) != NULL))
    read_unknown (self, node, name, kind);
  else if (ac_term_has (note->term, "tells-game"))
    {
      self->asks_game = TRUE;
      ac_srb2_lua_mention_once (self, node, AC_NAME_GLOBAL, AC_ROLE_TESTS, AC_SRB2_ASKS_GAME);
    }
  else if (note->term != NULL && note->term->about[0] != '\0' && note->term->parameters[0] == '\0')
    ac_srb2_lua_set_type (self, note, note->term->type);
  else if (note->term != NULL && note->term->parameters[0] == '\0' && kind != AC_NAME_GLOBAL)
    ac_srb2_lua_mention (self, node, kind, AC_ROLE_USES, note->term->name)->flags |=
        AC_MENTION_BUILT_IN;
}

/* Real scripts keep names in tables, and build them from pieces. */
void
ac_srb2_lua_visit_string (AcLuaReading *self, const AcLuaNode *node)
{
  const char *text = ac_lua_string_of (self->tree, node)->text;
  const AcLuaNode *parent = ac_lua_parent (node);
  gsize length = strspn (text, WORD_CHARACTERS);
  char slot[AC_SRB2_MAX_CONSTANT + 2], start[AC_SRB2_MAX_CONSTANT + 2];
  gboolean goes_on = text[length] == '%' || parent->kind == AC_LUA_CONCAT;

  if (length == 0 || length >= AC_SRB2_MAX_CONSTANT || (text[length] != '\0' && !goes_on))
    return;
  g_snprintf (start, sizeof start, "%.*s%s", (int) length, text, goes_on ? "*" : "");
  if (!ac_lua_calls_freeslot (self->tree, parent) || !ac_srb2_has_slot_prefix (start))
    ac_srb2_lua_mention_once (self, node, AC_NAME_ANY, AC_ROLE_MAY_USE, start);

  if ((parent->kind == AC_LUA_EQUAL || parent->kind == AC_LUA_UNEQUAL) && node->next == 0
      && node[-1].kind == '.'
      && (ac_lua_spells (self->tree, node - 2, "skin")
          || ac_lua_spells (self->tree, node - 2, "name")))
    ac_srb2_lua_test (self, node, AC_NAME_SKIN, text);

  /* A bare "MT" or "sfx" waits for the rest, as "MT_" does. */
  g_snprintf (start, sizeof start, "%.*s%s", (int) length, text,
              length > 1 && memchr (text, '_', length) == NULL ? "_" : "");
  if (ac_srb2_find_slot (self->game, start) == NULL)
    return;
  ac_srb2_fold_slot (start, slot);
  ac_srb2_cut_constant (self->game, slot);
  if (goes_on || g_str_has_suffix (slot, "_"))
    g_strlcat (slot, "*", sizeof slot);
  if (!ac_lua_calls_freeslot (self->tree, parent))
    ac_srb2_lua_mention_once (self, node, ac_srb2_get_constant_kind (slot), AC_ROLE_MAY_DEFINE,
                              slot);
}
