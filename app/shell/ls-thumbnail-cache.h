/* The thumbnails made so far, for all tabs, least recently used out first. Main thread only. */
#pragma once

#include <gtk/gtk.h>

#define LS_THUMBNAIL_CACHE_BYTES (12 << 20)

typedef struct
{
  guint64 serial; /* of the blob */
  gconstpointer type;
  guint look; /* a hash of the palette, and of all else that changes how the same bytes are drawn */
  guint side;
} LsThumbnailKey;

/* Lends the texture, which is NULL for a picture that could not be read. */
gboolean ls_thumbnail_cache_find (const LsThumbnailKey *key, GdkTexture **texture);
void ls_thumbnail_cache_add (const LsThumbnailKey *key, GdkTexture *texture);
gsize ls_thumbnail_cache_get_size (void);
