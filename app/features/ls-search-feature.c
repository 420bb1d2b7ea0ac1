#include "window/ls-feature.h"

const LsFeature ls_search_feature = { 0 };
