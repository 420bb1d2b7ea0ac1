/* Which scripts a game runs, and what they declare: see AcGame.list_scripts. */
#pragma once

#include "game/ac-names.h"
#include "index/ac-readers.h"

typedef enum
{
  AC_REACH_NOT_RUN,
  AC_REACH_STARTED, /* by the game itself */
  AC_REACH_CALLED,  /* by dofile or loadfile with its path */
  AC_REACH_NAMED,   /* probably: a script works out paths, and a string holds this file's name */
} AcReach;

/* Why a script that the game runs is not parsed. */
typedef enum
{
  AC_SCRIPT_PARSED,
  AC_SCRIPT_EMPTY, /* or unreadable */
  AC_SCRIPT_RESERVED,
  AC_SCRIPT_STRAY,
  AC_SCRIPT_MARKED, /* a byte-order mark */
  AC_SCRIPT_COMPILED,
} AcScriptState;

typedef struct
{
  guint index;
  gboolean is_lua;
  AcReach reach;
  guint caller;   /* the first script that loads or names it; AC_NONE if the game starts it */
  gsize named_at; /* for AC_REACH_NAMED, the offset of that string in the caller */
  AcScriptState state;
  /* One of these is set if it is parsed. They are lent by the blob. */
  const AcLua *lua;
  const AcSoc *soc;
} AcScript;

typedef struct AcScripts
{
  guint init; /* the init script, or AC_NONE */
  /* AcScript: all that run. First the Lua that the game starts, in order, then what that
   * loads, then the SOC in order. */
  GArray *live;
  guint n_started_lua;
  guint first_soc;
  guint *live_of; /* for each entry, an index into `live` or AC_NONE */
  gboolean has_computed_call;
  GHashTable *declared; /* the set of freeslots, in upper case: "SPR_ABCD" */
  GHashTable *map_socs; /* the set of lumps that RunSOC and ScriptName name */
  GPtrArray *lua_paths; /* AcLuaPath: the entries of Lua/, sorted for ac_scripts_find_dofile() */
  const char *const *sprite2; /* as in AcGame */
  gboolean (*is_reserved_name) (const char *short_name);
} AcScripts;

typedef struct
{
  guint index;
  char path[]; /* after Lua/, in lower case */
} AcLuaPath;

#define ac_script_at(scripts, i) (&g_array_index ((scripts)->live, AcScript, (i)))

/* `prefix` is such as "SPR_", and `name` may be in any case. */
gboolean ac_scripts_declare (const AcScripts *self, const char *prefix, const char *name);
/* Whether `name` starts with a built-in or freeslotted sprite2 prefix. */
gboolean ac_scripts_know_sprite2 (const AcScripts *self, const char *name);
/* The entry that dofile (path) loads: the first whose name starts with Lua/ and `path`. Or AC_NONE.
 * `*meant` (may be NULL) gets the first named exactly so, with or without ".lua". */
guint ac_scripts_find_dofile (const AcScripts *self, const char *path, guint *meant);
