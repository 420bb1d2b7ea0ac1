#include "features/sprite/ls-cut-form.h"

#include "shell/ls-feature.h"

struct _LsCutForm
{
  GtkGrid parent_instance;

  GtkDropDown *method;
  GtkWidget *cell_size;
  GtkWidget *cell_gaps;
  GtkSpinButton *cell_width;
  GtkSpinButton *cell_height;
  GtkSpinButton *margin;
  GtkSpinButton *spacing;
  GtkSpinButton *join;
  GtkEditable *background;
  GtkEditable *pick;

  gboolean is_cut_already;
};

G_DEFINE_FINAL_TYPE (LsCutForm, ls_cut_form, GTK_TYPE_GRID)

static gboolean
is_grid (LsCutForm *self)
{
  return gtk_drop_down_get_selected (self->method) == 1;
}

static void
update (LsCutForm *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->join), !self->is_cut_already && !is_grid (self));
  gtk_widget_set_visible (self->cell_size, is_grid (self));
  gtk_widget_set_visible (self->cell_gaps, is_grid (self));
  g_signal_emit_by_name (self, "changed");
}

void
ls_cut_form_set_up (LsCutForm *self, const AcSheet *sheet, gboolean can_pick)
{
  self->is_cut_already = sheet->n_frames > 0 || sheet->key != NULL;
  gtk_widget_set_visible (GTK_WIDGET (self->method), sheet->n_frames == 0);
  if (!can_pick)
    gtk_widget_set_visible (GTK_WIDGET (self->pick), FALSE);
  update (self);
}

AcSliceOptions
ls_cut_form_get_options (LsCutForm *self, GStringChunk *strings)
{
  return (AcSliceOptions){
    .background = g_string_chunk_insert (strings, gtk_editable_get_text (self->background)),
    .pick = g_string_chunk_insert (strings, gtk_editable_get_text (self->pick)),
    .cell_width = is_grid (self) ? gtk_spin_button_get_value_as_int (self->cell_width) : 0,
    .cell_height = gtk_spin_button_get_value_as_int (self->cell_height),
    .margin = gtk_spin_button_get_value_as_int (self->margin),
    .spacing = gtk_spin_button_get_value_as_int (self->spacing),
    .join = gtk_spin_button_get_value_as_int (self->join),
  };
}

void
ls_cut_form_toggle_at (LsCutForm *self, const AcSlices *slices, int x, int y, gboolean extend)
{
  g_autofree char *pick =
      ac_slices_toggle_at (slices, gtk_editable_get_text (self->pick), x, y, extend);

  if (pick != NULL)
    gtk_editable_set_text (self->pick, pick);
}

static void
ls_cut_form_class_init (LsCutFormClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("sprite/cut-form.ui"));
  ls_bind_children (widget_class, LsCutForm, method, cell_size, cell_gaps, cell_width, cell_height,
                    margin, spacing, join, background, pick);
  ls_bind_callbacks (widget_class, update);
}

static void
ls_cut_form_init (LsCutForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
