/* The part of a preview that runs in a worker: choosing a viewer, and loading for it. */
#pragma once

#include "shell/ls-preview.h"

typedef struct
{
  LsPreview *pane;
  LsContext *context;
  char *wanted; /* the id of a viewer to use if it claims the selection; may be NULL */
  GHashTable *choices;

  GPtrArray *claimers;      /* of LsViewerInfo, best first */
  const LsViewerInfo *info; /* NULL if there are none */
  const AcType *type;       /* the current lump's */
  gpointer content;
  GError *error;
} LsPreviewLoad;

/* With `use_choices`, the user's earlier choice among the same viewers comes before the best. */
LsPreviewLoad *ls_preview_load_new (LsPreview *pane, LsContext *context, const char *wanted,
                                    gboolean use_choices);
void ls_preview_load_free (gpointer load);
/* An LsJobFunc. */
gboolean ls_preview_load_run (LsContext *context, gpointer data, GCancellable *cancellable,
                              GError **error);
void ls_preview_remember_choice (GPtrArray *claimers, const LsViewerInfo *chosen);
