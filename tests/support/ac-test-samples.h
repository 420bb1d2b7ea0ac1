/* Small valid files, made from their specifications and not by the library. */
#pragma once

#include "model/ac-blob.h"

/* Appends numbers of `size` bytes each, little-endian. */
#define ac_test_put(array, size, ...)                                    \
  ac_test_put_numbers ((array), (size), (const gint64[]){ __VA_ARGS__ }, \
                       sizeof ((const gint64[]){ __VA_ARGS__ }) / sizeof (gint64))
void ac_test_put_numbers (GByteArray *array, guint size, const gint64 *numbers, gsize count);
/* Appends text padded with zeros. */
void ac_test_put_name (GByteArray *array, const char *name, gsize size);
/* Takes over `array`. */
AcBlob *ac_test_take_array (GByteArray *array);

/* Colour i is i, 255 - i, i / 2. */
AcBlob *ac_test_quake_palette (void);
/* 16 by 16 pixels, whose indices count from 0 to 255. */
AcBlob *ac_test_wal (void);
AcBlob *ac_test_miptex (const char *name);

/* One triangle that faces along X, with corners 0,0,0 and 0,2,0 and 0,0,2. In the second frame of
 * the first two, "run2", the last corner is at 0,0,1. */
AcBlob *ac_test_md3 (void);
AcBlob *ac_test_md2 (void);
AcBlob *ac_test_3ds (void);

/* PACKED is "ababababababab", STORED is "plain", and MARKER is empty. */
AcBlob *ac_test_zwad (void);
/* 8 by 2 pixels in two planes of one bit: 0 0 2 2 1 1 3 3, then all 3. */
AcBlob *ac_test_pcx (void);

/* The blob cut off, or with a few bytes changed, at random. */
AcBlob *ac_test_damage (AcBlob *blob);
