/* The key of an exported sheet says what each picture is called, where it lies and what its offsets
 * are. It is drawn along the top as dark and light dots, because paint programs drop all else. */
#pragma once

#include "media/picture/ac-picture-edit.h"

typedef enum
{
  AC_STORED_AS_PNG,
  AC_STORED_IN_PALETTE, /* a PNG with the game's indices */
  AC_STORED_AS_PATCH,
} AcStoredAs;

typedef struct
{
  AcArea cell; /* the room that it has */
  AcArea area; /* the picture as it was, inside that */
  AcOffsets offsets;
  gboolean has_offsets;
  AcStoredAs stored_as;
  const char *poses; /* its name after the sprite's own: "A2A8" */
} AcKeyCell;

/* Its strings are as the sheet gave them: any bytes. */
typedef struct
{
  const char *name;
  const char *skin; /* "" outside a character */
  gboolean is_long;
  gboolean is_super;
  GArray *cells; /* AcKeyCell */
  GStringChunk *strings;
} AcSheetKey;

AcSheetKey *ac_sheet_key_new (void);
void ac_sheet_key_free (AcSheetKey *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcSheetKey, ac_sheet_key_free)

/* The narrowest picture that can have a key. */
#define AC_SHEET_KEY_MIN_WIDTH 128

/* `cells`, which the key's areas refer to, with the key above it. */
AcPicture *ac_sheet_key_draw (const AcSheetKey *self, const AcPicture *cells, GError **error);
/* NULL with no error if the sheet has no key. Areas lie inside the sheet. */
AcSheetKey *ac_sheet_key_read (const AcPicture *sheet, GError **error);

/* Sets a pixel to the picture's nearest to a grey. */
void ac_picture_put_grey (AcPicture *self, gsize at, guint8 grey);
