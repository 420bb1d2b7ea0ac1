/* Operations on the pictures of a selection, on all cores. Each returns the edited list, or the
 * same list again if nothing changes. Lumps that are not pictures are passed over. One picture that
 * is damaged fails the whole operation, by name, and so does a selection with nothing to work on.
 */
#pragma once

#include "media/picture/ac-offsets.h"
#include "media/picture/ac-palette.h"
#include "media/picture/ac-picture-edit.h"
#include "media/picture/ac-picture-lump.h"
#include "media/picture/ac-pixels.h"

typedef struct
{
  AcPictureContext context;
  AcList *list;
  GArray *selection;
  GCancellable *cancellable; /* may be NULL */
  /* May be NULL. Gets an owned message for each picture that cannot take the operation. */
  GPtrArray *skipped;
  /* Otherwise a picture is not converted to a type that the game would misread where it lies. */
  gboolean ignores_places;
  guint n_changed; /* set by the operation */
} AcPictureBatch;

typedef enum
{
  AC_COLOURS_KEEP,     /* indexed stays indexed, and true colour stays so */
  AC_COLOURS_PALETTED, /* in the game's palette */
  AC_COLOURS_TRUE,
} AcColours;

typedef struct
{
  const char *type;  /* AC_TYPE_PNG, AC_TYPE_PATCH or AC_TYPE_FLAT */
  AcColours colours; /* for PNG */
  gboolean has_transparent;
  guint32 transparent; /* 0xRRGGBB */
  AcMatching matching; /* unless the result keeps its own colours */
} AcPictureConversion;

typedef enum
{
  /* Where there are folders, a name's extension follows its new type, unless that name is taken. */
  AC_PICTURES_CONVERT,
  AC_PICTURES_ALIGN, /* changes nothing but the offsets */
  /* These keep each picture's type, and pass over the types that are only read. */
  AC_PICTURES_CROP,
  AC_PICTURES_TURN,
  AC_PICTURES_REMAP,
  AC_PICTURES_RESIZE,  /* the canvas */
  AC_PICTURES_REPLACE, /* one colour with another */
  /* Gives Doom pictures and flats that were drawn for `old_palette` the same look in the game's.
   * The other types hold their own colours, and stay as they are. */
  AC_PICTURES_RECOLOUR,
} AcPictureVerb;

/* Each verb reads only its own fields. */
typedef struct
{
  AcPictureVerb verb;
  AcPictureConversion conversion;
  AcAlign align;
  AcOffsets offsets;
  AcTurn turn;
  AcRemap remap;
  AcCanvasSize size;
  AcInk old_ink;
  AcInk ink;
  guint8 old_palette[AC_PALETTE_SIZE];
  AcMatching matching;
} AcPictureOperation;

AcList *ac_pictures_apply (AcPictureBatch *batch, const AcPictureOperation *operation,
                           GError **error);

/* What AC_PICTURES_RECOLOUR makes of content of type `mime`; `blob` again if no index changes. */
AcBlob *ac_picture_recolour (const AcPictureContext *context, AcBlob *blob, const char *mime,
                             const guint8 *old_palette, AcMatching matching, GError **error);

/* Why a conversion to `type` would pass over some of the pictures; else NULL. Static. */
const char *ac_pictures_review_conversion (const AcPictureBatch *batch, const char *type);
