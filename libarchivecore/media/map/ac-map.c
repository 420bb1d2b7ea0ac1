#include "media/map/ac-map.h"

#include "formats/ac-formats.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

/* How far past TEXTMAP an ENDMAP may lie and still enclose lumps of other names. */
#define MAX_UDMF_LUMPS 64

/* A set of map lumps has a bit for each; 0 for any other name. */
static guint
get_bit (const char *name)
{
  guint rank = ac_name_map_lump_rank (name);

  return rank != AC_NONE ? 1u << rank : 0;
}

static inline void
cut_name (AcList *list, guint index, char *name, guint most)
{
  const char *start = list->entries[index]->name;
  const char *end = NULL;
  guint length = 0;

  if (ac_list_has_folders (list))
    {
      start = ac_name_base (start);
      end = strrchr (start, '.');
    }
  for (; length < most && start[length] != '\0' && start + length != end; length++)
    name[length] = g_ascii_toupper (start[length]);
  name[length] = '\0';
}

void
ac_map_cut_name (AcList *list, guint index, char name[9])
{
  cut_name (list, index, name, 8);
}

void
ac_map_get_long_name (AcList *list, guint index, char name[AC_LONG_MAP_NAME_SIZE])
{
  cut_name (list, index, name, AC_LONG_MAP_NAME_SIZE - 1);
}

gboolean
ac_map_is_attachment_name (const char *name)
{
  static const char *const names[] = { "PICTURE", "MINIMAP", "ENCORE", "TWEAKMAP", NULL };

  return g_strv_contains (names, name);
}

gboolean
ac_map_is_lump_name (const char *name)
{
  return get_bit (name) != 0 || g_str_has_prefix (name, "GL_");
}

gboolean
ac_map_is_song_name (const char *name)
{
  return g_str_has_prefix (name, "O_") || g_str_has_prefix (name, "D_");
}

static guint
get_bit_at (AcList *list, guint index)
{
  char name[9];

  ac_map_cut_name (list, index, name);
  return get_bit (name);
}

static gboolean
is_complete (guint seen)
{
  guint binary = get_bit ("THINGS") | get_bit ("LINEDEFS") | get_bit ("SIDEDEFS")
                 | get_bit ("VERTEXES") | get_bit ("SECTORS");

  if (seen & get_bit ("TEXTMAP"))
    return (seen & (get_bit ("ZNODES") | get_bit ("ENDMAP"))) != 0;
  return (seen & binary) == binary;
}

/* UDMF gives a map everything between TEXTMAP and ENDMAP, whatever it is called. */
static guint
find_endmap (AcList *list, guint textmap)
{
  for (guint i = textmap + 1; i < list->length && i <= textmap + MAX_UDMF_LUMPS; i++)
    {
      guint bit = get_bit_at (list, i);

      if (bit == get_bit ("ENDMAP"))
        return i;
      if (bit == get_bit ("TEXTMAP") || bit == get_bit ("THINGS"))
        break;
    }
  return 0;
}

/* Adds the map lumps from `first` on, and says whether they are a map's. With `scattered` it looks
 * past other lumps for those still missing, up to the next name that starts with MAP, as SRB2 does.
 */
static gboolean
select_lumps (AcList *list, guint first, gboolean scattered, GArray *selection)
{
  guint seen = 0, enclosed_end = 0;

  for (guint i = first; i < list->length; i++)
    {
      char name[9];
      guint bit;

      ac_map_cut_name (list, i, name);
      bit = get_bit (name);
      if (seen & bit)
        break;
      if (bit == get_bit ("TEXTMAP"))
        enclosed_end = find_endmap (list, i);

      if (i < enclosed_end && ac_map_is_song_name (name))
        continue;
      if (ac_map_is_lump_name (name) || (i < enclosed_end && !ac_list_is_folder_entry (list, i))
          || (seen & get_bit ("TEXTMAP") && ac_map_is_attachment_name (name)))
        g_array_append_val (selection, i);
      else if (!scattered || seen == 0 || is_complete (seen) || g_str_has_prefix (name, "MAP"))
        break;
      seen |= bit;
    }
  return (seen & (get_bit ("TEXTMAP") | get_bit ("THINGS") | get_bit ("LINEDEFS"))) != 0;
}

GArray *
ac_map_select (AcList *list, guint marker)
{
  g_autoptr (GArray) selection = NULL;
  char name[9];

  if (marker + 1 >= list->length || get_bit_at (list, marker + 1) == 0
      || ac_list_is_folder_entry (list, marker))
    return NULL;
  ac_map_cut_name (list, marker, name);
  if (ac_map_is_lump_name (name))
    return NULL;

  selection = ac_selection_new_range (marker, 1);
  if (!select_lumps (list, marker + 1, g_str_has_prefix (name, "MAP"), selection))
    return NULL;
  return g_steal_pointer (&selection);
}

static void
add_lumps (GPtrArray *entries, AcList *list, GArray *selection)
{
  for (guint i = 0; i < selection->len; i++)
    {
      guint index = ac_selection_at (selection, i);
      char name[9];

      ac_map_cut_name (list, index, name);
      g_ptr_array_add (entries, ac_entry_new (name, list->entries[index]->blob));
    }
}

AcList *
ac_map_new (AcList *list, GArray *selection)
{
  GPtrArray *entries = ac_entries_new ();

  add_lumps (entries, list, selection);
  return ac_list_new (&ac_format_wad, entries);
}

GArray *
ac_map_select_first (AcList *wad)
{
  GArray *selection = ac_selection_new ();
  guint first = 0;

  while (first < wad->length && get_bit_at (wad, first) == 0)
    first++;
  if (first > 0)
    g_array_append_val (selection, (guint){ first - 1 });
  if (!select_lumps (wad, first, TRUE, selection))
    g_array_set_size (selection, 0);
  return selection;
}

AcList *
ac_map_new_first (AcList *wad, const char *name, GError **error)
{
  g_autoptr (GArray) selection = ac_map_select_first (wad);
  GPtrArray *entries;

  if (selection->len == 0)
    {
      ac_fail (error, AC_ERROR_NOT_FOUND, _ ("It holds no map"));
      return NULL;
    }

  entries = ac_entries_new ();
  if (get_bit_at (wad, ac_selection_at (selection, 0)) != 0)
    g_ptr_array_add (entries, ac_entry_new (name, NULL));
  add_lumps (entries, wad, selection);
  return ac_list_new (&ac_format_wad, entries);
}

AcList *
ac_map_rename (AcList *map, const char *name)
{
  g_autoptr (AcEdit) edit = ac_edit_new (map);
  g_autofree char *old_nodes = g_strconcat ("GL_", map->entries[0]->name, NULL);
  g_autofree char *new_nodes = g_strconcat ("GL_", strlen (name) <= 5 ? name : "LEVEL", NULL);
  guint nodes = ac_list_find_name (map, old_nodes);

  if (nodes == AC_NONE)
    nodes = ac_list_find_name (map, "GL_LEVEL");
  ac_edit_rename (edit, 0, name);
  /* GL nodes have a marker of their own, named after the map. */
  if (nodes != AC_NONE)
    ac_edit_rename (edit, nodes, new_nodes);
  return ac_edit_finish (edit);
}

/* Lumps of other names come last, but inside ENDMAP. So does a binary map's ZNODES, as Doom finds
 * that map's lumps by counting from the marker. An empty SCRIPTS waits for them too, since some
 * games end a UDMF map at its first empty lump. */
static guint
get_order (const AcEntry *lump, gboolean is_udmf)
{
  guint rank = ac_name_map_lump_rank (lump->name);

  if (g_str_equal (lump->name, "ENDMAP"))
    return G_MAXUINT;
  if (is_udmf && g_str_equal (lump->name, "SCRIPTS") && ac_blob_peek_size (lump->blob) == 0)
    return G_MAXUINT - 1;
  return rank == AC_NONE || (!is_udmf && g_str_equal (lump->name, "ZNODES")) ? G_MAXUINT - 2 : rank;
}

static int
compare_lumps (gconstpointer a, gconstpointer b, gpointer is_udmf)
{
  guint first = get_order (*(AcEntry *const *) a, GPOINTER_TO_INT (is_udmf));
  guint second = get_order (*(AcEntry *const *) b, GPOINTER_TO_INT (is_udmf));

  return (first > second) - (first < second);
}

AcList *
ac_map_sort (AcList *map)
{
  GPtrArray *entries = ac_entries_new ();
  gboolean is_udmf = ac_map_get_format (map) == AC_MAP_UDMF;

  for (guint i = 1; i < map->length; i++)
    g_ptr_array_add (entries, ac_entry_ref (map->entries[i]));
  g_ptr_array_sort_with_data (entries, compare_lumps, GINT_TO_POINTER (is_udmf));
  g_ptr_array_insert (entries, 0, ac_entry_ref (map->entries[0]));

  if (is_udmf && ac_map_get_lump (map, "ENDMAP") == NULL)
    g_ptr_array_add (entries, ac_entry_new ("ENDMAP", NULL));
  return ac_list_new_like (map, entries);
}

AcBlob *
ac_map_get_lump (AcList *map, const char *name)
{
  guint index = ac_list_find_name (map, name);

  return index != AC_NONE ? map->entries[index]->blob : NULL;
}

AcMapFormat
ac_map_get_format (AcList *map)
{
  if (ac_map_get_lump (map, "TEXTMAP") != NULL)
    return AC_MAP_UDMF;
  return ac_map_get_lump (map, "BEHAVIOR") != NULL ? AC_MAP_HEXEN : AC_MAP_DOOM;
}

const char *
ac_map_format_get_label (AcMapFormat format)
{
  static const char *const labels[] = { "Doom", "Hexen", "UDMF" };

  return labels[format];
}

AcBlob *
ac_map_write (AcList *map, GError **error)
{
  g_autoptr (AcOutput) output = ac_output_new_blob ();
  g_autoptr (AcEdit) edit = ac_edit_new (map);
  g_autoptr (AcList) fitted = NULL;
  gboolean has_long_name = FALSE;

  for (guint i = 0; i < map->length; i++)
    if (strlen (map->entries[i]->name) > 8)
      {
        ac_edit_rename (edit, i, AC_MAP_FILE_MARKER);
        has_long_name = TRUE;
      }
  fitted = has_long_name ? ac_edit_finish (edit) : ac_list_ref (map);
  if (!ac_list_write (fitted, output, AC_LEVEL_DEFAULT, NULL, error))
    return NULL;
  return ac_output_finish (output, error);
}
