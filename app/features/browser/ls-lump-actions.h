/* What the user can do to the lumps that are selected in a tab. */
#pragma once

#include "features/browser/ls-dragged-lumps.h"

/* An AcTarget that holds while edits wait their turn. */
typedef struct
{
  char *folder; /* may be NULL */
  AcId before;  /* 0: no position */
  gboolean at_end;
} LsSpot;

LsSpot ls_spot_make (AcList *list, const char *folder, guint position);
/* Lent from the spot. */
AcTarget ls_spot_get_target (const LsSpot *spot, AcList *list);

void ls_lumps_new (LsTab *tab);
void ls_lumps_new_folder (LsTab *tab);
void ls_lumps_rename (LsTab *tab);
void ls_lumps_delete (LsTab *tab);
/* Several selected lumps, or else the whole archive. `by` is as for ac_sort_key_parse(). */
void ls_lumps_sort (LsTab *tab, const char *by);
void ls_lumps_move_up (LsTab *tab);
void ls_lumps_move_down (LsTab *tab);
void ls_lumps_move_to_folder (LsTab *tab);
/* These three take over the spot's folder. */
void ls_lumps_move (LsTab *tab, LsSpot spot);
void ls_lumps_import_paths (LsTab *tab, const char *const *paths, LsSpot spot);
void ls_lumps_paste_dragged (LsTab *tab, LsDraggedLumps *dragged, LsSpot spot);

void ls_lumps_import (LsTab *tab);
void ls_lumps_import_pictures (LsTab *tab);
void ls_lumps_import_folder (LsTab *tab);
void ls_lumps_replace (LsTab *tab);
void ls_lumps_cut (LsTab *tab);
void ls_lumps_copy (LsTab *tab);
/* Lumps, files, a picture or text, whichever the clipboard holds. */
void ls_lumps_paste (LsTab *tab);
/* As if a file of that name were imported or, with `replaces`, chosen for the selected lump. */
void ls_lumps_paste_file (LsTab *tab, const char *name, AcBlob *content, gboolean replaces);

/* As they are stored; or, with a MIME type, those that convert to it. */
void ls_lumps_export (LsTab *tab, const char *type);
/* Converted, after showing them before and after. */
void ls_lumps_export_pictures (LsTab *tab);
