/* A lump or map lent to another program as a temporary file, whose saves come back as edits.
 * Doom pictures and flats travel as PNG, and Doom sounds as WAV. */
#pragma once

#include "game/ac-game.h"

#define AC_EXTERNAL_MAP "map"

typedef struct AcExternalEdit AcExternalEdit;

/* An archive as it is now. */
typedef struct
{
  const AcGame *game;
  AcStack *stack; /* for the palette; may be NULL */
  AcList *list;
} AcExternalEditSource;

/* Writes the lump, or with `as_map` the map that it belongs to, to a folder of its own. Blocks. */
AcExternalEdit *ac_external_edit_new (const AcExternalEditSource *source, guint index,
                                      gboolean as_map, GError **error);
AcExternalEdit *ac_external_edit_ref (AcExternalEdit *self);
/* The last one deletes the folder. */
void ac_external_edit_unref (AcExternalEdit *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcExternalEdit, ac_external_edit_unref)

/* Absolute. */
const char *ac_external_edit_get_path (AcExternalEdit *self);
/* For a map whose archive has textures: an archive of them for the editor to load. Else NULL. */
const char *ac_external_edit_get_resource (AcExternalEdit *self);
/* What kind of program it needs: the file's extension, or AC_EXTERNAL_MAP. */
const char *ac_external_edit_get_kind (AcExternalEdit *self);
gboolean ac_external_edit_holds (AcExternalEdit *self, AcList *list, guint index, gboolean as_map);

/* Call it a few times a second, from one thread. TRUE once for each save, when the file has stood
 * still since the call before. It looks at the path, so a save by renaming counts too. */
gboolean ac_external_edit_poll (AcExternalEdit *self);

/* These block, and only one may run at a time. */

/* The list with the file's content in it; the same list if that has not changed or the file is
 * gone. A lump that was deleted meanwhile comes back under its old name. Fails with
 * AC_ERROR_CHANGED if the lump has been edited in the archive too. */
AcList *ac_external_edit_take (AcExternalEdit *self, const AcExternalEditSource *source,
                               GError **error);
/* The two ways on from there: the file wins, or that save is passed over. */
AcList *ac_external_edit_overwrite (AcExternalEdit *self, const AcExternalEditSource *source,
                                    GError **error);
void ac_external_edit_decline (AcExternalEdit *self);
/* Whether the file holds a save that has been neither taken nor declined. */
gboolean ac_external_edit_has_new_save (AcExternalEdit *self);
/* Writes the file again if the lump has changed in the archive, or the file is gone; but never over
 * a new save. */
gboolean ac_external_edit_refresh (AcExternalEdit *self, const AcExternalEditSource *source,
                                   GError **error);
