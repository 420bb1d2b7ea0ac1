#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

/* A PNG as an independent reader has it, with an alpha channel. */
static inline GdkPixbuf *
ac_test_read_png (GBytes *file)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type ("png", NULL);

  g_assert_true (gdk_pixbuf_loader_write_bytes (loader, file, NULL));
  g_assert_true (gdk_pixbuf_loader_close (loader, NULL));
  return gdk_pixbuf_add_alpha (gdk_pixbuf_loader_get_pixbuf (loader), FALSE, 0, 0, 0);
}
