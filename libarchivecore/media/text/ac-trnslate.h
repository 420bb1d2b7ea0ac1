/* A TRNSLATE lump as SRB2 reads it: named ways to recolour a picture. */
#pragma once

#include "media/text/ac-text.h"

/* Each comment gives the numbers that follow the range. */
typedef enum
{
  AC_RANGE_INDICES,    /* the first and last new index */
  AC_RANGE_COLOURS,    /* the first and last new colour */
  AC_RANGE_DESATURATE, /* the colours for black and for white, from 0 to 2 a channel */
  AC_RANGE_COLOURISE,  /* the colour for white */
  AC_RANGE_TINT,       /* a percentage and a colour */
  AC_RANGE_INVERT,     /* none. A lump cannot ask for it */
} AcRangeKind;

typedef struct
{
  AcRangeKind kind;
  guint8 first;
  guint8 last;
  double numbers[6];
} AcTranslationRange;

typedef struct
{
  AcWord name;
  AcWord base; /* the translation that it starts from; its text is NULL if there is none */
  guint first_range;
  guint n_ranges;
} AcTranslationDef;

typedef struct
{
  GArray *translations; /* AcTranslationDef: those with a sound range before any error */
  GArray *ranges;       /* AcTranslationRange, of them all */
  AcTextError error;    /* the game drops the rest of the lump */
  GStringChunk *pool;
} AcTrnslate;

AcTrnslate *ac_trnslate_read (GBytes *text);
void ac_trnslate_free (AcTrnslate *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcTrnslate, ac_trnslate_free)
