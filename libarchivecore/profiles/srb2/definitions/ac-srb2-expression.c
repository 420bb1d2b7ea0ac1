/* Values that the game works out as Lua, in which only constants have a meaning. */
#include "media/text/ac-lua-tree.h"
#include "model/ac-name.h"
#include "profiles/srb2/definitions/ac-srb2-value.h"

#define OPENING "return "
#define TRANSLATION_PREFIX "TRANSLATION_"

static const AcComplaint undeclared = {
  "constant-unknown",
  N_ ("“%s” is not built in and has no freeslot, so the game warns and takes 0 for the whole value.")
};
static const AcComplaint no_translation = {
  "translation-missing",
  N_ ("There is no translation “%s”, so the game warns and takes 0 for the whole value.")
};

typedef struct
{
  gint32 value;
  gboolean is_known;
} Result;

static gboolean
has_prefix (const char *name, const char *prefix)
{
  return g_str_has_prefix (name, prefix) && name[strlen (prefix)] != '\0';
}

static void
refuse_name (AcValue word, const char *name)
{
  g_autofree char *upper = ac_value_dup_upper (word);
  const AcTerms *constants = ac_srb2_table (word.found->game, "constant");

  if (!g_str_equal (name, upper)
      && (ac_srb2_has_slot_prefix (upper) || ac_terms_find (constants, upper) != NULL))
    ac_value_remark (
        word, "constant-unknown",
        _ ("Here the game knows “%s” only in capitals, so it warns and takes 0 for the whole value."))
        ->suggestion = ac_mentions_keep (word.found, upper);
  else
    ac_value_remark_near (
        word, "constant-unknown",
        _ ("The game has no constant “%s”, so it warns and takes 0 for the whole value."),
        constants);
}

/* `name` is the word as the game sees it, which for most keys is in capitals. */
static Result
read_name (AcValue word, const char *name)
{
  const AcTerms *constants = ac_srb2_table (word.found->game, "constant");
  const AcTerm *term = ac_terms_find (constants, name);
  g_autofree char *upper = ac_value_dup_upper (word);
  const AcTerm *prefix = ac_srb2_find_slot (word.found->game, name);
  g_autofree char *slot = NULL;
  char folded[AC_SRB2_MAX_CONSTANT];

  /* Lua's pw_super is PW_SUPER here. */
  if (term == NULL && strspn (name, G_CSET_A_2_Z) == strcspn (name, "_"))
    term = ac_srb2_find_loose_constant (word.found->game, name);
  if (name[1] == '\0')
    return (Result){ name[0] - 'A', TRUE };
  if (term != NULL)
    return (Result){ (gint32) g_ascii_strtoll (term->value, NULL, 10), TRUE };

  if (has_prefix (name, "SFX_") || has_prefix (name, "DS")
      || (has_prefix (name, "sfx_") && ac_term_has (prefix, "small")))
    ac_value_use (word, AC_NAME_SOUND, slot = ac_value_dup_constant (word, "sfx_"), &undeclared);
  else if (has_prefix (name, TRANSLATION_PREFIX))
    {
      word = ac_value_cut (word, strlen (TRANSLATION_PREFIX), word.length);
      ac_value_use (word, AC_NAME_TRANSLATION, slot = ac_value_dup (word), &no_translation);
    }
  else if (has_prefix (name, "SPR2_"))
    {
      ac_srb2_fold_slot (name, folded);
      ac_value_use (word, AC_NAME_SPRITE, folded, &undeclared);
    }
  else if (has_prefix (name, "SPR_") && g_str_equal (name, upper))
    ac_value_use (word, AC_NAME_SPRITE, slot = ac_value_dup_constant (word, "SPR_"), &undeclared);
  else if (g_str_equal (name, upper)
           && (prefix != NULL || ac_srb2_has_slot_prefix (name) || has_prefix (name, "GT_")))
    ac_value_use (word, ac_srb2_get_constant_kind (name), name, &undeclared);
  else
    refuse_name (word, name);
  return (Result){ 0, FALSE };
}

static Result
combine (const AcLuaNode *node, const Result *result)
{
  const AcLuaNode *left = ac_lua_child (node), *right = ac_lua_next (left);
  Result a = left != NULL ? result[left - node] : (Result){ 0, FALSE };
  Result b = right != NULL ? result[right - node] : (Result){ 0, FALSE };

  if (node->kind == '|')
    return (Result){ a.value | b.value, a.is_known && b.is_known };
  if (node->kind == '+')
    return (Result){ (gint32) ((guint32) a.value + (guint32) b.value), a.is_known && b.is_known };
  if (node->kind == '(' || node->kind == AC_LUA_RETURN || node->kind == AC_LUA_BLOCK)
    return (Result){ a.value, a.is_known && right == NULL };
  return (Result){ (gint32) node->value, node->kind == AC_LUA_NUMBER };
}

static Result
read_tree (AcValue self, const char *text)
{
  char *script = g_strconcat (OPENING, text, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (script, strlen (script));
  g_auto (AcLuaTree) tree = { 0 };
  g_autofree Result *results = NULL;

  ac_lua_tree_read (&tree, bytes);
  if (tree.error.message != NULL)
    {
      ac_value_remark (
          self, "setting-value",
          strchr (text, '.') != NULL
              ? _ (
                  "The game cannot work out “%s”, so it warns and takes 0. It has no decimals: write a half as FRACUNIT/2.")
              : _ (
                  "The game cannot work out “%s”, so it warns and takes 0. Join whole numbers and constants with signs such as * and |."));
      return (Result){ 0, FALSE };
    }

  results = g_new0 (Result, tree.nodes->len);
  for (guint i = 0; i < tree.nodes->len; i++)
    {
      const AcLuaNode *node = ac_lua_node_at (&tree, i);
      gsize length = node->span.end - node->span.start;
      g_autofree char *name =
          node->kind == AC_LUA_NAME ? g_strndup (script + node->span.start, length) : NULL;

      results[i] =
          name != NULL
              ? read_name (ac_value_cut (self, node->span.start - strlen (OPENING), length), name)
              : combine (node, &results[i]);
    }
  return results[tree.nodes->len - 1];
}

gboolean
ac_value_read_expression (AcValue self, gint32 *result)
{
  g_autofree char *text =
      ac_term_has (self.key, "exact") ? ac_value_dup (self) : ac_value_dup_upper (self);
  gsize word = strspn (text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
  Result found;

  /* Most values are one word, which needs no parser. */
  if (strspn (text, G_CSET_DIGITS) == self.length)
    found = (Result){ (gint32) g_ascii_strtoll (text, NULL, 10), TRUE };
  else if (word == self.length && !g_ascii_isdigit (text[0]) && !g_ascii_islower (text[0]))
    found = read_name (self, text);
  else
    found = read_tree (self, text);
  *result = found.value;
  return found.is_known;
}
