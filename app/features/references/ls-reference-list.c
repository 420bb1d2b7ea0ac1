#include "features/references/ls-reference-list.h"

#include "widgets/ls-paced-list.h"
#include "widgets/ls-template.h"

struct _LsReferenceList
{
  AdwBin parent_instance;

  GtkListView *view;
  GtkNoSelection *selection;
  GtkLabel *hint;

  LsPacedList *slots;
  GArray *references;
};

G_DEFINE_FINAL_TYPE (LsReferenceList, ls_reference_list, ADW_TYPE_BIN)

void
ls_reference_list_show (LsReferenceList *self, GArray *references, const char *when_empty)
{
  g_autoptr (GArray) old = self->references;

  self->references = references != NULL ? g_array_ref (references) : ls_references_new ();
  gtk_label_set_text (self->hint, when_empty);
  gtk_widget_set_visible (GTK_WIDGET (self->hint), self->references->len == 0);
  ls_paced_list_fill (self->slots, self->view, self->references->len);
}

static void
on_setup (LsReferenceList *self, GtkListItem *item)
{
  GtkBox *row =
      g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-start", 10, "margin-end", 10, NULL);

  gtk_box_append (row,
                  g_object_new (GTK_TYPE_INSCRIPTION, "valign", GTK_ALIGN_CENTER, "wrap-mode",
                                PANGO_WRAP_WORD, "min-chars", 10, "nat-chars", 34, "text-overflow",
                                GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_START, NULL));
  gtk_box_append (row, g_object_new (GTK_TYPE_INSCRIPTION, "valign", GTK_ALIGN_CENTER, "wrap-mode",
                                     PANGO_WRAP_WORD, "hexpand", TRUE, "text-overflow",
                                     GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL));
  gtk_list_item_set_child (item, GTK_WIDGET (row));
}

static void
on_bind (LsReferenceList *self, GtkListItem *item)
{
  GtkWidget *row = gtk_list_item_get_child (item), *title = gtk_widget_get_first_child (row);
  guint position = gtk_list_item_get_position (item);
  const LsReference *reference;
  g_autofree char *both = NULL;

  if (position >= self->references->len)
    return;
  reference = ls_reference_at (self->references, position);
  both = g_strjoin ("\n", reference->title, reference->detail, NULL);
  gtk_inscription_set_text (GTK_INSCRIPTION (title), reference->title);
  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_last_child (row)), reference->detail);
  gtk_widget_set_tooltip_text (row, both);
  gtk_widget_set_css_classes (title, (const char *[]){ reference->is_missing          ? "error"
                                                       : ls_tab_around (self) != NULL ? "accent"
                                                                                      : NULL,
                                                       NULL });
}

static void
on_activate (LsReferenceList *self, guint position)
{
  g_autoptr (GArray) held = g_array_ref (self->references);

  if (position < held->len && ls_tab_around (self) != NULL)
    ls_reference_follow (ls_reference_at (held, position), ls_tab_around (self));
}

static void
ls_reference_list_finalize (GObject *object)
{
  g_array_unref (LS_REFERENCE_LIST (object)->references);
  g_object_unref (LS_REFERENCE_LIST (object)->slots);
  G_OBJECT_CLASS (ls_reference_list_parent_class)->finalize (object);
}

static void
ls_reference_list_class_init (LsReferenceListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ls_reference_list_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LS_UI ("references/reference-list.ui"));
  ls_bind_children (widget_class, LsReferenceList, view, selection, hint);
  ls_bind_callbacks (widget_class, on_setup, on_bind, on_activate);
}

static void
ls_reference_list_init (LsReferenceList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->references = ls_references_new ();
  self->slots = g_object_new (LS_TYPE_PACED_LIST, NULL);
  gtk_no_selection_set_model (self->selection, G_LIST_MODEL (self->slots));
}
