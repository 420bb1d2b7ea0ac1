#include "window/ls-feature.h"

const LsFeature ls_picture_feature = { 0 };
