#include "features/text/ls-name-sample.h"

#include "features/text/ls-film.h"
#include "hooks/ac-convert.h"
#include "media/picture/ac-palette.h"
#include "media/picture/ac-picture-lump.h"
#include "media/picture/ac-texture.h"
#include "media/sound/ac-peaks.h"
#include "shell/ls-dialogs.h"
#include "shell/ls-picture-edits.h"
#include "store/ac-previews.h"
#include "widgets/ls-audio.h"
#include "widgets/ls-swatches.h"

#include <glib/gi18n.h>

#define SWATCH_SIZE 16
#define WAVE_WIDTH 200
#define WAVE_HEIGHT 34
/* A longer sound would keep its card waiting for the wave. */
#define LONGEST_WAVE_SECONDS 6

/* It is one of the three. */
struct LsNameSample
{
  LsFilm *film;

  gboolean has_ramp;
  guint8 palette[AC_PALETTE_SIZE];
  guint8 ramp[AC_SKIN_RAMP_SIZE];

  LsVoice *voice;
  double seconds;
  GBytes *peaks; /* may be NULL */
};

static void
load_ramp (LsNameSample *self, LsContext *context, const guint8 *ramp)
{
  const guint8 *palette = ac_stack_get_palette (context->stack, NULL);

  self->has_ramp = palette != NULL;
  if (palette != NULL)
    memcpy (self->palette, palette, AC_PALETTE_SIZE);
  memcpy (self->ramp, ramp, AC_SKIN_RAMP_SIZE);
}

static void
load_sound (LsNameSample *self, AcBlob *blob, GCancellable *cancellable)
{
  g_autoptr (AcSamples) samples = ac_decode_blob (
      blob, NULL, AC_TYPE_SAMPLES, &(AcConvertOptions){ .cancellable = cancellable }, NULL);

  if (samples == NULL || !ac_samples_check_format (samples, NULL))
    return;
  self->seconds = ac_samples_get_seconds (samples);
  self->voice = ls_voice_new (g_steal_pointer (&samples));
  if (self->seconds <= LONGEST_WAVE_SECONDS && ac_blob_get_type (blob)->kind == AC_KIND_SOUND)
    self->peaks = ac_previews_get_peaks (blob, cancellable, NULL);
}

static void
load_lump (LsNameSample *self, LsContext *context, const AcHover *hover, GCancellable *cancellable)
{
  AcPictureContext pictures = ls_context_get_pictures (context);
  AcLocation lump = hover->lump;
  AcKind kind = ac_game_get_type (context->game, lump.list, lump.index)->kind;
  g_autoptr (AcPicture) picture = NULL;

  if (kind == AC_KIND_SOUND || kind == AC_KIND_MUSIC)
    load_sound (self, lump.list->entries[lump.index]->blob, cancellable);
  else if (kind == AC_KIND_PICTURE)
    picture = ac_picture_load_lump (&pictures, lump.list, lump.index, NULL);
  /* Its lump is the TEXTURES that defines it. */
  else if (lump.span.line > 0)
    {
      g_autofree char *name = g_strndup (hover->signature, strcspn (hover->signature, " :("));

      picture = ac_texture_render (&pictures, name, cancellable, NULL);
    }
  self->film = ls_film_new_still (picture);
}

LsNameSample *
ls_name_sample_load (LsContext *context, AcDraft *draft, const AcHover *hover,
                     GCancellable *cancellable)
{
  g_autoptr (AcShots) shots = ac_draft_find_shots_of (draft, hover->span.start);
  LsNameSample sample = { ls_film_load (context, shots, cancellable) };

  if (hover->has_ramp)
    load_ramp (&sample, context, hover->ramp);
  else if (sample.film == NULL && hover->lump.list != NULL)
    load_lump (&sample, context, hover, cancellable);
  return sample.film != NULL || sample.has_ramp || sample.voice != NULL
             ? g_memdup2 (&sample, sizeof sample)
             : NULL;
}

void
ls_name_sample_free (LsNameSample *self)
{
  g_clear_pointer (&self->film, ls_film_free);
  g_clear_pointer (&self->voice, ls_voice_free);
  g_clear_pointer (&self->peaks, g_bytes_unref);
  g_free (self);
}

static void
draw_wave (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const LsNameSample *self = data;
  GdkRGBA color;
  AcPeaks peaks;
  float low, high;

  if (!ac_peaks_init (&peaks, self->peaks))
    return;
  for (int x = 0; x < width; x++)
    if (ac_peaks_get (&peaks, peaks.count * x / width, peaks.count * (x + 1) / width, &low, &high))
      cairo_rectangle (cr, x, (1 - high) * height / 2, 1, MAX ((high - low) * height / 2, 1));
  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (area)), &color);
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_fill (cr);
}

static GtkWidget *
new_drawing (LsNameSample *self, GtkDrawingAreaDrawFunc draw, const char *name, int width,
             int height)
{
  GtkDrawingArea *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", width,
                                       "content-height", height, "name", name, NULL);

  gtk_drawing_area_set_draw_func (area, draw, self, NULL);
  return GTK_WIDGET (area);
}

static gboolean
open_device (LsContext *context, gpointer button, GCancellable *cancellable, GError **error)
{
  return ls_audio_open (error);
}

static void
on_device_opened (LsTab *tab, gpointer button)
{
  LsNameSample *self = g_object_get_data (button, "sample");

  if (!gtk_widget_get_mapped (button))
    return;
  ls_voice_seek (self->voice, 0);
  ls_voice_play (self->voice, 0);
}

static void
toggle_sound (GtkWidget *button, LsTab *tab)
{
  LsNameSample *self = g_object_get_data (G_OBJECT (button), "sample");

  if (ls_voice_is_playing (self->voice))
    ls_voice_stop (self->voice);
  else
    ls_tab_run_job (tab, _ ("Play sound"), NULL, open_device, on_device_opened,
                    g_object_ref (button), g_object_unref);
}

static GtkWidget *
new_sound_row (LsNameSample *self, LsTab *tab, gboolean plays_at_once)
{
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 8, NULL);
  GtkWidget *button = gtk_button_new_from_icon_name ("media-playback-start-symbolic");
  g_autofree char *length = g_strdup_printf (_ ("%.2f s"), self->seconds);

  ls_widget_set_label (button, _ ("Play Sound"));
  gtk_widget_add_css_class (button, "circular");
  g_object_set_data_full (G_OBJECT (button), "sample", self, (GDestroyNotify) ls_name_sample_free);
  g_signal_connect (button, "clicked", G_CALLBACK (toggle_sound), tab);
  gtk_box_append (row, button);
  if (self->peaks != NULL)
    gtk_box_append (row, new_drawing (self, draw_wave, "wave", WAVE_WIDTH, WAVE_HEIGHT));
  gtk_box_append (row, gtk_label_new (length));
  if (plays_at_once)
    toggle_sound (button, tab);
  return GTK_WIDGET (row);
}

GtkWidget *
ls_name_sample_new_widget (LsNameSample *self, LsTab *tab, gboolean plays_at_once)
{
  GtkWidget *widget;

  if (self->voice != NULL)
    return new_sound_row (self, tab, plays_at_once);
  widget = self->film != NULL ? ls_film_new_player (g_steal_pointer (&self->film))
                              : ls_ramp_new (self->palette, self->ramp,
                                             AC_SKIN_RAMP_SIZE * SWATCH_SIZE, 2 * SWATCH_SIZE);
  g_object_set_data_full (G_OBJECT (widget), "sample", self, (GDestroyNotify) ls_name_sample_free);
  return widget;
}
