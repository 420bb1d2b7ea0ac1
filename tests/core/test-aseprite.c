/* Reading Aseprite files. */
#include "ac-test-aseprite.h"
#include "ac-test-picture.h"
#include "ac-test-samples.h"
#include "media/picture/ac-aseprite.h"
#include "media/picture/ac-blend.h"
#include "media/picture/ac-picture-hooks.h"
#include "media/picture/ac-png.h"

/* Takes over `blob`. */
static GPtrArray *
decode (AcBlob *blob, GArray **tags, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (blob, NULL);

  ac_blob_unref (blob);
  return ac_aseprite_decode (bytes, G_MAXUINT, tags, NULL, error);
}

static const char *
describe (GPtrArray *frames, guint number)
{
  g_autoptr (AcBlob) png = ac_png_encode (frames->pdata[number], FALSE);

  return ac_test_describe (png);
}

static void
assert_refused (AcTestAse *file, int code, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (decode (ac_test_ase_finish (file), NULL, &error));
  g_assert_error (error, AC_ERROR, code);
  ac_assert_contains (error->message, cause);
}

static void
test_layers_and_links (void)
{
  AcTestAse *file = ac_test_ase_new (3, 2, 8);
  g_autoptr (GPtrArray) frames = NULL;

  ac_test_ase_add_layer (file, (AcTestAseLayer){ "Under" });
  ac_test_ase_add_layer (file, (AcTestAseLayer){ "Over" });
  ac_test_ase_add_layer (file, (AcTestAseLayer){ "Guides", .is_hidden = TRUE, .type = 1 });
  ac_test_ase_add_layer (file, (AcTestAseLayer){ "Grid", .level = 1 });
  ac_test_ase_add_cel (file, 1, -1, 0, 3, 1, "z.b");
  ac_test_ase_add_cel (file, 0, 0, 0, 2, 2, "aaa.");
  ac_test_ase_add_cel (file, 3, 0, 0, 3, 2, "gggggg");
  ac_test_ase_add_frame (file);
  ac_test_ase_link_cel (file, 0, 0, 0, 0);
  ac_test_ase_add_cel (file, 1, 2, 1, 2, 2, "cccc");

  frames = decode (ac_test_ase_finish (file), NULL, NULL);
  g_assert_cmpuint (frames->len, ==, 2);
  g_assert_cmpstr (describe (frames, 0), ==, "ab.|a..");
  g_assert_cmpstr (describe (frames, 1), ==, "aa.|a.c");
}

static void
test_grey_and_opacity (void)
{
  AcTestAse *file = ac_test_ase_new (2, 1, 16);
  g_autoptr (GPtrArray) frames = NULL;

  ac_test_ase_add_layer (file, (AcTestAseLayer){ "Under" });
  ac_test_ase_add_layer (file, (AcTestAseLayer){ "Group", .type = 1, .fade = 204 });
  ac_test_ase_add_layer (file, (AcTestAseLayer){ "Over", .level = 1 });
  ac_test_ase_add_cel (file, 0, 0, 0, 1, 1, (guint8[]){ 100, 255 });
  ac_test_ase_add_cel (file, 2, 0, 0, 2, 1, (guint8[]){ 200, 255, 200, 255 });

  frames = decode (ac_test_ase_finish (file), NULL, NULL);
  g_assert_cmpmem (((AcPicture *) frames->pdata[0])->rgba, 8,
                   ((guint8[]){ 120, 120, 120, 255, 200, 200, 200, 51 }), 8);
}

static void
test_blends_match_imagemagick (void)
{
  static const char *const modes[AC_N_BLENDS] = {
    [AC_BLEND_NORMAL] = "Over",
    [AC_BLEND_MULTIPLY] = "Multiply",
    [AC_BLEND_SCREEN] = "Screen",
    [AC_BLEND_OVERLAY] = "Overlay",
    [AC_BLEND_DARKEN] = "Darken",
    [AC_BLEND_LIGHTEN] = "Lighten",
    [AC_BLEND_DODGE] = "ColorDodge",
    [AC_BLEND_BURN] = "ColorBurn",
    [AC_BLEND_HARD_LIGHT] = "HardLight",
    [AC_BLEND_SOFT_LIGHT] = "SoftLight",
    [AC_BLEND_DIFFERENCE] = "Difference",
    [AC_BLEND_EXCLUSION] = "Exclusion",
    [AC_BLEND_ADD] = "Plus",
    [AC_BLEND_SUBTRACT] = "MinusSrc",
    [AC_BLEND_DIVIDE] = "DivideSrc",
  };
  guint8 pixels[2][8 * 8 * 4];

  for (guint i = 0; i < sizeof pixels; i++)
    pixels[i % 2][i / 2] = i / 2 % 4 == 3 ? 255 : g_test_rand_int_range (1, 255);
  ac_test_write ("under.rgba", pixels[0], sizeof pixels[0]);
  ac_test_write ("over.rgba", pixels[1], sizeof pixels[1]);

  for (AcBlend mode = 0; mode < AC_N_BLENDS; mode++)
    if (modes[mode] != NULL)
      {
        AcTestAse *file = ac_test_ase_new (8, 8, 32);
        g_autoptr (GPtrArray) frames = NULL;
        g_autoptr (GBytes) expected = NULL;

        for (guint layer = 0; layer < 2; layer++)
          {
            ac_test_ase_add_layer (file, (AcTestAseLayer){ "", .blend = layer * mode });
            ac_test_ase_add_cel (file, layer, 0, 0, 8, 8, pixels[layer]);
          }
        frames = decode (ac_test_ase_finish (file), NULL, NULL);
        ac_test_output ("convert", "-size", "8x8", "-depth", "8", "under.rgba", "over.rgba",
                        "-alpha", "off", "-compose", modes[mode], "-composite", "both.rgb", NULL);
        expected = ac_test_read (ac_test_path ("both.rgb"));
        g_test_message ("%s", modes[mode]);
        for (guint i = 0; i < 8 * 8 * 3; i++)
          g_assert_cmpint (ABS (((AcPicture *) frames->pdata[0])->rgba[i / 3 * 4 + i % 3]
                                - ((const guint8 *) g_bytes_get_data (expected, NULL))[i]),
                           <=, 2);
      }
}

static void
test_tags (void)
{
  static const char *const played[] = { "123", "321", "1232" };
  AcTestAse *file = ac_test_ase_new (1, 1, 32);
  g_autoptr (GArray) tags = NULL;

  for (guint way = 0; way < 3; way++)
    ac_test_ase_add_tag (file, "wälk", 1, 3, way);
  for (guint i = 0; i < 4; i++)
    ac_test_ase_add_frame (file);
  g_ptr_array_unref (decode (ac_test_ase_finish (file), &tags, NULL));

  for (guint way = 0; way < 3; way++)
    {
      const AcFrameTag *tag = &g_array_index (tags, AcFrameTag, way);

      g_assert_cmpstr (tag->name, ==, "wälk");
      g_assert_cmpuint (tag->frames->len, ==, strlen (played[way]));
      for (guint i = 0; i < tag->frames->len; i++)
        g_assert_cmpuint (g_array_index (tag->frames, guint, i), ==, played[way][i] - '0');
    }
}

static void
test_refusals (void)
{
  AcTestAse *file = ac_test_ase_new (1, 1, 32);

  ac_test_ase_add_layer (file, (AcTestAseLayer){ "Old", .is_hidden = TRUE, .type = 2 });
  ac_test_ase_add_layer (file, (AcTestAseLayer){ "Ground", .type = 2 });
  assert_refused (file, AC_ERROR_UNSUPPORTED, "“Ground” is a tilemap");

  file = ac_test_ase_new (1, 1, 32);
  ac_test_ase_add_layer (file, (AcTestAseLayer){ "" });
  ac_test_ase_link_cel (file, 0, 0, 0, 0);
  assert_refused (file, AC_ERROR_CORRUPT, "damaged");
}

static void
test_limits (void)
{
  AcTestAse *file = ac_test_ase_new (1, 1, 32);

  for (guint i = 0; i <= AC_ASEPRITE_MAX_LAYERS; i++)
    ac_test_ase_add_layer (file, (AcTestAseLayer){ "" });
  assert_refused (file, AC_ERROR_LIMIT, "1024 layers");

  file = ac_test_ase_new (1, 1, 32);
  for (guint i = 0; i <= AC_ASEPRITE_MAX_DEPTH + 1; i++)
    ac_test_ase_add_layer (file, (AcTestAseLayer){ "", .type = 1, .level = i });
  assert_refused (file, AC_ERROR_LIMIT, "8 deep");

  file = ac_test_ase_new (1, 1, 32);
  for (guint i = 0; i < AC_MAX_FRAMES; i++)
    ac_test_ase_add_frame (file);
  assert_refused (file, AC_ERROR_LIMIT, "1024 frames");

  file = ac_test_ase_new (8192, 4096, 32);
  ac_test_ase_add_frame (file);
  assert_refused (file, AC_ERROR_LIMIT, "pixels");
}

static void
test_damage (void)
{
  g_autoptr (AcBlob) whole = ac_test_ase_character ();

  for (guint i = 0; i < 300; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GPtrArray) frames = decode (ac_test_damage (whole), NULL, &error);

      g_assert_true ((frames == NULL) == (error != NULL));
    }
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/aseprite/layers-and-links", test_layers_and_links);
  g_test_add_func ("/aseprite/grey-and-opacity", test_grey_and_opacity);
  g_test_add_func ("/aseprite/blends-match-imagemagick", test_blends_match_imagemagick);
  g_test_add_func ("/aseprite/tags", test_tags);
  g_test_add_func ("/aseprite/refusals", test_refusals);
  g_test_add_func ("/aseprite/limits", test_limits);
  g_test_add_func ("/aseprite/damage", test_damage);
  return g_test_run ();
}
