/* Which lumps Kart takes for a character's sprites, and how it reads their names. */
#pragma once

#include "game/ac-names.h"
#include "game/ac-sprite-name.h"

/* Fills in the prefix and the poses that are well named. Returns whether the whole name is. */
gboolean ac_run_sprite_parse (const char *short_name, AcSpriteName *sprite);
/* The entries from `first` on that share its first four letters. */
AcRange ac_run_find (AcList *list, guint first);
/* Where objects' sprites are looked for. In a WAD with no start marker, that is from the first lump
 * on. */
AcRange ac_run_find_sprites (AcList *list);
/* The S_SKIN that the entry's group follows, or AC_NONE. Reads no lump data. */
guint ac_run_skin_find (AcList *list, guint index);

static inline gboolean
ac_run_skin_holds (AcList *list, guint index)
{
  return ac_run_skin_find (list, index) != AC_NONE;
}
