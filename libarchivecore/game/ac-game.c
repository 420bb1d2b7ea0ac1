/* The profiles, and what a lump's place says about it. */
#include "edits/ac-place.h"
#include "game/ac-game-media.h"
#include "game/ac-game-private.h"
#include "game/ac-layout.h"
#include "game/ac-sections.h"
#include "media/map/ac-map.h"
#include "media/picture/ac-flat.h"
#include "model/ac-name.h"
#include "profiles/doom/ac-doom-explain.h"
#include "profiles/srb2/ac-srb2-explain.h"
#include "profiles/srb2/ac-srb2-map-range.h"
#include "profiles/srb2/rules/ac-srb2-rules.h"

#include <glib/gi18n-lib.h>

#define COLORMAP_ROW 256

static const AcType *get_type (AcList *list, guint index);

static const guint16 srb2_text_specials[] = { 4,   9,   14,  15,  331, 332, 333, 334,
                                              335, 336, 413, 414, 425, 434, 442, 443,
                                              447, 455, 459, 461, 463, 606, 0 };
static const guint16 kart_text_specials[] = {
  4, 9, 14, 15, 63, 413, 414, 425, 434, 442, 443, 606, 0
};
static const guint16 boom_text_specials[] = { 242, 260, 0 };

static const AcGame srb2 = {
  .number = AC_GAME_SRB2,
  .id = "srb2",
  .label = "SRB2",
  .naming = { ac_srb2_look_up, get_type },
  .media = &ac_srb2_media,
  .install = &ac_srb2_install,
  .play = &ac_srb2_play,
  .rules = &ac_srb2_rules,
  .explain = ac_srb2_explain_lump,
  .reads_every = ac_srb2_reads_every,
  .loads_templates = TRUE,
  .text_specials = srb2_text_specials,
  .select_at_risk = ac_srb2_select_at_risk,
  .first_spare_map = 100,
};
static const AcGame kart = {
  .number = AC_GAME_KART,
  .id = "kart",
  .label = "SRB2Kart",
  .naming = { ac_srb2_look_up, get_type },
  .media = &ac_kart_media,
  .install = &ac_kart_install,
  .play = &ac_kart_play,
  .rules = &ac_kart_rules,
  .explain = ac_kart_explain_lump,
  .reads_every = ac_kart_reads_every,
  .first_spare_map = 100,
  .text_specials = kart_text_specials,
  .finds_maps_anywhere = TRUE,
  .lacks_udmf = TRUE,
  .has_one_skin_prefix = TRUE,
};
/* Only its files are known, so their lumps are treated as those of no game. */
static const AcGame ring_racers = {
  AC_GAME_NONE,
  "ringracers",
  "Ring Racers",
  { ac_plain_look_up, get_type },
  .rules = &ac_ring_racers_rules,
};
static const AcGame doom = {
  .number = AC_GAME_DOOM,
  .id = "doom",
  .label = "Doom",
  .naming = { ac_doom_look_up, get_type },
  .media = &ac_doom_media,
  .install = &ac_doom_install,
  .play = &ac_doom_play,
  .explain = ac_doom_explain_lump,
  .reads_every = ac_doom_reads_every,
  .text_specials = boom_text_specials,
  .spells_frame_as_caret = TRUE,
  .places_by_base_names = TRUE,
  .doubles_markers = TRUE,
};
static const AcGame quake = {
  .number = AC_GAME_QUAKE,
  .id = "quake",
  .label = "Quake",
  .naming = { ac_quake_look_up, get_type },
  .install = &ac_quake_install,
};
static const AcGame none = {
  AC_GAME_NONE, "none", N_ ("No Game"), { ac_plain_look_up, get_type }, .loads_templates = TRUE,
};

const AcGame *const *
ac_game_list (void)
{
  static const AcGame *const games[] = { &srb2, &kart, &ring_racers, &doom, &quake, &none, NULL };

  return games;
}

const AcGame *
ac_game_find (const char *id)
{
  for (const AcGame *const *game = ac_game_list (); *game != NULL; game++)
    if (g_ascii_strcasecmp ((*game)->id, id) == 0)
      return *game;
  return NULL;
}

static gboolean
is_numbered (const char *name, const char *prefix, guint digits)
{
  const char *rest = name + strlen (prefix);

  return g_str_has_prefix (name, prefix) && strlen (rest) == digits
         && strspn (rest, "0123456789") == digits;
}

static gboolean
is_palette (const char *path, const char *name, guint64 size)
{
  return size % AC_PALETTE_SIZE == 0
         && (g_str_equal (name, "PLAYPAL") || g_str_equal (name, "PALETTE")
             || is_numbered (name, "PAL", 4) || ac_name_has_extension (path, "pal"));
}

static gboolean
is_colormap (AcSection section, const char *name, guint64 size)
{
  /* Quake's has one byte more. */
  if (g_str_equal (name, "COLORMAP"))
    return size >= COLORMAP_ROW;
  return size % COLORMAP_ROW == 0
         && (section == AC_SECTION_COLORMAPS || is_numbered (name, "CLM", 4)
             || is_numbered (name, "TRANS", 2) || g_str_equal (name, "WATERMAP")
             || g_str_equal (name, "FOGMAP") || g_str_equal (name, "TINTTAB")
             || g_str_equal (name, "TRANMAP") || g_str_equal (name, "XLATAB"));
}

static gboolean
is_binary_map_lump (AcSection section, const char *name, const AcType *content)
{
  if (!ac_map_is_lump_name (name) || g_str_equal (name, "TEXTMAP"))
    return FALSE;
  if (g_str_equal (name, "SCRIPTS") || g_str_equal (name, "DIALOGUE"))
    return content->kind != AC_KIND_TEXT;
  return section == AC_SECTION_MAPS || !g_str_has_prefix (name, "GL_");
}

static gboolean
is_flat (AcSection section, const char *path, const AcType *content, guint64 size)
{
  gboolean unknown = g_str_equal (content->mime, AC_TYPE_UNKNOWN);
  guint width, height;

  if (ac_name_has_prefix (ac_name_base (path), "FADE") && section != AC_SECTION_FLATS)
    return (unknown || ac_flat_is_fade_mask (path)) && ac_flat_get_shape (size, &width, &height);
  if (section == AC_SECTION_FLATS)
    return unknown || ac_flat_get_side (size) != 0;
  return unknown && ac_flat_get_side (size) != 0
         && (ac_name_has_extension (path, "raw") || ac_name_has_extension (path, "flat"));
}

/* Heretic and Hexen store a full screen as bare indices. */
static gboolean
is_raw_screen (AcSection section, const char *path, const AcType *content, guint64 size)
{
  return size == 320 * 200 && g_str_equal (content->mime, AC_TYPE_UNKNOWN)
         && (section == AC_SECTION_NONE || section == AC_SECTION_GRAPHICS)
         && (ac_name_extension (path)[0] == '\0' || ac_name_has_extension (path, "lmp")
             || ac_name_has_extension (path, "raw"));
}

static const char *
find_type_by_place (AcList *list, guint index, const AcType *content)
{
  const char *path = list->entries[index]->name;
  guint64 size = ac_blob_peek_size (list->entries[index]->blob);
  AcSection section = ac_sections_get (list, index);
  char name[9];

  ac_map_cut_name (list, index, name);
  if (is_flat (section, path, content, size))
    return AC_TYPE_FLAT;
  if (is_palette (path, name, size))
    return AC_TYPE_PALETTE;
  if (is_colormap (section, name, size))
    return AC_TYPE_COLORMAP;
  if (section != AC_SECTION_LUA && section != AC_SECTION_SOC
      && is_binary_map_lump (section, name, content)
      && (section == AC_SECTION_MAPS || !ac_list_has_folders (list) || content->kind == AC_KIND_DATA
          || ac_name_has_extension (path, "lmp")))
    return AC_TYPE_MAP_DATA;
  return is_raw_screen (section, path, content, size) ? AC_TYPE_FLAT : NULL;
}

static gboolean
is_named_as_text (const char *path)
{
  static const char *const extensions[] = { "txt", "md",  "lua",  "soc", "cfg",  "ini",
                                            "csv", "xml", "json", "nfo", "html", "log" };

  for (guint i = 0; i < G_N_ELEMENTS (extensions); i++)
    if (ac_name_has_extension (path, extensions[i]))
      return TRUE;
  return ac_name_has_prefix (ac_name_base (path), "README")
         || ac_name_has_prefix (ac_name_base (path), "LICENSE");
}

/* Pixels can be any bytes, those of letters too, so only their place and number tell them. */
static gboolean
is_raw_picture (AcList *list, guint index)
{
  const char *path = list->entries[index]->name;
  guint64 size = ac_blob_peek_size (list->entries[index]->blob);
  guint width, height;

  if (!ac_flat_get_shape (size, &width, &height))
    return FALSE;

  switch (ac_sections_get (list, index))
    {
    case AC_SECTION_LUA:
    case AC_SECTION_SOC:
      return FALSE;
    case AC_SECTION_FLATS:
    case AC_SECTION_TEXTURES:
    case AC_SECTION_PATCHES:
      return TRUE;
    case AC_SECTION_GRAPHICS:
    case AC_SECTION_HIRES:
      return width >= 16;
    default:
      /* The last is a screen of text with its colours, which Doom shows as it quits. */
      return ac_name_has_extension (path, "raw") || ac_name_has_extension (path, "flat")
             || ac_name_has_prefix (path, "Fades/")
             || (width > height && ac_name_has_prefix (ac_name_base (path), "FADE"))
             || (size == 4000 && ac_name_has_prefix (ac_name_base (path), "END"));
    }
}

/* `content` may be NULL for a type that is not known yet. */
static const AcType *
refine_type (AcList *list, guint index, const AcType *content)
{
  const AcType *placed;
  const char *mime;

  if (content == NULL || content->kind == AC_KIND_MARKER)
    return content;
  if (!content->weak && content->kind != AC_KIND_TEXT
      && !g_str_equal (content->mime, AC_TYPE_UNKNOWN))
    return content;

  if (content->kind == AC_KIND_TEXT && is_named_as_text (list->entries[index]->name))
    return content;
  if (content->kind == AC_KIND_TEXT && is_raw_picture (list, index))
    content = ac_type_find (AC_TYPE_UNKNOWN);

  mime = find_type_by_place (list, index, content);
  placed = mime != NULL ? ac_type_find (mime) : NULL;
  return placed != NULL ? placed : content;
}

static const AcType *
get_type (AcList *list, guint index)
{
  if (ac_list_is_folder_entry (list, index))
    return ac_type_find (AC_TYPE_FOLDER);
  return refine_type (list, index, ac_blob_get_type (list->entries[index]->blob));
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
ac_game_is_skin_sprite (const AcGame *game, AcList *list, guint index)
{
  const char *name = ac_name_base (list->entries[index]->name);
  guint skin;

  if (!ac_game_is_srb2 (game) || (!game->has_one_skin_prefix && !ac_name_is_sprite2 (name)))
    return FALSE;
  skin = ac_layout (list)->skin_of[index];
  if (skin == AC_NONE || !game->has_one_skin_prefix)
    return skin != AC_NONE;
  return ac_skin_has_prefix (list, ac_skin_at (ac_layout (list), skin), name);
}

gboolean
ac_game_spell_sprite (const AcGame *game, char *path)
{
  gboolean changed = FALSE;
  AcCutName cut;

  if (!game->spells_frame_as_caret || ac_section_of_path (path) != AC_SECTION_SPRITES)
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

  if (game->number == AC_GAME_QUAKE || ac_list_is_folder_entry (list, index)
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
      /* SRB2's scripts ask for graphics by their whole names. */
      return game->number != AC_GAME_SRB2;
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

  if (game->number == AC_GAME_NONE || game->number == AC_GAME_QUAKE || !ac_list_has_folders (list))
    return FALSE;
  ac_names_cut (list->entries[index]->name, TRUE, &cut);
  if (cut.long_length <= 8 || !goes_by_short_name (game, list, index, cut.short_name))
    return FALSE;

  *start = cut.long_start + 8;
  *end = cut.long_start + cut.long_length;
  return TRUE;
}
