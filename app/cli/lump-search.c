#include "lump.h"

const LumpCommand lump_search_commands[] = { { NULL } };
