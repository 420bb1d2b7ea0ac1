/* Writing other names where an archive's Lua and SOC are known to use them. */
#pragma once

#include "index/ac-index.h"

/* `place` is a lump's name and a line. */
typedef void (*AcSrb2UseFunc) (const char *place, const AcMention *use, gpointer user_data);

typedef struct
{
  const char *(*find) (const AcMention *use, gpointer user_data); /* the new name, or NULL */
  AcSrb2UseFunc left;    /* for a use that is only possible, or that is not spelt out */
  AcSrb2UseFunc changed; /* may be NULL */
  gpointer user_data;
} AcSrb2ScriptRenaming;

/* Blocks. */
AcList *ac_srb2_rename_in_scripts (const AcGame *game, AcList *list,
                                   const AcSrb2ScriptRenaming *renaming);
