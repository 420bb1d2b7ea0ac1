/* Dragging lumps within and out of the browser, and files into it. */
#include "features/browser/ls-browser-private.h"
#include "features/browser/ls-lump-actions.h"
#include "shell/ls-dialogs.h"

typedef enum
{
  DROP_BEFORE,
  DROP_INTO,
  DROP_AFTER
} DropSide;

static const char *const side_classes[] = { "drop-before", "drop-into", "drop-after" };

static GdkContentProvider *
on_drag_prepare (LsBrowser *self, double x, double y)
{
  guint position = ls_browser_get_position (ls_browser_pick_row (self, x, y));

  if (position == AC_NONE)
    return NULL;
  if (!gtk_selection_model_is_selected (GTK_SELECTION_MODEL (self->rows), position))
    ls_browser_go_to (self, position);
  return GDK_CONTENT_PROVIDER (ls_dragged_lumps_new (self->tab, TRUE));
}

static void
on_drag_begin (LsBrowser *self, GdkDrag *drag)
{
  g_autofree char *subject = ls_context_dup_subject (ls_tab_get_context (self->tab));
  GtkWidget *label = gtk_label_new (subject);

  gtk_widget_add_css_class (label, "drag-label");
  gtk_drag_icon_set_child (GTK_DRAG_ICON (gtk_drag_icon_get_for_drag (drag)), label);
  gdk_drag_set_hotspot (drag, -12, -12);
}

/* Rows that are sorted or filtered have no "between". */
static gboolean
shows_stored_order (LsBrowser *self)
{
  const LsOutlineOptions *options = ls_rows_get_options (self->rows);

  return options->sort == LS_SORT_STORED && options->filter == NULL;
}

static DropSide
find_side (LsBrowser *self, GtkWidget *row, double x, double y)
{
  const LsOutline *outline = ls_rows_get_outline (self->rows);
  guint position = ls_browser_get_position (row);
  AcNodeKind kind = ls_outline_node (outline, position)->kind;
  double along;

  gtk_widget_translate_coordinates (self->view, row, x, y, &x, &y);
  along = GTK_IS_GRID_VIEW (self->view) ? x / gtk_widget_get_width (row)
                                        : y / gtk_widget_get_height (row);
  if (!shows_stored_order (self))
    return DROP_INTO;
  if (kind == AC_NODE_LUMP || kind == AC_NODE_MAP)
    return along < 0.5 ? DROP_BEFORE : DROP_AFTER;
  if (along < 0.25)
    return DROP_BEFORE;
  return along < 0.75 || outline->expanded[ls_outline_node_number (outline, position)] ? DROP_INTO
                                                                                       : DROP_AFTER;
}

static LsSpot
find_spot (LsBrowser *self, double x, double y, gboolean moving)
{
  const LsOutline *outline = ls_rows_get_outline (self->rows);
  GtkWidget *row = ls_browser_pick_row (self, x, y);
  g_autofree char *folder = NULL;
  const AcNode *node;
  DropSide side;

  if (row == NULL)
    return moving ? ls_spot_make (outline->list, "", outline->list->length)
                  : ls_spot_make (outline->list, NULL, AC_NONE);

  node = ls_outline_node (outline, ls_browser_get_position (row));
  side = find_side (self, row, x, y);
  folder = ac_node_dup_folder (node, outline->list);
  if (side == DROP_INTO)
    return ls_spot_make (outline->list, folder,
                         node->kind == AC_NODE_BLOCK ? node->end - 1 : AC_NONE);

  if (node->kind == AC_NODE_FOLDER)
    folder[node->name_start] = '\0';
  return ls_spot_make (outline->list, folder, side == DROP_BEFORE ? node->first : node->end);
}

static void
clear_hint (LsBrowser *self)
{
  for (guint i = 0; self->drop_row != NULL && i < G_N_ELEMENTS (side_classes); i++)
    gtk_widget_remove_css_class (self->drop_row, side_classes[i]);
  g_clear_weak_pointer (&self->drop_row);
}

static GdkDragAction
on_drop_motion (LsBrowser *self, double x, double y)
{
  GtkWidget *row = ls_browser_pick_row (self, x, y);

  clear_hint (self);
  g_set_weak_pointer (&self->drop_row, row);
  if (row != NULL)
    gtk_widget_add_css_class (row, side_classes[find_side (self, row, x, y)]);
  return GDK_ACTION_COPY;
}

static void
drop_own (LsBrowser *self, double x, double y)
{
  guint position = ls_browser_get_position (ls_browser_pick_row (self, x, y));
  LsSpot spot;

  if (position != AC_NONE
      && gtk_selection_model_is_selected (GTK_SELECTION_MODEL (self->rows), position))
    return;

  spot = find_spot (self, x, y, TRUE);
  if (spot.before != 0 || spot.at_end || ac_list_has_folders (ls_tab_get_context (self->tab)->list))
    ls_lumps_move (self->tab, spot);
  else
    g_free (spot.folder);
}

static gboolean
on_drop (LsBrowser *self, const GValue *value, double x, double y)
{
  clear_hint (self);
  if (G_VALUE_HOLDS (value, GDK_TYPE_FILE_LIST))
    {
      g_auto (GStrv) paths = ls_files_dup_paths (g_value_get_boxed (value));

      ls_lumps_import_paths (self->tab, (const char *const *) paths, find_spot (self, x, y, FALSE));
    }
  else if (ls_dragged_lumps_is_from (g_value_get_object (value), self->tab))
    drop_own (self, x, y);
  else
    ls_lumps_paste_dragged (self->tab, g_value_get_object (value), find_spot (self, x, y, FALSE));
  return TRUE;
}

void
ls_browser_add_dragging (LsBrowser *self, GtkWidget *view)
{
  GtkEventController *source = g_object_new (GTK_TYPE_DRAG_SOURCE, "actions", GDK_ACTION_COPY,
                                             "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);

  g_signal_connect_swapped (source, "prepare", G_CALLBACK (on_drag_prepare), self);
  g_signal_connect_swapped (source, "drag-begin", G_CALLBACK (on_drag_begin), self);
  gtk_widget_add_controller (view, source);

  gtk_drop_target_set_gtypes (target, (GType[]){ LS_TYPE_DRAGGED_LUMPS, GDK_TYPE_FILE_LIST }, 2);
  g_signal_connect_swapped (target, "motion", G_CALLBACK (on_drop_motion), self);
  g_signal_connect_swapped (target, "leave", G_CALLBACK (clear_hint), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (view, GTK_EVENT_CONTROLLER (target));
}
