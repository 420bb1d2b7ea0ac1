#include "window/ls-feature.h"

const LsFeature ls_template_feature = { 0 };
