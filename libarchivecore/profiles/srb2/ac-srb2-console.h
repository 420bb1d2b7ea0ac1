/* Console commands that a script or a level sends, of which the game refuses some. */
#pragma once

#include "index/ac-mention.h"

/* For a lump that a level runs. */
extern const AcMentionReader ac_srb2_console_mentions;

/* Remarks on each refused command of `text` at `span`. If `goes_on`, more is joined to its end. */
void ac_srb2_console_check (AcMentions *found, const char *text, gboolean goes_on, AcSpan span);
