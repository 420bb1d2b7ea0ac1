/* The add-ons that an add-on needs, named in REQUIRES.txt at its root:
 *
 *   # lumpsmith requires 1
 *   BattleMod.pk3
 *
 * Each is the name of a file or folder, with no path, so that the list means the same on every
 * computer and a downloaded archive cannot point at other files. */
#pragma once

#include "game/ac-game.h"
#include "media/text/ac-text.h"

typedef struct
{
  GArray *names;     /* AcWord, in load order. None without the first line */
  AcTextError error; /* the first line that was passed over */
  GStringChunk *pool;
} AcRequirements;

AcRequirements *ac_requirements_read (GBytes *stored);
void ac_requirements_free (AcRequirements *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcRequirements, ac_requirements_free)

/* The lump that would hold the list, or AC_NONE. Reads no lump. */
guint ac_requirements_find (AcList *list);
/* That lump's, lent by it; or NULL. Blocks. */
const AcRequirements *ac_requirements_get (AcList *list);
/* `list` with the file name of each of `paths` at the end of its list, which is made if need be.
 * Names that it has already are not repeated. Blocks. */
AcList *ac_requirements_add (AcList *list, const char *const *paths, GError **error);

/* Opens an archive that is to lie under others, and notes on it where it came from. Blocks. */
AcList *ac_layer_open (const char *location, GCancellable *cancellable, GError **error);
/* Where that was, as it was given but for a password; else "". */
const char *ac_layer_get_location (AcList *list);
/* Whether a layer was opened from a file or folder of this name. `stack` may be NULL. */
gboolean ac_stack_has_file (AcStack *stack, const char *name);
/* `base` with what `list` (may be NULL) needs on top, and under each what that needs in turn; or
 * `base` again. They are looked for beside `location` (may be NULL), and beside each layer and in
 * an "addons" folder there. What is not found is left out, for the checker to report. Blocks. */
AcStack *ac_stack_dup_with_required (AcStack *base, AcList *list, const char *location,
                                     GCancellable *cancellable);
