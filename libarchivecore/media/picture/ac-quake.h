/* The pictures of Quake, Quake II and Half-Life. A `palette` is 256 RGB triples; when reading it
 * may be NULL, which gives greys. */
#pragma once

#include "media/picture/ac-picture.h"
#include "model/ac-interfaces.h"

/* The index that is a hole in a WAL, in a menu picture, and in a mip texture named "{…". */
#define AC_QUAKE_HOLE 255

typedef enum
{
  AC_MIP_WAL,
  AC_MIP_QUAKE,
  AC_MIP_HALF_LIFE, /* a mip texture with a palette of its own */
} AcMipKind;

gboolean ac_mip_probe (const AcProbe *probe, AcMipKind kind);
AcPicture *ac_mip_decode (GBytes *bytes, AcMipKind kind, const guint8 *palette, GError **error);
/* With its three smaller copies. `name` is the lump's. Half-Life's needs no `palette`. */
AcBlob *ac_mip_encode (const AcPicture *picture, AcMipKind kind, const char *name,
                       const guint8 *palette, GError **error);

/* A menu picture: a width, a height and indices. Half-Life's have a palette after those. */
gboolean ac_qpic_probe (const AcProbe *probe);
AcPicture *ac_qpic_decode (GBytes *bytes, const guint8 *palette, GError **error);

gboolean ac_pcx_probe (const AcProbe *probe);
AcPicture *ac_pcx_decode (GBytes *bytes, GError **error);

/* Registers these types and their converters. */
void ac_quake_add_hooks (void);
