/* A MUSICDEF lump as SRB2 reads it, or as Kart or Ring Racers does. */
#pragma once

#include "media/text/ac-text.h"

/* Strings are NULL when not given, have '_' turned into spaces where the game does that, and are
 * not always UTF-8. */
typedef struct
{
  const char *name; /* as written, without O_ or D_ */
  AcSpan span;      /* its first Lump line */
  gsize end;        /* of the last setting after that line */
  const char *title;
  const char *alt_title;
  const char *authors;
  const char *source;
  const char *composers;
  gboolean plays_once;
  int sound_test_page;
  int sound_test_cond;
  double stopping_time;
  double bpm;
  int loop_ms; /* 0 when not given */
} AcSongDef;

typedef struct
{
  GArray *songs;            /* AcSongDef, one for each name, in order */
  GArray *names;            /* AcWord: the value of every Lump line */
  GArray *settings;         /* AcWord: the key of every other line but Version */
  AcTextError error;        /* the line that stops the reader: the rest of the lump is ignored */
  AcTextError misread;      /* the first setting that is lost, though reading goes on */
  gboolean has_whole_lines; /* a Version line lets values hold spaces */
  GStringChunk *pool;
} AcMusicdef;

AcMusicdef *ac_musicdef_read (GBytes *text);
/* The kind whose Lump lines list up to three songs, which share the settings that follow. */
AcMusicdef *ac_musicdef_read_lists (GBytes *text);
/* The kind that is read word by word, whatever the lines, and keeps only a Source. */
AcMusicdef *ac_musicdef_read_words (GBytes *text);
void ac_musicdef_free (AcMusicdef *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcMusicdef, ac_musicdef_free)

/* By its name without O_ or D_, in any case; or NULL. */
const AcSongDef *ac_musicdef_find (const AcMusicdef *self, const char *name);
