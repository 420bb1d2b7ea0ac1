/* PCX: rows of planes, run-length encoded. */
#include "media/picture/ac-quake.h"

#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>

#define HEADER_SIZE 128
#define SIGNATURE 0x0a
#define RUN 0xc0 /* a byte with these bits counts repeats of the next */
#define LONGEST_RUN 63
#define PALETTE_MARK 0x0c

typedef struct
{
  gboolean encoded;
  guint bits; /* in a pixel of one plane */
  guint planes;
  guint stride; /* of one plane */
  int width;
  int height;
} Header;

static gboolean
read_header (const guint8 *data, gsize size, Header *header)
{
  if (size < HEADER_SIZE || data[0] != SIGNATURE || data[1] > 5 || data[2] > 1)
    return FALSE;

  *header = (Header){
    .encoded = data[2],
    .bits = data[3],
    .planes = data[65],
    .stride = ac_le16 (data + 66),
    .width = ac_le16 (data + 8) - ac_le16 (data + 4) + 1,
    .height = ac_le16 (data + 10) - ac_le16 (data + 6) + 1,
  };
  return header->bits > 0 && 8 % header->bits == 0 && header->planes > 0 && header->planes <= 4
         && header->width > 0 && header->height > 0
         && header->stride * 8 >= header->width * header->bits;
}

gboolean
ac_pcx_probe (const AcProbe *probe)
{
  Header header;

  return read_header (probe->head, probe->head_size, &header)
         && header.stride <= header.width * header.bits / 8 + 8;
}

/* A run may carry on into the next row. */
typedef struct
{
  AcCursor input;
  gboolean encoded;
  guint repeats;
  guint8 value;
} Unpacker;

static gboolean
unpack_row (Unpacker *self, guint8 *row, gsize size)
{
  for (gsize i = 0; i < size; i++, self->repeats--)
    {
      while (self->repeats == 0)
        {
          self->value = ac_cursor_u8 (&self->input);
          self->repeats = 1;
          if (self->encoded && self->value >= RUN)
            {
              self->repeats = self->value - RUN;
              self->value = ac_cursor_u8 (&self->input);
            }
        }
      row[i] = self->value;
    }
  return !self->input.overrun;
}

static void
store_row (AcPicture *picture, const Header *header, const guint8 *row, gsize first)
{
  for (gsize x = 0; x < picture->width; x++)
    if (picture->rgba != NULL)
      for (gsize plane = 0; plane < 4; plane++)
        picture->rgba[(first + x) * 4 + plane] =
            plane < header->planes ? row[plane * header->stride + x] : 255;
    else
      {
        gsize bit = x * header->bits;
        guint index = 0;

        for (gsize plane = 0; plane < header->planes; plane++)
          index |= (row[plane * header->stride + bit / 8] >> (8 - header->bits - bit % 8)
                    & ((1 << header->bits) - 1))
                   << (plane * header->bits);
        picture->indices[first + x] = index;
        picture->alpha[first + x] = 255;
      }
}

/* Takes a palette at the file's end off `input`. With none there, 8-bit pixels are greys. */
static void
read_palette (const Header *header, AcCursor *input, guint8 *palette)
{
  guint depth = header->bits * header->planes;

  if (depth == 1)
    memset (palette + 3, 255, 3);
  else if (depth <= 4)
    memcpy (palette, input->data + 16, 48);
  else if (ac_cursor_left (input) > AC_PALETTE_SIZE
           && input->data[input->size - AC_PALETTE_SIZE - 1] == PALETTE_MARK)
    {
      input->size -= AC_PALETTE_SIZE + 1;
      memcpy (palette, input->data + input->size + 1, AC_PALETTE_SIZE);
    }
  else
    for (guint i = 0; i < AC_PALETTE_SIZE; i++)
      palette[i] = i / 3;
}

static gboolean
fail_cut_off (GError **error)
{
  return ac_fail (error, AC_ERROR_CORRUPT, _ ("The PCX picture is cut off"));
}

static AcPicture *
new_picture (const Header *header, AcCursor *input, GError **error)
{
  guint depth = header->bits * header->planes;
  guint8 palette[AC_PALETTE_SIZE] = { 0 };

  if (header->bits == 8 ? header->planes == 2 : depth > 4)
    ac_fail (error, AC_ERROR_UNSUPPORTED,
             _ ("PCX pictures with %u planes of %u bits are not supported"), header->planes,
             header->bits);
  else if ((guint64) header->stride * header->planes * header->height
           > (guint64) ac_cursor_left (input) * LONGEST_RUN)
    fail_cut_off (error);
  else if (depth > 8)
    return ac_picture_new_rgba (header->width, header->height, error);
  else
    {
      read_palette (header, input, palette);
      return ac_picture_new_indexed (header->width, header->height, palette, error);
    }
  return NULL;
}

static gboolean
read_rows (AcPicture *picture, const Header *header, AcCursor *input, GError **error)
{
  gsize row_size = (gsize) header->stride * header->planes;
  g_autofree guint8 *row = g_malloc0 (row_size);
  Unpacker unpacker = { *input, header->encoded };

  for (gsize y = 0; y < picture->height; y++)
    {
      if (!unpack_row (&unpacker, row, row_size))
        return fail_cut_off (error);
      store_row (picture, header, row, y * picture->width);
    }
  *input = unpacker.input;
  return TRUE;
}

/* With no palette at the end, bytes after 8-bit pixels are what is left of one. */
static gboolean
check_tail (const Header *header, const AcCursor *input, GBytes *bytes, GError **error)
{
  return header->bits * header->planes != 8 || input->size < g_bytes_get_size (bytes)
         || ac_cursor_left (input) == 0
         || ac_fail (error, AC_ERROR_CORRUPT,
                     _ ("The PCX picture’s palette is cut off or damaged"));
}

AcPicture *
ac_pcx_decode (GBytes *bytes, GError **error)
{
  AcCursor input = ac_cursor_for_bytes (bytes);
  g_autoptr (AcPicture) picture = NULL;
  Header header;

  if (!read_header (input.data, input.size, &header))
    {
      ac_fail (error, AC_ERROR_CORRUPT, _ ("The PCX picture’s header is damaged"));
      return NULL;
    }

  ac_cursor_seek (&input, HEADER_SIZE);
  picture = new_picture (&header, &input, error);
  if (picture == NULL || !read_rows (picture, &header, &input, error)
      || !check_tail (&header, &input, bytes, error))
    return NULL;
  return g_steal_pointer (&picture);
}
