#include "features/sprite/ls-sheet-view.h"

#include "model/ac-blob.h"
#include "model/ac-name.h"
#include "shell/ls-picture-edits.h"

#define LEAST_TAGGED_WIDTH 12

AcSheet *
ls_sheet_read (LsContext *context, const char *path, char **name, GCancellable *cancellable,
               GError **error)
{
  AcPictureContext pictures = ls_context_get_pictures (context);
  g_autoptr (AcBlob) blob =
      path != NULL ? ac_blob_open (path, error) : ac_blob_ref (context->entry->blob);
  AcSheet *sheet;

  if (blob == NULL)
    return NULL;
  *name = ac_name_to_display (ac_location_base (path != NULL ? path : context->entry->name));
  sheet = ac_sheet_load (&pictures, blob, cancellable, error);
  if (sheet == NULL)
    ac_fail_at (error, *name);
  return sheet;
}

static void
draw_tag (LsCanvas *canvas, cairo_t *cr, double zoom, AcArea cell, const char *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (canvas), text);
  g_autoptr (PangoAttrList) small = pango_attr_list_new ();
  int width, height;

  pango_attr_list_insert (small, pango_attr_scale_new (0.75));
  pango_layout_set_attributes (layout, small);
  pango_layout_get_pixel_size (layout, &width, &height);
  if (width > cell.width * zoom + 8 || height > cell.height * zoom)
    return;

  cairo_save (cr);
  cairo_translate (cr, cell.x, cell.y + cell.height);
  cairo_scale (cr, 1 / zoom, 1 / zoom);
  cairo_rectangle (cr, 0, -height, width + 4, height);
  cairo_fill (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_move_to (cr, 2, -height);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
  cairo_restore (cr);
}

void
ls_sheet_mark (LsCanvas *canvas, cairo_t *cr, AcArea cell, const char *tag, gboolean is_taken)
{
  double left, top, right, bottom, zoom = ls_canvas_get_zoom (canvas);

  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  if (cell.x > right || cell.y > bottom || cell.x + cell.width < left || cell.y + cell.height < top)
    return;
  gdk_cairo_set_source_rgba (cr, is_taken ? &(GdkRGBA){ 0.11F, 0.44F, 0.85F, 1 }
                                          : &(GdkRGBA){ 0.4F, 0.4F, 0.4F, 0.7F });
  cairo_set_line_width (cr, (is_taken ? 2 : 1) / zoom);
  cairo_rectangle (cr, cell.x, cell.y, cell.width, cell.height);
  cairo_stroke (cr);
  if (cell.width * zoom >= LEAST_TAGGED_WIDTH)
    draw_tag (canvas, cr, zoom, cell, tag);
}
