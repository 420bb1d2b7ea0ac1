/* A dialog for choosing a picture of the archive or the game, by its name or its look. */
#pragma once

#include "shell/ls-dialogs.h"
#include "shell/ls-tab.h"

/* `kind` is as for ac_textures_dup_choices(). `owner` is a widget, which `chosen` gets with the
 * name, and with NULL for its data. */
void ls_pick_picture (gpointer owner, LsTab *tab, const char *title, AcNameKind kind,
                      LsTextFunc chosen);
