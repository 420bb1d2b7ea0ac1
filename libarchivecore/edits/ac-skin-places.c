#include "edits/ac-skin-places.h"

#include "edits/ac-place.h"
#include "game/ac-layout.h"
#include "media/text/ac-skin-text.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

static void
clear_place (gpointer data)
{
  AcSkinPlace *place = data;

  g_free (place->label);
  g_free (place->folder);
}

static char *
dup_skin_name (const AcEntry *marker)
{
  g_autoptr (GBytes) text = ac_blob_read (marker->blob, NULL);
  g_autoptr (AcSkinText) skin = text != NULL ? ac_skin_text_read (text) : NULL;
  const char *name = skin != NULL ? ac_skin_text_get (skin, "name") : NULL;

  return ac_name_to_display (name != NULL && name[0] != '\0' ? name : marker->name);
}

/* Takes over `label`. `marker` opens the half of the skin that ends at `end`. */
static void
add_place (GArray *places, const AcGame *game, AcList *list, char *label, guint marker, guint end)
{
  AcSkinPlace place = { .position = marker + 1 };

  for (guint i = marker + 1; i < end; i++)
    if (ac_game_is_skin_sprite (game, list, i))
      place.position = i + 1;
  place.label = label;
  place.folder = ac_list_has_folders (list)
                     ? ac_name_dup_folder (list->entries[place.position - 1]->name)
                     : g_strdup ("");
  g_array_append_val (places, place);
}

GArray *
ac_game_list_skin_places (const AcGame *game, AcList *list)
{
  const AcLayout *layout = ac_layout (list);
  GArray *places = g_array_new (FALSE, FALSE, sizeof (AcSkinPlace));

  g_array_set_clear_func (places, clear_place);
  for (guint i = 0; i < layout->skins->len; i++)
    {
      const AcSkin *skin = ac_skin_at (layout, i);
      g_autofree char *name = dup_skin_name (list->entries[skin->marker]);

      add_place (places, game, list, g_strdup (name), skin->marker, skin->normal.end);
      if (skin->normal.end < skin->range.end)
        add_place (places, game, list, g_strdup_printf (_ ("%s, super form"), name),
                   skin->normal.end, skin->range.end);
    }
  return places;
}
