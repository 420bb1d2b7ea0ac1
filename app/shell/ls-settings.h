#pragma once

#include "game/ac-game.h"

/* The settings of data/org.lumpsmith.Lumpsmith.NAME.gschema.xml, whose schema id is
 * org.lumpsmith.Lumpsmith.NAME; or the window's own for NULL. Lent for good, and from any thread.
 */
GSettings *ls_settings_get (const char *name);

/* One item of a key of the window's that holds lists of paths by name. NULL stands for no item. */
GStrv ls_settings_dup_paths (const char *key, const char *item);
void ls_settings_set_paths (const char *key, const char *item, const char *const *paths);

/* The archives opened lately, newest first. */
GStrv ls_recent_dup (void);
/* Puts a location first; or, without `keep`, drops it. */
void ls_recent_note (const char *location, gboolean keep);
/* The folder that holds a location, fit to show. */
char *ls_location_dup_folder_label (const char *location);

/* The game that the user last picked for an archive, or NULL. `location` may be NULL. */
const AcGame *ls_recall_game (const char *location);
void ls_remember_game (const char *location, const AcGame *game);
/* The same for the game's main file, such as an IWAD. NULL stands for the usual one. */
char *ls_recall_main (const char *location);
void ls_remember_main (const char *location, const char *path);
/* Whether the user chose to have it checked for netgames. */
gboolean ls_recall_netgames (const char *location);
void ls_remember_netgames (const char *location, gboolean for_netgames);
