/* What the files of the Levels page share. */
#pragma once

#include "features/levels/ls-level-row.h"
#include "shell/ls-feature.h"
#include "shell/ls-latest-job.h"
#include "widgets/ls-paced-list.h"

#define LS_TYPE_LEVELS_PAGE (ls_levels_page_get_type ())
G_DECLARE_FINAL_TYPE (LsLevelsPage, ls_levels_page, LS, LEVELS_PAGE, AdwBin)

struct _LsLevelsPage
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkBox *headings;
  GtkListView *view;
  GtkSingleSelection *selection;
  LsPacedList *rows;
  GtkLabel *note;

  GArray *levels;    /* AcLevelInfo, in the order shown */
  guint n_keys;      /* of the game's headers */
  guint name_length; /* of the longest map name */
  guint sort_column;
  gboolean descends;
  gboolean is_filling;

  AcReport *report;
  GHashTable *findings;   /* a map's id -> its findings in `report` */
  GHashTable *thumbnails; /* a map's id -> its picture */
  guint generation;       /* of the archive and the style, for the thumbnails */

  /* While a cell is edited, the rows stay as they are. */
  GtkWidget *editor;
  LsLevelRow *edited_row;
  AcHeaderKey edited_key;
  AcId edited_id;
};

/* The level of that map, and its row's position; or NULL. */
AcLevelInfo *ls_levels_page_find (LsLevelsPage *self, AcId id, guint *position);
/* Reads the levels again, unless a cell is being edited. */
void ls_levels_page_refresh (LsLevelsPage *self);
void ls_levels_page_show_row (LsLevelsPage *self, LsLevelRow *row, const AcLevelInfo *level);

void ls_levels_page_start_editing (LsLevelsPage *self, LsLevelRow *row, AcHeaderKey key);
/* Stores what is typed, if the game can read it. The cell stays open. */
void ls_levels_page_store (LsLevelsPage *self);
/* With `keep`, it is stored first. */
void ls_levels_page_stop_editing (LsLevelsPage *self, gboolean keep);
