/* What a comparison, or a search for duplicates or conflicts, found, ready to list. Made in a
 * worker, and not changed afterwards. */
#pragma once

#include "shell/ls-context.h"

/* A lump to show. `list` is NULL where there is none. */
typedef struct
{
  AcList *list;
  guint index;
  const char *archive; /* its title */
} LsSide;

typedef struct
{
  const char *tag;   /* "Added" */
  const char *style; /* a CSS class for the tag */
  char *title;
  char *detail; /* may be NULL */
  LsSide sides[2];
} LsReportRow;

typedef enum
{
  LS_REPORT_SAVED,
  LS_REPORT_COMPARE,
  LS_REPORT_DUPLICATES,
  LS_REPORT_CONFLICTS
} LsReportKind;

typedef struct
{
  LsReportKind kind;
  LsContext *context;
  GPtrArray *lists;  /* the archives, in load order; NULL stands for the tab's own */
  GPtrArray *titles; /* likewise */

  char *summary;
  GArray *rows;        /* LsReportRow */
  GArray *differences; /* AcDifference, by row, in a comparison; else NULL */
} LsReport;

/* With no archives yet. */
LsReport *ls_report_new (LsReportKind kind);
/* With the same archives, to be filled afresh. */
LsReport *ls_report_new_like (const LsReport *self);
LsReport *ls_report_ref (LsReport *self);
void ls_report_unref (LsReport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsReport, ls_report_unref)

void ls_report_add_archive (LsReport *self, AcList *list, const char *title);
gboolean ls_report_fill (LsContext *context, LsReport *self, GCancellable *cancellable,
                         GError **error);

#define ls_report_row(self, i) (&g_array_index ((self)->rows, LsReportRow, (i)))
