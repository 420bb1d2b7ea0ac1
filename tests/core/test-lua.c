/* The Lua dialect: what the game's compiler takes and refuses, and what scripts declare. */
#include "ac-test.h"
#include "media/text/ac-color-defs.h"
#include "media/text/ac-lua.h"

static AcLua *
read_lua (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return ac_lua_read (bytes);
}

static void
assert_valid (const char *text)
{
  g_autoptr (AcLua) lua = read_lua (text);

  g_assert_cmpstr (lua->error.message, ==, NULL);
}

static void
assert_refused (const char *text, const char *reason)
{
  g_autoptr (AcLua) lua = read_lua (text);

  g_assert_nonnull (lua->error.message);
  ac_assert_contains (lua->error.message, reason);
}

static const char *
join (GArray *words)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < words->len; i++)
    g_string_append_printf (text, "%s@%u ", g_array_index (words, AcWord, i).text,
                            g_array_index (words, AcWord, i).span.line);
  return ac_test_intern (text->str);
}

static void
test_valid (void)
{
  static const char *const scripts[] = {
    "",
    "if a\nand b\n  c()\nelseif d e() else f() end",
    "while x x = $ - 1 end for i = 1, 9, 2 continue end for k, v in pairs(t) do break end",
    "while a while b break 2 end end repeat local z continue until z",
    "a, b.c, d[1] = $2, $, $1 + $3",
    "x = a & ~b | !c ^^ 0xFF << 2 >> 1 != -#t ^ 2 .. 3 % 4",
    "// one\n/* two\n/* */ --[[ three\n]] --[==[ ]] ]==] --[ four\nx = 1",
    "f = do return 1 end; addHook('ThinkFrame', do end)",
    "s = \"\\x82\\x0041z\\u20AC \\255\\q\\\r\n\" .. [=[ [[ ]] ]=]",
    "print(\"a \\$x + f(1)\\ b \\$y\\\")",
    "function t.a:b(c, ...) return self, ... end return ...",
    "f 'a' { b = 1, [2] = 3; c, } (4):g \"h\"",
    "t = { f\n(1) }",
    "local goto = 1; (f)()",
    "s = '\x82\xFF' -- \xE9",
  };

  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++)
    assert_valid (scripts[i]);
}

static void
test_mistakes (void)
{
  static const struct
  {
    const char *text;
    guint line;
    const char *marked;
    const char *reason;
  } cases[] = {
    { "x = 1\r\ny = 1.5", 2, "1.5", "FRACUNIT" },
    { "x = 1e3", 1, "1e3", "not a number" },
    { "x = 0x", 1, "0x", "not a number" },
    { "x = 1..'a'", 1, "1..", "space before" },
    { "\r\rx += 1", 3, "+", "$ + 1" },
    { "if a && b end", 1, "&", "“and”" },
    { "if a = b end", 1, "=", "==" },
    { "if a\n  b()\n\n", 2, ")", "“end” to close the “if” of line 1" },
    { "a()\nend", 2, "end", "no open block" },
    { "f(a,\n b c)", 2, "c", "“(” of line 1" },
    { "local x = $ + 1", 1, "$", "without “local”" },
    { "a = 1, $", 1, "$", "number 2" },
    { "a = function() return $ end", 1, "$", "assignment" },
    { "while a f(do break end) end", 1, "break", "inside a loop" },
    { "while a break 2 end", 1, "2", "here 1" },
    { "while a continue\nb() end", 2, "b", "“continue” of line 1" },
    { "function f() return ... end", 1, "...", "parameters" },
    { "a = b\n(c)()", 2, "(", "new statement" },
    { "(a) = 1", 1, "(", "neither" },
    { "a, f() = 1", 1, "a", "neither" },
    { "goto done", 1, "done", "goto" },
    { "x = 'ab\ncd'", 1, "'ab", "not closed" },
    { "x = '\\x82Bonus'", 1, "\\x82B", "hex digits" },
    { "x = '\\u12'", 1, "\\u12", "4 or 6" },
    { "x = '\\256'", 1, "\\256", "255" },
    { "x = [[ a[[1]] ]]", 1, "[[", "[=[" },
    { "\n/*/ a", 2, "/*", "never closed" },
    { "x = “a”", 1, "“", "curly quote" },
    { "\xEF\xBB\xBFx = 1", 1, "\xEF\xBB\xBF", "byte-order mark" },
    { "\033Lua", 1, "\033", "compiled" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AcLua) lua = read_lua (cases[i].text);
      g_autofree char *marked = g_strndup (cases[i].text + lua->error.span.start,
                                           lua->error.span.end - lua->error.span.start);

      g_test_message ("case %u", i);
      assert_refused (cases[i].text, cases[i].reason);
      g_assert_cmpuint (lua->error.span.line, ==, cases[i].line);
      g_assert_cmpstr (marked, ==, cases[i].marked);
    }
}

static void
append_each (GString *text, const char *word, guint count)
{
  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "%s%u ", word, i);
}

static void
test_limits (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *brackets = g_strnfill (100000, '(');

  append_each (text, "local v", AC_LUA_MAX_LOCALS);
  assert_valid (text->str);
  assert_refused (g_string_append (text, "local more")->str, "200 local");

  /* The middle function holds the upvalues of the inner one as well as its own. */
  g_string_truncate (text, 0);
  append_each (text, "local v", AC_LUA_MAX_UPVALUES + 1);
  g_string_append (text, "f = do g = do ");
  append_each (text, "x = v", AC_LUA_MAX_UPVALUES);
  assert_valid (g_string_append (text, "end local v60 x = v60 end")->str);
  g_string_replace (text, "local v60 x", "local v60 = v60 x", 0);
  assert_refused (text->str, "60 local");

  assert_refused (brackets, "200 levels");
}

static void
test_calls (void)
{
  static const char *const computed[] = { "dofile('a' .. b)", "dofile(a)",
                                          "f(dofile)",        "x = loadfile",
                                          "dofile('a', 'b')", "dofile \"a\\$b\\\"" };
  g_autoptr (AcLua) lua = read_lua (
      "dofile('a.lua') -- dofile(x)\ndofile \"b\\x2F\" s = 'dofile'\nt = { loadfile [[c]] }");

  g_assert_cmpstr (join (lua->calls), ==, "a.lua@1 b/@2 c@3 ");
  g_assert_cmpstr (join (lua->strings), ==, "a.lua@1 b/@2 dofile@2 c@3 ");
  g_assert_false (lua->has_computed_call);

  for (guint i = 0; i < G_N_ELEMENTS (computed); i++)
    {
      g_autoptr (AcLua) other = read_lua (computed[i]);

      g_assert_true (other->has_computed_call);
      g_assert_cmpuint (other->calls->len, ==, 0);
    }
}

static void
test_freeslots (void)
{
  g_autoptr (AcLua) lua = read_lua (
      "freeslot('MT_A',\n'sfx_b') print('S_NO')\nlib.SafeFreeSlot 'SPR_CCCC' freeslots{ 'S_D' } x = 'S_NO'");

  g_assert_cmpstr (join (lua->freeslots), ==, "MT_A@1 sfx_b@2 SPR_CCCC@3 S_D@3 ");
}

static void
test_colors (void)
{
  static const char text[] =
      "skincolors[SKINCOLOR_MINT] = { name = 'Mint', ramp = {1,2,0x10}, invshade = 9 }\n"
      "skincolors[SKINCOLOR_ODD] = { ramp = {a, b} }\n"
      "skincolors[freeslot('skincolor_sky')] = { 'Sky', {7,8}, SKINCOLOR_RED, 3 }";
  g_autoptr (AcLua) lua = read_lua (text);
  const AcColorDef *found = (const AcColorDef *) lua->colors->data;

  g_assert_cmpuint (lua->colors->len, ==, 2);
  g_assert_cmpstr (found[0].name, ==, "Mint");
  g_assert_cmpmem (found[0].ramp, 4, "\1\2\x10\0", 4);
  g_assert_cmpstr (found[1].slot, ==, "SKINCOLOR_SKY");
  g_assert_cmpmem (found[1].ramp, 3, "\7\x8\0", 3);
}

static void
print_node (GString *out, const AcLuaTree *tree, const AcLuaNode *node)
{
  static const char *const names[] = { "block", "call", "pair" };
  int kind = node->kind;

  if (kind >= AC_LUA_BLOCK && kind <= AC_LUA_PAIR)
    g_string_append (out, names[kind - AC_LUA_BLOCK]);
  else if (kind >= AC_LUA_AND && kind <= AC_LUA_WHILE)
    g_string_append (out, ac_lua_keyword (kind));
  else if (kind < AC_LUA_AND)
    g_string_append_c (out, (char) kind);
  else
    g_string_append_len (out, tree->data + node->span.start,
                         (gssize) (node->span.end - node->span.start));

  for (const AcLuaNode *child = ac_lua_child (node); child != NULL; child = ac_lua_next (child))
    {
      g_string_append_c (out, child == ac_lua_child (node) ? '<' : ' ');
      print_node (out, tree, child);
      if (child->next == 0)
        g_string_append_c (out, '>');
    }
}

static void
test_tree (void)
{
  static const char *const cases[][2] = {
    { "a, b.c = 1 + 2 * -x, $", "block<=<a .<b c> +<1 *<2 -<x>>> $>>" },
    { "a:b 'c' [1] { d = 2, 3 }", "block<call<[<call<:<a b> 'c'> 1> {<pair<d 2> 3>>>" },
    { "function a.b:c(d) return d end", "block<=<:<.<a b> c> function<d block<return<d>>>>>" },
    { "for k, v in t if k f() else end end",
      "block<for<k v t block<if<k block<call<f>> block>>>>" },
    /* What follows a mistake is read too, in its right block. */
    { "if a = b then\nf()\nend g()", "block<if<a block<call<f>>> call<g>>" },
    { "f(a b)\nlocal x = 1.5 end\ng('a\nh()", "block<call<f a> local<x 1.5> call<g 'a> call<h>>" },
    { "while a do mo.\nend x()", "block<while<a block<=<.<mo>>>> call<x>>" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new_static (cases[i][0], strlen (cases[i][0]));
      g_autoptr (GString) out = g_string_new (NULL);
      g_auto (AcLuaTree) tree = { NULL };

      ac_lua_tree_read (&tree, bytes);
      print_node (out, &tree, ac_lua_node_at (&tree, tree.nodes->len - 1));
      g_assert_cmpstr (out->str, ==, cases[i][1]);
    }
}

/* Whatever words come in whatever order, all nodes are one tree, and a child lies in its parent. */
static void
test_any_words (void)
{
  g_auto (GStrv) words = g_strsplit (
      "if then else end for in do function local return repeat until a dofile freeslot skincolors 1 'b' ' $ ( ) { } [ ] . : , = + .. \n -- /* */",
      " ", -1);
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (guint round = 0; round < 5000; round++)
    {
      GString *text = g_string_new (NULL);
      g_autoptr (GBytes) bytes = NULL;
      g_auto (AcLuaTree) tree = { NULL };

      for (guint i = 0; i < 30; i++)
        g_string_append_printf (text, "%s ", words[g_rand_int (random) % g_strv_length (words)]);
      bytes = g_string_free_to_bytes (text);
      ac_lua_free (ac_lua_read (bytes));
      ac_lua_tree_read (&tree, bytes);
      g_assert_cmpuint (ac_lua_node_at (&tree, tree.nodes->len - 1)->size, ==, tree.nodes->len);
      for (const AcLuaNode *node = ac_lua_node_at (&tree, 0); node->size < tree.nodes->len; node++)
        for (const AcLuaNode *child = ac_lua_child (node); child; child = ac_lua_next (child))
          if (child->span.end > child->span.start)
            g_assert_true (child->span.start >= node->span.start
                           && child->span.end <= node->span.end);
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/lua/valid", test_valid);
  g_test_add_func ("/lua/mistakes", test_mistakes);
  g_test_add_func ("/lua/limits", test_limits);
  g_test_add_func ("/lua/calls", test_calls);
  g_test_add_func ("/lua/freeslots", test_freeslots);
  g_test_add_func ("/lua/colors", test_colors);
  g_test_add_func ("/lua/tree", test_tree);
  g_test_add_func ("/lua/any-words", test_any_words);
  return g_test_run ();
}
