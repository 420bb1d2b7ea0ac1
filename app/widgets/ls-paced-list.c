#include "widgets/ls-paced-list.h"

#define ROWS_A_FRAME 40
/* GTK makes widgets for no more rows than about this, so the rest cost nothing. */
#define MOST_MADE 240

struct _LsPacedList
{
  GObject parent_instance;

  guint count;
  guint offered;
  guint tick;
  gboolean follows_factory;
  GHashTable *bound; /* of GtkListItem */
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return LS_PACED_LIST (model)->offered;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (LsPacedList, ls_paced_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
offer (LsPacedList *self, guint wanted)
{
  guint before = self->offered, kept;

  self->offered = wanted > MOST_MADE ? self->count : MIN (wanted, self->count);
  kept = MIN (before, self->offered);
  if (before != self->offered)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, self->offered - kept);
}

static gboolean
on_tick (GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
  LsPacedList *self = data;

  /* The first rows have the first frame to themselves. */
  if (gtk_widget_get_width (view) > 0)
    offer (self, self->offered + ROWS_A_FRAME);
  if (self->offered < self->count && gtk_widget_get_mapped (view))
    return G_SOURCE_CONTINUE;

  offer (self, self->count);
  self->tick = 0;
  return G_SOURCE_REMOVE;
}

static void
on_bind (LsPacedList *self, GtkListItem *item)
{
  g_hash_table_add (self->bound, item);
}

static void
on_unbind (LsPacedList *self, GtkListItem *item)
{
  g_hash_table_remove (self->bound, item);
}

void
ls_paced_list_fill (LsPacedList *self, gpointer view, guint count)
{
  g_autoptr (GtkListItemFactory) factory = NULL;
  g_autoptr (GList) items = NULL;

  g_object_get (view, "factory", &factory, NULL);
  if (!self->follows_factory)
    {
      self->follows_factory = TRUE;
      g_signal_connect_object (factory, "bind", G_CALLBACK (on_bind), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (factory, "unbind", G_CALLBACK (on_unbind), self, G_CONNECT_SWAPPED);
    }

  self->count = count;
  offer (self, MAX (self->offered, ROWS_A_FRAME));
  items = ls_paced_list_list_bound (self);
  for (GList *item = items; item != NULL; item = item->next)
    g_signal_emit_by_name (factory, "bind", item->data);

  if (self->offered < count && self->tick == 0)
    self->tick = gtk_widget_add_tick_callback (view, on_tick, g_object_ref (self), g_object_unref);
}

GList *
ls_paced_list_list_bound (LsPacedList *self)
{
  GList *items = NULL;
  GHashTableIter iter;
  gpointer item;

  /* Newer GTK keeps removed rows bound, at their old positions, until it lays the view out. */
  g_hash_table_iter_init (&iter, self->bound);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    if (gtk_list_item_get_position (item) < self->offered)
      items = g_list_prepend (items, item);
  return items;
}

static void
ls_paced_list_finalize (GObject *object)
{
  g_hash_table_unref (LS_PACED_LIST (object)->bound);
  G_OBJECT_CLASS (ls_paced_list_parent_class)->finalize (object);
}

static void
ls_paced_list_class_init (LsPacedListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_paced_list_finalize;
}

static void
ls_paced_list_init (LsPacedList *self)
{
  self->bound = g_hash_table_new (NULL, NULL);
}
