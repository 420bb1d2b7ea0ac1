/* A dialog that shows the selected pictures before and after an operation, and then applies it. */
#pragma once

#include "viewers/picture/ls-picture-edits.h"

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
  void (*accepted) (LsEditDialog *dialog, const AcPictureOperation *operation);
  /* Adds an Export button, which leaves the archive as it is. */
  void (*export) (LsTab *tab, const AcPictureOperation *operation);
} LsEditDialogInfo;

/* `info` is static. The dialog is lent. */
LsEditDialog *ls_edit_dialog_open (LsTab *tab, const LsEditDialogInfo *info);
/* An object of the options, by its id. */
gpointer ls_edit_dialog_get (LsEditDialog *self, const char *id);
/* Reads the options again. */
void ls_edit_dialog_update (LsEditDialog *self);
