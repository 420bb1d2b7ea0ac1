/* The syntax tree of a script in SRB2's Lua dialect. Reading goes on after a mistake, so a
 * half-typed script has a tree too, in which a node may lack its later children. */
#pragma once

#include "media/text/ac-lua-lexer.h"

/* The game's own limits. A script past them has an error, and is read no further. */
#define AC_LUA_MAX_DEPTH 200
#define AC_LUA_MAX_LOCALS 200
#define AC_LUA_MAX_UPVALUES 60

/* A node's kind is one of these, or else that of the token that makes it:
 *
 *   NAME, NUMBER, STRING, NIL, TRUE, FALSE, DOTS, '$'   no children
 *   an operator, '(', RETURN                            its values
 *   '.' and ':'                                         a value and a KEY
 *   '['                                                 a value and its index
 *   '{'                                                 values and PAIRs
 *   '='                                                 `value` targets, then their values
 *   FUNCTION, LOCAL, FOR                                DECLARATIONs, values, any BLOCK
 *   IF, WHILE, REPEAT, DO                               conditions and BLOCKs, as written
 *
 * "function f ()" is an '=', and "local function f ()" a LOCAL whose `value` is TRUE. */
enum
{
  AC_LUA_BLOCK = AC_LUA_EOF + 1, /* statements */
  AC_LUA_CALL,                   /* the function, then its arguments */
  AC_LUA_PAIR,                   /* a KEY or any value, then a value */
  AC_LUA_KEY,                    /* a field's name */
  AC_LUA_DECLARATION,            /* the name of a new local */
};

/* Nodes lie in one array, each after its children. Walk it in a loop: a long sum is a deep tree. */
typedef struct
{
  int kind;
  /* As a token's. A STRING has its index in `strings`. A NAME has its DECLARATION's index, or one
   * of the two values below. */
  guint32 value;
  AcSpan span;
  guint size;   /* of this node and all below it */
  guint child;  /* how far before it its first child lies, or 0 */
  guint next;   /* how far after it its next sibling lies, or 0 */
  guint parent; /* how far after it its parent lies, or 0 */
} AcLuaNode;

#define AC_LUA_GLOBAL AC_NONE
#define AC_LUA_SELF (AC_NONE - 1)

typedef struct
{
  const char *data;  /* the text, borrowed */
  AcTextError error; /* the first mistake, which is the one that the game reports */
  GArray *nodes;     /* AcLuaNode; the last is the script's BLOCK */
  GArray *strings;   /* AcWord: every string literal, in order. Spans take in the quotes. */
  GStringChunk *pool;
} AcLuaTree;

void ac_lua_tree_read (AcLuaTree *self, GBytes *text);
void ac_lua_tree_clear (AcLuaTree *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AcLuaTree, ac_lua_tree_clear)

#define ac_lua_node_at(tree, i) (&g_array_index ((tree)->nodes, AcLuaNode, (i)))
#define ac_lua_string_of(tree, node) (&g_array_index ((tree)->strings, AcWord, (node)->value))

/* These take NULL for a node that is missing. */
static inline const AcLuaNode *
ac_lua_child (const AcLuaNode *node)
{
  return node != NULL && node->child > 0 ? node - node->child : NULL;
}

static inline const AcLuaNode *
ac_lua_next (const AcLuaNode *node)
{
  return node != NULL && node->next > 0 ? node + node->next : NULL;
}

static inline const AcLuaNode *
ac_lua_parent (const AcLuaNode *node)
{
  return node != NULL && node->parent > 0 ? node + node->parent : NULL;
}

static inline gboolean
ac_lua_is (const AcLuaNode *node, int kind)
{
  return node != NULL && node->kind == kind;
}

static inline gboolean
ac_lua_spells (const AcLuaTree *tree, const AcLuaNode *node, const char *name)
{
  return node != NULL && node->span.end - node->span.start == strlen (name)
         && memcmp (tree->data + node->span.start, name, strlen (name)) == 0;
}
