#include "widgets/ls-zoom-bar.h"

#include "widgets/ls-template.h"

struct _LsZoomBar
{
  GtkBox parent_instance;

  GtkInscription *percentage;
  LsCanvas *canvas;
};

G_DEFINE_FINAL_TYPE (LsZoomBar, ls_zoom_bar, GTK_TYPE_BOX)

/* An inscription needs no new layout, so this may run while the canvas is being allocated. */
static void
show_zoom (LsZoomBar *self)
{
  g_autofree char *text = g_strdup_printf (_ ("%.0f%%"), ls_canvas_get_zoom (self->canvas) * 100);

  gtk_inscription_set_text (self->percentage, text);
}

void
ls_zoom_bar_set_canvas (LsZoomBar *self, LsCanvas *canvas)
{
  self->canvas = canvas;
  ls_follow (canvas, "zoom-changed", show_zoom, self);
  show_zoom (self);
}

static void
on_zoom_in (LsZoomBar *self)
{
  ls_canvas_zoom_by (self->canvas, 1);
}

static void
on_zoom_out (LsZoomBar *self)
{
  ls_canvas_zoom_by (self->canvas, -1);
}

static void
on_fit (LsZoomBar *self)
{
  ls_canvas_fit (self->canvas, NULL);
}

static void
ls_zoom_bar_class_init (LsZoomBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("widgets/zoom-bar.ui"));
  ls_bind_children (widget_class, LsZoomBar, percentage);
  ls_bind_callbacks (widget_class, on_zoom_in, on_zoom_out, on_fit);
}

static void
ls_zoom_bar_init (LsZoomBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
