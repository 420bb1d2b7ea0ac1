/* The state of one reading of a script. After a mistake the token is AC_LUA_EOF until the next list
 * of statements picks up again, so the grammar unwinds by itself and passes on no failure. */
#pragma once

#include "media/text/ac-lua-tree.h"

typedef struct
{
  const char *name; /* NULL for one that a loop keeps for itself */
  guint length;
  guint32 hash;
  guint node;
  gboolean is_hidden;
} AcLuaLocal;

typedef struct AcLuaFunction AcLuaFunction;
struct AcLuaFunction
{
  AcLuaFunction *outer;
  guint first_local;
  guint upvalues[AC_LUA_MAX_UPVALUES]; /* indices into the parser's locals */
  guint n_upvalues;
  guint open_loops;
  gboolean has_dots;
  guint n_targets; /* of the assignment being read, for $ */
  guint n_values;
};

typedef struct
{
  AcLuaTree *tree;
  AcLuaLexer lexer;
  AcLuaToken previous;
  AcLuaToken token;
  AcLuaToken ahead;
  gboolean has_ahead;
  guint previous_line; /* where the token before this one ended */
  int held_kind;       /* what the token really is after a mistake; else AC_LUA_EOF */
  guint depth;

  AcLuaFunction *function;
  GArray *locals; /* AcLuaLocal: those in scope, innermost last */
} AcLuaParser;

void ac_lua_advance (AcLuaParser *self);
int ac_lua_look_ahead (AcLuaParser *self);
/* Gives up on the statement: `what`, which it translates, was expected in place of this token. */
void ac_lua_fail_expected (AcLuaParser *self, const char *what);
/* Gives up on the script, which is past the game's `limit`. */
void ac_lua_stop (AcLuaParser *self, AcSpan span, const char *format, int limit);

/* Where a node starts. */
typedef struct
{
  guint first;
  AcSpan span;
} AcLuaMark;

/* Adds a node that ends with the last token read, over all that were added since `mark`. */
AcLuaNode *ac_lua_add_node (AcLuaParser *self, AcLuaMark mark, int kind);

/* Reads a whole script. */
void ac_lua_parse (AcLuaParser *self);
