/* Each picture format, read and written. */
#include "ac-test-picture.h"
#include "ac-test-pixbuf.h"
#include "game/ac-game.h"
#include "media/picture/ac-offsets.h"
#include "media/picture/ac-palette.h"
#include "media/picture/ac-patch.h"
#include "media/picture/ac-picture-hooks.h"
#include "media/picture/ac-png.h"
#include "model/ac-cursor.h"

#include <png.h>
#include <zlib.h>

static AcBlob *
convert (AcBlob *blob, const char *from, const char *to, const char *parameters, GError **error)
{
  g_autoptr (AcList) list = ac_test_list ("wad", NULL);
  g_autoptr (GVariant) parsed =
      parameters != NULL ? g_variant_ref_sink (g_variant_new_parsed (parameters)) : NULL;

  ac_test_append_palette (&list);

  g_autoptr (AcStack) stack = ac_stack_new_over (&ac_game_find ("srb2")->naming, NULL, list);

  return ac_convert_blob (blob, from, to,
                          &(AcConvertOptions){ .stack = stack, .parameters = parsed }, error);
}

static AcPicture *
decode_patch (AcBlob *blob, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (blob, NULL);

  return ac_patch_decode (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                          ac_test_picture_palette (), error);
}

static void
assert_same_indices (const AcPicture *a, const AcPicture *b)
{
  g_assert_cmpuint (a->width, ==, b->width);
  g_assert_cmpmem (a->alpha, ac_picture_count (a), b->alpha, ac_picture_count (b));
  g_assert_cmpmem (&a->offsets, sizeof a->offsets, &b->offsets, sizeof b->offsets);
  for (gsize at = 0; at < ac_picture_count (a); at++)
    if (a->alpha[at] != 0)
      g_assert_cmpuint (a->indices[at], ==, b->indices[at]);
}

static void
assert_looks_like (AcBlob *file, const AcPicture *picture)
{
  g_autoptr (GBytes) bytes = ac_blob_read (file, NULL);
  g_autoptr (GdkPixbuf) pixbuf = ac_test_read_png (bytes);

  g_assert_cmpint (gdk_pixbuf_get_width (pixbuf), ==, picture->width);
  g_assert_cmpint (gdk_pixbuf_get_height (pixbuf), ==, picture->height);
  for (gsize at = 0; at < ac_picture_count (picture); at++)
    {
      const guint8 *pixel = gdk_pixbuf_read_pixels (pixbuf) + at * 4;

      g_assert_cmpuint (pixel[3], ==, ac_picture_alpha_at (picture, at));
      if (pixel[3] != 0)
        g_assert_cmphex (ac_rgb (pixel), ==, ac_rgb (ac_picture_colour_at (picture, at)));
    }
}

static void
assert_round_trip (const AcPicture *picture, const char *parameters)
{
  g_autoptr (AcBlob) patch = ac_patch_encode (picture, NULL);
  g_autoptr (AcBlob) png = convert (patch, NULL, AC_TYPE_PNG, parameters, NULL);
  g_autoptr (AcBlob) back = convert (png, NULL, AC_TYPE_PATCH, NULL, NULL);
  g_autoptr (AcPicture) result = decode_patch (back, NULL);

  assert_looks_like (png, picture);
  assert_same_indices (picture, result);
}

static void
test_every_index_and_a_hole (void)
{
  g_autoptr (AcPicture) picture = ac_picture_new_indexed (257, 1, ac_test_picture_palette (), NULL);

  for (guint i = 0; i < 256; i++)
    {
      picture->indices[i] = i;
      picture->alpha[i] = 255;
    }
  assert_round_trip (picture, NULL);
  picture->alpha[7] = 0;
  assert_round_trip (picture, NULL);
  assert_round_trip (picture, "{'colours': <'true'>}");
}

static void
test_tall (void)
{
  static const guint rows[] = { 0, 253, 254, 255, 256, 509, 599 };
  /* Worked out by hand: from row 254 on, each top counts from the one before. */
  static const guint8 column[] = {
    0, 1,   9, 9, 9, 253, 4, 9, 9, 9, 9,  9, 9, 254, 0, 0,
    0, 254, 0, 0, 0, 1,   1, 9, 9, 9, 90, 1, 9, 9,   9, 255,
  };
  g_autoptr (AcPicture) picture = ac_picture_new_indexed (1, 600, ac_test_picture_palette (), NULL);

  memset (picture->indices, 9, 600);
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    picture->alpha[rows[i]] = 255;

  g_autoptr (AcBlob) patch = ac_patch_encode (picture, NULL);
  g_autoptr (GBytes) bytes = ac_blob_read (patch, NULL);

  g_assert_cmpmem ((const guint8 *) g_bytes_get_data (bytes, NULL) + 12,
                   g_bytes_get_size (bytes) - 12, column, sizeof column);
  assert_round_trip (picture, NULL);
}

static guint
measure_first_post (const AcPicture *picture)
{
  g_autoptr (AcBlob) patch = ac_patch_encode (picture, NULL);
  g_autoptr (GBytes) bytes = ac_blob_read (patch, NULL);

  assert_round_trip (picture, NULL);
  return ((const guint8 *) g_bytes_get_data (bytes, NULL))[13];
}

static void
test_sky_in_one_post (void)
{
  static const guint cases[][2] = { { 200, 200 }, { 254, 254 }, { 255, 128 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AcPicture) picture =
          ac_picture_new_indexed (1, cases[i][0], ac_test_picture_palette (), NULL);

      memset (picture->alpha, 255, cases[i][0]);
      g_assert_cmpuint (measure_first_post (picture), ==, cases[i][1]);
      picture->alpha[150] = 0;
      g_assert_cmpuint (measure_first_post (picture), ==, 128);
    }
}

static void
test_raw_screens (void)
{
  static const struct
  {
    const char *name;
    guint width, height;
  } cases[] = { { "TITLE", 320, 200 }, { "FADE0100", 80, 50 }, { "FADE0101", 640, 400 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AcList) list = ac_test_list ("wad", NULL);
      g_autoptr (AcPicture) picture = ac_picture_new_indexed (cases[i].width, cases[i].height,
                                                              ac_test_picture_palette (), NULL);
      g_autoptr (AcBlob) png = NULL;
      g_autoptr (GBytes) raw = NULL;

      for (gsize at = 0; at < ac_picture_count (picture); at++)
        {
          picture->indices[at] = at % 199;
          picture->alpha[at] = 255;
        }
      png = ac_png_encode (picture, TRUE);
      ac_test_append (&list, cases[i].name, convert (png, NULL, AC_TYPE_FLAT, NULL, NULL));
      raw = ac_blob_read (list->entries[0]->blob, NULL);
      g_assert_cmpmem (g_bytes_get_data (raw, NULL), g_bytes_get_size (raw), picture->indices,
                       ac_picture_count (picture));
      g_assert_cmpstr (ac_game_get_type (ac_game_find ("doom"), list, 0)->mime, ==, AC_TYPE_FLAT);
    }
}

static void
test_random_pictures (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (guint round = 0; round < 150; round++)
    {
      g_autoptr (AcPicture) picture =
          ac_picture_new_indexed (g_rand_int_range (rand, 1, 5), g_rand_int_range (rand, 1, 1400),
                                  ac_test_picture_palette (), NULL);
      int run_length = 2 << g_rand_int_range (rand, 0, 11),
          n_colours = g_rand_int_range (rand, 1, 400);
      gboolean solid = g_rand_boolean (rand);

      picture->offsets = (AcOffsets){ g_rand_int_range (rand, -32768, 32768),
                                      g_rand_int_range (rand, -32768, 32768) };
      for (gsize at = 0; at < ac_picture_count (picture); at++)
        {
          solid ^= g_rand_int_range (rand, 0, run_length) == 0;
          picture->indices[at] = g_rand_int_range (rand, 0, n_colours);
          picture->alpha[at] = solid ? 255 : 0;
        }
      assert_round_trip (picture, round % 3 == 0 ? "{'colours': <'true'>}" : NULL);
    }
}

static AcBlob *
make_square_png (guint side)
{
  g_autoptr (AcPicture) picture =
      ac_picture_new_indexed (side, side, ac_test_picture_palette (), NULL);

  memset (picture->indices, 200, ac_picture_count (picture));
  memset (picture->alpha + 1, 255, ac_picture_count (picture) - 1);
  return ac_png_encode (picture, FALSE);
}

static void
test_flats (void)
{
  for (guint side = 8; side <= 32; side *= 4)
    {
      g_autoptr (AcBlob) png = make_square_png (side);
      g_autoptr (AcBlob) flat = convert (png, NULL, AC_TYPE_FLAT, NULL, NULL);
      g_autoptr (GBytes) head = ac_blob_read_head (flat, 2, NULL);
      g_autoptr (AcBlob) again = convert (flat, AC_TYPE_FLAT, AC_TYPE_PNG, NULL, NULL);
      g_autoptr (AcBlob) back = convert (again, NULL, AC_TYPE_FLAT, NULL, NULL);

      g_assert_cmpuint (ac_blob_get_size (flat), ==, side * side);
      g_assert_cmpmem (g_bytes_get_data (head, NULL), 2, "\xFF\xC8", 2);
      g_assert_true (ac_blob_equal (flat, back));
    }

  /* Sixteen bytes would be read back as 4 by 4. */
  g_autoptr (AcBlob) oblong = ac_test_plain_png ("aaaaaaaa|aaaaaaaa");
  g_autoptr (GError) error = NULL;

  g_assert_null (convert (oblong, NULL, AC_TYPE_FLAT, NULL, &error));
  ac_assert_contains (error->message, "8 × 2");
}

static void
test_structure_beats_size (void)
{
  g_autoptr (AcPicture) picture = ac_picture_new_indexed (1, 239, NULL, NULL);
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);

  memset (picture->alpha, 255, 239);
  ac_test_append (&list, "Flats/PICTURE", ac_patch_encode (picture, NULL));
  /* It starts as a picture does, but its column never ends. */
  ac_test_append (&list, "Flats/RAW",
                  ac_blob_new_copy ((guint8[256]){ 1, 0, 1, 0, [8] = 12 }, 256));

  AcEntry *first = list->entries[list->length - 2];

  g_assert_cmpuint (ac_blob_get_size (first->blob), ==, 256);
  g_assert_cmpstr (ac_game_get_type (ac_game_find ("srb2"), list, list->length - 2)->mime, ==,
                   AC_TYPE_PATCH);
  g_assert_cmpstr (ac_game_get_type (ac_game_find ("srb2"), list, list->length - 1)->mime, ==,
                   AC_TYPE_FLAT);
}

static void
append_bytes (png_structp png, png_bytep data, size_t size)
{
  g_byte_array_append (png_get_io_ptr (png), data, size);
}

/* Noise, written by libpng. */
static GBytes *
write_noise (int type, int depth, int interlace, gboolean transparency)
{
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);
  GByteArray *out = g_byte_array_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (type * 100 + depth);
  guint8 pixels[9][11 * 8] = { { 0 } };
  png_bytep rows[9];

  for (guint y = 0; y < 9; y++)
    for (guint x = 0; x < sizeof pixels[0]; x++)
      (rows[y] = pixels[y])[x] = y > 0 ? g_rand_int (rand) : 0;

  png_set_write_fn (png, out, append_bytes, NULL);
  png_set_IHDR (png, info, 11, 9, depth, type, interlace, 0, 0);
  if (type == PNG_COLOR_TYPE_PALETTE)
    png_set_PLTE (png, info, (png_const_colorp) ac_test_picture_palette (), 1 << depth);
  if (transparency && !(type & PNG_COLOR_MASK_ALPHA))
    png_set_tRNS (png, info, (png_byte[]){ 0 }, 1, &(png_color_16){ 0 });
  png_set_rows (png, info, rows);
  png_write_png (png, info, PNG_TRANSFORM_IDENTITY, NULL);
  png_destroy_write_struct (&png, &info);
  return g_byte_array_free_to_bytes (out);
}

static void
test_every_kind_of_png (void)
{
  static const int kinds[][2] = { { 0, 1 }, { 0, 2 },  { 0, 4 },  { 0, 8 }, { 0, 16 },
                                  { 2, 8 }, { 2, 16 }, { 3, 1 },  { 3, 2 }, { 3, 4 },
                                  { 3, 8 }, { 4, 8 },  { 4, 16 }, { 6, 8 }, { 6, 16 } };

  for (guint i = 0; i < G_N_ELEMENTS (kinds) * 4; i++)
    {
      g_autoptr (GBytes) bytes = write_noise (kinds[i / 4][0], kinds[i / 4][1], i % 2, i % 4 >= 2);
      g_autoptr (AcBlob) file = ac_blob_new (bytes);
      g_autoptr (AcPicture) picture = ac_decode_blob (file, NULL, AC_TYPE_PIXELS, NULL, NULL);
      g_autoptr (AcBlob) rewritten = ac_png_encode (picture, FALSE);

      g_assert_true (
          ac_png_validate (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL));
      assert_looks_like (file, picture);
      assert_looks_like (rewritten, picture);
    }
}

/* Validating has a short cut, and decoding has none. */
static void
test_damaged_png_rows (void)
{
  g_autoptr (GBytes) good = write_noise (3, 4, FALSE, FALSE);
  gsize size, name = 0;
  const guint8 *data = g_bytes_get_data (good, &size);
  guint length, n_refused = 0;

  while (memcmp (data + name, "IDAT", 4) != 0)
    name++;
  length = ac_be32 (data + name - 4);
  for (guint bit = 0; bit < length * 8; bit++)
    for (guint mends_sum = 0; mends_sum < 2; mends_sum++)
      {
        g_autofree guint8 *bad = g_memdup2 (data, size);
        g_autoptr (AcPicture) picture = NULL;

        bad[name + 4 + bit / 8] ^= 1 << bit % 8;
        if (mends_sum)
          ac_store_le (bad + name + 4 + length,
                       GUINT32_SWAP_LE_BE (crc32 (0, bad + name, length + 4)), 4);
        picture = ac_png_decode (bad, size, NULL);
        n_refused += picture == NULL;
        g_assert_cmpint (ac_png_validate (bad, size, NULL), ==, picture != NULL);
      }
  g_assert_cmpuint (n_refused, >, length * 8);
}

static void
insert_grab (GByteArray *png, guint at, guint8 left, guint8 top)
{
  guint8 chunk[20] = { 0, 0, 0, 8, 'g', 'r', 'A', 'b', [11] = left, [15] = top };

  ac_store_le (chunk + 16, GUINT32_SWAP_LE_BE (crc32 (0, chunk + 4, 12)), 4);
  g_array_insert_vals ((GArray *) png, at, chunk, sizeof chunk);
}

static void
test_only_grab_changes (void)
{
  g_autoptr (GBytes) plain = write_noise (PNG_COLOR_TYPE_PALETTE, 4, 0, TRUE);
  g_autoptr (GByteArray) expected = g_bytes_unref_to_array (g_bytes_ref (plain));
  g_autoptr (GByteArray) late = g_bytes_unref_to_array (g_bytes_ref (plain));
  g_autoptr (GByteArray) other = g_bytes_unref_to_array (g_bytes_ref (plain));
  guint pixels = (guint8 *) memmem (expected->data, expected->len, "IDAT", 4) - 4 - expected->data;
  AcPngInfo info;

  insert_grab (expected, pixels, 3, 5);
  insert_grab (other, pixels, 9, 9);
  insert_grab (late, late->len - 12, 3, 5);
  g_assert_true (ac_png_inspect (late->data, late->len, &info, NULL));
  g_assert_cmpint (info.grab, ==, AC_GRAB_LATE);

  AcBlob *inputs[] = { ac_blob_new (plain), ac_blob_new_copy (late->data, late->len),
                       ac_blob_new_copy (other->data, other->len) };

  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    {
      g_autoptr (AcBlob) input = inputs[i];
      g_autoptr (AcBlob) moved = ac_offsets_write (input, (AcOffsets){ 3, 5 }, NULL);
      g_autoptr (GBytes) bytes = ac_blob_read (moved, NULL);

      g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), expected->data,
                       expected->len);
    }
}

static void
test_matching (void)
{
  guint8 palette[AC_PALETTE_SIZE] = {
    255, 255, 255, 10, 10, 10, 12, 10, 10, 10, 10, 11, 10, 10, 10
  };
  g_autoptr (AcPicture) picture = ac_picture_new_rgba (5, 1, NULL);

  /* A tie, a close neighbour, a repeated colour, nearly clear, and clear. */
  memcpy (picture->rgba, (guint8[]){ 11, 10,  10,  255, 10,  10, 11, 255, 10, 10,
                                     10, 255, 200, 200, 200, 1,  1,  2,   3,  0 },
          20);

  g_autoptr (AcPicture) matched = ac_picture_match (picture, palette);

  g_assert_cmpmem (matched->indices, 4, "\1\3\1\0", 4);
  g_assert_cmpmem (matched->alpha, 5, "\xFF\xFF\xFF\xFF\0", 5);
}

static void
test_transparent_colour (void)
{
  g_autoptr (AcBlob) png = ac_test_plain_png ("ab|b.");
  g_autofree char *parameters = g_strdup_printf ("{'transparent': <uint32 %u>}",
                                                 ac_rgb (ac_test_picture_palette () + 'b' * 3));
  g_autoptr (AcBlob) patch = convert (png, NULL, AC_TYPE_PATCH, parameters, NULL);

  g_assert_cmpstr (ac_test_describe (patch), ==, "a.|.. 0,0");
}

static void
test_no_palette (void)
{
  g_autoptr (AcBlob) png = ac_test_plain_png ("a");
  g_autoptr (AcBlob) patch = ac_test_patch ("a", 0, 0);
  g_autoptr (GError) one_way = NULL;
  g_autoptr (GError) other_way = NULL;

  g_assert_null (ac_convert_blob (png, NULL, AC_TYPE_PATCH, NULL, &one_way));
  g_assert_null (ac_convert_blob (patch, NULL, AC_TYPE_PNG, NULL, &other_way));
  g_assert_error (one_way, AC_ERROR, AC_ERROR_NO_PALETTE);
  g_assert_error (other_way, AC_ERROR, AC_ERROR_NO_PALETTE);
}

static AcBlob *
save_red (const char *format)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 64, 64);
  char *data;
  gsize size;

  gdk_pixbuf_fill (pixbuf, 0xFF0000FF);
  g_assert_true (gdk_pixbuf_save_to_buffer (pixbuf, &data, &size, format, NULL, NULL));
  return ac_blob_new_take (data, size);
}

/* A red pixel, then a transparent one. */
static const char gif[] =
    "GIF89a\2\0\1\0\x80\0\0\xFF\0\0\0\0\xFF\x21\xF9\4\1\0\0\1\0\x2C\0\0\0\0\2\0\1\0\0\2\2\x44\x0A\0\x3B";
static const char tga[] = "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x28\0\0\xFF\xFF\0\0\0\0";

static void
test_other_formats (void)
{
  const char *types[] = { AC_TYPE_JPEG, AC_TYPE_BMP, AC_TYPE_GIF, AC_TYPE_TGA };
  AcBlob *files[] = { save_red ("jpeg"), save_red ("bmp"), ac_blob_new_copy (gif, sizeof gif - 1),
                      ac_blob_new_copy (tga, sizeof tga - 1) };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (AcBlob) file = files[i];
      g_autoptr (AcPicture) picture = ac_decode_blob (file, NULL, AC_TYPE_PIXELS, NULL, NULL);
      g_autoptr (AcBlob) cut_off =
          ac_blob_new_range (file, 0, ac_blob_get_size (file) - (i < 2 ? 40 : 5));
      g_autoptr (GError) error = NULL;

      g_assert_cmpstr (ac_blob_get_type (file)->mime, ==, types[i]);
      g_assert_cmpuint (picture->rgba[0], >, 250);
      g_assert_cmpuint (picture->rgba[2], <, 5);
      g_assert_cmpuint (picture->rgba[7], ==, i < 2 ? 255 : 0);

      g_test_message ("%s", types[i]);
      g_assert_cmpstr (ac_blob_get_type (cut_off)->mime, ==, types[i]);
      g_assert_null (ac_decode_blob (cut_off, types[i], AC_TYPE_PIXELS, NULL, &error));
      g_assert_error (error, AC_ERROR, AC_ERROR_CORRUPT);
    }
}

/* 64 by 32 and black, but for its top left quarter, with `exif` after its first marker. */
static GByteArray *
make_jpeg (const char *exif, gsize exif_size)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 64, 32);
  g_autoptr (GdkPixbuf) corner = gdk_pixbuf_new_subpixbuf (pixbuf, 0, 0, 32, 16);
  GByteArray *jpeg = g_byte_array_new ();
  g_autofree char *data = NULL;
  gsize size;

  gdk_pixbuf_fill (pixbuf, 0x000000FF);
  gdk_pixbuf_fill (corner, 0xFFFFFFFF);
  g_assert_true (gdk_pixbuf_save_to_buffer (pixbuf, &data, &size, "jpeg", NULL, NULL));
  g_byte_array_append (jpeg, (guint8 *) data, 2);
  g_byte_array_append (jpeg, (const guint8 *) exif, exif_size);
  return g_byte_array_append (jpeg, (guint8 *) data + 2, size - 2);
}

static void
test_jpeg_orientation (void)
{
  /* Where Exif puts the stored top left corner: 1 is to the right, and 2 below. */
  const guint corners[] = { 0, 0, 1, 3, 2, 0, 1, 3, 2, 0 };
  char exif[] = "\xFF\xE1\0\x22"
                "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0\0\0\0\0";

  for (guint orientation = 0; orientation < G_N_ELEMENTS (corners); orientation++)
    {
      exif[29] = (char) orientation;

      g_autoptr (GByteArray) jpeg = make_jpeg (exif, sizeof exif - 1);
      g_autoptr (AcBlob) file = ac_blob_new_copy (jpeg->data, jpeg->len);
      g_autoptr (AcPicture) picture = ac_decode_blob (file, NULL, AC_TYPE_PIXELS, NULL, NULL);

      g_assert_cmpuint (picture->width, ==, orientation >= 5 && orientation <= 8 ? 32 : 64);
      for (guint corner = 0; corner < 4; corner++)
        {
          gsize x = corner % 2 * (picture->width - 1), y = corner / 2 * (picture->height - 1);

          g_assert_cmpint (*ac_picture_colour_at (picture, y * picture->width + x) > 128, ==,
                           corner == corners[orientation]);
        }
    }
}

/* It still ends as a JPEG does. */
static void
test_jpeg_with_pixels_missing (void)
{
  g_autoptr (GByteArray) jpeg = make_jpeg ("", 0);
  g_autoptr (AcBlob) file = NULL;
  g_autoptr (GError) error = NULL;

  g_byte_array_remove_range (jpeg, jpeg->len - 22, 20);
  file = ac_blob_new_copy (jpeg->data, jpeg->len);
  g_assert_null (ac_decode_blob (file, NULL, AC_TYPE_PIXELS, NULL, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_CORRUPT);
}

static void
test_cut_off (void)
{
  AcBlob *files[] = { ac_test_patch ("abc|d.e", 1, 1), ac_test_plain_png ("abc|d.e") };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (AcBlob) file = files[i];

      /* A PNG's last chunk holds nothing that the game reads. */
      for (guint64 size = 0; size < ac_blob_get_size (file) - i * 12; size++)
        {
          g_autoptr (AcBlob) part = ac_blob_new_range (file, 0, size);
          g_autoptr (GError) error = NULL;

          g_assert_null (convert (part, ac_blob_get_type (file)->mime, AC_TYPE_FLAT, NULL, &error));
          g_assert_error (error, AC_ERROR, AC_ERROR_CORRUPT);
        }
    }
}

/* Every column is the same `n_posts` empty posts. */
static AcBlob *
make_shared_columns (guint width, guint height, guint n_posts)
{
  gsize start = 8 + width * 4, size = start + n_posts * 4 + 1;
  guint8 *data = g_malloc0 (size);

  ac_store_le (data, width | height << 16, 4);
  for (gsize x = 0; x < width; x++)
    ac_store_le (data + 8 + x * 4, start, 4);
  data[size - 1] = 0xFF;
  return ac_blob_new_take (data, size);
}

static void
test_enormous (void)
{
  g_autoptr (GByteArray) png = g_bytes_unref_to_array (write_noise (0, 8, 0, FALSE));
  g_autofree char *wide_gif = g_memdup2 (gif, sizeof gif);

  memset (png->data + 17, 0x7F, 3);
  memset (wide_gif + 6, 0x7F, 4);

  AcBlob *files[] = { make_shared_columns (16384, 16384, 0), ac_blob_new_copy (png->data, png->len),
                      ac_blob_new_copy (wide_gif, sizeof gif - 1) };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (AcBlob) file = files[i];
      g_autoptr (GError) error = NULL;

      g_assert_null (convert (file, NULL, AC_TYPE_FLAT, NULL, &error));
      g_assert_error (error, AC_ERROR, AC_ERROR_LIMIT);
    }

  g_autoptr (AcBlob) endless = make_shared_columns (16384, 1, 500000);
  g_autoptr (AcBlob) blank = make_shared_columns (3, 1, 0);

  g_assert_null (decode_patch (endless, NULL));
  g_assert_cmpstr (ac_test_describe (blank), ==, "... 0,0");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/picture-formats/every-index-and-a-hole", test_every_index_and_a_hole);
  g_test_add_func ("/picture-formats/tall", test_tall);
  g_test_add_func ("/picture-formats/sky-in-one-post", test_sky_in_one_post);
  g_test_add_func ("/picture-formats/raw-screens", test_raw_screens);
  g_test_add_func ("/picture-formats/random-pictures", test_random_pictures);
  g_test_add_func ("/picture-formats/flats", test_flats);
  g_test_add_func ("/picture-formats/structure-beats-size", test_structure_beats_size);
  g_test_add_func ("/picture-formats/every-kind-of-png", test_every_kind_of_png);
  g_test_add_func ("/picture-formats/damaged-png-rows", test_damaged_png_rows);
  g_test_add_func ("/picture-formats/only-grab-changes", test_only_grab_changes);
  g_test_add_func ("/picture-formats/matching", test_matching);
  g_test_add_func ("/picture-formats/transparent-colour", test_transparent_colour);
  g_test_add_func ("/picture-formats/no-palette", test_no_palette);
  g_test_add_func ("/picture-formats/other-formats", test_other_formats);
  g_test_add_func ("/picture-formats/jpeg-orientation", test_jpeg_orientation);
  g_test_add_func ("/picture-formats/jpeg-with-pixels-missing", test_jpeg_with_pixels_missing);
  g_test_add_func ("/picture-formats/cut-off", test_cut_off);
  g_test_add_func ("/picture-formats/enormous", test_enormous);
  return g_test_run ();
}
