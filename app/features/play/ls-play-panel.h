/* What the game has to say: its warnings, as links to lumps and lines, or all of its output. */
#pragma once

#include "play/ac-play.h"
#include "shell/ls-tab.h"

#define LS_TYPE_PLAY_PANEL (ls_play_panel_get_type ())
G_DECLARE_FINAL_TYPE (LsPlayPanel, ls_play_panel, LS, PLAY_PANEL, AdwBin)

GtkWidget *ls_play_panel_new (LsTab *tab);
/* `play` may be NULL. It is lent until the next call, which is also how the panel learns of more
 * output. */
void ls_play_panel_show (LsPlayPanel *self, AcPlay *play);
