#include "window/ls-location.h"

#include "hooks/ac-hooks.h"

char *
ls_location_parse (const char *text)
{
  g_autofree char *typed = g_strstrip (g_strdup (text));
  g_autoptr (GFile) file = NULL;

  if (*typed == '\0')
    return NULL;
  if (!ac_is_url (typed) || g_str_has_prefix (typed, "file:"))
    file = g_file_parse_name (typed);
  return file != NULL && g_file_is_native (file) ? g_file_get_path (file)
                                                 : g_steal_pointer (&typed);
}
