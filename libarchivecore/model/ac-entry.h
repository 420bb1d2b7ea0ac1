/* A named lump. Entries are immutable and shared: an edit makes a new entry with the same id. */
#pragma once

#include "model/ac-base.h"

/* Stays with a lump through renames, moves and new content. Never 0. */
typedef guint64 AcId;

struct AcEntry
{
  AcId id;
  const char *name; /* the stored bytes, not always UTF-8; a folder entry's ends in '/' */
  AcBlob *blob;     /* never NULL */

  /* The directory record of the format that read it, for that format's writer. */
  const AcFormat *record_format;
  const guint8 *record;
  guint record_size;

  gatomicrefcount refs;
};

/* `blob` may be NULL for an empty lump. */
AcEntry *ac_entry_new (const char *name, AcBlob *blob);
/* For formats. The name ends at `name_size` or its first NUL. Takes over `blob`. */
AcEntry *ac_entry_new_read (const char *name, gsize name_size, AcBlob *blob, const AcFormat *format,
                            const guint8 *record, gsize record_size);
/* The same lump with another name or content; NULL keeps that part. */
AcEntry *ac_entry_new_edited (AcEntry *self, const char *name, AcBlob *blob);
/* As ac_entry_new_edited(), but under `id`; 0 makes it a lump of its own. */
AcEntry *ac_entry_new_like (AcEntry *self, AcId id, const char *name, AcBlob *blob);

AcEntry *ac_entry_ref (AcEntry *self);
void ac_entry_unref (AcEntry *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcEntry, ac_entry_unref)

/* An empty array that owns the entries added to it. */
GPtrArray *ac_entries_new (void);
