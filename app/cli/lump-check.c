#include "lump.h"

const LumpCommand lump_check_commands[] = { { NULL } };
