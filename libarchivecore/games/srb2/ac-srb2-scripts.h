/* Which scripts SRB2 runs, and what they declare. */
#pragma once

#include "games/srb2/ac-srb2-names.h"
#include "games/srb2/ac-srb2-readers.h"

typedef enum
{
  AC_SRB2_NOT_RUN,
  AC_SRB2_STARTED, /* by the game itself */
  AC_SRB2_CALLED,  /* by dofile or loadfile with its path */
  AC_SRB2_NAMED,   /* probably: a script works out paths, and a string holds this file's name */
} AcSrb2Reach;

/* Why a script that the game runs is not parsed. */
typedef enum
{
  AC_SRB2_SCRIPT_PARSED,
  AC_SRB2_SCRIPT_EMPTY, /* or unreadable */
  AC_SRB2_SCRIPT_RESERVED,
  AC_SRB2_SCRIPT_STRAY,
  AC_SRB2_SCRIPT_MARKED, /* a byte-order mark */
  AC_SRB2_SCRIPT_COMPILED,
} AcSrb2ScriptState;

typedef struct
{
  guint index;
  gboolean is_lua;
  AcSrb2Reach reach;
  guint caller; /* the first script that loads or names it; AC_NONE if the game starts it */
  AcSrb2ScriptState state;
  /* One of these is set if it is parsed. They are lent by the blob. */
  const AcLua *lua;
  const AcSoc *soc;
} AcSrb2Script;

typedef struct
{
  guint init; /* the init script, or AC_NONE */
  /* AcSrb2Script: all that run. First the Lua that the game starts, in order, then what that
   * loads, then the SOC in order. */
  GArray *live;
  guint n_started_lua;
  guint first_soc;
  guint *live_of; /* for each entry, an index into `live` or AC_NONE */
  gboolean has_computed_call;
  GHashTable *declared; /* the set of freeslots, in upper case: "SPR_ABCD" */
  GHashTable *map_socs; /* likewise the lumps that RunSOC and ScriptName name */
  GPtrArray *lua_paths; /* the entries of Lua/, sorted for ac_srb2_find_dofile() */
  gboolean (*is_reserved_name) (const char *short_name);
} AcSrb2Scripts;

#define ac_srb2_script_at(scripts, i) (&g_array_index ((scripts)->live, AcSrb2Script, (i)))

/* Reads the scripts once; the list keeps the result. Blocks. */
const AcSrb2Scripts *ac_srb2_scripts (AcList *list);
/* Likewise as Kart runs them, which has no init.lua and no dofile. */
const AcSrb2Scripts *ac_kart_scripts (AcList *list);
/* `prefix` is such as "SPR_", and `name` may be in any case. */
gboolean ac_srb2_is_declared (const AcSrb2Scripts *self, const char *prefix, const char *name);
/* Whether `name` starts with a built-in or freeslotted sprite2 prefix. */
gboolean ac_srb2_scripts_know_sprite2 (const AcSrb2Scripts *self, const char *name);
/* The entry that dofile (path) loads: the first whose name starts with Lua/ and `path`. Or AC_NONE.
 * `*meant` (may be NULL) gets the first named exactly so, with or without ".lua". */
guint ac_srb2_find_dofile (const AcSrb2Scripts *self, const char *path, guint *meant);
