#include "window/ls-feature.h"

const LsFeature ls_text_feature = { 0 };
