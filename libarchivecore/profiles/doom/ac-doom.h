/* The parts of Doom's profile. */
#pragma once

#include "edits/ac-game-edits.h"
#include "game/ac-game-detect.h"

extern const AcInstallPaths ac_doom_install;
extern const AcPlayProfile ac_doom_play;

gboolean ac_doom_has_signs (AcDetection *detection);
gboolean ac_doom_reads_every (const char *short_name);
char *ac_doom_explain_lump (const AcGame *game, AcList *list, guint index, AcStack *base);
void ac_doom_sort_files (const AcGame *game, GPtrArray *items, AcList *to, const AcTarget *target);
