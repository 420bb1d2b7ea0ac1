/* Converting pictures: in place, on export and on import. */
#include "viewers/picture/ls-picture-dialogs.h"

#include "browser/ls-lump-actions.h"
#include "games/ac-game-pictures.h"
#include "viewers/picture/ls-edit-dialog.h"
#include "window/ls-feature.h"

#include <math.h>

/* In the order of the dialog's list, and of the values of the setting "convert-to". */
static const AcPictureConversion targets[] = {
  { AC_TYPE_PATCH },
  { AC_TYPE_PNG, AC_COLOURS_PALETTED },
  { AC_TYPE_PNG, AC_COLOURS_TRUE },
  { AC_TYPE_FLAT },
};

/* The setting "import-as" is 0 for no conversion, else one more than a target before the flat. */
#define N_IMPORT_TARGETS 3
#define PALETTED_PNG 1

static GSettings *
get_settings (void)
{
  return ls_settings_get ("pictures");
}

static guint
get_target (LsEditDialog *dialog)
{
  return gtk_drop_down_get_selected (ls_edit_dialog_get (dialog, "target"));
}

static void
read_options (LsEditDialog *dialog, AcPictureOperation *operation)
{
  AcPictureConversion *conversion = &operation->conversion;
  GdkRGBA colour;

  operation->verb = AC_PICTURES_CONVERT;
  *conversion = targets[get_target (dialog)];
  conversion->has_transparent =
      gtk_check_button_get_active (ls_edit_dialog_get (dialog, "use_colour"));
  gtk_color_chooser_get_rgba (ls_edit_dialog_get (dialog, "colour"), &colour);
  conversion->transparent = ac_rgb ((guint8[]){
      lround (colour.red * 255), lround (colour.green * 255), lround (colour.blue * 255) });
  gtk_widget_set_sensitive (ls_edit_dialog_get (dialog, "colour"), conversion->has_transparent);
  gtk_widget_set_sensitive (ls_edit_dialog_get (dialog, "on_import"),
                            get_target (dialog) < N_IMPORT_TARGETS);
}

static void
set_colour (LsEditDialog *dialog, const guint8 *colour)
{
  gtk_color_chooser_set_rgba (
      ls_edit_dialog_get (dialog, "colour"),
      &(GdkRGBA){ colour[0] / 255.0F, colour[1] / 255.0F, colour[2] / 255.0F, 1 });
}

/* A picture's first pixel is usually its background. */
static void
prepare (LsEditDialog *dialog, const AcPicture *picture, const guint8 *palette)
{
  if (ac_picture_alpha_at (picture, 0) != 0
      && !gtk_check_button_get_active (ls_edit_dialog_get (dialog, "use_colour")))
    set_colour (dialog, ac_picture_colour_at (picture, 0));
}

static void
pick (LsEditDialog *dialog, const AcPicture *picture, gsize at, const guint8 *palette)
{
  if (gtk_check_button_get_active (ls_edit_dialog_get (dialog, "use_colour")))
    set_colour (dialog, ac_picture_colour_at (picture, at));
}

static gboolean
is_used_on_import (guint target)
{
  return g_settings_get_enum (get_settings (), "import-as") == (int) target + 1;
}

static void
show_import_choice (LsEditDialog *dialog)
{
  gtk_check_button_set_active (ls_edit_dialog_get (dialog, "on_import"),
                               is_used_on_import (get_target (dialog)));
}

static void
remember (LsEditDialog *dialog, const AcPictureOperation *operation)
{
  guint target = get_target (dialog);
  gboolean on_import = gtk_check_button_get_active (ls_edit_dialog_get (dialog, "on_import"));

  g_settings_set_enum (get_settings (), "convert-to", (int) target);
  if (on_import != is_used_on_import (target))
    g_settings_set_enum (get_settings (), "import-as", on_import ? (int) target + 1 : 0);
}

typedef struct
{
  AcPictureOperation operation;
  LsContext *converted;
} Export;

static void
free_export (gpointer data)
{
  g_clear_pointer (&((Export *) data)->converted, ls_context_unref);
  g_free (data);
}

static gboolean
convert_copy (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Export *export = data;
  g_autoptr (GArray) pictures = ls_context_select_pictures (context, cancellable, error);

  if (pictures == NULL)
    return FALSE;

  AcPictureBatch batch = { ls_context_get_pictures (context), context->list, pictures, cancellable,
                           .ignores_places = TRUE };
  g_autoptr (AcList) list = ac_pictures_apply (&batch, &export->operation, error);

  if (list == NULL)
    return FALSE;

  g_autoptr (LsContext) unselected = ls_context_new (list, context->game, context->base);

  export->converted = ls_context_new_carried (unselected, context);
  g_array_unref (export->converted->selection);
  export->converted->selection = g_steal_pointer (&pictures);
  return TRUE;
}

static void
on_copy_converted (LsTab *tab, gpointer data)
{
  ls_lumps_export_context (tab, ((Export *) data)->converted, NULL);
}

static void
export_converted (LsTab *tab, const AcPictureOperation *operation)
{
  ls_tab_run_job (tab, _ ("Convert pictures"), NULL, convert_copy, on_copy_converted,
                  g_memdup2 (&(Export){ *operation }, sizeof (Export)), free_export);
}

/* The last one chosen, unless that would plainly change nothing. */
static guint
suggest_target (LsContext *context)
{
  guint last = g_settings_get_enum (get_settings (), "convert-to");
  const AcType *type = context->entry != NULL
                           ? ac_game_peek_type (context->game, context->list, context->index)
                           : NULL;
  gboolean already = type != NULL && g_str_equal (type->mime, targets[last].type)
                     && targets[last].colours == AC_COLOURS_KEEP;

  return already ? PALETTED_PNG : last;
}

void
ls_convert_dialog_open (LsTab *tab)
{
  static const LsEditDialogInfo info = {
    .title = N_ ("Convert Pictures"),
    .accept = N_ ("C_onvert"),
    .ui = LS_RESOURCE_PATH "/ui/viewers/picture-convert.ui",
    .read = read_options,
    .prepare = prepare,
    .pick = pick,
    .accepted = remember,
    .export = export_converted,
  };
  LsEditDialog *dialog = ls_edit_dialog_open (tab, &info);

  gtk_drop_down_set_selected (ls_edit_dialog_get (dialog, "target"),
                              suggest_target (ls_tab_get_context (tab)));
  g_signal_connect_swapped (ls_edit_dialog_get (dialog, "target"), "notify::selected",
                            G_CALLBACK (show_import_choice), dialog);
  show_import_choice (dialog);
}

AcList *
ls_pictures_filter_import (LsContext *context, AcList *list, GArray *imported,
                           GCancellable *cancellable, GError **error)
{
  int choice = g_settings_get_enum (get_settings (), "import-as");
  AcList *result =
      ac_game_finish_picture_import (context->game, context->base, context->list, list, imported,
                                     choice > 0 ? &targets[choice - 1] : NULL, cancellable, error);

  if (result == NULL)
    g_prefix_error (error, "%s ", _ ("Preferences say to convert imported pictures."));
  return result;
}

static void
on_import_chosen (AdwComboRow *row)
{
  g_settings_set_enum (get_settings (), "import-as", (int) adw_combo_row_get_selected (row));
}

void
ls_pictures_add_preferences (AdwPreferencesWindow *window, AdwPreferencesPage *general)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (LS_RESOURCE_PATH "/ui/viewers/picture-preferences.ui");
  AdwComboRow *row = ADW_COMBO_ROW (gtk_builder_get_object (builder, "import_as"));

  adw_combo_row_set_selected (row, g_settings_get_enum (get_settings (), "import-as"));
  g_signal_connect (row, "notify::selected", G_CALLBACK (on_import_chosen), NULL);
  adw_preferences_page_add (general,
                            ADW_PREFERENCES_GROUP (gtk_builder_get_object (builder, "group")));
}
