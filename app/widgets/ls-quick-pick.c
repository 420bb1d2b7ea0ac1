#include "widgets/ls-quick-pick.h"

#include "widgets/ls-template.h"

#define USUAL_ROWS 30
#define MOST_ROWS 200

typedef struct
{
  GtkWidget *row;
  GtkImage *icon;
  GtkWidget *sample;
  GtkLabel *title;
  GtkLabel *detail;
  GtkLabel *accel;
} Row;

typedef struct
{
  LsPicks picks;
  gpointer data;
  GDestroyNotify free_data;
  GtkWidget *owner;

  GtkWindow *dialog;
  GtkEditable *entry;
  GtkListBox *list;
  GtkAdjustment *scroll;
  Row rows[MOST_ROWS];
  GArray *found;
} Picker;

static void
picker_free (gpointer data)
{
  Picker *self = data;

  if (self->free_data != NULL)
    self->free_data (self->data);
  g_clear_weak_pointer (&self->owner);
  g_clear_pointer (&self->found, g_array_unref);
  g_free (self);
}

static gpointer
add_label (GtkBox *box, PangoEllipsizeMode ellipsize, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", ellipsize, NULL);

  gtk_widget_add_css_class (label, style);
  gtk_box_append (box, label);
  return label;
}

static void
add_row (Picker *self, Row *row)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10));

  row->icon = GTK_IMAGE (gtk_image_new ());
  gtk_box_append (box, GTK_WIDGET (row->icon));
  row->title = add_label (box, PANGO_ELLIPSIZE_MIDDLE, "name");
  row->detail = add_label (box, PANGO_ELLIPSIZE_START, "dim-label");
  row->accel = add_label (box, PANGO_ELLIPSIZE_NONE, "dim-label");
  gtk_widget_set_hexpand (GTK_WIDGET (row->detail), TRUE);
  row->row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);
  gtk_list_box_append (self->list, row->row);
}

static void
fill_row (Picker *self, Row *row, guint index)
{
  LsPickRow said = { 0 };

  if (row->row == NULL)
    add_row (self, row);
  self->picks.describe (index, &said, self->data);
  g_clear_pointer (&row->sample, gtk_widget_unparent);
  if ((row->sample = said.sample) != NULL)
    gtk_box_prepend (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (row->icon))), row->sample);
  gtk_image_set_from_icon_name (row->icon, said.icon);
  gtk_widget_set_visible (GTK_WIDGET (row->icon), said.icon != NULL);
  gtk_label_set_text (row->title, said.title);
  gtk_label_set_text (row->detail, said.detail != NULL ? said.detail : "");
  gtk_label_set_text (row->accel, said.accel != NULL ? said.accel : "");
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row->row), !said.disabled);
  gtk_widget_set_opacity (GTK_WIDGET (row->title), said.disabled ? 0.5 : 1);
  g_free (said.title);
  g_free (said.detail);
  g_free (said.accel);
}

static void
on_typed (Picker *self)
{
  g_clear_pointer (&self->found, g_array_unref);
  self->found =
      ac_fuzzy_find (gtk_editable_get_text (self->entry), self->picks.count, self->picks.get_name,
                     self->data, self->picks.lists_all ? MOST_ROWS : USUAL_ROWS);
  for (guint i = 0; i < MOST_ROWS; i++)
    {
      if (i < self->found->len)
        fill_row (self, &self->rows[i], g_array_index (self->found, guint, i));
      if (self->rows[i].row != NULL)
        gtk_widget_set_visible (self->rows[i].row, i < self->found->len);
    }
  gtk_list_box_select_row (self->list,
                           self->found->len > 0 ? GTK_LIST_BOX_ROW (self->rows[0].row) : NULL);
  gtk_adjustment_set_value (self->scroll, 0);
}

static void
on_row_activated (Picker *self, GtkListBoxRow *row)
{
  g_autoptr (GtkWindow) dialog = g_object_ref (self->dialog);
  guint index = g_array_index (self->found, guint, gtk_list_box_row_get_index (row));

  gtk_window_destroy (dialog);
  if (self->owner != NULL && gtk_widget_get_root (self->owner) != NULL)
    self->picks.picked (self->owner, index, self->data);
}

/* The keyboard stays in the entry, so the list is walked from here. */
static gboolean
on_key (Picker *self, guint key)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  int step = key == GDK_KEY_Down ? 1 : key == GDK_KEY_Up ? -1 : 0;
  graphene_rect_t bounds;

  if (key == GDK_KEY_Escape)
    gtk_window_close (self->dialog);
  else if (row != NULL && step != 0)
    {
      int count = (int) self->found->len;
      GtkWidget *next = self->rows[(gtk_list_box_row_get_index (row) + step + count) % count].row;

      gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (next));
      if (gtk_widget_compute_bounds (next, GTK_WIDGET (self->list), &bounds))
        gtk_adjustment_clamp_page (self->scroll, bounds.origin.y,
                                   bounds.origin.y + bounds.size.height);
    }
  return key == GDK_KEY_Escape || step != 0;
}

static void
on_entered (Picker *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (row != NULL && gtk_list_box_row_get_activatable (row))
    on_row_activated (self, row);
  else
    gtk_widget_error_bell (GTK_WIDGET (self->entry));
}

void
ls_quick_pick (gpointer owner, const LsPicks *picks, gpointer data, GDestroyNotify free_data)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (LS_UI ("widgets/quick-pick.ui"));
  Picker *self = g_new0 (Picker, 1);

  *self = (Picker){ *picks, data, free_data };
  g_set_weak_pointer (&self->owner, owner);
  self->dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));
  self->entry = GTK_EDITABLE (gtk_builder_get_object (builder, "entry"));
  self->list = GTK_LIST_BOX (gtk_builder_get_object (builder, "list"));
  self->scroll = GTK_ADJUSTMENT (gtk_builder_get_object (builder, "scroll"));
  g_object_set_data_full (G_OBJECT (self->dialog), "picker", self, picker_free);
  g_object_set (self->dialog, "title", picks->title, "transient-for", gtk_widget_get_root (owner),
                NULL);
  g_object_set (self->entry, "placeholder-text", picks->title, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  picks->title, -1);

  on_typed (self);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (on_entered), self);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
  g_signal_connect_swapped (gtk_builder_get_object (builder, "keys"), "key-pressed",
                            G_CALLBACK (on_key), self);
  gtk_window_set_focus (self->dialog, GTK_WIDGET (self->entry));
  gtk_window_present (self->dialog);
}
