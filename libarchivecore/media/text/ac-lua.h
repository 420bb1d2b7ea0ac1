/* A Lua script as SRB2 compiles it: whether it is valid, and what it loads and declares. Small
 * enough to keep for every script, which its tree is not. */
#pragma once

#include "media/text/ac-lua-tree.h"

typedef struct
{
  /* With an error the game runs none of the script. */
  AcTextError error;
  /* Arrays of AcWord, in order. Spans take in the quotes. */
  GArray *strings;   /* every string literal */
  GArray *calls;     /* the path of each dofile or loadfile applied to one string literal */
  GArray *freeslots; /* literals, as written, given to a function with "freeslot" in its name */
  GArray *colors;    /* AcColorDef */
  /* Any other use of the word dofile or loadfile, and the first such. */
  gboolean has_computed_call;
  AcSpan computed_call;

  GStringChunk *pool;
} AcLua;

/* Whether the node is a call of a function with "freeslot" in its name, as wrappers have. */
gboolean ac_lua_calls_freeslot (const AcLuaTree *tree, const AcLuaNode *node);

AcLua *ac_lua_read (GBytes *text);
/* Takes the tree's error and strings, and leaves it fit only to be cleared. */
AcLua *ac_lua_new (AcLuaTree *tree);
void ac_lua_free (AcLua *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcLua, ac_lua_free)
