/* A Lua script as SRB2 compiles it: whether it is valid, and what it loads and declares. */
#pragma once

#include "media/text/ac-text.h"

/* The game's own limits. A script past them has an error. */
#define AC_LUA_MAX_DEPTH 200
#define AC_LUA_MAX_LOCALS 200
#define AC_LUA_MAX_UPVALUES 60

typedef struct
{
  /* With an error the game runs none of the script; the arrays hold what came before it. */
  AcTextError error;
  /* Arrays of AcWord, in order. Spans take in the quotes. */
  GArray *strings;   /* every string literal */
  GArray *calls;     /* the path of each dofile or loadfile applied to one string literal */
  GArray *freeslots; /* literals, as written, given to a function with "freeslot" in its name */
  /* Any other use of the word dofile or loadfile, and the first such. */
  gboolean has_computed_call;
  AcSpan computed_call;

  GStringChunk *pool;
} AcLua;

AcLua *ac_lua_read (GBytes *text);
void ac_lua_free (AcLua *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcLua, ac_lua_free)
