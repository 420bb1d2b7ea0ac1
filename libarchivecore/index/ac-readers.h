/* The text readers, with their results kept on the blob: see ac_reader_get(). */
#pragma once

#include "index/ac-facts.h"
#include "media/text/ac-animdefs.h"
#include "media/text/ac-lua.h"
#include "media/text/ac-musicdef.h"
#include "media/text/ac-skin-text.h"
#include "media/text/ac-soc.h"
#include "media/text/ac-texture-defs.h"

extern const AcReader ac_lua_reader;          /* AcLua */
extern const AcReader ac_soc_reader;          /* AcSoc */
extern const AcReader ac_skin_reader;         /* AcSkinText */
extern const AcReader ac_textures_reader;     /* AcTextureDefs */
extern const AcReader ac_animdefs_reader;     /* AcAnimdefs */
extern const AcReader ac_musicdef_reader;     /* AcMusicdef */
extern const AcReader ac_track_lists_reader;  /* AcMusicdef too */
extern const AcReader ac_song_sources_reader; /* and again */

#define ac_game_get_musicdef_reader(game)               \
  ((game)->has_track_lists    ? &ac_track_lists_reader  \
   : (game)->has_only_sources ? &ac_song_sources_reader \
                              : &ac_musicdef_reader)
