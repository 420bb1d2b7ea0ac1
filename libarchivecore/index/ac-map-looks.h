/* What a game makes of a map's numbers and names, for people to see. These block. */
#pragma once

#include "game/ac-maps.h"
#include "media/map/ac-map-art.h"
#include "media/map/ac-map-data.h"

/* What a profile knows. Either may be NULL. */
typedef struct AcMapWords
{
  /* Gives the name, sprite and frame of each type in `things`, as in AcMapArt, that it knows. */
  void (*name_things) (const AcGame *game, AcStack *stack, GHashTable *things);
  /* What a line's special does, or NULL. Static. */
  const char *(*describe_special) (const AcGame *game, guint special, AcMapFormat format);
} AcMapWords;

typedef enum
{
  AC_ART_NAMES = 0,
  AC_ART_FLOORS = 1 << 0,
  AC_ART_SPRITES = 1 << 1,
} AcArtParts;

/* Leaves out what the stack lacks, and fails only if cancelled. */
AcMapArt *ac_map_art_load (const AcGame *game, AcStack *stack, const AcMapShape *shape,
                           AcArtParts parts, GCancellable *cancellable, GError **error);

/* One line about an element. All of it is fit to show. */
typedef struct
{
  char *key;
  char *value;             /* NULL in a heading */
  char *meaning;           /* or NULL */
  AcElement target;        /* what the value is the number of, if anything */
  const char *replaceable; /* as from ac_replace_kind_get_id(), or NULL */
} AcMapFact;

#define ac_map_fact_at(facts, i) (&g_array_index ((facts), AcMapFact, (i)))

/* A GArray of AcMapFact: a heading and the element's fields, and the same for a line's sides. Empty
 * if there is no such element. `art` may be NULL. */
GArray *ac_map_list_facts (const AcGame *game, const AcMapShape *shape, const AcMapArt *art,
                           AcElement element);
