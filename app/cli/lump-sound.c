#include "lump.h"

const LumpCommand lump_sound_commands[] = { { NULL } };
