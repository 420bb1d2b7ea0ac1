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
} AcSprtinfoWord;

typedef struct
{
  GArray *words;     /* AcSprtinfoWord, in order, up to any error */
  AcTextError error; /* fatal */
  GStringChunk *pool;
} AcSprtinfo;

AcSprtinfo *ac_sprtinfo_read (GBytes *text);
void ac_sprtinfo_free (AcSprtinfo *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcSprtinfo, ac_sprtinfo_free)
