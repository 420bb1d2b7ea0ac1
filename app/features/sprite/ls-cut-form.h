/* The controls that say how a sheet is cut. Signal: changed (). */
#pragma once

#include "media/picture/ac-sheet.h"

#include <gtk/gtk.h>

#define LS_TYPE_CUT_FORM (ls_cut_form_get_type ())
G_DECLARE_FINAL_TYPE (LsCutForm, ls_cut_form, LS, CUT_FORM, GtkGrid)

/* Once. Hides what this sheet has no use for. */
void ls_cut_form_set_up (LsCutForm *self, const AcSheet *sheet, gboolean can_pick);
/* The options' strings go into `strings`. */
AcSliceOptions ls_cut_form_get_options (LsCutForm *self, GStringChunk *strings);
/* Takes or leaves the picture at a pixel, as ac_slices_toggle_at(). */
void ls_cut_form_toggle_at (LsCutForm *self, const AcSlices *slices, int x, int y, gboolean extend);
