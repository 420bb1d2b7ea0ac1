/* Which scripts SRB2 runs. */
#pragma once

#include "index/ac-scripts.h"

/* Reads the scripts once; the list keeps the result. Blocks. */
const AcScripts *ac_srb2_scripts (AcList *list);
/* For a game that is built on SRB2. Without dofile there is no init.lua either. */
AcScripts *ac_srb2_scripts_new (AcList *list, gboolean has_dofile,
                                gboolean (*is_reserved_name) (const char *short_name));
/* Its SOC alone, for what should not wait for the Lua to be read. */
AcScripts *ac_srb2_scripts_new_without_lua (AcList *list);
/* For a file in Lua/ that nothing is known to load. The game runs one of any name. */
gboolean ac_srb2_is_meant_as_lua (AcList *list, guint index);
void ac_srb2_scripts_free (gpointer data);
