/* The user's choice of other programs: games and editors. */
#pragma once

#include "shell/ls-feature.h"

/* The value under `name` in the "games", "arguments" or "editors" setting; NULL if there is none.
 */
char *ls_programs_dup (const char *setting, const char *name);
/* NULL or "" removes it. */
void ls_programs_set (const char *setting, const char *name, const char *value);
/* Lets the user pick a program's file, and puts its command in `entry`. */
void ls_programs_browse (GtkEditable *entry);

/* Adds the Programs page. */
void ls_programs_add_preferences (AdwPreferencesWindow *window, AdwPreferencesPage *general);
