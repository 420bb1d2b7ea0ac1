#include "lump.h"

const LumpCommand lump_picture_commands[] = { { NULL } };
