/* What a lump is to SRB2, and to Kart. Each is an AcGame.explain. */
#pragma once

#include "hooks/ac-stack.h"

char *ac_srb2_explain_lump (AcList *list, guint index, AcStack *base);
char *ac_kart_explain_lump (AcList *list, guint index, AcStack *base);
