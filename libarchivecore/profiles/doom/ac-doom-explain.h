/* What a lump is to Doom and its ports. These are members of AcGame. */
#pragma once

#include "hooks/ac-stack.h"

char *ac_doom_explain_lump (AcList *list, guint index, AcStack *base);
gboolean ac_doom_reads_every (const char *short_name);
