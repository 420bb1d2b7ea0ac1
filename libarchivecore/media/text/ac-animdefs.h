/* An ANIMDEFS lump as SRB2 reads it, starting afresh at every line. */
#pragma once

#include "media/text/ac-text.h"

typedef struct
{
  gboolean is_flat;
  char first[9]; /* as written */
  char last[9];
  gint32 tics;
  AcSpan first_span;
  AcSpan last_span;
  AcSpan tics_span;
} AcAnimDef;

typedef struct
{
  /* AcAnimDef, in order, up to any error. As in the game, one whose `first` already has a
   * definition of its kind is left out. */
  GArray *animations;
  AcTextError error; /* fatal */
} AcAnimdefs;

AcAnimdefs *ac_animdefs_read (GBytes *text);
void ac_animdefs_free (AcAnimdefs *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcAnimdefs, ac_animdefs_free)
