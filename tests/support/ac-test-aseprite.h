/* Aseprite files, written from the format's description and not by the library. Start one, add
 * chunks to its frames in turn, and finish it. */
#pragma once

#include "model/ac-blob.h"

typedef struct AcTestAse AcTestAse;

typedef struct
{
  const char *name;
  gboolean is_hidden;
  guint type; /* 0 for pixels, 1 for a group, 2 for a tilemap */
  guint level;
  guint blend;
  guint8 fade; /* 255 less its opacity */
} AcTestAseLayer;

/* `depth` is 8, 16 or 32. An indexed one has ac_test_picture_palette(), and '.' is its hole. */
AcTestAse *ac_test_ase_new (guint width, guint height, guint depth);
void ac_test_ase_add_frame (AcTestAse *self);
void ac_test_ase_add_layer (AcTestAse *self, AcTestAseLayer layer);
/* Frames count from 0. `way` is 0 forwards, 1 backwards, 2 there and back. */
void ac_test_ase_add_tag (AcTestAse *self, const char *name, guint first, guint last, guint way);
void ac_test_ase_add_cel (AcTestAse *self, guint layer, int x, int y, guint width, guint height,
                          gconstpointer pixels);
void ac_test_ase_link_cel (AcTestAse *self, guint layer, int x, int y, guint frame);
/* Frees it. */
AcBlob *ac_test_ase_finish (AcTestAse *self);

/* Indexed, 4 by 4, with frame n a pixel of index 'a' + n over a body of 'x'. Its tags are "stand",
 * two sides each of "walk", "Super stand", "Life icon" and "sketches". */
AcBlob *ac_test_ase_character (void);
