/* Addresses as they are shown and stored. */
#pragma once

#include <glib.h>

/* A copy of a path or URL, with no password in it. */
char *ac_url_without_password (const char *location);
