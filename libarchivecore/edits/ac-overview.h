/* What an archive holds, at a glance. */
#pragma once

#include "game/ac-game.h"

typedef enum
{
  AC_SHELF_CHARACTERS,
  AC_SHELF_MAPS,
  AC_SHELF_SONGS,
  AC_SHELF_SCRIPTS,
  AC_SHELF_SPACE, /* the folders, blocks and lumps at the top, largest first */
  AC_N_SHELVES
} AcShelf;

typedef struct
{
  char *title;   /* fit to show */
  guint index;   /* the lump that it leads to */
  guint end;     /* one past the last lump of a folder or block; else 0 */
  guint picture; /* a lump that shows it, or AC_NONE */
  guint64 size;  /* only on AC_SHELF_SPACE */
} AcOverviewItem;

typedef struct
{
  GArray *items[AC_N_SHELVES]; /* AcOverviewItem: the first few */
  guint counts[AC_N_SHELVES];
  guint64 size;
} AcOverview;

/* `stack` has `list` on top. Blocks. */
AcOverview *ac_overview_new (const AcGame *game, AcStack *stack, AcList *list, guint most);
void ac_overview_free (AcOverview *self);
