/* The part of a question that asks for a map's number, and says at once what that would do. */
#pragma once

#include "edits/ac-map-edits.h"
#include "shell/ls-dialogs.h"
#include "shell/ls-tab.h"

#define LS_TYPE_MAP_NAMER (ls_map_namer_get_type ())
G_DECLARE_FINAL_TYPE (LsMapNamer, ls_map_namer, LS, MAP_NAMER, GtkBox)

/* `maps` is for ac_maps_import_all(), and `name` is NULL when they keep their own. */
typedef void (*LsMapNamedFunc) (LsTab *tab, GPtrArray *maps, AcList *source, const char *name,
                                gboolean wants_headers);

/* Asks which of `maps`, from ac_maps_take(), to import, and under which number. */
void ls_map_namer_ask_import (LsTab *tab, GPtrArray *maps, AcList *source, LsMapNamedFunc named);
/* Asks for a free number for the map called `name`. `named` gets no maps or source. */
void ls_map_namer_ask_renumber (LsTab *tab, const char *name, LsMapNamedFunc named);
