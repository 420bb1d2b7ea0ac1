/* Which level header SRB2, or a game built on it, takes for a map. These block. */
#pragma once

#include "edits/ac-levels.h"
#include "media/text/ac-soc.h"

typedef struct AcSrb2Header
{
  const AcSocBlock *block; /* lent by the list; NULL if the map has no header */
  AcList *list;
  guint layer;
  guint index;
  const struct AcSrb2Header *earlier; /* one of the same list to which it adds, or NULL */
} AcSrb2Header;

/* Gives the name of the map that a Level block is for; FALSE for any other block. */
gboolean ac_srb2_name_level (const AcGame *game, const AcSocBlock *block,
                             char name[AC_LONG_MAP_NAME_SIZE]);
/* What follows "Level" in the header of that map; NULL if it can have none. */
const char *ac_srb2_get_level_code (const AcGame *game, const char *map);
/* A new SOC lump for the list, named after the map with that code. */
AcEntry *ac_srb2_make_header_lump (const AcGame *game, AcList *list, const char *code,
                                   const char *text);
/* The last in the stack, which may be NULL, unless a Clear line drops it. */
AcSrb2Header ac_srb2_find_header (const AcGame *game, AcStack *stack, const char *map);
/* The header, or the earlier one that gives the key its value. */
AcSrb2Header ac_srb2_header_find_key (AcSrb2Header header, const char *key);
/* That value, or NULL. */
const char *ac_srb2_header_get (AcSrb2Header header, const char *key);
/* The lines after its first, each ending in a line feed. */
char *ac_srb2_header_dup_text (AcSrb2Header header, GError **error);
/* The last value that a MainCfg block of the stack gives the key, or NULL. */
const char *ac_srb2_find_main_setting (const AcGame *game, AcStack *stack, const char *key);

/* The functions of an AcLevelHeaders. */
void ac_srb2_read_level (const AcGame *game, AcStack *stack, AcLevelInfo *level);
char *ac_srb2_dup_level_value (const AcGame *game, AcHeaderKey key, const char *typed,
                               GError **error);
AcList *ac_srb2_set_level_value (const AcGame *game, AcStack *stack, const char *map,
                                 AcHeaderKey column, const char *value, char **change,
                                 GError **error);
const char *ac_srb2_get_file_map_name (const AcGame *game, AcList *list);
