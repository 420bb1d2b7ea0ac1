#include "media/picture/ac-png-private.h"

#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>
#include <libdeflate.h>
#include <png.h>
#include <zlib.h>

/* Larger pictures are left to libpng, which holds one row at a time. */
#define LARGEST_UNPACKED_WHOLE ((gsize) 20 << 20)

typedef struct
{
  AcCursor cursor;
  png_structp png;
  png_infop info;
  GError **error;
  const guint8 *data;
  gsize size;
} Reader;

static void
on_error (png_structp png, png_const_charp message)
{
  Reader *reader = png_get_error_ptr (png);

  ac_fail (reader->error, AC_ERROR_CORRUPT, _ ("The PNG is damaged: %s"), message);
  png_longjmp (png, 1);
}

static void
on_warning (png_structp png, png_const_charp message)
{
}

static void
on_read (png_structp png, png_bytep data, size_t size)
{
  Reader *reader = png_get_io_ptr (png);
  const guint8 *bytes = ac_cursor_take (&reader->cursor, size);

  if (reader->cursor.overrun)
    png_error (png, _ ("it is cut off"));
  if (bytes != NULL)
    memcpy (data, bytes, size);
}

/* With no picture, the rows are unpacked and dropped. */
static void
read_rows (Reader *reader, AcPicture *picture)
{
  png_structp png = reader->png;
  guint8 *plane = NULL;

  if (picture != NULL && picture->indices != NULL)
    {
      plane = picture->indices;
      png_set_packing (png);
    }
  else if (picture != NULL)
    {
      plane = picture->rgba;
      png_set_expand (png);
      png_set_strip_16 (png);
      png_set_gray_to_rgb (png);
      png_set_add_alpha (png, 0xFF, PNG_FILLER_AFTER);
    }

  int passes = png_set_interlace_handling (png);

  png_read_update_info (png, reader->info);

  gsize stride = png_get_rowbytes (png, reader->info);
  guint height = png_get_image_height (png, reader->info);

  for (int pass = 0; pass < passes; pass++)
    for (guint y = 0; y < height; y++)
      png_read_row (png, plane != NULL ? plane + y * stride : NULL, NULL);
}

/* The first run of IDAT chunks, joined; or NULL if a checksum is wrong. */
static GByteArray *
join_pixels (const guint8 *data, gsize size)
{
  g_autoptr (GByteArray) packed = g_byte_array_new ();
  gboolean has_begun = FALSE;

  for (AcPngChunk chunk = { 0 }; ac_png_next_chunk (data, size, &chunk);)
    if (ac_png_chunk_is (&chunk, "IDAT"))
      {
        if (libdeflate_crc32 (0, chunk.name, (gsize) chunk.size + 4)
            != ac_be32 (chunk.data + chunk.size))
          return NULL;
        g_byte_array_append (packed, chunk.data, chunk.size);
        has_begun = TRUE;
      }
    else if (has_begun)
      break;
  return g_steal_pointer (&packed);
}

/* Vouches for an ordinary file in a third of libpng's time. FALSE leaves the verdict to libpng. */
static gboolean
has_sound_rows (Reader *reader)
{
  gsize stride = png_get_rowbytes (reader->png, reader->info) + 1;
  guint height = png_get_image_height (reader->png, reader->info);
  gsize size = stride * height;
  g_autoptr (GByteArray) packed = NULL;
  g_autofree guint8 *rows = NULL;
  struct libdeflate_decompressor *decompressor;
  gboolean is_sound;

  if (png_get_interlace_type (reader->png, reader->info) != PNG_INTERLACE_NONE
      || stride > LARGEST_UNPACKED_WHOLE / height)
    return FALSE;
  packed = join_pixels (reader->data, reader->size);
  /* Only zlib holds a stream to the window that its first byte states. */
  if (packed == NULL || packed->len == 0
      || (packed->data[0] >> 4 != 7 && size > (gsize) 256 << (packed->data[0] >> 4)))
    return FALSE;

  rows = g_malloc (size);
  decompressor = libdeflate_alloc_decompressor ();
  is_sound =
      decompressor != NULL
      && libdeflate_zlib_decompress (decompressor, packed->data, packed->len, rows, size, NULL)
             == LIBDEFLATE_SUCCESS;
  libdeflate_free_decompressor (decompressor);
  for (gsize at = 0; is_sound && at < size; at += stride)
    is_sound = rows[at] < PNG_FILTER_VALUE_LAST;
  return is_sound;
}

static void
read_palette (Reader *reader, AcPicture *picture)
{
  png_colorp colours = NULL;
  png_bytep given_alpha = NULL;
  int n_colours = 0, n_alpha = 0;
  guint8 alpha[256];

  png_get_PLTE (reader->png, reader->info, &colours, &n_colours);
  png_get_tRNS (reader->png, reader->info, &given_alpha, &n_alpha, NULL);
  memset (picture->palette, 0, AC_PALETTE_SIZE);
  picture->n_colours = CLAMP (n_colours, 1, 256);
  for (int i = 0; i < 256; i++)
    {
      if (i < n_colours)
        memcpy (picture->palette + i * 3,
                (guint8[]){ colours[i].red, colours[i].green, colours[i].blue }, 3);
      alpha[i] = i < n_alpha ? given_alpha[i] : 255;
    }
  for (gsize at = 0, count = ac_picture_count (picture); at < count; at++)
    picture->alpha[at] = alpha[picture->indices[at]];
}

/* Like the game, this stops after the last row: damage beyond it does not count. */
static gboolean
read_guarded (Reader *reader, AcPicture *picture)
{
  if (setjmp (png_jmpbuf (reader->png)) != 0)
    return FALSE;

  png_set_read_fn (reader->png, reader, on_read);
  /* Skips text and colour profiles, which could unpack to any size. */
  png_set_keep_unknown_chunks (reader->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_read_info (reader->png, reader->info);
  if (picture != NULL || !has_sound_rows (reader))
    read_rows (reader, picture);
  if (picture != NULL && picture->indices != NULL)
    read_palette (reader, picture);
  return TRUE;
}

static gboolean
read_file (const guint8 *data, gsize size, AcPicture *picture, GError **error)
{
  Reader reader = { .cursor = ac_cursor (data, size), .error = error, .data = data, .size = size };
  gboolean done;

  reader.png = png_create_read_struct (PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
  reader.info = png_create_info_struct (reader.png);
  if (reader.info != NULL)
    done = read_guarded (&reader, picture);
  else
    done = ac_fail (error, AC_ERROR_LIMIT, _ ("There is not enough memory to read the PNG"));
  png_destroy_read_struct (&reader.png, &reader.info, NULL);
  return done;
}

gboolean
ac_png_validate (const guint8 *data, gsize size, GError **error)
{
  AcPngInfo info;

  return ac_png_inspect (data, size, &info, error)
         && ac_picture_check_size (info.width, info.height, error)
         && read_file (data, size, NULL, error);
}

/* The picture with the indices that our chunk lists, or NULL if they do not give its colours. */
static AcPicture *
restore_indices (const AcPicture *colours, const AcPngChunk *chunk)
{
  gsize count = ac_picture_count (colours);
  uLongf size = AC_PALETTE_SIZE + count;
  g_autofree guint8 *listed = g_malloc (size);

  if (uncompress (listed, &size, chunk->data, chunk->size) != Z_OK
      || size != AC_PALETTE_SIZE + count)
    return NULL;

  g_autoptr (AcPicture) picture =
      ac_picture_new_indexed (colours->width, colours->height, listed, NULL);

  memcpy (picture->indices, listed + AC_PALETTE_SIZE, count);
  for (gsize at = 0; at < count; at++)
    {
      picture->alpha[at] = ac_picture_alpha_at (colours, at);
      if (picture->alpha[at] != 0
          && ac_rgb (ac_picture_colour_at (picture, at))
                 != ac_rgb (ac_picture_colour_at (colours, at)))
        return NULL;
    }
  return g_steal_pointer (&picture);
}

static AcPicture *
find_indices (const AcPicture *colours, const guint8 *data, gsize size)
{
  for (AcPngChunk chunk = { 0 }; ac_png_next_chunk (data, size, &chunk);)
    if (ac_png_chunk_is (&chunk, AC_PNG_INDEX_CHUNK))
      return restore_indices (colours, &chunk);
  return NULL;
}

AcPicture *
ac_png_decode (const guint8 *data, gsize size, GError **error)
{
  AcPngInfo info;

  if (!ac_png_inspect (data, size, &info, error))
    return NULL;

  g_autoptr (AcPicture) stored = info.paletted
                                     ? ac_picture_new_indexed (info.width, info.height, NULL, error)
                                     : ac_picture_new_rgba (info.width, info.height, error);

  if (stored == NULL || !read_file (data, size, stored, error))
    return NULL;

  AcPicture *picture = info.paletted ? NULL : find_indices (stored, data, size);

  if (picture == NULL)
    picture = g_steal_pointer (&stored);
  picture->has_offsets = info.grab != AC_GRAB_NONE;
  picture->offsets = info.offsets;
  return picture;
}
