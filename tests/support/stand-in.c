/* Stands in for a game or an editor, under any name. Beside itself it leaves NAME.copy, a copy of
 * the last temporary file that it was given, and then NAME.arguments, with one on each line. A last
 * argument of "fail" or "wait" makes it do that. */
#include <glib.h>

static void
leave (const char *program, const char *extension, const char *data, gsize size)
{
  gsize length = strlen (program) - (g_str_has_suffix (program, ".exe") ? strlen (".exe") : 0);
  g_autofree char *path = g_strdup_printf ("%.*s.%s", (int) length, program, extension);

  g_assert_true (g_file_set_contents (path, data, (gssize) size, NULL));
}

int
main (int argc, char **argv)
{
  g_autoptr (GString) arguments = g_string_new (NULL);
  g_autofree char *data = NULL;
  const char *file = "";
  gsize size;

  for (int i = 1; i < argc; i++)
    {
      g_string_append_printf (arguments, "%s\n", argv[i]);
      if (g_path_is_absolute (argv[i]) && strstr (argv[i], G_DIR_SEPARATOR_S "lumpsmith-") != NULL)
        file = argv[i];
    }
  if (g_file_get_contents (file, &data, &size, NULL))
    leave (argv[0], "copy", data, size);
  leave (argv[0], "arguments", arguments->str, arguments->len);

  if (g_str_equal (argv[argc - 1], "wait"))
    g_usleep (100UL * G_USEC_PER_SEC);
  if (!g_str_equal (argv[argc - 1], "fail"))
    return 0;
  g_printerr ("WARNING: %s|Lua/a.lua:2: oops\n", file);
  g_print ("no display\n");
  return 3;
}
