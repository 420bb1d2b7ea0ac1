#include "games/place/ac-rivals.h"

#include "games/ac-maps.h"
#include "games/ac-place.h"
#include "games/srb2/ac-srb2-layout.h"
#include "games/srb2/ac-srb2-terms.h"
#include "model/ac-name.h"

gboolean
ac_rival_is_definition (const char *short_name)
{
  return ac_srb2_is_definition_name (short_name) || g_str_equal (short_name, "S_SUPER");
}

static gboolean
is_read_each_time (const char *name)
{
  return ac_rival_is_definition (name) && !g_str_equal (name, "TEXTURES")
         && !g_str_equal (name, "MUSICDEF");
}

guint
ac_rival_get_skin_owner (AcList *list, guint skin, guint index)
{
  const AcSrb2Skin *found = ac_srb2_skin_at (ac_srb2_layout (list), skin);

  return index > found->normal.end ? found->normal.end : found->marker;
}

char *
ac_rival_dup_skin_folder (AcList *list, guint marker)
{
  char *folder =
      ac_list_has_folders (list) ? ac_name_dup_folder (list->entries[marker]->name) : g_strdup ("");
  const char *base = ac_name_base (folder);

  /* Folder projects order a skin as Name/1/S_SKIN, Name/2/STNDA1.png. */
  if (base != folder && g_ascii_isdigit (base[0]))
    folder[base - folder] = '\0';
  return folder;
}

AcRival
ac_rival_at (const AcGame *game, AcList *list, guint index)
{
  AcRival rival = { list->entries[index]->name, ac_list_has_folders (list),
                    ac_sections_get (list, index), AC_NONE };
  const AcMapRef *map = rival.section == AC_SECTION_MAPS ? ac_maps_at (list, index) : NULL;

  if (map != NULL && map->index != index)
    rival.owner = map->index;
  else if (ac_game_is_skin_sprite (game, list, index))
    rival.owner = ac_rival_get_skin_owner (list, ac_srb2_layout (list)->skin_of[index], index);
  return rival;
}

/* 0 for a lump that only its path tells apart. */
static char
get_namespace (const AcGame *game, const AcRival *rival, const char *short_name)
{
  if (rival->owner != AC_NONE)
    return '#';
  if (ac_section_get_block (game, rival->section) != NULL)
    return (char) ('A' + rival->section);
  if (!rival->has_folders)
    return '*';

  switch (rival->section)
    {
    case AC_SECTION_SOUNDS:
    case AC_SECTION_MUSIC:
    case AC_SECTION_GRAPHICS:
      return '*';
    case AC_SECTION_MAPS:
      return ac_name_has_extension (rival->name, "wad")
                     || ac_name_extension (rival->name)[0] == '\0'
                 ? 'm'
                 : 0;
    case AC_SECTION_NONE:
    case AC_SECTION_SKINS:
      return ac_srb2_is_audio_name (short_name) || g_str_equal (short_name, "PLAYPAL")
                     || g_str_equal (short_name, "COLORMAP")
                 ? '*'
                 : 0;
    default:
      return 0;
    }
}

char *
ac_rival_dup_key (const AcGame *game, const AcRival *rival, gboolean cut)
{
  gboolean by_long_name = game->number == AC_GAME_SRB2 && rival->section == AC_SECTION_GRAPHICS;
  AcSrb2Name name;
  char space;
  char *key;

  ac_srb2_cut_name (rival->name, rival->has_folders, &name);
  space = get_namespace (game, rival, name.short_name);
  if (space == 0 || name.long_length == 0
      || ac_section_of_marker (name.short_name) != AC_SECTION_NONE)
    return NULL;
  if (rival->has_folders && (game->number == AC_GAME_NONE || game->number == AC_GAME_QUAKE))
    return NULL;
  if (ac_game_is_srb2 (game) && cut
      && (is_read_each_time (name.short_name) || rival->section == AC_SECTION_LUA
          || rival->section == AC_SECTION_SOC))
    return NULL;

  key = g_strdup_printf ("%u%c%.*s", rival->owner + 1, space,
                         cut && !by_long_name && rival->has_folders ? MIN (name.long_length, 8)
                                                                    : name.long_length,
                         rival->name + name.long_start);
  if (!ac_game_is_srb2 (game) || space == 'm' || rival->section == AC_SECTION_TEXTURES
      || rival->section == AC_SECTION_FLATS)
    for (char *c = strchr (key, space) + 1; *c != '\0'; c++)
      *c = g_ascii_toupper (*c);
  return key;
}
