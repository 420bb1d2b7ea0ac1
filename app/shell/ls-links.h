/* The question whether a folder project's links may lead out of it. */
#pragma once

#include "formats/ac-folder-links.h"

/* Allows the links that the user agreed to in earlier runs. */
void ls_links_recall (void);
/* Asks about the links that `error` carries, and on a yes calls `retry` with `owner` and `data`.
 * With no `retry`, the user is told to try again. `data` is freed either way. */
void ls_links_ask (gpointer owner, const GError *error, GFunc retry, gpointer data,
                   GDestroyNotify free_data);
