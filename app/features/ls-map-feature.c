#include "window/ls-feature.h"

const LsFeature ls_map_feature = { 0 };
