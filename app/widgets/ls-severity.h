#pragma once

#include <gtk/gtk.h>

/* Makes `icon` the sign of an error or of a warning, with its colour and its name. */
void ls_show_severity (GtkImage *icon, gboolean is_error);
