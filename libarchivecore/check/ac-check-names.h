/* Findings about names: the remarks of a lump's reader, and the uses that lead to nothing. */
#pragma once

#include "check/ac-check-run.h"

/* About REQUIRES.txt. For a game that has an index to list. */
extern const AcRule *const ac_requirement_rules[];

/* Comes before any name is looked up, since with an add-on missing no name counts as missing. */
void ac_check_requirements (AcCheckRun *run);
/* Reports both for each lump whose reader has no rule of its own. */
void ac_check_names (AcCheckRun *run);

/* For a profile's own rules. */
void ac_check_add_remarks (AcCheckRun *run, guint index, const AcMentions *found);
/* Reports a use that has `if_missing`, if its name is certainly missing. */
void ac_check_use (AcCheckRun *run, guint index, const AcMention *use);
/* `message` is translated, and has one %s for the name. `suggestion` may be NULL. */
AcFinding *ac_check_add_mention (AcCheckRun *run, const AcRule *rule, guint index,
                                 const AcMention *mention, const char *message,
                                 const char *suggestion);
/* The name of that kind that was probably meant, or NULL. It lasts as long as the run. */
const char *ac_check_find_nearest (AcCheckRun *run, AcNameKind kind, const char *name);
