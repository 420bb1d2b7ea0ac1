/* Turning an archive into another kind of container. docs/conversion.md has the rules. */
#pragma once

#include "game/ac-game.h"

/* Worst first. */
typedef enum
{
  AC_STEP_NO_EQUIVALENT,
  AC_STEP_COLLIDES,
  AC_STEP_NOTED, /* something besides its name changes, which `reason` tells */
  AC_STEP_RENAMED,
  AC_STEP_LEFT_OUT, /* a folder entry or a block's marker */
  AC_STEP_ADDED,    /* a marker */
  AC_N_STEP_KINDS
} AcStepKind;

/* What happens to one lump. The strings are fit to show, and NULL where they do not apply. */
typedef struct
{
  AcStepKind kind;
  AcId id; /* in the old list; 0 for what is added */
  char *from;
  char *to;
  char *reason;
} AcStep;

typedef struct
{
  GPtrArray
      *steps; /* AcStep, by kind and then in stored order; none for a lump that keeps its name */
  guint counts[AC_N_STEP_KINDS];
  guint n_unchanged;
  AcList *result; /* NULL if something collides or has no equivalent */
} AcConversion;

/* Plans the conversion of `list` to the container of `like`, such as a list from
 * ac_list_new_for_file_name(). Fails only if cancelled or if that format is not written. Blocks. */
AcConversion *ac_conversion_plan (const AcGame *game, AcList *list, AcList *like,
                                  GCancellable *cancellable, GError **error);
void ac_conversion_free (AcConversion *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcConversion, ac_conversion_free)

/* How many steps stop the conversion. */
guint ac_conversion_count_obstacles (const AcConversion *self);
/* "Sprites/POSSA1.png → POSSA1". */
char *ac_step_dup_title (const AcStep *step);
/* That and the reason, in one line. */
char *ac_step_describe (const AcStep *step);
