/* A SPRTINFO lump as SRB2 reads it: the sprites and skins whose frames it gives pivots. */
#pragma once

#include "media/text/ac-text.h"

typedef struct
{
  enum
  {
    AC_SPRTINFO_SPRITE,
    AC_SPRTINFO_SPRITE2,
    AC_SPRTINFO_SKIN,
    AC_SPRTINFO_SKIPPED, /* an unknown word inside a frame's braces */
  } kind;
  AcWord word;
  gsize end; /* for a sprite: where its closing brace is */
} AcSprtinfoWord;

typedef struct
{
  guint sprite;  /* an index into the words */
  guint n_words; /* how many come before it, and so which skins it is for */
  char frame;
  gint16 pivot[2];
  AcSpan spans[2]; /* of those two numbers; empty for one that is left out */
  gsize end;       /* where its closing brace is; 0 if it has no braces */
} AcSprtinfoFrame;

typedef struct
{
  GArray *words;     /* AcSprtinfoWord, in order, up to any error */
  GArray *frames;    /* AcSprtinfoFrame */
  AcTextError error; /* fatal */
  GStringChunk *pool;
  gboolean has_defaults;
} AcSprtinfo;

AcSprtinfo *ac_sprtinfo_read (GBytes *text);
/* As Ring Racers reads it, with brightmaps and a Default for all frames. That is not listed. */
AcSprtinfo *ac_sprtinfo_read_with_defaults (GBytes *text);
void ac_sprtinfo_free (AcSprtinfo *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcSprtinfo, ac_sprtinfo_free)
