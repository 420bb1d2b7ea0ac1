/* A Level header for a map that has none, without which SRB2 lists and starts it nowhere. */
#include "games/ac-maps.h"
#include "games/ac-place.h"
#include "games/srb2/ac-srb2-scripts.h"
#include "model/ac-name.h"

/* The header that wins, which is the last; and in `*index` its lump. */
static const AcSocBlock *
find_header (AcList *list, guint number, guint *index)
{
  const AcSrb2Scripts *scripts = ac_srb2_scripts (list);

  for (guint i = scripts->live->len; number != 0 && i-- > scripts->first_soc;)
    {
      const AcSrb2Script *script = ac_srb2_script_at (scripts, i);
      const AcSocBlock *block =
          script->soc != NULL ? ac_soc_find_level (script->soc, number) : NULL;

      *index = script->index;
      if (block != NULL)
        return block;
    }
  return NULL;
}

static gboolean
has_header (AcStack *base, AcList *list, guint number)
{
  guint n_layers = 0, index;
  AcList *const *layers = base != NULL ? ac_stack_get_layers (base, &n_layers) : NULL;

  for (guint i = 0; i < n_layers; i++)
    if (find_header (layers[i], number, &index) != NULL)
      return TRUE;
  return find_header (list, number, &index) != NULL;
}

static gboolean
copy_fields (GString *text, AcList *list, const char *like)
{
  guint index;
  const AcSocBlock *block = find_header (list, ac_srb2_map_number (like), &index);
  g_autoptr (GBytes) source =
      block != NULL ? ac_blob_read (list->entries[index]->blob, NULL) : NULL;
  gsize size;

  for (guint i = 0; source != NULL && i < block->n_fields; i++)
    {
      AcSpan span = block->fields[i].span;
      g_autofree char *line =
          g_strndup (ac_text_get_data (source, &size) + span.start, span.end - span.start);

      g_string_append_printf (text, "%s\n", g_strchomp (line));
    }
  return source != NULL;
}

static AcEntry *
make_header (const AcGame *game, AcList *list, guint number, const char *like)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (AcBlob) blob = NULL;
  g_autofree char *file_name = NULL;
  char map[9];

  ac_srb2_map_name (number, map);
  g_string_printf (text, "Level %s\n", map + strlen ("MAP"));
  if (!copy_fields (text, list, like))
    g_string_append_printf (text, "LevelName = %s\nTypeOfLevel = %s\n", map,
                            game->number == AC_GAME_KART ? "Race" : "Singleplayer,Co-op");

  blob = ac_blob_new_copy (text->str, text->len);
  file_name =
      g_strconcat (ac_list_has_folders (list) ? "MAP" : "SOC_", map + strlen ("MAP"), ".soc", NULL);
  return ac_entry_new (file_name, blob);
}

AcList *
ac_maps_add_headers (const AcGame *game, AcStack *base, AcList *list, GPtrArray *maps,
                     const char *name, GError **error)
{
  g_autoptr (GPtrArray) files = ac_entries_new ();

  for (guint i = 0; i < maps->len && ac_game_is_srb2 (game); i++)
    {
      const char *own = ((AcList *) maps->pdata[i])->entries[0]->name;
      guint number = ac_maps_parse_number (name != NULL ? name : own);

      if (number != 0 && !has_header (base, list, number))
        g_ptr_array_add (files, make_header (game, list, number, own));
    }
  return files->len > 0 ? ac_game_import (game, list, files, NULL, AC_EXISTING_KEEP_BOTH, error)
                        : ac_list_ref (list);
}
