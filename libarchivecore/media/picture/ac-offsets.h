/* The offsets of a PNG or Doom picture, read and changed without touching its pixels. */
#pragma once

#include "media/picture/ac-picture.h"

typedef struct
{
  guint width;
  guint height;
  AcOffsets offsets;
  gboolean has_offsets;
} AcGeometry;

/* The games hold offsets in 16 bits. */
gboolean ac_offsets_check (AcOffsets offsets, GError **error);
gboolean ac_type_holds_offsets (const char *mime);

/* These fail with AC_ERROR_INVALID for content of another type. */
gboolean ac_offsets_read (AcBlob *blob, AcGeometry *geometry, GError **error);
/* Gives `blob` again if it already has those offsets. */
AcBlob *ac_offsets_write (AcBlob *blob, AcOffsets offsets, GError **error);

/* What to store when `replacement` replaces a lump that held `old`: the same, with the old offsets
 * if both are pictures and it has none of its own. Takes any content, and never fails. Blocks. */
AcBlob *ac_offsets_carry_over (AcBlob *old, AcBlob *replacement);
/* Notes that a Doom picture's 0, 0 only stands in for offsets that its source did not have. */
void ac_offsets_mark_absent (AcBlob *blob);

typedef enum
{
  AC_ALIGN_SET,    /* to the given offsets */
  AC_ALIGN_MOVE,   /* by them */
  AC_ALIGN_CENTRE, /* the origin in the middle */
  AC_ALIGN_FEET,   /* centred, standing on the floor */
  AC_ALIGN_HUD,    /* centred, at the bottom of a 320 by 200 screen */
} AcAlign;

/* `floor_lift` is how much higher than its top offset says the game draws a sprite. */
AcOffsets ac_offsets_align (const AcGeometry *geometry, AcAlign how, AcOffsets given,
                            int floor_lift);
/* "24, 38" or "24 38". */
gboolean ac_offsets_parse (const char *text, AcOffsets *offsets, GError **error);
/* A preset by its name: "centre", "feet" or "hud". */
gboolean ac_align_parse (const char *name, AcAlign *how, GError **error);
