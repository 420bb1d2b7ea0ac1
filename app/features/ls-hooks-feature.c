#include "window/ls-feature.h"

const LsFeature ls_hooks_feature = { 0 };
