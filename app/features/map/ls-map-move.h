/* An import, playable export, merge or renumbering: what is asked for, and carrying it out. */
#pragma once

#include "edits/ac-map-move.h"
#include "shell/ls-tab.h"

typedef enum
{
  LS_MOVE_IMPORT,
  LS_MOVE_EXPORT,
  LS_MOVE_MERGE,
  LS_MOVE_RENUMBER,
} LsMoveKind;

typedef struct
{
  LsMoveKind kind;
  LsContext *source; /* the other archive over the same base; or the tab's own */
  GPtrArray *refs;   /* const AcMapRef *, of the source */
  char *name;        /* for a single map */
  gboolean map_only;
  gboolean with_scripts;
  gboolean is_previewed; /* its steps have been shown, and need no telling */

  GPtrArray *steps;
  GError *error; /* of a preview */
} LsMapMove;

/* With no maps yet. */
LsMapMove *ls_map_move_new (LsMoveKind kind, LsContext *source);
void ls_map_move_free (gpointer data);
/* Fills in the steps or the error, and changes nothing. Blocks. */
void ls_map_move_preview (LsMapMove *self, LsContext *context, GCancellable *cancellable);
/* Takes over `self`. */
void ls_map_move_start (LsMapMove *self, LsTab *tab);
