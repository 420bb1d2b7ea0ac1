/* How SRB2 reads a constant's name: its prefix tells its kind. */
#pragma once

#include "game/ac-game.h"
#include "game/ac-name-kind.h"
#include "game/ac-vocabulary.h"

#define AC_SRB2_MAX_CONSTANT 80

/* The folder of a profile's words/ among the resources. */
#define AC_WORDS_OF(profile) "/org/lumpsmith/profiles/" profile "/words/"

/* One of the game's tables, or NULL. */
#define ac_srb2_table(game, name) ac_vocabulary_get ((game)->vocabulary, (name))

/* By its prefix, in any case: a kind that is freeslotted, or else AC_NAME_GLOBAL. */
AcNameKind ac_srb2_get_constant_kind (const char *name);
/* Whether `name` starts, in any case, as a name that SRB2's freeslot takes. */
gboolean ac_srb2_has_slot_prefix (const char *name);
/* The term of the prefix, if this game's freeslot takes a name that starts so in any case. */
const AcTerm *ac_srb2_find_slot (const AcGame *game, const char *name);
/* Drops the end of a constant where the game does not look at it. */
void ac_srb2_cut_constant (const AcGame *game, char *name);
/* The constant that a freeslot of `name` makes. */
void ac_srb2_fold_slot (const char *name, char constant[AC_SRB2_MAX_CONSTANT]);
/* A constant such as pw_super, whose case does not count after its prefix, by any case; or NULL. */
const AcTerm *ac_srb2_find_loose_constant (const AcGame *game, const char *name);
/* The built-in constant, function, variable or action that Lua finds under `name`, or NULL. */
const AcTerm *ac_srb2_find_global (const AcGame *game, const char *name);
/* Whether a game that this one is built on has such a function, variable or constant. */
gboolean ac_srb2_is_relatives_name (const AcGame *game, const char *name);
/* Whether any of the game's types or libraries has such a field. */
gboolean ac_srb2_is_field (const AcGame *game, const char *name);
