/* The text readers, with their results kept on the blob: see ac_reader_get(). */
#pragma once

#include "games/check/ac-facts.h"
#include "media/text/ac-animdefs.h"
#include "media/text/ac-lua.h"
#include "media/text/ac-musicdef.h"
#include "media/text/ac-skin-text.h"
#include "media/text/ac-soc.h"
#include "media/text/ac-texture-defs.h"

extern const AcReader ac_srb2_lua_reader;      /* AcLua */
extern const AcReader ac_srb2_soc_reader;      /* AcSoc */
extern const AcReader ac_srb2_skin_reader;     /* AcSkinText */
extern const AcReader ac_srb2_textures_reader; /* AcTextureDefs */
extern const AcReader ac_srb2_animdefs_reader; /* AcAnimdefs */
extern const AcReader ac_srb2_musicdef_reader; /* AcMusicdef */
