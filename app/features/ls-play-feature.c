#include "window/ls-feature.h"

const LsFeature ls_play_feature = { 0 };
