/* Long work: one pool of threads for the whole process, and progress that a caller can poll. */
#pragma once

#include "model/ac-base.h"

/* A cancellable that also carries progress. The other calls accept any cancellable, or NULL. */
GCancellable *ac_progress_new (void);
/* Starts a stage of `total` steps. */
void ac_progress_begin (GCancellable *cancellable, guint64 total);
void ac_progress_advance (GCancellable *cancellable, guint64 steps);
/* From 0 to 1, or negative while unknown. */
double ac_progress_get_fraction (GCancellable *cancellable);

typedef gboolean (*AcWorkFunc) (guint index, gpointer user_data, GError **error);

/* Runs `func` for each index on all cores, the calling thread included, and reports progress.
 * Stops at a failure and returns that of the lowest index. Calls may nest. */
gboolean ac_work_for_each (guint count, AcWorkFunc func, gpointer user_data,
                           GCancellable *cancellable, GError **error);

/* Work whose results must be used in order, such as packing lumps and writing them. */
typedef struct
{
  /* The memory that an item's result will hold. Workers stay a bounded amount ahead. */
  guint64 (*weigh) (guint index, gpointer user_data);
  AcWorkFunc produce; /* on all cores */
  AcWorkFunc consume; /* one at a time, in order */
} AcPipeline;

gboolean ac_work_in_order (guint count, const AcPipeline *pipeline, gpointer user_data,
                           GCancellable *cancellable, GError **error);
