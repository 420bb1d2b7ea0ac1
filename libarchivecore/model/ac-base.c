#include "model/ac-base.h"

#include "model/ac-name.h"
#include "model/ac-url.h"

GQuark
ac_error_quark (void)
{
  return g_quark_from_static_string ("archivecore-error");
}

gboolean
ac_fail (GError **error, AcError code, const char *format, ...)
{
  va_list args;

  if (error == NULL)
    return FALSE;
  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (AC_ERROR, code, format, args));
  va_end (args);
  return FALSE;
}

gboolean
ac_fail_at (GError **error, const char *name)
{
  g_autofree char *bare = ac_url_without_password (name), *shown = ac_name_to_display (bare);

  g_prefix_error (error, "%s: ", shown);
  return FALSE;
}

gboolean
ac_fail_at_lump (GError **error, const char *name)
{
  if (error != NULL && *error != NULL && (*error)->domain == AC_ERROR)
    ac_fail_at (error, name);
  return FALSE;
}
