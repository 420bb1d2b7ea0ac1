/* The tokens of SRB2's Lua dialect. */
#pragma once

#include "media/text/ac-text.h"

/* A token of one character is that character; '!' alone is given as '~'. */
typedef enum
{
  AC_LUA_AND = 256,
  AC_LUA_BREAK,
  AC_LUA_CONTINUE,
  AC_LUA_DO,
  AC_LUA_ELSE,
  AC_LUA_ELSEIF,
  AC_LUA_END,
  AC_LUA_FALSE,
  AC_LUA_FOR,
  AC_LUA_FUNCTION,
  AC_LUA_IF,
  AC_LUA_IN,
  AC_LUA_LOCAL,
  AC_LUA_NIL,
  AC_LUA_NOT,
  AC_LUA_OR,
  AC_LUA_REPEAT,
  AC_LUA_RETURN,
  AC_LUA_THEN,
  AC_LUA_TRUE,
  AC_LUA_UNTIL,
  AC_LUA_WHILE,
  AC_LUA_CONCAT,
  AC_LUA_DOTS,
  AC_LUA_EQUAL,
  AC_LUA_UNEQUAL,
  AC_LUA_AT_MOST,
  AC_LUA_AT_LEAST,
  AC_LUA_SHIFT_LEFT,
  AC_LUA_SHIFT_RIGHT,
  AC_LUA_XOR,
  AC_LUA_NUMBER,
  AC_LUA_NAME,
  AC_LUA_STRING,
  AC_LUA_COMMENT,
  AC_LUA_EOF,
} AcLuaTokenKind;

typedef struct
{
  int kind;
  AcSpan span;
  guint32 value; /* a number's value, the n of $n, or a name's hash */
} AcLuaToken;

typedef struct
{
  const char *data;
  gsize size;
  gsize at;
  guint line;
  GString *string;   /* the value of the last AC_LUA_STRING */
  gboolean is_open;  /* the last string or comment has no closing mark */
  AcTextError error; /* the first mistake; reading goes on */

  /* "a\$x\b" is read as "a" .. x .. "b". */
  guint open_splices;
  gboolean splice_starts;
  gboolean splice_ends;
} AcLuaLexer;

/* Borrows `text`. */
void ac_lua_lexer_init (AcLuaLexer *self, GBytes *text);
void ac_lua_lexer_clear (AcLuaLexer *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AcLuaLexer, ac_lua_lexer_clear)

AcLuaToken ac_lua_lexer_next (AcLuaLexer *self);
guint32 ac_lua_hash (const char *name, gsize length);
/* The text of a keyword from AC_LUA_AND to AC_LUA_WHILE. */
const char *ac_lua_keyword (AcLuaTokenKind kind);
