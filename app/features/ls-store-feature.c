#include "window/ls-feature.h"

const LsFeature ls_store_feature = { 0 };
