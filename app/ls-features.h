#pragma once

#include "shell/ls-feature.h"

/* The shell's own actions and each feature that features/meson.build lists, then NULL. */
extern const LsFeature *const ls_all_features[];
