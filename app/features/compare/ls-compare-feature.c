/* Checksums, and what is built on them: comparing, duplicates and conflicts. */
#include "document/ac-storage.h"
#include "features/compare/ls-report-window.h"
#include "model/ac-name.h"
#include "model/ac-os.h"
#include "shell/ls-feature.h"
#include "store/ac-digest.h"

/* Long enough for the first frame and the first check to have the cores. */
#define SUMMING_DELAY_S 3

typedef struct
{
  LsReport *report;
  GStrv locations; /* still to open; they load before the tab's archive */
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  ls_report_unref (request->report);
  g_strfreev (request->locations);
  g_free (request);
}

static gboolean
fill_in_worker (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;

  for (char **location = request->locations; location != NULL && *location != NULL; location++)
    {
      g_autoptr (AcList) list = ac_storage_open (*location, cancellable, error);
      g_autofree char *title = ac_name_to_display (ac_location_base (*location));
      g_autofree char *folder = ls_location_dup_folder_label (*location);
      g_autofree char *told_apart = g_strdup_printf ("%s (%s)", title, folder);

      if (list == NULL)
        return FALSE;
      ls_report_add_archive (request->report, list,
                             g_str_equal (title, context->title) ? told_apart : title);
    }
  ls_report_add_archive (request->report, NULL, context->title);
  return ls_report_fill (context, request->report, cancellable, error);
}

static void
on_filled (LsTab *tab, gpointer data)
{
  ls_report_window_open (tab, ((Request *) data)->report);
}

static void
start (LsTab *tab, const char *label, LsReport *report, const char *const *locations)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ report, g_strdupv ((char **) locations) };
  ac_document_flush (ls_tab_get_document (tab));
  ls_tab_run_job (tab, label, NULL, fill_in_worker, on_filled, request, request_free);
}

static void
compare_with_saved (LsTab *tab)
{
  LsReport *report = ls_report_new (LS_REPORT_SAVED);

  ls_report_add_archive (report, ac_document_get_saved_list (ls_tab_get_document (tab)),
                         _ ("Last Saved"));
  start (tab, _ ("Compare"), report, NULL);
}

static void
on_other_chosen (gpointer tab, const char *const *paths, gpointer unused)
{
  start (tab, _ ("Compare"), ls_report_new (LS_REPORT_COMPARE), paths);
}

static void
compare_with_archive (LsTab *tab)
{
  ls_choose (tab,
             &(LsChooser){ LS_CHOOSE_FILE, _ ("Compare with Archive"), "compare", _ ("_Compare") },
             on_other_chosen, NULL, NULL);
}

static void
compare_with_folder (LsTab *tab)
{
  ls_choose (tab,
             &(LsChooser){ LS_CHOOSE_FOLDER, _ ("Compare with Folder"), "compare", _ ("_Compare") },
             on_other_chosen, NULL, NULL);
}

static void
find_duplicates (LsTab *tab)
{
  LsReport *report = ls_report_new (LS_REPORT_DUPLICATES);
  guint n_layers;
  AcList *const *layers =
      ac_stack_get_layers (ls_tab_get_context (ls_tab_get_root (tab))->base, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    ls_report_add_archive (report, layers[i], _ ("base game"));
  start (tab, _ ("Find duplicates"), report, NULL);
}

static void
on_others_chosen (gpointer tab, const char *const *paths, gpointer unused)
{
  start (tab, _ ("Find conflicts"), ls_report_new (LS_REPORT_CONFLICTS), paths);
}

static void
find_conflicts (LsTab *tab)
{
  ls_choose (tab,
             &(LsChooser){ LS_CHOOSE_FILES, _ ("Add-ons That Load with This One"), "compare",
                           _ ("_Find Conflicts") },
             on_others_chosen, NULL, NULL);
}

static gboolean
sum_in_worker (LsContext *context, gpointer text, GCancellable *cancellable, GError **error)
{
  const AcDigest *digest = ac_blob_get_digest (context->entry->blob, cancellable, error);

  if (digest != NULL)
    *(AcDigestText *) text = ac_digest_format (digest);
  return digest != NULL;
}

static void
on_summed (LsTab *tab, gpointer text)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (tab)),
                          ((AcDigestText *) text)->text);
  ls_tab_toast (tab, _ ("Checksum copied"));
}

static void
copy_checksum (LsTab *tab)
{
  ls_tab_run_job (tab, _ ("Copy checksum"), NULL, sum_in_worker, on_summed,
                  g_new0 (AcDigestText, 1), g_free);
}

/* On one core, since nobody waits for it. */
static gboolean
sum_all_in_worker (LsContext *context, gpointer unused, GCancellable *cancellable, GError **error)
{
  for (guint i = 0; i < context->list->length && !g_cancellable_is_cancelled (cancellable); i++)
    ac_blob_get_digest (context->list->entries[i]->blob, cancellable, NULL);
  ac_os_release_memory ();
  return TRUE;
}

static void
remove_timer (gpointer id)
{
  g_source_remove (GPOINTER_TO_UINT (id));
}

static gboolean
sum_all (gpointer tab)
{
  g_object_steal_data (tab, "summing-timer");
  if (ls_tab_get_window (tab) != NULL)
    ls_tab_run_job (tab, NULL, NULL, sum_all_in_worker, NULL, NULL, NULL);
  return G_SOURCE_REMOVE;
}

static void
setup_tab (LsTab *tab)
{
  g_object_set_data_full (G_OBJECT (tab), "summing-timer",
                          GUINT_TO_POINTER (g_timeout_add_seconds (SUMMING_DELAY_S, sum_all, tab)),
                          remove_timer);
}

static const LsAction actions[] = {
  { "compare-saved", N_ ("Show _Unsaved Changes"), NULL, LS_MENU_ARCHIVE,
    .activate = compare_with_saved },
  { "compare", N_ ("Compare with _Archive…"), NULL, LS_MENU_ARCHIVE,
    .activate = compare_with_archive },
  { "compare-folder", N_ ("Compare with F_older…"), NULL, LS_MENU_ARCHIVE,
    .activate = compare_with_folder },
  { "duplicates", N_ ("Find _Duplicates"), NULL, LS_MENU_FIND, .activate = find_duplicates },
  { "conflicts", N_ ("Find _Conflicts…"), NULL, LS_MENU_FIND, .activate = find_conflicts },
  { "copy-checksum", N_ ("Copy SHA-256"), NULL, LS_MENU_LUMP_CLIPBOARD, LS_NEEDS_LUMP,
    .activate = copy_checksum },
  { NULL },
};

const LsFeature ls_compare_feature = { .actions = actions, .setup_tab = setup_tab };
