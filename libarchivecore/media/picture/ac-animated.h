/* Boom's ANIMATED and SWITCHES, which take the place of the game's built-in lists. */
#pragma once

#include "media/text/ac-animdefs.h"
#include "model/ac-blob.h"

typedef struct AcSwitch
{
  char off[9];
  char on[9];
  guint level; /* the least game that has it: 1 shareware, 2 registered, 3 Doom II */
} AcSwitch;

/* Each reads whole records up to the one that ends the list. Names come in upper case. */
AcAnimdefs *ac_animated_read (GBytes *lump);
/* A GArray of AcSwitch. */
GArray *ac_switches_read (GBytes *lump);
/* From a GArray of AcAnimDef, or of AcSwitch. */
AcBlob *ac_animated_write (const GArray *animations);
AcBlob *ac_switches_write (const GArray *switches);
