/* The two formats that everything else is written in terms of, and the folder. */
#pragma once

#include "model/ac-interfaces.h"

extern const AcFormat ac_format_zip;
extern const AcFormat ac_format_wad;
/* A folder's list has this format. It has no functions: see ac-folder.h. */
extern const AcFormat ac_format_folder;

/* AcList.variant of a WAD. */
enum
{
  AC_WAD_PWAD,
  AC_WAD_IWAD,
  AC_WAD_SDLL
};

/* What the ZIP writer meant by a name that it stored in a local code page, from the entry's Unicode
 * Path field; NULL if it did not say. It is for people and file systems: games read the bytes. */
char *ac_zip_dup_unicode_name (const AcEntry *entry);

/* How a ZIP file is put together, beyond its entries. Each entry's method and flags are in
 * ac_blob_get_packing(). */
typedef struct
{
  guint64 false_end; /* the offset of an end signature before the real one, within the last 65,558
                        bytes; else G_MAXUINT64 */
  gboolean zip64;    /* a ZIP64 end record, or FFFFFFFF for a size or offset */
  gboolean descriptors;  /* some entry has flag bit 3 */
  gboolean bytes_add_up; /* headers, data, directory and a bare end record are the whole file */
} AcZipFacts;

/* Reads the directory and every local header; fails if one cannot be read. */
gboolean ac_zip_inspect (AcBlob *blob, AcZipFacts *facts, GError **error);
