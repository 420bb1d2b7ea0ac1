#include "window/ls-feature.h"

const LsFeature ls_sound_feature = { 0 };
