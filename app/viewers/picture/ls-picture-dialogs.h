/* The dialogs for the picture operations that have options, and converting on import. */
#pragma once

#include "window/ls-tab.h"

void ls_convert_dialog_open (LsTab *tab);
void ls_offsets_dialog_open (LsTab *tab);
void ls_remap_dialog_open (LsTab *tab);

/* As LsFeature has them. */
AcList *ls_pictures_filter_import (LsContext *context, AcList *list, GArray *imported,
                                   GCancellable *cancellable, GError **error);
void ls_pictures_add_preferences (AdwPreferencesWindow *window, AdwPreferencesPage *general);
