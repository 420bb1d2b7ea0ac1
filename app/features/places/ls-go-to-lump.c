/* Go to Lump: any lump by a few letters of its name. */
#include "features/places/ls-places.h"

#include "model/ac-match.h"
#include "model/ac-name.h"
#include "widgets/ls-quick-pick.h"

static const char *
get_name (guint index, gpointer data)
{
  AcList *list = ((LsContext *) data)->list;

  return ac_list_is_folder_entry (list, index) ? NULL : list->entries[index]->name;
}

static void
describe (guint index, LsPickRow *row, gpointer data)
{
  LsContext *context = data;
  const char *name = context->list->entries[index]->name;
  guint head = ac_list_get_heads (context->list)[index];
  g_autofree char *folder = ac_name_dup_folder (name);

  row->title = ac_name_to_display (ac_name_base (name));
  row->detail = ac_name_to_display (
      head != AC_NONE && head != index ? context->list->entries[head]->name : folder);
}

static void
go (gpointer tab, guint index, gpointer data)
{
  ls_places_go (tab, ((LsContext *) data)->list->entries[index]->id);
}

void
ls_go_to_lump (LsTab *tab)
{
  LsContext *context = ls_tab_get_context (tab);

  ls_quick_pick (tab, &(LsPicks){ _ ("Go to Lump"), context->list->length, get_name, describe, go },
                 ls_context_ref (context), (GDestroyNotify) ls_context_unref);
}
