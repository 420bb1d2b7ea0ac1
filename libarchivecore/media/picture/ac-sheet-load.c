/* GdkPixbufAnimation can only be stepped with the deprecated GTimeVal. */
#define GLIB_DISABLE_DEPRECATION_WARNINGS
#define GDK_PIXBUF_DISABLE_DEPRECATION_WARNINGS

#include "media/picture/ac-sheet.h"

#include "media/picture/ac-picture-hooks.h"
#include "model/ac-blob.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>
#include <math.h>

static GdkPixbufAnimation *
open_animation (AcBlob *blob, GError **error)
{
  g_autoptr (GBytes) bytes = ac_blob_read (blob, error);
  g_autoptr (GdkPixbufLoader) loader =
      bytes != NULL ? gdk_pixbuf_loader_new_with_type ("gif", error) : NULL;

  if (loader == NULL || !gdk_pixbuf_loader_write_bytes (loader, bytes, error)
      || !gdk_pixbuf_loader_close (loader, error))
    return NULL;
  return g_object_ref (gdk_pixbuf_loader_get_animation (loader));
}

/* FALSE at the last frame, which the iterator calls the one that is loading. */
static gboolean
step (GdkPixbufAnimationIter *iter, GTimeVal *time)
{
  int delay = gdk_pixbuf_animation_iter_get_delay_time (iter);

  if (delay < 0 || gdk_pixbuf_animation_iter_on_currently_loading_frame (iter))
    return FALSE;
  g_time_val_add (time, (glong) delay * 1000);
  gdk_pixbuf_animation_iter_advance (iter, time);
  return TRUE;
}

/* Stops one past the limit. */
static guint
count_frames (GdkPixbufAnimation *animation)
{
  GTimeVal time = { 0 };
  g_autoptr (GdkPixbufAnimationIter) iter = gdk_pixbuf_animation_get_iter (animation, &time);
  guint count = 1;

  while (count <= AC_SHEET_MAX_FRAMES && step (iter, &time))
    count++;
  return count;
}

static void
paste_frame (AcSheet *self, guint frame, GdkPixbuf *pixbuf)
{
  guint columns = self->picture->width / self->frame_width;
  gsize corner = (gsize) (frame / columns) * self->frame_height * self->picture->width
                 + (gsize) (frame % columns) * self->frame_width;
  g_autoptr (GdkPixbuf) rgba = gdk_pixbuf_add_alpha (pixbuf, FALSE, 0, 0, 0);
  gsize width = MIN (self->frame_width, (guint) gdk_pixbuf_get_width (rgba));
  gsize height = MIN (self->frame_height, (guint) gdk_pixbuf_get_height (rgba));

  for (gsize y = 0; y < height; y++)
    memcpy (self->picture->rgba + (corner + y * self->picture->width) * 4,
            gdk_pixbuf_read_pixels (rgba) + y * gdk_pixbuf_get_rowstride (rgba), width * 4);
}

/* Replaces the first frame, which `self` holds, with all of them. */
static gboolean
lay_out_frames (AcSheet *self, AcBlob *gif, GCancellable *cancellable, GError **error)
{
  g_autoptr (GdkPixbufAnimation) animation = open_animation (gif, error);
  g_autoptr (GdkPixbufAnimationIter) iter = NULL;
  GTimeVal time = { 0 };
  guint count, columns;

  if (animation == NULL)
    return FALSE;
  count = count_frames (animation);
  if (count == 1)
    return TRUE;
  if (count > AC_SHEET_MAX_FRAMES)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("The animation has more than %d frames"),
                    AC_SHEET_MAX_FRAMES);

  columns = (guint) ceil (sqrt (count));
  self->n_frames = count;
  self->frame_width = self->picture->width;
  self->frame_height = self->picture->height;
  ac_picture_unref (self->picture);
  self->picture = ac_picture_new_rgba (columns * self->frame_width,
                                       (count + columns - 1) / columns * self->frame_height, error);
  if (self->picture == NULL)
    {
      g_prefix_error (error, _ ("With all %u frames side by side: "), count);
      return FALSE;
    }

  iter = gdk_pixbuf_animation_get_iter (animation, &time);
  for (guint frame = 0; frame < count; frame++, step (iter, &time))
    {
      GdkPixbuf *pixbuf = gdk_pixbuf_animation_iter_get_pixbuf (iter);

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (pixbuf == NULL)
        return ac_fail (error, AC_ERROR_CORRUPT, _ ("Frame %u of the animation is damaged"),
                        frame + 1);
      paste_frame (self, frame, pixbuf);
    }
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
