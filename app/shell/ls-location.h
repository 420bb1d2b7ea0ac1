#pragma once

#include <glib.h>

/* The path or URL that the user typed, reading "~/" and "file://" as a file chooser does. NULL if
 * nothing was typed. */
char *ls_location_parse (const char *text);
