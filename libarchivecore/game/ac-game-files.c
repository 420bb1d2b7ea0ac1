#include "game/ac-game-files.h"

#include "document/ac-storage.h"
#include "model/ac-os.h"

gboolean
ac_location_is_among (const char *location, const char *const *paths)
{
  g_autofree char *real = NULL;
  AcStamp own, other;

  if (paths == NULL || paths[0] == NULL || !ac_os_stamp_path (location, &own, NULL))
    return FALSE;
  real = ac_os_resolve (location);
  for (; *paths != NULL; paths++)
    {
      g_autofree char *base = ac_os_resolve (*paths);

      if (ac_os_stamp_path (*paths, &other, NULL)
          && (ac_stamp_is_same_file (&own, &other)
              || (g_str_has_prefix (real, base) && real[strlen (base)] == '/')))
        return TRUE;
    }
  return FALSE;
}

gboolean
ac_location_is_game_file (const char *location)
{
  g_auto (GStrv) named = ac_storage_dup_default_bases ();

  for (const AcGame *const *game = ac_game_list (); *game != NULL; game++)
    {
      g_auto (GStrv) installed = ac_game_find_installed (*game);

      if (ac_location_is_among (location, (const char *const *) installed))
        return TRUE;
    }
  return ac_location_is_among (location, (const char *const *) named);
}
