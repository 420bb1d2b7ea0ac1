#include "widgets/ls-severity.h"

#include <glib/gi18n.h>

void
ls_show_severity (GtkImage *icon, gboolean is_error)
{
  gtk_image_set_from_icon_name (icon, is_error ? "ls-error-symbolic" : "ls-warning-symbolic");
  gtk_widget_set_css_classes (GTK_WIDGET (icon),
                              (const char *[]){ is_error ? "error" : "warning", NULL });
  gtk_accessible_update_property (GTK_ACCESSIBLE (icon), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  is_error ? _ ("Error") : _ ("Warning"), -1);
}
