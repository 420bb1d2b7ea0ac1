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
  const char *id; /* "none", "srb2", "kart", "ringracers", "doom", "quake" */
  const char *label;
  AcNaming naming;
  const struct AcGameMedia *media; /* what it can load, or NULL if that is unknown */
  const AcInstallPaths *install;   /* NULL: it is never looked for */
  const AcPlayProfile *play;       /* NULL: Play cannot start it */

  /* The lumps that it would free or misread with a loose map before them. May be NULL. */
  GArray *(*select_at_risk) (AcList *list);
  const guint16 *text_specials;   /* as for ac_map_find_textures() */
  guint first_spare_map;          /* from this number on, few maps are the game's own; or 0 */
  gboolean finds_maps_anywhere;   /* the first lump with a map's name is that map, in any folder */
  gboolean lacks_udmf;            /* it reads only binary maps */
  gboolean has_one_skin_prefix;   /* a skin is the unbroken run of one sprite after its marker */
  gboolean spells_frame_as_caret; /* a sprite's frame '\' is '^' in a PK3, and not '+' */
  gboolean places_by_base_names;  /* the base game's names tell a flat from a sprite or a patch */
  gboolean doubles_markers;       /* an add-on's S_START or F_START would hide the game's block */

  const struct AcRuleSet *rules; /* NULL: only damage is looked for */
  /* As ac_game_explain_lump(). May be NULL. */
  char *(*explain) (AcList *list, guint index, AcStack *base);
  /* Whether it reads every file's lump of this name, so that none replaces another. May be NULL. */
  gboolean (*reads_every) (const char *short_name);
  gboolean loads_templates;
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
