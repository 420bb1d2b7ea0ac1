/* Included by the lint only. The analyzer does not see cleanup attributes, so it reports a leak
 * for each g_autofree over an allocation that it knows. LeakSanitizer covers those. */
#pragma once

#include <glib.h>

gpointer opaque_malloc (gsize size) G_GNUC_MALLOC __attribute__ ((returns_nonnull));
gpointer opaque_malloc_n (gsize count, gsize size) G_GNUC_MALLOC __attribute__ ((returns_nonnull));

#define g_malloc opaque_malloc
#define g_malloc0 opaque_malloc
#define g_try_malloc opaque_malloc
#define g_try_malloc0 opaque_malloc
#define g_malloc_n opaque_malloc_n
#define g_malloc0_n opaque_malloc_n
