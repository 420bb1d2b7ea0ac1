/* The dialog that converts pictures: in place, or on their way in or out. */
#pragma once

#include "media/picture/ac-picture-batch.h"
#include "shell/ls-tab.h"

void ls_convert_dialog_open (LsTab *tab);

typedef void (*LsConversionFunc) (LsTab *tab, const AcPictureConversion *conversion, gpointer data);

/* Asks how to convert the selected pictures on their way out. */
void ls_convert_dialog_ask_export (LsTab *tab, LsConversionFunc chosen);
/* Asks how to convert pictures on their way in. `staged` is the archive as the import would leave
 * it, with what arrives selected. `chosen` gets NULL for no conversion, and does not run if the
 * user cancels. */
void ls_convert_dialog_ask_import (LsTab *tab, LsContext *staged, LsConversionFunc chosen,
                                   gpointer data, GDestroyNotify free_data);
/* Whether the preferences say to ask that for every import. */
gboolean ls_convert_dialog_is_for_every_import (void);

/* As LsFeature has it. */
void ls_pictures_add_preferences (AdwPreferencesWindow *window, AdwPreferencesPage *general);
