#pragma once

#include "model/ac-list.h"

/* Before writing: as ac_list_check_total(), and refuses a file that is past the limit by itself. */
gboolean ac_list_check_sizes (AcList *list, GError **error);
