/* Sprite sheets, animated GIFs and Aseprite files: finding the pictures in one, and cutting them
 * out. */
#pragma once

#include "media/picture/ac-aseprite.h"
#include "media/picture/ac-picture-lump.h"
#include "media/picture/ac-sheet-key.h"

/* More are refused with AC_ERROR_LIMIT: pictures in a sheet, and separate patches of pixels that
 * they are put together from. */
#define AC_SHEET_MAX_CELLS 4096
#define AC_SHEET_MAX_PIECES 8192

typedef struct
{
  AcPicture *picture;
  /* An animation's frames are laid out in rows. For a still picture these are 0. */
  guint n_frames;
  guint frame_width;
  guint frame_height;
  GArray *tags; /* AcFrameTag; or NULL */
  /* For a sheet that was exported, its key or why that cannot be read. */
  AcSheetKey *key;
  GError *key_error;
} AcSheet;

/* From a picture of any type. Blocks. */
AcSheet *ac_sheet_load (const AcPictureContext *context, AcBlob *blob, GCancellable *cancellable,
                        GError **error);
AcSheet *ac_sheet_ref (AcSheet *self);
void ac_sheet_unref (AcSheet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcSheet, ac_sheet_unref)

typedef struct
{
  /* Colours to cut out, as "#ff00ff #008080", or "none". NULL or "": the colour of the top left
   * corner, unless the sheet has transparency. */
  const char *background;
  /* A grid, whose empty cells are skipped. With a width of 0, the pictures are detected. */
  guint cell_width;
  guint cell_height;
  guint margin;
  guint spacing;
  guint join; /* in detection, pieces this many pixels apart are one picture */
  /* Which to take and in what order, from 1: "1-8, 12, 11". NULL or "": all. */
  const char *pick;
} AcSliceOptions;

typedef struct
{
  AcPicture *picture; /* the sheet without its background */
  GArray *cells;      /* AcArea, in reading order */
  GArray *picked;     /* guint: indices into `cells` */
  gboolean aligned;   /* cells are alike, so a picture's place in its cell has meaning */
  gboolean is_picked; /* the options chose among them */
  AcSheet *sheet;
  const AcSheetKey *key; /* if it is cut by that */
  guint floor;           /* the height in aligned cells that they stand on; 0 to find it */
} AcSlices;

/* `background` is as in the options. */
AcPicture *ac_sheet_remove_background (const AcSheet *self, const char *background, GError **error);

/* An animation is always cut into its frames, and an exported sheet by its key unless a grid is
 * given. Blocks. */
AcSlices *ac_sheet_slice (AcSheet *self, const AcSliceOptions *options, GError **error);
void ac_slices_free (AcSlices *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcSlices, ac_slices_free)

/* `pick` with the picture at a pixel taken or, if it was, left; with `extend`, also those between
 * it and the last one taken. NULL if no picture is there. */
char *ac_slices_toggle_at (const AcSlices *self, const char *pick, int x, int y, gboolean extend);

/* The picked cells as pictures cropped to their content, with the origin at their feet or, if
 * `centred`, in their middle. Aligned cells share one origin, so that a jump stays a jump. A key
 * gives each picture the size and offsets that it had. */
GPtrArray *ac_slices_cut (const AcSlices *self, gboolean centred, int floor_lift);
/* How far down their cells the lowest of the picked pictures reaches. */
guint ac_slices_find_floor (const AcSlices *self);
/* What the key says of the picked picture `i`. */
const AcKeyCell *ac_slices_get_key_cell (const AcSlices *self, guint i);

/* 5 or 8 if the cells stand in a table whose rows or columns look like that many rotations; else 1.
 * `frames_first` is set if each row is a rotation. */
guint ac_slices_guess_rotations (const AcSlices *self, gboolean *frames_first);
