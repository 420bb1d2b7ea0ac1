/* The picture types, and converters from each to AC_TYPE_PIXELS and from that to PNG, Doom picture
 * and flat. JPEG is read by the jpeg plug-in, and GIF, BMP and TGA by the pixbuf plug-in.
 *
 * Reading or writing a Doom picture or flat takes the palette from the options' stack, and fails
 * with AC_ERROR_NO_PALETTE without one. The converters that write take these parameters:
 *
 *   "colours" (s)      for PNG: "paletted" matches to the game's palette, and "true" writes RGB.
 *                      Without it, an indexed picture stays indexed and any other stays true colour
 *   "transparent" (u)  0xRRGGBB: pixels of that colour become holes, beside those that alpha makes
 *   "dither" (b)       in the game's palette, a colour that it lacks becomes a mix of others
 *   "avoid" (yy)       in the game's palette, no pixel gets an index in that range
 */
#pragma once

#include <glib.h>

#define AC_TYPE_JPEG "image/jpeg"
#define AC_TYPE_GIF "image/gif"
#define AC_TYPE_BMP "image/bmp"
#define AC_TYPE_TGA "image/x-tga"

/* A decoded animation: a GPtrArray of up to AC_MAX_FRAMES true-colour AcPicture, all of one size,
 * with no more pixels among them than one picture may have. */
#define AC_TYPE_FRAMES "image/x-lumpsmith-frames"
#define AC_MAX_FRAMES 1024

/* The least number of bytes that a TGA's header calls for. */
#define AC_TGA_HEADER_SIZE 18
guint64 ac_tga_measure (const guint8 *head);

/* Registers the picture types and converters. */
void ac_picture_add_hooks (void);
