/* Lumps on their way into an archive. Importing, pasting and converting all collect lumps,
 * place them for the new container, and insert them. */
#pragma once

#include "game/ac-sections.h"

typedef struct
{
  guint source;     /* its index where it comes from; AC_NONE for a marker that is added */
  const char *path; /* its name there, lent by that list */
  AcBlob *blob;
  const AcType *type;
  AcSection section;
  gboolean is_settled; /* it stands in for a lump of that section, and is of no use elsewhere */
  guint skin;          /* the source of its skin's marker, if that travels too; else AC_NONE */
  gboolean is_super;   /* in that skin's second half */
  AcList *map;         /* set when it is a whole map rather than one lump */

  /* Its name is `home` and `tail` joined, unless the user points at another folder than `home`. */
  char *home;
  char *tail;   /* NULL for what is left out, such as a folder entry on its way into a WAD */
  guint repeat; /* how many earlier items had the same name */

  char *note;    /* what else happens to it, or NULL */
  char *problem; /* why it cannot go, or NULL */
  gboolean collides;
} AcIncoming;

/* An array that owns its items. */
GPtrArray *ac_incoming_array_new (void);
/* An empty lump of that name, for a marker. */
AcIncoming *ac_incoming_new_marker (const char *home, const char *name, AcSection section,
                                    guint skin);
/* Lent. */
#define ac_incoming_at(items, i) ((AcIncoming *) g_ptr_array_index ((items), (i)))

char *ac_incoming_dup_name (const AcIncoming *self);
/* Takes over both strings. */
void ac_incoming_place (AcIncoming *self, char *home, char *tail);
/* Keeps an earlier problem. */
void ac_incoming_refuse (AcIncoming *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Refuses it for getting the name of `earlier`. */
void ac_incoming_collide (AcIncoming *self, const AcIncoming *earlier);
void ac_incoming_note (AcIncoming *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
gboolean ac_incoming_is_audio (const AcIncoming *self);
/* The folder that custom gives a lump which the game finds anywhere. */
AcSection ac_incoming_get_usual_section (const AcIncoming *self);

/* The selected lumps, with their types, sections and skins, and no place yet. With `whole_maps`,
 * a map's marker or WAD stands for the whole map. Blocks. */
GPtrArray *ac_incoming_collect (const AcGame *game, AcList *from, GArray *selection,
                                gboolean whole_maps, GCancellable *cancellable, GError **error);
/* As ac_incoming_collect(), for files, of which `files` is a list, placed for a PK3 by content and
 * name. */
GPtrArray *ac_incoming_collect_files (const AcGame *game, AcList *files, gboolean whole_maps,
                                      GError **error);
/* A folder name for the skin whose marker this is. */
char *ac_incoming_dup_skin_name (const AcIncoming *marker);

/* Whether one of the two is a WAD and the other has folders, and the game has a use for both. */
gboolean ac_incoming_can_translate (const AcGame *game, AcList *from, AcList *to);
/* Places a WAD's lumps for `to`, which has folders, and puts each folder in one piece. */
void ac_incoming_place_in_folders (const AcGame *game, GPtrArray *items, AcList *to);
/* Places the lumps of a PK3 for a WAD. Those that are `files` are the user's own pick, so their
 * names are made to fit, where an archive's would be refused because its scripts rely on them. */
void ac_incoming_place_in_wad (const AcGame *game, GPtrArray *items, gboolean files);
/* For containers that no game's rules apply to: keeps names as far as `to` can hold them. */
void ac_incoming_place_plainly (GPtrArray *items, AcList *from, AcList *to);

/* Puts each skin in one piece, closed by S_END. With `blocks` it does the same for each marker
 * block of a WAD. */
void ac_incoming_group (const AcGame *game, GPtrArray *items, gboolean blocks);
/* Adds to `entries` the lumps that the item stands for, under `name`. */
void ac_incoming_add_entries (const AcIncoming *self, const char *name, GPtrArray *entries);
