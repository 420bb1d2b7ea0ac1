/* The order of a folder's entries: the default, and the .lumporder file that overrides it. */
#pragma once

#include "model/ac-list.h"

#define AC_ORDER_FILE ".lumporder"

/* Sorts entries into the default order. Returns an interned sentence if the names cannot tell
 * what the author meant, else NULL. */
const char *ac_order_sort (GPtrArray *entries);

typedef struct
{
  char *file; /* ends in '/' for a folder entry */
  char *name; /* NULL if it is the same */
  guint number;
} AcOrderLine;

/* A GArray of AcOrderLine. */
GArray *ac_order_parse (GBytes *text, GError **error);
/* `files` has each entry's file. */
AcBlob *ac_order_format (AcList *list, GPtrArray *files);
