#include "features/browser/ls-thumbnail-grid.h"

#include "model/ac-name.h"
#include "shell/ls-feature.h"
#include "shell/ls-picture-edits.h"
#include "shell/ls-row.h"
#include "shell/ls-thumbnail.h"
#include "widgets/ls-paced-list.h"

#define SIDE 84

#define LS_TYPE_THUMBNAIL_GRID (ls_thumbnail_grid_get_type ())
G_DECLARE_FINAL_TYPE (LsThumbnailGrid, ls_thumbnail_grid, LS, THUMBNAIL_GRID, LsViewer)

struct _LsThumbnailGrid
{
  LsViewer parent_instance;

  GtkGridView *grid;
  GPtrArray *entries;
  LsPacedList *slots;
};

G_DEFINE_FINAL_TYPE (LsThumbnailGrid, ls_thumbnail_grid, LS_TYPE_VIEWER)

/* Cells */

static void
fill_cell (GtkListItem *item, AcEntry *entry)
{
  GtkWidget *cell = gtk_list_item_get_child (item);
  g_autofree char *path = ac_name_to_display (entry->name);
  g_autofree char *name = g_strdup (ac_name_base (path));

  /* A cell has room for little more than the eight letters that count. */
  if (ac_name_has_extension (name, "png") || ac_name_has_extension (name, "lmp"))
    *strrchr (name, '.') = '\0';
  ls_thumbnail_set_entry (LS_THUMBNAIL (gtk_widget_get_first_child (cell)), entry);
  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_last_child (cell)), name);
  g_object_set_data_full (G_OBJECT (cell), "path", g_steal_pointer (&path), g_free);
}

/* Asked for on demand: setting a tooltip on each bind makes GTK look for the pointer each time. */
static gboolean
on_query_tooltip (GtkWidget *cell, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, g_object_get_data (G_OBJECT (cell), "path"));
  return TRUE;
}

static void
on_setup (GtkSignalListItemFactory *factory, GtkListItem *item, LsTab *tab)
{
  GtkWidget *cell = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  gtk_widget_add_css_class (cell, "thumbnail-cell");
  gtk_box_append (GTK_BOX (cell), ls_thumbnail_new (tab, SIDE));
  gtk_box_append (GTK_BOX (cell),
                  g_object_new (GTK_TYPE_INSCRIPTION, "xalign", 0.5, "text-overflow",
                                GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL));
  gtk_widget_set_has_tooltip (cell, TRUE);
  g_signal_connect (cell, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  gtk_list_item_set_child (item, cell);
}

static GtkListItemFactory *
new_factory (LsTab *tab, GCallback bind, gpointer owner)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), tab);
  g_signal_connect_swapped (factory, "bind", bind, owner);
  return factory;
}

/* The browser's grid */

static void
show_row (LsRow *row, GtkListItem *item)
{
  static const char *const classes[] = { [LS_MARK_WARNING] = "warning", [LS_MARK_ERROR] = "error" };
  GtkWidget *label = gtk_widget_get_last_child (gtk_list_item_get_child (item));

  fill_cell (item, ls_row_get_entry (row));
  for (LsMark mark = LS_MARK_WARNING; mark <= LS_MARK_ERROR; mark++)
    (mark == ls_row_get_mark (row) ? gtk_widget_add_css_class
                                   : gtk_widget_remove_css_class) (label, classes[mark]);
}

static void
bind_row (LsTab *tab, GtkListItem *item)
{
  show_row (gtk_list_item_get_item (item), item);
  g_signal_connect_object (gtk_list_item_get_item (item), "changed", G_CALLBACK (show_row), item,
                           0);
}

static void
unbind_row (LsTab *tab, GtkListItem *item)
{
  g_signal_handlers_disconnect_by_func (gtk_list_item_get_item (item), show_row, item);
}

GtkListItemFactory *
ls_thumbnail_factory_new (LsTab *tab)
{
  GtkListItemFactory *factory = new_factory (tab, G_CALLBACK (bind_row), tab);

  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (unbind_row), tab);
  return factory;
}

/* The preview */

static void
bind_slot (LsThumbnailGrid *self, GtkListItem *item)
{
  guint position = gtk_list_item_get_position (item);

  if (position < self->entries->len)
    fill_cell (item, self->entries->pdata[position]);
}

static void
on_activated (LsThumbnailGrid *self, guint position)
{
  ls_tab_reveal (ls_viewer_get_tab (LS_VIEWER (self)),
                 ((AcEntry *) self->entries->pdata[position])->id, 0);
}

static int
claim (LsContext *context)
{
  if (context->entry != NULL || context->selection->len == 0)
    return LS_CLAIM_NONE;
  if (ls_context_sample_pictures (context) != AC_NONE)
    return LS_CLAIM_NORMAL;
  return context->selection->len > 1 ? LS_CLAIM_FALLBACK + 1 : LS_CLAIM_NONE;
}

static gpointer
load (LsContext *context, GCancellable *cancellable, GError **error)
{
  GPtrArray *entries = ac_entries_new ();

  for (guint i = 0; i < context->selection->len; i++)
    if (!ac_list_is_folder_entry (context->list, ac_selection_at (context->selection, i)))
      g_ptr_array_add (
          entries, ac_entry_ref (context->list->entries[ac_selection_at (context->selection, i)]));
  return entries;
}

static void
ls_thumbnail_grid_show (LsViewer *viewer, LsContext *context, gpointer content, gboolean again)
{
  LsThumbnailGrid *self = LS_THUMBNAIL_GRID (viewer);
  g_autoptr (GPtrArray) old = self->entries;

  self->entries = content;
  if (gtk_grid_view_get_factory (self->grid) == NULL)
    {
      g_autoptr (GtkListItemFactory) factory =
          new_factory (ls_viewer_get_tab (viewer), G_CALLBACK (bind_slot), self);

      gtk_grid_view_set_factory (self->grid, factory);
    }

  if (!again && g_list_model_get_n_items (G_LIST_MODEL (self->slots)) > 0)
    gtk_widget_activate_action (GTK_WIDGET (self->grid), "list.scroll-to-item", "u", 0);
  ls_paced_list_fill (self->slots, self->grid, self->entries->len);
}

static void
ls_thumbnail_grid_clear (LsViewer *viewer)
{
  LsThumbnailGrid *self = LS_THUMBNAIL_GRID (viewer);
  g_autoptr (GList) items = ls_paced_list_list_bound (self->slots);

  g_ptr_array_set_size (self->entries, 0);
  for (GList *item = items; item != NULL; item = item->next)
    ls_thumbnail_set_entry (
        LS_THUMBNAIL (gtk_widget_get_first_child (gtk_list_item_get_child (item->data))), NULL);
}

static void
ls_thumbnail_grid_finalize (GObject *object)
{
  g_ptr_array_unref (LS_THUMBNAIL_GRID (object)->entries);
  g_object_unref (LS_THUMBNAIL_GRID (object)->slots);
  G_OBJECT_CLASS (ls_thumbnail_grid_parent_class)->finalize (object);
}

static void
ls_thumbnail_grid_class_init (LsThumbnailGridClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = ls_thumbnail_grid_finalize;
  LS_VIEWER_CLASS (class)->show = ls_thumbnail_grid_show;
  LS_VIEWER_CLASS (class)->clear = ls_thumbnail_grid_clear;
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("browser/thumbnail-grid.ui"));
  ls_bind_children (widget_class, LsThumbnailGrid, grid);
  ls_bind_callbacks (widget_class, on_activated);
}

static void
ls_thumbnail_grid_init (LsThumbnailGrid *self)
{
  LsPacedList *slots = g_object_new (LS_TYPE_PACED_LIST, NULL);
  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (slots));

  self->entries = ac_entries_new ();
  self->slots = g_object_ref (slots);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_grid_view_set_model (self->grid, GTK_SELECTION_MODEL (model));
}

const LsViewerInfo ls_thumbnail_grid_info = {
  .id = "thumbnails",
  .label = N_ ("Thumbnails"),
  .get_type = ls_thumbnail_grid_get_type,
  .claim = claim,
  .load = load,
  .free_content = (GDestroyNotify) g_ptr_array_unref,
};
