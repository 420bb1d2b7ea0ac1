#pragma once

#include <glib.h>

/* Registers the built-in hooks and reads the plug-ins' manifests. Call it before anything else. */
void ac_init (void);
/* For the top of main(): sets up the language, input and output. Returns the arguments, for
 * g_option_context_parse_strv(). */
GStrv ac_init_program (char **argv);
