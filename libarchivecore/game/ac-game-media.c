#include "game/ac-game-media.h"

#include "media/picture/ac-picture-hooks.h"
#include "media/sound/ac-sound-types.h"

#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

static const char *const nothing[] = { NULL };

/* White, teleport, recycle, nuke and negative. The rest are spare. */
static const AcFlash srb2_flashes[AC_N_FLASHES] = {
  { 25, { 191, 191, 191 } }, { 20, { 180, 196, 204 } },  { 20, { 180, 204, 180 } },
  { 25, { 191, 81, 81 } },   { -75, { 191, 191, 191 } }, { 25, { 191, 191, 191 } },
  { 25, { 191, 191, 191 } }, { 25, { 191, 191, 191 } },  { 25, { 191, 191, 191 } },
  { 25, { 191, 191, 191 } }, { 25, { 191, 191, 191 } },  { 25, { 191, 191, 191 } },
  { 25, { 191, 191, 191 } },
};

/* Eight steps of pain, four of picking up, and the radiation suit. */
static const AcFlash doom_flashes[AC_N_FLASHES] = {
  { 89, { 28, 0, 0 } },  { 78, { 57, 0, 0 } },   { 67, { 85, 0, 0 } },   { 56, { 113, 0, 0 } },
  { 44, { 142, 0, 0 } }, { 33, { 170, 0, 0 } },  { 22, { 198, 0, 0 } },  { 11, { 227, 0, 0 } },
  { 88, { 27, 23, 9 } }, { 75, { 54, 47, 17 } }, { 63, { 81, 70, 26 } }, { 50, { 108, 93, 35 } },
  { 88, { 0, 32, 0 } },
};

/* Opus plays only in some builds of the mixer library. */
const AcGameMedia ac_srb2_media = {
  .pictures = LIST (AC_TYPE_PNG),
  .max_png_side = 2048,
  .square_flats = TRUE,
  .has_fade_masks = TRUE,
  .silent_sounds = LIST (AC_TYPE_OPUS, AC_TYPE_MUS),
  .silent_songs = LIST (AC_TYPE_OPUS, AC_TYPE_MUS, AC_TYPE_DMX, AC_TYPE_VOC),
  .sound_type = AC_TYPE_OGG,
  .flashes = srb2_flashes,
};

const AcGameMedia ac_kart_media = {
  .pictures = nothing,
  .square_flats = TRUE,
  .has_fade_masks = TRUE,
  .silent_sounds = LIST (AC_TYPE_OPUS, AC_TYPE_MUS, AC_TYPE_MIDI),
  .silent_songs = LIST (AC_TYPE_OPUS, AC_TYPE_MUS, AC_TYPE_DMX, AC_TYPE_VOC, AC_TYPE_MIDI),
  .sound_type = AC_TYPE_OGG,
  .flashes = srb2_flashes,
};

static const AcGameMedia doom_ports = {
  .pictures = LIST (AC_TYPE_PNG, AC_TYPE_JPEG, AC_TYPE_TGA, AC_TYPE_PCX),
  .patches_as_flats = TRUE,
  .silent_sounds = nothing,
  .silent_songs = nothing,
  .sound_type = AC_TYPE_OGG,
  .flashes = doom_flashes,
};

/* Every port hands a song to a library that plays recordings too. */
const AcGameMedia ac_doom_media = {
  .pictures = nothing,
  .silent_sounds = LIST (AC_TYPE_WAV, AC_TYPE_OGG, AC_TYPE_OPUS, AC_TYPE_FLAC, AC_TYPE_MP3,
                         AC_TYPE_AIFF, AC_TYPE_VOC),
  .silent_songs = nothing,
  .sound_type = AC_TYPE_DMX,
  .flashes = doom_flashes,
  .ports = &doom_ports,
  .port_lumps =
      LIST ("ZSCRIPT", "DECORATE", "ZMAPINFO", "GLDEFS", "TEXTURES", "TX_START", "HI_START"),
};
