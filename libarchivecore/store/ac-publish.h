#pragma once

#include "model/ac-list.h"

typedef struct
{
  guint release;
  gboolean is_new; /* FALSE: the newest release is this very file already */
  guint new_pieces;
  guint64 new_bytes;
} AcPublished;

/* Adds to `folder` a release of the file that `list` was read from, or of the PK3 that a folder
 * project packs into. Until it is complete, the release before stays the newest. Without
 * `force`, a folder that holds another add-on is AC_ERROR_EXISTS. Blocks. */
gboolean ac_publish (AcList *list, const char *folder, gboolean force, AcPublished *published,
                     GCancellable *cancellable, GError **error);
/* A sentence, without its full stop. It names `folder` unless that is NULL. */
char *ac_published_describe (const AcPublished *self, const char *folder);
