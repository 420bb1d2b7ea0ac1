#include "media/map/ac-map-uses.h"

#include "model/ac-blob.h"
#include "model/ac-cursor.h"

#define NAME_SIZE 8

enum
{
  LINE_SPECIAL = 6,
  LINE_FRONT = 10,
  LINE_BACK = 12,
  LINE_SIZE = 14,

  SIDE_TOP = 4,
  SIDE_BOTTOM = 12,
  SIDE_MIDDLE = 20,
  SIDE_SIZE = 30,

  SECTOR_FLOOR = 4,
  SECTOR_CEILING = 12,
  SECTOR_SIZE = 26,
};

/* A custom 3D floor, whose back side has its flags for a top texture. */
#define CUSTOM_FOF 259

static GBytes *
read_lump (AcList *map, const char *name)
{
  AcBlob *blob = ac_map_get_lump (map, name);
  GBytes *bytes = blob != NULL ? ac_blob_read (blob, NULL) : NULL;

  return bytes != NULL ? bytes : g_bytes_new (NULL, 0);
}

static void
add_name (GHashTable *names, const guint8 *field)
{
  char name[NAME_SIZE + 1] = "";

  for (guint i = 0; i < NAME_SIZE && field[i] != '\0'; i++)
    name[i] = g_ascii_toupper ((char) field[i]);
  if (name[0] != '\0' && name[0] != '-' && !g_hash_table_contains (names, name))
    g_hash_table_add (names, g_strdup (name));
}

static gboolean
is_listed (const guint16 *specials, guint special)
{
  while (*specials != 0 && *specials != special)
    specials++;
  return *specials != 0;
}

typedef enum
{
  ALL_TEXTURES,
  TEXT_ON_TOP,
  ALL_TEXT
} SideKind;

/* A side obeys the last line that has it. */
static guint8 *
dup_side_kinds (AcList *map, const guint16 *text_specials, gsize n_sides)
{
  g_autoptr (GBytes) lines = read_lump (map, "LINEDEFS");
  guint8 *kinds = g_new0 (guint8, n_sides + 1);
  const guint8 *line;

  for (AcCursor cursor = ac_cursor_for_bytes (lines);
       text_specials != NULL && (line = ac_cursor_take (&cursor, LINE_SIZE)) != NULL;)
    {
      guint special = ac_le16 (line + LINE_SPECIAL);
      SideKind kind = is_listed (text_specials, special) ? ALL_TEXT : ALL_TEXTURES;

      kinds[MIN (ac_le16 (line + LINE_FRONT), n_sides)] = kind;
      kinds[MIN (ac_le16 (line + LINE_BACK), n_sides)] = special == CUSTOM_FOF ? TEXT_ON_TOP : kind;
    }
  return kinds;
}

static void
find_walls (AcList *map, const guint16 *text_specials, GHashTable *names)
{
  g_autoptr (GBytes) sides = read_lump (map, "SIDEDEFS");
  g_autofree guint8 *kinds =
      dup_side_kinds (map, text_specials, g_bytes_get_size (sides) / SIDE_SIZE);
  AcCursor cursor = ac_cursor_for_bytes (sides);
  const guint8 *side;

  for (gsize i = 0; (side = ac_cursor_take (&cursor, SIDE_SIZE)) != NULL; i++)
    {
      if (kinds[i] == ALL_TEXT)
        continue;
      add_name (names, side + SIDE_MIDDLE);
      /* That is a number, and the bottom is not read. */
      if (side[SIDE_TOP] == '#')
        continue;
      add_name (names, side + SIDE_BOTTOM);
      if (kinds[i] == ALL_TEXTURES)
        add_name (names, side + SIDE_TOP);
    }
}

void
ac_map_find_textures (AcList *map, const guint16 *text_specials, GHashTable *names)
{
  AcMapFormat format = ac_map_get_format (map);
  g_autoptr (GBytes) bytes = read_lump (map, format == AC_MAP_UDMF ? "TEXTMAP" : "SECTORS");
  const guint8 *sector;

  if (format == AC_MAP_UDMF)
    {
      ac_udmf_find_textures (bytes, names);
      return;
    }
  find_walls (map, format == AC_MAP_DOOM ? text_specials : NULL, names);
  for (AcCursor cursor = ac_cursor_for_bytes (bytes);
       (sector = ac_cursor_take (&cursor, SECTOR_SIZE)) != NULL;)
    {
      add_name (names, sector + SECTOR_FLOOR);
      add_name (names, sector + SECTOR_CEILING);
    }
}

GArray *
ac_map_dup_offsets (AcList *map, guint special)
{
  GArray *offsets = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GBytes) lines = read_lump (map, "LINEDEFS");
  g_autoptr (GBytes) sides = read_lump (map, "SIDEDEFS");
  const guint8 *line;

  for (AcCursor cursor = ac_cursor_for_bytes (lines);
       ac_map_get_format (map) == AC_MAP_DOOM
       && (line = ac_cursor_take (&cursor, LINE_SIZE)) != NULL;)
    {
      const guint8 *side =
          g_bytes_get_region (sides, SIDE_SIZE, (gsize) ac_le16 (line + LINE_FRONT) * SIDE_SIZE, 1);

      if (ac_le16 (line + LINE_SPECIAL) == special && side != NULL)
        g_array_append_val (offsets, (int){ (gint16) ac_le16 (side) });
    }
  return offsets;
}
