#pragma once

#include "document/ac-document.h"
#include "model/ac-history.h"

typedef struct AcWatch AcWatch;

struct _AcDocument
{
  GObject object;
  AcList *list;
  AcList *saved;
  GPtrArray *children; /* nested documents, which remove themselves */

  /* A nested document. */
  AcDocument *parent;
  AcEntry *entry;     /* as last seen in the parent */
  AcBlob *first_blob; /* what `first_list` was read from */
  AcList *first_list;
  gboolean closed;

  /* The root. */
  char *location;
  AcList *on_disk; /* as read, under ids of its own; NULL before the first save */
  AcHistory *history;
  guint64 saved_revision;
  gboolean saving;
  gboolean lost;
  gboolean spilling; /* a worker is moving old steps out of memory */
  gboolean spill_again;
  AcWatch *watch;
};

/* Brings nested documents up to date with the root, then tells everyone. */
void ac_document_announce (AcDocument *root);

/* Looks at the file again soon, if the document is watched. `moved` says that it has a new
 * location. */
void ac_watch_poke (AcWatch *self, gboolean moved);
void ac_watch_free (AcWatch *self);
