/* The state of one reading of a script. After a mistake every token is AC_LUA_EOF, so the grammar
 * unwinds by itself and no function has a failure to pass on. */
#pragma once

#include "media/text/ac-lua-lexer.h"
#include "media/text/ac-lua.h"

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
  AcLua *script;
  AcLuaLexer lexer;
  AcLuaToken previous;
  AcLuaToken token;
  AcLuaToken ahead;
  gboolean has_ahead;
  guint previous_line; /* where the token before this one ended */
  guint depth;

  AcLuaFunction *function;
  GArray *locals; /* AcLuaToken: the names in scope, innermost last */

  gboolean in_freeslot_call;
  /* A dofile or loadfile, and how many tokens after it fit a literal call; -1 when there is none.
   */
  AcSpan call;
  int call_tokens;
} AcLuaParser;

void ac_lua_advance (AcLuaParser *self);
int ac_lua_look_ahead (AcLuaParser *self);
/* Records the first mistake, and ends the reading. */
void ac_lua_fail (AcLuaParser *self, AcSpan span, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* Says that `what`, which it translates, was expected in place of the current token. */
void ac_lua_fail_expected (AcLuaParser *self, const char *what);

/* Reads a whole script. */
void ac_lua_parse (AcLuaParser *self);
