#include "media/mesh/ac-mesh-hooks.h"

#include "hooks/ac-hooks.h"
#include "media/mesh/ac-mesh-render.h"

#include <glib/gi18n-lib.h>

#define PICTURE_SIDE 512

static AcResource *
decode (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (input->blob, error);
  AcMesh *mesh;

  if (bytes == NULL)
    return NULL;

  if (g_str_equal (input->type, AC_TYPE_MD3))
    mesh = ac_md3_read (bytes, error);
  else if (g_str_equal (input->type, AC_TYPE_MD2))
    mesh = ac_md2_read (bytes, error);
  else
    mesh = ac_3ds_read (bytes, error);
  return mesh != NULL ? ac_resource_new_object (AC_TYPE_MESH, mesh, (GDestroyNotify) ac_mesh_unref)
                      : NULL;
}

static gboolean
get_frame (const AcMesh *mesh, const AcConvertOptions *options, guint *frame, GError **error)
{
  guint32 number = 1;

  if (options->parameters != NULL)
    g_variant_lookup (options->parameters, "frame", "u", &number);
  *frame = number - 1;
  return *frame < mesh->frames->len
         || ac_fail (error, AC_ERROR_INVALID,
                     _ ("There is no frame %u: the model’s frames are 1 to %u"), number,
                     mesh->frames->len);
}

static AcResource *
write_obj (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  guint frame;

  return get_frame (input->object, options, &frame, error)
             ? ac_resource_new (AC_TYPE_OBJ, ac_mesh_to_obj (input->object, frame))
             : NULL;
}

static AcResource *
draw (const AcResource *input, const AcConvertOptions *options, GError **error)
{
  AcMeshView view = AC_MESH_VIEW_INIT;
  g_autoptr (GPtrArray) skins = NULL;
  AcPicture *picture;

  if (!get_frame (input->object, options, &view.frame, error))
    return NULL;

  skins = ac_mesh_find_skins (input->object, options->stack, options->name, options->cancellable);
  picture = ac_mesh_render (input->object, skins, &view, PICTURE_SIDE, PICTURE_SIDE,
                            options->cancellable, error);
  return ac_picture_to_resource (picture);
}

AcBlob *
ac_model_export (AcBlob *blob, guint frame, const char *type, AcConvertOptions options,
                 GError **error)
{
  g_autoptr (GVariant) parameters =
      g_variant_ref_sink (g_variant_new_parsed ("{'frame': <%u>}", frame));
  g_autoptr (AcResource) mesh =
      ac_resource_new_object (AC_TYPE_MESH, NULL, (GDestroyNotify) ac_mesh_unref);
  g_autoptr (AcResource) result = NULL;

  options.parameters = parameters;
  mesh->object = ac_decode_blob (blob, NULL, AC_TYPE_MESH, &options, error);
  if (mesh->object != NULL)
    result = ac_convert (mesh, type, &options, error);
  return result != NULL ? g_steal_pointer (&result->blob) : NULL;
}

static const AcType types[] = {
  { AC_TYPE_MD3, "MD3", "md3", AC_KIND_MODEL, ac_md3_probe },
  { AC_TYPE_MD2, "MD2", "md2", AC_KIND_MODEL, ac_md2_probe },
  { AC_TYPE_3DS, "3DS", "3ds", AC_KIND_MODEL, ac_3ds_probe },
  { AC_TYPE_OBJ, "OBJ", "obj", AC_KIND_TEXT },
};

static const AcConverter converters[] = {
  { "read-md3", AC_TYPE_MD3, AC_TYPE_MESH, decode },
  { "read-md2", AC_TYPE_MD2, AC_TYPE_MESH, decode },
  { "read-3ds", AC_TYPE_3DS, AC_TYPE_MESH, decode },
  { "write-obj", AC_TYPE_MESH, AC_TYPE_OBJ, write_obj },
  { "draw-model", AC_TYPE_MESH, AC_TYPE_PIXELS, draw },
};

void
ac_mesh_add_hooks (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    ac_hooks_add_type (&types[i], AC_HOOK_BUILT_IN);
  for (guint i = 0; i < G_N_ELEMENTS (converters); i++)
    ac_hooks_add_converter (&converters[i], AC_HOOK_BUILT_IN);
}
