/* Which lumps Kart takes for a character's sprites, and how it reads their names. */
#pragma once

#include "game/ac-names.h"
#include "game/ac-sprite-name.h"

/* Fills in the prefix and the poses that are well named. Returns whether the whole name is. */
gboolean ac_kart_parse_sprite (const char *short_name, AcSpriteName *sprite);
/* The entries from `first` on that share its first four letters. */
AcRange ac_kart_find_group (AcList *list, guint first);
/* The S_SKIN that the entry's group follows, or AC_NONE. Reads no lump data. */
guint ac_kart_find_skin (AcList *list, guint index);

static inline gboolean
ac_kart_is_skin_sprite (AcList *list, guint index)
{
  return ac_kart_find_skin (list, index) != AC_NONE;
}
