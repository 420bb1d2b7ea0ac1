/* The text files of a folder of releases. docs/publishing.md has their format. */
#pragma once

#include "store/ac-digest.h"

#define AC_LATEST_FILE "latest"
#define AC_MAX_RELEASES 100000
#define AC_MAX_PIECES 20000000
#define AC_MAX_CATALOGUE_SIZE ((guint64) 256 << 20)

/* What "latest" says, and what each catalogue starts with. */
typedef struct
{
  guint number;  /* from 1 */
  guint highest; /* the highest piece number so far */
  guint64 size;
  AcDigest file;
  AcDigest catalogue; /* in "latest" this release's; in a catalogue, that of the one before */
} AcRelease;

typedef struct
{
  AcDigest digest;
  guint64 size;
  guint64 offset; /* in its bundle */
  guint release;
} AcPiece;

/* All that the releases of one folder have added. */
typedef struct
{
  GArray *releases; /* AcRelease, by number - 1 */
  GArray *pieces;   /* AcPiece, by number - 1 */
  GArray *frame;    /* the piece numbers of the newest release */
  GArray *lumps;
} AcCatalogue;

#define ac_catalogue_piece(self, number) (&g_array_index ((self)->pieces, AcPiece, (number) -1))

AcCatalogue *ac_catalogue_new (void);
void ac_catalogue_free (AcCatalogue *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcCatalogue, ac_catalogue_free)

GString *ac_release_format (const AcRelease *release);
/* Adds the next release's catalogue. Only the newest needs its `recipe` read. */
gboolean ac_catalogue_add (AcCatalogue *self, GBytes *text, gboolean recipe, GError **error);
void ac_catalogue_append_piece (GString *text, guint number, const AcPiece *piece,
                                const char *name);
void ac_catalogue_append_numbers (GString *text, const char *word, GArray *numbers);

/* `source` is a folder or a URL, and `suffix` "catalogue" or "bundle". */
char *ac_release_dup_location (const char *source, guint number, const char *suffix);
/* A folder with no releases is G_IO_ERROR_NOT_FOUND. */
gboolean ac_release_fetch_latest (const char *source, AcRelease *latest, GCancellable *cancellable,
                                  GError **error);
/* Every catalogue up to `latest`. With `use_cache`, only those not seen before are fetched. */
AcCatalogue *ac_catalogue_fetch (const char *source, const AcRelease *latest, gboolean use_cache,
                                 GCancellable *cancellable, GError **error);
