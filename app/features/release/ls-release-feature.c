/* Publish, and Sync. */
#include "document/ac-storage.h"
#include "formats/ac-formats.h"
#include "hooks/ac-hooks.h"
#include "model/ac-url.h"
#include "shell/ls-feature.h"
#include "shell/ls-location.h"
#include "shell/ls-window-jobs.h"
#include "store/ac-catalogue.h"
#include "store/ac-publish.h"
#include "store/ac-sync.h"

#define MOST_REMEMBERED 50

typedef struct
{
  char *place; /* the folder of releases, or its URL */
  char *path;
  AcList *list;
  gboolean force;
  gboolean needs_force;
  char *report;
  char *notice;
} Transfer;

static Transfer *
transfer_new (const char *place, const char *path)
{
  Transfer *self = g_new (Transfer, 1);

  *self = (Transfer){ g_strdup (place), g_strdup (path) };
  return self;
}

static void
transfer_free (gpointer data)
{
  Transfer *self = data;

  g_clear_pointer (&self->list, ac_list_unref);
  g_free (self->place);
  g_free (self->path);
  g_free (self->report);
  g_free (self->notice);
  g_free (self);
}

/* AC_ERROR_EXISTS is no failure, but a question for the user. Takes over `cause`. */
static gboolean
settle (Transfer *self, GError *cause, GError **error)
{
  self->needs_force = g_error_matches (cause, AC_ERROR, AC_ERROR_EXISTS);
  if (cause != NULL)
    g_propagate_error (self->needs_force ? NULL : error, cause);
  return self->report != NULL || self->needs_force;
}

static gboolean
publish_in_worker (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Transfer *self = data;
  g_autofree char *latest = g_build_filename (self->place, AC_LATEST_FILE, NULL);
  g_autofree char *folder = ls_location_dup_folder_label (latest);
  GError *cause = NULL;
  AcPublished published;

  if (ac_publish (self->list, self->place, self->force, &published, cancellable, &cause))
    {
      self->report = ac_published_describe (&published, folder);
      self->notice = ac_list_describe_packing (self->list, self->place);
    }
  return settle (self, cause, error);
}

static void start_publishing (LsTab *tab, const char *folder, gboolean force);

static void
on_publish_answered (gpointer tab, gboolean accepted, gpointer folder)
{
  start_publishing (tab, folder, TRUE);
}

static void
on_published (LsTab *tab, gpointer data)
{
  const Transfer *self = data;
  g_autofree char *name = g_filename_display_basename (self->place);
  g_autofree char *body = g_strdup_printf (
      _ ("%s holds the releases of another add-on. If you publish there, a sync turns every copy of that add-on into this one."),
      name);

  if (self->needs_force)
    {
      ls_ask (tab,
              &(LsQuestion){ _ ("Publish over Another Add-on?"), body, _ ("_Publish"),
                             .destructive = TRUE },
              on_publish_answered, g_strdup (self->place), g_free);
      return;
    }
  /* The next release goes into the same folder, not beside it. */
  ls_settings_set_paths ("folders", "publish", (const char *[]){ self->place, NULL });
  ls_tab_toast (tab, "%s", self->report);
  if (self->notice != NULL)
    ls_tell (tab, _ ("Published"), self->notice, NULL);
}

static void
start_publishing (LsTab *tab, const char *folder, gboolean force)
{
  Transfer *self = transfer_new (folder, NULL);

  self->force = force;
  self->list =
      ac_list_ref (ac_document_get_saved_list (ac_document_get_root (ls_tab_get_document (tab))));
  ls_tab_run_job (tab, _ ("Publish"), NULL, publish_in_worker, on_published, self, transfer_free);
}

static void
publish_saved (LsTab *tab, gpointer folder)
{
  start_publishing (tab, folder, FALSE);
}

static void
on_folder_chosen (gpointer tab, const char *const *paths, gpointer unused)
{
  AcDocument *document = ls_tab_get_document (tab);

  ac_document_flush (document);
  /* A release is the file's very bytes. */
  if (ac_document_is_modified (document) || ac_document_get_location (document) == NULL)
    ls_tab_save (tab, publish_saved, g_strdup (paths[0]), g_free);
  else
    publish_saved (tab, (gpointer) paths[0]);
}

static void
publish (LsTab *tab)
{
  gboolean modified = ac_document_is_modified (ls_tab_get_document (tab));

  ls_choose (tab,
             &(LsChooser){ LS_CHOOSE_FOLDER, _ ("Folder of Releases"), "publish",
                           modified ? _ ("Save and _Publish") : _ ("_Publish") },
             on_folder_chosen, NULL, NULL);
}

static gboolean
sync_in_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  Transfer *self = data;
  GError *cause = NULL;
  AcSynced synced;

  if (ac_sync (self->place, self->path, self->force, &synced, cancellable, &cause))
    self->report = ac_synced_describe (&synced);
  return settle (self, cause, error);
}

static char *
recall_source (const char *path)
{
  g_autoptr (GVariant) sources = g_settings_get_value (ls_settings_get ("Releases"), "sources");
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  char *place = NULL;

  g_variant_lookup (sources, uri, "s", &place);
  return place;
}

static void
remember_source (const char *path, const char *place)
{
  g_autoptr (GVariant) sources = g_settings_get_value (ls_settings_get ("Releases"), "sources");
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  g_autofree char *bare = ac_url_without_password (place), *shown = g_filename_display_name (bare);
  GVariantBuilder kept;
  const char *key, *value;
  GVariantIter iter;

  g_variant_builder_init (&kept, G_VARIANT_TYPE ("a{ss}"));
  g_variant_builder_add (&kept, "{ss}", uri, shown);
  g_variant_iter_init (&iter, sources);
  for (guint count = 1;
       count < MOST_REMEMBERED && g_variant_iter_next (&iter, "{&s&s}", &key, &value); count++)
    if (!g_str_equal (key, uri))
      g_variant_builder_add (&kept, "{ss}", key, value);
  g_settings_set_value (ls_settings_get ("Releases"), "sources", g_variant_builder_end (&kept));
}

static void start_sync (LsWindow *window, Transfer *self);

static void
on_replace_answered (gpointer window, gboolean accepted, gpointer data)
{
  Transfer *again = transfer_new (((Transfer *) data)->place, ((Transfer *) data)->path);

  again->force = TRUE;
  start_sync (window, again);
}

static void
on_synced (LsWindow *window, gpointer data)
{
  const Transfer *self = data;
  g_autofree char *name = g_filename_display_basename (self->path);
  g_autofree char *body = g_strdup_printf (
      _ ("%s is none of the published releases, so it may hold changes that exist nowhere else."),
      name);

  if (self->needs_force)
    {
      ls_ask (window,
              &(LsQuestion){ _ ("Replace the File?"), body, _ ("_Replace"), .destructive = TRUE },
              on_replace_answered, transfer_new (self->place, self->path), transfer_free);
      return;
    }
  remember_source (self->path, self->place);
  ls_window_toast (window, self->report);
  ls_window_open (window, self->path, NULL, NULL, NULL);
}

static void
start_sync (LsWindow *window, Transfer *self)
{
  ls_window_run_job (window, _ ("Sync"), sync_in_worker, on_synced, self, transfer_free);
}

static void
on_target_chosen (gpointer window, const char *const *paths, gpointer place)
{
  start_sync (window, transfer_new (place, paths[0]));
}

static void
on_source_entered (gpointer window, const char *text, gpointer path)
{
  g_autofree char *place = ls_location_parse (text);

  if (place == NULL)
    return;
  if (path != NULL)
    start_sync (window, transfer_new (place, path));
  else
    ls_choose (
        window,
        &(LsChooser){ LS_CHOOSE_SAVE, _ ("Save the Release As"), "archive", .name = "release.pk3" },
        on_target_chosen, g_steal_pointer (&place), g_free);
}

static void
ask_for_source (LsWindow *window, const char *heading, const char *path)
{
  g_autofree char *known = path != NULL ? recall_source (path) : NULL;
  LsQuestion question = {
    heading,
    _ ("Enter the address or folder where its releases are published. Only what is new is fetched."),
    path != NULL ? _ ("_Sync") : _ ("_Get")
  };

  ls_ask_text (window, &question, known, on_source_entered, g_strdup (path), g_free);
}

static void
get_release (LsWindow *window)
{
  ask_for_source (window, _ ("Get a Published Add-on"), NULL);
}

static void
sync_archive (LsTab *tab)
{
  ask_for_source (ls_tab_get_window (tab), _ ("Sync This Archive"),
                  ls_tab_get_context (tab)->location);
}

static gboolean
is_local_file (LsTab *tab)
{
  const LsContext *root = ls_tab_get_context (ls_tab_get_root (tab));

  return root->location != NULL && !ac_is_url (root->location)
         && root->list->format != &ac_format_folder;
}

static const LsAction actions[] = {
  { "get-release", N_ ("_Get a Published Add-on…"), NULL, LS_MENU_OPEN,
    .activate_window = get_release },
  { "publish", N_ ("Pu_blish…"), NULL, LS_MENU_ARCHIVE, .activate = publish },
  { "sync", N_ ("S_ync…"), NULL, LS_MENU_ARCHIVE, .activate = sync_archive,
    .enabled = is_local_file, .wants = N_ ("needs a saved file") },
  { NULL },
};

const LsFeature ls_release_feature = { .actions = actions };
