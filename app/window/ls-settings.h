#pragma once

#include <gio/gio.h>

/* The settings of data/org.lumpsmith.Lumpsmith.NAME.gschema.xml, whose schema id is
 * org.lumpsmith.Lumpsmith.NAME; or the window's own for NULL. Lent for good, and from any thread.
 */
GSettings *ls_settings_get (const char *name);
