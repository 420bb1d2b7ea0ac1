#include "features/hex/ls-archive-viewer.h"

#include "hooks/ac-hooks.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"

#define NAMES_SHOWN 12

#define LS_TYPE_ARCHIVE_VIEWER (ls_archive_viewer_get_type ())
G_DECLARE_FINAL_TYPE (LsArchiveViewer, ls_archive_viewer, LS, ARCHIVE_VIEWER, LsViewer)

struct _LsArchiveViewer
{
  LsViewer parent_instance;

  AdwStatusPage *page;
};

G_DEFINE_FINAL_TYPE (LsArchiveViewer, ls_archive_viewer, LS_TYPE_VIEWER)

static void
ls_archive_viewer_show (LsViewer *viewer, LsContext *context, gpointer content, gboolean again)
{
  LsArchiveViewer *self = LS_ARCHIVE_VIEWER (viewer);
  g_autoptr (AcList) list = content;
  g_autofree char *title =
      g_strdup_printf (ngettext ("Holds %'u Lump", "Holds %'u Lumps", list->length), list->length);
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *markup = NULL;

  for (guint i = 0; i < MIN (list->length, NAMES_SHOWN); i++)
    {
      g_autofree char *name = ac_name_to_display (list->entries[i]->name);

      g_string_append_printf (names, "%s%s", name,
                              i + 1 == list->length ? ""
                              : i + 1 < NAMES_SHOWN ? ", "
                                                    : "…");
    }

  markup = g_markup_escape_text (names->str, -1);
  adw_status_page_set_title (self->page, title);
  adw_status_page_set_description (self->page, markup);
}

static void
ls_archive_viewer_class_init (LsArchiveViewerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  LS_VIEWER_CLASS (klass)->show = ls_archive_viewer_show;
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("hex/ls-archive-viewer.ui"));
  ls_bind_children (widget_class, LsArchiveViewer, page);
}

static void
ls_archive_viewer_init (LsArchiveViewer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static int
claim (LsContext *context)
{
  const AcType *type = ls_context_get_type (context);

  return type != NULL && type->kind == AC_KIND_ARCHIVE ? LS_CLAIM_OFFER : LS_CLAIM_NONE;
}

static gpointer
load (LsContext *context, GCancellable *cancellable, GError **error)
{
  return ac_list_open_nested (context->list, context->index, error);
}

const LsViewerInfo ls_archive_viewer_info = { "archive",
                                              N_ ("Contents"),
                                              ls_archive_viewer_get_type,
                                              claim,
                                              load,
                                              (GDestroyNotify) ac_list_unref };
