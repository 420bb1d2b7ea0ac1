/* Any lump, as bytes. */
#include "features/hex/ls-archive-viewer.h"
#include "shell/ls-feature.h"

/* Of a larger lump, only this much shows. */
#define MAX_SHOWN (64 << 20)
#define MARGIN 12
#define OFFSET_CHARS 10

#define LS_TYPE_HEX_VIEWER (ls_hex_viewer_get_type ())
G_DECLARE_FINAL_TYPE (LsHexViewer, ls_hex_viewer, LS, HEX_VIEWER, LsViewer)

struct _LsHexViewer
{
  LsViewer parent_instance;

  GtkDrawingArea *area;
  GtkAdjustment *lines;
  GBytes *bytes;
  guint per_line;
};

G_DEFINE_FINAL_TYPE (LsHexViewer, ls_hex_viewer, LS_TYPE_VIEWER)

static void
append_line (GString *markup, const guint8 *data, gsize offset, gsize count, guint per_line)
{
  char plain[32];
  g_autofree char *escaped = NULL;

  g_string_append_printf (markup, "<span alpha='45%%'>%08X</span> ", (guint) offset);
  for (guint i = 0; i < per_line; i++)
    {
      if (i % 8 == 0)
        g_string_append_c (markup, ' ');
      if (i >= count)
        g_string_append (markup, "   ");
      else
        {
          g_string_append_printf (
              markup, data[i] == 0 ? "<span alpha='45%%'>%02X</span> " : "%02X ", data[i]);
          plain[i] = g_ascii_isprint (data[i]) ? (char) data[i] : '.';
        }
    }

  escaped = g_markup_escape_text (plain, (gssize) count);
  g_string_append_printf (markup, " %s\n", escaped);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  LsHexViewer *self = data;
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (area), NULL);
  g_autoptr (GString) markup = g_string_new (NULL);
  gsize size = 0;
  const guint8 *bytes = self->bytes != NULL ? g_bytes_get_data (self->bytes, &size) : NULL;
  gsize offset = (gsize) gtk_adjustment_get_value (self->lines) * self->per_line;
  GdkRGBA ink;

  for (guint line = 0; line <= gtk_adjustment_get_page_size (self->lines) && offset < size;
       line++, offset += self->per_line)
    append_line (markup, bytes + offset, offset, MIN (size - offset, self->per_line),
                 self->per_line);

  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (area)), &ink);
  gdk_cairo_set_source_rgba (cr, &ink);
  pango_layout_set_markup (layout, markup->str, -1);
  cairo_move_to (cr, MARGIN, MARGIN / 2.0);
  pango_cairo_show_layout (cr, layout);
}

static void
fit (LsHexViewer *self)
{
  GtkWidget *area = GTK_WIDGET (self->area);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (area, "0");
  double offset = gtk_adjustment_get_value (self->lines) * self->per_line;
  gsize size = self->bytes != NULL ? g_bytes_get_size (self->bytes) : 0;
  int char_width, line_height, columns, page;
  gsize n_lines;

  pango_layout_get_pixel_size (layout, &char_width, &line_height);
  columns = (gtk_widget_get_width (area) - MARGIN) / MAX (char_width, 1) - OFFSET_CHARS;
  page = MAX ((gtk_widget_get_height (area) - MARGIN) / MAX (line_height, 1), 1);
  for (self->per_line = 32;
       self->per_line > 8 && (int) (self->per_line * 4 + self->per_line / 8) > columns;)
    self->per_line /= 2;

  n_lines = (size + self->per_line - 1) / self->per_line;
  gtk_adjustment_configure (self->lines, offset / self->per_line, 0,
                            (double) MAX (n_lines, (gsize) page), 1, page, page);
  gtk_widget_queue_draw (area);
}

static gboolean
scroll_by (LsHexViewer *self, double lines)
{
  gtk_adjustment_set_value (self->lines, gtk_adjustment_get_value (self->lines) + lines);
  return GDK_EVENT_STOP;
}

static gboolean
on_scroll (LsHexViewer *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  return scroll_by (self, gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                              ? dy * 3
                              : dy / 8);
}

static gboolean
on_key (LsHexViewer *self, guint key)
{
  switch (key)
    {
    case GDK_KEY_Up:
    case GDK_KEY_Down:
      return scroll_by (self, key == GDK_KEY_Up ? -1 : 1);
    case GDK_KEY_Page_Up:
    case GDK_KEY_Page_Down:
      return scroll_by (self, gtk_adjustment_get_page_size (self->lines)
                                  * (key == GDK_KEY_Page_Up ? -1 : 1));
    case GDK_KEY_Home:
    case GDK_KEY_End:
      return scroll_by (self,
                        gtk_adjustment_get_upper (self->lines) * (key == GDK_KEY_Home ? -1 : 1));
    default:
      return GDK_EVENT_PROPAGATE;
    }
}

static void
ls_hex_viewer_clear (LsViewer *viewer)
{
  g_clear_pointer (&LS_HEX_VIEWER (viewer)->bytes, g_bytes_unref);
}

static void
ls_hex_viewer_show (LsViewer *viewer, LsContext *context, gpointer content, gboolean again)
{
  LsHexViewer *self = LS_HEX_VIEWER (viewer);

  ls_hex_viewer_clear (viewer);
  self->bytes = content;
  if (!again)
    gtk_adjustment_set_value (self->lines, 0);
  fit (self);

  if (g_bytes_get_size (self->bytes) == 0)
    ls_viewer_show_message (viewer, "ls-marker-symbolic", _ ("Empty Lump"),
                            _ ("It holds no data, as markers do."));
  else if (g_bytes_get_size (self->bytes) < ac_blob_peek_size (context->entry->blob))
    ls_viewer_set_details (viewer, _ ("only the first 64 MiB are shown"));
}

static void
ls_hex_viewer_finalize (GObject *object)
{
  ls_hex_viewer_clear (LS_VIEWER (object));
  G_OBJECT_CLASS (ls_hex_viewer_parent_class)->finalize (object);
}

static void
ls_hex_viewer_class_init (LsHexViewerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ls_hex_viewer_finalize;
  LS_VIEWER_CLASS (klass)->show = ls_hex_viewer_show;
  LS_VIEWER_CLASS (klass)->clear = ls_hex_viewer_clear;
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("hex/ls-hex-viewer.ui"));
  ls_bind_children (widget_class, LsHexViewer, area, lines);
  ls_bind_callbacks (widget_class, fit, on_scroll, on_key);
}

static void
ls_hex_viewer_init (LsHexViewer *self)
{
  self->per_line = 16;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->area, draw, self, NULL);
  ls_follow (self->lines, "value-changed", gtk_widget_queue_draw, self->area);
}

static int
claim (LsContext *context)
{
  return context->entry != NULL && context->selection->len == 1 ? LS_CLAIM_FALLBACK : LS_CLAIM_NONE;
}

static gpointer
load (LsContext *context, GCancellable *cancellable, GError **error)
{
  AcBlob *blob = context->entry->blob;

  return ac_blob_get_size (blob) > MAX_SHOWN ? ac_blob_read_head (blob, MAX_SHOWN, error)
                                             : ac_blob_read (blob, error);
}

static const LsViewerInfo info = { "hex", N_ ("Hex"), ls_hex_viewer_get_type,
                                   claim, load,       (GDestroyNotify) g_bytes_unref };

const LsFeature ls_hex_feature = {
  .viewers = (const LsViewerInfo *const[]){ &ls_archive_viewer_info, &info, NULL },
};
