/* What the files about maps share. */
#pragma once

#include "edits/ac-map-edits.h"

struct AcMapSource
{
  GHashTable *headers;  /* from AcGameEdits.read_headers(), or NULL */
  GHashTable *textures; /* the set of its textures and flats, in upper case */
};

/* One map on its way to another number. */
typedef struct AcRenumbering
{
  const AcGame *game;
  AcList *list;
  AcEdit *edit;
  const char *old_name;
  const char *new_name;
  guint old_number; /* 0 for a name that is no number */
  guint new_number;
  GPtrArray *notes;
} AcRenumbering;

/* `line` may be 0. */
void ac_renumbering_note (AcRenumbering *self, guint index, guint line, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
