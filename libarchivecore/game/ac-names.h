/* How SRB2 2.2 cuts names and finds its folders and marker blocks. Reads no lump data. */
#pragma once

#include "game/ac-sections.h"

typedef struct
{
  guint first;
  guint end; /* one past the last; equal to `first` when empty */
} AcRange;

typedef struct
{
  char short_name[9];
  guint8 area; /* an AcSection: the folder it is in, in the run or not; in a WAD, the used block or
                  script name */
  guint16 long_start; /* the long name, within the stored name */
  guint16 long_length;
} AcCutName;

typedef struct
{
  AcCutName *names; /* one for each entry */
  /* The folder's run, or the inside of the block that the game uses. */
  AcRange runs[AC_N_LOADED_SECTIONS];
} AcNames;

/* Worked out once, and kept by the list. */
const AcNames *ac_names (AcList *list);
/* For a name that is in no list yet. In a WAD, `area` tells only script names. */
void ac_names_cut (const char *name, gboolean has_folders, AcCutName *cut);
/* The first entry at or after `from` with exactly that short name, or AC_NONE. Hashed. */
guint ac_names_find (AcList *list, const char *short_name, guint from);
/* Likewise the first that is not among the flats, and the first in an area's run. */
guint ac_srb2_find_graphic (AcList *list, const char *short_name);
guint ac_srb2_find_in_run (AcList *list, const char *short_name, AcSection area);

/* 1 to 1035 for MAP01 to MAPZZ in any case, else 0. */
guint ac_map_number (const char *short_name);
void ac_map_number_to_name (guint number, char name[9]);

static inline gboolean
ac_range_holds (AcRange range, guint index)
{
  return index >= range.first && index < range.end;
}
