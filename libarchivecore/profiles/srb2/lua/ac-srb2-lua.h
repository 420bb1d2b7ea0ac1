/* What a Lua script defines and uses, and the rules about that. */
#pragma once

#include "check/ac-check-run.h"
#include "index/ac-scripts.h"

/* The name that a script tests when it asks which game it runs in. */
#define AC_SRB2_ASKS_GAME "VERSION"

/* A script with a syntax error gets no remarks, since half of a statement means nothing. */
extern const AcMentionReader ac_srb2_lua_mentions;
extern const AcRule *const ac_srb2_lua_rules[];

void ac_srb2_check_lua (AcCheckRun *run, const AcScripts *scripts);
