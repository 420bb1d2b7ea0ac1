/* What a map needs outside its own lumps. */
#pragma once

#include "game/ac-maps.h"
#include "index/ac-index.h"
#include "media/picture/ac-picture.h"

typedef enum
{
  AC_FROM_NOWHERE,
  AC_FROM_ARCHIVE,
  AC_FROM_BASE, /* also what is built in, and what only the game's absent files could tell */
} AcOrigin;

typedef struct
{
  AcNameKind kind;
  char *name;
  AcOrigin from;
  /* Where it is defined: a lump of that layer of the stack, and in a text its line. The list is
   * lent by the stack, and is NULL for what is built in, missing, or computed by a script. */
  AcList *list;
  guint index;
  guint line;
  gboolean is_code; /* Lua or SOC defines it, so it cannot be copied by itself */
} AcMapNeed;

#define ac_map_need_at(needs, i) (&g_array_index ((needs), AcMapNeed, (i)))

/* A GArray of AcMapNeed for a map of the index's last layer, by kind and then by name. Maps that it
 * leads to are not among them. For a game without an index, only textures are. Blocks. */
GArray *ac_map_needs_list (AcIndex *index, const AcMapRef *ref, GError **error);
/* The same for a map on its own, as if that layer held it. */
GArray *ac_map_needs_list_for (AcIndex *index, AcList *map);
/* "archive", "base" or "missing". */
const char *ac_origin_get_id (AcOrigin origin);
/* A thumbnail of a texture, picture or map, at most `side` pixels wide and high; NULL for other
 * kinds, and for what is not found. Blocks. */
AcPicture *ac_need_draw (const AcGame *game, AcStack *stack, AcNameKind kind, const char *name,
                         guint side, gboolean dark);

/* For profiles. */
typedef struct AcNeedList AcNeedList;

/* Lists a name once, and gives NULL if it is there already. `found` is what it leads to. */
AcMapNeed *ac_need_list_add (AcNeedList *self, AcNameKind kind, const char *name,
                             AcDefinition found);
AcIndex *ac_need_list_get_index (AcNeedList *self);
