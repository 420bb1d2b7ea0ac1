/* Moving maps with what they need, into another archive or into a file of their own. These block,
 * and leave the lists that they are given alone. */
#pragma once

#include "edits/ac-map-needs.h"

/* What deserves most attention comes first. */
typedef enum
{
  AC_MOVE_CLASH,   /* two add-ons mean different things by it, which stops their merge */
  AC_MOVE_WARNING, /* something will not be as it was */
  AC_MOVE_MISSING, /* it is nowhere, and was not before either */
  AC_MOVE_LEFT,    /* a script defines it, and stays behind */
  AC_MOVE_RENAMED,
  AC_MOVE_CHANGED, /* it is rewritten to follow what was renamed */
  AC_MOVE_BROUGHT,
  AC_MOVE_SHARED, /* the archive has the same already */
  AC_N_MOVE_KINDS
} AcMoveKind;

typedef struct
{
  AcMoveKind kind;
  AcNameKind what; /* AC_NAME_ANY for a place: a lump, or a line of one */
  char *name;      /* fit to show, as is the next */
  char *detail;    /* the new name, where the script is, or the warning; may be NULL */
} AcMoveStep;

#define ac_move_step_at(steps, i) ((const AcMoveStep *) g_ptr_array_index ((steps), (i)))

/* An array that owns its AcMoveStep. */
GPtrArray *ac_move_steps_new (void);
/* Copies the texts. `detail` may be NULL. */
void ac_move_steps_add (GPtrArray *steps, AcMoveKind kind, AcNameKind what, const char *name,
                        const char *detail);
/* By kind. */
void ac_move_steps_sort (GPtrArray *steps);
guint ac_move_steps_count (GPtrArray *steps, AcMoveKind kind);
/* "texture GRASS becomes GRASS_2". */
char *ac_move_step_describe (const AcMoveStep *step);

typedef struct
{
  const AcGame *game;
  AcStack *base;        /* under both archives; may be NULL */
  const char *name;     /* for a single map: the name or number that it gets, or NULL for its own */
  gboolean replace;     /* a map of that name; else it is AC_ERROR_EXISTS */
  gboolean map_only;    /* nothing is brought but the maps' own lumps */
  gboolean with_header; /* even so, bring the header; and give a map that has none a plain one */
  gboolean with_scripts;
  GPtrArray *steps; /* from ac_move_steps_new(), to be told in order of kind; may be NULL */
  GCancellable *cancellable;
} AcMoveOptions;

/* `list`, with its map named after `file_name` if that lacks a marker or has AC_MAP_FILE_MARKER. */
AcList *ac_maps_open_source (AcList *list, const char *file_name, GError **error);
/* Adds the maps `refs` (const AcMapRef *) of `source` to `list`. What is brought is renamed where
 * its name means something else there, and no longer depends on the source's file. */
AcList *ac_maps_move (AcList *list, AcList *source, GPtrArray *refs, const AcMoveOptions *options,
                      GError **error);
/* An archive for `file_name`, a WAD or a PK3, in which the maps play over the base alone as they do
 * in `source`. */
AcList *ac_maps_export_playable (AcList *source, GPtrArray *refs, const char *file_name,
                                 const AcMoveOptions *options, GError **error);
/* Whether the game's profile knows what its maps need beyond textures, and how to bring it. */
gboolean ac_game_moves_needs (const AcGame *game);
