#include "lump.h"

const LumpCommand lump_sprite_commands[] = { { NULL } };
