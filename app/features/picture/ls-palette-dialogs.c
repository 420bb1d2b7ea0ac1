/* What starts from a palette file: importing it, and converting pictures that were drawn for it. */
#include "features/picture/ls-picture-dialogs.h"

#include "edits/ac-palette-lumps.h"
#include "shell/ls-edit-dialog.h"
#include "shell/ls-feature.h"
#include "widgets/ls-matching-box.h"

#define PALETTE_KEY "old-palette"

typedef struct
{
  char *path;
  LsTabFunc opened;
  AcBlob *playpal;
  GBytes *first;
  gboolean had_palette;
  GtkCheckButton *keep_look;
  AcPaletteImport import;
} Opening;

static void
clear_opening (gpointer data)
{
  Opening *opening = data;

  g_free (opening->path);
  g_clear_pointer (&opening->playpal, ac_blob_unref);
  g_clear_pointer (&opening->first, g_bytes_unref);
}

static void
opening_unref (gpointer opening)
{
  g_rc_box_release_full (opening, clear_opening);
}

static gboolean
open_palette (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Opening *opening = data;

  opening->had_palette = ac_stack_get_palette (context->stack, NULL) != NULL;
  opening->playpal = ac_palette_open (context->game, opening->path, cancellable, error);
  return opening->playpal != NULL
         && (opening->first = ac_palette_read (opening->playpal, 0, error)) != NULL;
}

static void
on_chosen (gpointer tab, const char *const *paths, gpointer data)
{
  Opening *opening = data;

  opening->path = g_strdup (paths[0]);
  ls_tab_run_job (tab, _ ("Read the palette"), NULL, open_palette, opening->opened,
                  g_rc_box_acquire (opening), opening_unref);
}

static void
choose_palette (LsTab *tab, const char *title, LsTabFunc opened)
{
  LsChooser chooser = { LS_CHOOSE_FILE, title, "import",
                        .filter = _ ("Palettes, and archives that have one"),
                        .extensions = "gpl pal act png lmp wad pk3 srb" };
  Opening *opening = g_rc_box_new0 (Opening);

  opening->opened = opened;
  ls_choose (tab, &chooser, on_chosen, opening, opening_unref);
}

/* Importing */

static AcList *
import (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Opening *opening = data;

  opening->import.game = context->game;
  opening->import.base = context->base;
  opening->import.cancellable = cancellable;
  return ac_game_import_palette (&opening->import, context->list, opening->playpal, error);
}

static void
on_imported (LsTab *tab, gpointer data)
{
  guint count = ((Opening *) data)->import.n_remapped;
  AcList *list = NULL;
  guint index = ac_stack_find (ls_tab_get_context (tab)->stack, "PLAYPAL", AC_LOOKUP_LUMP, &list);

  if (index != AC_NONE && list == ls_tab_get_context (tab)->list)
    ls_tab_reveal (tab, list->entries[index]->id, 0);
  if (count > 0)
    ls_tab_toast_undo (tab,
                       ngettext ("Imported the palette, and converted %'u picture",
                                 "Imported the palette, and converted %'u pictures", count),
                       count);
  else
    ls_tab_toast_undo (tab, "%s", _ ("Imported the palette"));
}

static void
start_import (gpointer tab, gboolean accepted, gpointer data)
{
  Opening *opening = data;

  opening->import.replaces = TRUE;
  opening->import.remaps =
      opening->keep_look != NULL && gtk_check_button_get_active (opening->keep_look);
  ls_tab_edit (tab, _ ("Import palette"), LS_EDIT_QUIET, import, on_imported,
               g_rc_box_acquire (opening), opening_unref);
}

static void
ask_about_import (LsTab *tab, gpointer data)
{
  Opening *opening = data;
  LsQuestion question = {
    .heading = _ ("Import the Palette?"),
    .body = _ ("It becomes this archive’s PLAYPAL, with new flash palettes and a new COLORMAP."),
    .accept = _ ("_Import"),
  };

  if (opening->had_palette)
    {
      question.extra =
          gtk_check_button_new_with_mnemonic (_ ("_Keep the look of this archive’s pictures"));
      opening->keep_look = GTK_CHECK_BUTTON (question.extra);
      gtk_check_button_set_active (opening->keep_look, TRUE);
    }
  ls_ask (tab, &question, start_import, g_rc_box_acquire (opening), opening_unref);
}

void
ls_palette_import_dialog_open (LsTab *tab)
{
  choose_palette (tab, _ ("Import Palette"), ask_about_import);
}

/* Converting */

/* The dialog reads its options once before it can be given the palette. */
static void
read_options (LsEditDialog *dialog, AcPictureOperation *operation)
{
  GBytes *palette = g_object_get_data (G_OBJECT (dialog), PALETTE_KEY);

  operation->verb = AC_PICTURES_RECOLOUR;
  operation->matching = ls_matching_box_get (ls_edit_dialog_get (dialog, "options"));
  if (palette != NULL)
    memcpy (operation->old_palette, g_bytes_get_data (palette, NULL), AC_PALETTE_SIZE);
}

static void
show_conversion (LsTab *tab, gpointer data)
{
  static const LsEditDialogInfo info = {
    .title = N_ ("Convert from Another Palette"),
    .accept = N_ ("C_onvert"),
    .ui = LS_UI ("picture/palette-convert.ui"),
    .read = read_options,
  };
  LsEditDialog *dialog = ls_edit_dialog_open (tab, &info, NULL);

  g_object_set_data_full (G_OBJECT (dialog), PALETTE_KEY, g_bytes_ref (((Opening *) data)->first),
                          (GDestroyNotify) g_bytes_unref);
  g_signal_emit_by_name (ls_edit_dialog_get (dialog, "options"), "changed");
}

void
ls_palette_convert_dialog_open (LsTab *tab)
{
  choose_palette (tab, _ ("The Palette That They Were Drawn For"), show_conversion);
}
