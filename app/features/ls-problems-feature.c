#include "window/ls-feature.h"

const LsFeature ls_problems_feature = { 0 };
