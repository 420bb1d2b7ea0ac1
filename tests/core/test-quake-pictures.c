#include "ac-test-samples.h"
#include "ac-test.h"
#include "hooks/ac-stack.h"
#include "media/picture/ac-png.h"

static AcStack *
new_stack (void)
{
  g_autoptr (AcList) list = ac_test_list ("pak", NULL);

  ac_test_append (&list, "gfx/palette.lmp", ac_test_quake_palette ());
  return ac_stack_new_over (NULL, NULL, list);
}

static AcBlob *
convert (AcBlob *blob, const char *name, const char *to)
{
  g_autoptr (AcStack) stack = new_stack ();
  g_autoptr (GError) error = NULL;
  AcBlob *result = ac_convert_blob (blob, NULL, to, &(AcConvertOptions){ name, stack }, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (ac_blob_get_type (result)->mime, ==, to);
  return result;
}

/* The colours of a file, as ImageMagick reads them. */
static GBytes *
read_colours (const char *name)
{
  ac_test_output ("convert", name, "-depth", "8", "rgba:colours", NULL);
  return ac_test_read (ac_test_path ("colours"));
}

static void
check_round_trip (AcBlob *texture, const char *name, gsize header_size, guint8 last_alpha)
{
  g_autoptr (AcBlob) png = convert (texture, name, AC_TYPE_PNG);
  g_autoptr (AcBlob) back = convert (png, name, ac_blob_get_type (texture)->mime);
  g_autoptr (GBytes) colours = read_colours (ac_test_write_blob ("a.png", png));
  g_autoptr (GBytes) before = ac_blob_read_head (texture, header_size + 256, NULL);
  g_autoptr (GBytes) after = ac_blob_read_head (back, header_size + 256, NULL);
  const guint8 *rgba = g_bytes_get_data (colours, NULL);

  g_assert_cmpmem (rgba + 40, 4, "\12\365\5\377", 4);
  g_assert_cmpuint (rgba[1023], ==, last_alpha);
  g_assert_true (g_bytes_equal (before, after));
  g_assert_cmpuint (ac_blob_get_size (back), ==, header_size + 340);
}

static void
test_round_trip (void)
{
  g_autoptr (AcBlob) wal = ac_test_wal ();
  g_autoptr (AcBlob) wall = ac_test_miptex ("wall");
  g_autoptr (AcBlob) fence = ac_test_miptex ("{fence");

  check_round_trip (wal, "textures/e1u1/wall.png", 100, 0);
  check_round_trip (wall, "wall", 40, 255);
  check_round_trip (fence, "art/{fence.png", 40, 0);
}

static void
test_smaller_copies (void)
{
  g_autoptr (AcBlob) wall = ac_test_miptex ("wall");
  g_autoptr (AcBlob) wal = convert (wall, "wall", AC_TYPE_WAL);
  g_autoptr (GBytes) half = ac_blob_read_range (wal, 356, 8, NULL);
  const guint8 *indices = g_bytes_get_data (half, NULL);

  /* The first square holds 0, 1, 16 and 17. */
  for (guint i = 0; i < 8; i++)
    g_assert_cmpfloat_with_epsilon (indices[i], 8.5 + 2 * i, 1);
}

static void
test_refusals (void)
{
  g_autoptr (AcBlob) wal = ac_test_wal ();
  g_autoptr (AcBlob) part = ac_blob_new_range (wal, 0, 200);
  g_autoptr (AcBlob) odd = NULL;
  g_autoptr (AcStack) stack = new_stack ();
  AcConvertOptions options = { .stack = stack };
  g_autoptr (GError) error = NULL;

  g_assert_null (ac_convert_blob (wal, NULL, AC_TYPE_PNG, NULL, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_NO_PALETTE);
  g_clear_error (&error);
  g_assert_null (ac_convert_blob (part, NULL, AC_TYPE_PNG, &options, &error));
  g_assert_error (error, AC_ERROR, AC_ERROR_CORRUPT);
  g_clear_error (&error);

  ac_test_output ("convert", "-size", "24x16", "xc:red", "odd.png", NULL);
  odd = ac_blob_open (ac_test_path ("odd.png"), NULL);
  g_assert_null (ac_convert_blob (odd, NULL, AC_TYPE_MIPTEX, &options, &error));
  ac_assert_contains (error->message, "multiples of 16");
}

static void
assert_same_colours (AcBlob *blob, const char *name)
{
  g_autoptr (AcBlob) png = ac_convert_blob (blob, NULL, AC_TYPE_PNG, NULL, NULL);
  g_autoptr (GBytes) expected = read_colours (name);
  g_autoptr (GBytes) found = read_colours (ac_test_write_blob ("found.png", png));

  g_assert_true (g_bytes_equal (found, expected));
}

static void
test_own_palette (void)
{
  g_autoptr (AcBlob) png = NULL;
  g_autoptr (AcBlob) texture = NULL;

  ac_test_output ("convert", "rose:", "-resize", "16x16!", "PNG24:rose.png", NULL);
  png = ac_blob_open (ac_test_path ("rose.png"), NULL);
  texture = convert (png, "rose", AC_TYPE_HL_MIPTEX);
  assert_same_colours (texture, "rose.png");
}

static void
test_pcx (void)
{
  static const char *const kinds[][2] = { { "-type", "truecolor" },
                                          { "-colors", "200" },
                                          { "-alpha", "set" } };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autoptr (AcBlob) pcx = NULL;
      g_autoptr (AcBlob) part = NULL;
      g_autoptr (GError) error = NULL;

      ac_test_output ("convert", "rose:", "-crop", "33x20+0+0", kinds[i][0], kinds[i][1], "a.pcx",
                      NULL);
      pcx = ac_blob_open (ac_test_path ("a.pcx"), NULL);
      assert_same_colours (pcx, "a.pcx");

      part = ac_blob_new_range (pcx, 0, 300);
      g_assert_null (ac_convert_blob (part, NULL, AC_TYPE_PNG, NULL, &error));
      g_assert_error (error, AC_ERROR, AC_ERROR_CORRUPT);
    }
}

static void
test_pcx_planes (void)
{
  g_autoptr (AcBlob) pcx = ac_test_pcx ();
  g_autoptr (AcPicture) picture = ac_decode_blob (pcx, NULL, AC_TYPE_PIXELS, NULL, NULL);

  g_assert_cmpmem (picture->indices, ac_picture_count (picture), "\0\0\2\2\1\1\3\3\3\3\3\3\3\3\3\3",
                   16);
  g_assert_cmphex (ac_rgb (ac_picture_colour_at (picture, 4)), ==, 0x040506);
}

static void
test_damaged (void)
{
  g_autoptr (GPtrArray) samples = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_blob_unref);

  g_ptr_array_add (samples, ac_test_pcx ());
  g_ptr_array_add (samples, ac_test_wal ());
  g_ptr_array_add (samples, convert (samples->pdata[1], "a", AC_TYPE_HL_MIPTEX));

  for (guint i = 0; i < 1500; i++)
    {
      AcBlob *sample = samples->pdata[i % samples->len];
      g_autoptr (AcBlob) damaged = ac_test_damage (sample);
      g_autoptr (GError) error = NULL;
      g_autoptr (AcPicture) picture =
          ac_decode_blob (damaged, ac_blob_get_type (sample)->mime, AC_TYPE_PIXELS, NULL, &error);

      g_assert_true ((picture == NULL) == (error != NULL));
    }
}

/* Only a colour that is exactly one of the last 32 glows, in any of the four sizes. */
static void
test_glow (void)
{
  g_autoptr (AcStack) stack = new_stack ();
  const guint8 *colour = ac_stack_get_palette (stack, NULL) + 230 * 3;

  for (guint off = 0; off < 2; off++)
    {
      g_autoptr (AcPicture) picture = ac_picture_new_rgba (16, 16, NULL);
      g_autoptr (AcBlob) png = NULL;
      g_autoptr (AcBlob) texture = NULL;
      g_autoptr (GBytes) bytes = NULL;

      for (gsize at = 0; at < 256; at++)
        memcpy (picture->rgba + at * 4,
                (guint8[]){ colour[0], colour[1], colour[2] + off * 3, 255 }, 4);
      png = ac_png_encode (picture, TRUE);
      texture = convert (png, "wall", AC_TYPE_MIPTEX);
      bytes = ac_blob_read (texture, NULL);
      for (gsize at = 40; at < g_bytes_get_size (bytes); at++)
        g_assert_cmpuint (((const guint8 *) g_bytes_get_data (bytes, NULL))[at], ==,
                          off ? 223 : 230);
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/quake-pictures/round-trip", test_round_trip);
  g_test_add_func ("/quake-pictures/smaller-copies", test_smaller_copies);
  g_test_add_func ("/quake-pictures/glow", test_glow);
  g_test_add_func ("/quake-pictures/refusals", test_refusals);
  g_test_add_func ("/quake-pictures/own-palette", test_own_palette);
  g_test_add_func ("/quake-pictures/pcx", test_pcx);
  g_test_add_func ("/quake-pictures/pcx-planes", test_pcx_planes);
  g_test_add_func ("/quake-pictures/damaged", test_damaged);
  return g_test_run ();
}
