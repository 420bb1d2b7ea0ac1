/* A game is a profile: how it cuts names, where it looks for lumps, and which rules apply.
 * Everything here is usable from any thread. */
#pragma once

#include "hooks/ac-stack.h"

typedef enum
{
  AC_GAME_NONE,
  AC_GAME_SRB2,
  AC_GAME_KART,
  AC_GAME_DOOM,
  AC_GAME_QUAKE
} AcGameId;

typedef struct AcInstallPaths AcInstallPaths;
typedef struct AcPlayProfile AcPlayProfile;

typedef struct
{
  AcGameId number;
  const char *id; /* "none", "srb2", "kart", "doom", "quake" */
  const char *label;
  AcNaming naming;
  const struct AcGameMedia *media; /* what it can load, or NULL if that is unknown */
  const AcInstallPaths *install;   /* NULL: it is never looked for */
  const AcPlayProfile *play;       /* NULL: Play cannot start it */
} AcGame;

/* All profiles, then NULL. */
const AcGame *const *ac_game_list (void);
const AcGame *ac_game_find (const char *id);
/* Reads as few lumps as it can. What could be for any game, an empty archive too, is for SRB2. */
const AcGame *ac_game_detect (AcList *list, const char *file_name);
/* The main files of the game where it is usually installed, in load order; may be empty. Blocks. */
GStrv ac_game_find_installed (const AcGame *game);

/* By content and, for what has no signature, by place. Reads the lump's first bytes once. */
const AcType *ac_game_get_type (const AcGame *game, AcList *list, guint index);
/* Never reads: NULL while the content's type is unknown. */
const AcType *ac_game_peek_type (const AcGame *game, AcList *list, guint index);
/* The bytes of the entry's name that the game ignores, as a range; FALSE if there are none. */
gboolean ac_game_get_ignored_span (const AcGame *game, AcList *list, guint index, gsize *start,
                                   gsize *end);

/* SRB2 or a game built on it, with its scripts, skins and map numbers. */
static inline gboolean
ac_game_is_srb2 (const AcGame *game)
{
  return game->number == AC_GAME_SRB2 || game->number == AC_GAME_KART;
}
