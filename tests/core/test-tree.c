#include "ac-test.h"
#include "document/ac-lumps.h"
#include "game/ac-tree.h"

static AcList *
list_of (const char *format, const char *names)
{
  g_auto (GStrv) parts = g_strsplit (names, " ", -1);
  AcList *list = ac_test_list (format, NULL);

  for (guint i = 0; parts[i] != NULL; i++)
    ac_test_append (&list, parts[i], ac_test_blob (""));
  return list;
}

static void
append_nodes (GString *text, AcList *list, guint first, guint end)
{
  const AcTree *tree = ac_tree_get (list);

  for (guint i = first; i < end; i = tree->nodes[i].next)
    {
      const AcNode *node = &tree->nodes[i];

      g_string_append_printf (text, "%s%.*s", i > first ? " " : "",
                              (int) (node->name_end - node->name_start),
                              list->entries[node->first]->name + node->name_start);
      if (node->kind != AC_NODE_LUMP)
        {
          g_string_append_c (text, '(');
          append_nodes (text, list, i + 1, node->next);
          g_string_append_c (text, ')');
        }
    }
}

static void
assert_tree (const char *format, const char *names, const char *expected)
{
  g_autoptr (AcList) list = list_of (format, names);
  g_autoptr (GString) text = g_string_new (NULL);

  append_nodes (text, list, 0, ac_tree_get (list)->length);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_folders (void)
{
  assert_tree ("zip", "", "");
  assert_tree ("zip", "Lua/2/b.lua Lua/1/a.lua", "Lua(2(b.lua) 1(a.lua))");
  assert_tree ("zip", "A/ A/x B/y A/z", "A(x) B(y) A(z)");
  assert_tree ("zip", "A/x A/ Empty/ top", "A(x) Empty() top");
  assert_tree ("zip", "TEXTURES Textures/a textures/b Textures2/c",
               "TEXTURES Textures(a) textures(b) Textures2(c)");
  assert_tree ("zip", "/x a//b", "(x) a((b))");
}

static void
test_blocks (void)
{
  assert_tree ("wad", "A/B SS_START X S_END Y", "A/B SS_START(X S_END) Y");
  assert_tree ("wad", "F_START F1_START X F1_END F_END", "F_START(F1_START(X F1_END) F_END)");
  assert_tree ("wad", "S_START X F_END", "S_START X F_END");
  assert_tree ("wad", "S_START F_START S_END F_END", "S_START(F_START S_END) F_END");
  assert_tree ("wad", "MAP01 THINGS SECTORS MAP02 TEXTMAP ANY ENDMAP X",
               "MAP01(THINGS SECTORS) MAP02(TEXTMAP ANY ENDMAP) X");
  assert_tree ("wad", "MAP01 TEXTMAP X", "MAP01(TEXTMAP) X");
}

static void
test_depth (void)
{
  g_autofree char *name = g_strnfill (60000, '/');
  g_autoptr (AcList) list = list_of ("zip", name);

  g_assert_cmpuint (ac_tree_get (list)->length, ==, AC_TREE_MAX_DEPTH + 1);
}

static void
check_nodes (AcList *list)
{
  const AcTree *tree = ac_tree_get (list);
  guint covered = 0;

  for (guint i = 0; i < tree->length; i++)
    {
      const AcNode *node = &tree->nodes[i];
      const AcNode *parent = node->parent != AC_NONE ? &tree->nodes[node->parent] : NULL;
      guint lumps = 0;

      for (guint index = node->first; index < node->end; index++)
        lumps += !ac_list_is_folder_entry (list, index);
      g_assert_cmpuint (node->n_lumps, ==, lumps);
      if (parent != NULL)
        g_assert_true (node->first >= parent->first && node->end <= parent->end
                       && node->next <= parent->next);
      else
        {
          g_assert_cmpuint (node->first, ==, covered);
          covered = node->end;
        }
    }
  g_assert_cmpuint (covered, ==, list->length);
}

static void
test_random (void)
{
  static const char *const words[][8] = {
    { "a/", "a/x", "a/b/", "a/b/y", "b/x", "x", "a/b/c/z", "A/x" },
    { "S_START", "S_END", "F_START", "FF_END", "THINGS", "TEXTMAP", "ENDMAP", "X" },
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (guint round = 0; round < 2000; round++)
    {
      g_autoptr (AcList) list = ac_test_list (round % 2 ? "wad" : "zip", NULL);

      for (int count = g_rand_int_range (random, 0, 14); count > 0; count--)
        ac_test_append (&list, words[round % 2][g_rand_int_range (random, 0, 8)],
                        ac_test_blob (""));
      check_nodes (list);
    }
}

static void
assert_follows (AcList *from, guint node, AcList *to, const char *folder)
{
  guint found = ac_tree_follow (ac_tree_get (from), from, node, ac_tree_get (to), to);
  g_autofree char *path =
      found != AC_NONE ? ac_node_dup_folder (&ac_tree_get (to)->nodes[found], to) : NULL;

  g_assert_cmpstr (path, ==, folder);
}

static void
test_follow (void)
{
  g_autoptr (AcList) list = list_of ("zip", "A/x A/y B/z");
  g_autoptr (GArray) first = ac_selection_new_range (0, 1);
  g_autoptr (GArray) both = ac_selection_new_range (0, 2);
  g_autoptr (AcList) moved = ac_lumps_move (list, first, NULL, "B/", AC_NONE, NULL);
  g_autoptr (AcList) renamed = ac_lumps_rename_folder (list, "A/", "B/C/", NULL);
  g_autoptr (AcList) removed = ac_lumps_remove (list, both);

  assert_follows (list, 0, moved, "A/");
  assert_follows (list, 0, renamed, "B/C/");
  assert_follows (list, 0, removed, NULL);
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/tree/folders", test_folders);
  g_test_add_func ("/tree/blocks", test_blocks);
  g_test_add_func ("/tree/depth", test_depth);
  g_test_add_func ("/tree/random", test_random);
  g_test_add_func ("/tree/follow", test_follow);
  return g_test_run ();
}
