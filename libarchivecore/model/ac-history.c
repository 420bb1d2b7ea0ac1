#include "model/ac-history.h"

#include "model/ac-blob-private.h"
#include "model/ac-splice.h"

#include <stdatomic.h>

#define UNWEIGHED G_MAXUINT64

enum
{
  BEFORE,
  AFTER
};

typedef struct
{
  char *label;
  guint64 revision; /* after it */
  GArray *splices;
  GPtrArray *entries[2];  /* those spliced out, and in */
  AcList *kind[2];        /* empty lists that remember the container */
  _Atomic guint64 weight; /* the memory that its hidden side takes */
} Step;

struct AcHistory
{
  GPtrArray *steps;
  guint done;
  guint64 last_revision;
};

static void
step_clear (gpointer data)
{
  Step *step = data;

  for (int side = BEFORE; side <= AFTER; side++)
    {
      g_ptr_array_unref (step->entries[side]);
      ac_list_unref (step->kind[side]);
    }
  g_array_unref (step->splices);
  g_free (step->label);
}

static void
step_unref (gpointer step)
{
  g_atomic_rc_box_release_full (step, step_clear);
}

AcHistory *
ac_history_new (void)
{
  AcHistory *self = g_new0 (AcHistory, 1);

  self->steps = g_ptr_array_new_with_free_func (step_unref);
  return self;
}

AcHistory *
ac_history_copy (AcHistory *self)
{
  AcHistory *copy = ac_history_new ();

  for (guint i = 0; i < self->steps->len; i++)
    g_ptr_array_add (copy->steps, g_atomic_rc_box_acquire (self->steps->pdata[i]));
  copy->done = self->done;
  copy->last_revision = self->last_revision;
  return copy;
}

void
ac_history_free (AcHistory *self)
{
  g_ptr_array_unref (self->steps);
  g_free (self);
}

static Step *
step_at (AcHistory *self, guint index)
{
  return index < self->steps->len ? self->steps->pdata[index] : NULL;
}

guint64
ac_history_get_revision (AcHistory *self)
{
  const Step *step = step_at (self, self->done - 1);

  return step != NULL ? step->revision : 0;
}

static void
add_range (GPtrArray *to, AcEntry *const *entries, guint first, guint count)
{
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (to, ac_entry_ref (entries[first + i]));
}

gboolean
ac_history_record (AcHistory *self, AcList *before, AcList *after, const char *label)
{
  g_autoptr (GArray) splices = ac_list_diff (before, after);
  Step *step;

  if (splices->len == 0 && ac_list_has_same_container (before, after))
    return FALSE;

  step = g_atomic_rc_box_new (Step);
  *step = (Step){
    .label = g_strdup (label != NULL ? label : ""),
    .revision = ++self->last_revision,
    .splices = g_array_ref (splices),
    .entries = { ac_entries_new (), ac_entries_new () },
    .kind = { ac_list_new_like (before, NULL), ac_list_new_like (after, NULL) },
    .weight = UNWEIGHED,
  };
  for (guint i = 0; i < splices->len; i++)
    {
      const AcSplice *splice = &g_array_index (splices, AcSplice, i);

      add_range (step->entries[BEFORE], before->entries, splice->old_position, splice->removed);
      add_range (step->entries[AFTER], after->entries, splice->new_position, splice->added);
    }
  g_ptr_array_set_size (self->steps, (int) self->done++);
  g_ptr_array_add (self->steps, step);
  return TRUE;
}

static const char *
label_at (AcHistory *self, guint index)
{
  const Step *step = step_at (self, index);

  return step != NULL ? step->label : NULL;
}

const char *
ac_history_get_undo_label (AcHistory *self)
{
  return label_at (self, self->done - 1);
}

const char *
ac_history_get_redo_label (AcHistory *self)
{
  return label_at (self, self->done);
}

static AcList *
cross_step (Step *step, AcList *current, int side)
{
  GPtrArray *entries = g_ptr_array_new_full (current->length, (GDestroyNotify) ac_entry_unref);
  guint kept = 0, restored = 0;

  step->weight = UNWEIGHED;
  for (guint i = 0; i < step->splices->len; i++)
    {
      const AcSplice *splice = &g_array_index (step->splices, AcSplice, i);
      guint position = side == AFTER ? splice->old_position : splice->new_position;
      guint leaving = side == AFTER ? splice->removed : splice->added;
      guint entering = side == AFTER ? splice->added : splice->removed;

      add_range (entries, current->entries, kept, position - kept);
      add_range (entries, (AcEntry **) step->entries[side]->pdata, restored, entering);
      kept = position + leaving;
      restored += entering;
    }
  add_range (entries, current->entries, kept, current->length - kept);
  return ac_list_new_like (step->kind[side], entries);
}

AcList *
ac_history_undo (AcHistory *self, AcList *current)
{
  return self->done > 0 ? cross_step (self->steps->pdata[--self->done], current, BEFORE) : NULL;
}

AcList *
ac_history_redo (AcHistory *self, AcList *current)
{
  return self->done < self->steps->len
             ? cross_step (self->steps->pdata[self->done++], current, AFTER)
             : NULL;
}

static const GPtrArray *
get_hidden (AcHistory *self, guint index)
{
  return step_at (self, index)->entries[index < self->done ? BEFORE : AFTER];
}

GPtrArray *
ac_history_dup_entries (AcHistory *self)
{
  GPtrArray *entries = ac_entries_new ();

  for (guint i = 0; i < self->steps->len; i++)
    add_range (entries, (AcEntry **) get_hidden (self, i)->pdata, 0, get_hidden (self, i)->len);
  return entries;
}

GPtrArray *
ac_history_dup_touched (AcHistory *self)
{
  GPtrArray *entries = ac_entries_new ();

  for (guint i = 0; i < self->steps->len; i++)
    for (int side = BEFORE; side <= AFTER; side++)
      {
        const GPtrArray *spliced = step_at (self, i)->entries[side];

        add_range (entries, (AcEntry **) spliced->pdata, 0, spliced->len);
      }
  return entries;
}

/* Takes the step's weight from `*room`, or else moves its bytes out. */
static void
fit_step (AcHistory *self, guint index, guint64 *room)
{
  Step *step = step_at (self, index);
  const GPtrArray *hidden = get_hidden (self, index);
  guint64 weight = step->weight;

  if (weight == UNWEIGHED)
    {
      g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

      weight = 0;
      for (guint i = 0; i < hidden->len; i++)
        weight += ac_blob_weigh (((AcEntry *) hidden->pdata[i])->blob, seen);
      step->weight = weight;
    }
  if (weight <= *room)
    {
      *room -= weight;
      return;
    }
  /* With the disk full the bytes stay where they are, and the next call tries again. */
  for (guint i = 0; i < hidden->len; i++)
    if (!ac_blob_spill (((AcEntry *) hidden->pdata[i])->blob, NULL))
      return;
  atomic_compare_exchange_strong (&step->weight, &weight, 0);
}

void
ac_history_spill (AcHistory *self)
{
  guint64 room = AC_HISTORY_MEMORY;

  for (guint away = 0; away < self->steps->len; away++)
    {
      if (away < self->done)
        fit_step (self, self->done - 1 - away, &room);
      if (self->done + away < self->steps->len)
        fit_step (self, self->done + away, &room);
    }
}
