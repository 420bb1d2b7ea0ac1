#include "features/compare/ls-pair-view.h"

#include "game/ac-maps.h"
#include "index/ac-game-pictures.h"
#include "media/picture/ac-palette.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"
#include "shell/ls-map-canvas.h"
#include "store/ac-line-diff.h"
#include "widgets/ls-pixel-note.h"
#include "widgets/ls-task.h"

/* More of a diff than this would hold up the window. */
#define MOST_LINES 2000
#define LONGEST_LINE 400

struct _LsPairView
{
  AdwBin parent;
  GtkStack *stack;
  GtkLabel *first_name, *second_name, *first_facts, *second_facts;
  LsCanvas *first_canvas, *second_canvas;
  GtkTextView *lines;
  GtkLabel *message;
  LsMapCanvas *map;
  GtkLabel *legend;
  GtkWidget *as_text;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (LsPairView, ls_pair_view, ADW_TYPE_BIN)

typedef struct
{
  LsReport *report;
  const LsSide *sides;
  char *facts[2];
  cairo_surface_t *surfaces[2];
  AcPicture *pictures[2];
  guint8 *palettes[2];
  GString *diff;
  AcMapDiff *map;
  gboolean same;
} Pair;

static void
pair_free (gpointer data)
{
  Pair *pair = data;

  for (int i = 0; i < 2; i++)
    {
      g_free (pair->facts[i]);
      g_clear_pointer (&pair->surfaces[i], cairo_surface_destroy);
      g_clear_pointer (&pair->pictures[i], ac_picture_unref);
      g_free (pair->palettes[i]);
    }
  if (pair->diff != NULL)
    g_string_free (pair->diff, TRUE);
  g_clear_pointer (&pair->map, ac_map_diff_unref);
  ls_report_unref (pair->report);
  g_free (pair);
}

static AcBlob *
blob_of (const LsSide *side)
{
  return side->list != NULL ? side->list->entries[side->index]->blob : NULL;
}

static void
load_side (Pair *pair, int i)
{
  const LsContext *context = pair->report->context;
  const LsSide *side = &pair->sides[i];
  g_autoptr (AcStack) stack =
      ac_stack_new_over (&context->game->naming, context->stack, side->list);
  AcPictureContext pictures = ac_game_get_picture_context (context->game, stack);
  const AcType *type = ac_game_get_type (context->game, side->list, side->index);
  g_autoptr (AcPicture) picture =
      ac_type_is_picture (type) ? ac_picture_load_lump (&pictures, side->list, side->index, NULL)
                                : NULL;
  g_autofree char *size = g_format_size (ac_blob_get_size (blob_of (side)));
  g_autofree char *name =
      ac_name_to_display (ac_name_base (side->list->entries[side->index]->name));

  if (picture == NULL)
    {
      pair->facts[i] = g_strdup_printf ("%s · %s · %s", name, _ (type->label), size);
      return;
    }
  pair->facts[i] = g_strdup_printf (_ ("%s · %u×%u · offsets %d, %d"), name, picture->width,
                                    picture->height, picture->offsets.left, picture->offsets.top);
  pair->surfaces[i] = ls_surface_new (picture);
  pair->pictures[i] = g_steal_pointer (&picture);
  pair->palettes[i] = g_memdup2 (ac_stack_get_palette (stack, NULL), AC_PALETTE_SIZE);
}

static AcMapShape *
read_shape (const Pair *pair, int i)
{
  const LsSide *side = &pair->sides[i];
  const AcMapRef *ref = side->list != NULL ? ac_maps_at (side->list, side->index) : NULL;

  return ref != NULL ? ac_maps_read_shape (pair->report->context->game, side->list, ref, NULL)
                     : NULL;
}

/* NULL unless the lumps are of two maps that differ in something that can be drawn. */
static AcMapDiff *
compare_maps (const Pair *pair)
{
  g_autoptr (AcMapShape) old = read_shape (pair, 0);
  g_autoptr (AcMapShape) new = old != NULL ? read_shape (pair, 1) : NULL;
  g_autoptr (AcMapDiff) diff = new != NULL ? ac_map_diff_new (old, new) : NULL;
  AcMapPoint min, max;

  return diff != NULL && ac_map_diff_locate (diff, &min, &max) ? g_steal_pointer (&diff) : NULL;
}

static void
load_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Pair *pair = data;
  AcBlob *first = blob_of (&pair->sides[0]), *second = blob_of (&pair->sides[1]);

  for (int i = 0; i < 2; i++)
    if (pair->sides[i].list != NULL)
      load_side (pair, i);
  pair->same = first != NULL && second != NULL && ac_blob_equal (first, second);
  if (pair->surfaces[0] == NULL && pair->surfaces[1] == NULL)
    pair->diff = ac_line_diff_blobs (first, second);
  if (!pair->same && !g_cancellable_is_cancelled (cancellable))
    pair->map = compare_maps (pair);
  g_task_return_boolean (task, TRUE);
}

static void
show_pictures (LsPairView *self, const Pair *pair)
{
  LsCanvas *canvases[] = { self->first_canvas, self->second_canvas };
  GdkRectangle both = { 0 };

  for (int i = 0; i < 2; i++)
    {
      AcOffsets offsets = pair->pictures[i] != NULL ? pair->pictures[i]->offsets : (AcOffsets){ 0 };
      LsLayer layer = { pair->surfaces[i], -CLAMP (offsets.left, G_MININT16, G_MAXINT16),
                        -CLAMP (offsets.top, G_MININT16, G_MAXINT16) };

      ls_canvas_note_pixels (canvases[i], pair->pictures[i], layer.x, layer.y, pair->palettes[i]);
      ls_canvas_set_layers (canvases[i], &layer, layer.surface != NULL);
      if (layer.surface != NULL)
        {
          GdkRectangle own = { layer.x, layer.y, cairo_image_surface_get_width (layer.surface),
                               cairo_image_surface_get_height (layer.surface) };

          gdk_rectangle_union (&own, both.width > 0 ? &both : &own, &both);
        }
    }
  for (int i = 0; i < 2; i++)
    ls_canvas_fit (canvases[i], &both);
}

static void
show_lines (LsPairView *self, const char *diff)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->lines);
  GtkTextIter end;

  gtk_text_buffer_set_text (buffer, "", 0);
  gtk_text_buffer_get_end_iter (buffer, &end);
  for (guint count = 0; *diff != '\0' && count < MOST_LINES;
       count++, diff = strchr (diff, '\n') + 1)
    {
      gsize length = strchr (diff, '\n') - diff;
      g_autofree char *cut = g_utf8_make_valid (diff, (gssize) MIN (length, LONGEST_LINE));
      g_autofree char *line = g_strconcat (cut, length > LONGEST_LINE ? "…\n" : "\n", NULL);

      gtk_text_buffer_insert_with_tags_by_name (buffer, &end, line, -1,
                                                *diff == '+'   ? "added"
                                                : *diff == '-' ? "removed"
                                                : *diff == ' ' ? NULL
                                                               : "place",
                                                NULL);
    }
  if (*diff != '\0')
    gtk_text_buffer_insert_with_tags_by_name (
        buffer, &end, _ ("There is more: “lump diff --lines” prints it all."), -1, "place", NULL);
}

static void
show_legend (LsPairView *self)
{
  static const char *const labels[] = { NULL, N_ ("Added"), N_ ("Changed"), N_ ("Removed") };
  const AcMapDiff *diff = ls_map_canvas_get_scene (self->map)->diff;
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  g_autoptr (GString) markup = g_string_new (NULL);

  for (AcMapFate fate = AC_MAP_ADDED; diff != NULL && fate < AC_MAP_N_FATES; fate++)
    {
      g_autofree char *summary = ac_map_diff_dup_summary (diff, fate);
      g_autofree char *line =
          summary != NULL ? g_markup_printf_escaped (
              "%s<span color='#%06x'>━</span> %s: %s", markup->len > 0 ? "\n" : "",
              ac_map_fate_get_colour (fate, dark), _ (labels[fate]), summary)
                          : NULL;

      g_string_append (markup, line != NULL ? line : "");
    }
  gtk_label_set_markup (self->legend, markup->str);
}

static void
on_as_text (LsPairView *self)
{
  gtk_stack_set_visible_child_name (self->stack, "lines");
}

static const char *
explain (const Pair *pair)
{
  if (pair->sides[0].list == NULL || pair->sides[1].list == NULL)
    return _ ("Only one of the archives has this lump.");
  return pair->same ? _ ("The content is the same.") : _ ("The content differs.");
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer unused)
{
  LsPairView *self = LS_PAIR_VIEW (source);
  const Pair *pair = g_task_get_task_data (G_TASK (result));
  gboolean has_pictures = pair->surfaces[0] != NULL || pair->surfaces[1] != NULL;
  gboolean has_lines = pair->diff != NULL && pair->diff->len > 0;

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;
  gtk_label_set_text (self->first_name, pair->sides[0].archive);
  gtk_label_set_text (self->second_name, pair->sides[1].archive);
  gtk_label_set_text (self->first_facts, pair->facts[0] != NULL ? pair->facts[0] : _ ("Not there"));
  gtk_label_set_text (self->second_facts,
                      pair->facts[1] != NULL ? pair->facts[1] : _ ("Not there"));
  gtk_label_set_text (self->message, explain (pair));
  gtk_widget_set_visible (self->as_text, has_lines);
  if (pair->map != NULL)
    ls_map_canvas_set_diff (self->map, pair->map);
  else
    ls_map_canvas_set_shape (self->map, NULL, NULL, FALSE);
  show_legend (self);
  gtk_stack_set_visible_child_name (self->stack, pair->map != NULL ? "map"
                                                 : has_pictures    ? "pictures"
                                                 : has_lines       ? "lines"
                                                                   : "message");
  if (has_pictures)
    show_pictures (self, pair);
  else if (has_lines)
    show_lines (self, pair->diff->str);
}

void
ls_pair_view_show (LsPairView *self, LsTab *tab, LsReport *report, guint row)
{
  Pair *pair = g_new (Pair, 1);
  g_autoptr (GTask) task = NULL;

  ls_map_canvas_set_tab (self->map, tab);
  *pair = (Pair){ ls_report_ref (report), ls_report_row (report, row)->sides };
  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  self->loading = g_cancellable_new ();
  task = ls_task_new (self, self->loading, on_loaded, NULL);
  g_task_set_task_data (task, pair, pair_free);
  g_task_run_in_thread (task, load_in_thread);
}

static void
ls_pair_view_dispose (GObject *object)
{
  LsPairView *self = LS_PAIR_VIEW (object);

  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  G_OBJECT_CLASS (ls_pair_view_parent_class)->dispose (object);
}

static void
ls_pair_view_class_init (LsPairViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = ls_pair_view_dispose;
  g_type_ensure (LS_TYPE_CANVAS);
  g_type_ensure (LS_TYPE_MAP_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("compare/pair-view.ui"));
  ls_bind_children (widget_class, LsPairView, stack, first_name, second_name, first_facts,
                    second_facts, first_canvas, second_canvas, lines, message, map, legend,
                    as_text);
  ls_bind_callbacks (widget_class, on_as_text);
}

static void
ls_pair_view_init (LsPairView *self)
{
  GtkTextBuffer *buffer;

  gtk_widget_init_template (GTK_WIDGET (self));
  ls_follow (adw_style_manager_get_default (), "notify::dark", show_legend, self);
  ls_canvas_link (self->first_canvas, self->second_canvas);
  /* Translucent, so that they suit light and dark alike. */
  buffer = gtk_text_view_get_buffer (self->lines);
  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  gtk_text_buffer_create_tag (buffer, "added", "paragraph-background", "rgba(46,194,126,0.25)",
                              NULL);
  gtk_text_buffer_create_tag (buffer, "removed", "paragraph-background", "rgba(237,51,59,0.22)",
                              NULL);
  gtk_text_buffer_create_tag (buffer, "place", "foreground", "#888888", "pixels-above-lines", 6,
                              NULL);
}
