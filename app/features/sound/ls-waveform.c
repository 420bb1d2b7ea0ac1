#include "features/sound/ls-waveform.h"

#include "features/sound/ls-wave-painter.h"
#include "hooks/ac-convert.h"
#include "store/ac-previews.h"
#include "widgets/ls-task.h"
#include "widgets/ls-template.h"
#include "widgets/ls-viewport.h"

#include <math.h>

#define MIN_FRAMES_IN_VIEW 256
#define GRAB_DISTANCE 6
#define DETAIL_DELAY_MS 40

struct _LsWaveform
{
  GtkWidget parent_instance;

  GtkAdjustment *adjustment;
  LsWaveScene scene;
  double length;
  AcBlob *sound;
  GBytes *whole;
  GBytes *detail;
  GCancellable *measuring;
  GCancellable *refining;
  guint detail_timeout;

  double pointer_x;
  gboolean can_drag;
  gboolean dragging_loop;
  double drag_origin; /* the time under the pointer, or the marker's, when the drag began */
};

G_DEFINE_FINAL_TYPE (LsWaveform, ls_waveform, GTK_TYPE_WIDGET)

static guint seek_signal, loop_signal;

/* Measuring */

typedef struct
{
  AcBlob *sound;
  guint64 first;
  guint64 count; /* 0 for the whole */
} Request;

static void
request_free (gpointer data)
{
  ac_blob_unref (((Request *) data)->sound);
  g_free (data);
}

static void
measure_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  g_autoptr (AcSamples) samples = NULL;
  GBytes *peaks = NULL;

  if (request->count == 0)
    peaks = ac_previews_get_peaks (request->sound, cancellable, NULL);
  else if ((samples = ac_decode_blob (request->sound, NULL, AC_TYPE_SAMPLES, NULL, NULL)) != NULL)
    peaks = ac_peaks_from_samples (samples, request->first, request->count, cancellable, NULL);
  g_task_return_pointer (task, peaks, (GDestroyNotify) g_bytes_unref);
}

static void
set_peaks (GBytes **owner, AcPeaks *view, GBytes *peaks)
{
  g_clear_pointer (owner, g_bytes_unref);
  *view = (AcPeaks){ 0 };
  if (peaks != NULL && ac_peaks_init (view, peaks))
    *owner = g_bytes_ref (peaks);
}

static void view_changed (LsWaveform *self);

static void
measured (GObject *source, GAsyncResult *result, gpointer unused)
{
  LsWaveform *self = LS_WAVEFORM (source);
  Request *request = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) cancelled = NULL;
  g_autoptr (GBytes) peaks = g_task_propagate_pointer (G_TASK (result), &cancelled);

  if (cancelled != NULL)
    return;

  if (request->count > 0)
    set_peaks (&self->detail, &self->scene.detail, peaks);
  else
    {
      set_peaks (&self->whole, &self->scene.whole, peaks);
      self->scene.has_wave = peaks != NULL;
      view_changed (self);
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
cancel (GCancellable **cancellable)
{
  g_cancellable_cancel (*cancellable);
  g_clear_object (cancellable);
}

static void
measure (LsWaveform *self, GCancellable **cancellable, guint64 first, guint64 count)
{
  Request request = { ac_blob_ref (self->sound), first, count };
  g_autoptr (GTask) task = NULL;

  cancel (cancellable);
  *cancellable = g_cancellable_new ();
  task = ls_task_new (self, *cancellable, measured, NULL);
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_task_run_in_thread (task, measure_in_thread);
}

/* Once a span of the whole is wider than a pixel, the view and its neighbourhood are measured
 * afresh. */
static void
refine (gpointer data)
{
  LsWaveform *self = data;
  const LsWaveScene *scene = &self->scene;
  guint64 first = (guint64) (scene->start * scene->rate),
          count = (guint64) (scene->span * scene->rate) + 2;
  double step = MAX ((double) count / MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1), 1);
  gboolean covered =
      first >= scene->detail.first
      && MIN (first + count, scene->whole.count) <= scene->detail.first + scene->detail.count
      && scene->detail.step <= step;

  self->detail_timeout = 0;
  if (scene->whole.step > step && !covered)
    measure (self, &self->refining, first - MIN (first, count), 3 * count);
}

/* The view */

static void
view_changed (LsWaveform *self)
{
  self->scene.start = gtk_adjustment_get_value (self->adjustment);
  self->scene.span = gtk_adjustment_get_page_size (self->adjustment);
  if (self->detail_timeout == 0 && self->sound != NULL)
    self->detail_timeout = g_timeout_add_once (DETAIL_DELAY_MS, refine, self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
set_view (LsWaveform *self, double start, double span)
{
  span = MIN (MAX (span, (double) MIN_FRAMES_IN_VIEW / MAX (self->scene.rate, 1)), self->length);
  gtk_adjustment_configure (self->adjustment, CLAMP (start, 0, self->length - span), 0,
                            self->length, span / 10, span * 0.9, span);
  view_changed (self);
}

static double
seconds_a_pixel (LsWaveform *self)
{
  return self->scene.span / MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1);
}

static double
time_at (LsWaveform *self, double x)
{
  return self->scene.start + x * seconds_a_pixel (self);
}

static gboolean
is_in_view (LsWaveform *self, double time)
{
  return time >= self->scene.start && time <= self->scene.start + self->scene.span;
}

static void
zoom_about (LsWaveform *self, double factor, double time)
{
  double least = (double) MIN_FRAMES_IN_VIEW / MAX (self->scene.rate, 1);
  double span = MAX (self->scene.span / factor, least);

  if (self->scene.span > 0)
    set_view (self, time - (time - self->scene.start) * span / self->scene.span, span);
}

void
ls_waveform_zoom (LsWaveform *self, double factor)
{
  double time =
      self->scene.cursor > 0 || self->scene.loop <= 0 ? self->scene.cursor : self->scene.loop;

  if (factor == 0)
    set_view (self, 0, self->length);
  else
    zoom_about (self, factor,
                is_in_view (self, time) ? time : self->scene.start + self->scene.span / 2);
}

/* Input */

static gboolean
is_on_marker (LsWaveform *self, double x, double y)
{
  double right = x - (self->scene.loop - self->scene.start) / seconds_a_pixel (self);
  gboolean at_flag = y >= LS_WAVE_RULER_HEIGHT && y <= LS_WAVE_RULER_HEIGHT + LS_WAVE_FLAG_SIZE;

  return self->can_drag && self->scene.loop >= 0 && right >= -GRAB_DISTANCE
         && right <= (at_flag ? LS_WAVE_FLAG_SIZE : GRAB_DISTANCE);
}

static void
on_motion (LsWaveform *self, double x, double y)
{
  self->pointer_x = x;
  gtk_widget_set_cursor_from_name (
      GTK_WIDGET (self), self->dragging_loop || is_on_marker (self, x, y) ? "col-resize" : NULL);
}

static double
dragged_time (LsWaveform *self, double offset_x)
{
  double last = MAX (self->length - 0.001, 0);

  return CLAMP (self->drag_origin + offset_x * seconds_a_pixel (self), 0, last);
}

static void
on_drag_begin (LsWaveform *self, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->dragging_loop = is_on_marker (self, x, y);
  self->drag_origin = self->dragging_loop ? self->scene.loop : time_at (self, x);
  if (!self->dragging_loop)
    g_signal_emit (self, seek_signal, 0, dragged_time (self, 0));
}

static void
on_drag_update (LsWaveform *self, double offset_x, double offset_y)
{
  if (self->dragging_loop)
    g_signal_emit (self, loop_signal, 0, dragged_time (self, offset_x), FALSE);
  else if (is_in_view (self, dragged_time (self, offset_x)))
    g_signal_emit (self, seek_signal, 0, dragged_time (self, offset_x));
}

/* A click on the marker leaves it exactly where it was. */
static void
on_drag_end (LsWaveform *self, double offset_x, double offset_y)
{
  if (self->dragging_loop)
    g_signal_emit (self, loop_signal, 0,
                   fabs (offset_x) < 0.5 ? self->drag_origin : dragged_time (self, offset_x),
                   fabs (offset_x) >= 0.5);
  self->dragging_loop = FALSE;
}

static gboolean
on_scroll (LsWaveform *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean sideways =
      (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller))
       & GDK_SHIFT_MASK)
      != 0;
  double notch =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? 1 : 0.03;

  if (self->dragging_loop)
    return TRUE;
  if (sideways || fabs (dx) > fabs (dy))
    set_view (self, self->scene.start + (dx + dy) * notch * self->scene.span / 10,
              self->scene.span);
  else
    zoom_about (self, pow (1.4, -dy * notch), time_at (self, self->pointer_x));
  return TRUE;
}

/* By a share of the view, so that zooming in makes the keys finer. */
static gboolean
step_cursor (GtkWidget *widget, GVariant *share, gpointer unused)
{
  LsWaveform *self = LS_WAVEFORM (widget);
  double time = self->scene.cursor + g_variant_get_double (share) * self->scene.span;

  time = CLAMP (time, 0, self->length);
  if (!is_in_view (self, time))
    set_view (self, time - self->scene.span / 2, self->scene.span);
  g_signal_emit (self, seek_signal, 0, time);
  return TRUE;
}

/* The widget */

void
ls_waveform_clear (LsWaveform *self)
{
  cancel (&self->measuring);
  cancel (&self->refining);
  g_clear_handle_id (&self->detail_timeout, g_source_remove);
  g_clear_pointer (&self->sound, ac_blob_unref);
  set_peaks (&self->whole, &self->scene.whole, NULL);
  set_peaks (&self->detail, &self->scene.detail, NULL);
}

void
ls_waveform_set_sound (LsWaveform *self, AcBlob *sound, AcSamples *samples, GBytes *peaks,
                       gboolean keep_view)
{
  /* The old wave stays until the new one is ready, as after a change of the loop point. */
  gboolean is_like = keep_view && sound != NULL && self->length == ac_samples_get_seconds (samples)
                     && self->scene.rate == samples->rate;
  g_autoptr (GBytes) old_whole = is_like ? g_steal_pointer (&self->whole) : NULL;
  g_autoptr (GBytes) old_detail = is_like ? g_steal_pointer (&self->detail) : NULL;

  ls_waveform_clear (self);
  self->sound = sound != NULL ? ac_blob_ref (sound) : NULL;
  self->length = ac_samples_get_seconds (samples);
  self->scene.rate = samples->rate;
  self->scene.has_wave = sound != NULL;
  self->dragging_loop &= is_like;
  set_peaks (&self->whole, &self->scene.whole, peaks != NULL ? peaks : old_whole);
  set_peaks (&self->detail, &self->scene.detail, old_detail);
  if (old_detail != NULL)
    measure (self, &self->refining, self->scene.detail.first, self->scene.detail.count);
  if (sound != NULL && peaks == NULL)
    measure (self, &self->measuring, 0, 0);

  set_view (self, is_like ? self->scene.start : 0, is_like ? self->scene.span : self->length);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, self->length, -1);
}

GtkAdjustment *
ls_waveform_get_adjustment (LsWaveform *self)
{
  return self->adjustment;
}

void
ls_waveform_set_cursor (LsWaveform *self, double time)
{
  /* A view of less than this would flicker past, and is there for placing the loop point. */
  gboolean can_follow = self->scene.span > 1 && !self->dragging_loop;

  if (can_follow && is_in_view (self, self->scene.cursor) && !is_in_view (self, time))
    set_view (self, time - self->scene.span / 20, self->scene.span);
  if (floor (time) != floor (self->scene.cursor))
    gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, time,
                                    -1);
  self->scene.cursor = time;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_waveform_set_loop (LsWaveform *self, double time, gboolean can_drag)
{
  self->scene.loop = time;
  self->can_drag = can_drag;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
ls_waveform_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ls_wave_paint (&LS_WAVEFORM (widget)->scene, widget, snapshot);
}

static void
ls_waveform_dispose (GObject *object)
{
  LsWaveform *self = LS_WAVEFORM (object);

  ls_waveform_clear (self);
  g_clear_object (&self->adjustment);
  G_OBJECT_CLASS (ls_waveform_parent_class)->dispose (object);
}

static void
ls_waveform_class_init (LsWaveformClass *klass)
{
  static const struct
  {
    guint key;
    GdkModifierType modifiers;
    double share;
  } steps[] = {
    { GDK_KEY_Left, 0, -0.02 },
    { GDK_KEY_Right, 0, 0.02 },
    { GDK_KEY_Left, GDK_SHIFT_MASK, -0.002 },
    { GDK_KEY_Right, GDK_SHIFT_MASK, 0.002 },
    { GDK_KEY_Page_Up, 0, -0.25 },
    { GDK_KEY_Page_Down, 0, 0.25 },
    { GDK_KEY_Home, 0, -1e12 },
    { GDK_KEY_End, 0, 1e12 },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_waveform_dispose;
  widget_class->snapshot = ls_waveform_snapshot;
  gtk_widget_class_set_css_name (widget_class, "waveform");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    gtk_widget_class_add_binding (widget_class, steps[i].key, steps[i].modifiers, step_cursor, "d",
                                  steps[i].share);

  seek_signal = g_signal_new ("seek", LS_TYPE_WAVEFORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  loop_signal = g_signal_new ("loop-dragged", LS_TYPE_WAVEFORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_BOOLEAN);
}

static void
ls_waveform_init (LsWaveform *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gpointer drag =
      ls_add_controller (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin));
  gpointer motion =
      ls_add_controller (self, gtk_event_controller_motion_new (), "enter", G_CALLBACK (on_motion));

  self->scene.loop = -1;
  self->adjustment = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  ls_follow (self->adjustment, "value-changed", view_changed, self);

  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  ls_add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                     "scroll", G_CALLBACK (on_scroll));
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
}
