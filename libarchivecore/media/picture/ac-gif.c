#include "media/picture/ac-gif.h"

#include "media/picture/ac-palette.h"
#include "model/ac-blob.h"
#include "model/ac-cursor.h"

#include <math.h>

#define CODE_CLEAR 256
#define CODE_END 257
#define MAX_CODES 4096

typedef struct
{
  GByteArray *bytes;
  guint32 bits;
  guint n_bits;
  guint n_codes;
  guint16 (*longer)[256]; /* the code for a code's string and one more byte, or 0 */
} Packer;

static void
put_code (Packer *self, guint code)
{
  self->bits |= code << self->n_bits;
  self->n_bits += g_bit_storage (MIN (self->n_codes, MAX_CODES) - 1);
  for (; self->n_bits >= 8; self->n_bits -= 8, self->bits >>= 8)
    ac_append_le (self->bytes, self->bits, 1);
}

static void
start_over (Packer *self)
{
  put_code (self, CODE_CLEAR);
  memset (self->longer, 0, MIN (self->n_codes, MAX_CODES) * sizeof *self->longer);
  self->n_codes = CODE_END + 1;
}

static void
append_pixels (GByteArray *out, const guint8 *pixels, gsize count)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  Packer packer = { bytes, .n_codes = CODE_END + 1,
                    .longer = g_malloc0_n (MAX_CODES, sizeof *packer.longer) };
  guint code = pixels[0];

  start_over (&packer);
  for (gsize at = 1; at < count; at++)
    {
      guint16 *longer = &packer.longer[code][pixels[at]];

      if (*longer != 0)
        {
          code = *longer;
          continue;
        }
      put_code (&packer, code);
      *longer = (guint16) packer.n_codes++;
      if (packer.n_codes == MAX_CODES)
        start_over (&packer);
      code = pixels[at];
    }
  put_code (&packer, code);
  /* A reader adds a code after the last one too, which may widen the next. */
  packer.n_codes++;
  put_code (&packer, CODE_END);
  ac_append_le (bytes, packer.bits, packer.n_bits > 0);
  g_free (packer.longer);

  ac_append_le (out, 8, 1);
  for (guint at = 0; at < bytes->len; at += 255)
    {
      ac_append_le (out, MIN (bytes->len - at, 255), 1);
      g_byte_array_append (out, bytes->data + at, MIN (bytes->len - at, 255));
    }
  ac_append_le (out, 0, 1);
}

/* Holes need an index of their own: the one that the fewest pixels have. */
static guint8
find_rarest (GPtrArray *frames)
{
  guint64 uses[256] = { 0 };
  guint8 rarest = 255;

  for (guint i = 0; i < frames->len; i++)
    {
      const AcPicture *frame = frames->pdata[i];

      for (gsize at = 0; at < ac_picture_count (frame); at++)
        uses[frame->indices[at]] += frame->alpha[at] != 0;
    }
  for (guint index = 255; index-- > 0;)
    if (uses[index] < uses[rarest])
      rarest = (guint8) index;
  return rarest;
}

static guint8
find_stand_in (const guint8 *palette, gsize index)
{
  guint8 others[AC_PALETTE_SIZE], nearest;

  memcpy (others, palette, sizeof others);
  memcpy (others + 3 * index, palette + 3 * (index ^ 1), 3);
  nearest = ac_palette_find_nearest (others, palette + 3 * index);
  return nearest != index ? nearest : (guint8) (index ^ 1);
}

AcBlob *
ac_gif_encode (GPtrArray *frames, const guint8 *palette, double seconds)
{
  static const char forever[] = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0";
  const AcPicture *first = frames->pdata[0];
  guint32 size = first->width | first->height << 16;
  guint8 hole = find_rarest (frames), stand_in = find_stand_in (palette, hole);
  g_autofree guint8 *pixels = g_malloc (ac_picture_count (first));
  GByteArray *out = g_byte_array_new ();
  gsize length;

  g_byte_array_append (out, (const guint8 *) "GIF89a", 6);
  ac_append_le (out, size, 4);
  g_byte_array_append (out, (const guint8[]){ 0xF7, hole, 0 }, 3);
  g_byte_array_append (out, palette, AC_PALETTE_SIZE);
  g_byte_array_append (out, (const guint8 *) forever, sizeof forever);
  for (guint i = 0; i < frames->len; i++)
    {
      const AcPicture *frame = frames->pdata[i];
      /* In hundredths of a second, so rounded in a way that keeps the pace of the whole. */
      long delay = lround (100 * seconds * (i + 1)) - lround (100 * seconds * i);

      /* Each frame is wiped before the next is drawn. */
      g_byte_array_append (out, (const guint8[]){ 0x21, 0xF9, 4, 2 << 2 | 1 }, 4);
      ac_append_le (out, CLAMP (delay, 2, G_MAXUINT16), 2);
      g_byte_array_append (out, (const guint8[]){ hole, 0, 0x2C, 0, 0, 0, 0 }, 7);
      ac_append_le (out, size, 5);
      for (gsize at = 0; at < ac_picture_count (frame); at++)
        pixels[at] = frame->alpha[at] == 0        ? hole
                     : frame->indices[at] == hole ? stand_in
                                                  : frame->indices[at];
      append_pixels (out, pixels, ac_picture_count (frame));
    }
  ac_append_le (out, 0x3B, 1);
  length = out->len;
  return ac_blob_new_take (g_byte_array_free (out, FALSE), length);
}
