/* An archive's maps with what their level headers say, and changing that. The archive is the last
 * layer of `stack`. These block. */
#pragma once

#include "check/ac-check.h"
#include "game/ac-maps.h"
#include "media/picture/ac-picture.h"

typedef enum
{
  AC_HEADER_TITLE,
  AC_HEADER_ACT,
  AC_HEADER_TYPE,
  AC_HEADER_MUSIC,
  AC_HEADER_SKY,
  AC_HEADER_NEXT,
  AC_N_HEADER_KEYS
} AcHeaderKey;

typedef struct
{
  char name[AC_LONG_MAP_NAME_SIZE];
  AcId id; /* the map's marker or WAD */
  /* As the header writes them, fit to show; NULL where it is silent. */
  char *values[AC_N_HEADER_KEYS];
  char *defaults[AC_N_HEADER_KEYS]; /* what the game takes then; may be NULL */
  AcId header;                      /* its lump; 0 if the archive has no header for the map */
  guint first_line;
  guint last_line;
} AcLevelInfo;

#define ac_level_info_at(levels, i) (&g_array_index ((levels), AcLevelInfo, (i)))

/* What a profile knows of level headers. */
typedef struct AcLevelHeaders
{
  /* Fills in what follows `id`. */
  void (*read) (const AcGame *game, AcStack *stack, AcLevelInfo *level);
  /* As ac_level_dup_value(), for a text that is neither empty nor has spaces at its ends. */
  char *(*dup_value) (const AcGame *game, AcHeaderKey key, const char *typed, GError **error);
  /* As ac_level_set(), for such a value. */
  AcList *(*set) (const AcGame *game, AcStack *stack, const char *map, AcHeaderKey key,
                  const char *value, char **change, GError **error);
  /* The name that the headers of this WAD expect for its AC_MAP_FILE_MARKER, lent; or NULL. */
  const char *(*get_file_name) (const AcGame *game, AcList *list);
  const char *keys[AC_N_HEADER_KEYS + 1]; /* as a header writes them. It may lack the last ones */
  const struct AcHeaderUse *uses; /* the profile's own list of the keys that name something */
  const char *zone_key;           /* gives the word that follows a title in place of "Zone" */
  gboolean add_up;                /* a later header changes only the keys that it has */
  const char *picture_ending;     /* after a map's name, that of its picture in the menus */
  const char *picture_lump;       /* or else the lump inside the map that is that picture */
} AcLevelHeaders;

/* "title", "act", "type", "music", "sky" or "next". */
const char *ac_header_key_get_id (AcHeaderKey key);
/* How many of the keys the game has, from the first on. */
guint ac_game_count_header_keys (const AcGame *game);
/* A GArray of AcLevelInfo, one for each of ac_maps_list(). */
GArray *ac_levels_list (const AcGame *game, AcStack *stack);
/* Orders by what the game takes for the key, with numbers by their value. */
int ac_level_compare (const AcLevelInfo *a, const AcLevelInfo *b, AcHeaderKey key);
/* For each level, an array of the report's findings in the map or its header. Those are lent. */
GPtrArray *ac_levels_dup_findings (GArray *levels, const AcReport *report);

/* What to write in a header for what the user typed: "2" for "MAP02". AC_ERROR_INVALID if the game
 * could not read it. Reads nothing. */
char *ac_level_dup_value (const AcGame *game, AcHeaderKey key, const char *typed, GError **error);
/* The archive with that one value changed, or removed for "". A header that is the base's is
 * copied first. `*change` gets a sentence on what is written where, or NULL if nothing changes. */
AcList *ac_level_set (const AcGame *game, AcStack *stack, const char *map, AcHeaderKey key,
                      const char *typed, char **change, GError **error);

/* The picture that the game's menus show for a map of `list`, or NULL. */
AcPicture *ac_level_dup_picture (const AcGame *game, AcStack *stack, AcList *list,
                                 const AcMapRef *ref);
/* A number that stays the same for as long as the thumbnail does. */
guint64 ac_level_get_thumbnail_stamp (const AcGame *game, AcStack *stack, const AcMapRef *ref);
/* The map's picture in the game's menus, or else a drawing of it; NULL if neither can be had. */
AcPicture *ac_level_dup_thumbnail (const AcGame *game, AcStack *stack, const AcMapRef *ref,
                                   guint width, guint height, gboolean dark);
