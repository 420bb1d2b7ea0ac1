#include "ac-test-samples.h"
#include "ac-test.h"
#include "media/mesh/ac-mesh-render.h"

#define TRIANGLE(top) "v 0 0 0\nv 0 0 -2\nv 0 " top " 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"

static AcBlob *(*const makers[]) (void) = { ac_test_md3, ac_test_md2, ac_test_3ds };

static void
assert_obj (AcBlob *model, guint frame, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AcBlob) obj =
      ac_model_export (model, frame, AC_TYPE_OBJ, (AcConvertOptions){ 0 }, &error);
  g_autoptr (AcList) list = ac_test_list ("wad", NULL);

  g_assert_no_error (error);
  ac_test_append (&list, "OBJ", g_steal_pointer (&obj));
  ac_assert_contains (ac_test_text (list, "OBJ"), expected);
}

static void
test_obj (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (makers); i++)
    {
      g_autoptr (AcBlob) model = makers[i]();
      g_autoptr (GError) error = NULL;

      g_assert_cmpint (ac_blob_get_type (model)->kind, ==, AC_KIND_MODEL);
      assert_obj (model, 1, TRIANGLE ("2"));
      if (makers[i] != ac_test_3ds)
        assert_obj (model, 2, TRIANGLE ("1"));

      g_assert_null (ac_model_export (model, 3, AC_TYPE_OBJ, (AcConvertOptions){ 0 }, &error));
      g_assert_error (error, AC_ERROR, AC_ERROR_INVALID);
    }
}

static void
test_cut_off (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (makers); i++)
    {
      g_autoptr (AcBlob) model = makers[i]();

      for (guint64 size = 16; size < ac_blob_get_size (model); size++)
        {
          g_autoptr (AcBlob) part = ac_blob_new_range (model, 0, size);
          g_autoptr (GError) error = NULL;

          g_assert_null (ac_convert_blob (part, NULL, AC_TYPE_OBJ, NULL, &error));
          g_assert_error (error, AC_ERROR, AC_ERROR_CORRUPT);
        }
    }
}

static void
test_damaged (void)
{
  for (guint i = 0; i < 1500; i++)
    {
      g_autoptr (AcBlob) model = makers[i % G_N_ELEMENTS (makers)]();
      g_autoptr (AcBlob) damaged = ac_test_damage (model);
      g_autoptr (GError) error = NULL;
      g_autoptr (AcMesh) mesh = ac_decode_blob (damaged, NULL, AC_TYPE_MESH, NULL, &error);
      g_autoptr (AcPicture) picture = NULL;
      AcMeshView view = AC_MESH_VIEW_INIT;

      if (mesh != NULL)
        {
          view.frame = mesh->frames->len - 1;
          picture = ac_mesh_render (mesh, NULL, &view, 16, 16, NULL, &error);
        }
      g_assert_true ((picture == NULL) == (error != NULL));
    }
}

static guint8
alpha_at (AcMesh *mesh, AcMeshView view, guint x, guint y)
{
  g_autoptr (AcPicture) picture = ac_mesh_render (mesh, NULL, &view, 100, 100, NULL, NULL);

  return ac_picture_alpha_at (picture, y * 100 + x);
}

static void
test_render (void)
{
  g_autoptr (AcBlob) model = ac_test_md3 ();
  g_autoptr (AcMesh) mesh = ac_decode_blob (model, NULL, AC_TYPE_MESH, NULL, NULL);

  /* From the front the right angle is at the bottom left, and from behind at the bottom right. */
  g_assert_cmpuint (alpha_at (mesh, (AcMeshView){ .zoom = 1 }, 22, 35), ==, 255);
  g_assert_cmpuint (alpha_at (mesh, (AcMeshView){ .zoom = 1 }, 78, 35), ==, 0);
  g_assert_cmpuint (alpha_at (mesh, (AcMeshView){ .yaw = 180, .zoom = 1 }, 78, 35), ==, 255);
  g_assert_cmpuint (alpha_at (mesh, (AcMeshView){ .frame = 1, .zoom = 1 }, 22, 35), ==, 0);
}

static void
test_lump (void)
{
  g_autoptr (AcList) list = ac_test_list ("zip", NULL);

  ac_test_output ("convert", "-size", "2x2", "xc:red", "PNG24:red.png", NULL);
  ac_test_append (&list, "a.md3", ac_test_md3 ());
  ac_test_append (&list, "skins/sail.png", ac_blob_open (ac_test_path ("red.png"), NULL));
  ac_test_save (list, "a.pk3");

  ac_test_output ("lump", "model", "export", "a.pk3", "a.md3", "a.obj", "--frame", "2", NULL);
  ac_assert_contains (ac_test_output ("cat", "a.obj", NULL), "o sail\n" TRIANGLE ("1"));
  ac_test_output ("lump", "model", "export", "a.pk3", "a.md3", "a.png", NULL);
  g_assert_cmpstr (ac_test_output ("convert", "a.png", "-format",
                                   "%[fx:p{200,320}.r>0.4] %[fx:p{200,320}.b]", "info:", NULL),
                   ==, "1 0");
}

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/mesh/obj", test_obj);
  g_test_add_func ("/mesh/cut-off", test_cut_off);
  g_test_add_func ("/mesh/damaged", test_damaged);
  g_test_add_func ("/mesh/render", test_render);
  g_test_add_func ("/mesh/lump", test_lump);
  return g_test_run ();
}
