/* A TRNSLATE lump as SRB2 reads it: named ways to recolour a picture. */
#pragma once

#include "media/text/ac-text.h"

typedef struct
{
  AcWord name;
  AcWord base; /* the translation that it starts from; its text is NULL if there is none */
} AcTranslationDef;

typedef struct
{
  GArray *translations; /* AcTranslationDef: those with a sound range before any error */
  AcTextError error;    /* the game drops the rest of the lump */
  GStringChunk *pool;
} AcTrnslate;

AcTrnslate *ac_trnslate_read (GBytes *text);
void ac_trnslate_free (AcTrnslate *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcTrnslate, ac_trnslate_free)
