#include "features/map/ls-needs-viewer.h"

#include "edits/ac-map-needs.h"
#include "features/map/ls-name-list.h"
#include "index/ac-references.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"

#define LS_TYPE_NEEDS_VIEWER (ls_needs_viewer_get_type ())
G_DECLARE_FINAL_TYPE (LsNeedsViewer, ls_needs_viewer, LS, NEEDS_VIEWER, LsViewer)

struct _LsNeedsViewer
{
  LsViewer parent_instance;

  LsNameList *needs;
  GtkLabel *summary;
  GArray *listed; /* AcMapNeed, which the rows point at */
};

G_DEFINE_FINAL_TYPE (LsNeedsViewer, ls_needs_viewer, LS_TYPE_VIEWER)

static int
claim (LsContext *context)
{
  const AcMapRef *ref = ac_maps_at (context->list, context->index);

  return ref != NULL && ref->index == context->index ? LS_CLAIM_OFFER : LS_CLAIM_NONE;
}

static gpointer
load (LsContext *context, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcIndex) index = ac_index_new (context->game, context->stack);

  return ac_map_needs_list (index, ac_maps_at (context->list, context->index), error);
}

static char *
dup_detail (const AcMapNeed *need, LsContext *context)
{
  const char *what = ac_name_kind_get_id (need->kind);
  g_autofree char *path =
      need->list != NULL ? ac_name_to_display (need->list->entries[need->index]->name) : NULL;

  if (need->from == AC_FROM_NOWHERE)
    return g_strdup_printf (_ ("%s · missing"), what);
  if (need->from == AC_FROM_BASE)
    return g_strdup_printf (context->has_base_game ? _ ("%s · in the base game")
                                                   : _ ("%s · taken to be in the base game"),
                            what);
  if (path == NULL)
    return g_strdup_printf (_ ("%s · here, in a script that computes its name"), what);
  return need->line > 0 ? g_strdup_printf (_ ("%s · here, in %s, line %u"), what, path, need->line)
                        : g_strdup_printf (_ ("%s · here, in %s"), what, path);
}

static void
clear (LsViewer *viewer)
{
  LsNeedsViewer *self = LS_NEEDS_VIEWER (viewer);

  ls_name_list_fill (self->needs, NULL, NULL, NULL);
  g_clear_pointer (&self->listed, g_array_unref);
}

static void
show (LsViewer *viewer, LsContext *context, gpointer content, gboolean again)
{
  LsNeedsViewer *self = LS_NEEDS_VIEWER (viewer);
  g_autoptr (GArray) before = g_steal_pointer (&self->listed);
  GArray *rows = ls_name_rows_new ();
  g_autofree char *summary = NULL;
  guint counts[AC_FROM_BASE + 1] = { 0 };

  self->listed = content;
  for (AcOrigin from = AC_FROM_NOWHERE; from <= AC_FROM_BASE; from++)
    for (guint i = 0; i < self->listed->len; i++)
      {
        const AcMapNeed *need = ac_map_need_at (self->listed, i);

        if (need->from != from)
          continue;
        counts[from]++;
        g_array_append_vals (rows,
                             &(LsNameRow){ need->kind, g_strdup (need->name),
                                           ac_name_to_display (need->name),
                                           dup_detail (need, context),
                                           from == AC_FROM_NOWHERE ? "error" : "dim-label", need },
                             1);
      }
  ls_name_list_fill (self->needs, ls_viewer_get_tab (viewer), context, rows);
  if (!again)
    ls_name_list_select (self->needs, 0);
  summary =
      g_strdup_printf (_ ("%u missing · %u here · %u in the base game"), counts[AC_FROM_NOWHERE],
                       counts[AC_FROM_ARCHIVE], counts[AC_FROM_BASE]);
  gtk_label_set_text (self->summary, summary);
}

static void
on_activated (LsNeedsViewer *self)
{
  const AcMapNeed *need = ls_name_list_get_selected (self->needs)->data;

  if (need->from == AC_FROM_ARCHIVE && need->list != NULL)
    ls_tab_go_to (ls_viewer_get_tab (LS_VIEWER (self)), need->list->entries[need->index]->id,
                  need->line);
}

static void
finalize (GObject *object)
{
  g_clear_pointer (&LS_NEEDS_VIEWER (object)->listed, g_array_unref);
  G_OBJECT_CLASS (ls_needs_viewer_parent_class)->finalize (object);
}

static void
ls_needs_viewer_class_init (LsNeedsViewerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = finalize;
  LS_VIEWER_CLASS (class)->show = show;
  LS_VIEWER_CLASS (class)->clear = clear;
  g_type_ensure (LS_TYPE_NAME_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("map/needs-viewer.ui"));
  ls_bind_children (widget_class, LsNeedsViewer, needs, summary);
  ls_bind_callbacks (widget_class, on_activated);
}

static void
ls_needs_viewer_init (LsNeedsViewer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

const LsViewerInfo ls_needs_viewer_info = {
  "map-needs", N_ ("Needs"), ls_needs_viewer_get_type, claim, load, (GDestroyNotify) g_array_unref,
  TRUE
};
