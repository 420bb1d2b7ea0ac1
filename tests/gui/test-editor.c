/* The main job from start to finish, in the real window. Other people's programs read the files. */
#include "ls-test.h"
#include "widgets/ls-audio.h"

#define ORANGE_RGBA 0xff8000ff

/* Roughly, since what lies under a sprite's ground line is tinted. */
static gboolean
shows_orange (void)
{
  cairo_surface_t *surface = ls_test_render (ls_tab_get_viewer (ls_test_tab ()));
  gsize count = (gsize) cairo_image_surface_get_stride (surface) / 4
                * cairo_image_surface_get_height (surface);
  const guint32 *pixels = (const guint32 *) (gconstpointer) cairo_image_surface_get_data (surface);
  gboolean found = FALSE;

  for (gsize i = 0; i < count; i++)
    found |=
        (pixels[i] & 0xc000c0) == 0xc00000 && ABS ((int) (pixels[i] >> 8 & 0xff) - 0x80) < 0x10;
  cairo_surface_destroy (surface);
  return found;
}

static const char *
write_picture (const char *name)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 24, 24);

  gdk_pixbuf_fill (pixbuf, ORANGE_RGBA);
  g_assert_true (gdk_pixbuf_save (pixbuf, ac_test_path (name), "png", NULL, NULL));
  return ac_test_path (name);
}

static gboolean
was_heard (void)
{
  g_autoptr (GBytes) bytes =
      ls_audio_is_open () ? ac_test_read (g_getenv ("SDL_DISKAUDIOFILE")) : g_bytes_new (NULL, 0);
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  while (size > 0 && data[size - 1] == 0)
    size--;
  return size > 0;
}

static void
play (const char *path)
{
  ls_audio_close ();
  ls_test_select (path);
  ls_test_keys ("Return");
  ls_test_wait (was_heard ());
}

static void
rename_to (const char *name)
{
  ls_test_keys ("F2");
  ls_test_type (name);
  ls_test_keys ("Return");
}

/* Reads a WAD by the format's definition: each lump's name and checksum, from `first` on. */
static const char *
describe_lumps (const char *path, const char *first, guint count)
{
  g_autoptr (GBytes) bytes = ac_test_read (path);
  g_autoptr (GString) text = g_string_new (NULL);
  const char *wad = g_bytes_get_data (bytes, NULL);
  guint32 header[3], record[2];

  memcpy (header, wad, sizeof header);
  for (guint i = 0; i < GUINT32_FROM_LE (header[1]) && count > 0; i++)
    {
      const char *at = wad + GUINT32_FROM_LE (header[2]) + 16 * i;
      g_autofree char *sum = NULL;

      if (text->len == 0 && strncmp (at + 8, first, 8) != 0)
        continue;
      memcpy (record, at, sizeof record);
      sum = g_compute_checksum_for_data (G_CHECKSUM_MD5,
                                         (const guchar *) wad + GUINT32_FROM_LE (record[0]),
                                         GUINT32_FROM_LE (record[1]));
      g_string_append_printf (text, "%.8s %s\n", at + 8, sum);
      count--;
    }
  g_assert_cmpuint (count, ==, 0);
  return ac_test_intern (text->str);
}

static void
export_map (const char *path)
{
  ls_test_select (path);
  ls_test_will_choose (ac_test_path ("exported.wad"), NULL);
  ls_test_action ("export-map");
  g_assert_cmpstr (describe_lumps (ac_test_path ("exported.wad"), "MAP01", 11), ==,
                   describe_lumps (AC_TEST_FREEDOOM, "MAP01", 11));
}

static void
test_pk3 (void)
{
  ac_test_write ("mod/Lua/main.lua", "print(1)\n", -1);
  ac_test_write ("mod/Sounds/keep", "", 0);
  ac_test_write ("mod/Maps/keep", "", 0);
  ac_test_output ("sox", "-n", "-r", "22050", "-b", "16", "mod/Sounds/DSBEEP.wav", "synth", "0.2",
                  "sine", "440", NULL);
  ac_test_output ("lump", "map", "export", AC_TEST_FREEDOOM, "MAP01", "mod/Maps/MAP01.wad", NULL);
  ac_test_output ("sh", "-c", "cd mod && zip -qr ../mod.pk3 Lua Sounds Maps -x '*/keep'", NULL);

  ls_test_set_base (AC_TEST_FREEDOOM);
  ls_test_will_choose (ac_test_path ("mod.pk3"), NULL);
  ls_test_keys ("ctrl+o");
  ls_test_action ("game::srb2");
  play ("Sounds/DSBEEP.wav");

  ls_test_will_choose (write_picture ("BALLA0.png"), NULL);
  ls_test_keys ("ctrl+shift+i");
  g_assert_cmpstr (ls_tab_get_context (ls_test_tab ())->entry->name, ==, "Sprites/BALLA0.png");
  ls_test_wait (shows_orange ());

  rename_to ("ORBSA0");
  rename_to ("OOPSA0");
  ls_test_keys ("ctrl+z");
  ls_test_keys ("ctrl+s");
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (ls_test_window ())), ==, "mod.pk3");

  ac_test_output ("unzip", "-q", "mod.pk3", "-d", "saved", NULL);
  ac_test_output ("cmp", "saved/Sprites/ORBSA0.png", "BALLA0.png", NULL);
  ac_test_output ("diff", "-r", "-x", "keep", "-x", "Sprites", "saved", "mod", NULL);
  export_map ("Maps/MAP01.wad");
}

static void
test_wad (void)
{
  const char *listing;

  ac_test_output ("install", "-m644", AC_TEST_FREEDOOM, "doom2.wad", NULL);
  ls_test_open (ac_test_path ("doom2.wad"));
  play ("DSPISTOL");

  ls_test_will_choose (write_picture ("BALLA0.png"), NULL);
  ls_test_keys ("ctrl+shift+i");
  ls_test_wait (shows_orange ());
  rename_to ("ORBSA0");
  ls_test_select ("TITLEPIC");
  ls_test_keys ("Delete");
  ls_test_keys ("ctrl+z");
  ls_test_keys ("ctrl+s");

  listing = ac_test_output ("/usr/games/deutex", "-wadir", "doom2.wad", NULL);
  ac_assert_contains (listing, "TITLEPIC");
  ac_assert_contains (listing, "ORBSA0");
  g_assert_true (strstr (listing, "\nS_START") < strstr (listing, "ORBSA0"));
  g_assert_true (strstr (listing, "ORBSA0") < strstr (listing, "\nS_END"));
  g_assert_cmpstr (describe_lumps (ac_test_path ("doom2.wad"), "MAP01", 500), ==,
                   describe_lumps (AC_TEST_FREEDOOM, "MAP01", 500));
  export_map ("MAP01");
}

static void
test_typing (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "other.txt", "other", NULL);

  ls_test_open (ac_test_save (list, "mod.pk3"));
  ls_test_keys ("ctrl+n");
  ls_test_answer_text ("notes.txt");
  ls_test_type ("hi");
  ls_test_select ("other.txt");
  ls_test_action ("undo");
  g_assert_cmpstr (ac_test_text (ls_test_list (), "notes.txt"), ==, "");
  ls_test_action ("redo");
  ls_test_action ("save");
  g_assert_cmpstr (ac_test_output ("unzip", "-p", "mod.pk3", "notes.txt", NULL), ==, "hi");
}

static gboolean
wait_for_go (LsContext *context, gpointer go, GCancellable *cancellable, GError **error)
{
  return g_async_queue_pop (go) != NULL;
}

static void
rename_window (LsTab *tab, gpointer data)
{
  gtk_window_set_title (GTK_WINDOW (ls_tab_get_window (tab)), "ended");
}

static gboolean
count_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer frames)
{
  return ++*(guint *) frames < 3;
}

static void
test_frames_outlast_a_stuck_preview (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "a.txt", "a", NULL);
  g_autoptr (GAsyncQueue) go = g_async_queue_new ();
  LsTab *tab = ls_test_open (ac_test_save (list, "mod.pk3"));
  GtkWindow *window = GTK_WINDOW (ls_test_window ());
  guint frames = 0;

  ls_tab_run_frame_job (tab, NULL, wait_for_go, rename_window, go, NULL);
  gtk_widget_add_tick_callback (GTK_WIDGET (tab), count_frame, &frames, NULL);
  ls_test_wait (frames == 3);
  g_assert_cmpstr (gtk_window_get_title (window), ==, "mod.pk3");
  g_async_queue_push (go, go);
  ls_test_idle ();
  g_assert_cmpstr (gtk_window_get_title (window), ==, "ended");
}

static gboolean
shows_window_named (const char *name)
{
  g_autoptr (AcTestRun) run = ac_test_run ("xdotool", "search", "--name", name, NULL);

  return run->status == 0;
}

/* As `./dev run` starts it: with nothing installed, and nothing set up for it. */
static void
test_runs_from_the_build_folder (void)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_autoptr (GSubprocess) editor = NULL;

  g_subprocess_launcher_unsetenv (launcher, "GSETTINGS_SCHEMA_DIR");
  g_subprocess_launcher_unsetenv (launcher, "LUMPSMITH_PLUGIN_PATH");
  g_subprocess_launcher_unsetenv (launcher, "XDG_DATA_DIRS");
  for (const char *const *name =
           (const char *const[]){ "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                  "XDG_STATE_HOME", "XDG_RUNTIME_DIR", NULL };
       *name != NULL; name++)
    g_subprocess_launcher_setenv (launcher, *name, ac_test_path (""), TRUE);
  editor = g_subprocess_launcher_spawn (launcher, NULL, g_getenv ("LUMPSMITH"), "--sample", NULL);
  ls_test_wait (shows_window_named ("sample.pk3") || g_subprocess_get_identifier (editor) == NULL);
  g_assert_nonnull (g_subprocess_get_identifier (editor));
  g_subprocess_force_exit (editor);
  g_assert_true (g_subprocess_wait (editor, NULL, NULL));
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = g_dir_make_tmp ("lumpsmith-audio-XXXXXX", NULL);
  g_autofree char *device = g_build_filename (folder, "device.raw", NULL);
  int status;

  g_setenv ("SDL_AUDIODRIVER", "disk", TRUE);
  g_setenv ("SDL_DISKAUDIOFILE", device, TRUE);
  ls_test_init (&argc, &argv);
  ls_test_add ("/editor/pk3", test_pk3);
  ls_test_add ("/editor/wad", test_wad);
  ls_test_add ("/editor/typing", test_typing);
  ls_test_add ("/editor/frames-outlast-a-stuck-preview", test_frames_outlast_a_stuck_preview);
  ls_test_add ("/editor/runs-from-the-build-folder", test_runs_from_the_build_folder);
  status = ls_test_run ();

  ls_audio_close ();
  remove (device);
  remove (folder);
  return status;
}
