/* Giving pictures more room, or less. */
#include "features/picture/ls-picture-dialogs.h"

#include "shell/ls-edit-dialog.h"
#include "shell/ls-feature.h"

#define SIZE_KEY "picture-size"

static gboolean
is_relative (LsEditDialog *dialog)
{
  return gtk_drop_down_get_selected (ls_edit_dialog_get (dialog, "mode")) == 0;
}

static void
read_options (LsEditDialog *dialog, AcPictureOperation *operation)
{
  guint anchor = gtk_drop_down_get_selected (ls_edit_dialog_get (dialog, "anchor"));

  operation->verb = AC_PICTURES_RESIZE;
  operation->size =
      (AcCanvasSize){ gtk_spin_button_get_value_as_int (ls_edit_dialog_get (dialog, "width")),
                      gtk_spin_button_get_value_as_int (ls_edit_dialog_get (dialog, "height")),
                      is_relative (dialog), anchor % 3, anchor / 3 };
}

/* The numbers change so that they mean the same for the first picture. */
static void
on_mode_changed (LsEditDialog *dialog)
{
  const guint *size = g_object_get_data (G_OBJECT (dialog), SIZE_KEY);

  for (guint i = 0; i < 2 && size != NULL; i++)
    {
      GtkSpinButton *number = ls_edit_dialog_get (dialog, i == 0 ? "width" : "height");

      gtk_spin_button_set_value (number, gtk_spin_button_get_value (number)
                                             + (is_relative (dialog) ? -1.0 : 1.0) * size[i]);
    }
}

static void
prepare (LsEditDialog *dialog, const AcPicture *picture, const guint8 *palette)
{
  const guint size[] = { picture->width, picture->height };

  g_object_set_data_full (G_OBJECT (dialog), SIZE_KEY, g_memdup2 (size, sizeof size), g_free);
}

void
ls_canvas_dialog_open (LsTab *tab)
{
  static const LsEditDialogInfo info = {
    .title = N_ ("Canvas Size"),
    .accept = N_ ("_Resize"),
    .ui = LS_UI ("picture/picture-canvas.ui"),
    .read = read_options,
    .prepare = prepare,
  };
  LsEditDialog *dialog = ls_edit_dialog_open (tab, &info, NULL);

  ls_follow (ls_edit_dialog_get (dialog, "mode"), "notify::selected", on_mode_changed, dialog);
}
