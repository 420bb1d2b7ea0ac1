/* A new user's way in: choosing the game, the overview, the command palette and the manual. */
#include "features/help/ls-help.h"
#include "ls-test.h"

static void
open_sample (void)
{
  ls_test_action ("open-sample");
  ls_test_wait (ls_window_get_tab (ls_test_window ()) != NULL);
  ls_test_idle ();
  ls_test_action ("overview");
  ls_test_wait (ls_test_find_text (NULL, "What takes the space") != NULL);
}

static void
test_first_launch (void)
{
  ls_test_wait (ls_test_find_text (NULL, "First, show Lumpsmith your game") != NULL);
  ls_test_will_choose (AC_TEST_FREEDOOM, NULL);
  ls_test_action ("choose-game-files::doom");
  ls_test_wait (ls_test_find_text (NULL, "First, show Lumpsmith your game") == NULL);
}

static void
test_overview (void)
{
  static const char *const links[][2] = { { "lumpy", "Skins/Lumpy/S_SKIN" },
                                          { "O_FORGE.ogg", "Music/O_FORGE.ogg" } };

  open_sample ();
  for (guint i = 0; i < G_N_ELEMENTS (links); i++)
    {
      GtkWidget *link;

      ls_test_action ("overview");
      ls_test_wait (ls_test_find_text (NULL, "What takes the space") != NULL);
      link = ls_test_find_text (ls_tab_get_viewer (ls_test_tab ()), links[i][0]);
      g_signal_emit_by_name (gtk_widget_get_ancestor (link, GTK_TYPE_BUTTON), "clicked");
      ls_test_idle ();
      ac_assert_contains (ls_tab_get_context (ls_test_tab ())->entry->name, links[i][1]);
    }
  ls_test_action ("overview");
  ls_test_wait (ls_test_find_text (ls_tab_get_viewer (ls_test_tab ()), "Loads in") != NULL);
}

static void
find_command (const char *letters)
{
  ls_test_keys ("ctrl+k");
  ls_test_wait (ls_test_dialog () != NULL
                && gtk_widget_get_mapped (GTK_WIDGET (ls_test_dialog ())));
  ls_test_type (letters);
}

static void
test_commands (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", "b.txt", "b", "a.txt", "a", NULL);

  ls_test_open (ac_test_save (list, "mod.pk3"));
  find_command ("delete");
  g_assert_nonnull (ls_test_find_text (ls_test_dialog (), "select some lumps"));
  ls_test_keys ("Return");
  ls_test_keys ("Escape");
  ls_test_wait (ls_test_dialog () == NULL);

  find_command ("sort nam");
  ls_test_keys ("Return");
  ls_test_wait (g_str_equal (ac_test_names (ls_test_list ()), "a.txt b.txt"));
  ls_test_action ("undo");
  g_assert_cmpstr (ac_test_names (ls_test_list ()), ==, "b.txt a.txt");
}

static void
test_manual (void)
{
  g_autoptr (GRegex) link = g_regex_new ("href=\"#([^\"]*)\"", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *address = NULL, *door = NULL, *folder = NULL, *path = NULL;
  g_autofree char *leading = NULL, *manual = NULL;

  open_sample ();
  ls_test_select ("Music/O_FORGE.ogg");
  address = ls_manual_prepare (ls_test_window (), NULL);
  door = g_filename_from_uri (address, NULL, NULL);
  g_assert_true (g_file_get_contents (door, &leading, NULL, NULL));
  ac_assert_contains (leading, "url=manual.html#sound\"");

  folder = g_path_get_dirname (door);
  path = g_build_filename (folder, "manual.html", NULL);
  g_assert_true (g_file_get_contents (path, &manual, NULL, NULL));
  g_assert_nonnull (strstr (manual, "<section id=\"sound\">"));
  for (g_regex_match (link, manual, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *target = g_match_info_fetch (match, 1);
      g_autofree char *id = g_strdup_printf (" id=\"%s\"", target);

      if (strstr (manual, id) == NULL)
        g_test_fail_printf ("The manual links to %s, which it lacks", target);
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  ls_test_add ("/help/first-launch", test_first_launch);
  ls_test_add ("/help/overview", test_overview);
  ls_test_add ("/help/commands", test_commands);
  ls_test_add ("/help/manual", test_manual);
  return ls_test_run ();
}
