#include "window/ls-feature.h"

const LsFeature ls_mesh_feature = { 0 };
