/* The rules of Doom's family. Each port lists those that hold for it. */
#pragma once

#include "check/ac-check-names.h"
#include "profiles/doom/ac-doom-world.h"

/* For every port; for all but GZDoom; and for it alone. */
extern const AcRule *const ac_doom_texture_rules[], *const ac_classic_texture_rules[],
                                                        *const ac_gzdoom_texture_rules[];
extern const AcRule *const ac_doom_map_rules[], *const ac_classic_map_rules[];
/* For vanilla Doom, and for the rest. */
extern const AcRule *const ac_strict_map_rules[], *const ac_lenient_map_rules[];

void ac_doom_check_textures (AcCheckRun *run, AcDoomWorld *world);
void ac_doom_check_maps (AcCheckRun *run, AcDoomWorld *world);
