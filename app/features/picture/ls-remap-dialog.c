/* Changing one range of palette indices into another. */
#include "features/picture/ls-picture-dialogs.h"

#include "media/picture/ac-palette.h"
#include "shell/ls-edit-dialog.h"
#include "shell/ls-feature.h"
#include "widgets/ls-swatches.h"

/* The ids of a range's widgets. The numbers are the truth, and the swatches follow them. */
typedef struct
{
  const char *swatches;
  const char *first;
  const char *last;
} Range;

static const Range from = { "from", "from_first", "from_last" },
                   to = { "to", "to_first", "to_last" };

static void
read_range (LsEditDialog *dialog, const Range *range, guint8 *first, guint8 *last)
{
  *first = gtk_spin_button_get_value_as_int (ls_edit_dialog_get (dialog, range->first));
  *last = gtk_spin_button_get_value_as_int (ls_edit_dialog_get (dialog, range->last));
  ls_swatches_set_range (ls_edit_dialog_get (dialog, range->swatches), *first, *last);
}

static void
write_range (LsEditDialog *dialog, const Range *range, guint8 first, guint8 last)
{
  gtk_spin_button_set_value (ls_edit_dialog_get (dialog, range->first), first);
  gtk_spin_button_set_value (ls_edit_dialog_get (dialog, range->last), last);
}

static void
read_options (LsEditDialog *dialog, AcPictureOperation *operation)
{
  operation->verb = AC_PICTURES_REMAP;
  read_range (dialog, &from, &operation->remap.first, &operation->remap.last);
  read_range (dialog, &to, &operation->remap.new_first, &operation->remap.new_last);
}

static void
on_swatches_changed (LsSwatches *swatches, LsEditDialog *dialog)
{
  guint8 first, last;

  ls_swatches_get_range (swatches, &first, &last);
  write_range (dialog, swatches == ls_edit_dialog_get (dialog, from.swatches) ? &from : &to, first,
               last);
}

static void
prepare (LsEditDialog *dialog, const AcPicture *picture, const guint8 *palette)
{
  ls_swatches_set_palette (ls_edit_dialog_get (dialog, from.swatches), palette);
  ls_swatches_set_palette (ls_edit_dialog_get (dialog, to.swatches), palette);
}

static void
pick (LsEditDialog *dialog, const AcPicture *picture, gsize at, const guint8 *palette)
{
  gboolean own_index = picture->indices != NULL
                       && (palette == NULL
                           || ac_rgb (palette + picture->indices[at] * 3)
                                  == ac_rgb (ac_picture_colour_at (picture, at)));

  if (!own_index && palette == NULL)
    return;

  guint8 index = own_index ? picture->indices[at]
                           : ac_palette_find_nearest (palette, ac_picture_colour_at (picture, at));

  write_range (dialog, &from, index, index);
}

void
ls_remap_dialog_open (LsTab *tab)
{
  static const LsEditDialogInfo info = {
    .title = N_ ("Remap Colours"),
    .accept = N_ ("_Remap"),
    .ui = LS_UI ("picture/picture-remap.ui"),
    .read = read_options,
    .prepare = prepare,
    .pick = pick,
  };
  LsEditDialog *dialog = ls_edit_dialog_open (tab, &info, NULL);

  g_signal_connect (ls_edit_dialog_get (dialog, from.swatches), "changed",
                    G_CALLBACK (on_swatches_changed), dialog);
  g_signal_connect (ls_edit_dialog_get (dialog, to.swatches), "changed",
                    G_CALLBACK (on_swatches_changed), dialog);
}
