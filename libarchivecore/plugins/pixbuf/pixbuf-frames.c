/* GdkPixbufAnimation can only be stepped with the deprecated GTimeVal. */
#define GLIB_DISABLE_DEPRECATION_WARNINGS
#define GDK_PIXBUF_DISABLE_DEPRECATION_WARNINGS

#include "media/picture/ac-picture-hooks.h"
#include "pixbuf-private.h"

#include <glib/gi18n-lib.h>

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

  while (count <= AC_MAX_FRAMES && step (iter, &time))
    count++;
  return count;
}

static gboolean
check_size (GdkPixbufAnimation *animation, guint count, GError **error)
{
  int width = gdk_pixbuf_animation_get_width (animation);
  int height = gdk_pixbuf_animation_get_height (animation);

  if (count > AC_MAX_FRAMES)
    return ac_fail (error, AC_ERROR_LIMIT, _ ("The animation has more than %d frames"),
                    AC_MAX_FRAMES);
  if ((guint64) count * width * height > (guint64) AC_PICTURE_MAX_PIXELS)
    return ac_fail (error, AC_ERROR_LIMIT,
                    _ ("The animation’s %u frames of %d × %d are more than %d pixels in all"),
                    count, width, height, AC_PICTURE_MAX_PIXELS);
  return TRUE;
}

static AcPicture *
read_frame (GdkPixbufAnimationIter *iter, guint number, GError **error)
{
  GdkPixbuf *pixbuf = gdk_pixbuf_animation_iter_get_pixbuf (iter);

  if (pixbuf != NULL)
    return pixbuf_to_picture (pixbuf, error);
  ac_fail (error, AC_ERROR_CORRUPT, _ ("Frame %u of the animation is damaged"), number + 1);
  return NULL;
}

GPtrArray *
pixbuf_read_frames (GdkPixbufAnimation *animation, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) frames = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_picture_unref);
  g_autoptr (GdkPixbufAnimationIter) iter = NULL;
  guint count = count_frames (animation);
  GTimeVal time = { 0 };

  if (!check_size (animation, count, error))
    return NULL;

  iter = gdk_pixbuf_animation_get_iter (animation, &time);
  for (; frames->len < count; step (iter, &time))
    {
      AcPicture *frame;

      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || (frame = read_frame (iter, frames->len, error)) == NULL)
        return NULL;
      g_ptr_array_add (frames, frame);
    }
  return g_steal_pointer (&frames);
}
