/* Telling from a file's name and content where the game wants it. */
#include "edits/ac-fit.h"
#include "edits/ac-incoming.h"
#include "game/ac-file-kinds.h"
#include "game/ac-layout.h"
#include "game/ac-maps.h"
#include "hooks/ac-hooks.h"
#include "model/ac-name.h"

typedef struct
{
  const AcGame *game;
  AcList *files;
  gboolean whole_maps;
  GHashTable *lettered; /* the sprite prefixes that have a frame with a letter for its name */
  const char *wrapper;  /* or NULL */
  char *skin_home;
  const char *marker_path; /* of the skin in hand */
} Sorting;

/* A folder that holds one the game knows, as in mymod/Lua/a.lua, is a whole add-on, unless a skin's
 * marker comes first. Gives the first such folder, or NULL. */
static char *
find_wrapper (GPtrArray *items)
{
  for (guint i = 0; i < items->len; i++)
    {
      const AcIncoming *item = ac_incoming_at (items, i);
      const char *part = item->path;

      while (part != NULL && ac_section_of_path (part) == AC_SECTION_NONE)
        {
          part = strchr (part, '/');
          part = part != NULL ? part + 1 : NULL;
        }
      if (part == NULL && item->skin != AC_NONE)
        return NULL;
      if (part != NULL && part != item->path)
        return g_strndup (item->path, part - item->path);
    }
  return NULL;
}

static gboolean
parse_sprite (const char *path, AcSpriteName *sprite)
{
  AcCutName cut;

  ac_names_cut (path, TRUE, &cut);
  /* Doom and SRB2 2.1 go on past frame Z through the character set. */
  for (guint i = 4; i < 8; i += 2)
    if (cut.short_name[i] != '\0' && strchr ("[\\]+^", cut.short_name[i]) != NULL)
      cut.short_name[i] = 'Z';
  return cut.long_length <= 8 && ac_sprite_name_parse (cut.short_name, sprite);
}

static gboolean
has_lettered_frame (const AcSpriteName *sprite)
{
  return !g_ascii_isdigit (ac_frame_char (sprite->poses[0].frame))
         && sprite->poses[0].rotation <= 8;
}

/* Many other names fit the grammar by accident: WALL01, ARRINGGR. Those count only beside a frame
 * that leaves no doubt. */
static gboolean
is_sprite (Sorting *self, const AcIncoming *item)
{
  AcSpriteName sprite;

  return item->type->kind == AC_KIND_PICTURE && parse_sprite (item->path, &sprite)
         && (g_hash_table_contains (self->lettered, sprite.prefix)
             || ac_game_has_sprite2 (self->game, sprite.prefix));
}

/* A WAD that holds one map is that map: under the file's name if that is a map's, else its own. */
static AcList *
read_map (Sorting *self, const AcIncoming *item)
{
  g_autoptr (AcList) wad = NULL;
  g_autoptr (AcList) map = NULL;
  char name[9];

  if (!g_str_equal (item->type->mime, AC_TYPE_WAD)
      || (wad = ac_list_open (item->blob, item->path, NULL)) == NULL || ac_maps_list (wad)->len > 1)
    return NULL;

  ac_map_cut_name (self->files, item->source, name);
  map = ac_map_new_first (wad, name, NULL);
  /* With more than a map in it, the WAD is an add-on of its own. */
  if (map == NULL || (map->length < wad->length && (self->whole_maps || ac_map_number (name) == 0)))
    return NULL;
  if (g_str_equal (map->entries[0]->name, AC_MAP_FILE_MARKER))
    {
      g_autofree char *own = ac_maps_dup_file_name (item->path);

      return ac_map_rename (map, own);
    }
  return ac_map_rename (map, ac_map_number (name) != 0 ? name : map->entries[0]->name);
}

static AcSection
guess_section (Sorting *self, const AcIncoming *item)
{
  AcCutName cut;

  ac_names_cut (ac_names (self->files)->names[item->source].short_name, FALSE, &cut);
  if (self->game->list_scripts != NULL && item->type->kind != AC_KIND_PICTURE
      && !ac_incoming_is_audio (item))
    {
      if (ac_name_has_extension (item->path, "lua") || cut.place == AC_SECTION_LUA)
        return AC_SECTION_LUA;
      if (ac_name_has_extension (item->path, "soc") || cut.place == AC_SECTION_SOC)
        return AC_SECTION_SOC;
    }

  if (g_str_equal (item->type->mime, AC_TYPE_UNKNOWN) && ac_blob_get_size (item->blob) == 64 * 64
      && !ac_map_is_lump_name (cut.short_name)
      && (ac_name_has_extension (item->path, "lmp") || ac_name_extension (item->path)[0] == '\0'))
    return AC_SECTION_FLATS;
  if (g_str_equal (item->type->mime, AC_TYPE_FLAT) && !g_str_has_prefix (cut.short_name, "FADE"))
    return AC_SECTION_FLATS;
  return is_sprite (self, item) ? AC_SECTION_SPRITES : ac_incoming_get_usual_section (item);
}

/* SRB2 never finds a sound, song or palette with a lower-case letter in its name. */
static char *
dup_tail (Sorting *self, const AcIncoming *item, const char *path)
{
  char *tail = g_strdup (path);
  char *base = tail + (ac_name_base (tail) - tail);
  gboolean needs_capitals = ac_name_is_playpal (base)
                            || (self->game->names.mind_case && ac_incoming_is_audio (item)
                                && ac_name_is_meant_as_audio (base));
  AcCutName cut;

  ac_names_cut (base, TRUE, &cut);
  for (guint i = 0; needs_capitals && i < cut.long_length; i++)
    base[i] = g_ascii_toupper (base[i]);
  return g_strdelimit (tail, "\\", '+');
}

/* The path without the folder that the whole add-on came in. */
static const char *
unwrap_path (Sorting *self, const char *path)
{
  return self->wrapper != NULL && g_str_has_prefix (path, self->wrapper)
             ? path + strlen (self->wrapper)
             : path;
}

/* A skin's folders stay as they are, whatever they are called: their order is the skin's.
 * Where a folder's entry would end the skin, its files go beside the marker. */
static void
place_skin_file (Sorting *self, AcIncoming *item)
{
  const char *path = unwrap_path (self, item->path);
  g_autofree char *beside = NULL;

  if (item->skin == item->source)
    {
      g_autofree char *name = strchr (path, '/') == NULL ? ac_incoming_dup_skin_name (item) : NULL;

      self->marker_path = path;
      g_free (self->skin_home);
      self->skin_home =
          ac_section_of_path (path) == AC_SECTION_NONE
              ? g_strconcat (ac_section_get_folder (AC_SECTION_SKINS), name, "/", NULL)
              : NULL;
    }
  if (self->game->sprites.ends_skins_early && self->marker_path != NULL)
    {
      g_autofree char *folder = ac_name_dup_folder (self->marker_path);

      path = beside = g_strconcat (folder, ac_name_base (path), NULL);
    }
  ac_incoming_place (item, g_strdup (self->skin_home), dup_tail (self, item, path));
}

static void
place_file (Sorting *self, AcIncoming *item)
{
  const char *path = unwrap_path (self, item->path);
  g_autoptr (AcList) map = read_map (self, item);
  gboolean is_bare = strchr (item->path, '/') == NULL;

  if (path[0] == '\0')
    return;
  /* In any format it is a palette, and no picture to be put among the graphics. */
  if (is_bare && ac_name_is_playpal (path))
    item->type = ac_type_find (AC_TYPE_PALETTE);
  if (item->skin != AC_NONE)
    place_skin_file (self, item);
  else if (ac_section_of_path (path) != AC_SECTION_NONE)
    {
      item->section = ac_section_of_path (path);
      ac_incoming_place (item, NULL, dup_tail (self, item, path));
    }
  else if (map != NULL)
    {
      item->section = AC_SECTION_MAPS;
      ac_incoming_place (
          item, g_strdup (ac_section_get_folder (AC_SECTION_MAPS)),
          g_strdelimit (g_strconcat (map->entries[0]->name, ".wad", NULL), "/\\", '+'));
    }
  else if (self->game->list_scripts != NULL && !self->whole_maps
           && g_ascii_strcasecmp (path, "init.lua") == 0)
    ac_incoming_place (item, NULL, g_strdup (path));
  else
    {
      item->section = guess_section (self, item);
      ac_incoming_place (item,
                         is_bare || ac_section_is_special (self->game, item->section)
                             ? g_strdup (ac_section_get_folder (item->section))
                             : NULL,
                         dup_tail (self, item, path));
    }

  if (self->whole_maps && item->section == AC_SECTION_MAPS && item->map == NULL)
    item->map = g_steal_pointer (&map);
}

GPtrArray *
ac_incoming_collect_files (const AcGame *game, AcList *files, gboolean whole_maps, GError **error)
{
  g_autoptr (GArray) all = ac_selection_new_range (0, files->length);
  g_autoptr (GHashTable) lettered = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *items = ac_incoming_collect (game, files, all, whole_maps, NULL, error);
  g_autofree char *wrapper = items != NULL ? find_wrapper (items) : NULL;
  Sorting self = { game, files, whole_maps, lettered, wrapper };

  for (guint i = 0; items != NULL && i < items->len; i++)
    {
      AcSpriteName sprite;

      if (parse_sprite (ac_incoming_at (items, i)->path, &sprite) && has_lettered_frame (&sprite))
        g_hash_table_add (lettered, g_strdup (sprite.prefix));
    }
  for (guint i = 0; items != NULL && i < items->len; i++)
    place_file (&self, ac_incoming_at (items, i));
  g_free (self.skin_home);
  return items;
}
