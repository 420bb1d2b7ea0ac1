#pragma once

/* Registers the sound types and converters. */
void ac_sound_add_hooks (void);
