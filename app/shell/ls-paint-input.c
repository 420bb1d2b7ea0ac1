/* The pointer and the keys on a canvas that is being painted, and the marks that follow them. */
#include "shell/ls-paint-private.h"

#include "shell/ls-feature.h"
#include "shell/ls-picture-edits.h"
#include "widgets/ls-viewport.h"

#define NUDGE_PAUSE_MS 500
#define LARGE_NUDGE 8
#define LEAST_GRID_ZOOM 12

static gboolean
is_on (LsPaintBar *self)
{
  return gtk_toggle_button_get_active (self->toggle);
}

static AcPoint
to_picture (LsPaintBar *self, int x, int y)
{
  const LsPaintTarget *target = &self->target;

  return (AcPoint){ target->mirrored ? target->x + (int) target->picture->width - 1 - x
                                     : x - target->x,
                    y - target->y };
}

static AcPoint
find_point (LsPaintBar *self, double x, double y)
{
  int pixel_x, pixel_y;

  ls_canvas_find_pixel (self->canvas, x, y, &pixel_x, &pixel_y);
  return to_picture (self, pixel_x, pixel_y);
}

static gboolean
is_inside (LsPaintBar *self, AcPoint point)
{
  gsize at;

  return ac_pixels_locate (self->painting->pixels, point.x, point.y, &at);
}

static GdkModifierType
get_modifiers (gpointer controller)
{
  return gtk_event_controller_get_current_event_state (controller);
}

/* The pointer */

static void
replace_in_group (LsPaintBar *self, AcPoint point)
{
  AcPictureOperation operation = { AC_PICTURES_REPLACE, .ink = self->ink };
  gsize at;

  if (!ac_pixels_locate (self->painting->pixels, point.x, point.y, &at))
    return;
  operation.old_ink = ac_picture_ink_at (self->painting->pixels->picture, at);
  ls_pictures_apply_to_lumps (ls_viewer_get_tab (self->viewer), self->target.group, &operation);
}

static void
press (LsPaintBar *self, AcPoint point, gboolean picks)
{
  ls_paint_bar_commit (self, NULL);
  if (picks)
    {
      self->drag = LS_DRAG_PICKS;
      ls_paint_bar_pick (self, point);
    }
  else if (gtk_widget_get_visible (GTK_WIDGET (self->whole_group))
           && gtk_check_button_get_active (self->whole_group))
    replace_in_group (self, point);
  else
    {
      self->drag = LS_DRAG_PAINTS;
      self->has_touched = is_inside (self, point);
      ac_painting_press (self->painting, ls_paint_bar_get_brush (self), point);
      ls_paint_bar_show_changes (self);
    }
}

static void
on_drag_begin (LsPaintBar *self, double x, double y, GtkGesture *gesture)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  gboolean pans = button == GDK_BUTTON_MIDDLE || get_modifiers (gesture) & GDK_CONTROL_MASK;
  int pixel_x, pixel_y;

  gtk_gesture_set_state (gesture, is_on (self) && !pans ? GTK_EVENT_SEQUENCE_CLAIMED
                                                        : GTK_EVENT_SEQUENCE_DENIED);
  if (!is_on (self) || pans)
    return;

  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  ls_canvas_find_pixel (self->canvas, x, y, &pixel_x, &pixel_y);
  g_signal_emit_by_name (self->canvas, "pressed", pixel_x, pixel_y);
  if (ls_paint_bar_check (self))
    press (self, find_point (self, x, y),
           button != GDK_BUTTON_PRIMARY || self->tool == AC_TOOL_PICKER);
}

/* GTK reports the pointer once a frame, which would make corners of a quick curve. */
static void
follow_history (LsPaintBar *self, GdkEvent *event, double x, double y)
{
  g_autofree GdkTimeCoord *history = NULL;
  double event_x, event_y;
  guint count = 0;

  if (event != NULL && gdk_event_get_event_type (event) == GDK_MOTION_NOTIFY
      && gdk_event_get_position (event, &event_x, &event_y))
    history = gdk_event_get_history (event, &count);
  for (guint i = 0; history != NULL && i < count; i++)
    if (history[i].flags & GDK_AXIS_FLAG_X && history[i].flags & GDK_AXIS_FLAG_Y)
      ac_painting_drag (self->painting,
                        find_point (self, x + history[i].axes[GDK_AXIS_X] - event_x,
                                    y + history[i].axes[GDK_AXIS_Y] - event_y),
                        FALSE);
}

static void
on_drag_update (LsPaintBar *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  if (self->drag == LS_DRAG_NONE || !gtk_gesture_drag_get_start_point (gesture, &x, &y))
    return;

  self->pointer = find_point (self, x + dx, y + dy);
  if (self->drag == LS_DRAG_PICKS)
    ls_paint_bar_pick (self, self->pointer);
  /* A click that keeps still selects nothing. */
  else if (self->tool != AC_TOOL_SELECT || dx != 0 || dy != 0)
    {
      if (self->tool <= AC_TOOL_ERASER)
        follow_history (self,
                        gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture)),
                        x + dx, y + dy);
      self->has_touched |= is_inside (self, self->pointer);
      ac_painting_drag (self->painting, self->pointer, get_modifiers (gesture) & GDK_SHIFT_MASK);
    }
  ls_paint_bar_show_changes (self);
}

static void
on_drag_end (LsPaintBar *self)
{
  gboolean missed = self->drag == LS_DRAG_PAINTS && !self->has_touched
                    && self->tool != AC_TOOL_SELECT && self->tool != AC_TOOL_ERASER;
  guint n_under_way = self->n_under_way;

  ls_paint_bar_commit (self, NULL);
  if (missed && self->n_under_way == n_under_way)
    ls_paint_bar_offer_room (self, _ ("That is outside the picture"));
}

static void
on_hovered (LsPaintBar *self, int x, int y, gboolean inside)
{
  const AcRect *selection;

  self->has_pointer = inside && self->painting != NULL;
  if (self->painting == NULL)
    return;

  self->pointer = to_picture (self, x, y);
  selection = &self->painting->selection;
  gtk_widget_set_cursor_from_name (
      GTK_WIDGET (self->canvas),
      gdk_rectangle_contains_point (
          &(GdkRectangle){ selection->x, selection->y, selection->width, selection->height },
          self->pointer.x, self->pointer.y)
          ? "move"
          : "crosshair");
  gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
}

/* The keys */

static void
erase (LsPaintBar *self, const char *label)
{
  ac_painting_erase (self->painting);
  ls_paint_bar_commit (self, label);
  ls_paint_bar_show_changes (self);
}

/* Each press takes back one thing: the drag, then the selection, then the tools. */
static void
escape (LsPaintBar *self)
{
  gboolean was_busy =
      self->painting != NULL && (self->drag != LS_DRAG_NONE || self->painting->selection.width > 0);

  if (self->drag == LS_DRAG_PAINTS)
    ac_painting_cancel (self->painting);
  else if (was_busy)
    ac_painting_deselect (self->painting);
  ls_paint_bar_commit (self, NULL);
  ls_paint_bar_show_changes (self);
  if (!was_busy)
    gtk_toggle_button_set_active (self->toggle, FALSE);
}

/* These keys must never reach the browser, which would cut or delete the whole lump. */
static gboolean
run_edit_key (LsPaintBar *self, guint key, gboolean with_control)
{
  gboolean deletes = key == GDK_KEY_Delete || key == GDK_KEY_KP_Delete || key == GDK_KEY_BackSpace;

  if (!deletes && !(with_control && key < 0x80 && key != 0 && strchr ("acvx", (int) key) != NULL))
    return FALSE;
  if (!ls_paint_bar_check (self))
    return TRUE;

  ls_paint_bar_commit (self, NULL);
  if (key == GDK_KEY_a)
    {
      gtk_toggle_button_set_active (self->buttons[AC_TOOL_SELECT], TRUE);
      ac_painting_select_all (self->painting);
      ls_paint_bar_show_changes (self);
    }
  else if (key == GDK_KEY_v)
    ls_paint_bar_paste (self);
  else if (!deletes)
    ls_paint_bar_copy (self);
  if (deletes || key == GDK_KEY_x)
    erase (self, deletes ? _ ("Delete pixels") : _ ("Cut pixels"));
  return TRUE;
}

static gboolean
nudge (LsPaintBar *self, guint key, int step)
{
  int dx, dy;

  if (self->painting == NULL || self->painting->selection.width == 0 || self->drag != LS_DRAG_NONE
      || !ls_key_get_direction (key, &dx, &dy))
    return FALSE;
  ac_painting_move (self->painting, (self->target.mirrored ? -dx : dx) * step, dy * step);
  ls_paint_bar_show_changes (self);
  ls_pending_edit_wait (&self->nudges, NUDGE_PAUSE_MS, G_MAXUINT);
  return TRUE;
}

static gboolean
on_key (LsPaintBar *self, guint key, guint code, GdkModifierType state)
{
  state &= gtk_accelerator_get_default_mod_mask ();
  key = gdk_keyval_to_lower (key);
  for (AcTool tool = 0; tool < AC_N_TOOLS && state == 0; tool++)
    if (key == ls_tools[tool].key && (is_on (self) || tool == AC_TOOL_PENCIL))
      {
        gtk_toggle_button_set_active (self->toggle, TRUE);
        gtk_toggle_button_set_active (self->buttons[tool], TRUE);
        return GDK_EVENT_STOP;
      }

  if (!is_on (self))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Escape)
    escape (self);
  return key == GDK_KEY_Escape || run_edit_key (self, key, state == GDK_CONTROL_MASK)
         || ((state & ~GDK_SHIFT_MASK) == 0 && nudge (self, key, state != 0 ? LARGE_NUDGE : 1));
}

/* The marks */

static void
trace (cairo_t *cr, AcRect rect, double grow)
{
  cairo_rectangle (cr, rect.x - grow, rect.y - grow, rect.width + 2 * grow, rect.height + 2 * grow);
}

/* Black and white, so that it shows on any colour. */
static void
outline (cairo_t *cr, AcRect rect, double zoom, gboolean dashed)
{
  cairo_save (cr);
  cairo_set_source_rgb (cr, 0, 0, 0);
  trace (cr, rect, (dashed ? 0.5 : 1.5) / zoom);
  cairo_stroke (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_set_dash (cr, (double[]){ 4 / zoom }, dashed, 0);
  trace (cr, rect, 0.5 / zoom);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
draw_grid (cairo_t *cr, AcRect area, gboolean endless, double zoom)
{
  double left, top, right, bottom;

  cairo_save (cr);
  if (!endless)
    {
      trace (cr, area, 0);
      cairo_clip (cr);
    }
  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.2);
  for (int x = (int) left; x <= right; x++)
    {
      cairo_rectangle (cr, x, top, 1 / zoom, bottom - top);
      cairo_fill (cr);
    }
  for (int y = (int) top; y <= bottom; y++)
    {
      cairo_rectangle (cr, left, y, right - left, 1 / zoom);
      cairo_fill (cr);
    }
  cairo_restore (cr);
}

static void
draw_marks (LsPaintBar *self, cairo_t *cr, double zoom)
{
  const LsPaintTarget *target = &self->target;
  int size = ls_paint_bar_get_brush (self).size;
  AcRect whole;

  if (self->painting == NULL)
    return;

  whole = (AcRect){ 0, 0, (int) target->picture->width, (int) target->picture->height };
  cairo_save (cr);
  cairo_translate (cr, target->x + (target->mirrored ? whole.width : 0), target->y);
  cairo_scale (cr, target->mirrored ? -1 : 1, 1);
  if (zoom >= LEAST_GRID_ZOOM)
    draw_grid (cr, whole, target->tiled, zoom);
  /* A line around a texture would hide its seams. */
  if (!target->tiled)
    {
      cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.9);
      trace (cr, whole, 0.5 / zoom);
      cairo_stroke (cr);
    }
  if (self->painting->selection.width > 0)
    outline (cr, self->painting->selection, zoom, TRUE);
  else if (self->has_pointer && is_inside (self, self->pointer))
    outline (
        cr,
        (AcRect){ self->pointer.x - (size - 1) / 2, self->pointer.y - (size - 1) / 2, size, size },
        zoom, FALSE);
  cairo_restore (cr);
}

void
ls_paint_bar_add_input (LsPaintBar *self)
{
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  gtk_event_controller_set_propagation_phase (drag, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  ls_follow (drag, "drag-begin", on_drag_begin, self);
  ls_follow (drag, "drag-update", on_drag_update, self);
  ls_follow (drag, "drag-end", on_drag_end, self);
  ls_follow (keys, "key-pressed", on_key, self);
  gtk_widget_add_controller (GTK_WIDGET (self->canvas), drag);
  gtk_widget_add_controller (GTK_WIDGET (self->canvas), keys);
  ls_follow (self->canvas, "hovered", on_hovered, self);
  ls_follow (self->canvas, "draw-overlay", draw_marks, self);
  /* After a colour is chosen, the keys go on working. */
  ls_add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
}
