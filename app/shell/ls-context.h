/* What a tab shows and what is selected in it, at one moment. Immutable, so workers may hold it. */
#pragma once

#include "check/ac-check.h"
#include "edits/ac-place.h"

typedef struct
{
  AcList *list;
  const AcGame *game;
  AcStack *base;  /* all that lies under `list`: the base game, other add-ons, outer archives */
  AcStack *stack; /* `list` over `base` */
  gboolean has_base_game;
  gboolean for_netgames; /* the user's choice, for the checker */
  char *title;           /* the archive's name, fit to show */
  char *location;        /* the outermost archive's path or URL; NULL until first saved */

  GArray *selection; /* with the content of selected folders and blocks; may be empty */
  GStrv roots;       /* the selected folders, as for ac_lumps_move(); may be empty */
  AcTarget target;   /* where new lumps would go */
  /* The current lump, when one row is selected and it is a lump. The row of a WAD's map selects
   * all the map's lumps and makes its marker the current one. Else AC_NONE and NULL. */
  guint index;
  AcEntry *entry;

  /* The main thread's memo: a bit for each kind among the first `n_typed` of the selection. */
  guint kinds;
  guint n_typed;
} LsContext;

/* With nothing selected. The maker may fill in the rest until it shares the context. */
LsContext *ls_context_new (AcList *list, const AcGame *game, AcStack *base);
/* The same archive, with nothing selected. */
LsContext *ls_context_new_like (LsContext *self);
/* `now`, with the lumps that were selected in `then` and still exist. */
LsContext *ls_context_new_carried (LsContext *now, LsContext *then);
LsContext *ls_context_ref (LsContext *self);
void ls_context_unref (LsContext *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsContext, ls_context_unref)

#define ls_context_get_roots(self) ((const char *const *) (self)->roots)

/* They last as long as the context. */
AcCheckOptions ls_context_get_check_options (LsContext *self);
/* The selected folder, when nothing else is selected; else NULL. */
const char *ls_context_get_lone_folder (LsContext *self);
/* The full name of the current lump, or else of that folder; or NULL. */
const char *ls_context_get_lone_name (LsContext *self);
/* The current lump's type, or NULL if there is no current lump. Reads it: for workers. */
const AcType *ls_context_get_type (LsContext *self);
/* Whether the selection may hold a lump of this kind. For the main thread, and never reads: a
 * lump whose type is not known yet counts as a match. */
gboolean ls_context_may_hold (LsContext *self, AcKind kind);

/* "3 lumps", or the name of the one lump or folder. */
char *ls_context_dup_subject (LsContext *self);
/* "12 lumps · 3.4 kB", of the selection and of the whole list. */
char *ls_context_dup_summary (LsContext *self);
char *ls_context_dup_list_summary (LsContext *self);
