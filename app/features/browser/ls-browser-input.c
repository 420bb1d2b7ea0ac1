/* Clicks, keys and popovers in the browser's views. */
#include "features/browser/ls-browser-private.h"
#include "features/browser/ls-cell.h"
#include "shell/ls-tab-private.h"
#include "shell/ls-window-private.h"

static void
on_bound (GtkListItemFactory *factory, GtkListItem *item)
{
  g_object_set_data (G_OBJECT (gtk_list_item_get_child (item)), "list-item", item);
}

void
ls_browser_track_rows (GtkListItemFactory *factory)
{
  g_signal_connect_after (factory, "bind", G_CALLBACK (on_bound), NULL);
}

guint
ls_browser_get_position (GtkWidget *row)
{
  GtkWidget *cell = row != NULL ? gtk_widget_get_first_child (row) : NULL;
  GtkListItem *item = cell != NULL ? g_object_get_data (G_OBJECT (cell), "list-item") : NULL;

  return item != NULL && gtk_list_item_get_item (item) != NULL ? gtk_list_item_get_position (item)
                                                               : AC_NONE;
}

GtkWidget *
ls_browser_pick_row (LsBrowser *self, double x, double y)
{
  GtkWidget *row = gtk_widget_pick (self->view, x, y, GTK_PICK_DEFAULT);

  while (row != NULL && gtk_widget_get_parent (row) != self->view)
    row = gtk_widget_get_parent (row);
  return ls_browser_get_position (row) != AC_NONE ? row : NULL;
}

GtkWidget *
ls_browser_find_row (LsBrowser *self, guint position)
{
  GtkWidget *row = position != AC_NONE ? gtk_widget_get_first_child (self->view) : NULL;

  while (row != NULL && ls_browser_get_position (row) != position)
    row = gtk_widget_get_next_sibling (row);
  return row;
}

static void
on_popover_closed (LsBrowser *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

/* A closed menu still has to run its item, so each popover stays until the next. */
static void
pop_up (LsBrowser *self, GtkPopover *popover, const GdkRectangle *at)
{
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  self->popover = GTK_WIDGET (popover);
  gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
  gtk_popover_set_pointing_to (popover, at);
  g_signal_connect_swapped (popover, "closed", G_CALLBACK (on_popover_closed), self);
  gtk_popover_popup (popover);
}

void
ls_browser_show_popover (LsBrowser *self, GtkPopover *popover)
{
  guint position = ls_outline_find_selected (ls_rows_get_outline (self->rows));
  GtkWidget *row = ls_browser_find_row (self, position);
  graphene_rect_t view, bounds;

  if (!gtk_widget_compute_bounds (self->view, GTK_WIDGET (self), &view))
    view = GRAPHENE_RECT_INIT (0, 0, 1, 1);
  if (row == NULL || !gtk_widget_compute_bounds (row, GTK_WIDGET (self), &bounds)
      || !graphene_rect_intersection (&bounds, &view, &bounds))
    bounds = GRAPHENE_RECT_INIT (view.origin.x, view.origin.y, view.size.width, 1);

  pop_up (self, popover,
          &(GdkRectangle){ (int) bounds.origin.x, (int) bounds.origin.y,
                           (int) MIN (bounds.size.width, 300), (int) bounds.size.height });
}

static GtkPopover *
new_menu (LsBrowser *self)
{
  g_autoptr (GMenuModel) model = ls_menu_new_context (ls_tab_get_window (self->tab));
  GtkWidget *menu = gtk_popover_menu_new_from_model (model);

  gtk_popover_set_has_arrow (GTK_POPOVER (menu), FALSE);
  /* A menu at the side slides up to fit the screen, where one below would be cut short. */
  gtk_popover_set_position (GTK_POPOVER (menu), GTK_POS_RIGHT);
  gtk_widget_set_valign (menu, GTK_ALIGN_START);
  return GTK_POPOVER (menu);
}

static void
show_menu_at (LsBrowser *self, double x, double y)
{
  guint position = ls_browser_get_position (ls_browser_pick_row (self, x, y));
  GtkSelectionModel *selection = GTK_SELECTION_MODEL (self->rows);

  if (position == AC_NONE)
    gtk_selection_model_unselect_all (selection);
  else if (!gtk_selection_model_is_selected (selection, position))
    ls_browser_go_to (self, position);

  gtk_widget_translate_coordinates (self->view, GTK_WIDGET (self), x, y, &x, &y);
  pop_up (self, new_menu (self), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
}

static void
toggle (LsBrowser *self, guint position)
{
  const LsOutline *outline = ls_rows_get_outline (self->rows);

  ls_rows_set_expanded (self->rows, position,
                        !outline->expanded[ls_outline_node_number (outline, position)]);
}

static void
on_pressed (GtkGesture *gesture, int presses, double x, double y, LsBrowser *self)
{
  GtkWidget *row = ls_browser_pick_row (self, x, y);
  GtkWidget *cell = row != NULL ? gtk_widget_get_first_child (row) : NULL;

  if (row != NULL
      && gtk_selection_model_is_selected (GTK_SELECTION_MODEL (self->rows),
                                          ls_browser_get_position (row)))
    ls_preview_show_selection (self->tab->preview);

  if (gdk_event_triggers_context_menu (
          gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture))))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      show_menu_at (self, x, y);
    }
  else if (LS_IS_CELL (cell) && ls_cell_is_on_expander (LS_CELL (cell), x))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      toggle (self, ls_browser_get_position (row));
    }
  else if (row == NULL)
    {
      gtk_selection_model_unselect_all (GTK_SELECTION_MODEL (self->rows));
      gtk_widget_grab_focus (self->view);
    }
}

static void
on_activated (LsBrowser *self, guint position)
{
  const LsOutline *outline = ls_rows_get_outline (self->rows);
  const AcType *type = NULL;
  LsContext *context;

  if (ls_outline_node (outline, position)->kind != AC_NODE_LUMP)
    {
      toggle (self, position);
      return;
    }

  ls_browser_go_to (self, position);
  context = ls_tab_get_context (self->tab);
  if (context->entry != NULL)
    type = ac_game_peek_type (context->game, context->list, context->index);

  if (type != NULL && type->kind == AC_KIND_ARCHIVE)
    ls_tab_open_nested (self->tab, context->entry->id, NULL, NULL, NULL);
  else
    ls_preview_activate (self->tab->preview);
}

/* Right opens a folder, then enters it; left closes it, then leaves for the one around it. */
static gboolean
walk_tree (LsBrowser *self, gboolean inward)
{
  const LsOutline *outline = ls_rows_get_outline (self->rows);
  guint position = ls_browser_get_position (gtk_widget_get_focus_child (self->view));
  const AcNode *node;
  gboolean group, expanded;

  if (position == AC_NONE || self->view != GTK_WIDGET (self->list))
    return FALSE;

  node = ls_outline_node (outline, position);
  group = node->kind != AC_NODE_LUMP;
  expanded = group && outline->expanded[ls_outline_node_number (outline, position)];
  if (group && expanded != inward)
    toggle (self, position);
  else if (inward && expanded && node->next > ls_outline_node_number (outline, position) + 1)
    ls_browser_go_to (self, position + 1);
  else if (!inward && node->parent != AC_NONE)
    {
      while (ls_outline_node_number (outline, position) != node->parent)
        position--;
      ls_browser_go_to (self, position);
    }
  return TRUE;
}

static gboolean
select_focused (LsBrowser *self)
{
  guint position = ls_browser_get_position (gtk_widget_get_focus_child (self->view));

  if (position != AC_NONE
      && !gtk_selection_model_is_selected (GTK_SELECTION_MODEL (self->rows), position))
    ls_browser_go_to (self, position);
  return TRUE;
}

static gboolean
on_key (LsBrowser *self, guint key, guint code, GdkModifierType state)
{
  GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask ();

  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && modifiers == GDK_SHIFT_MASK))
    {
      ls_browser_show_popover (self, new_menu (self));
      return TRUE;
    }
  /* GTK's rows would deselect. Ctrl+Space still does. */
  if (modifiers == 0 && key == GDK_KEY_space)
    return select_focused (self);
  return modifiers == 0 && (key == GDK_KEY_Left || key == GDK_KEY_Right)
         && walk_tree (self, key == GDK_KEY_Right);
}

void
ls_browser_add_input (LsBrowser *self, GtkWidget *view)
{
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  GtkEventController *keys =
      g_object_new (GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (view, "activate", G_CALLBACK (on_activated), self);
  gtk_widget_add_controller (view, click);
  gtk_widget_add_controller (view, keys);
  ls_actions_add_shortcuts (view, TRUE);
  ls_browser_add_dragging (self, view);
}
