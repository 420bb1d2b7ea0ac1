/* The browser's model, of LsRow, and its selection. Rows are made only as views ask for them.
 *
 * Signals:
 *   types-wanted ()   a row has come alive whose lump's type is not known yet
 *   filter-unwanted ()  the filter hides what the tab is to select, so its owner should clear it
 *   rearranged ()     the selection may be at other positions, through no act of the view's */
#pragma once

#include "shell/ls-outline.h"
#include "shell/ls-row.h"
#include "widgets/ls-pacer.h"

#define LS_TYPE_ROWS (ls_rows_get_type ())
G_DECLARE_FINAL_TYPE (LsRows, ls_rows, LS, ROWS, GObject)

/* Empty until the first ls_rows_sync(). */
LsRows *ls_rows_new (AcDocument *document);
/* Follows the document's list and saved state. */
void ls_rows_sync (LsRows *self, const AcGame *game);
/* On any thread: works out ahead what showing the list will need. */
void ls_rows_prepare (AcList *list, const AcGame *game);

/* For holding back the last rows before a view takes the model. Any change releases them. */
LsPacer *ls_rows_get_pacer (LsRows *self);

const LsOutlineOptions *ls_rows_get_options (LsRows *self);
void ls_rows_set_options (LsRows *self, const LsOutlineOptions *options);
/* Lent until the next change. */
const LsOutline *ls_rows_get_outline (LsRows *self);
void ls_rows_set_expanded (LsRows *self, guint position, gboolean expanded);
void ls_rows_select (LsRows *self, GArray *selection);

void ls_rows_set_marks (LsRows *self, const LsLumpMark *marks, guint n_marks);
/* The indices of the living rows whose type is not known. */
GArray *ls_rows_dup_untyped (LsRows *self);
/* Brings the living rows up to date, as after types were read. */
void ls_rows_refresh (LsRows *self);
