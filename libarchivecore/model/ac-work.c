#include "model/ac-work.h"

#include <stdatomic.h>

/* How far a pipeline's producers may run ahead, and how much one takes at a time. */
#define MOST_IN_FLIGHT ((guint64) 48 << 20)
#define BATCH_WEIGHT ((guint64) 128 << 10)
#define BATCH_COUNT 256

G_DECLARE_FINAL_TYPE (AcProgress, ac_progress, AC, PROGRESS, GCancellable)

struct _AcProgress
{
  GCancellable parent;
  _Atomic guint64 done;
  _Atomic guint64 total;
};

G_DEFINE_FINAL_TYPE (AcProgress, ac_progress, G_TYPE_CANCELLABLE)

static void
ac_progress_class_init (AcProgressClass *klass)
{
}

static void
ac_progress_init (AcProgress *self)
{
}

GCancellable *
ac_progress_new (void)
{
  return g_object_new (ac_progress_get_type (), NULL);
}

void
ac_progress_begin (GCancellable *cancellable, guint64 total)
{
  if (!AC_IS_PROGRESS (cancellable))
    return;
  AC_PROGRESS (cancellable)->done = 0;
  AC_PROGRESS (cancellable)->total = total;
}

void
ac_progress_advance (GCancellable *cancellable, guint64 steps)
{
  if (AC_IS_PROGRESS (cancellable))
    AC_PROGRESS (cancellable)->done += steps;
}

double
ac_progress_get_fraction (GCancellable *cancellable)
{
  double total = AC_IS_PROGRESS (cancellable) ? (double) AC_PROGRESS (cancellable)->total : 0;

  return total > 0 ? MIN ((double) AC_PROGRESS (cancellable)->done / total, 1) : -1;
}

/* A job lives on its caller's stack. Pool threads reach it through a Crew, which outlives it, so
 * the caller waits only for those that started and never for a busy pool. */
typedef struct
{
  GMutex mutex;
  GCond idle;
  void (*work) (gpointer job);
  gpointer job; /* NULL once finished */
  guint working;
} Crew;

static void
crew_clear (gpointer data)
{
  Crew *crew = data;

  g_mutex_clear (&crew->mutex);
  g_cond_clear (&crew->idle);
}

static void
join_crew (gpointer data, gpointer user_data)
{
  Crew *crew = data;
  gpointer job;

  g_mutex_lock (&crew->mutex);
  job = crew->job;
  if (job != NULL)
    {
      crew->working++;
      g_mutex_unlock (&crew->mutex);
      crew->work (job);
      g_mutex_lock (&crew->mutex);
      crew->working--;
      g_cond_signal (&crew->idle);
    }
  g_mutex_unlock (&crew->mutex);
  g_atomic_rc_box_release_full (crew, crew_clear);
}

static gpointer
make_pool (gpointer unused)
{
  return g_thread_pool_new (join_crew, NULL, (int) g_get_num_processors (), FALSE, NULL);
}

static void
run_on_all_cores (void (*work) (gpointer job), gpointer job, guint count)
{
  static GOnce pool = G_ONCE_INIT;
  GThreadPool *helpers = count > 1 ? g_once (&pool, make_pool, NULL) : NULL;
  guint threads = count > 1 ? MIN ((guint) g_thread_pool_get_max_threads (helpers), count) : 1;
  Crew *crew = g_atomic_rc_box_new0 (Crew);

  g_mutex_init (&crew->mutex);
  g_cond_init (&crew->idle);
  crew->work = work;
  crew->job = job;
  for (guint i = 1; i < threads; i++)
    g_thread_pool_push (helpers, g_atomic_rc_box_acquire (crew), NULL);
  work (job);

  g_mutex_lock (&crew->mutex);
  crew->job = NULL;
  while (crew->working > 0)
    g_cond_wait (&crew->idle, &crew->mutex);
  g_mutex_unlock (&crew->mutex);
  g_atomic_rc_box_release_full (crew, crew_clear);
}

typedef struct
{
  guint count;
  gpointer user_data;
  GCancellable *cancellable;
  GMutex mutex;
  _Atomic guint failed_at; /* AC_NONE so far */
  GError *error;
} Job;

static gboolean
run_items (Job *job, AcWorkFunc func, guint first, guint end)
{
  for (guint i = first; i < end; i++)
    {
      g_autoptr (GError) error = NULL;

      if (i > job->failed_at)
        return FALSE;
      if (!g_cancellable_set_error_if_cancelled (job->cancellable, &error)
          && func (i, job->user_data, &error))
        continue;

      g_mutex_lock (&job->mutex);
      if (i < job->failed_at)
        {
          job->failed_at = i;
          g_clear_error (&job->error);
          job->error = g_steal_pointer (&error);
        }
      g_mutex_unlock (&job->mutex);
      return FALSE;
    }
  return TRUE;
}

static gboolean
run_job (Job *job, void (*work) (gpointer job), GError **error)
{
  job->failed_at = AC_NONE;
  g_mutex_init (&job->mutex);
  ac_progress_begin (job->cancellable, job->count);
  run_on_all_cores (work, job, job->count);
  g_mutex_clear (&job->mutex);
  if (job->error != NULL)
    g_propagate_error (error, job->error);
  return job->failed_at == AC_NONE;
}

typedef struct
{
  Job job;
  AcWorkFunc func;
  _Atomic guint next;
} Loop;

static void
work_on_loop (gpointer data)
{
  Loop *loop = data;
  guint count = loop->job.count;

  for (;;)
    {
      /* Long runs keep threads out of each other's folders and cache lines; short ones near the
       * end let them finish together. */
      guint taken = loop->next, batch = CLAMP ((count - MIN (taken, count)) / 64, 1, BATCH_COUNT);
      guint first = atomic_fetch_add (&loop->next, batch), end = MIN (first + batch, count);

      if (first >= count || !run_items (&loop->job, loop->func, first, end))
        return;
      ac_progress_advance (loop->job.cancellable, end - first);
    }
}

gboolean
ac_work_for_each (guint count, AcWorkFunc func, gpointer user_data, GCancellable *cancellable,
                  GError **error)
{
  Loop loop = { { count, user_data, cancellable }, func };

  return run_job (&loop.job, work_on_loop, error);
}

typedef struct
{
  guint end; /* 0 until the batch that starts here is produced */
  guint64 weight;
} Batch;

typedef struct
{
  Job job;
  const AcPipeline *steps;
  GCond room;
  Batch *batches; /* by first index */
  guint produced;
  guint consumed;
  guint64 in_flight;
  gboolean consuming;
} Line;

/* These two are called with the mutex held, and let go of it while they work. */
static void
consume_batch (Line *line)
{
  guint first = line->consumed;
  Batch batch = line->batches[first];

  line->consuming = TRUE;
  g_mutex_unlock (&line->job.mutex);
  run_items (&line->job, line->steps->consume, first, batch.end);
  ac_progress_advance (line->job.cancellable, batch.end - first);
  g_mutex_lock (&line->job.mutex);
  line->consuming = FALSE;
  line->consumed = batch.end;
  line->in_flight -= batch.weight;
}

static void
produce_batch (Line *line)
{
  guint first = line->produced;
  Batch batch = { first };

  while (batch.end < line->job.count && batch.end - first < BATCH_COUNT
         && batch.weight < BATCH_WEIGHT)
    batch.weight += line->steps->weigh (batch.end++, line->job.user_data);
  line->produced = batch.end;
  line->in_flight += batch.weight;
  g_mutex_unlock (&line->job.mutex);
  run_items (&line->job, line->steps->produce, first, batch.end);
  g_mutex_lock (&line->job.mutex);
  line->batches[first] = batch;
}

static void
work_on_line (gpointer data)
{
  Line *line = data;

  g_mutex_lock (&line->job.mutex);
  while (line->job.failed_at == AC_NONE)
    {
      if (!line->consuming && line->batches[line->consumed].end > 0)
        consume_batch (line);
      else if (line->produced == line->job.count)
        break; /* whoever is still at work consumes the rest */
      else if (line->in_flight < MOST_IN_FLIGHT)
        produce_batch (line);
      else
        {
          g_cond_wait (&line->room, &line->job.mutex);
          continue;
        }
      /* Waking a thread costs too much to do it for each batch. */
      if (line->in_flight <= MOST_IN_FLIGHT / 2 || line->job.failed_at != AC_NONE)
        g_cond_broadcast (&line->room);
    }
  g_mutex_unlock (&line->job.mutex);
}

gboolean
ac_work_in_order (guint count, const AcPipeline *pipeline, gpointer user_data,
                  GCancellable *cancellable, GError **error)
{
  g_autofree Batch *batches = g_new0 (Batch, (gsize) count + 1);
  Line line = { { count, user_data, cancellable }, pipeline, .batches = batches };
  gboolean ok;

  g_cond_init (&line.room);
  ok = run_job (&line.job, work_on_line, error);
  g_cond_clear (&line.room);
  return ok;
}
