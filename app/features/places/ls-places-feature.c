/* Moving about an archive: open lumps, two panes, back and forward, and Go to Lump. */
#include "features/places/ls-places.h"

#include "shell/ls-tab-private.h"

static void
go_back (LsTab *tab)
{
  ls_places_travel (ls_places_get (tab), FALSE);
}

static void
go_forward (LsTab *tab)
{
  ls_places_travel (ls_places_get (tab), TRUE);
}

static void
turn (LsTab *tab, int step)
{
  LsPlaces *places = ls_places_get (tab);
  guint count = places->open->len;
  guint now = ls_places_find_open (places, ls_places_get_current (places).id);

  if (count > 0)
    ls_places_go (tab, g_array_index (places->open, LsSpot,
                                      now == AC_NONE ? count - 1 : (now + count + step) % count)
                           .id);
}

static void
next_lump (LsTab *tab)
{
  turn (tab, 1);
}

static void
previous_lump (LsTab *tab)
{
  turn (tab, -1);
}

static void
close_lump (LsTab *tab)
{
  LsPlaces *places = ls_places_get (tab);

  ls_places_close (places, ls_places_get_current (places).id);
}

static void
other_pane (LsTab *tab)
{
  LsViewer *viewer;

  if (tab->other_pane == NULL)
    ls_tab_toggle_split (tab);
  else
    ls_tab_swap_panes (tab);
  viewer = ls_tab_get_viewer (tab);
  if (viewer == NULL || !gtk_widget_grab_focus (GTK_WIDGET (viewer)))
    gtk_widget_grab_focus (GTK_WIDGET (tab));
}

static void
set_up_window (LsWindow *window)
{
  g_signal_connect (window, "quitting", G_CALLBACK (ls_last_places_store), NULL);
}

static const LsAction actions[] = {
  { "reopen", N_ ("Reopen Last Archives"), NULL, LS_MENU_NONE,
    .activate_window = ls_last_places_reopen },
  { "go-to-lump", N_ ("Go to _Lump…"), "<Control>p", LS_MENU_GO, .activate = ls_go_to_lump },
  { "back", N_ ("_Back"), "<Alt>Left", LS_MENU_GO, .activate = go_back },
  { "forward", N_ ("_Forward"), "<Alt>Right", LS_MENU_GO, .activate = go_forward },
  { "next-lump", N_ ("_Next Open Lump"), "<Alt>Page_Down", LS_MENU_GO, .activate = next_lump },
  { "previous-lump", N_ ("_Previous Open Lump"), "<Alt>Page_Up", LS_MENU_GO,
    .activate = previous_lump },
  { "close-lump", N_ ("_Close Lump"), "<Control>F4", LS_MENU_GO, .activate = close_lump },
  { "other-pane", N_ ("_Other Side"), "<Control>F6", LS_MENU_GO, .activate = other_pane },
  { "split", N_ ("Side b_y Side"), "<Control>4", LS_MENU_VIEW, .activate = ls_tab_toggle_split },
  { 0 },
};

const LsFeature ls_places_feature = {
  .actions = actions,
  .setup_window = set_up_window,
  .setup_tab = ls_places_set_up,
};
