#include "media/picture/ac-sheet.h"

#include "media/picture/ac-picture-hooks.h"
#include "model/ac-blob.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static void
paste_frame (AcSheet *self, guint number, const AcPicture *frame)
{
  guint columns = self->picture->width / self->frame_width;
  gsize corner = (gsize) (number / columns) * self->frame_height * self->picture->width
                 + (gsize) (number % columns) * self->frame_width;
  guint width = MIN (self->frame_width, frame->width);
  guint height = MIN (self->frame_height, frame->height);

  for (gsize y = 0; y < height; y++)
    memcpy (self->picture->rgba + (corner + y * self->picture->width) * 4,
            frame->rgba + y * frame->width * 4, (gsize) width * 4);
}

/* Replaces the first frame, which `self` holds, with all of them. */
static gboolean
lay_out_frames (AcSheet *self, AcBlob *gif, GCancellable *cancellable, GError **error)
{
  AcConvertOptions options = { .cancellable = cancellable };
  g_autoptr (GPtrArray) frames = ac_decode_blob (gif, NULL, AC_TYPE_FRAMES, &options, error);
  guint columns, rows;

  if (frames == NULL)
    return FALSE;
  if (frames->len <= 1)
    return TRUE;

  columns = (guint) ceil (sqrt (frames->len));
  rows = (frames->len + columns - 1) / columns;
  self->n_frames = frames->len;
  self->frame_width = self->picture->width;
  self->frame_height = self->picture->height;
  ac_picture_unref (self->picture);
  self->picture =
      ac_picture_new_rgba (columns * self->frame_width, rows * self->frame_height, error);
  if (self->picture == NULL)
    {
      g_prefix_error (error, _ ("With all %u frames side by side: "), frames->len);
      return FALSE;
    }

  for (guint i = 0; i < frames->len; i++)
    paste_frame (self, i, frames->pdata[i]);
  return TRUE;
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
  if (g_str_equal (type->mime, AC_TYPE_GIF) && !lay_out_frames (self, blob, cancellable, error))
    return NULL;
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
  g_clear_pointer (&((AcSheet *) data)->picture, ac_picture_unref);
}

void
ac_sheet_unref (AcSheet *self)
{
  g_atomic_rc_box_release_full (self, clear_sheet);
}
