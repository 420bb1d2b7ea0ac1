#include "shell/ls-location.h"

#include "hooks/ac-hooks.h"

char *
ls_location_parse (const char *text)
{
  g_autofree char *typed = g_strstrip (g_strdup (text));
  g_autoptr (GFile) file = NULL;

  if (*typed == '\0')
    return NULL;
  /* A file on a mounted share is not native, but mostly has a path. */
  file = ac_is_url (typed) ? g_file_new_for_uri (typed) : g_file_parse_name (typed);
  return g_file_peek_path (file) != NULL ? g_file_get_path (file) : g_steal_pointer (&typed);
}
