/* A TEXTURES lump as ZDoom reads it. */
#pragma once

#include "media/text/ac-texture-defs.h"

/* The text that an #include names, and its lump's id; or NULL. */
typedef GBytes *(*AcIncludeFunc) (const char *path, AcId *lump, gpointer user_data);

/* Included definitions stand in the place of their #include, and so does a mistake in them. */
AcTextureDefs *ac_zdoom_textures_read (GBytes *text, AcIncludeFunc include, gpointer user_data);
