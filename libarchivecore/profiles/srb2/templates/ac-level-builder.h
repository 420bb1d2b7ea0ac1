/* Turns outlines into a binary map with nodes, for the levels that the templates hold. */
#pragma once

#include "model/ac-list.h"

typedef struct
{
  gint16 floor;
  gint16 ceiling;
  const char *floor_flat;
  const char *ceiling_flat;
  guint16 light;
  guint16 special;
} AcLevelSector;

typedef struct
{
  int x;
  int y;
} AcLevelPoint;

typedef struct AcLevelBuilder AcLevelBuilder;

AcLevelBuilder *ac_level_builder_new (void);
void ac_level_builder_free (AcLevelBuilder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcLevelBuilder, ac_level_builder_free)

/* Adds a sector with a clockwise outline, wholly inside sector `around` (AC_NONE for the outer
 * wall), and returns its number. Lines must be level, upright or at 45 degrees, between even
 * coordinates, so that the node builder cuts them at whole ones. */
guint ac_level_builder_add_sector (AcLevelBuilder *self, const AcLevelSector *sector, guint around,
                                   const char *wall, const AcLevelPoint *points, guint n_points);
void ac_level_builder_add_thing (AcLevelBuilder *self, guint type, AcLevelPoint at, guint angle);
/* A WAD that holds the map under `marker`. */
AcList *ac_level_builder_finish (AcLevelBuilder *self, const char *marker);
