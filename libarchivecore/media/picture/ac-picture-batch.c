#include "media/picture/ac-picture-batch.h"

#include "media/picture/ac-flat.h"
#include "media/picture/ac-png.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AcBlob *blob;
  const char *refusal;
} Outcome;

typedef struct
{
  AcPictureBatch *batch;
  const AcPictureOperation *operation;
  Outcome *outcomes;
  AcList *trial; /* for a conversion whose result depends on the place */
} Run;

/* A floating a{sv} for AcConvertOptions. */
static GVariant *
to_parameters (const AcPictureConversion *conversion)
{
  GVariantDict parameters;

  g_variant_dict_init (&parameters, NULL);
  if (conversion->colours != AC_COLOURS_KEEP)
    g_variant_dict_insert (&parameters, "colours", "s",
                           conversion->colours == AC_COLOURS_TRUE ? "true" : "paletted");
  if (conversion->has_transparent)
    g_variant_dict_insert (&parameters, "transparent", "u", conversion->transparent);
  if (conversion->matching.dithers)
    g_variant_dict_insert (&parameters, "dither", "b", TRUE);
  if (conversion->matching.avoids)
    g_variant_dict_insert (&parameters, "avoid", "(yy)", conversion->matching.first,
                           conversion->matching.last);
  return g_variant_dict_end (&parameters);
}

static gboolean
same_pixels (const AcPicture *a, const AcPicture *b)
{
  if (a->width != b->width || a->height != b->height
      || (a->indices == NULL) != (b->indices == NULL))
    return FALSE;
  for (gsize at = 0, count = ac_picture_count (a); at < count; at++)
    {
      guint8 alpha = ac_picture_alpha_at (a, at);

      if (alpha != ac_picture_alpha_at (b, at))
        return FALSE;
      if (alpha != 0
          && (ac_rgb (ac_picture_colour_at (a, at)) != ac_rgb (ac_picture_colour_at (b, at))
              || (a->indices != NULL && a->indices[at] != b->indices[at])))
        return FALSE;
    }
  return TRUE;
}

static AcBlob *
encode (const AcPictureContext *context, AcPicture *picture, const AcPictureConversion *conversion,
        GError **error)
{
  g_autoptr (GVariant) parameters = g_variant_ref_sink (to_parameters (conversion));
  AcConvertOptions options = { .stack = context->stack, .parameters = parameters };
  g_autoptr (AcResource) pixels = ac_picture_to_resource (ac_picture_ref (picture));
  g_autoptr (AcResource) encoded = ac_convert (pixels, conversion->type, &options, error);

  return encoded != NULL ? ac_blob_ref (encoded->blob) : NULL;
}

/* Whether encoding gave nothing but other bytes for the same picture. */
static gboolean
is_rewrite (const AcPictureContext *context, AcBlob *blob, const AcPicture *picture,
            AcBlob *converted, const char *mime)
{
  if (ac_png_is_paletted (blob) != ac_png_is_paletted (converted))
    return FALSE;

  g_autoptr (AcPicture) after = ac_picture_load (context, converted, mime, NULL);

  return after != NULL && same_pixels (picture, after);
}

/* Converts content of type `mime`. Gives `blob` again if it already is what is asked for. */
static AcBlob *
convert (const AcPictureContext *context, AcBlob *blob, const char *mime,
         const AcPictureConversion *conversion, GError **error)
{
  gboolean same_type = g_str_equal (mime, conversion->type);

  if (same_type && !conversion->has_transparent && !conversion->matching.avoids
      && (conversion->colours == AC_COLOURS_KEEP || !g_str_equal (mime, AC_TYPE_PNG)))
    return ac_blob_ref (blob);

  g_autoptr (AcPicture) picture = ac_picture_load (context, blob, mime, error);
  g_autoptr (AcBlob) converted =
      picture != NULL ? encode (context, picture, conversion, error) : NULL;

  if (converted != NULL && same_type && is_rewrite (context, blob, picture, converted, mime))
    return ac_blob_ref (blob);
  return g_steal_pointer (&converted);
}

/* Why a type cannot take the operation, or NULL if it can. */
static const char *
find_refusal (AcPictureVerb verb, const char *mime)
{
  if (verb == AC_PICTURES_CONVERT || verb == AC_PICTURES_RECOLOUR || ac_type_holds_offsets (mime))
    return NULL;
  if (!g_str_equal (mime, AC_TYPE_FLAT))
    return _ ("This kind of picture is only read: convert it to PNG first");
  return verb == AC_PICTURES_ALIGN || verb == AC_PICTURES_CROP || verb == AC_PICTURES_RESIZE
             ? _ ("A raw flat has a fixed shape and no offsets")
             : NULL;
}

static AcBlob *
align (const AcPictureContext *context, const AcPictureOperation *operation, AcBlob *blob,
       GError **error)
{
  AcGeometry geometry;

  if (!ac_offsets_read (blob, &geometry, error))
    return NULL;
  return ac_offsets_write (
      blob, ac_offsets_align (&geometry, operation->align, operation->offsets, context->floor_lift),
      error);
}

AcBlob *
ac_picture_recolour (const AcPictureContext *context, AcBlob *blob, const char *mime,
                     const guint8 *old_palette, AcMatching matching, GError **error)
{
  gboolean is_flat = g_str_equal (mime, AC_TYPE_FLAT);
  g_autoptr (AcPicture) before = NULL;
  g_autoptr (AcPicture) after = NULL;
  const guint8 *palette;

  if (!is_flat && !g_str_equal (mime, AC_TYPE_PATCH))
    return ac_blob_ref (blob);
  if ((palette = ac_stack_get_palette (context->stack, error)) == NULL
      || (before = ac_picture_load (context, blob, mime, error)) == NULL)
    return NULL;

  memcpy (before->palette, old_palette, AC_PALETTE_SIZE);
  /* A Doom picture may be a patch of a texture that is used as a flat. */
  matching.hole = context->naming->flat_hole;
  if ((after = ac_picture_match_with (before, palette, matching, error)) == NULL)
    return NULL;
  memcpy (before->palette, palette, AC_PALETTE_SIZE);
  return same_pixels (before, after) ? ac_blob_ref (blob)
                                     : ac_picture_store (context, after, blob, mime, error);
}

static AcPicture *
replace_colour (const AcPictureContext *context, const AcPictureOperation *operation,
                AcPicture *picture)
{
  g_autoptr (AcPixels) pixels =
      ac_pixels_new (picture, ac_stack_get_palette (context->stack, NULL));

  ac_pixels_replace (pixels, operation->old_ink, operation->ink);
  return ac_picture_ref (pixels->picture);
}

static AcPicture *
edit_picture (const AcPictureContext *context, const AcPictureOperation *operation,
              AcPicture *picture, GError **error)
{
  if (operation->verb == AC_PICTURES_REPLACE)
    return replace_colour (context, operation, picture);
  if (operation->verb == AC_PICTURES_RESIZE)
    return ac_picture_resize_canvas (picture, operation->size, error);
  if (operation->verb == AC_PICTURES_CROP)
    return ac_picture_crop (picture);
  if (operation->verb == AC_PICTURES_TURN)
    return ac_picture_turn (picture, operation->turn);

  gboolean bare_indices = picture->indices != NULL && picture->n_colours == 0;
  const guint8 *palette =
      bare_indices ? picture->palette : ac_stack_get_palette (context->stack, error);

  return palette != NULL ? ac_picture_remap (picture, operation->remap, palette) : NULL;
}

/* The new content, or `blob` again. */
static AcBlob *
apply (const AcPictureContext *context, const AcPictureOperation *operation, AcBlob *blob,
       const char *mime, GError **error)
{
  if (operation->verb == AC_PICTURES_CONVERT)
    return convert (context, blob, mime, &operation->conversion, error);
  if (operation->verb == AC_PICTURES_ALIGN)
    return align (context, operation, blob, error);
  if (operation->verb == AC_PICTURES_RECOLOUR)
    return ac_picture_recolour (context, blob, mime, operation->old_palette, operation->matching,
                                error);

  g_autoptr (AcPicture) before = ac_picture_load (context, blob, mime, error);
  g_autoptr (AcPicture) after =
      before != NULL ? edit_picture (context, operation, before, error) : NULL;

  if (after == NULL)
    return NULL;
  if (!same_pixels (before, after))
    return ac_picture_store (context, after, blob, mime, error);
  if (before->offsets.left != after->offsets.left || before->offsets.top != after->offsets.top)
    return ac_offsets_write (blob, after->offsets, error);
  return ac_blob_ref (blob);
}

/* Why the game would misread the lump at `index` of a trial list as `type`, or NULL. */
static const char *
find_misreading (const AcNaming *naming, AcList *trial, guint index, const char *type)
{
  gboolean to_flat = g_str_equal (type, AC_TYPE_FLAT);

  if (trial == NULL || g_str_equal (naming->type_of (trial, index)->mime, AC_TYPE_FLAT) == to_flat)
    return NULL;
  return to_flat ? _ ("The game reads a raw flat only among the flats: move it there first")
                 : _ ("The game misreads a Doom picture among the flats: move it out, or use PNG");
}

/* Among the flats, a game misreads the other raw shapes. */
static gboolean
check_flat (const Run *run, const AcEntry *entry, const char *mime, GError **error)
{
  g_autoptr (AcPicture) picture = NULL;

  if (run->trial == NULL || !g_str_equal (run->operation->conversion.type, AC_TYPE_FLAT)
      || g_str_equal (mime, AC_TYPE_FLAT) || ac_flat_is_fade_mask (entry->name))
    return TRUE;
  picture = ac_picture_load (&run->batch->context, entry->blob, mime, error);
  return picture != NULL && ac_flat_check_shape (picture, TRUE, error);
}

static gboolean
run_one (guint i, gpointer data, GError **error)
{
  Run *run = data;
  AcPictureBatch *batch = run->batch;
  guint index = ac_selection_at (batch->selection, i);
  AcEntry *entry = batch->list->entries[index];
  const AcType *type = batch->context.naming->type_of (batch->list, index);
  Outcome *outcome = &run->outcomes[i];

  if (!ac_type_is_picture (type))
    return TRUE;
  if ((outcome->refusal = find_refusal (run->operation->verb, type->mime)) != NULL
      || (run->trial != NULL
          && (outcome->refusal = find_misreading (batch->context.naming, run->trial, index,
                                                  run->operation->conversion.type))
                 != NULL))
    return TRUE;

  if (check_flat (run, entry, type->mime, error))
    outcome->blob = apply (&batch->context, run->operation, entry->blob, type->mime, error);
  return outcome->blob != NULL || ac_fail_at (error, entry->name);
}

static gboolean
has_picture_extension (const char *name)
{
  static const char *const extensions[] = { "png", "lmp", "raw", "gif", "jpg", "jpeg",
                                            "bmp", "tga", "pcx", "wal", "mip" };

  for (guint i = 0; i < G_N_ELEMENTS (extensions); i++)
    if (ac_name_has_extension (name, extensions[i]))
      return TRUE;
  return FALSE;
}

/* `taken` holds the names that this run has given out. */
static void
follow_type (AcEdit *edit, AcList *list, guint index, const char *mime, GHashTable *taken)
{
  const char *name = list->entries[index]->name, *extension = ac_type_find (mime)->extension;
  gboolean bare = strchr (ac_name_base (name), '.') == NULL;

  if (ac_name_has_extension (name, extension)
      || !(bare ? g_str_equal (mime, AC_TYPE_PNG) : has_picture_extension (name)))
    return;

  g_autofree char *renamed = ac_name_with_extension (name, extension);

  if (ac_list_find_name (list, renamed) == AC_NONE && g_hash_table_add (taken, g_strdup (renamed)))
    ac_edit_rename (edit, index, renamed);
}

/* The list with the pictures named for `type`, and holding bytes that nothing but a place can make
 * a flat of. NULL if `type` is read alike everywhere. */
static AcList *
make_trial (const AcPictureBatch *batch, const char *type)
{
  if (!g_str_equal (type, AC_TYPE_FLAT) && !g_str_equal (type, AC_TYPE_PATCH))
    return NULL;

  g_autoptr (AcBlob) plain = ac_blob_new_take (g_strnfill (64 * 64, '\x01'), 64 * 64);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (AcEdit) edit = ac_edit_new (batch->list);

  for (guint i = 0; i < batch->selection->len; i++)
    {
      guint index = ac_selection_at (batch->selection, i);

      ac_edit_set_blob (edit, index, plain);
      if (ac_list_has_folders (batch->list))
        follow_type (edit, batch->list, index, type, taken);
    }
  return ac_edit_finish (edit);
}

const char *
ac_pictures_review_conversion (const AcPictureBatch *batch, const char *type)
{
  const AcNaming *naming = batch->context.naming;
  g_autoptr (AcList) trial = make_trial (batch, type);
  const char *reason = NULL;

  for (guint i = 0; i < batch->selection->len && trial != NULL && reason == NULL; i++)
    if (ac_type_is_picture (naming->type_of (batch->list, ac_selection_at (batch->selection, i))))
      reason = find_misreading (naming, trial, ac_selection_at (batch->selection, i), type);
  return reason;
}

static AcList *
gather (const Run *run, GError **error)
{
  AcPictureBatch *batch = run->batch;
  g_autoptr (AcEdit) edit = ac_edit_new (batch->list);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *last_refusal = NULL;
  gboolean applied = FALSE;

  for (guint i = 0; i < batch->selection->len; i++)
    {
      const Outcome *outcome = &run->outcomes[i];
      guint index = ac_selection_at (batch->selection, i);

      if (outcome->refusal != NULL)
        {
          g_autofree char *name = ac_name_to_display (batch->list->entries[index]->name);

          g_free (last_refusal);
          last_refusal = g_strdup_printf ("%s: %s", name, outcome->refusal);
          if (batch->skipped != NULL)
            g_ptr_array_add (batch->skipped, g_strdup (last_refusal));
        }

      applied |= outcome->blob != NULL;
      if (outcome->blob == NULL || outcome->blob == batch->list->entries[index]->blob)
        continue;
      batch->n_changed++;
      ac_edit_set_blob (edit, index, outcome->blob);
      if (run->operation->verb == AC_PICTURES_CONVERT && ac_list_has_folders (batch->list))
        follow_type (edit, batch->list, index, run->operation->conversion.type, taken);
    }

  if (!applied)
    {
      ac_fail (error, AC_ERROR_INVALID, "%s",
               last_refusal != NULL ? last_refusal : _ ("None of these lumps is a picture"));
      return NULL;
    }
  return batch->n_changed > 0 ? ac_edit_finish (edit) : ac_list_ref (batch->list);
}

AcList *
ac_pictures_apply (AcPictureBatch *batch, const AcPictureOperation *operation, GError **error)
{
  guint count = batch->selection->len;
  g_autofree Outcome *outcomes = g_new0 (Outcome, count + 1);
  g_autoptr (AcList) trial = operation->verb == AC_PICTURES_CONVERT && !batch->ignores_places
                                 ? make_trial (batch, operation->conversion.type)
                                 : NULL;
  Run run = { batch, operation, outcomes, trial };

  batch->n_changed = 0;

  AcList *result = ac_work_for_each (count, run_one, &run, batch->cancellable, error)
                       ? gather (&run, error)
                       : NULL;

  for (guint i = 0; i < count; i++)
    g_clear_pointer (&outcomes[i].blob, ac_blob_unref);
  return result;
}
