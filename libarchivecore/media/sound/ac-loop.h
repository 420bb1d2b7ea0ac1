/* A song's loop point, as SRB2 finds it: by searching all of the lump's bytes for LOOPPOINT= or
 * LOOPMS=, whatever the format. */
#pragma once

#include "model/ac-interfaces.h"

typedef enum
{
  AC_LOOP_NONE, /* the song starts over */
  AC_LOOP_SAMPLES,
  AC_LOOP_MILLISECONDS,
  AC_LOOP_MUSICDEF, /* LoopMS in the song's entry, which overrules the lump */
} AcLoopOrigin;

typedef struct
{
  AcLoopOrigin origin;
  gint32 value; /* the number as the game reads it */
  double seconds;
  gboolean is_rounded; /* by ac_loop_in_game(), so the tag asks for more */
  gboolean is_by_tags; /* from ac_loop_read_tags() */
} AcLoop;

AcLoop ac_loop_read (GBytes *song);
/* As Ring Racers finds it: in the first comment of an Ogg Vorbis that starts with one of those,
 * counting samples at the song's own rate. */
AcLoop ac_loop_read_tags (GBytes *song);
/* "LOOPPOINT=44056" and the like; NULL for none. */
char *ac_loop_dup_tag (const AcLoop *loop);
/* The loop point that a tag can give and that is nearest to `seconds`; none for 0. */
AcLoop ac_loop_at (double seconds);

/* Where a song of that type really goes back to: SDL_mixer seeks in a WAV or an AIFF only to whole
 * seconds. */
AcLoop ac_loop_in_game (AcLoop loop, const AcType *type);

gboolean ac_loop_can_write (const AcType *type);
/* The Ogg with its loop point at `seconds`, or with none for 0. Its audio is not re-encoded. A
 * point that is not inside the song is AC_ERROR_INVALID. */
AcBlob *ac_loop_write (AcBlob *song, double seconds, GError **error);
/* The same, for ac_loop_read_tags(). */
AcBlob *ac_loop_write_tags (AcBlob *song, double seconds, GError **error);
/* Takes every loop point out of Vorbis comments, and puts in one at `seconds` unless that is 0. */
void ac_loop_set_comment (GPtrArray *comments, double seconds);

/* Reads "12.5" or "1:02.5". */
gboolean ac_time_parse (const char *text, double *seconds, GError **error);
/* "1:02.500", with that many decimals. */
char *ac_time_format (double seconds, guint decimals);
