#include "features/sprite/ls-sheet-dialog.h"

#include "edits/ac-sprite-import.h"
#include "features/sprite/ls-sprite-form.h"
#include "media/picture/ac-sheet.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"
#include "shell/ls-latest-job.h"
#include "shell/ls-picture-edits.h"
#include "widgets/ls-pixel-note.h"
#include "widgets/ls-zoom-bar.h"

/* The controls' state, and what a worker makes of it. */
typedef struct
{
  AcSheet *sheet;
  GStringChunk *strings;
  AcSliceOptions slicing;
  AcSpriteTarget target;
  const char *mime;
  gboolean declares;

  AcSlices *slices;
  cairo_surface_t *surface;
  AcStack *stack;
  const guint8 *palette; /* lent by `stack`; may be NULL */
  GStrv names;
  guint n_replaced;
  guint n_kept;
  char *freeslot;
  GError *error;
} Request;

struct _LsSheetDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  LsCanvas *canvas;
  LsZoomBar *zoom_bar;
  GtkDropDown *method;
  GtkWidget *cell_size;
  GtkWidget *cell_gaps;
  GtkSpinButton *cell_width;
  GtkSpinButton *cell_height;
  GtkSpinButton *margin;
  GtkSpinButton *spacing;
  GtkSpinButton *join;
  GtkEditable *background;
  GtkEditable *pick;
  LsSpriteForm *form;
  GtkLabel *status;
  GtkWidget *accept;

  LsTab *tab;
  AcSheet *sheet;
  AcSlices *slices;
  GStrv names;
  guint shared_length; /* of the start that all the names share */
  int pressed_x;
  int pressed_y;
};

G_DEFINE_FINAL_TYPE (LsSheetDialog, ls_sheet_dialog, ADW_TYPE_WINDOW)

static gboolean
is_grid (LsSheetDialog *self)
{
  return gtk_drop_down_get_selected (self->method) == 1;
}

static gpointer
make_request (gpointer owner)
{
  LsSheetDialog *self = owner;
  Request *request = g_new0 (Request, 1);

  request->sheet = ac_sheet_ref (self->sheet);
  request->strings = g_string_chunk_new (64);
  request->slicing = (AcSliceOptions){
    .background =
        g_string_chunk_insert (request->strings, gtk_editable_get_text (self->background)),
    .pick = g_string_chunk_insert (request->strings, gtk_editable_get_text (self->pick)),
    .cell_width = is_grid (self) ? gtk_spin_button_get_value_as_int (self->cell_width) : 0,
    .cell_height = gtk_spin_button_get_value_as_int (self->cell_height),
    .margin = gtk_spin_button_get_value_as_int (self->margin),
    .spacing = gtk_spin_button_get_value_as_int (self->spacing),
    .join = gtk_spin_button_get_value_as_int (self->join),
  };
  ls_sprite_form_get_target (self->form, &request->target, &request->error);
  request->target.name = g_string_chunk_insert (request->strings, request->target.name);
  request->mime = ls_sprite_form_get_mime (self->form);
  request->declares = ls_sprite_form_get_declares (self->form);
  return request;
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ac_sheet_unref (request->sheet);
  g_string_chunk_free (request->strings);
  g_clear_pointer (&request->slices, ac_slices_free);
  g_clear_pointer (&request->surface, cairo_surface_destroy);
  g_clear_pointer (&request->stack, ac_stack_unref);
  g_strfreev (request->names);
  g_free (request->freeslot);
  g_clear_error (&request->error);
  g_free (request);
}

static guint
count_replaced (LsContext *context, const Request *request, gboolean clear)
{
  AcSpriteTarget target = request->target;
  g_autoptr (GArray) replaced = NULL;

  target.clear = clear;
  replaced = ac_sprite_target_dup_replaced (&target, context->game, context->list,
                                            request->slices->picked->len);
  return replaced->len;
}

static void
make_preview (LsContext *context, gpointer data, GCancellable *cancellable)
{
  Request *request = data;

  request->stack = ac_stack_ref (context->stack);
  request->palette = ac_stack_get_palette (context->stack, NULL);
  request->slices = ac_sheet_slice (request->sheet, &request->slicing,
                                    request->error == NULL ? &request->error : NULL);
  request->surface =
      ls_surface_new (request->slices != NULL ? request->slices->picture : request->sheet->picture);
  if (request->error == NULL && g_str_equal (request->mime, AC_TYPE_PATCH))
    ac_stack_get_palette (context->stack, &request->error);
  if (request->slices == NULL || request->error != NULL)
    return;

  request->names = ac_sprite_target_dup_names (&request->target, context->game, context->list,
                                               request->slices->picked->len, &request->error);
  if (request->names == NULL)
    return;
  request->n_replaced = count_replaced (context, request, request->target.clear);
  request->n_kept = count_replaced (context, request, TRUE) - request->n_replaced;
  request->freeslot =
      ac_freeslot_dup_needed (context->game, context->base, context->list, &request->target);
}

static void
show_status (LsSheetDialog *self, const Request *request)
{
  g_autoptr (GString) text = g_string_new (request->error != NULL ? request->error->message : NULL);
  guint count = request->error == NULL ? g_strv_length (request->names) : 0;

  if (count == 1)
    g_string_printf (text, _ ("Adds %s."), request->names[0]);
  else if (count > 1)
    g_string_printf (text, ngettext ("Adds %u lump, %s to %s.", "Adds %u lumps, %s to %s.", count),
                     count, request->names[0], request->names[count - 1]);
  if (request->n_replaced > 0)
    {
      g_string_append_c (text, ' ');
      g_string_append_printf (text,
                              ngettext ("Replaces %u lump that the sprite has now.",
                                        "Replaces %u lumps that the sprite has now.",
                                        request->n_replaced),
                              request->n_replaced);
      g_string_append_printf (text, " %s",
                              request->target.new_offsets
                                  ? _ ("The offsets are worked out afresh.")
                                  : _ ("The new frames stand where the old ones did."));
    }
  if (request->n_kept > 0)
    {
      g_string_append_c (text, ' ');
      g_string_append_printf (text,
                              ngettext ("Keeps %u lump of its other frames.",
                                        "Keeps %u lumps of its other frames.", request->n_kept),
                              request->n_kept);
    }
  gtk_label_set_text (self->status, text->str);
  gtk_widget_set_css_classes (GTK_WIDGET (self->status),
                              (const char *[]){ count == 0                ? "error"
                                                : request->n_replaced > 0 ? "warning"
                                                                          : NULL,
                                                NULL });
  gtk_widget_set_sensitive (self->accept, count > 0);
}

static void
show_preview (gpointer owner, gpointer data)
{
  LsSheetDialog *self = owner;
  Request *request = data;

  show_status (self, request);
  ls_sprite_form_offer_offsets (self->form, request->n_replaced > 0);
  ls_sprite_form_offer_freeslot (self->form, request->freeslot);
  g_clear_pointer (&self->slices, ac_slices_free);
  g_strfreev (self->names);
  self->slices = g_steal_pointer (&request->slices);
  self->names = g_steal_pointer (&request->names);
  self->shared_length = request->target.kind == AC_SET_LONG ? 0 : 4;
  ls_canvas_set_layers (self->canvas, &(LsLayer){ request->surface }, 1);
  ls_canvas_note_pixels (self->canvas,
                         self->slices != NULL ? self->slices->picture : self->sheet->picture, 0, 0,
                         request->palette);
}

static const LsLatestJob slicing = { make_request, make_preview, show_preview, free_request };

static void
update (LsSheetDialog *self)
{
  if (self->tab == NULL)
    return;

  gtk_widget_set_visible (GTK_WIDGET (self->method), self->sheet->n_frames == 0);
  gtk_widget_set_visible (GTK_WIDGET (self->join), self->sheet->n_frames == 0 && !is_grid (self));
  gtk_widget_set_visible (self->cell_size, is_grid (self));
  gtk_widget_set_visible (self->cell_gaps, is_grid (self));
  ls_latest_job_request (&slicing, self, self->tab);
}

static void
draw_tag (LsSheetDialog *self, cairo_t *cr, double zoom, AcArea cell, const char *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self->canvas), text);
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

static void
on_draw_overlay (LsSheetDialog *self, cairo_t *cr, double zoom)
{
  g_autofree guint *turns = NULL; /* from 1; 0 for a cell that is not taken */
  double left, top, right, bottom;

  if (self->slices == NULL)
    return;
  turns = g_new0 (guint, self->slices->cells->len);
  for (guint i = 0; i < self->slices->picked->len; i++)
    turns[g_array_index (self->slices->picked, guint, i)] = i + 1;

  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  for (guint i = 0; i < self->slices->cells->len; i++)
    {
      AcArea cell = g_array_index (self->slices->cells, AcArea, i);
      g_autofree char *tag = NULL;

      if (cell.x > right || cell.y > bottom || cell.x + cell.width < left
          || cell.y + cell.height < top)
        continue;
      if (turns[i] > 0 && self->names != NULL)
        tag = g_strdup (self->names[turns[i] - 1] + self->shared_length);
      else
        tag = g_strdup_printf ("#%u", i + 1);
      gdk_cairo_set_source_rgba (cr, turns[i] > 0 ? &(GdkRGBA){ 0.11F, 0.44F, 0.85F, 1 }
                                                  : &(GdkRGBA){ 0.4F, 0.4F, 0.4F, 0.7F });
      cairo_set_line_width (cr, (turns[i] > 0 ? 2 : 1) / zoom);
      cairo_rectangle (cr, cell.x, cell.y, cell.width, cell.height);
      cairo_stroke (cr);
      if (cell.width * zoom >= 12)
        draw_tag (self, cr, zoom, cell, tag);
    }
}

/* A click takes a picture or leaves it; with Shift, all from the last one taken. */
static void
on_clicked (LsSheetDialog *self, int x, int y)
{
  GdkDevice *keyboard = gdk_seat_get_keyboard (
      gdk_display_get_default_seat (gtk_widget_get_display (GTK_WIDGET (self))));
  gboolean extend =
      keyboard != NULL && (gdk_device_get_modifier_state (keyboard) & GDK_SHIFT_MASK) != 0;
  g_autofree char *pick =
      self->slices != NULL
          ? ac_slices_toggle_at (self->slices, gtk_editable_get_text (self->pick), x, y, extend)
          : NULL;

  if (pick != NULL)
    gtk_editable_set_text (self->pick, pick);
}

static void
on_pressed (LsSheetDialog *self, int x, int y)
{
  self->pressed_x = x;
  self->pressed_y = y;
}

/* The canvas's own signal also comes at the start of a pan, which must not pick anything. */
static void
on_released (LsSheetDialog *self, double dx, double dy)
{
  if (!gtk_drag_check_threshold (GTK_WIDGET (self->canvas), 0, 0, (int) dx, (int) dy))
    on_clicked (self, self->pressed_x, self->pressed_y);
}

static AcList *
import_frames (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;
  AcConvertOptions options = { .stack = context->stack, .cancellable = cancellable };
  AcPictureContext drawing = ls_context_get_pictures (context);
  g_autoptr (GPtrArray) pictures = NULL;
  g_autoptr (AcList) list = NULL;

  make_preview (context, request, cancellable);
  if (request->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&request->error));
      return NULL;
    }
  pictures = ac_sprite_target_cut (&request->target, context->game, context->list, &drawing,
                                   request->slices);
  list = ac_sprite_target_add (&request->target, context->game, context->list, pictures,
                               request->mime, &options, error);
  if (list != NULL && request->declares && request->freeslot != NULL)
    return ac_freeslot_declare (context->game, list, request->freeslot, error);
  return g_steal_pointer (&list);
}

/* Selects one new frame, which brings up the whole sprite. */
static void
show_imported (LsTab *tab, gpointer data)
{
  LsContext *context = ls_tab_get_context (tab);
  const Request *request = data;
  guint count = g_strv_length (request->names);

  if (request->declares && request->freeslot != NULL)
    ls_tab_toast_undo (tab,
                       ngettext ("Imported %u picture, and declared %s",
                                 "Imported %u pictures, and declared %s", count),
                       count, request->freeslot);
  else
    ls_tab_toast_undo (tab, ngettext ("Imported %u picture", "Imported %u pictures", count), count);

  for (guint i = 0; i < context->selection->len; i++)
    {
      guint index = ac_selection_at (context->selection, i);

      if (ac_name_has_prefix (ac_name_base (context->list->entries[index]->name),
                              request->names[0]))
        {
          ls_tab_reveal (tab, context->list->entries[index]->id, 0);
          return;
        }
    }
}

static void
on_accepted (LsSheetDialog *self)
{
  if (self->tab != NULL)
    ls_tab_edit (self->tab, _ ("Import sprite sheet"), LS_EDIT_QUIET | LS_EDIT_SELECT_NEW,
                 import_frames, show_imported, make_request (self), free_request);
  gtk_window_close (GTK_WINDOW (self));
}

static void
ls_sheet_dialog_dispose (GObject *object)
{
  LsSheetDialog *self = LS_SHEET_DIALOG (object);

  g_clear_weak_pointer (&self->tab);
  g_clear_pointer (&self->sheet, ac_sheet_unref);
  g_clear_pointer (&self->slices, ac_slices_free);
  g_clear_pointer (&self->names, g_strfreev);
  G_OBJECT_CLASS (ls_sheet_dialog_parent_class)->dispose (object);
}

static void
ls_sheet_dialog_class_init (LsSheetDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = ls_sheet_dialog_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  g_type_ensure (LS_TYPE_CANVAS);
  g_type_ensure (LS_TYPE_ZOOM_BAR);
  g_type_ensure (LS_TYPE_SPRITE_FORM);
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("sprite/sheet-dialog.ui"));
  ls_bind_children (widget_class, LsSheetDialog, heading, canvas, zoom_bar, method, cell_size,
                    cell_gaps, cell_width, cell_height, margin, spacing, join, background, pick,
                    form, status, accept);
  ls_bind_callbacks (widget_class, update, on_draw_overlay, on_pressed, on_released, on_accepted);
}

static void
ls_sheet_dialog_init (LsSheetDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ls_zoom_bar_set_canvas (self->zoom_bar, self->canvas);
}

typedef struct
{
  char *path;
  char *name;
  AcSheet *sheet;
  GStrv skins;
  guint rotations;
  gboolean frames_first;
} Opening;

static gboolean
read_sheet (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Opening *opening = data;
  AcPictureContext pictures = ls_context_get_pictures (context);
  g_autoptr (AcBlob) blob = opening->path != NULL ? ac_blob_open (opening->path, error)
                                                  : ac_blob_ref (context->entry->blob);

  if (blob == NULL)
    return FALSE;
  opening->name = ac_name_to_display (
      ac_name_base (opening->path != NULL ? opening->path : context->entry->name));
  opening->skins = ac_sprite_dup_skin_names (context->list);
  opening->sheet = ac_sheet_load (&pictures, blob, cancellable, error);
  if (opening->sheet == NULL)
    return ac_fail_at (error, opening->name);

  g_autoptr (AcSlices) slices =
      opening->sheet->n_frames == 0
          ? ac_sheet_slice (opening->sheet, &(AcSliceOptions){ NULL }, NULL)
          : NULL;

  if (slices != NULL)
    opening->rotations = ac_slices_guess_rotations (slices, &opening->frames_first);
  return TRUE;
}

static void
present (LsTab *tab, gpointer data)
{
  Opening *opening = data;
  LsSheetDialog *self =
      g_object_new (LS_TYPE_SHEET_DIALOG, "transient-for", ls_tab_get_window (tab), NULL);
  const AcPicture *picture = opening->sheet->picture;

  self->sheet = ac_sheet_ref (opening->sheet);
  adw_window_title_set_subtitle (self->heading, opening->name);
  ls_sprite_form_set_up (self->form, ls_tab_get_context (tab), opening->skins, opening->name);
  ls_sprite_form_suggest_rotations (self->form, opening->rotations, opening->frames_first);
  ls_canvas_fit (self->canvas,
                 &(GdkRectangle){ 0, 0, (int) picture->width, (int) picture->height });
  g_set_weak_pointer (&self->tab, tab);
  update (self);
  gtk_window_present (GTK_WINDOW (self));
  ls_sprite_form_focus_name (self->form);
}

static void
free_opening (gpointer data)
{
  Opening *opening = data;

  g_free (opening->path);
  g_free (opening->name);
  g_clear_pointer (&opening->sheet, ac_sheet_unref);
  g_strfreev (opening->skins);
  g_free (opening);
}

void
ls_sheet_dialog_open (LsTab *tab, const char *path)
{
  Opening *opening = g_new0 (Opening, 1);

  opening->path = g_strdup (path);
  ls_tab_run_job (tab, _ ("Read sprite sheet"), NULL, read_sheet, present, opening, free_opening);
}
