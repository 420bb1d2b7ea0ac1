/* The game, port and IWAD of one archive: asking for them once, and keeping the answer. */
#include "shell/ls-tab-private.h"
#include "shell/ls-window-private.h"

#define BANNER "game"

gboolean
ls_tab_is_game_unknown (LsTab *self)
{
  return ls_tab_get_root (self)->certainty == LS_GAME_UNKNOWN;
}

const char *const *
ls_tab_get_base_paths (LsTab *self)
{
  return ls_base_get_paths (ls_tab_get_root (self)->base);
}

void
ls_tab_pick_game (LsTab *self, const AcGame *game)
{
  LsTab *root = ls_tab_get_root (self);

  /* One game's main file is of no use to another. */
  if (ac_game_get_original (game) != ac_game_get_original (root->context->game))
    g_clear_pointer (&root->main_file, g_free);
  root->certainty = LS_GAME_PICKED;
  ls_tab_set_banner (root, BANNER, NULL, NULL, NULL);
  ls_remember_game (root->context->location, game);
  ls_remember_main (root->context->location, root->main_file);
  ls_tab_load_game (root, game);
}

gboolean
ls_tab_offer_game (LsTab *self, const AcGame *game)
{
  gboolean changes = self->context->game != game;

  if (self->parent != NULL || self->certainty == LS_GAME_PICKED
      || (!changes && self->certainty != LS_GAME_UNKNOWN))
    return FALSE;
  ls_tab_pick_game (self, game);
  return changes;
}

static void
on_main_chosen (gpointer tab, const char *const *paths, gpointer unused)
{
  LsTab *root = ls_tab_get_root (tab);

  g_free (root->main_file);
  root->main_file = g_strdup (paths[0]);
  ls_tab_pick_game (root, root->context->game);
}

void
ls_tab_pick_main (LsTab *self, gboolean ask)
{
  LsChooser chooser = { LS_CHOOSE_FILE, _ ("Choose the IWAD for This Archive"), "game",
                        .filter = _ ("Archives"), .extensions = ls_get_archive_extensions () };

  if (ask)
    ls_choose (self, &chooser, on_main_chosen, NULL, NULL);
  else
    on_main_chosen (self, (const char *const[]){ NULL }, NULL);
}

/* Closing the question leaves the game as it is, for good. */
static void
on_dismissed (LsTab *self)
{
  if (self->certainty == LS_GAME_UNKNOWN && self->window != NULL)
    ls_tab_pick_game (self, self->context->game);
}

void
ls_tab_recall_choices (LsTab *self)
{
  LsContext *context = self->context;
  g_autofree char *text = NULL;

  if (self->parent != NULL || context->location == NULL)
    return;
  if (ls_recall_game (context->location) != NULL)
    self->certainty = LS_GAME_PICKED;
  if (self->certainty == LS_GAME_PICKED || context->list->length == 0
      || !ls_list_hides_game (context->list))
    return;

  self->certainty = LS_GAME_UNKNOWN;
  text = g_strdup_printf (
      _ ("Which game is this for? Nothing in it tells. Close this to take it for %s."),
      _ (context->game->label));
  ls_tab_set_banner (self, BANNER, text, _ ("C_hoose Game"), "win.choose-game");
  ls_follow (g_object_get_data (G_OBJECT (self->banners), BANNER), "hide", on_dismissed, self);
}

void
ls_tab_pass_on_choices (LsTab *self, AcList *copy, const char *location)
{
  LsTab *root = ls_tab_get_root (self);
  const AcGame *game = root->context->game;

  if (root->certainty == LS_GAME_UNKNOWN)
    return;
  ls_remember_game (location, copy->format == root->context->list->format
                                  ? game
                                  : ac_game_choose_port (game, copy));
  ls_remember_main (location, root->main_file);
}
