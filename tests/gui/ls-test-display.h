#pragma once

/* Starts an X server that ends with this process, unless it has one, and points GTK at it and away
 * from the user's desktop and settings. */
void ls_test_start_display (void);
