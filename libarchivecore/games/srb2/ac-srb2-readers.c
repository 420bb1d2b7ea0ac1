#include "games/srb2/ac-srb2-readers.h"

#define READER(prefix)                                                      \
  {                                                                         \
    (gpointer (*) (GBytes *)) prefix##_read, (GDestroyNotify) prefix##_free \
  }

const AcReader ac_srb2_lua_reader = READER (ac_lua);
const AcReader ac_srb2_soc_reader = READER (ac_soc);
const AcReader ac_srb2_skin_reader = READER (ac_skin_text);
const AcReader ac_srb2_textures_reader = READER (ac_texture_defs);
const AcReader ac_srb2_animdefs_reader = READER (ac_animdefs);
const AcReader ac_srb2_musicdef_reader = READER (ac_musicdef);
