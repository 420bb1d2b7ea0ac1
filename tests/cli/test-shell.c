/* The man pages and the bash completion. */
#include "ac-test.h"

static const char *
source_file (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "data", "shell", name, NULL);
}

static const char *
render (const char *page)
{
  g_autoptr (AcTestRun) run =
      ac_test_run ("env", "MANWIDTH=200", "man", "--warnings", "-E", "UTF-8", "-l", page, NULL);

  g_assert_cmpint (run->status, ==, 0);
  g_assert_cmpstr (run->err, ==, "");
  return ac_test_intern (run->out);
}

static void
test_man_pages (void)
{
  const char *page = render (g_test_get_filename (G_TEST_BUILT, "data", "shell", "lump.1", NULL));

  ac_assert_contains (page, "lump map export ARCHIVE MAP OUT");
  ac_assert_contains (page, "--level=LEVEL");
  ac_assert_contains (render (source_file ("lumpsmith.1")), "--select");
}

/* Each command is in the manual too. */
static void
test_manual_is_complete (void)
{
  g_autoptr (GBytes) bytes =
      ac_test_read (g_test_get_filename (G_TEST_DIST, "docs", "lump.md", NULL));
  g_auto (GStrv) lines = g_strsplit (ac_test_output ("lump", "--help", NULL), "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    if (g_str_has_prefix (*line, "  "))
      {
        g_autofree char *command = g_strndup (*line + 2, 16);
        g_autofree char *quoted = g_strconcat ("`", g_strchomp (command), NULL);

        ac_assert_contains (g_bytes_get_data (bytes, NULL), quoted);
      }
}

static const char *
complete (const char *line)
{
  return ac_test_output (
      "bash", "-c",
      "source \"$0\"; read -ra COMP_WORDS <<<\"$1\"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _lump \"$LUMP\"; echo \"${COMPREPLY[*]}\"",
      source_file ("lump.bash"), line, NULL);
}

static void
test_completion (void)
{
  g_autoptr (AcList) list =
      ac_test_list ("zip", "Lua/a b", "", "Lua/$(touch x)", "", "other", "", NULL);

  ac_test_save (list, "a.pk3");
  g_assert_cmpstr (complete ("lump ver"), ==, "verify\n");
  g_assert_cmpstr (complete ("lump map ex"), ==, "export\n");
  g_assert_cmpstr (complete ("lump map import --re"), ==, "--replace\n");
  g_assert_cmpstr (complete ("lump pack --level b"), ==, "best\n");
  g_assert_cmpstr (complete ("lump cat a.pk3 L"), ==, "Lua/a\\ b Lua/\\$\\(touch\\ x\\)\n");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/shell/man-pages", test_man_pages);
  g_test_add_func ("/shell/manual-is-complete", test_manual_is_complete);
  g_test_add_func ("/shell/completion", test_completion);
  return g_test_run ();
}
