/* Telling add-ons for Doom, its ports, Heretic, Hexen and Strife from others. */
#include "media/map/ac-map.h"
#include "media/text/ac-text.h"
#include "model/ac-blob.h"
#include "model/ac-cursor.h"
#include "profiles/doom/ac-doom.h"

#define SAMPLE_SIZE 16384
#define THING_SIZE 10
#define SECTOR_SIZE 26

/* `shape` has # for a digit and ? for a letter. */
static gboolean
has_shape (const char *name, const char *shape)
{
  for (; *shape != '\0'; name++, shape++)
    if (*shape == '#'   ? !g_ascii_isdigit (*name)
        : *shape == '?' ? !g_ascii_isalpha (*name)
                        : *name != *shape)
      return FALSE;
  return *name == '\0';
}

static gboolean
is_own_name (const char *name)
{
  static const char *const shapes[] = {
    "TEXTURE1", "PNAMES",   "DEHACKED", "GENMIDI",  "MAPINFO", "ZMAPINFO", "UMAPINFO",
    "EMAPINFO", "DECORATE", "ZSCRIPT",  "SNDINFO",  "GLDEFS",  "KEYCONF",  "GAMEINFO",
    "BEHAVIOR", "ANIMATED", "SWITCHES", "D_RUNNIN", "D_E#M#",  "DSPISTOL", "M_DOOM",
    "LOADACS",  "ENDSTRF",  "XLATAB",   "WINNOWR",  "M_HTIC",  "MUS_E#M#",
  };

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    if (name[0] == shapes[i][0] && has_shape (name, shapes[i]))
      return TRUE;
  return FALSE;
}

static GBytes *
read_sample (AcList *map, const char *name)
{
  AcBlob *lump = ac_map_get_lump (map, name);
  GBytes *head = lump != NULL ? ac_blob_read_head (lump, SAMPLE_SIZE, NULL) : NULL;

  return head != NULL ? head : g_bytes_new_static ("", 0);
}

/* Mods for SRB2 give a few objects the numbers of Doom's monsters and items, so most of the other
 * things must be Doom's too. */
static gboolean
has_doom_things (AcList *map)
{
  g_autoptr (GBytes) things = read_sample (map, "THINGS");
  g_autoptr (GHashTable) types = g_hash_table_new (NULL, NULL);
  AcCursor cursor = ac_cursor_for_bytes (things);
  gboolean has_own = FALSE;
  guint n_known = 0;

  while (ac_cursor_left (&cursor) >= THING_SIZE)
    {
      guint type = ac_le16 (ac_cursor_take (&cursor, THING_SIZE) + 6);
      gboolean is_item = type >= 2001 && type <= 2049, is_monster = type >= 3001 && type <= 3006;

      if (!g_hash_table_add (types, GUINT_TO_POINTER (type)))
        continue;
      has_own |= is_monster || (is_item && type >= 2011 && type != 2035);
      n_known += is_item || is_monster || (type >= 1 && type <= 89);
    }
  return has_own && 3 * n_known >= 2 * g_hash_table_size (types);
}

static gboolean
has_heretic_flats (AcList *map)
{
  g_autoptr (GBytes) sectors = read_sample (map, "SECTORS");
  AcCursor cursor = ac_cursor_for_bytes (sectors);

  while (ac_cursor_left (&cursor) >= SECTOR_SIZE)
    {
      const guint8 *sector = ac_cursor_take (&cursor, SECTOR_SIZE);

      for (guint at = 4; at <= 12; at += 8)
        {
          char flat[9] = "";

          memcpy (flat, sector + at, 8);
          if ((has_shape (flat, "FLOOR##") && flat[5] <= '3') || has_shape (flat, "FLAT5##")
              || has_shape (flat, "FLT????#"))
            return TRUE;
        }
    }
  return FALSE;
}

static gboolean
is_own_map (AcList *map)
{
  return has_shape (map->entries[0]->name, "E#M#") || has_doom_things (map)
         || has_heretic_flats (map);
}

static gboolean
is_own_namespace (const char *lower_case)
{
  static const char *const starts[] = { "doom", "zdoom",    "heretic", "hexen", "strife",
                                        "dsda", "eternity", "vavoom",  "woof" };

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_str_has_prefix (lower_case, starts[i]))
      return TRUE;
  return FALSE;
}

static gboolean
is_own_skin (AcBlob *skin)
{
  g_autoptr (GBytes) head = ac_blob_read_head (skin, SAMPLE_SIZE, NULL);
  gsize size = 0;
  const char *data = head != NULL ? ac_text_get_string (head, &size) : "";
  g_autofree char *text = g_strndup (data, size);

  return g_regex_match_simple ("^\\s*((class|gender)\\s*=|\\w+\\s*=\\s*\")", text,
                               G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS, 0);
}

/* Only a WAD's first map is looked at: one in a PK3 would have to be unpacked. */
static gboolean
has_doom_map (AcList *list)
{
  g_autoptr (AcList) map = ac_list_has_folders (list) ? NULL : ac_map_new_first (list, "", NULL);

  return map != NULL && ac_map_get_format (map) != AC_MAP_UDMF && is_own_map (map);
}

gboolean
ac_doom_has_signs (AcDetection *detection)
{
  AcList *list = detection->list;

  for (guint i = 0; i < list->length; i++)
    if (detection->names[i][0] != '\0' && is_own_name (detection->names[i])
        && ac_section_of_path (list->entries[i]->name) != AC_SECTION_TEXTURES)
      return TRUE;
  if (detection->skin != AC_NONE)
    return is_own_skin (list->entries[detection->skin]->blob);
  return is_own_namespace (ac_detection_get_namespace (detection)) || has_doom_map (list);
}
