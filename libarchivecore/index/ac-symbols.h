/* The names that an archive gives its scripts to use. */
#pragma once

#include "model/ac-list.h"

typedef enum
{
  AC_SYMBOL_SPRITE,   /* SPR_ABCD, SPR2_ABCD */
  AC_SYMBOL_SOUND,    /* sfx_name */
  AC_SYMBOL_FREESLOT, /* any other, or one of those that has no lump */
  AC_SYMBOL_SCRIPT,   /* a path for dofile */
  AC_SYMBOL_PICTURE,
  AC_SYMBOL_MUSIC,
} AcSymbolKind;

typedef struct
{
  const char *name; /* as a script writes it; valid UTF-8 */
  AcSymbolKind kind;
  guint index; /* its lump, or the script that declares it */
  guint line;  /* of that declaration; else 0 */
} AcSymbol;

typedef struct
{
  GArray *symbols;       /* AcSymbol, each name once for each kind */
  GHashTable *constants; /* of the first three kinds: one more than the index, by upper-case name */
  GStringChunk *pool;
} AcSymbols;

/* Reads the scripts once; the list keeps the result. Blocks the first time. */
const AcSymbols *ac_symbols (AcList *list);
/* A sprite, sound or freeslot, in any case; or NULL. */
const AcSymbol *ac_symbols_find_constant (const AcSymbols *self, const char *name);
