/* The row of open lumps over the preview. */
#include "features/places/ls-places.h"

#include "model/ac-name.h"
#include "shell/ls-tab-private.h"

static AcId
get_id (GtkWidget *part)
{
  while (g_object_get_data (G_OBJECT (part), "id") == NULL)
    part = gtk_widget_get_parent (part);
  return *(AcId *) g_object_get_data (G_OBJECT (part), "id");
}

static void
on_chosen (GtkWidget *button)
{
  ls_places_go (ls_tab_around (button), get_id (button));
}

static void
on_closed (GtkWidget *button)
{
  ls_places_close (ls_places_get (ls_tab_around (button)), get_id (button));
}

/* Tabs are hidden and used again, since one may be in the middle of its own click. */
static GtkWidget *
add_tab (GtkWidget *row)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (LS_UI ("places/lump-tab.ui"));
  GObject *tab = gtk_builder_get_object (builder, "tab");

  g_object_set_data_full (tab, "id", g_new0 (AcId, 1), g_free);
  g_object_set_data (tab, "label", gtk_builder_get_object (builder, "label"));
  g_signal_connect (gtk_builder_get_object (builder, "choose"), "clicked", G_CALLBACK (on_chosen),
                    NULL);
  g_signal_connect (gtk_builder_get_object (builder, "close"), "clicked", G_CALLBACK (on_closed),
                    NULL);
  g_signal_connect_swapped (gtk_builder_get_object (builder, "middle"), "released",
                            G_CALLBACK (on_closed), tab);
  gtk_box_append (GTK_BOX (row), GTK_WIDGET (tab));
  return GTK_WIDGET (tab);
}

static void
fill_tab (GtkWidget *tab, LsContext *context, AcId id)
{
  const AcEntry *entry = context->list->entries[ac_list_find_id (context->list, id)];
  g_autofree char *path = ac_name_to_display (entry->name);

  *(AcId *) g_object_get_data (G_OBJECT (tab), "id") = id;
  gtk_label_set_text (g_object_get_data (G_OBJECT (tab), "label"),
                      ac_list_has_folders (context->list) ? ac_name_base (path) : path);
  gtk_widget_set_tooltip_text (tab, path);
  (entry == context->entry ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (tab,
                                                                                      "current");
  gtk_widget_show (tab);
}

void
ls_lump_tabs_update (LsPlaces *places)
{
  AdwBin *bin = places->tab->over_panes;
  GArray *open = places->open;
  GtkWidget *row = adw_bin_get_child (bin), *tab;
  /* So the row never comes at a click into a text, which would move it under the pointer. */
  gboolean shows = open->len > 1
                   || (open->len == 1
                       && g_array_index (open, LsSpot, 0).id != ls_places_get_current (places).id);

  gtk_widget_set_visible (GTK_WIDGET (bin), shows);
  if (!shows)
    return;
  if (row == NULL)
    {
      row = g_object_new (GTK_TYPE_BOX, "name", "lump-tabs", NULL);
      adw_bin_set_child (bin, row);
    }

  tab = gtk_widget_get_first_child (row);
  for (guint i = 0; i < open->len; i++, tab = gtk_widget_get_next_sibling (tab))
    {
      tab = tab != NULL ? tab : add_tab (row);
      fill_tab (tab, places->tab->context, g_array_index (open, LsSpot, i).id);
    }
  for (; tab != NULL; tab = gtk_widget_get_next_sibling (tab))
    gtk_widget_hide (tab);
}
