/* Choosing between the place that the user pointed at and the place where the game looks. */
#pragma once

#include "edits/ac-incoming.h"
#include "edits/ac-place.h"

typedef struct
{
  char *name;
  guint position; /* or AC_NONE: its folder's end, or in a WAD the end, in a new block if need be */
  AcSection section; /* the one that it ends up in */
  guint owner;       /* as in AcNamedLump */
} AcRoute;

typedef struct AcRouter AcRouter;

/* `target` may be NULL. The router borrows its arguments. */
AcRouter *ac_router_new (const AcGame *game, AcList *list, const AcTarget *target);
void ac_router_free (AcRouter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcRouter, ac_router_free)

/* Fails with AC_ERROR_AMBIGUOUS for a skin's sprite if nothing tells which skin it is for. */
gboolean ac_router_route (AcRouter *self, const AcIncoming *item, AcRoute *route, GError **error);

typedef struct AcCopyNamer AcCopyNamer;

/* Knows the names of `list` and of the `items` on their way into it. Borrows `list` and `base`,
 * which may be NULL. */
AcCopyNamer *ac_copy_namer_new (const AcGame *game, AcList *list, AcStack *base, GPtrArray *items);
void ac_copy_namer_free (AcCopyNamer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcCopyNamer, ac_copy_namer_free)
/* Gives the route a free name that the game loads, and a map a free number. Fails for a sprite, and
 * whatever else the game finds only by the name that it has. */
gboolean ac_copy_namer_rename (AcCopyNamer *self, AcIncoming *item, AcRoute *route, GError **error);

/* Adds the items, which are placed for the list's kind of container, as ac_game_import()
 * describes. Fails with the first item's problem, if there is one. */
AcList *ac_incoming_insert (const AcGame *game, AcList *list, GPtrArray *items,
                            const AcTarget *target, AcExisting existing, GError **error);
