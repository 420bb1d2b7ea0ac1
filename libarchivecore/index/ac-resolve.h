/* Which definition a game uses for a name. A profile says how it searches, as tables of AcSearch,
 * and everything that needs the answer asks here. Only a search for a texture reads lump data. */
#pragma once

#include "game/ac-names.h"

typedef enum
{
  AC_END_OF_SEARCHES,
  AC_ANYWHERE,
  AC_IN_SECTION, /* as the author meant it */
  AC_IN_PLACE,   /* in the section's folder, or its first block */
  AC_IN_RUN,     /* in the folder's first run only */
  AC_OUTSIDE_RUN,
  AC_IN_SKIN,
  AC_AMONG_MAPS,
  AC_IN_TEXTURE_LIST, /* among the walls of ac_texture_list(), which TEXTURES lumps add to */
} AcWhere;

typedef enum
{
  AC_ANY_CASE,
  AC_UPPER_CASE,
  AC_SPRITE_CASE, /* the frame letter's case matters */
} AcSpelling;

/* One way to look in one archive. The searches of a pass are tried in each layer, the newest first,
 * before the next pass begins. A table ends with a zeroed one. */
typedef struct AcSearch
{
  AcWhere where;
  AcSection section;
  AcKey key;
  AcSpelling spelling;
  gboolean last_wins;
  guint pass;
  gboolean (*applies) (const char *name); /* NULL: to every name */
  const char *prefix;                     /* put before the name */
  const char *instead;                    /* looked for in its place */
} AcSearch;

/* For lumps that are taken as plain files: by path, or else by name. */
extern const AcSearch ac_plain_searches[];

typedef struct
{
  AcList *list; /* lent; NULL if nothing defines the name */
  guint layer;
  guint index;                          /* its lump, or the TEXTURES lump; else AC_NONE */
  const struct AcListedTexture *listed; /* set for a texture that a TEXTURES lump defines */
} AcDefinition;

/* `kind` is one up to AC_NAME_MAP. `stack` may be NULL. */
AcDefinition ac_resolve (const AcGame *game, AcStack *stack, AcNameKind kind, const char *name);
/* The lump that the game would use if this archive were the only one, or AC_NONE. */
guint ac_resolve_in (const AcGame *game, AcList *list, AcNameKind kind, const char *name);
/* The kind of name that a lump has by its section. */
AcNameKind ac_section_get_name_kind (AcSection section);
/* Whether the last of an archive's lumps with one name of this kind wins, and not the first. */
gboolean ac_resolve_prefers_last (const AcGame *game, AcNameKind kind);

/* For AC_DEFINE_NAMING(). It finds lumps, and passes over what a TEXTURES lump defines. */
guint ac_resolve_lump (const AcGame *game, AcList *const *layers, guint n_layers, const char *name,
                       AcLookup lookup, guint *layer);

/* AcNaming's functions take no game, so these bind them to one. */
#define AC_DEFINE_NAMING(game)                                                       \
  extern const AcGame game;                                                          \
  static guint game##_find (AcList *const *layers, guint n_layers, const char *name, \
                            AcLookup lookup, guint *layer)                           \
  {                                                                                  \
    return ac_resolve_lump (&(game), layers, n_layers, name, lookup, layer);         \
  }                                                                                  \
  extern const AcGame game
#define AC_NAMING(game, ...)                   \
  {                                            \
    game##_find, ac_type_by_place, __VA_ARGS__ \
  }
