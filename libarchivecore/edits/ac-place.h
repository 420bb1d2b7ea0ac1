/* Putting lumps where the game looks for them. These block, as they read lumps to tell types. */
#pragma once

#include "game/ac-game.h"

/* Where the user pointed. */
typedef struct AcTarget
{
  const char *folder;          /* with its final slash; NULL if nowhere in particular */
  guint position;              /* or AC_NONE */
  gboolean insist;             /* go there even if the game would not load the lump from there */
  const struct AcTarget *skin; /* for sprites that could belong to several skins; or NULL */
  AcStack *base; /* the game under the archive, whose names tell what a file is; or NULL */
} AcTarget;

typedef enum
{
  AC_EXISTING_REFUSE,
  AC_EXISTING_REPLACE,
  AC_EXISTING_KEEP_BOTH /* AC_ERROR_INVALID if the game would load it under no other name */
} AcExisting;

/* Adds entries from ac_lumps_read_files(): at the target (may be NULL) if the game loads them
 * from there, else in the folder or marker block where it does. A name that is taken is
 * AC_ERROR_EXISTS when `existing` says to refuse. */
AcList *ac_game_import (const AcGame *game, AcList *list, GPtrArray *entries,
                        const AcTarget *target, AcExisting existing, GError **error);

/* Adds copies of the selected lumps of `from`, translating names and places between containers.
 * `roots` is as for ac_lumps_move(). */
AcList *ac_game_paste (const AcGame *game, AcList *list, AcList *from, GArray *selection,
                       const char *const *roots, const AcTarget *target, AcExisting existing,
                       GCancellable *cancellable, GError **error);

/* What a rename or move from `before` to `after` would newly break: names that collide once cut,
 * lumps that the game would no longer load. Owned sentences; usually none. Reads little. */
GPtrArray *ac_edit_dup_warnings (const AcGame *game, AcList *before, AcList *after);

/* Whether the game has rules for where lumps go in this kind of container. */
gboolean ac_game_places_lumps (const AcGame *game, AcList *list);
