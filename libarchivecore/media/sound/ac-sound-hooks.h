#pragma once

#include "model/ac-interfaces.h"

/* The largest VGM that a VGZ may unpack to. */
#define AC_MAX_VGM_SIZE (64 << 20)

/* Registers the sound types and converters. Their parameters, both of type "u":
 *   track  which song of a module or chip music file, from 0
 *   rate   the sample rate to write; 0 keeps it */
void ac_sound_add_hooks (void);

/* One of those parameters, or 0. */
guint ac_sound_get_parameter (const AcConvertOptions *options, const char *name);
/* Parameters for AcConvertOptions. Not floating. */
GVariant *ac_sound_parameters_new (guint track, guint rate);
/* Whether a file of `count` songs has the track that the options ask for. */
gboolean ac_sound_check_track (const AcConvertOptions *options, guint count, GError **error);
