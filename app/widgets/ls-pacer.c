#include "widgets/ls-pacer.h"

/* GTK makes widgets for no more rows than about this, so the rest cost nothing. */
#define MOST_MADE 260

static guint
admit (LsPacer *self, guint wanted)
{
  guint count = self->admitted + wanted > MOST_MADE ? self->held : MIN (wanted, self->held);

  self->start += count;
  self->held -= count;
  self->admitted += count;
  return count;
}

static void
announce (LsPacer *self, guint count)
{
  if (count > 0)
    g_list_model_items_changed (self->model, self->start - count, 0, count);
}

void
ls_pacer_release (LsPacer *self)
{
  announce (self, admit (self, self->held));
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LsPacer *self = data;

  /* The first rows have the first frame to themselves. */
  if (self->has_waited)
    announce (self, admit (self, self->per_frame));
  self->has_waited = TRUE;
  return self->held > 0;
}

static void
on_stopped (gpointer data)
{
  LsPacer *self = data;

  self->tick = 0;
  g_object_unref (self->model);
}

guint
ls_pacer_hold (LsPacer *self, GtkWidget *widget, guint start, guint count, guint at_once)
{
  self->start = start;
  self->held = count;
  self->admitted = 0;
  admit (self, at_once);
  if (self->held > 0 && self->tick == 0)
    {
      g_object_ref (self->model);
      self->has_waited = FALSE;
      self->tick = gtk_widget_add_tick_callback (widget, on_tick, self, on_stopped);
    }
  return self->admitted;
}
