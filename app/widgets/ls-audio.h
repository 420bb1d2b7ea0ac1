/* Sound output. One voice plays at a time, decoded on the device's own thread. */
#pragma once

#include "media/sound/ac-samples.h"

/* Opens the device if it is not open. Blocks, on any thread. */
gboolean ls_audio_open (GError **error);
gboolean ls_audio_is_open (void);
void ls_audio_close (void);

typedef struct LsVoice LsVoice;

/* Takes over `samples`, whose format, tags and tracks the caller may go on reading. */
LsVoice *ls_voice_new (AcSamples *samples);
/* Stops it too. */
void ls_voice_free (LsVoice *self);

/* Plays from where it stands, in place of any other voice. With `seconds` above 0 it plays that
 * long, repeating if it must. The device must be open. */
void ls_voice_play (LsVoice *self, double seconds);
void ls_voice_stop (LsVoice *self);
/* Stands where `other` stands, and plays in its place if that is playing. */
void ls_voice_take_over (LsVoice *self, LsVoice *other);
gboolean ls_voice_is_playing (LsVoice *self);
/* What stopped it early, or NULL. */
GError *ls_voice_steal_error (LsVoice *self);

/* In seconds. A voice that has played to its end stands at 0. */
double ls_voice_get_position (LsVoice *self);
void ls_voice_seek (LsVoice *self, double seconds);
void ls_voice_set_loop (LsVoice *self, double seconds);
void ls_voice_set_repeating (LsVoice *self, gboolean repeating);
