/* A TERRAIN or BRIGHT lump as Ring Racers reads it. Both tie textures to something else: the first
 * to a kind of ground, and the second to the texture that says where they glow. */
#pragma once

#include "media/text/ac-text.h"

typedef struct
{
  AcWord texture;
  AcWord target;
} AcTerrainLink;

/* A Terrain, Splash, Footstep or Overlay. */
typedef struct
{
  AcWord kind;
  AcWord name;
  AcSpan span;               /* from its first word to its closing brace */
  guint first_word, n_words; /* its keys and values, in turn */
} AcTerrainBlock;

typedef struct
{
  GArray *links;     /* AcTerrainLink, in order */
  GArray *blocks;    /* AcTerrainBlock */
  GArray *words;     /* AcWord: those of all blocks */
  AcTextError error; /* the rest of the lump is ignored */
  GStringChunk *pool;
} AcTerrain;

AcTerrain *ac_terrain_read (GBytes *text);
/* A BRIGHT lump, which has nothing but links that start with "Texture". */
AcTerrain *ac_terrain_read_bright (GBytes *text);
void ac_terrain_free (AcTerrain *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcTerrain, ac_terrain_free)
