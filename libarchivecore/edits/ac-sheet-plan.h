/* What importing a cut sheet would do: fill one sprite or, by its tags, a whole character. */
#pragma once

#include "edits/ac-sprite-import.h"

typedef struct
{
  AcSpriteTarget target;
  AcSlices slices; /* with the cells that it takes; the rest is lent */
  GStrv names;     /* of the new lumps */
} AcSheetPart;

typedef struct
{
  const AcGame *game;
  AcList *list;
  GArray *parts;      /* AcSheetPart, at least one */
  GPtrArray *skipped; /* the names of the tags that stand for no animation */
  guint n_pictures;
  GArray *replaced; /* a selection: the lumps that would go */
  guint n_kept;     /* other lumps of the same sprites */
  GStringChunk *strings;
} AcSheetPlan;

#define ac_sheet_part_at(self, i) (&g_array_index ((self)->parts, AcSheetPart, (i)))

/* Aims a target that is not yet for any skin at the kind of sprite that the sheet was exported
 * from. Blocks. */
void ac_sprite_target_follow_key (AcSpriteTarget *self, const AcSheetKey *key, const AcGame *game,
                                  AcList *list);

/* Unless pictures were picked, a tag called `tag`, or else called as the target is, chooses them. A
 * target with the name "" takes every tag as an animation of its character. `tag` may be NULL. The
 * plan borrows `slices`. Blocks. */
AcSheetPlan *ac_sheet_plan_new (const AcGame *game, AcList *list, const AcSlices *slices,
                                const AcSpriteTarget *target, const char *tag, GError **error);
void ac_sheet_plan_free (AcSheetPlan *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcSheetPlan, ac_sheet_plan_free)

/* The freeslots that the game still needs, separated by ", "; or NULL. `base` may be NULL. Blocks.
 */
char *ac_sheet_plan_dup_freeslots (const AcSheetPlan *self, AcStack *base);
/* Carries it out, and declares `freeslots`, which are from above or NULL. For a NULL `mime` an
 * exported sheet's pictures are stored as they were, and others as the game's usually are. Blocks.
 */
AcList *ac_sheet_plan_apply (const AcSheetPlan *self, const AcPictureContext *context,
                             const char *mime, const char *freeslots, GCancellable *cancellable,
                             GError **error);
