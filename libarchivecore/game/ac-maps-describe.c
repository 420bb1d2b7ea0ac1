/* What the game makes of a map: its title, and what its things are. */
#include "game/ac-maps.h"
#include "game/ac-names.h"
#include "game/ac-sections.h"
#include "media/text/ac-soc.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"

typedef struct
{
  guint first;
  guint last;
  AcMapKind kind;
} TypeRange;

static const TypeRange srb2_types[] = {
  { 1, 35, AC_MAP_PLAYER_START },
  { 100, 209, AC_MAP_ENEMY },
  { 300, 499, AC_MAP_ITEM },
  { 600, 609, AC_MAP_ITEM },
  { 1705, 1714, AC_MAP_ITEM },
  { 1800, 1800, AC_MAP_ITEM },
  { 0 },
};

static const TypeRange kart_types[] = {
  { 1, 35, AC_MAP_PLAYER_START },
  { 300, 300, AC_MAP_ITEM },
  { 2000, 2000, AC_MAP_ITEM },
  { 0 },
};

static const TypeRange doom_types[] = {
  { 1, 4, AC_MAP_PLAYER_START }, { 11, 11, AC_MAP_PLAYER_START }, { 7, 7, AC_MAP_ENEMY },
  { 9, 9, AC_MAP_ENEMY },        { 16, 16, AC_MAP_ENEMY },        { 58, 58, AC_MAP_ENEMY },
  { 64, 69, AC_MAP_ENEMY },      { 71, 72, AC_MAP_ENEMY },        { 84, 84, AC_MAP_ENEMY },
  { 3001, 3006, AC_MAP_ENEMY },  { 5, 8, AC_MAP_ITEM },           { 13, 13, AC_MAP_ITEM },
  { 17, 17, AC_MAP_ITEM },       { 38, 40, AC_MAP_ITEM },         { 82, 83, AC_MAP_ITEM },
  { 2001, 2026, AC_MAP_ITEM },   { 2045, 2049, AC_MAP_ITEM },     { 0 },
};

static void
sort_thing (const AcGame *game, AcMapFormat format, AcMapThing *thing)
{
  const TypeRange *range = game->number == AC_GAME_SRB2   ? srb2_types
                           : game->number == AC_GAME_KART ? kart_types
                                                          : doom_types;

  /* SRB2's binary maps keep a parameter in the top four bits. */
  if (ac_game_is_srb2 (game) && format == AC_MAP_DOOM)
    thing->type &= 0xfff;
  while (range->last != 0 && (thing->type < range->first || thing->type > range->last))
    range++;
  if (range->last != 0)
    thing->kind = range->kind;
}

AcMapShape *
ac_maps_read_shape (const AcGame *game, AcList *list, const AcMapRef *ref, GError **error)
{
  g_autoptr (AcList) map = ac_maps_read (list, ref, error);
  AcMapShape *shape = map != NULL ? ac_map_shape_read (map, error) : NULL;

  if (map != NULL && shape == NULL)
    ac_fail_at (error, ref->name);
  for (guint i = 0; shape != NULL && i < shape->things->len; i++)
    sort_thing (game, shape->format, &g_array_index (shape->things, AcMapThing, i));
  return shape;
}

/* The game draws bytes from 0x80 up as changes of colour. */
static char *
dup_title (const AcSocBlock *level)
{
  const char *name = ac_soc_block_get (level, "LevelName");
  const char *act = ac_soc_block_get (level, "Act");
  const char *no_zone = ac_soc_block_get (level, "NoZone");
  GString *title = g_string_new (NULL);

  for (const char *c = name; *c != '\0'; c++)
    if (g_ascii_isprint (*c))
      g_string_append_c (title, *c);
  if (no_zone == NULL || no_zone[0] == '\0' || strchr ("TtYy123456789", no_zone[0]) == NULL)
    g_string_append (title, " Zone");
  if (act != NULL && g_ascii_strtoull (act, NULL, 10) > 0)
    g_string_append_printf (title, " %u", (guint) g_ascii_strtoull (act, NULL, 10));
  return g_string_free (title, FALSE);
}

/* Map number -> title. */
static gpointer
read_titles (AcList *list)
{
  GHashTable *titles = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i < list->length; i++)
    {
      g_autoptr (GBytes) text = ac_sections_get (list, i) == AC_SECTION_SOC
                                    ? ac_blob_read (list->entries[i]->blob, NULL)
                                    : NULL;
      g_autoptr (AcSoc) soc = text != NULL ? ac_soc_read (text) : NULL;

      for (guint b = 0; soc != NULL && b < soc->blocks->len; b++)
        {
          const AcSocBlock *block = &g_array_index (soc->blocks, AcSocBlock, b);

          if (ac_soc_block_get_level (block) != 0 && ac_soc_block_get (block, "LevelName") != NULL)
            g_hash_table_insert (titles, GUINT_TO_POINTER (ac_soc_block_get_level (block)),
                                 dup_title (block));
        }
    }
  return titles;
}

char *
ac_maps_dup_title (AcList *const *layers, guint n_layers, const char *name)
{
  guint number = ac_map_number (name);
  const char *title = NULL;

  for (guint l = n_layers; number != 0 && title == NULL && l-- > 0;)
    title = g_hash_table_lookup (
        ac_list_get_memo (layers[l], read_titles, (GDestroyNotify) g_hash_table_unref),
        GUINT_TO_POINTER (number));
  return g_strdup (title);
}
