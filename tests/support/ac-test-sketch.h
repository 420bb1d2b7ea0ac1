/* Small add-ons, written as a line of names. */
#pragma once

#include "ac-test.h"

/* A list in the format from names apart by spaces. A lump holds its own name as text, unless it is
 * a folder or its name ends in _START or _END, or in one of these:
 *   :p a Doom picture   :s a Doom sound   :f a raw flat   :e nothing
 *   :w a WAD with a map   :m a marker, followed by that map's lumps
 * No two pictures, sounds or flats are alike. */
AcList *ac_test_sketch (const char *format, const char *names);
/* Such a list's entries, as if read from files. */
GPtrArray *ac_test_sketch_files (const char *names);
/* Lent. */
AcBlob *ac_test_find_lump (AcList *list, const char *name);
