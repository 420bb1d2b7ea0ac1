#pragma once

#include "model/ac-list.h"

/* As ac_list_get_memo_for(), for what follows from the format and the entries' names alone. An edit
 * that changes only content hands it on to the next list, so it must not point into the list. */
gpointer ac_list_get_name_memo (AcList *self, gconstpointer key,
                                gpointer (*make) (AcList *list, gconstpointer key),
                                GDestroyNotify destroy);
