#include "features/map/ls-map-facts.h"

#include <glib/gi18n.h>

/* A UDMF block may have any number of keys. */
#define MOST_ROWS 120
#define WIDTH_CHARS 26

static GtkLabel *
add_label (GtkGrid *grid, int column, int row, int width, const char *text, const char *style)
{
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_END, "max-width-chars", WIDTH_CHARS, NULL);

  if (style != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (label), style);
  gtk_grid_attach (grid, GTK_WIDGET (label), column, row, width, 1);
  return label;
}

static void
make_link (GtkLabel *label, const AcMapFact *fact, GCallback follow, gpointer owner)
{
  g_autofree char *markup =
      fact->replaceable != NULL
          ? g_markup_printf_escaped ("<a href='replace %s %s' title='%s'>%s</a>", fact->replaceable,
                                     fact->value, _ ("Replace in Maps…"), fact->value)
          : g_markup_printf_escaped ("<a href='element %u %u'>%s</a>", fact->target.kind,
                                     fact->target.number, fact->value);

  gtk_label_set_markup (label, markup);
  g_signal_connect_swapped (label, "activate-link", follow, owner);
}

void
ls_map_facts_fill (GtkGrid *grid, GArray *facts, GCallback follow, gpointer owner)
{
  GtkWidget *child;
  int row = 0;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (grid))) != NULL)
    gtk_grid_remove (grid, child);
  for (guint i = 0; i < MIN (facts->len, MOST_ROWS); i++, row++)
    {
      const AcMapFact *fact = ac_map_fact_at (facts, i);
      GtkLabel *value;

      if (fact->value == NULL)
        {
          g_object_set (add_label (grid, 0, row, 2, fact->key, "heading"), "margin-top",
                        i > 0 ? 8 : 0, NULL);
          continue;
        }
      add_label (grid, 0, row, 1, fact->key, "dim-label");
      value = add_label (grid, 1, row, 1, fact->value, NULL);
      if (fact->replaceable != NULL || fact->target.kind != AC_ELEMENT_NONE)
        make_link (value, fact, follow, owner);
      if (fact->meaning != NULL)
        g_object_set (add_label (grid, 0, ++row, 2, fact->meaning, NULL), "wrap", TRUE, "wrap-mode",
                      PANGO_WRAP_WORD_CHAR, "lines", 4, "margin-start", 12, NULL);
    }
}
