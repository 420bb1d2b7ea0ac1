/* Searching every text lump of an archive, and of the archives in it. These block. */
#pragma once

#include "game/ac-game.h"
#include "media/text/ac-pattern.h"

/* A lump with matches, or one that could not be searched. Valid during the call. */
typedef struct
{
  char *path; /* stored names: Maps/MAP01.wad/TEXTMAP */
  /* Its index in each archive on the way, outermost first. */
  guint route[AC_MAX_NESTING + 1];
  guint route_length;

  GBytes *text;    /* from ac_text_decode() */
  GArray *matches; /* AcSpan: the first of each line */
  GError *error;   /* when it is set, those two are NULL */
} AcSearchHit;

/* Runs on any thread, one call at a time, in stored order. FALSE ends the search, with no error. */
typedef gboolean (*AcSearchFunc) (const AcSearchHit *hit, gpointer user_data);

/* Fails only when cancelled. */
gboolean ac_search (const AcGame *game, AcList *list, AcPattern *pattern, AcSearchFunc func,
                    gpointer user_data, GCancellable *cancellable, GError **error);

typedef struct
{
  guint matches;
  guint lumps;
} AcReplaced;

/* The list with every match replaced, or `list` again. If a text lump cannot be read or rewritten,
 * it fails and names it. */
AcList *ac_search_replace (const AcGame *game, AcList *list, AcPattern *pattern,
                           const char *replacement, AcReplaced *replaced, GCancellable *cancellable,
                           GError **error);
