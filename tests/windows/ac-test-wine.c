/* Under Wine, the independent readers are Linux programs. Wine starts those, but can neither wait
 * for them nor give them pipes, so a shell script reports through files. */
#include "ac-test-wine.h"

#include "model/ac-os-win32.h"

static gboolean
append_linux_path (const GMatchInfo *match, GString *result, gpointer user_data)
{
  g_autofree char *path = g_match_info_fetch (match, 1);

  g_string_append (result, g_strdelimit (path, "\\", '/'));
  return FALSE;
}

/* Drive Z: is the root folder. */
static void
append_word (GString *script, const char *before, const char *word)
{
  g_autoptr (GRegex) paths = g_regex_new ("\\bZ:([\\\\/][^'\"\n]*)", G_REGEX_RAW, 0, NULL);
  g_autofree char *changed =
      g_regex_replace_eval (paths, word, -1, 0, 0, append_linux_path, NULL, NULL);
  g_autofree char *quoted = g_shell_quote (changed);

  g_string_append_printf (script, "%s%s", before, quoted);
}

static char *
read_and_remove (const char *stem, const char *extension, gsize *size)
{
  g_autofree char *path = g_strconcat (stem, extension, NULL);
  char *text = NULL;

  if (g_file_get_contents (path, &text, size, NULL))
    ac_os_remove (path, NULL);
  return text;
}

AcTestRun *
ac_test_run_on_linux (const char *const *argv, const char *const *variables)
{
  g_autofree char *unique = g_uuid_string_random (), *status = NULL, *line = NULL;
  g_autofree char *stem = g_build_filename (g_get_tmp_dir (), unique, NULL);
  g_autoptr (GString) script = g_string_new (NULL);
  AcTestRun *run = g_new0 (AcTestRun, 1);
  STARTUPINFOA startup = { sizeof startup };
  PROCESS_INFORMATION process;
  gsize size;

  append_word (script, "stem=", stem);
  append_word (script, "\nexport LUMP=", g_getenv ("LUMP_FROM_LINUX"));
  for (guint i = 0; variables[i] != NULL; i += 2)
    {
      g_string_append_printf (script, " %s=", variables[i]);
      append_word (script, "", variables[i + 1]);
    }
  append_word (script, "\ncd ", ac_test_path (""));
  g_string_append (script, "\nenv");
  for (guint i = 0; argv[i] != NULL; i++)
    append_word (script, " ",
                 g_str_equal (argv[i], g_getenv ("LUMP")) ? g_getenv ("LUMP_FROM_LINUX") : argv[i]);
  g_string_append (script, " </dev/null >$stem.out 2>$stem.err\n"
                           "echo $? >$stem.part; rm $stem; mv $stem.part $stem.status\n");
  g_assert_true (g_file_set_contents_full (stem, script->str, -1, 0, 0600, NULL));

  line = g_strconcat ("sh ", g_strdelimit (stem, "\\", '/') + strlen ("Z:"), NULL);
  g_assert_true (
      CreateProcessA ("Z:\\bin\\sh", line, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &process));
  while ((status = read_and_remove (stem, ".status", NULL)) == NULL)
    g_usleep (5000);

  run->status = (int) g_ascii_strtoll (status, NULL, 10);
  run->err = read_and_remove (stem, ".err", NULL);
  run->out = read_and_remove (stem, ".out", &size);
  run->output = g_bytes_new (run->out, size);
  return run;
}
