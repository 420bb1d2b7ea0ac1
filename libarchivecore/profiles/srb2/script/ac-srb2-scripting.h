/* What an editor is told of SRB2's Lua, SOC and definition lumps. */
#pragma once

#include "profiles/srb2/lua/ac-srb2-lua-private.h"
#include "script/ac-scripting.h"

/* A script as the checker reads it, and the names of its tables. */
typedef struct
{
  AcLuaTree tree;
  AcLuaReading reading;
  AcSymbols *found;
  const char **paths;      /* for each node, once it is asked for */
  const AcLuaNode **homes; /* for each table, where it is first stored under a name */
} AcLuaScript;

/* What starts a path whose first name is a local's. */
#define AC_LOOSE_MARK '~'

/* Reads the text, which it borrows, and adds its names to `found`. */
void ac_lua_script_init (AcLuaScript *self, const AcGame *game, AcSymbols *found, GBytes *text);
void ac_lua_script_clear (AcLuaScript *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AcLuaScript, ac_lua_script_clear)

/* Notes each node's type and each table's home. */
void ac_lua_script_infer (AcLuaScript *self);
/* The name under which other code knows a value's fields: "Battle.items", "player_t", "~list"; or
 * NULL. */
const char *ac_lua_script_get_path (AcLuaScript *self, const AcLuaNode *node);
/* The game's own fields of a value, or the keys of a table that defines one; or NULL. */
const AcTerms *ac_lua_script_get_fields (AcLuaScript *self, const AcLuaNode *node);
/* The built-in function of which the node is an argument, and in `*number` which; or NULL. */
const AcTerm *ac_lua_script_get_callee (AcLuaScript *self, const AcLuaNode *node, guint *number);
void ac_srb2_complete_lua (AcCompletion *self);

void ac_srb2_read_definition_symbols (const AcGame *game, AcSymbols *found,
                                      const AcLanguage *language, const AcMentionReader *reader,
                                      GBytes *text);
void ac_srb2_complete_definition (AcCompletion *self);
void ac_srb2_read_states (const AcGame *game, GArray *found, GStringChunk *pool,
                          const AcLanguage *language, GBytes *text);

/* Makes a symbol the global or constant that its name is, with all that is built in about it. */
void ac_srb2_set_global (const AcGame *game, AcSymbol *symbol);
/* The stack's names of a kind that start with `prefix`, and then the game's. */
void ac_srb2_offer_names (AcCompletion *completion, AcNameKind kind, const char *prefix);
/* What a key or parameter of this name usually takes, where `owner` is its block or type. Returns
 * whether the name tells. */
gboolean ac_srb2_offer_usual (AcCompletion *completion, const char *owner, const char *key);
void ac_srb2_offer_constants (AcCompletion *completion);
