/* Pictures for tests. Nothing here returns an error: it fails the test. */
#pragma once

#include "ac-test.h"
#include "media/picture/ac-picture.h"

/* Invented colours, all different but for index 200, which repeats index 100. */
const guint8 *ac_test_picture_palette (void);
/* Appends it as PLAYPAL. */
void ac_test_append_palette (AcList **list);

/* Draws in that palette. Rows are apart by '|', '.' is a hole, and any other character is its own
 * code as an index. */
AcPicture *ac_test_draw (const char *art, int left, int top);
AcBlob *ac_test_patch (const char *art, int left, int top);
/* True colour, with no grAb. */
AcBlob *ac_test_plain_png (const char *art);

/* A Doom picture or PNG as such a drawing, then its offsets if it has any: "ab|c. 1,2". Interned.
 */
const char *ac_test_describe (AcBlob *blob);
/* As ac_test_describe(), for the first lump of that name. */
const char *ac_test_describe_lump (AcList *list, const char *name);
