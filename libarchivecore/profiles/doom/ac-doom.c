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

static const AcGameMedia ports = {
  .pictures = AC_LIST (AC_TYPE_PNG, AC_TYPE_JPEG, AC_TYPE_TGA, AC_TYPE_PCX),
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
  .ports = &ports,
  .port_lumps =
      AC_LIST ("ZSCRIPT", "DECORATE", "ZMAPINFO", "GLDEFS", "TEXTURES", "TX_START", "HI_START"),
};

AC_DEFINE_NAMING (ac_game_doom);

const AcGame ac_game_doom = {
  .id = "doom",
  .label = "Doom",
  .naming = AC_NAMING (ac_game_doom),
  .signs = (const AcSign[]){ { 50, ac_doom_has_signs }, { 0 } },
  .sections = AC_USUAL_SECTIONS,
  .lookups = { any, lump, lump, patch, texture, flat, frame, map },
  .names = { .are_short = TRUE, .doubles_markers = TRUE, .reads_every = ac_doom_reads_every },
  .sprites = { 26, .spells_frame_as_caret = TRUE, .refuses_twins = TRUE },
  .maps = { .text_specials = (const guint16[]){ 242, 260, 0 } },
  .pictures = { .wide_textures = TRUE },
  .media = &media,
  .install = &ac_doom_install,
  .edits = &(const AcGameEdits){ .sort_files = ac_doom_sort_files },
  .play = &ac_doom_play,
  .explain = ac_doom_explain_lump,
};
