/* Bringing what a Doom map needs into another archive. */
#pragma once

#include "media/text/ac-zdoom-script.h"
#include "profiles/doom/ac-doom-world.h"

typedef struct
{
  AcMapMove *move;
  AcDoomWorld *from, *to;  /* as they were before the move */
  AcTextureTables *tables; /* the destination's, as they grow; NULL if it has none to add to */
  GArray *animations;      /* AcAnimDef to add */
  GString *definitions;    /* for GZDoom's TEXTURES */
  GString *animdefs;
  GPtrArray *added[AC_N_SECTIONS];
  GHashTable *names[AC_N_NAME_KINDS]; /* old -> new, for each that has been seen to */
  GHashTable *taken;
  GError *error;
} AcDoomMove;

/* Each gives the name under which the destination will have it, which lasts as long as `self`. */
const char *ac_doom_bring_surface (AcDoomMove *self, const char *name, gboolean is_flat);
const char *ac_doom_bring_lump (AcDoomMove *self, AcNameKind kind, const char *name);
/* Adds the lump under that name, whatever the destination has. */
void ac_doom_add_lump (AcDoomMove *self, AcNameKind kind, AcDefinition found, const char *name);
/* Adds to `animdefs` what GZDoom's ANIMDEFS says of the walls and flats that have been seen to. */
void ac_doom_bring_animdefs (AcDoomMove *self);
/* Puts all that has been brought into the destination. */
gboolean ac_doom_store_brought (AcDoomMove *self, GError **error);
gboolean ac_doom_is_same_lump (AcDefinition a, AcDefinition b);
