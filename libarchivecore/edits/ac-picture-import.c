#include "edits/ac-picture-import.h"

#include "game/ac-names.h"
#include "media/picture/ac-flat.h"
#include "model/ac-edit.h"

static gboolean
has_flat_shape (const AcPictureContext *context, AcList *list, guint index)
{
  g_autoptr (AcPicture) picture = ac_picture_load_lump (context, list, index, NULL);

  return picture != NULL && ac_flat_get_side (ac_picture_count (picture)) == picture->width;
}

/* Converts those of the imported pictures for which `type` is the right one. */
static AcList *
convert_share (AcPictureBatch batch, const char **types, const char *type,
               AcPictureConversion conversion, GError **error)
{
  g_autoptr (GArray) share = ac_selection_new ();

  for (guint i = 0; i < batch.selection->len; i++)
    if (g_strcmp0 (types[i], type) == 0)
      g_array_append_val (share, ac_selection_at (batch.selection, i));
  if (share->len == 0)
    return ac_list_ref (batch.list);

  batch.selection = share;
  if (!g_str_equal (type, conversion.type))
    conversion.colours = AC_COLOURS_PALETTED;
  conversion.type = type;
  return ac_pictures_apply (&batch, &(AcPictureOperation){ AC_PICTURES_CONVERT, conversion },
                            error);
}

static const char *
choose_type (const AcPictureContext *context, AcList *list, guint index, const char *wanted)
{
  if (!ac_type_is_picture (context->naming->type_of (list, index)))
    return NULL;
  if (g_str_equal (wanted, AC_TYPE_PNG))
    return AC_TYPE_PNG;
  if (ac_names (list)->names[index].place != AC_SECTION_FLATS)
    return AC_TYPE_PATCH;
  return has_flat_shape (context, list, index) ? AC_TYPE_FLAT : AC_TYPE_PNG;
}

static AcList *
convert_imported (AcPictureBatch batch, const AcPictureConversion *conversion, GError **error)
{
  static const char *const targets[] = { AC_TYPE_PNG, AC_TYPE_PATCH, AC_TYPE_FLAT };
  g_autofree const char **types = g_new0 (const char *, batch.selection->len + 1);
  AcList *list = ac_list_ref (batch.list);

  for (guint i = 0; i < batch.selection->len; i++)
    types[i] =
        choose_type (&batch.context, list, ac_selection_at (batch.selection, i), conversion->type);
  for (guint i = 0; i < G_N_ELEMENTS (targets) && list != NULL; i++)
    {
      g_autoptr (AcList) so_far = list;

      batch.list = so_far;
      list = convert_share (batch, types, targets[i], *conversion, error);
    }
  return list;
}

static AcList *
carry_offsets (AcList *before, AcList *list, GArray *imported)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  gboolean changed = FALSE;

  for (guint i = 0; i < imported->len; i++)
    {
      guint index = ac_selection_at (imported, i),
            old = ac_list_find_id (before, list->entries[index]->id);
      g_autoptr (AcBlob) kept = old != AC_NONE ? ac_offsets_carry_over (before->entries[old]->blob,
                                                                        list->entries[index]->blob)
                                               : NULL;

      if (kept == NULL || kept == list->entries[index]->blob)
        continue;
      ac_edit_set_blob (edit, index, kept);
      changed = TRUE;
    }
  return changed ? ac_edit_finish (edit) : ac_list_ref (list);
}

AcList *
ac_game_finish_picture_import (const AcGame *game, AcStack *base, AcList *before, AcList *list,
                               GArray *imported, const AcPictureConversion *conversion,
                               GCancellable *cancellable, GError **error)
{
  /* The import may have brought the palette with it. */
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, base, list);
  AcPictureBatch batch = { ac_game_get_picture_context (game, stack), list, imported, cancellable,
                           .ignores_places = TRUE };
  g_autoptr (AcList) converted =
      conversion != NULL ? convert_imported (batch, conversion, error) : ac_list_ref (list);

  return converted != NULL ? carry_offsets (before, converted, imported) : NULL;
}
