/* What the profiles are made of. */
#pragma once

#include "game/ac-game.h"

/* Each is an AcNaming.find. */
guint ac_srb2_look_up (AcList *const *layers, guint n_layers, const char *name, AcLookup lookup,
                       guint *layer);
guint ac_doom_look_up (AcList *const *layers, guint n_layers, const char *name, AcLookup lookup,
                       guint *layer);
guint ac_quake_look_up (AcList *const *layers, guint n_layers, const char *name, AcLookup lookup,
                        guint *layer);
guint ac_plain_look_up (AcList *const *layers, guint n_layers, const char *name, AcLookup lookup,
                        guint *layer);

extern const AcInstallPaths ac_srb2_install, ac_kart_install, ac_doom_install, ac_quake_install;
extern const AcPlayProfile ac_srb2_play, ac_kart_play, ac_doom_play;
