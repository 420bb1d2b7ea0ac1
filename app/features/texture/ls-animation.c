#include "features/texture/ls-animation.h"

#include "game/ac-sprite.h"
#include "model/ac-name.h"
#include "shell/ls-picture-edits.h"

#include <glib/gi18n.h>

/* A mistake in ANIMDEFS can take in thousands of textures. */
#define MOST_PIXELS (16 << 20)

LsAnimation *
ls_animation_load (LsContext *context, const AcAnimation *animation, AcTexturePlace start,
                   GCancellable *cancellable)
{
  AcPictureContext pictures = ls_context_get_pictures (context);
  g_autoptr (GArray) frames = ac_animation_dup_frames (context->game, context->stack, animation);
  g_autofree char *first = ac_name_to_display (animation->definition->first);
  g_autofree char *last = ac_name_to_display (animation->definition->last);
  LsAnimation *self = g_new0 (LsAnimation, 1);
  gsize pixels = 0;

  self->surfaces = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
  self->tics = MAX (animation->definition->tics, 1);
  self->caption =
      g_strdup_printf (ngettext ("%s to %s · %u frame", "%s to %s · %u frames", frames->len), first,
                       last, frames->len);
  for (guint i = 0; i < frames->len && pixels < MOST_PIXELS; i++)
    {
      AcTexturePlace place = g_array_index (frames, AcTexturePlace, i);
      g_autoptr (AcPicture) picture = ac_texture_place_render (&pictures, place, cancellable, NULL);

      if (place.layer == start.layer && place.position == start.position)
        self->start = i;
      g_ptr_array_add (self->surfaces, picture != NULL ? ls_surface_new (picture) : NULL);
      pixels += picture != NULL ? ac_picture_count (picture) : 0;
      if (g_cancellable_is_cancelled (cancellable))
        break;
    }
  return self;
}

void
ls_animation_free (LsAnimation *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_ptr_array_unref (self->surfaces);
  g_free (self->caption);
  g_free (self);
}

static void
show_frame (LsAnimation *self, guint frame)
{
  cairo_surface_t *surface = self->surfaces->pdata[frame];

  self->frame = frame;
  ls_canvas_set_layers (self->canvas, &(LsLayer){ surface }, surface != NULL);
}

static gboolean
advance (gpointer data)
{
  LsAnimation *self = data;

  if (gtk_widget_get_mapped (GTK_WIDGET (self->canvas)))
    show_frame (self, (self->frame + 1) % self->surfaces->len);
  return G_SOURCE_CONTINUE;
}

void
ls_animation_show (LsAnimation *self, LsCanvas *canvas, GtkToggleButton *play)
{
  gboolean playing = gtk_toggle_button_get_active (play);

  gtk_button_set_icon_name (GTK_BUTTON (play), playing ? "media-playback-pause-symbolic"
                                                       : "media-playback-start-symbolic");
  g_clear_handle_id (&self->timer, g_source_remove);
  self->canvas = canvas;
  show_frame (self, self->start);
  if (playing)
    self->timer =
        g_timeout_add (MIN (self->tics, G_MAXUINT16) * 1000 / AC_TICS_PER_SECOND, advance, self);
}
