/* Names that several add-ons define differently. */
#pragma once

#include "game/ac-game.h"
#include "model/ac-lump-ref.h"

typedef struct
{
  char *name;        /* as the game knows it */
  GArray *namesakes; /* AcLumpRef: the lump that each add-on offers, in load order; the last wins */
} AcConflict;

/* In load order of their first namesakes. A texture from a TEXTURES lump is represented by that
 * lump. Blocks. */
GPtrArray *ac_find_conflicts (const AcGame *game, AcList *const *layers, guint n_layers,
                              GCancellable *cancellable, GError **error);
