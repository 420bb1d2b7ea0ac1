/* What saving and closing a tab wait for, and what they tell the user. */
#pragma once

#include "shell/ls-tab.h"

/* Work on the tab's lumps that is done in other programs. */
typedef struct
{
  /* Asks for the edits that bring in what has been saved there. */
  void (*collect) (LsTab *tab);
  /* Once those are over, adds a reason (owned) for each save that is still outside. FALSE while the
   * user is being asked about one. */
  gboolean (*list_problems) (LsTab *tab, GPtrArray *problems);
} LsOutsideWork;

/* `work` is static, or NULL for none. */
void ls_tab_set_outside_work (LsTab *self, const LsOutsideWork *work);
/* In it, or in a tab within it. */
gboolean ls_tab_has_outside_work (LsTab *self);

/* On the outermost tab: says so if its file is one of the game's, and not unlocked. */
void ls_tab_show_lock (LsTab *self);
/* Lists the lumps that ac_list_merge() named. */
void ls_tab_tell_conflicts (LsTab *self, const char *heading, const char *reason,
                            const char *const *conflicts);
