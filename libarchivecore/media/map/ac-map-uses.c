#include "media/map/ac-map-uses.h"

/* A custom 3D floor, whose back side has its flags for a top texture. */
#define CUSTOM_FOF 259

static inline void
visit (const AcMapData *map, AcElementKind kind, AcMapField field, AcMapTextureFunc func,
       gpointer user_data)
{
  char name[AC_MAP_NAME_SIZE + 1];

  if (ac_map_data_get_name (map, kind, field, name))
    func (kind, field, name, user_data);
}

static gboolean
is_listed (const guint16 *specials, guint special)
{
  while (*specials != 0 && *specials != special)
    specials++;
  return *specials != 0;
}

void
ac_map_visit_textures (const AcMapData *map, const guint16 *text_specials, AcMapTextureFunc func,
                       gpointer user_data)
{
  gboolean has_text =
      text_specials != NULL && map->format == AC_MAP_DOOM && ac_map_count (map, LINEDEF) > 0;
  g_autofree guint *owners = ac_map_data_dup_owners (map);

  for (guint i = 0; i < ac_map_count (map, SECTOR) * 2; i++)
    visit (map, AC_ELEMENT_SECTOR, ac_map_sector_at (map, i / 2)->flats[i % 2], func, user_data);
  for (guint i = 0; i < ac_map_count (map, SIDEDEF); i++)
    {
      const AcMapField *fields = ac_map_side_at (map, i)->textures;
      /* A side that no line has obeys the first. */
      const AcMapLinedef *line =
          has_text ? ac_map_line_at (map, owners[i] != AC_NONE ? owners[i] : 0) : NULL;

      if (has_text && is_listed (text_specials, line->special))
        continue;
      visit (map, AC_ELEMENT_SIDEDEF, fields[AC_SIDE_MIDDLE], func, user_data);
      if (!has_text || line->special != CUSTOM_FOF || line->sides[0] == i)
        {
          /* That is a number, and the bottom is not read. */
          if (has_text && map->bytes[AC_ELEMENT_SIDEDEF][fields[AC_SIDE_TOP].start] == '#')
            continue;
          visit (map, AC_ELEMENT_SIDEDEF, fields[AC_SIDE_TOP], func, user_data);
        }
      visit (map, AC_ELEMENT_SIDEDEF, fields[AC_SIDE_BOTTOM], func, user_data);
    }
}

static void
add_name (AcElementKind kind, AcMapField field, const char *name, gpointer names)
{
  if (!g_hash_table_contains (names, name))
    g_hash_table_add (names, g_strdup (name));
}

void
ac_map_find_textures (AcList *list, const guint16 *text_specials, GHashTable *names)
{
  g_autoptr (AcMapData) map = ac_map_data_read (list, ac_map_get_format (list), NULL);

  if (map != NULL)
    ac_map_visit_textures (map, text_specials, add_name, names);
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
