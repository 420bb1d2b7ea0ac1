/* What the files about maps share. */
#pragma once

#include "game/ac-maps.h"

struct AcMapSource
{
  GHashTable *headers;  /* as from ac_maps_read_headers() */
  GHashTable *textures; /* the set of its textures and flats, in upper case */
};

/* Map number -> the lines of the Level header that wins, after its first. Blocks. */
GHashTable *ac_maps_read_headers (AcList *list);

/* One map on its way to another number. */
typedef struct
{
  AcList *list;
  AcEdit *edit;
  const char *old_name;
  const char *new_name;
  guint old_number; /* 0 for a name that SRB2 has no number for */
  guint new_number;
  GPtrArray *notes;
} AcRenumbering;

/* `line` may be 0. */
void ac_renumbering_note (AcRenumbering *self, guint index, guint line, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
/* Moves the Level header, and rewrites the SOC lines that name the map. Says whether a header
 * decides the map's music. */
gboolean ac_renumbering_update_socs (AcRenumbering *self);
