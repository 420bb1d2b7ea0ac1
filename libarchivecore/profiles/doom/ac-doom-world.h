/* The walls, flats, animations and switches that a port has once it has loaded a stack. These
 * block.
 */
#pragma once

#include "index/ac-animations.h"
#include "index/ac-resolve.h"
#include "media/map/ac-map-data.h"
#include "media/picture/ac-texture-tables.h"
#include "profiles/doom/ac-doom.h"

typedef struct
{
  const AcGame *game;
  AcList *list;
  AcStack *stack;     /* the list over its base, and for GZDoom under the WADs that it holds */
  gboolean has_game;  /* an IWAD is among them */
  gboolean has_lists; /* and its maps are named like the add-on's, so it has the patches that are
                         meant */
  AcTextureTables *tables; /* NULL if one is damaged */
  GError *damage;
  GArray *animations; /* AcAnimDef */
  GArray *switches;   /* AcSwitch: those that this IWAD's game has */
  GPtrArray *flats;   /* their names, in the order of loading */
  GHashTable *last_flats;
} AcDoomWorld;

/* An IWAD is loaded alone, whatever `base` holds. */
AcDoomWorld *ac_doom_world_new (const AcGame *game, AcStack *base, AcList *list);
void ac_doom_world_free (AcDoomWorld *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcDoomWorld, ac_doom_world_free)

/* A wall or a flat. */
typedef struct
{
  AcDefinition found;   /* its list is NULL if there is none */
  AcTableTexture *wall; /* set if it is in `tables` */
} AcDoomSurface;

AcDoomSurface ac_doom_world_find (AcDoomWorld *self, const char *name, gboolean is_flat);
/* The lump for a texture's patch. GZDoom takes a path too. */
AcDefinition ac_doom_world_find_patch (AcDoomWorld *self, const char *name);
/* A name's place in the order that animations go by, or AC_NONE. */
guint ac_doom_world_find_place (AcDoomWorld *self, const char *name, gboolean is_flat);
/* The names of an animation's frames, in upper case; none if it does not play. */
GStrv ac_doom_world_dup_frames (AcDoomWorld *self, const AcAnimDef *animation);
/* The animation that plays for the name, or NULL. */
const AcAnimDef *ac_doom_world_find_animation (AcDoomWorld *self, const char *name,
                                               gboolean is_flat);
/* The switch that the wall is one side of, or NULL. */
const AcSwitch *ac_doom_world_find_switch (AcDoomWorld *self, const char *name);

/* A field of a map that names a wall or a flat. */
typedef struct
{
  char name[9];
  gboolean is_flat;
  gboolean may_be_other; /* the line's action takes a colour map or the like there too */
  AcElement element;
  AcMapField field;
} AcDoomUse;

/* A GArray of AcDoomUse. */
GArray *ac_doom_map_dup_uses (const AcGame *game, const AcMapData *map);
