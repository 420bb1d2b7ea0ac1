/* The top left pixel is a hole, which tells the background of a flattened sheet. The dots follow it
 * row by row, lowest bit first, light for 1: a header, then a zlib stream, then a blank row. */
#include "media/picture/ac-sheet-key.h"

#include "media/picture/ac-offsets.h"
#include "media/picture/ac-palette.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>
#include <zlib.h>

#define MAGIC "LSkey"
#define VERSION 1
/* The magic, the version, the sheet's width, and the stream's size packed and not. */
#define HEADER_SIZE (5 + 1 + 2 + 3 + 3)
#define MAX_SIZE (1 << 20)

AcSheetKey *
ac_sheet_key_new (void)
{
  AcSheetKey *self = g_new0 (AcSheetKey, 1);

  self->cells = g_array_new (FALSE, FALSE, sizeof (AcKeyCell));
  self->strings = g_string_chunk_new (256);
  return self;
}

void
ac_sheet_key_free (AcSheetKey *self)
{
  g_array_unref (self->cells);
  g_string_chunk_free (self->strings);
  g_free (self);
}

static guint
count_rows (gsize packed_size, guint width)
{
  return (guint) ((HEADER_SIZE + packed_size) * 8 / width + 2);
}

static void
append_string (GByteArray *out, const char *text)
{
  gsize length = MIN (strlen (text), 255);

  ac_append_le (out, length, 1);
  g_byte_array_append (out, (const guint8 *) text, length);
}

static void
append_area (GByteArray *out, AcArea area)
{
  ac_append_le (out, area.x | area.y << 16, 4);
  ac_append_le (out, area.width | area.height << 16, 4);
}

static GByteArray *
pack (const AcSheetKey *self, guint width)
{
  g_autoptr (GByteArray) plain = g_byte_array_new ();
  GByteArray *out = g_byte_array_new ();
  uLongf size;

  ac_append_le (plain, (self->is_long ? 1 : 0) | (self->is_super ? 2 : 0), 1);
  append_string (plain, self->name);
  append_string (plain, self->skin);
  for (guint i = 0; i < self->cells->len; i++)
    {
      AcKeyCell cell = g_array_index (self->cells, AcKeyCell, i);

      /* Counted from the cell, these repeat and so pack well. */
      cell.area.x -= cell.cell.x;
      cell.area.y -= cell.cell.y;
      append_area (plain, cell.cell);
      append_area (plain, cell.area);
      ac_append_le (plain, (guint32) cell.offsets.left + cell.area.x, 4);
      ac_append_le (plain, (guint32) cell.offsets.top + cell.area.y, 4);
      ac_append_le (plain, (cell.has_offsets ? 1 : 0) | cell.stored_as << 1, 1);
      append_string (plain, cell.poses);
    }

  size = compressBound (plain->len);
  g_byte_array_set_size (out, HEADER_SIZE + size);
  compress2 (out->data + HEADER_SIZE, &size, plain->data, plain->len, Z_BEST_COMPRESSION);
  memcpy (out->data, MAGIC, 5); /* NOLINT(bugprone-not-null-terminated-result) */
  ac_store_le (out->data + 5, VERSION | width << 8, 3);
  ac_store_le (out->data + 8, size | (guint64) plain->len << 24, 6);
  return g_byte_array_set_size (out, HEADER_SIZE + size);
}

void
ac_picture_put_grey (AcPicture *self, gsize at, guint8 grey)
{
  const guint8 colour[] = { grey, grey, grey, 255 };

  if (self->indices == NULL)
    {
      memcpy (self->rgba + at * 4, colour, 4);
      return;
    }
  self->indices[at] = ac_palette_find_nearest (self->palette, colour);
  self->alpha[at] = 255;
}

static gboolean
is_light (const AcPicture *sheet, gsize at)
{
  const guint8 *colour = ac_picture_colour_at (sheet, at);

  return ac_picture_alpha_at (sheet, at) != 0 && colour[0] + colour[1] + colour[2] >= 3 * 128;
}

AcPicture *
ac_sheet_key_draw (const AcSheetKey *self, const AcPicture *cells, GError **error)
{
  g_autoptr (GByteArray) bytes = pack (self, cells->width);
  guint rows = count_rows (bytes->len - HEADER_SIZE, cells->width);
  g_autoptr (AcPicture) dots = ac_picture_new_like (cells, 2, 1, NULL);
  g_autoptr (AcPicture) in_rgba = NULL;
  AcPicture *sheet;

  ac_picture_put_grey (dots, 0, 0);
  ac_picture_put_grey (dots, 1, 255);
  /* The palette has no dark colour, or no light one. */
  if (is_light (dots, 0) || !is_light (dots, 1))
    return ac_sheet_key_draw (self, in_rgba = ac_picture_to_rgba (cells), error);

  sheet = ac_picture_new_like (cells, cells->width, rows + cells->height, error);
  if (sheet == NULL)
    return NULL;
  for (gsize bit = 0; bit < (gsize) bytes->len * 8; bit++)
    ac_picture_copy_pixel (sheet, 1 + bit, dots, bytes->data[bit / 8] >> bit % 8 & 1);
  ac_picture_paste_at (sheet, cells, 0, rows, FALSE);
  return sheet;
}

/* `width` is the sheet's as it was exported, which may have been given more room since. */
static guint8 *
read_dots (const AcPicture *sheet, guint width, gsize size)
{
  guint8 *bytes = g_malloc0 (size);

  for (gsize bit = 0; bit < size * 8; bit++)
    bytes[bit / 8] |= is_light (sheet, (1 + bit) / width * sheet->width + (1 + bit) % width)
                      << bit % 8;
  return bytes;
}

static const char *
read_string (AcSheetKey *self, AcCursor *in)
{
  guint length = ac_cursor_u8 (in);
  const guint8 *bytes = ac_cursor_take (in, length);

  return bytes != NULL ? g_string_chunk_insert_len (self->strings, (const char *) bytes, length)
                       : "";
}

static gboolean
read_area (AcCursor *in, AcArea within, AcArea *area)
{
  guint x = ac_cursor_u16 (in), y = ac_cursor_u16 (in), width = ac_cursor_u16 (in),
        height = ac_cursor_u16 (in);

  *area = (AcArea){ within.x + x, within.y + y, width, height };
  return width > 0 && height > 0 && x + width <= within.width && y + height <= within.height;
}

static gboolean
read_cells (AcSheetKey *self, AcCursor *in, AcArea room)
{
  guint flags = ac_cursor_u8 (in);
  guint64 pixels = 0;

  self->is_long = flags & 1;
  self->is_super = flags >> 1 & 1;
  self->name = read_string (self, in);
  self->skin = read_string (self, in);
  do
    {
      AcKeyCell cell;

      if (!read_area (in, room, &cell.cell) || !read_area (in, cell.cell, &cell.area))
        return FALSE;
      cell.offsets.left = (gint32) (ac_cursor_u32 (in) - (cell.area.x - cell.cell.x));
      cell.offsets.top = (gint32) (ac_cursor_u32 (in) - (cell.area.y - cell.cell.y));
      flags = ac_cursor_u8 (in);
      cell.has_offsets = flags & 1;
      cell.stored_as = flags >> 1;
      cell.poses = read_string (self, in);
      g_array_append_val (self->cells, cell);
      pixels += (guint64) cell.cell.width * cell.cell.height;
      if (!ac_offsets_check (cell.offsets, NULL))
        return FALSE;
    }
  while (ac_cursor_left (in) > 0 && !in->overrun);
  return !in->overrun && pixels <= (guint64) room.width * room.height;
}

static gboolean
unpack (AcSheetKey *self, const AcPicture *sheet, const guint8 *header)
{
  guint width = ac_le16 (header + 6), packed_size = ac_le32 (header + 8) & 0xFFFFFF;
  uLongf size = ac_le32 (header + 10) >> 8;
  g_autofree guint8 *packed = NULL;
  g_autofree guint8 *plain = NULL;
  guint rows;
  AcCursor in;

  if (width < AC_SHEET_KEY_MIN_WIDTH || width > sheet->width || size == 0 || size > MAX_SIZE
      || (rows = count_rows (packed_size, width)) >= sheet->height)
    return FALSE;
  packed = read_dots (sheet, width, HEADER_SIZE + packed_size);
  plain = g_malloc (size);
  if (uncompress (plain, &size, packed + HEADER_SIZE, packed_size) != Z_OK)
    return FALSE;
  in = ac_cursor (plain, size);
  return read_cells (self, &in, (AcArea){ 0, rows, sheet->width, sheet->height - rows });
}

AcSheetKey *
ac_sheet_key_read (const AcPicture *sheet, GError **error)
{
  g_autofree guint8 *header =
      sheet->width > HEADER_SIZE * 8 ? read_dots (sheet, sheet->width, HEADER_SIZE) : NULL;
  g_autoptr (AcSheetKey) self = ac_sheet_key_new ();

  if (header == NULL || memcmp (header, MAGIC, 5) != 0)
    return NULL;
  if (header[5] != VERSION)
    ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("A later version of Lumpsmith exported this sheet"));
  else if (!unpack (self, sheet, header))
    ac_fail (
        error, AC_ERROR_CORRUPT,
        _ ("The sheet has been cropped, or the dots along its top painted over, so its names and offsets are lost. Export it again and paste your pictures into that"));
  else
    return g_steal_pointer (&self);
  return NULL;
}
