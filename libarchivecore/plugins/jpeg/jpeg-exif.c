#include "jpeg-exif.h"

#include "media/picture/ac-picture-edit.h"
#include "model/ac-cursor.h"

#define SIGNATURE "Exif\0"
#define TIFF_HEADER_SIZE 8
#define FIELD_SIZE 12
#define TAG_ORIENTATION 0x112

static guint
get_u16 (const guint8 *data, gboolean big_endian)
{
  return big_endian ? ac_be16 (data) : ac_le16 (data);
}

/* Exif is a TIFF file, whose first directory has the field. */
static guint
search_tiff (AcCursor tiff)
{
  const guint8 *header = ac_cursor_take (&tiff, TIFF_HEADER_SIZE), *count, *field;
  gboolean big_endian;

  if (header == NULL)
    return 0;
  big_endian = header[0] == 'M';
  ac_cursor_seek (&tiff, big_endian ? ac_be32 (header + 4) : ac_le32 (header + 4));
  count = ac_cursor_take (&tiff, 2);
  for (guint left = count != NULL ? get_u16 (count, big_endian) : 0;
       left > 0 && (field = ac_cursor_take (&tiff, FIELD_SIZE)) != NULL; left--)
    if (get_u16 (field, big_endian) == TAG_ORIENTATION)
      return get_u16 (field + 8, big_endian);
  return 0;
}

guint
exif_read_orientation (const guint8 *segment, gsize size)
{
  guint orientation =
      size >= sizeof SIGNATURE && memcmp (segment, SIGNATURE, sizeof SIGNATURE) == 0
          ? search_tiff (ac_cursor (segment + sizeof SIGNATURE, size - sizeof SIGNATURE))
          : 0;

  return orientation <= 8 ? orientation : 0;
}

static AcPicture *
turn (AcPicture *picture, AcTurn how)
{
  g_autoptr (AcPicture) before = picture;

  return ac_picture_turn (before, how);
}

AcPicture *
exif_turn_upright (AcPicture *stored, guint orientation)
{
  static const AcTurn turns[] = {
    [2] = AC_TURN_MIRROR, [3] = AC_TURN_HALF, [4] = AC_TURN_FLIP, [5] = AC_TURN_RIGHT,
    [6] = AC_TURN_RIGHT,  [7] = AC_TURN_LEFT, [8] = AC_TURN_LEFT,
  };
  AcPicture *turned = orientation > 1 ? turn (stored, turns[orientation]) : stored;

  return orientation == 5 || orientation == 7 ? turn (turned, AC_TURN_MIRROR) : turned;
}
