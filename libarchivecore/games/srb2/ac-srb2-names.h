/* How SRB2 2.2 cuts names and finds its folders and marker blocks. Reads no lump data. */
#pragma once

#include "model/ac-list.h"

/* The places that the game loads from: a folder in a PK3, a marker block in a WAD. */
typedef enum
{
  AC_SRB2_ELSEWHERE,
  AC_SRB2_LUA,
  AC_SRB2_SOC,
  AC_SRB2_SPRITES,
  AC_SRB2_LONG_SPRITES,
  AC_SRB2_TEXTURES,
  AC_SRB2_FLATS,
  AC_SRB2_PATCHES,
  AC_SRB2_MAPS,
  AC_SRB2_N_AREAS,
} AcSrb2Area;

typedef struct
{
  guint first;
  guint end; /* one past the last; equal to `first` when empty */
} AcRange;

typedef struct
{
  char short_name[9];
  guint8 area; /* an AcSrb2Area: the folder it is in, in the run or not; in a WAD, the used block or
                  script name */
  guint16 long_start; /* the long name, within the stored name */
  guint16 long_length;
} AcSrb2Name;

typedef struct
{
  AcSrb2Name *names; /* one for each entry */
  /* The folder's run, or the inside of the block that the game uses. */
  AcRange runs[AC_SRB2_N_AREAS];
} AcSrb2Names;

/* Worked out once, and kept by the list. */
const AcSrb2Names *ac_srb2_names (AcList *list);
/* For a name that is in no list yet. In a WAD, `area` tells only script names. */
void ac_srb2_cut_name (const char *name, gboolean has_folders, AcSrb2Name *cut);
/* "Sprites/", or NULL for AC_SRB2_ELSEWHERE. */
const char *ac_srb2_area_folder (AcSrb2Area area);
/* The first entry at or after `from` with exactly that short name, or AC_NONE. Hashed. */
guint ac_srb2_find_short (AcList *list, const char *short_name, guint from);
/* Likewise the first that is not among the flats, and the first in an area's run. */
guint ac_srb2_find_graphic (AcList *list, const char *short_name);
guint ac_srb2_find_in_run (AcList *list, const char *short_name, AcSrb2Area area);

/* 1 to 1035 for MAP01 to MAPZZ in any case, else 0. */
guint ac_srb2_map_number (const char *short_name);
void ac_srb2_map_name (guint number, char name[9]);

static inline gboolean
ac_range_holds (AcRange range, guint index)
{
  return index >= range.first && index < range.end;
}
