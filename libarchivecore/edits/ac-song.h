/* What a game knows about a song beyond its lump. These block. */
#pragma once

#include "game/ac-game.h"
#include "media/sound/ac-loop.h"

/* Strings are UTF-8, and NULL when not given. */
typedef struct
{
  char *name;  /* without O_ or D_; NULL unless the lump is named as a song */
  AcLoop tag;  /* the lump's own loop point */
  AcLoop loop; /* the one that the game uses */

  /* Its MUSICDEF entry. Each archive's can add to those loaded before it. */
  gboolean defined;
  AcId musicdef; /* the lump in the song's own archive that has the entry, or 0 */
  guint line;
  char *title;
  char *alt_title;
  char *authors;
  char *source;
  char *composers;
  double bpm;
} AcSong;

/* `stack` holds `list` as its last layer. With NULL, as for another game, MUSICDEF plays no part.
 */
AcSong *ac_song_read (const AcGame *game, AcStack *stack, AcList *list, guint index,
                      GError **error);
void ac_song_free (AcSong *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcSong, ac_song_free)

/* Sets the loop point as ac_loop_write() does. If MUSICDEF would overrule it, its LoopMS is set
 * too; one in another archive is AC_ERROR_INVALID. */
AcList *ac_song_set_loop (const AcGame *game, AcStack *stack, AcList *list, guint index,
                          double seconds, GError **error);

/* ac_sounds_convert(), with loop points that stay where `game` finds them. */
AcList *ac_songs_convert (const AcGame *game, AcList *list, GArray *selection, const char *type,
                          const AcConvertOptions *options, guint *count, GError **error);
