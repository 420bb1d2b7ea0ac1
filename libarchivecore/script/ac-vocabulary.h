/* The game's own names, for completion. In each list every word is followed by one space. */
#pragma once

#include "game/ac-language.h"
#include "media/text/ac-soc.h"

extern const char ac_lua_functions[];
extern const char ac_lua_members[]; /* "hud.add" */
extern const char ac_lua_globals[];
extern const char ac_lua_hooks[];
extern const char ac_lua_keywords[];
extern const char ac_actions[];
extern const char ac_soc_headers[];

/* These have NULL where there are none. */
extern const char *const ac_soc_keys[AC_SOC_VERSION + 1];
extern const char *const ac_language_keys[AC_LANGUAGE_UDMF + 1];
