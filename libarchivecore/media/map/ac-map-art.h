/* The pictures and names that a map is drawn with. Never changed once it is shared. */
#pragma once

#include "media/picture/ac-picture.h"

/* Premultiplied 0xAARRGGBB. */
typedef struct
{
  guint width;
  guint height;
  guint32 *pixels;
} AcMapTileLevel;

/* A picture, and then copies of it that are each half as large, down to one pixel. */
typedef struct
{
  guint n_levels;
  AcMapTileLevel levels[];
} AcMapTile;

AcMapTile *ac_map_tile_new (const AcPicture *picture);
void ac_map_tile_free (AcMapTile *self);
/* The copy to draw from when a pixel of the picture is `scale` pixels wide. */
const AcMapTileLevel *ac_map_tile_pick (const AcMapTile *self, double scale);

/* What the things of one type look like. Any member may be NULL. */
typedef struct
{
  char *name;   /* fit to show */
  char *sprite; /* "RING" */
  guint frame;
  AcMapTile *tile;
} AcThingLook;

typedef struct
{
  GHashTable *flats;  /* name -> AcMapTile, or NULL for one that is missing */
  GPtrArray *floors;  /* for each sector its flat, lent by `flats`; empty if none were loaded */
  GHashTable *things; /* type -> AcThingLook */
} AcMapArt;

AcMapArt *ac_map_art_new (void);
AcMapArt *ac_map_art_ref (AcMapArt *self);
void ac_map_art_unref (AcMapArt *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcMapArt, ac_map_art_unref)

/* NULL for a type that the map lacks. `self` may be NULL. */
const AcThingLook *ac_map_art_get_thing (const AcMapArt *self, guint type);
