/* Finding a name by a few of its letters. */
#pragma once

#include "model/ac-base.h"

/* NULL leaves that one out. */
typedef const char *(*AcNameAtFunc) (guint index, gpointer data);

/* The indices of the names that hold the letters of each typed word in order, in any ASCII case:
 * the best `most` of them, best first. Letters that lie together, at the start of a word and in the
 * last part of a path count for more. With nothing typed, the first names. */
GArray *ac_fuzzy_find (const char *typed, guint count, AcNameAtFunc get_name, gpointer data,
                       guint most);
