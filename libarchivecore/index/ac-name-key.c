#include "index/ac-name-key.h"

#include "game/ac-file-kinds.h"
#include "game/ac-layout.h"
#include "game/ac-maps.h"
#include "model/ac-name.h"

gboolean
ac_name_is_read_as_text (const char *short_name)
{
  return ac_name_is_definition (short_name) || g_str_equal (short_name, "S_SUPER");
}

static gboolean
is_read_each_time (const char *name)
{
  return ac_name_is_read_as_text (name) && !g_str_equal (name, "TEXTURES")
         && !g_str_equal (name, "MUSICDEF");
}

guint
ac_skin_get_owner (AcList *list, guint skin, guint index)
{
  const AcSkin *found = ac_skin_at (ac_layout (list), skin);

  return index > found->normal.end ? found->normal.end : found->marker;
}

char *
ac_skin_dup_folder (AcList *list, guint marker)
{
  char *folder =
      ac_list_has_folders (list) ? ac_name_dup_folder (list->entries[marker]->name) : g_strdup ("");
  const char *base = ac_name_base (folder);

  /* Folder projects order a skin as Name/1/S_SKIN, Name/2/STNDA1.png. */
  if (base != folder && g_ascii_isdigit (base[0]))
    folder[base - folder] = '\0';
  return folder;
}

AcNamedLump
ac_named_lump_at (const AcGame *game, AcList *list, guint index)
{
  AcNamedLump named = { list->entries[index]->name, ac_list_has_folders (list),
                        ac_sections_get (list, index), AC_NONE };
  const AcMapRef *map = named.section == AC_SECTION_MAPS ? ac_maps_at (list, index) : NULL;

  if (map != NULL && map->index != index)
    named.owner = map->index;
  else if (ac_game_is_skin_sprite (game, list, index))
    named.owner = ac_skin_get_owner (list, ac_layout (list)->skin_of[index], index);
  return named;
}

/* 0 for a lump that only its path tells apart. */
static char
get_namespace (const AcGame *game, const AcNamedLump *named, const char *short_name)
{
  if (named->owner != AC_NONE)
    return '#';
  if (ac_section_get_block (game, named->section) != NULL)
    return (char) ('A' + named->section);
  if (!named->has_folders)
    return '*';

  switch (named->section)
    {
    case AC_SECTION_SOUNDS:
    case AC_SECTION_MUSIC:
    case AC_SECTION_GRAPHICS:
      return '*';
    case AC_SECTION_MAPS:
      return ac_name_has_extension (named->name, "wad")
                     || ac_name_extension (named->name)[0] == '\0'
                 ? 'm'
                 : 0;
    case AC_SECTION_NONE:
    case AC_SECTION_SKINS:
      return ac_name_is_audio (short_name) || g_str_equal (short_name, "PLAYPAL")
                     || g_str_equal (short_name, "COLORMAP")
                 ? '*'
                 : 0;
    default:
      return 0;
    }
}

char *
ac_named_lump_dup_key (const AcGame *game, const AcNamedLump *named, gboolean cut)
{
  gboolean by_long_name = (game->names.long_graphics && named->section == AC_SECTION_GRAPHICS)
                          || (game->maps.have_long_names && named->section == AC_SECTION_MAPS);
  AcCutName name;
  char space;
  char *key;

  ac_names_cut (named->name, named->has_folders, &name);
  space = get_namespace (game, named, name.short_name);
  if (space == 0 || name.long_length == 0
      || ac_section_of_marker (name.short_name) != AC_SECTION_NONE)
    return NULL;
  if (named->has_folders && !game->names.are_short)
    return NULL;
  if (game->list_scripts != NULL && cut
      && (is_read_each_time (name.short_name)
          || (game->has_track_lists && game->names.reads_every (name.short_name))
          || named->section == AC_SECTION_LUA || named->section == AC_SECTION_SOC))
    return NULL;

  key = g_strdup_printf ("%u%c%.*s", named->owner + 1, space,
                         cut && !by_long_name && named->has_folders ? MIN (name.long_length, 8)
                                                                    : name.long_length,
                         named->name + name.long_start);
  if (!game->names.mind_case || space == 'm' || named->section == AC_SECTION_TEXTURES
      || named->section == AC_SECTION_FLATS)
    for (char *c = strchr (key, space) + 1; *c != '\0'; c++)
      *c = g_ascii_toupper (*c);
  return key;
}
