#include "check/ac-check-file.h"

#include "document/ac-storage.h"
#include "formats/ac-formats.h"
#include "hooks/ac-hooks.h"
#include "model/ac-name.h"
#include "model/ac-os.h"
#include "model/ac-url.h"

static AcList *
wrap_script (AcBlob *blob, const char *lump_name)
{
  GPtrArray *entries = ac_entries_new ();

  g_ptr_array_add (entries, ac_entry_new (lump_name, blob));
  return ac_list_new (&ac_format_wad, entries);
}

static gboolean
read_file (AcCheckFile *self, GCancellable *cancellable, GError **error)
{
  gboolean is_lua = ac_name_has_extension (self->location, "lua");

  self->blob = ac_blob_open_location (self->location, cancellable, error);
  if (self->blob == NULL)
    return FALSE;

  self->is_script = is_lua || ac_name_has_extension (self->location, "soc");
  if (self->is_script)
    self->list = wrap_script (self->blob, is_lua ? "LUA_FILE" : "SOC_FILE");
  else
    self->list = ac_list_open (self->blob, self->location, &self->reason);

  if (self->reason == NULL || self->reason->domain == AC_ERROR)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->reason));
  return FALSE;
}

static void
forget_content (AcCheckFile *self)
{
  g_clear_pointer (&self->list, ac_list_unref);
  g_clear_pointer (&self->blob, ac_blob_unref);
  g_clear_error (&self->reason);
}

static gboolean
load (AcCheckFile *self, GCancellable *cancellable, GError **error)
{
  forget_content (self);
  if (!ac_os_test (self->location, G_FILE_TEST_IS_DIR))
    return read_file (self, cancellable, error) || ac_fail_at (error, self->location);
  self->list = ac_storage_open (self->location, cancellable, error);
  return self->list != NULL;
}

AcCheckFile *
ac_check_file_open (const char *location, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcCheckFile) self = g_new0 (AcCheckFile, 1);

  self->location = g_strdup (location);
  if (!load (self, cancellable, error))
    return NULL;
  /* Only the download needs the password. */
  g_free (self->location);
  self->location = ac_url_without_password (location);
  return g_steal_pointer (&self);
}

void
ac_check_file_free (AcCheckFile *self)
{
  forget_content (self);
  g_free (self->location);
  g_free (self);
}

const AcGame *
ac_check_file_detect_game (AcCheckFile *self)
{
  g_autoptr (AcList) list = self->list != NULL ? ac_list_ref (self->list)
                                               : ac_list_new_for_file_name (self->location, NULL);

  return list != NULL ? ac_game_detect (list, self->location) : ac_game_get_default ();
}

static AcCheckOptions
make_options (AcCheckFile *self, const AcGame *game, AcStack *base)
{
  return (AcCheckOptions){ game, self->is_script ? NULL : self->location, base,
                           self->for_netgames };
}

AcReport *
ac_check_file_check (AcCheckFile *self, const AcGame *game, AcStack *base,
                     GCancellable *cancellable, GError **error)
{
  AcCheckOptions options = make_options (self, game, base);

  if (self->list == NULL)
    return ac_check_unreadable (self->blob, self->reason, &options);
  return ac_check (self->list, &options, cancellable, error);
}

static gboolean
save (AcCheckFile *self, AcList *fixed, GCancellable *cancellable, GError **error)
{
  if (self->is_script)
    return ac_blob_save (fixed->entries[0]->blob, self->location, cancellable, error)
           || ac_fail_at (error, self->location);
  return ac_storage_save (fixed, self->list, self->location, cancellable, error);
}

/* Never replaces a file. A rename that fails leaves its finding to say so. */
static void
rename_file (AcCheckFile *self, const char *name)
{
  g_autoptr (GFile) from = g_file_new_for_path (self->location);
  g_autoptr (GFile) to = g_file_new_for_path (name);

  if (!g_file_move (from, to, G_FILE_COPY_NO_FALLBACK_FOR_MOVE, NULL, NULL, NULL, NULL))
    return;
  g_free (self->location);
  self->location = g_strdup (name);
}

static gboolean
should_rename (AcCheckFile *self, const AcReport *report, const AcFixFilter *filter)
{
  return report->better_name != NULL && !ac_is_url (self->location)
         && !ac_os_test (report->better_name, G_FILE_TEST_EXISTS)
         && (filter == NULL || filter->rule == NULL || filter->rule == &ac_rule_file_type_mismatch);
}

gboolean
ac_check_file_fix (AcCheckFile *self, const AcGame *game, AcStack *base, const AcFixFilter *filter,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (AcReport) report = ac_check_file_check (self, game, base, cancellable, error);
  AcCheckOptions options = make_options (self, game, base);
  gboolean renames = report != NULL && should_rename (self, report, filter);
  g_autoptr (AcList) fixed = NULL;

  if (report == NULL)
    return FALSE;

  /* A wrong extension hides the container's other faults. */
  if (renames)
    options.file_name = report->better_name;
  if (self->list != NULL
      && (fixed = ac_fix (self->list, &options, filter, cancellable, error)) == NULL)
    return ac_fail_at (error, self->location);
  if (fixed == self->list && !renames)
    return TRUE;

  if (fixed != self->list && !save (self, fixed, cancellable, error))
    return FALSE;
  if (renames)
    rename_file (self, report->better_name);
  return load (self, cancellable, error);
}
