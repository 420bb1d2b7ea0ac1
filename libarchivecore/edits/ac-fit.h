/* Making what an import, paste or replacement brought into lumps that the game can read. */
#pragma once

#include "game/ac-game.h"

typedef struct
{
  const AcGame *game;
  AcStack *base;             /* what lies below the archive; may be NULL */
  AcStack *source;           /* where pasted lumps come from, for its palette; may be NULL */
  gboolean keeps_formats;    /* the user chose them, so one that the game cannot load is an error */
  gboolean is_nested;        /* the archive lies in another, where the game's rules do not reach */
  GCancellable *cancellable; /* may be NULL */

  /* Set by ac_game_fit_import(). */
  guint n_converted;
  guint n_recoloured;
} AcFitting;

/* Goes over the lumps that `after` has gained or changed since `before`. A picture takes the format
 * and offsets of the one that it replaces, a palette file becomes a PLAYPAL, and a picture or sound
 * that the game cannot load where it lies is converted. What cannot be made to load fails the
 * whole, by name. Blocks. */
AcList *ac_game_fit_import (AcFitting *fitting, AcList *before, AcList *after, GError **error);

/* PLAYPAL or PALnnnn, in any case and with any folder and extension. */
gboolean ac_name_is_playpal (const char *name);
