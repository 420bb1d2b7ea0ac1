#pragma once

#include "features/text/ls-find-bar.h"
#include "features/text/ls-text-findings.h"
#include "features/text/ls-text-hover.h"
#include "features/text/ls-text-nesting.h"
#include "features/text/ls-text-states.h"
#include "features/text/ls-text-viewer.h"
#include "shell/ls-feature.h"
#include "shell/ls-pending-edit.h"

struct _LsTextViewer
{
  LsViewer parent_instance;

  LsTextView *view;
  LsFindBar *find_bar;
  LsTextFindings *findings;
  GtkMenuButton *position;
  GtkLabel *position_label;
  GtkEditable *line_entry;
  GtkWidget *pager;
  GtkLabel *part_label;
  GtkAdjustment *part_number;

  LsTextHover *hover;
  LsTextNesting *nesting;
  LsTextStates *states;

  LsTextBuffer *buffer;
  AcId id;             /* 0 while it shows nothing */
  guint64 serial;      /* of the blob that holds `committed` */
  GBytes *committed;   /* the buffer's text without the pending typing */
  const char *charset; /* from ac_text_decode() */
  LsPendingEdit typing;
  gboolean is_committing;
  GHashTable *cursors; /* where the user left each lump, by id */
};

/* In ls-text-viewer-actions.c. */
void ls_text_viewer_install_actions (GtkWidgetClass *widget_class);
void ls_text_viewer_enable_actions (LsTextViewer *self);
void ls_text_viewer_add_controllers (LsTextViewer *self);
char *ls_text_viewer_dup_selection (LsViewer *viewer);
