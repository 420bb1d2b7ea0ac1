/* A blank picture to paint on. */
#include "edits/ac-sprite-import.h"
#include "features/picture/ls-picture-dialogs.h"
#include "shell/ls-feature.h"

typedef struct
{
  char *name;
  guint width;
  guint height;
} Blank;

static AcList *
add_blank (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  const Blank *blank = data;

  return ac_picture_add_blank (context->game, context->stack, context->list, &context->target,
                               blank->name, blank->width, blank->height, error);
}

static void
free_blank (gpointer blank)
{
  g_free (((Blank *) blank)->name);
  g_free (blank);
}

static guint
get_number (GtkBuilder *builder, const char *id)
{
  GtkSpinButton *number = GTK_SPIN_BUTTON (gtk_builder_get_object (builder, id));

  gtk_spin_button_update (number);
  return gtk_spin_button_get_value_as_int (number);
}

static void
on_named (gpointer tab, const char *name, gpointer builder)
{
  Blank blank = { g_strdup (name), get_number (builder, "width"), get_number (builder, "height") };

  ls_tab_edit (tab, _ ("New picture"), LS_EDIT_SELECT_NEW | LS_EDIT_QUIET, add_blank, NULL,
               g_memdup2 (&blank, sizeof blank), free_blank);
}

void
ls_new_picture_dialog_open (LsTab *tab)
{
  GtkBuilder *builder = gtk_builder_new_from_resource (LS_UI ("picture/new-picture.ui"));
  LsQuestion question = { _ ("New Picture"), _ ("Give it a name, a width and a height."),
                          _ ("C_reate"),
                          .extra = GTK_WIDGET (gtk_builder_get_object (builder, "size")) };

  ls_ask_text (tab, &question, NULL, on_named, builder, g_object_unref);
}
