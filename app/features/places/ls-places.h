/* Where the user has been in an archive: the open lumps, their cursors, and the way back. */
#pragma once

#include "shell/ls-feature.h"

typedef struct
{
  AcId id;
  AcSpan cursor; /* line 0 outside a text */
} LsSpot;

typedef struct
{
  LsTab *tab;
  GArray *open; /* of places, as these two */
  GArray *back;
  GArray *forward;
  gint64 arrived;
  gboolean is_travelling;
} LsPlaces;

void ls_places_set_up (LsTab *tab);
LsPlaces *ls_places_get (LsTab *tab);
/* The selected lump and its cursor; an id of 0 if no one lump is selected. */
LsSpot ls_places_get_current (LsPlaces *self);
/* A lump's position among the open ones, or AC_NONE. */
guint ls_places_find_open (LsPlaces *self, AcId id);
/* Opens a lump, at the cursor that it had. */
void ls_places_go (LsTab *tab, AcId id);
void ls_places_close (LsPlaces *self, AcId id);
void ls_places_travel (LsPlaces *self, gboolean forward);

/* Brings the row of open lumps up to date. */
void ls_lump_tabs_update (LsPlaces *places);
void ls_go_to_lump (LsTab *tab);

void ls_last_places_store (LsWindow *window);
void ls_last_places_reopen (LsWindow *window);
