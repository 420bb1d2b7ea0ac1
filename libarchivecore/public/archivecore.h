/* All that a plug-in needs. See the Plug-ins page of the manual. */
#pragma once

#include "ac-init.h"
#include "hooks/ac-hooks.h"
#include "hooks/ac-plugin.h"
#include "hooks/ac-stack.h"
#include "media/mesh/ac-mesh.h"
#include "media/picture/ac-picture.h"
#include "media/sound/ac-samples.h"
#include "model/ac-cursor.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"
#include "model/ac-work.h"
