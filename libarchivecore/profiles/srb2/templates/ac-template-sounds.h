#pragma once

#include "model/ac-blob.h"

/* A hammer on an anvil, as a Doom sound. */
AcBlob *ac_template_build_clang (void);
/* An Ogg with a short introduction, and a loop point after it. */
AcBlob *ac_template_build_song (GError **error);
