#include "index/ac-readers.h"

#define READER(prefix)                                                      \
  {                                                                         \
    (gpointer (*) (GBytes *)) prefix##_read, (GDestroyNotify) prefix##_free \
  }

const AcReader ac_lua_reader = READER (ac_lua);
const AcReader ac_soc_reader = READER (ac_soc);
const AcReader ac_skin_reader = READER (ac_skin_text);
const AcReader ac_textures_reader = READER (ac_texture_defs);
const AcReader ac_animdefs_reader = READER (ac_animdefs);
const AcReader ac_musicdef_reader = READER (ac_musicdef);
const AcReader ac_track_lists_reader = { (gpointer (*) (GBytes *)) ac_musicdef_read_lists,
                                         (GDestroyNotify) ac_musicdef_free };
const AcReader ac_song_sources_reader = { (gpointer (*) (GBytes *)) ac_musicdef_read_words,
                                          (GDestroyNotify) ac_musicdef_free };
