/* Lumps in several archives that belong together: copies of one content, or namesakes for one name.
 */
#pragma once

#include "model/ac-base.h"

typedef struct
{
  guint layer; /* which archive */
  guint index;
} AcLumpRef;

#define ac_lump_ref_at(refs, i) g_array_index ((refs), AcLumpRef, (i))
