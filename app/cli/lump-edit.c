#include "lump.h"
const LumpCommand lump_edit_commands[] = { { NULL } };
