#include "model/ac-url.h"

char *
ac_url_without_password (const char *location)
{
  const char *host = location + strcspn (location, ":/"), *colon, *end, *at;

  if (!g_str_has_prefix (host, "://"))
    return g_strdup (location);
  host += 3;
  end = host + strcspn (host, "/?#");
  colon = host + strcspn (host, ":[/?#");
  at = g_strrstr_len (host, end - host, "@");
  /* By hand, as GUri rejects the addresses that errors are about, such as one whose password has a
   * bare slash. What follows the colon is then no port. */
  if (at == NULL && *colon == ':' && colon + 1 + strspn (colon + 1, G_CSET_DIGITS) < end)
    at = strrchr (host, '@');
  if (*colon != ':' || at == NULL || at < colon)
    return g_strdup (location);
  return g_strdup_printf ("%.*s%s", (int) (colon - location), location, at);
}
