/* Bringing back the archives and lumps that were open when the window last closed. */
#include "features/places/ls-places.h"

#include "hooks/ac-hooks.h"
#include "shell/ls-tab-private.h"
#include "shell/ls-window-private.h"

#define KEY "last-places"

static void
add_place (GVariantBuilder *lumps, AcList *list, LsSpot place, gboolean is_selected)
{
  g_variant_builder_add (lumps, "(^ayutb)", list->entries[ac_list_find_id (list, place.id)]->name,
                         place.cursor.line, (guint64) place.cursor.start, is_selected);
}

static GVariant *
describe_lumps (LsTab *tab)
{
  LsPlaces *places = ls_places_get (tab);
  LsSpot here = ls_places_get_current (places);
  GVariantBuilder lumps;

  g_variant_builder_init (&lumps, G_VARIANT_TYPE ("a(ayutb)"));
  for (guint i = 0; i < places->open->len; i++)
    {
      LsSpot place = g_array_index (places->open, LsSpot, i);

      add_place (&lumps, tab->context->list, place.id == here.id ? here : place,
                 place.id == here.id);
    }
  if (here.id != 0 && ls_places_find_open (places, here.id) == AC_NONE)
    add_place (&lumps, tab->context->list, here, TRUE);
  return g_variant_builder_end (&lumps);
}

/* An address is left out: nothing is fetched unasked. */
void
ls_last_places_store (LsWindow *window)
{
  LsTab *front = ls_window_get_tab (window);
  GVariantBuilder archives;

  g_variant_builder_init (&archives, G_VARIANT_TYPE ("a(ayba(ayutb))"));
  for (guint i = 0; i < ls_window_get_n_tabs (window); i++)
    {
      LsTab *tab = ls_window_get_nth_tab (window, i);
      const char *location = tab->context->location;

      if (tab->parent == NULL && location != NULL && !ac_is_url (location))
        g_variant_builder_add (&archives, "(^ayb@a(ayutb))", location,
                               front != NULL && ls_tab_get_root (front) == tab,
                               describe_lumps (tab));
    }
  g_settings_set_value (ls_settings_get (NULL), KEY, g_variant_builder_end (&archives));
}

typedef struct
{
  LsWindow *window;
  LsTab *front;
  GVariant *archives;
  gsize next;
} Reopening;

static void
bring_back (LsTab *tab, gpointer data)
{
  Reopening *reopening = data;
  LsPlaces *places = ls_places_get (tab);
  AcList *list = tab->context->list;
  g_autoptr (GVariantIter) lumps = NULL;
  LsSpot place, selected = { 0 };
  gboolean is_front, is_selected;
  const char *name;
  guint64 offset;

  g_variant_get_child (reopening->archives, reopening->next - 1, "(^ayba(ayutb))", NULL, &is_front,
                       &lumps);
  if (is_front)
    g_set_weak_pointer (&reopening->front, tab);
  while (g_variant_iter_next (lumps, "(^&ayutb)", &name, &place.cursor.line, &offset, &is_selected))
    {
      guint index = ac_list_find_name (list, name);

      if (index == AC_NONE || ls_places_find_open (places, list->entries[index]->id) != AC_NONE)
        continue;
      place.id = list->entries[index]->id;
      place.cursor.start = place.cursor.end = offset;
      g_array_append_val (places->open, place);
      if (is_selected)
        selected = place;
    }
  ls_places_go (tab, selected.id);
}

/* One at a time, to keep their order. It runs when the one before has opened or failed. */
static void
open_next (gpointer data)
{
  Reopening *reopening = data;
  gboolean is_open =
      reopening->window != NULL && ls_window_get_progress (reopening->window) != NULL;

  while (is_open && reopening->next < g_variant_n_children (reopening->archives))
    {
      const char *location;

      g_variant_get_child (reopening->archives, reopening->next++, "(^&ayba(ayutb))", &location,
                           NULL, NULL);
      if (g_file_test (location, G_FILE_TEST_EXISTS))
        {
          ls_window_open (reopening->window, location, bring_back, reopening, open_next);
          return;
        }
    }

  if (is_open && reopening->front != NULL && reopening->front->window != NULL)
    ls_window_present_tab (reopening->window, reopening->front);
  g_clear_weak_pointer (&reopening->window);
  g_clear_weak_pointer (&reopening->front);
  g_variant_unref (reopening->archives);
  g_free (reopening);
}

void
ls_last_places_reopen (LsWindow *window)
{
  Reopening *reopening = g_new0 (Reopening, 1);

  g_set_weak_pointer (&reopening->window, window);
  reopening->archives = g_settings_get_value (ls_settings_get (NULL), KEY);
  open_next (reopening);
}
