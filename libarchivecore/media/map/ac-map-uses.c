#include "media/map/ac-map-uses.h"

#include "media/map/ac-map-data.h"

/* A custom 3D floor, whose back side has its flags for a top texture. */
#define CUSTOM_FOF 259

static void
add_name (const AcMapData *map, AcElementKind kind, AcMapField field, GHashTable *names)
{
  char name[AC_MAP_NAME_SIZE + 1];

  if (ac_map_data_get_name (map, kind, field, name) && !g_hash_table_contains (names, name))
    g_hash_table_add (names, g_strdup (name));
}

static gboolean
is_listed (const guint16 *specials, guint special)
{
  while (*specials != 0 && *specials != special)
    specials++;
  return *specials != 0;
}

void
ac_map_find_textures (AcList *list, const guint16 *text_specials, GHashTable *names)
{
  g_autoptr (AcMapData) map = ac_map_data_read (list, ac_map_get_format (list), NULL);
  g_autofree guint *owners = map != NULL ? ac_map_data_dup_owners (map) : NULL;

  for (guint i = 0; map != NULL && i < ac_map_count (map, SECTOR) * 2; i++)
    add_name (map, AC_ELEMENT_SECTOR, ac_map_sector_at (map, i / 2)->flats[i % 2], names);
  for (guint i = 0; map != NULL && i < ac_map_count (map, SIDEDEF); i++)
    {
      const AcMapField *fields = ac_map_side_at (map, i)->textures;
      const AcMapLinedef *line = owners[i] != AC_NONE ? ac_map_line_at (map, owners[i]) : NULL;
      gboolean has_text = line != NULL && text_specials != NULL && map->format == AC_MAP_DOOM;
      char top[2];

      if (has_text && is_listed (text_specials, line->special))
        continue;
      add_name (map, AC_ELEMENT_SIDEDEF, fields[AC_SIDE_MIDDLE], names);
      ac_map_data_get_text (map, AC_ELEMENT_SIDEDEF, fields[AC_SIDE_TOP], top, sizeof top);
      /* That is a number, and the bottom is not read. */
      if (top[0] == '#')
        continue;
      add_name (map, AC_ELEMENT_SIDEDEF, fields[AC_SIDE_BOTTOM], names);
      if (!has_text || line->special != CUSTOM_FOF || line->sides[0] == i)
        add_name (map, AC_ELEMENT_SIDEDEF, fields[AC_SIDE_TOP], names);
    }
}

GArray *
ac_map_dup_offsets (AcList *list, guint special)
{
  GArray *offsets = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (AcMapData) map =
      ac_map_get_format (list) == AC_MAP_DOOM ? ac_map_data_read (list, AC_MAP_DOOM, NULL) : NULL;

  for (guint i = 0; map != NULL && i < ac_map_count (map, LINEDEF); i++)
    {
      const AcMapLinedef *line = ac_map_line_at (map, i);

      if (line->special == special && line->sides[0] < ac_map_count (map, SIDEDEF))
        g_array_append_val (offsets, ac_map_side_at (map, line->sides[0])->x_offset);
    }
  return offsets;
}
