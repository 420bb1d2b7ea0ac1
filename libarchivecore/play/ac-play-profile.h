/* What a game tells Play, and what Play lends it for that. */
#pragma once

#include "play/ac-play.h"
#include "play/ac-presets.h"

/* One start of the game. */
typedef struct
{
  const AcPlayOptions *options;
  AcList *list;
  GPtrArray *argv;  /* owned strings: at first the command, with its program's full path */
  char *directory;  /* to start in; or NULL */
  const char *copy; /* the argument that stands for `list` */
  const char *scratch;
  guint n_copies;
  GCancellable *cancellable;
} AcLaunch;

void ac_launch_add (AcLaunch *self, const char *argument);
/* As an absolute path, which cannot be taken for an option. */
void ac_launch_add_path (AcLaunch *self, const char *path);
/* Writes `list` to a temporary file named like `title`, and adds its path, which it lends. A WAD
 * stays one, and anything else becomes a PK3. */
const char *ac_launch_add_copy (AcLaunch *self, AcList *list, const char *title, GError **error);
/* Adds the path of an archive of the stack if its extension tells its format, else that of a copy.
 * `list` is NULL for a file that did not open, which the game may judge. */
gboolean ac_launch_add_archive (AcLaunch *self, AcList *list, const char *path, GError **error);

struct AcPlayLog
{
  const AcGame *game;
  AcList *list;
  char *path;
  guint reading;           /* the index of the lump that the game is reading, or AC_NONE */
  AcPlayMessage *unplaced; /* the latest message, while it has no line */

  /* The rest is the log's own. */
  GHashTable *regexes;
  GPtrArray *messages;
  GHashTable *seen; /* a line as printed, to its message */
  GString *line;    /* so far */
  GString *output;
  char *last_line;
  gboolean has_error;
};

/* The whole match and its groups, or NULL. `pattern` is static. */
GStrv ac_play_log_match (AcPlayLog *self, const char *pattern, const char *text);
void ac_play_log_add (AcPlayLog *self, gboolean is_error, const char *text);
/* Points the message at a lump, unless `index` is AC_NONE. `line` is digits, or NULL. */
gboolean ac_play_log_place (AcPlayLog *self, AcPlayMessage *message, guint index, const char *line);

struct AcPlayProfile
{
  const AcPreset *presets; /* in order of preference; the last has no label */
  /* Whether that command runs the add-on as it is. NULL: any does. */
  gboolean (*suits) (const char *command, AcList *list, const char *map);
  /* Adds the add-ons and the map, and sets `copy`. Blocks. */
  gboolean (*add_arguments) (AcLaunch *launch, GError **error);
  /* Takes a line of the game's own shape, and returns it as it is to be shown; else NULL. May be
   * NULL. */
  char *(*read_line) (AcPlayLog *log, const char *line);
  /* Places a new message that states its place, and returns the text to show; else NULL. */
  char *(*locate) (AcPlayLog *log, AcPlayMessage *message, const char *text);
};
