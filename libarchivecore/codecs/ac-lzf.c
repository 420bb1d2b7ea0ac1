#include "codecs/ac-codecs.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

#define FIRST_MATCH 32 /* a control byte below this counts literals */
#define LONG_MATCH 7   /* a length that the next byte adds to */

static gboolean
lzf_unpack (const guint8 *packed, gsize packed_size, guint8 *data, gsize size, GError **error)
{
  AcCursor input = ac_cursor (packed, packed_size);
  gsize made = 0;

  while (ac_cursor_left (&input) > 0)
    {
      guint control = ac_cursor_u8 (&input);
      gsize length = control >> 5;
      gsize distance = 0;
      const guint8 *literals = NULL;

      if (control < FIRST_MATCH)
        {
          length = control + 1;
          literals = ac_cursor_take (&input, length);
        }
      else
        {
          length += 2 + (length == LONG_MATCH ? ac_cursor_u8 (&input) : 0);
          distance = ((control & 31) << 8) + ac_cursor_u8 (&input) + 1;
        }

      if (input.overrun)
        return ac_fail (error, AC_ERROR_CORRUPT, _ ("The LZF data is cut off"));
      if (distance > made)
        return ac_fail (error, AC_ERROR_CORRUPT,
                        _ ("The LZF data refers to bytes before its start"));
      if (length > size - made)
        return ac_fail (error, AC_ERROR_CORRUPT,
                        _ ("The LZF data unpacks to more than its stated size"));

      /* Byte by byte, because a match may overlap what it makes. */
      for (gsize i = 0; i < length; i++, made++)
        data[made] = literals != NULL ? literals[i] : data[made - distance];
    }

  return made == size
         || ac_fail (error, AC_ERROR_CORRUPT,
                     _ ("The LZF data unpacks to less than its stated size"));
}

const AcCodec ac_codec_lzf = { .id = "lzf", .unpack = lzf_unpack };
