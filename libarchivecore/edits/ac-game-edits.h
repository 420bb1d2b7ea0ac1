/* The steps of edits that differ by game. A game without this table has no places for lumps. Any
 * member may be NULL. They block. */
#pragma once

#include "edits/ac-incoming.h"
#include "edits/ac-maps-private.h"
#include "edits/ac-place.h"
#include "edits/ac-sprite-import.h"

typedef struct AcGameEdits
{
  /* Gives bare files a better place than their names alone did. `target` may be NULL. */
  void (*sort_files) (const AcGame *game, GPtrArray *items, AcList *to, const AcTarget *target);

  /* As ac_freeslot_dup_needed() and ac_freeslot_declare(). */
  char *(*dup_freeslot) (AcStack *base, AcList *list, const AcSpriteTarget *target);
  AcList *(*declare) (const AcGame *game, AcList *list, const char *freeslot, GError **error);

  /* Map number -> the lines of the level header that wins, after its first. */
  GHashTable *(*read_headers) (AcList *list);
  /* As ac_maps_add_headers(). */
  AcList *(*add_headers) (const AcGame *game, AcStack *base, AcList *list, GPtrArray *maps,
                          const char *name, const AcMapSource *source, gboolean always,
                          GError **error);
  /* Takes along what belongs to a map's number. */
  gboolean (*follow_map) (AcRenumbering *renumbering, const AcMapRef *ref, GError **error);
} AcGameEdits;

#define ac_game_can(game, step) ((game)->edits != NULL && (game)->edits->step != NULL)
