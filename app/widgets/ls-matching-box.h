/* The options for matching colours to a palette: dithering, and indices to keep out of.
 *
 * Signal: changed () */
#pragma once

#include "media/picture/ac-palette.h"

#include <gtk/gtk.h>

#define LS_TYPE_MATCHING_BOX (ls_matching_box_get_type ())
G_DECLARE_FINAL_TYPE (LsMatchingBox, ls_matching_box, LS, MATCHING_BOX, GtkBox)

AcMatching ls_matching_box_get (LsMatchingBox *self);
