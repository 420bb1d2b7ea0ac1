/* Pictures from other programs. */
#pragma once

#include "model/ac-blob.h"

#include <gtk/gtk.h>

/* `file` is lent, and `extension` ("png") is static. */
typedef void (*LsPictureFileFunc) (gpointer owner, AcBlob *file, const char *extension);

/* FALSE if the clipboard holds none. `received` runs only while `owner`, a widget, is in a window.
 * A failure is shown. */
gboolean ls_clipboard_read_picture (gpointer owner, LsPictureFileFunc received);
