/* Stored names are bytes. These take them apart and make them fit to show. */
#pragma once

#include "model/ac-base.h"

/* The last part of a path; a folder entry's keeps its slash. Points into `name`. */
const char *ac_name_base (const char *name);
/* The same for a file's path or an address, whose folders a backslash may divide on Windows. */
const char *ac_location_base (const char *location);
/* All before the last part, with its slash: "" at the root. */
char *ac_name_dup_folder (const char *name);
/* What follows the last dot of the last part, or "". Points into `name`. */
const char *ac_name_extension (const char *name);
/* Ignoring ASCII case, as the games do. `extension` has no dot. */
gboolean ac_name_has_extension (const char *name, const char *extension);
gboolean ac_name_has_prefix (const char *name, const char *prefix);
char *ac_name_with_extension (const char *name, const char *extension);

/* The place of THINGS, TEXTMAP and their like in a map's standard order; AC_NONE for other names.
 */
guint ac_name_map_lump_rank (const char *name);

/* As UTF-8: what is not already is read as code page 437, the ZIP default. */
char *ac_name_to_utf8 (const char *name);
/* As ac_name_to_utf8(), with control characters as visible symbols: for terminals, messages and
 * labels. */
char *ac_name_to_display (const char *name);

/* Appends a name or message as a quoted JSON string, always valid UTF-8. */
void ac_json_append_string (GString *json, const char *text);

/* For a GHashTable of names that ignores ASCII case. */
guint ac_name_hash_any_case (gconstpointer name);
gboolean ac_name_equal_any_case (gconstpointer a, gconstpointer b);
