/* A lump or map lent to another program as a temporary file, whose saves come back as edits.
 * Doom pictures and flats travel as PNG, and Doom sounds as WAV. */
#pragma once

#include "games/ac-game.h"

#define AC_CHECKOUT_MAP "map"

typedef struct AcCheckout AcCheckout;

/* An archive as it is now. */
typedef struct
{
  const AcGame *game;
  AcStack *stack; /* for the palette; may be NULL */
  AcList *list;
} AcCheckoutSource;

/* Writes the lump, or with `as_map` the map that it belongs to, to a folder of its own. Blocks. */
AcCheckout *ac_checkout_new (const AcCheckoutSource *source, guint index, gboolean as_map,
                             GError **error);
AcCheckout *ac_checkout_ref (AcCheckout *self);
/* The last one deletes the folder. */
void ac_checkout_unref (AcCheckout *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcCheckout, ac_checkout_unref)

/* Absolute. */
const char *ac_checkout_get_path (AcCheckout *self);
/* What kind of program it needs: the file's extension, or AC_CHECKOUT_MAP. */
const char *ac_checkout_get_kind (AcCheckout *self);
gboolean ac_checkout_holds (AcCheckout *self, AcList *list, guint index, gboolean as_map);

/* Call it a few times a second, from one thread. TRUE once for each save, when the file has stood
 * still since the call before. It looks at the path, so a save by renaming counts too. */
gboolean ac_checkout_poll (AcCheckout *self);

/* These block, and only one may run at a time. */

/* The list with the file's content in it; the same list if that has not changed or the file is
 * gone. A lump that was deleted meanwhile comes back under its old name. Fails with
 * AC_ERROR_CHANGED if the lump has been edited in the archive too. */
AcList *ac_checkout_take (AcCheckout *self, const AcCheckoutSource *source, GError **error);
/* The two ways on from there: the file wins, or that save is passed over. */
AcList *ac_checkout_overwrite (AcCheckout *self, const AcCheckoutSource *source, GError **error);
void ac_checkout_decline (AcCheckout *self);
/* Whether the file holds a save that has been neither taken nor declined. */
gboolean ac_checkout_has_new_save (AcCheckout *self);
/* Writes the file again if the lump has changed in the archive, or the file is gone; but never over
 * a new save. */
gboolean ac_checkout_refresh (AcCheckout *self, const AcCheckoutSource *source, GError **error);
