#include "features/sound/ls-wave-painter.h"

#include "media/sound/ac-loop.h"

#include <math.h>

#define MIN_TICK_GAP 90
#define WAVE_MARGIN 8

typedef struct
{
  const LsWaveScene *scene;
  GtkWidget *widget;
  GtkSnapshot *snapshot;
  double width;
  double height;
  GdkRGBA text;
  GdkRGBA accent;
  GdkRGBA marker;
} Painter;

static void
fill (Painter *self, GdkRGBA colour, double alpha, double x, double y, double width, double height)
{
  colour.alpha *= (float) alpha;
  if (width > 0)
    gtk_snapshot_append_color (self->snapshot, &colour, &GRAPHENE_RECT_INIT (x, y, width, height));
}

static double
x_at (Painter *self, double seconds)
{
  double x = (seconds - self->scene->start) / self->scene->span * self->width;

  return floor (CLAMP (x, -1000, self->width + 1000));
}

static void
paint_label (Painter *self, const char *text, double x)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->widget, text);
  GdkRGBA colour = self->text;
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  if (x < 0 || x + width > self->width)
    return;

  colour.alpha *= 0.7f;
  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (self->snapshot,
                          &GRAPHENE_POINT_INIT (x, round ((LS_WAVE_RULER_HEIGHT - height) / 2.0)));
  gtk_snapshot_append_layout (self->snapshot, layout, &colour);
  gtk_snapshot_restore (self->snapshot);
}

static void
paint_ruler (Painter *self)
{
  static const double steps[] = { 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5,
                                  1,      2,     5,     10,    15,   30,   60,   120, 300, 600 };
  double least = self->scene->span / self->width * MIN_TICK_GAP;
  double step = ceil (least / 600) * 600;
  guint decimals;

  for (guint i = G_N_ELEMENTS (steps); i-- > 0 && steps[i] >= least;)
    step = steps[i];
  decimals = (guint) MAX (ceil (-log10 (step) - 0.01), 0);

  fill (self, self->text, 0.04, 0, 0, self->width, LS_WAVE_RULER_HEIGHT);
  for (gint64 tick = (gint64) (self->scene->start / step);
       x_at (self, (double) tick * step) < self->width; tick++)
    {
      g_autofree char *label = ac_time_format ((double) tick * step, decimals);
      double x = x_at (self, (double) tick * step);

      if (tick > 0)
        fill (self, self->text, 0.09, x, 0, 1, self->height);
      paint_label (self, label, x + 6);
    }
}

static gboolean
get_column (Painter *self, int x, float *low, float *high)
{
  const LsWaveScene *scene = self->scene;
  guint64 from = (guint64) ((scene->start + scene->span * x / self->width) * scene->rate);
  guint64 to = (guint64) ((scene->start + scene->span * (x + 1) / self->width) * scene->rate);
  gboolean in_detail =
      from >= scene->detail.first && to < scene->detail.first + scene->detail.count;

  return ac_peaks_get (in_detail ? &scene->detail : &scene->whole, from, to, low, high);
}

static void
paint_wave (Painter *self)
{
  double middle = round ((LS_WAVE_RULER_HEIGHT + self->height) / 2);
  double reach = self->height - middle - WAVE_MARGIN;
  double played = CLAMP (x_at (self, self->scene->cursor), 0, self->width);
  float low, high;

  if (!self->scene->has_wave)
    {
      fill (self, self->accent, 0.25, 0, middle - 4, self->width, 8);
      fill (self, self->accent, 1, 0, middle - 4, played, 8);
      return;
    }

  fill (self, self->text, 0.12, 0, middle, self->width, 1);
  for (int x = 0; x < self->width; x++)
    if (get_column (self, x, &low, &high))
      fill (self, self->accent, x < played ? 1 : 0.72, x, round (middle - high * reach), 1,
            MAX (round ((high - low) * reach), 1));
}

static void
paint_marker (Painter *self, double x)
{
  static const GdkRGBA ink = { 0, 0, 0, 0.8f };
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gtk_widget_get_display (self->widget));
  g_autoptr (GtkIconPaintable) icon =
      gtk_icon_theme_lookup_icon (theme, "media-playlist-repeat-symbolic", NULL, 16,
                                  gtk_widget_get_scale_factor (self->widget), GTK_TEXT_DIR_LTR, 0);
  double inset = (LS_WAVE_FLAG_SIZE - 16) / 2.0;

  fill (self, self->marker, 1, x, LS_WAVE_RULER_HEIGHT, 2, self->height);
  fill (self, self->marker, 1, x, LS_WAVE_RULER_HEIGHT, LS_WAVE_FLAG_SIZE, LS_WAVE_FLAG_SIZE);
  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (self->snapshot,
                          &GRAPHENE_POINT_INIT (x + inset, LS_WAVE_RULER_HEIGHT + inset));
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), self->snapshot, 16, 16,
                                            &ink, 1);
  gtk_snapshot_restore (self->snapshot);
}

void
ls_wave_paint (const LsWaveScene *scene, GtkWidget *widget, GtkSnapshot *snapshot)
{
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  Painter self = { scene,
                   widget,
                   snapshot,
                   gtk_widget_get_width (widget),
                   gtk_widget_get_height (widget),
                   .marker = { 0.96f, 0.66f, 0.06f, 1 } };
  double loop_x;

  if (scene->span <= 0 || self.width < 1)
    return;

  gtk_style_context_get_color (style, &self.text);
  if (!gtk_style_context_lookup_color (style, "accent_color", &self.accent))
    self.accent = self.text;

  loop_x = x_at (&self, scene->loop);
  if (scene->loop > 0)
    fill (&self, self.marker, 0.06, loop_x, LS_WAVE_RULER_HEIGHT, self.width - loop_x, self.height);
  paint_ruler (&self);
  paint_wave (&self);
  if (scene->cursor > 0)
    fill (&self, self.text, 1, x_at (&self, scene->cursor), 0, 1, self.height);
  if (scene->loop >= 0)
    paint_marker (&self, loop_x);
}
