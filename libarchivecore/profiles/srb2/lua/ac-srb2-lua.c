#include "profiles/srb2/lua/ac-srb2-lua.h"

#include "index/ac-readers.h"
#include "media/text/ac-slip.h"
#include "profiles/srb2/lua/ac-srb2-lua-private.h"

AcMention *
ac_srb2_lua_mention (AcLuaReading *self, const AcLuaNode *node, AcNameKind kind, AcRole role,
                     const char *name)
{
  const AcLuaNote *note = ac_lua_note (self, node);
  AcMention *mention = ac_mentions_add (
      self->found, kind, role == AC_ROLE_USES && note->is_protected ? AC_ROLE_MAY_USE : role, name,
      ac_srb2_lua_get_span (self, node));

  if (note->function == NULL)
    mention->flags = AC_MENTION_AT_LOAD | (note->is_conditional ? 0 : AC_MENTION_ALWAYS);
  return mention;
}

gboolean
ac_srb2_lua_is_new (AcLuaReading *self, AcNameKind kind, AcRole role, const char *name)
{
  char key[AC_SRB2_MAX_CONSTANT] = { (char) ('A' + kind), (char) ('A' + role) };

  return g_strlcpy (key + 2, name, sizeof key - 2) < sizeof key - 2
         && !g_hash_table_contains (self->seen, key)
         && g_hash_table_add (self->seen, g_strdup (key));
}

AcMention *
ac_srb2_lua_mention_once (AcLuaReading *self, const AcLuaNode *node, AcNameKind kind, AcRole role,
                          const char *name)
{
  return ac_srb2_lua_is_new (self, kind, role, name)
             ? ac_srb2_lua_mention (self, node, kind, role, name)
             : NULL;
}

gboolean
ac_srb2_lua_is_tested (const AcLuaNode *node)
{
  const AcLuaNode *parent = ac_lua_parent (node), *other;

  /* The right side of "and" or "or" is the value of the whole. */
  while (parent->kind == '('
         || ((parent->kind == AC_LUA_AND || parent->kind == AC_LUA_OR) && node->next == 0))
    {
      node = parent;
      parent = ac_lua_parent (node);
    }
  switch (parent->kind)
    {
    case AC_LUA_EQUAL:
    case AC_LUA_UNEQUAL:
      other = node->next != 0 ? ac_lua_next (node) : ac_lua_child (parent);
      return other->kind == AC_LUA_NIL || other->kind == AC_LUA_TRUE;
    case AC_LUA_AND:
    case AC_LUA_OR:
    case AC_LUA_NOT:
    case AC_LUA_IF:
    case AC_LUA_WHILE:
    case AC_LUA_REPEAT:
      return TRUE;
    default:
      return FALSE;
    }
}

/* Whether the block's last statement leaves it for good. */
static gboolean
leaves (AcLuaReading *self, const AcLuaNode *block)
{
  const AcLuaNode *last = block->size > 1 ? block - 1 : block;

  return last->kind == AC_LUA_RETURN || last->kind == AC_LUA_BREAK || last->kind == AC_LUA_CONTINUE
         || (last->kind == AC_LUA_CALL
             && ac_srb2_lua_is_global (self, ac_lua_child (last), "error"));
}

void
ac_srb2_lua_test (AcLuaReading *self, const AcLuaNode *node, AcNameKind kind, const char *name)
{
  const AcLuaNode *guarded = ac_lua_note (self, node)->statement;
  const AcLuaNode *first = ac_lua_child (guarded);
  AcMention *test = ac_srb2_lua_mention (self, node, kind, AC_ROLE_TESTS, name);

  ac_lua_note (self, guarded)->stands_for = kind == AC_NAME_FIELD ? NULL : test->name;
  /* "if not X then return end" and "assert (X)" guard the rest of their block. */
  if ((guarded->kind == AC_LUA_IF && ac_lua_is (ac_lua_next (first), AC_LUA_BLOCK)
       && leaves (self, ac_lua_next (first)))
      || (guarded->kind == AC_LUA_CALL && ac_srb2_lua_is_global (self, first, "assert")))
    guarded = ac_lua_parent (guarded);
  test->count = guarded->span.end;
}

AcRemark *
ac_srb2_lua_remark (AcLuaReading *self, const AcLuaNode *node, const char *rule,
                    const char *message, const AcTerms *choices)
{
  const char *name = node->kind == AC_LUA_STRING ? ac_lua_string_of (self->tree, node)->text
                                                 : ac_srb2_lua_word (self, node);
  AcRemark *remark =
      ac_mentions_remark (self->found, rule, ac_srb2_lua_get_span (self, node), message, name);
  AcNearest nearest = AC_NEAREST (name);

  for (guint i = 0; choices != NULL && i < choices->length; i++)
    ac_nearest_offer (&nearest, choices->terms[i].name);
  remark->suggestion = nearest.name;
  return remark;
}

const char *
ac_srb2_lua_pick_rule (AcLuaReading *self, const AcLuaNode *node, const char *rule)
{
  const AcLuaNote *note = ac_lua_note (self, node);

  return note->function == NULL && !note->is_conditional ? "lua-stops-loading" : rule;
}

void
ac_srb2_lua_remark_stop (AcLuaReading *self, const AcLuaNode *node, const char *rule,
                         const char *message, const AcTerms *choices)
{
  if (!ac_lua_note (self, node)->is_protected)
    ac_srb2_lua_remark (self, node, ac_srb2_lua_pick_rule (self, node, rule), message, choices);
}

/* Whether the node lies straight under a condition that asks for the game's version, or for
 * `better`. */
static gboolean
is_for_older_games (AcLuaReading *self, const AcLuaNode *node, const char *better)
{
  const AcLuaNode *branch = ac_lua_parent (ac_lua_parent (ac_lua_note (self, node)->statement));
  AcSpan condition;

  if (!ac_lua_is (branch, AC_LUA_IF))
    return FALSE;
  condition = ac_lua_child (branch)->span;
  condition.end = MIN (condition.end, condition.start + AC_MAX_NAME);
  for (guint i = 0; i < 2; i++)
    if (g_strstr_len (self->tree->data + condition.start,
                      (gssize) (condition.end - condition.start),
                      i == 0 || better[0] == '\0' ? "VERSION" : better)
        != NULL)
      return TRUE;
  return FALSE;
}

void
ac_srb2_lua_check_age (AcLuaReading *self, const AcLuaNode *node, const AcTerm *term)
{
  const char *better = ac_flags_find (term->flags, "old");
  g_autofree char *name = better != NULL ? g_strndup (better, strcspn (better, " ")) : NULL;
  g_autofree char *message = NULL;
  AcRemark *remark;

  if (name == NULL || is_for_older_games (self, node, name))
    return;
  remark = ac_srb2_lua_remark (self, node, "lua-deprecated",
                               _ ("“%s” is deprecated, and the game warns of it."), NULL);
  if (name[0] == '\0')
    return;
  message = g_steal_pointer (&remark->message);
  remark->message = g_strdup_printf (_ ("%s Use “%s”."), message, name);
  /* Only a function can stand in the old one's place with nothing else changed. */
  if (ac_srb2_find_global (self->game, name) != NULL)
    remark->suggestion = ac_mentions_keep (self->found, name);
}

void
ac_srb2_lua_visit (AcLuaReading *self, const AcLuaNode *node)
{
  switch (node->kind)
    {
    case AC_LUA_NAME:
      ac_srb2_lua_visit_name (self, node);
      break;
    case AC_LUA_STRING:
      ac_srb2_lua_visit_string (self, node);
      break;
    case '.':
    case ':':
      ac_srb2_lua_visit_field (self, node);
      break;
    case '[':
      ac_srb2_lua_visit_index (self, node);
      break;
    case AC_LUA_PAIR:
      ac_srb2_lua_visit_pair (self, node);
      break;
    case '=':
      ac_srb2_lua_visit_assignment (self, node);
      break;
    case AC_LUA_CALL:
      ac_srb2_lua_visit_call (self, node);
      break;
    default:
      break;
    }
}

void
ac_srb2_lua_reading_init (AcLuaReading *self, const AcGame *game, const AcLuaTree *tree)
{
  *self = (AcLuaReading){ game,
                          tree,
                          g_new0 (AcLuaNote, tree->nodes->len),
                          ac_mentions_new (game),
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                          g_hash_table_new (g_str_hash, g_str_equal),
                          g_ptr_array_new_with_free_func (g_free),
                          g_string_new (NULL) };
}

void
ac_srb2_lua_reading_clear (AcLuaReading *self)
{
  g_free (self->notes);
  g_clear_pointer (&self->found, ac_mentions_free);
  g_hash_table_unref (self->seen);
  g_clear_pointer (&self->hints, g_hash_table_unref);
  g_ptr_array_unref (self->locals);
  g_string_free (self->word, TRUE);
}

static AcMentions *
read_tree (const AcGame *game, const AcLuaTree *tree)
{
  g_auto (AcLuaReading) self = { NULL };

  ac_srb2_lua_reading_init (&self, game, tree);
  ac_srb2_lua_survey (&self);
  for (guint i = 0; i < tree->nodes->len; i++)
    ac_srb2_lua_visit (&self, ac_lua_node_at (tree, i));
  ac_srb2_lua_find_desyncs (&self);
  if (tree->error.message != NULL)
    g_array_set_size (self.found->remarks, 0);
  return g_steal_pointer (&self.found);
}

static AcMentions *
read_script (const AcGame *game, AcBlob *blob, GBytes *bytes)
{
  g_auto (AcLuaTree) tree = { NULL };
  AcMentions *found;

  if (ac_facts_get (blob, NULL)->content != AC_CONTENT_OTHER)
    return ac_mentions_new (game);
  ac_lua_tree_read (&tree, bytes);
  found = read_tree (game, &tree);
  /* The tree is too large to keep, so the script's summary is made while it is at hand. */
  if (ac_blob_get_memo (blob, &ac_lua_reader) == NULL)
    ac_blob_set_memo (blob, &ac_lua_reader, ac_lua_new (&tree), ac_lua_reader.free);
  return found;
}

const AcMentionReader ac_srb2_lua_mentions = { read_script, .has_own_rule = TRUE };
