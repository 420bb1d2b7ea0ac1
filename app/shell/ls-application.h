#pragma once

#include "shell/ls-feature.h"

#define LS_TYPE_APPLICATION (ls_application_get_type ())
G_DECLARE_FINAL_TYPE (LsApplication, ls_application, LS, APPLICATION, AdwApplication)

/* `features` ends with NULL, and is read each time that a window needs it. */
LsApplication *ls_application_new (GApplicationFlags flags, const LsFeature *const *features);
