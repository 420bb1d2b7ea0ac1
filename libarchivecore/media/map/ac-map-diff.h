/* How two versions of a map differ. Map editors renumber records, so lines and things are matched
 * by where they lie: one that has moved is removed in one place and added in another. */
#pragma once

#include "media/map/ac-map-data.h"

typedef enum
{
  AC_MAP_SAME,
  AC_MAP_ADDED,
  AC_MAP_CHANGED,
  AC_MAP_REMOVED,
  AC_MAP_N_FATES
} AcMapFate;

/* Never changed once it is shared. */
typedef struct
{
  AcMapShape *old;
  AcMapShape *new;
  /* An AcMapFate for each of the shapes' lines and things. Index 0 is the old shape, in which only
   * what is removed is marked. */
  guint8 *lines[2];
  guint8 *things[2];
  guint8 *sectors; /* of the new shape */
  guint counts[AC_N_ELEMENT_KINDS][AC_MAP_N_FATES];
} AcMapDiff;

/* Blocks. */
AcMapDiff *ac_map_diff_new (AcMapShape *old, AcMapShape *new);
AcMapDiff *ac_map_diff_ref (AcMapDiff *self);
void ac_map_diff_unref (AcMapDiff *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcMapDiff, ac_map_diff_unref)

/* "2 lines, 1 thing": what has that fate; or NULL if nothing has. */
char *ac_map_diff_dup_summary (const AcMapDiff *self, AcMapFate fate);
/* The box around all that differs; FALSE if nothing does. */
gboolean ac_map_diff_locate (const AcMapDiff *self, AcMapPoint *min, AcMapPoint *max);
/* As 0xRRGGBB. */
guint32 ac_map_fate_get_colour (AcMapFate fate, gboolean dark);
