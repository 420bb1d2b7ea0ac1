#include "window/ls-feature.h"

const LsFeature ls_sprite_feature = { 0 };
