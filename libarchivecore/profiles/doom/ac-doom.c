/* Doom and its ports, Heretic, Hexen and Strife. */
#include "profiles/doom/ac-doom.h"

#include "game/ac-game-media.h"
#include "index/ac-resolve.h"
#include "media/picture/ac-picture-hooks.h"
#include "media/sound/ac-sound-types.h"

#define LAST_IN(name) AC_IN_SECTION, AC_SECTION_##name, AC_KEY_SHORT, AC_ANY_CASE, TRUE
#define LAST AC_ANYWHERE, 0, AC_KEY_SHORT, AC_ANY_CASE, TRUE
#define WALL AC_IN_TEXTURE_LIST, .last_wins = TRUE

static const AcSearch any[] = { { AC_ANYWHERE, .key = AC_KEY_PATH, .last_wins = TRUE },
                                { LAST_IN (NONE) },
                                { LAST },
                                { WALL, .pass = 1 },
                                { 0 } };
static const AcSearch lump[] = { { LAST_IN (NONE) }, { LAST }, { 0 } };
static const AcSearch patch[] = { { LAST_IN (PATCHES) },
                                  { LAST_IN (NONE) },
                                  { LAST_IN (TEXTURES), .pass = 1 },
                                  { LAST_IN (SPRITES), .pass = 1 },
                                  { LAST, .pass = 2 },
                                  { 0 } };
static const AcSearch texture[] = {
  { WALL }, { LAST_IN (TEXTURES) }, { LAST_IN (FLATS), .pass = 1 }, { 0 }
};
static const AcSearch flat[] = {
  { LAST_IN (FLATS) }, { WALL, .pass = 1 }, { LAST_IN (TEXTURES), .pass = 1 }, { 0 }
};
static const AcSearch frame[] = { { LAST_IN (SPRITES) }, { 0 } };
static const AcSearch map[] = { { AC_AMONG_MAPS, .key = AC_KEY_SHORT, .last_wins = TRUE }, { 0 } };

/* Eight steps of pain, four of picking up, and the radiation suit. */
static const AcFlash flashes[AC_N_FLASHES] = {
  { 89, { 28, 0, 0 } },  { 78, { 57, 0, 0 } },   { 67, { 85, 0, 0 } },   { 56, { 113, 0, 0 } },
  { 44, { 142, 0, 0 } }, { 33, { 170, 0, 0 } },  { 22, { 198, 0, 0 } },  { 11, { 227, 0, 0 } },
  { 88, { 27, 23, 9 } }, { 75, { 54, 47, 17 } }, { 63, { 81, 70, 26 } }, { 50, { 108, 93, 35 } },
  { 88, { 0, 32, 0 } },
};

static const AcGameMedia zdoom_media = {
  .pictures = AC_LIST (AC_TYPE_PNG, AC_TYPE_JPEG, AC_TYPE_TGA, AC_TYPE_PCX),
  .more_pictures = TRUE,
  .patches_as_flats = TRUE,
  .silent_sounds = AC_EMPTY_LIST,
  .silent_songs = AC_EMPTY_LIST,
  .sound_type = AC_TYPE_OGG,
  .flashes = flashes,
};

/* Every port hands a song to a library that plays recordings too. */
static const AcGameMedia media = {
  .pictures = AC_EMPTY_LIST,
  .silent_sounds = AC_LIST (AC_TYPE_WAV, AC_TYPE_OGG, AC_TYPE_OPUS, AC_TYPE_FLAC, AC_TYPE_MP3,
                            AC_TYPE_AIFF, AC_TYPE_VOC),
  .silent_songs = AC_EMPTY_LIST,
  .sound_type = AC_TYPE_DMX,
  .flashes = flashes,
  .ports = &zdoom_media,
};

static const AcThingRange heretic_things[] = {
  { 1, 4, AC_MAP_PLAYER_START }, { 11, 11, AC_MAP_PLAYER_START },
  { 5, 7, AC_MAP_ENEMY },        { 9, 9, AC_MAP_ENEMY },
  { 15, 15, AC_MAP_ENEMY },      { 45, 46, AC_MAP_ENEMY },
  { 64, 66, AC_MAP_ENEMY },      { 68, 70, AC_MAP_ENEMY },
  { 90, 90, AC_MAP_ENEMY },      { 92, 92, AC_MAP_ENEMY },
  { 8, 13, AC_MAP_ITEM },        { 16, 16, AC_MAP_ITEM },
  { 18, 23, AC_MAP_ITEM },       { 30, 36, AC_MAP_ITEM },
  { 53, 55, AC_MAP_ITEM },       { 73, 73, AC_MAP_ITEM },
  { 75, 75, AC_MAP_ITEM },       { 79, 86, AC_MAP_ITEM },
  { 2001, 2005, AC_MAP_ITEM },   { 0 },
};

/* Boom's deep water and translucent walls name colour maps and tables on their sides. */
static const guint16 boom_text_specials[] = { 242, 260, 0 };

static const AcGameEdits edits = { .sort_files = ac_doom_sort_files };

#define FAMILY(game)                                                                           \
  .naming = AC_NAMING (game), .sections = AC_USUAL_SECTIONS,                                   \
  .lookups = { any, lump, lump, patch, texture, flat, frame, map },                            \
  .names = { .are_short = TRUE, .doubles_markers = TRUE, .reads_every = ac_doom_reads_every }, \
  .sprites = { 26, .spells_frame_as_caret = TRUE, .refuses_twins = TRUE },                     \
  .pictures = { .wide_textures = TRUE }, .edits = &edits, .explain = ac_doom_explain_lump

AC_DEFINE_NAMING (ac_game_doom);
AC_DEFINE_NAMING (ac_game_vanilla);
AC_DEFINE_NAMING (ac_game_heretic);
AC_DEFINE_NAMING (ac_game_gzdoom);
AC_DEFINE_NAMING (ac_game_hexen);
AC_DEFINE_NAMING (ac_game_strife);

const AcGame ac_game_doom = {
  .id = "doom",
  .label = "Doom (Boom)",
  FAMILY (ac_game_doom),
  .signs = (const AcSign[]){ { 50, ac_doom_has_signs, ac_doom_pick_game }, { 0 } },
  .port = { "boom", .for_folders = &ac_game_gzdoom },
  .maps = { .has_extended_nodes = TRUE,
            .text_specials = boom_text_specials,
            .words = &ac_doom_map_words },
  .media = &media,
  .install = &ac_doom_install,
  .play = &ac_doom_play,
};

const AcGame ac_game_vanilla = {
  .id = "doom-vanilla",
  .label = "Doom (Vanilla)",
  FAMILY (ac_game_vanilla),
  .port = { "vanilla", &ac_game_doom },
  .maps = { .words = &ac_doom_map_words },
  .media = &media,
  .install = &ac_doom_install,
  .play = &ac_vanilla_play,
};

const AcGame ac_game_heretic = {
  .id = "heretic",
  .label = "Heretic",
  FAMILY (ac_game_heretic),
  .port = { .for_folders = &ac_game_gzdoom },
  .maps = { .things = heretic_things, .thing_mask = 0xFFFF },
  .media = &media,
  .install = &ac_heretic_install,
  .play = &ac_heretic_play,
};

const AcGame ac_game_gzdoom = {
  .id = "gzdoom",
  .label = "GZDoom",
  FAMILY (ac_game_gzdoom),
  .maps = { .has_extended_nodes = TRUE, .text_specials = boom_text_specials },
  .media = &zdoom_media,
  .install = &ac_gzdoom_install,
  .play = &ac_gzdoom_play,
};

/* These two have no rules. They stand apart for their palettes, and so that Doom's rules pass them
 * by. */
const AcGame ac_game_hexen = {
  .id = "hexen",
  .label = "Hexen",
  FAMILY (ac_game_hexen),
  .port = { .for_folders = &ac_game_gzdoom },
  .media = &media,
  .install = &ac_hexen_install,
  .play = &ac_hexen_play,
};

const AcGame ac_game_strife = {
  .id = "strife",
  .label = "Strife",
  FAMILY (ac_game_strife),
  .port = { .for_folders = &ac_game_gzdoom },
  .media = &media,
  .install = &ac_strife_install,
  .play = &ac_strife_play,
};
