/* A dialog that shows pictures before and after an operation, and then applies it. */
#pragma once

#include "shell/ls-picture-edits.h"

#define LS_TYPE_EDIT_DIALOG (ls_edit_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LsEditDialog, ls_edit_dialog, LS, EDIT_DIALOG, AdwWindow)

typedef struct
{
  const char *title; /* these two are marked with N_() */
  const char *accept;
  /* A resource with the object "options". Its widgets' signals name the handler "update". */
  const char *ui;
  gboolean guides;
  /* Reads the options, and may make some of them insensitive. */
  void (*read) (LsEditDialog *dialog, AcPictureOperation *operation);

  /* The rest are optional. */

  /* Once the first picture is loaded. `palette` is the game's, or NULL. */
  void (*prepare) (LsEditDialog *dialog, const AcPicture *picture, const guint8 *palette);
  /* A click on a pixel of the picture before. */
  void (*pick) (LsEditDialog *dialog, const AcPicture *picture, gsize at, const guint8 *palette);
  /* In a worker, in place of ac_pictures_apply() for the preview. `archive` is the tab's context.
   */
  AcList *(*preview) (LsContext *archive, AcPictureBatch *batch,
                      const AcPictureOperation *operation, GError **error);
  /* In place of ls_pictures_apply(). `operation` is NULL after the button `skip`. */
  void (*accepted) (LsEditDialog *dialog, LsTab *tab, const AcPictureOperation *operation);
  const char *skip;    /* the label of a button that goes on without the operation */
  gboolean for_export; /* the result leaves the archive, so it need not suit its place */
} LsEditDialogInfo;

/* Shows the selection of `subject`, or of the tab for NULL. `info` is static. The dialog is lent.
 */
LsEditDialog *ls_edit_dialog_open (LsTab *tab, const LsEditDialogInfo *info, LsContext *subject);
/* An object of the options, by its id. */
gpointer ls_edit_dialog_get (LsEditDialog *self, const char *id);
