#include "media/picture/ac-sheet.h"

#include "media/picture/ac-picture-hooks.h"
#include "model/ac-blob.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Takes over `decoded`, which are all of one size and kind, or NULL. */
static gboolean
lay_out_frames (AcSheet *self, GPtrArray *decoded, GError **error)
{
  g_autoptr (GPtrArray) frames = decoded;
  const AcPicture *first = frames != NULL && frames->len > 0 ? frames->pdata[0] : NULL;
  guint columns;

  if (first == NULL || (frames->len == 1 && (self->tags == NULL || self->tags->len == 0)))
    return frames != NULL;

  columns = (guint) ceil (sqrt (frames->len));
  self->n_frames = frames->len;
  self->frame_width = first->width;
  self->frame_height = first->height;
  ac_picture_unref (self->picture);
  self->picture = ac_picture_new_like (
      first, columns * first->width, (frames->len + columns - 1) / columns * first->height, error);
  if (self->picture == NULL)
    {
      g_prefix_error (error, _ ("With all %u frames side by side: "), frames->len);
      return FALSE;
    }

  for (guint i = 0; i < frames->len; i++)
    ac_picture_paste_at (self->picture, frames->pdata[i], i % columns * first->width,
                         i / columns * first->height, FALSE);
  return TRUE;
}

/* Replaces the first frame, which `self` holds, with all of them. */
static gboolean
read_frames (AcSheet *self, AcBlob *blob, GCancellable *cancellable, GError **error)
{
  AcConvertOptions options = { .cancellable = cancellable };
  const char *mime = ac_blob_get_type (blob)->mime;
  g_autoptr (GBytes) bytes = NULL;

  if (g_str_equal (mime, AC_TYPE_GIF))
    return lay_out_frames (self, ac_decode_blob (blob, NULL, AC_TYPE_FRAMES, &options, error),
                           error);
  if (!g_str_equal (mime, AC_TYPE_ASEPRITE))
    return TRUE;
  return (bytes = ac_blob_read (blob, error)) != NULL
         && lay_out_frames (
             self, ac_aseprite_decode (bytes, G_MAXUINT, &self->tags, cancellable, error), error);
}

AcSheet *
ac_sheet_load (const AcPictureContext *context, AcBlob *blob, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (AcSheet) self = g_atomic_rc_box_new0 (AcSheet);
  const AcType *type = ac_blob_get_type (blob);

  if (!ac_type_is_picture (type))
    {
      ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("This is not a picture"));
      return NULL;
    }

  self->picture = ac_picture_load (context, blob, NULL, error);
  if (self->picture == NULL)
    return NULL;
  /* The greys that stand in for unknown colours must not end up in a sprite. */
  if (self->picture->indices != NULL && self->picture->n_colours == 0
      && ac_stack_get_palette (context->stack, error) == NULL)
    return NULL;
  if (!read_frames (self, blob, cancellable, error))
    return NULL;
  if (self->n_frames == 0)
    self->key = ac_sheet_key_read (self->picture, &self->key_error);
  return g_steal_pointer (&self);
}

AcSheet *
ac_sheet_ref (AcSheet *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_sheet (gpointer data)
{
  AcSheet *self = data;

  g_clear_pointer (&self->picture, ac_picture_unref);
  g_clear_pointer (&self->tags, g_array_unref);
  g_clear_pointer (&self->key, ac_sheet_key_free);
  g_clear_error (&self->key_error);
}

void
ac_sheet_unref (AcSheet *self)
{
  g_atomic_rc_box_release_full (self, clear_sheet);
}
