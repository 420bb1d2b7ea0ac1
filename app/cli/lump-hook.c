#include "lump.h"

const LumpCommand lump_hook_commands[] = { { NULL } };
