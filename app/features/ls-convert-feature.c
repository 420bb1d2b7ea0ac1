#include "window/ls-feature.h"

const LsFeature ls_convert_feature = { 0 };
