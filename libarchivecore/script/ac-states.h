/* How an object looks as it goes through the states that texts define. */
#pragma once

#include "script/ac-draft.h"

#define AC_MAX_SHOTS 256
#define AC_TICS_FOR_EVER (-1)
/* Of a state whose length only the running game can work out. */
#define AC_TICS_UNKNOWN G_MININT32

/* What one text says of a state or an object. Its names are spelt as mentions are. */
typedef struct
{
  const char *name;
  AcSpan extent;
  const char *next; /* an object's first state; NULL where the object is removed */
  gboolean is_object;

  const char *sprite; /* as its lumps have it: "GEMS"; NULL if it shows nothing, or nothing known */
  guint frame;
  int tics;
  /* For a state that steps through the frames after its own. */
  guint more_frames;
  guint frame_tics;
  gboolean mirrored;
  gboolean upside_down;
  double fade; /* 0 is solid */
} AcStateDef;

/* One picture of an animation. */
typedef struct
{
  const AcStateDef *state;
  guint frame;
  int tics;        /* never 0 */
  AcLocation lump; /* as seen from the front; its list is NULL if there is none */
  gboolean mirrored;
} AcShot;

typedef struct
{
  GArray *shots; /* AcShot, at least one of them with a lump */
  guint loop;    /* the shot that follows the last; AC_NONE if none does */
  AcSpan extent; /* of the definition that was asked about */

  GPtrArray *tables;
  GStringChunk *pool;
} AcShots;

#define ac_shot_at(self, i) (&g_array_index ((self)->shots, AcShot, (i)))

/* For the state or object whose definition holds `at`. An object starts in the state that this line
 * names, or else in its first. NULL if there is nothing to see. Blocks. */
AcShots *ac_draft_find_shots_around (AcDraft *self, gsize at);
/* The same for the state or object that is named at `at`. */
AcShots *ac_draft_find_shots_of (AcDraft *self, gsize at);
void ac_shots_free (AcShots *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcShots, ac_shots_free)
