/* SRB2Kart, which is built on SRB2 2.1. */
#include "profiles/kart/ac-kart.h"

#include "media/sound/ac-sound-types.h"
#include "profiles/srb2/ac-srb2-constants.h"
#include "profiles/srb2/ac-srb2-index.h"

static const AcSearch flat[] = {
  { AC_IN_SECTION, AC_SECTION_FLATS, AC_KEY_SHORT, AC_UPPER_CASE },
  { AC_IN_PLACE, AC_SECTION_TEXTURES, AC_KEY_SHORT, AC_ANY_CASE, TRUE, .pass = 1 },
  { 0 },
};

static gboolean
reads_every (const char *short_name)
{
  return ac_srb2_reads_every (short_name) || g_str_equal (short_name, "ANIMATED");
}

static gboolean
is_reserved_name (const char *short_name)
{
  return g_str_equal (short_name, "TEXTURES") || g_str_equal (short_name, "ANIMDEFS")
         || g_str_has_prefix (short_name, "S_SKIN");
}

static gpointer
scripts_new (AcList *list)
{
  return ac_srb2_scripts_new (list, FALSE, is_reserved_name);
}

static const AcScripts *
list_scripts (AcList *list)
{
  return ac_list_get_memo (list, scripts_new, ac_srb2_scripts_free);
}

static const AcGameMedia media = {
  .pictures = AC_EMPTY_LIST,
  .square_flats = TRUE,
  .has_fade_masks = TRUE,
  .silent_sounds = AC_LIST (AC_TYPE_OPUS, AC_TYPE_MUS, AC_TYPE_MIDI),
  .silent_songs = AC_LIST (AC_TYPE_OPUS, AC_TYPE_MUS, AC_TYPE_DMX, AC_TYPE_VOC, AC_TYPE_MIDI),
  .sound_type = AC_TYPE_OGG,
  .flashes = ac_srb2_flashes,
  .short_colormap = TRUE,
};

static const AcThingRange things[] = {
  { 1, 35, AC_MAP_PLAYER_START },
  { 300, 300, AC_MAP_ITEM },
  { 2000, 2000, AC_MAP_ITEM },
  { 0 },
};

static const guint16 text_specials[] = { 4, 9, 14, 15, 63, 413, 414, 425, 434, 442, 443, 606, 0 };

static const AcGameEdits edits = {
  .sort_files = ac_srb2_sort_files,
  .read_headers = ac_srb2_read_headers,
  .add_headers = ac_srb2_add_headers,
  .follow_map = ac_srb2_follow_map,
};

static AcVocabulary vocabulary = { AC_LIST (AC_WORDS_OF ("srb2"), AC_WORDS_OF ("kart")) };

AC_DEFINE_NAMING (ac_game_kart);

const AcGame ac_game_kart = {
  .id = "kart",
  .label = "SRB2Kart",
  .naming = AC_NAMING (ac_game_kart),
  .signs = (const AcSign[]){ { 60, ac_kart_has_signs }, { 0 } },
  .sections = AC_SRB2_SECTIONS & ~AC_SECTION_BIT (AC_SECTION_LONG_SPRITES),
  /* It looks for graphics, patches and maps as for any lump. */
  .lookups = { ac_srb2_any, ac_srb2_lump, ac_srb2_lump, ac_srb2_lump, ac_srb2_texture, flat,
               ac_srb2_frame, ac_srb2_lump },
  .names = { .are_short = TRUE, .mind_case = TRUE, .first_run = TRUE, .reads_every = reads_every },
  .sprites = { 26, .has_skins = TRUE, .has_one_skin_prefix = TRUE, .colors = ac_kart_colors },
  .maps = { .are_numbered = TRUE,
            .found_anywhere = TRUE,
            .lacks_udmf = TRUE,
            .first_spare = 100,
            .lacks_hexen = TRUE,
            .things = things,
            .thing_mask = 0xFFF,
            .text_specials = text_specials,
            .headers = &ac_srb2_level_headers,
            .level_type = "Race",
            .dup_title = ac_srb2_dup_title },
  /* Its palette is older, and keeps another index for holes. */
  .pictures = { .only_textures_text = TRUE, .plain_textures = TRUE, .floor_lift = 4 },
  .has_musicdef = TRUE,
  .media = &media,
  .install = &ac_kart_install,
  .rules = &ac_kart_rules,
  .edits = &edits,
  .vocabulary = &vocabulary,
  .indexing = &ac_srb2_indexing,
  .scripting = &ac_srb2_scripting,
  .play = &ac_kart_play,
  .templates = ac_kart_templates,
  .characters = &ac_kart_characters,
  .list_scripts = list_scripts,
  .explain = ac_srb2_explain_lump,
};
