/* What a running game prints, read for warnings and errors and for the lumps that they are about.
 */
#pragma once

#include "game/ac-game.h"

/* Later messages are left out, and longer lines are cut. */
#define AC_MAX_PLAY_MESSAGES 500
#define AC_MAX_PLAY_LINE 2000
/* How much of the end of the output is kept. */
#define AC_MAX_PLAY_OUTPUT (64 << 10)

typedef struct
{
  gboolean is_error;
  char *text;  /* fit to show */
  AcId id;     /* the lump, or 0 */
  char *name;  /* its name, fit to show; or NULL */
  guint line;  /* from 1, or 0 */
  guint count; /* how often the game has said it */
} AcPlayMessage;

typedef struct AcPlayLog AcPlayLog;

/* `path` is the file that the game was given `list` as. */
AcPlayLog *ac_play_log_new (const AcGame *game, AcList *list, const char *path);
void ac_play_log_free (AcPlayLog *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcPlayLog, ac_play_log_free)

/* Output, in pieces of any size. */
void ac_play_log_feed (AcPlayLog *self, const char *data, gsize size);
/* If the game `failed` without an error of the usual shape, its last line becomes one. */
void ac_play_log_finish (AcPlayLog *self, gboolean failed);

/* AcPlayMessage, lent. Messages are only ever added, at the end. */
GPtrArray *ac_play_log_get_messages (AcPlayLog *self);
/* The end of the output, fit to show. */
const char *ac_play_log_get_output (AcPlayLog *self);
