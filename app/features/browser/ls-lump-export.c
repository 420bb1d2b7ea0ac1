/* Lumps going out to files. */
#include "document/ac-extract.h"
#include "edits/ac-export.h"
#include "features/browser/ls-lump-actions.h"
#include "model/ac-name.h"
#include "shell/ls-convert-dialog.h"
#include "shell/ls-export.h"
#include "shell/ls-feature.h"
#include "shell/ls-picture-edits.h"

typedef struct
{
  LsContext *context;
  const char *type; /* interned; may be NULL */
  AcList *list;     /* what goes out */
  GPtrArray *renamed;
} Export;

static void
free_export (gpointer data)
{
  Export *export = data;

  ls_context_unref (export->context);
  g_clear_pointer (&export->list, ac_list_unref);
  g_ptr_array_unref (export->renamed);
  g_free (export);
}

static gboolean
prepare (LsContext *unused, gpointer data, GCancellable *cancellable, GError **error)
{
  Export *export = data;
  LsContext *context = export->context;
  AcConvertOptions options = { .stack = context->stack, .cancellable = cancellable };

  if (export->list == NULL)
    export->list =
        ac_game_prepare_export (context->game, context->list, context->selection, TRUE,
                                ls_context_get_roots (context), export->type, &options, error);
  if (export->list != NULL && export->list->length == 0)
    return ac_fail (error, AC_ERROR_CANNOT_CONVERT,
                    _ ("Nothing that is selected converts to this type"));
  return export->list != NULL;
}

static gboolean
write_folder (LsContext *context, const char *path, gboolean force, gpointer data,
              GCancellable *cancellable, GError **error)
{
  Export *export = data;

  g_ptr_array_set_size (export->renamed, 0);
  return prepare (context, export, cancellable, error)
         && ac_extract (export->list, path, &(AcExtractOptions){ .force = force }, export->renamed,
                        NULL, cancellable, error);
}

static void
on_folder_written (LsTab *tab, const char *path, gpointer data)
{
  Export *export = data;
  g_autofree char *name = g_filename_display_basename (path);
  guint count = 0;

  for (guint i = 0; i < export->list->length; i++)
    count += !ac_list_is_folder_entry (export->list, i);

  if (export->renamed->len > 0)
    ls_tell (tab, _ ("Exported"), _ ("Some names are not fit for files, and were changed."),
             export->renamed);
  else
    ls_tab_toast (tab, ngettext ("Exported %'u lump to %s", "Exported %'u lumps to %s", count),
                  count, name);
}

static gboolean
write_file (LsContext *context, const char *path, gboolean force, gpointer blob,
            GCancellable *cancellable, GError **error)
{
  return ac_blob_save (blob, path, cancellable, error);
}

static const LsExporter to_file = { N_ ("Export"), write_file, NULL,
                                    (GDestroyNotify) ac_blob_unref };
static const LsExporter to_folder = { N_ ("Export"), write_folder, on_folder_written, free_export };

static void
choose_file (LsTab *tab, gpointer data)
{
  const AcEntry *entry = ((Export *) data)->list->entries[0];
  g_autofree char *name = g_strdelimit (ac_name_to_display (ac_name_base (entry->name)), "\\", '+');

  ls_export (tab, &(LsChooser){ LS_CHOOSE_SAVE, _ ("Export"), "export", _ ("_Export"), name },
             &to_file, ac_blob_ref (entry->blob));
}

static void
export_selection (LsTab *tab, LsContext *context, const char *type)
{
  Export *export = g_new0 (Export, 1);

  export->context = ls_context_ref (context);
  export->type = g_intern_string (type);
  export->renamed = g_ptr_array_new_with_free_func (g_free);

  if (export->context->entry != NULL && export->context->selection->len == 1)
    ls_tab_run_job (tab, _ ("Export"), NULL, prepare, choose_file, export, free_export);
  else
    ls_export (tab,
               &(LsChooser){ LS_CHOOSE_FOLDER, _ ("Export to Folder"), "export", _ ("_Export") },
               &to_folder, export);
}

void
ls_lumps_export (LsTab *tab, const char *type)
{
  export_selection (tab, ls_tab_get_context (tab), type);
}

typedef struct
{
  AcPictureOperation operation;
  LsContext *converted;
} Conversion;

static void
free_conversion (gpointer data)
{
  g_clear_pointer (&((Conversion *) data)->converted, ls_context_unref);
  g_free (data);
}

static gboolean
convert_copy (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Conversion *conversion = data;
  g_autoptr (GArray) pictures = ls_context_select_pictures (context, cancellable, error);

  if (pictures == NULL)
    return FALSE;

  AcPictureBatch batch = { ls_context_get_pictures (context), context->list, pictures, cancellable,
                           .ignores_places = TRUE };
  g_autoptr (AcList) list = ac_pictures_apply (&batch, &conversion->operation, error);

  if (list == NULL)
    return FALSE;

  g_autoptr (LsContext) unselected = ls_context_new (list, context->game, context->base);

  conversion->converted = ls_context_new_carried (unselected, context);
  g_array_unref (conversion->converted->selection);
  conversion->converted->selection = g_steal_pointer (&pictures);
  return TRUE;
}

static void
on_copy_converted (LsTab *tab, gpointer data)
{
  Conversion *conversion = data;
  const char *type = conversion->operation.conversion.type;

  /* Every PNG's file gets its extension, also where the lump had another. */
  export_selection (tab, conversion->converted, g_str_equal (type, AC_TYPE_PNG) ? type : NULL);
}

static void
on_conversion_chosen (LsTab *tab, const AcPictureConversion *chosen, gpointer unused)
{
  Conversion conversion = { { AC_PICTURES_CONVERT, *chosen } };

  ls_tab_run_job (tab, _ ("Convert pictures"), NULL, convert_copy, on_copy_converted,
                  g_memdup2 (&conversion, sizeof conversion), free_conversion);
}

void
ls_lumps_export_pictures (LsTab *tab)
{
  ls_convert_dialog_ask_export (tab, on_conversion_chosen);
}
