/* Which of an archive's texts ZDoom reads, from the lumps that it knows by name and on through
 * their includes. These block. */
#pragma once

#include "game/ac-language.h"
#include "media/text/ac-zdoom-script.h"

/* The language that the lump is read in, or AC_LANGUAGE_PLAIN if nothing leads to it. */
AcLanguageId ac_includes_get_language (AcList *list, guint index);
/* As ac_language_find(), but a text that says nothing by its name is in that of what includes it.
 */
const AcLanguage *ac_game_find_language (const AcGame *game, AcList *list, guint index);
/* Lent by the blob. */
const AcIncludeList *ac_includes_get (AcBlob *blob);
/* Whether a text in that language obeys the directive. */
gboolean ac_include_counts (const AcInclude *include, AcLanguageId language);
/* The lump of `in` that the text at `from` in `list` means by `path`, or AC_NONE. A NULL `list`
 * stands for the root. */
guint ac_includes_find (AcList *in, AcList *list, guint from, const char *path);
/* The entry's path without a folder that wraps the whole archive, and without filter/GAME/. */
const char *ac_includes_get_path (AcList *list, guint index);
