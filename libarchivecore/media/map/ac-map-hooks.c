#include "media/map/ac-map-hooks.h"

#include "hooks/ac-convert.h"
#include "hooks/ac-hooks.h"

#include <glib/gi18n-lib.h>

void
ac_map_add_hooks (void)
{
  static const AcType map_data = { AC_TYPE_MAP_DATA, N_ ("Map data"), "lmp", AC_KIND_MAP };

  ac_hooks_add_type (&map_data, AC_HOOK_BUILT_IN);
}
