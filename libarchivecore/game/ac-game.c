#include "game/ac-game.h"

#include "game/ac-layout.h"
#include "model/ac-name.h"

const AcGame *
ac_game_find (const char *id)
{
  for (const AcGame *const *game = ac_game_list (); *game != NULL; game++)
    if (g_ascii_strcasecmp ((*game)->id, id) == 0)
      return *game;
  return NULL;
}

const AcGame *
ac_game_get_default (void)
{
  return ac_game_list ()[0];
}

const AcGame *
ac_game_get_plain (void)
{
  const AcGame *const *game = ac_game_list ();

  while (game[1] != NULL)
    game++;
  return *game;
}

const AcGame *
ac_game_get_original (const AcGame *game)
{
  return game->port.of != NULL ? game->port.of : game;
}

const AcGame *
ac_game_find_port (const AcGame *game, const char *name)
{
  for (const AcGame *const *port = ac_game_list (); *port != NULL; port++)
    if (ac_game_get_original (*port) == ac_game_get_original (game) && (*port)->port.name != NULL
        && g_ascii_strcasecmp ((*port)->port.name, name) == 0)
      return *port;
  return NULL;
}

const AcGame *
ac_game_choose_port (const AcGame *game, AcList *list)
{
  return game->port.for_folders != NULL && list != NULL && ac_list_has_folders (list)
             ? game->port.for_folders
             : game;
}

const AcType *
ac_game_get_type (const AcGame *game, AcList *list, guint index)
{
  return game->naming.type_of (list, index);
}

const AcType *
ac_game_peek_type (const AcGame *game, AcList *list, guint index)
{
  if (ac_list_is_folder_entry (list, index)
      || ac_blob_peek_type (list->entries[index]->blob) != NULL)
    return ac_game_get_type (game, list, index);
  return NULL;
}

gboolean
ac_game_has_sprite2 (const AcGame *game, const char *name)
{
  return ac_name_is_sprite2_of (game->sprites.sprite2, name);
}

/* A face often starts as the sprites do, and is one of them only while nothing lies between. */
static gboolean
is_of_one_sprite (AcList *list, const AcSkin *skin, guint index)
{
  const AcCutName *names = ac_names (list)->names;
  const char *name = names[index].short_name;
  guint first = index;

  if (!ac_skin_has_prefix (list, skin, name))
    return FALSE;
  if (strlen (name) >= 6 && strchr ("012345678LR", name[5]) != NULL
      && names[index].place == names[skin->marker].place)
    return TRUE;
  while (first > skin->range.first && strncmp (names[first - 1].short_name, name, 4) == 0)
    first--;
  return first == skin->range.first;
}

gboolean
ac_game_is_skin_sprite (const AcGame *game, AcList *list, guint index)
{
  const char *name = ac_name_base (list->entries[index]->name);
  guint skin;

  if (!game->sprites.has_skins
      || (!game->sprites.has_one_skin_prefix && !ac_game_has_sprite2 (game, name)))
    return FALSE;
  skin = ac_layout_for (game, list)->skin_of[index];
  if (skin == AC_NONE || !game->sprites.has_one_skin_prefix)
    return skin != AC_NONE;
  return is_of_one_sprite (list, ac_skin_at (ac_layout (list), skin), index);
}

gboolean
ac_game_spell_sprite (const AcGame *game, char *path)
{
  gboolean changed = FALSE;
  AcCutName cut;

  if (!game->sprites.spells_frame_as_caret || ac_section_of_path (path) != AC_SECTION_SPRITES)
    return FALSE;
  ac_names_cut (path, TRUE, &cut);
  for (guint i = 4; i < MIN (cut.long_length, 8); i += 2)
    if (path[cut.long_start + i] == '+')
      {
        path[cut.long_start + i] = '^';
        changed = TRUE;
      }
  return changed;
}

gboolean
ac_game_is_sprite (const AcGame *game, AcList *list, guint index)
{
  AcSection section = ac_sections_get (list, index);

  if (!ac_section_is_special (game, AC_SECTION_SPRITES) || ac_list_is_folder_entry (list, index)
      || ac_sections_is_marker (list, index))
    return FALSE;
  return section == AC_SECTION_SPRITES || section == AC_SECTION_LONG_SPRITES
         || ac_game_is_skin_sprite (game, list, index);
}

static gboolean
goes_by_short_name (const AcGame *game, AcList *list, guint index, const char *name)
{
  static const char *const prefixes[] = { "DS",       "O_",       "D_",       "TEXTURES",
                                          "ANIMDEFS", "MUSICDEF", "SPRTINFO", "TRNSLATE" };

  switch (ac_sections_get (list, index))
    {
    case AC_SECTION_LUA:
    case AC_SECTION_SOC:
    case AC_SECTION_LONG_SPRITES:
    case AC_SECTION_SHADERS:
      return FALSE;
    case AC_SECTION_GRAPHICS:
      return !game->names.long_graphics;
    case AC_SECTION_MAPS:
      return !game->maps.have_long_names;
    case AC_SECTION_NONE:
    case AC_SECTION_SKINS:
      break;
    default:
      return TRUE;
    }

  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (name, prefixes[i]))
      return TRUE;
  return ac_game_is_skin_sprite (game, list, index);
}

gboolean
ac_game_get_ignored_span (const AcGame *game, AcList *list, guint index, gsize *start, gsize *end)
{
  AcCutName cut;

  if (!game->names.are_short || !ac_list_has_folders (list))
    return FALSE;
  ac_names_cut (list->entries[index]->name, TRUE, &cut);
  if (cut.long_length <= 8 || !goes_by_short_name (game, list, index, cut.short_name))
    return FALSE;

  *start = cut.long_start + 8;
  *end = cut.long_start + cut.long_length;
  return TRUE;
}
