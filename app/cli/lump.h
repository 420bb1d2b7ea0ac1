/* What the commands of `lump` share. */
#pragma once

#include "document/ac-path.h"
#include "games/ac-game.h"

typedef enum
{
  LUMP_DONE = 0,
  LUMP_NO = 1,
  LUMP_FAILED = 2
} LumpStatus;

/* One run of a command. */
typedef struct
{
  char **args; /* what follows the command, without options; then NULL */
  guint n_args;
  guint index;               /* --index, or AC_NONE */
  GCancellable *cancellable; /* its progress shows on a terminal */

  /* Set by lump_open(). */
  const char *location;
  AcList *list;

  /* For lump_get_game() and lump_get_stack(). */
  const AcGame *game;
  GStrv bases;
  AcStack *stack;
} Lump;

typedef struct
{
  const char *name;  /* one word, or two as in "map ls" */
  const char *usage; /* the arguments: "ARCHIVE PATH…" */
  const char *summary;
  guint min_args;
  guint max_args;              /* AC_NONE for any number */
  const GOptionEntry *options; /* its own; --game, --base and --index are added */
  /* On LUMP_FAILED, `error` is printed. */
  LumpStatus (*run) (Lump *lump, GError **error);
} LumpCommand;

/* Each ends with an empty command. */
extern const LumpCommand lump_read_commands[], lump_edit_commands[], lump_check_commands[],
    lump_map_commands[], lump_picture_commands[], lump_search_commands[], lump_hook_commands[],
    lump_sound_commands[], lump_sprite_commands[], lump_store_commands[];

/* Opens the archive that the command works on, and lends its list. */
AcList *lump_open (Lump *lump, const char *location, GError **error);
/* Resolves a PATH in it, honouring --index. The error names the archive. */
AcPath *lump_find (Lump *lump, const char *path, GError **error);
/* ac_path_find_all() for the arguments after the archive. */
GPtrArray *lump_find_all (Lump *lump, GError **error);
/* Saves `edited` over it. */
gboolean lump_save (Lump *lump, AcList *edited, GError **error);
/* --game, else detected from the open archive. */
const AcGame *lump_get_game (Lump *lump);
/* --base, else $LUMP_BASE. Lent. */
GStrv lump_get_bases (Lump *lump);
/* The open archive, if any, over the --base archives. Lent. */
AcStack *lump_get_stack (Lump *lump, GError **error);
/* Likewise with the nested archives that `path` (may be NULL) entered on top. */
AcStack *lump_dup_stack_at (Lump *lump, AcPath *path, GError **error);
/* Writes `blob` to a file, refusing without `force` to replace one that holds something else. */
gboolean lump_write_file (Lump *lump, AcBlob *blob, const char *path, gboolean force,
                          GError **error);

/* Results, buffered. Failing to write them makes the run fail. */
void lump_print (const char *format, ...) G_GNUC_PRINTF (1, 2);
void lump_print_bytes (gconstpointer data, gsize size);
/* A stored name, with control characters made visible. */
void lump_print_name (const char *name);
gboolean lump_print_blob (Lump *lump, AcBlob *blob, GError **error);
/* A line on standard error. */
void lump_warn (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* Puts the open archive's name before the error, and returns LUMP_FAILED. */
LumpStatus lump_fail (Lump *lump, GError **error);
/* Likewise, and ends the message with the option that would help. */
LumpStatus lump_fail_with_hint (Lump *lump, const char *hint, GError **error);
/* For a command that takes ARCHIVE PATH…: refuses --index unless there is one PATH. */
gboolean lump_check_index (Lump *lump, GError **error);
