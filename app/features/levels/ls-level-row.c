#include "features/levels/ls-level-row.h"

#include "model/ac-name.h"

#include <glib/gi18n.h>

#define LETTER_WIDTH 10
#define MOST_NAME_WIDTH 240
#define MOST_MESSAGES 8

struct _LsLevelRow
{
  GtkBox parent_instance;

  GtkPicture *thumbnail;
  GtkLabel *cells[LS_N_LEVEL_COLUMNS];
  GtkWidget *editor;
  guint edited_column;
  AcId id;
  GString *messages;
};

G_DEFINE_FINAL_TYPE (LsLevelRow, ls_level_row, GTK_TYPE_BOX)

static const struct
{
  const char *title;
  int width;
  gboolean expands;
} columns[] = {
  { N_ ("Map"), 72 },         { N_ ("Title"), 100, TRUE }, { N_ ("Act"), 56 },
  { N_ ("Type"), 100, TRUE }, { N_ ("Music"), 88 },        { N_ ("Sky"), 80 },
  { N_ ("Next"), 84 },        { N_ ("Problems"), 150 },
};

const char *
ls_level_column_get_title (guint column)
{
  return _ (columns[column].title);
}

void
ls_level_column_fit (guint column, GtkWidget *widget)
{
  gtk_widget_set_size_request (widget, columns[column].width, -1);
  gtk_widget_set_hexpand (widget, columns[column].expands);
}

void
ls_level_column_fit_names (GtkWidget *widget, guint length)
{
  gtk_widget_set_size_request (
      widget,
      CLAMP ((int) length * LETTER_WIDTH, columns[LS_LEVEL_MAP_COLUMN].width, MOST_NAME_WIDTH), -1);
}

void
ls_level_row_fit_names (LsLevelRow *self, guint length)
{
  ls_level_column_fit_names (GTK_WIDGET (self->cells[LS_LEVEL_MAP_COLUMN]), length);
}

static void
show_cell (LsLevelRow *self, guint column, const char *text, const char *style)
{
  gtk_label_set_text (self->cells[column], text != NULL ? text : "");
  gtk_widget_set_css_classes (GTK_WIDGET (self->cells[column]), (const char *[]){ style, NULL });
}

static void
show_findings (LsLevelRow *self, GPtrArray *findings)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_errors = 0, n_warnings = 0;

  g_string_truncate (self->messages, 0);
  for (guint i = 0; findings != NULL && i < findings->len; i++)
    {
      const AcFinding *finding = findings->pdata[i];

      ++*(finding->rule->severity == AC_SEVERITY_ERROR ? &n_errors : &n_warnings);
      if (i <= MOST_MESSAGES)
        g_string_append_printf (self->messages, "%s%s", i > 0 ? "\n\n" : "",
                                i < MOST_MESSAGES ? finding->message : "…");
    }
  if (n_errors > 0)
    g_string_printf (text, ngettext ("%u error", "%u errors", n_errors), n_errors);
  if (n_warnings > 0)
    g_string_append_printf (g_string_append (text, n_errors > 0 ? ", " : ""),
                            ngettext ("%u warning", "%u warnings", n_warnings), n_warnings);
  show_cell (self, LS_LEVEL_PROBLEMS_COLUMN, text->str, n_errors > 0 ? "error" : "warning");
}

void
ls_level_row_show (LsLevelRow *self, const AcLevelInfo *level, guint n_keys, GPtrArray *findings,
                   GdkTexture *thumbnail)
{
  g_autofree char *name = ac_name_to_display (level->name);

  self->id = level->id;
  gtk_picture_set_paintable (self->thumbnail, GDK_PAINTABLE (thumbnail));
  show_cell (self, LS_LEVEL_MAP_COLUMN, name, NULL);
  for (AcHeaderKey key = 0; key < AC_N_HEADER_KEYS; key++)
    {
      gboolean is_set = level->values[key] != NULL;

      show_cell (self, key + 1, is_set ? level->values[key] : level->defaults[key],
                 is_set ? NULL : "dim-label");
      gtk_widget_set_visible (GTK_WIDGET (self->cells[key + 1]),
                              key < n_keys
                                  && (self->editor == NULL || self->edited_column != key + 1));
    }
  show_findings (self, findings);
}

AcId
ls_level_row_get_id (LsLevelRow *self)
{
  return self->id;
}

guint
ls_level_row_find_column (LsLevelRow *self, double x)
{
  guint column = LS_N_LEVEL_COLUMNS;
  graphene_rect_t bounds;

  while (--column > 0)
    if (gtk_widget_get_visible (GTK_WIDGET (self->cells[column]))
        && gtk_widget_compute_bounds (GTK_WIDGET (self->cells[column]), GTK_WIDGET (self), &bounds)
        && x >= bounds.origin.x && x < bounds.origin.x + bounds.size.width)
      break;
  return column;
}

void
ls_level_row_set_editor (LsLevelRow *self, guint column, GtkWidget *editor)
{
  if (self->editor != NULL)
    {
      gtk_box_remove (GTK_BOX (self), g_steal_pointer (&self->editor));
      gtk_widget_set_visible (GTK_WIDGET (self->cells[self->edited_column]), TRUE);
    }
  if (editor == NULL)
    return;
  self->editor = editor;
  self->edited_column = column;
  ls_level_column_fit (column, editor);
  gtk_box_insert_child_after (GTK_BOX (self), editor, GTK_WIDGET (self->cells[column]));
  gtk_widget_set_visible (GTK_WIDGET (self->cells[column]), FALSE);
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  LsLevelRow *self = LS_LEVEL_ROW (widget);
  guint column = ls_level_row_find_column (self, x);

  if (column == LS_LEVEL_PROBLEMS_COLUMN && self->messages->len > 0)
    gtk_tooltip_set_text (tooltip, self->messages->str);
  else if (pango_layout_is_ellipsized (gtk_label_get_layout (self->cells[column])))
    gtk_tooltip_set_text (tooltip, gtk_label_get_text (self->cells[column]));
  else
    return FALSE;
  return TRUE;
}

static void
finalize (GObject *object)
{
  g_string_free (LS_LEVEL_ROW (object)->messages, TRUE);
  G_OBJECT_CLASS (ls_level_row_parent_class)->finalize (object);
}

static void
ls_level_row_class_init (LsLevelRowClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  GTK_WIDGET_CLASS (class)->query_tooltip = query_tooltip;
}

static void
ls_level_row_init (LsLevelRow *self)
{
  /* An overlay takes no notice of its picture's own size. */
  GtkWidget *frame =
      g_object_new (GTK_TYPE_OVERLAY, "width-request", LS_THUMBNAIL_WIDTH, "height-request",
                    LS_THUMBNAIL_HEIGHT, "overflow", GTK_OVERFLOW_HIDDEN, NULL);

  self->messages = g_string_new (NULL);
  self->thumbnail = GTK_PICTURE (gtk_picture_new ());
  gtk_overlay_add_overlay (GTK_OVERLAY (frame), GTK_WIDGET (self->thumbnail));
  gtk_box_append (GTK_BOX (self), frame);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  for (guint column = 0; column < LS_N_LEVEL_COLUMNS; column++)
    {
      self->cells[column] = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                          PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
      ls_level_column_fit (column, GTK_WIDGET (self->cells[column]));
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->cells[column]));
    }
}
