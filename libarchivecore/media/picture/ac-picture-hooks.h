/* The picture types, and converters from each to AC_TYPE_PIXELS and from that to PNG, Doom picture
 * and flat.
 *
 * Reading or writing a Doom picture or flat takes the palette from the options' stack, and fails
 * with AC_ERROR_NO_PALETTE without one. The converters that write take these parameters:
 *
 *   "colours" (s)      for PNG: "paletted" matches to the game's palette, and "true" writes RGB.
 *                      Without it, an indexed picture stays indexed and any other stays true colour
 *   "transparent" (u)  0xRRGGBB: pixels of that colour become holes, beside those that alpha makes
 */
#pragma once

#define AC_TYPE_JPEG "image/jpeg"
#define AC_TYPE_GIF "image/gif"
#define AC_TYPE_BMP "image/bmp"
#define AC_TYPE_TGA "image/x-tga"

/* Registers the picture types and converters. */
void ac_picture_add_hooks (void);
