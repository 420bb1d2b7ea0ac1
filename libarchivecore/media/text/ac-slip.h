/* Finds the name that a mistyped one was meant to be. */
#pragma once

#include "model/ac-base.h"

/* How two names differ, the likeliest slip first. */
typedef enum
{
  AC_SLIP_CASE,
  AC_SLIP_SWAP,   /* two letters changed places */
  AC_SLIP_LETTER, /* one letter inside is wrong, missing or extra */
  AC_SLIP_TAIL,   /* the same of a digit or the last letter, as in a series of names */
  AC_SLIP_FAR,    /* two letters, or a missing start or end */
  AC_SLIP_NONE,
} AcSlip;

/* Start with AC_NEAREST (name), and offer it every name that exists. */
typedef struct
{
  const char *typed;
  gsize length;
  AcSlip slip;
  const char *name; /* the first of the nearest, lent; NULL if none is near */
} AcNearest;

#define AC_NEAREST(typed) ((AcNearest){ (typed), strlen (typed), AC_SLIP_NONE, NULL })

void ac_nearest_offer (AcNearest *self, const char *name);
/* Whether the slip is too small for chance, even where an unknown name has an excuse. */
gboolean ac_nearest_is_sure (const AcNearest *self);
