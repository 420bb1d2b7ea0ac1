#include "edits/ac-template.h"

#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

const AcTemplate *
ac_template_find (const char *id, GError **error)
{
  g_autofree char *shown = ac_name_to_display (id);
  g_autoptr (GString) ids = g_string_new (NULL);

  for (const AcTemplate *next = ac_game_get_default ()->templates; next->id != NULL; next++)
    {
      if (g_str_equal (next->id, id))
        return next;
      g_string_append_printf (ids, "%s%s",
                              ids->len == 0        ? ""
                              : next[1].id != NULL ? ", "
                                                   : _ (" or "),
                              next->id);
    }
  ac_fail (error, AC_ERROR_NOT_FOUND, _ ("There is no template “%s”: choose %s"), shown, ids->str);
  return NULL;
}

AcList *
ac_template_build (const char *id, GError **error)
{
  const AcTemplate *found = ac_template_find (id, error);

  return found != NULL ? found->build (found, error) : NULL;
}

gboolean
ac_template_check_game (const AcGame *game, GError **error)
{
  const char *wanted = ac_game_get_default ()->label;

  return game->templates != NULL || game == ac_game_get_plain ()
         || ac_fail (error, AC_ERROR_UNSUPPORTED,
                     _ ("The templates are for %s, and %s cannot load them. Choose %s as the game"),
                     wanted, _ (game->label), wanted);
}
