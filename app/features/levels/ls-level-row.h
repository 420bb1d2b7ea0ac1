/* One map on the Levels page. */
#pragma once

#include "edits/ac-levels.h"

#include <adwaita.h>

#define LS_THUMBNAIL_WIDTH 56
#define LS_THUMBNAIL_HEIGHT 35

/* The columns after the thumbnail. Those between these two are the header's keys. */
#define LS_LEVEL_MAP_COLUMN 0
#define LS_LEVEL_PROBLEMS_COLUMN (AC_N_HEADER_KEYS + 1)
#define LS_N_LEVEL_COLUMNS (AC_N_HEADER_KEYS + 2)

/* Translated. */
const char *ls_level_column_get_title (guint column);
/* Gives a cell or a heading its column's width. */
void ls_level_column_fit (guint column, GtkWidget *widget);
/* Widens a cell or heading of the maps' column for names of that many letters. */
void ls_level_column_fit_names (GtkWidget *widget, guint length);

#define LS_TYPE_LEVEL_ROW (ls_level_row_get_type ())
G_DECLARE_FINAL_TYPE (LsLevelRow, ls_level_row, LS, LEVEL_ROW, GtkBox)

/* `findings` holds AcFinding, and may be NULL, as may `thumbnail`. */
void ls_level_row_show (LsLevelRow *self, const AcLevelInfo *level, guint n_keys,
                        GPtrArray *findings, GdkTexture *thumbnail);
/* The map that it shows. */
AcId ls_level_row_get_id (LsLevelRow *self);
/* The column at that distance from its left edge. */
guint ls_level_row_find_column (LsLevelRow *self, double x);
/* Shows `editor` in the place of that column's text, until it is called with NULL. */
void ls_level_row_set_editor (LsLevelRow *self, guint column, GtkWidget *editor);
void ls_level_row_fit_names (LsLevelRow *self, guint length);
