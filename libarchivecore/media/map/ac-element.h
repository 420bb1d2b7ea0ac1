/* Places in a map. */
#pragma once

#include "model/ac-base.h"

typedef enum
{
  AC_ELEMENT_NONE,
  AC_ELEMENT_THING,
  AC_ELEMENT_LINEDEF,
  AC_ELEMENT_SIDEDEF,
  AC_ELEMENT_SECTOR,
  AC_ELEMENT_VERTEX,
} AcElementKind;

#define AC_N_ELEMENT_KINDS (AC_ELEMENT_VERTEX + 1)

typedef struct
{
  AcElementKind kind;
  guint number; /* from 0, as map editors count */
} AcElement;

#define AC_ELEMENT(kind, number) ((AcElement){ (kind), (number) })

/* "linedef 12"; NULL for no element. */
char *ac_element_dup_label (AcElement element);
