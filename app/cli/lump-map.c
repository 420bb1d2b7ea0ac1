#include "lump.h"

const LumpCommand lump_map_commands[] = { { NULL } };
