#include "lump.h"

const LumpCommand lump_store_commands[] = { { NULL } };
