/* What the C library lacks on Windows. The build puts this before every file there. */
#pragma once

#include <stddef.h>

char *strsep (char **text, const char *separators);
void *memmem (const void *data, size_t size, const void *part, size_t part_size);
