/* add, rm, mv and pack. */
#include "lump.h"

#include "document/ac-lumps.h"
#include "document/ac-storage.h"
#include "games/ac-place.h"
#include "hooks/ac-hooks.h"
#include "media/picture/ac-offsets.h"
#include "model/ac-name.h"

#include <glib/gi18n.h>

static gboolean replace;
static char *at_path, *as_type, *level_name;

static LumpStatus
finish (Lump *lump, AcList *edited, GError **error)
{
  if (edited != NULL)
    return lump_save (lump, edited, error) ? LUMP_DONE : LUMP_FAILED;
  if (g_error_matches (*error, AC_ERROR, AC_ERROR_EXISTS))
    return lump_fail_with_hint (lump, _ ("--replace replaces it"), error);
  return lump_fail (lump, error);
}

static gboolean
fail_exists (const char *name, GError **error)
{
  return ac_fail (error, AC_ERROR_EXISTS, _ ("There is already a lump of this name"))
         || ac_fail_at (error, name);
}

static gboolean
open_or_create (Lump *lump, const char *location, GError **error)
{
  if (ac_is_url (location) || g_file_test (location, G_FILE_TEST_EXISTS))
    return lump_open (lump, location, error) != NULL;
  lump->location = location;
  lump->list = ac_list_new_for_file_name (location, error);
  return lump->list != NULL || ac_fail_at (error, location);
}

static gboolean
names_folder (const AcPath *path)
{
  return path->folder != NULL || *path->rest == '\0'
         || (ac_list_has_folders (path->list) && g_str_has_suffix (path->rest, "/"));
}

/* `path` is where the one file goes, or NULL. */
static GPtrArray *
read_files (Lump *lump, AcPath *path, GError **error)
{
  g_autoptr (GPtrArray) entries =
      ac_lumps_read_files ((const char *const *) lump->args + 1, lump->cancellable, error);
  g_autoptr (AcStack) stack = NULL;
  AcConvertOptions options = { .cancellable = lump->cancellable };

  if (entries == NULL || as_type == NULL)
    return g_steal_pointer (&entries);
  stack = options.stack = lump_dup_stack_at (lump, path, error);
  if (path != NULL && !names_folder (path))
    options.name = path->rest;
  return stack != NULL ? ac_lumps_convert_files (entries, as_type, &options, error) : NULL;
}

static AcList *
put_at (AcPath *path, AcEntry *file, GError **error)
{
  gboolean into_folder = names_folder (path);
  g_autofree char *name = g_strconcat (path->folder != NULL ? path->folder : path->rest,
                                       into_folder ? file->name : "", NULL);
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  guint index = into_folder                ? ac_list_find_name (path->list, name)
                : path->selection->len > 0 ? ac_selection_at (path->selection, 0)
                                           : AC_NONE;

  if (index != AC_NONE && replace)
    {
      g_autoptr (AcBlob) blob =
          ac_offsets_carry_over (path->list->entries[index]->blob, file->blob);

      return ac_list_with_blob (path->list, index, blob);
    }
  /* A name that differs in case is another lump: POSSa0 is not POSSA0. */
  if (index != AC_NONE && g_str_equal (path->list->entries[index]->name, name)
          ? !fail_exists (name, error)
          : !ac_lumps_check_name (path->list, name, error))
    return NULL;
  g_ptr_array_add (entries, ac_entry_new (name, file->blob));
  return ac_lumps_insert (path->list, entries, AC_NONE, error);
}

static AcList *
add_at_path (AcPath *path, GPtrArray *files, GError **error)
{
  g_autoptr (AcList) edited = NULL;

  if (files->len == 1 && !g_str_has_suffix (((AcEntry *) files->pdata[0])->name, "/"))
    edited = put_at (path, files->pdata[0], error);
  else
    ac_fail (error, AC_ERROR_INVALID, _ ("--path goes with exactly one file"));
  return edited != NULL ? ac_path_rebuild (path, edited) : NULL;
}

static LumpStatus
run_add (Lump *lump, GError **error)
{
  g_autoptr (AcPath) path = NULL;
  g_autoptr (GPtrArray) files = NULL;
  g_autoptr (AcList) edited = NULL;

  if (!open_or_create (lump, lump->args[0], error))
    return LUMP_FAILED;
  path = at_path != NULL ? ac_path_resolve (lump->list, at_path, lump->index, error) : NULL;
  if (at_path != NULL && path == NULL)
    return lump_fail (lump, error);
  files = read_files (lump, path, error);
  if (files == NULL)
    return LUMP_FAILED;

  if (path != NULL)
    edited = add_at_path (path, files, error);
  else
    edited = ac_game_import (lump_get_game (lump), lump->list, files, NULL,
                             replace ? AC_EXISTING_REPLACE : AC_EXISTING_REFUSE, error);
  return finish (lump, edited, error);
}

static LumpStatus
run_rm (Lump *lump, GError **error)
{
  g_autoptr (AcList) list = NULL;

  if (!lump_check_index (lump, error) || lump_open (lump, lump->args[0], error) == NULL)
    return LUMP_FAILED;
  list = ac_path_remove_all (lump->list, (const char *const *) lump->args + 1, lump->index, error);
  return finish (lump, list, error);
}

/* Makes room for a name, if --replace allows it. */
static AcList *
clear_way (AcList *list, const char *name, AcId mover, GError **error)
{
  g_autoptr (GArray) taken = ac_selection_new ();

  for (guint i = 0; i < list->length; i++)
    if (list->entries[i]->id != mover && g_str_equal (list->entries[i]->name, name))
      g_array_append_val (taken, i);
  /* Each map in a WAD has its own THINGS. */
  if (taken->len > 1 && replace)
    {
      ac_fail (error, AC_ERROR_AMBIGUOUS,
               _ ("%u lumps have this name: replace one with add --path --index --replace"),
               taken->len);
      ac_fail_at (error, name);
      return NULL;
    }
  return taken->len == 0 || replace || fail_exists (name, error) ? ac_lumps_remove (list, taken)
                                                                 : NULL;
}

static AcList *
move_lump (AcPath *path, const char *target, GError **error)
{
  const AcEntry *entry = path->list->entries[ac_selection_at (path->selection, 0)];
  g_autofree char *as_folder =
      g_strconcat (target, g_str_has_suffix (target, "/") ? "" : "/", NULL);
  g_autoptr (GArray) inside = ac_lumps_select_folder (path->list, as_folder);
  gboolean into_folder =
      ac_list_has_folders (path->list) && (inside->len > 0 || g_str_has_suffix (target, "/"));
  g_autofree char *name = into_folder ? g_strconcat (g_str_equal (as_folder, "/") ? "" : as_folder,
                                                     ac_name_base (entry->name), NULL)
                                      : g_strdup (target);
  g_autoptr (AcList) cleared = clear_way (path->list, name, entry->id, error);

  return cleared != NULL
             ? ac_lumps_rename (cleared, ac_list_find_id (cleared, entry->id), name, error)
             : NULL;
}

static AcList *
move_folder (AcPath *path, const char *target, GError **error)
{
  g_autofree char *folder = g_strconcat (target, g_str_has_suffix (target, "/") ? "" : "/", NULL);
  g_autoptr (AcEdit) edit = ac_edit_new (path->list);
  g_autoptr (AcList) cleared = NULL;

  for (guint i = 0; i < path->list->length && !g_str_equal (folder, path->folder); i++)
    {
      const char *name = path->list->entries[i]->name;
      g_autofree char *source = g_str_has_prefix (name, folder)
                                    ? g_strconcat (path->folder, name + strlen (folder), NULL)
                                    : NULL;

      if (source == NULL || g_str_has_prefix (name, path->folder)
          || ac_list_is_folder_entry (path->list, i)
          || ac_list_find_name (path->list, source) == AC_NONE)
        continue;
      if (!replace && !fail_exists (name, error))
        return NULL;
      ac_edit_remove (edit, i);
    }
  cleared = ac_edit_finish (edit);
  return ac_lumps_rename_folder (cleared, path->folder, folder, error);
}

static gboolean
leads_into_archive (AcList *list, const char *target)
{
  g_autoptr (AcPath) path = ac_path_resolve (list, target, AC_NONE, NULL);

  return path != NULL && path->outer->len > 0;
}

static AcList *
move (Lump *lump, AcPath *path, GError **error)
{
  const char *target = lump->args[2];
  g_autoptr (AcList) moved = NULL;

  if (ac_name_has_prefix (target, path->prefix))
    target += strlen (path->prefix);
  else if (strchr (target, '/') != NULL)
    {
      ac_fail (error, AC_ERROR_INVALID,
               _ ("A lump cannot be moved out of its nested archive: use cat and add"));
      return NULL;
    }
  if (leads_into_archive (path->list, target))
    {
      ac_fail (error, AC_ERROR_INVALID,
               _ ("A lump cannot be moved into a nested archive: use cat and add"));
      return NULL;
    }

  moved =
      path->folder != NULL ? move_folder (path, target, error) : move_lump (path, target, error);
  if (moved != NULL && path->outer->len == 0)
    {
      g_autoptr (GPtrArray) warnings =
          ac_game_review_edit (lump_get_game (lump), path->list, moved);

      for (guint i = 0; i < warnings->len; i++)
        lump_warn ("%s", (char *) warnings->pdata[i]);
    }
  return moved != NULL ? ac_path_rebuild (path, moved) : NULL;
}

static LumpStatus
run_mv (Lump *lump, GError **error)
{
  g_autoptr (AcPath) path = lump_open (lump, lump->args[0], error) != NULL
                                ? lump_find (lump, lump->args[1], error)
                                : NULL;
  g_autoptr (AcList) edited = path != NULL ? move (lump, path, error) : NULL;

  return path != NULL ? finish (lump, edited, error) : LUMP_FAILED;
}

static gboolean
parse_level (AcLevel *level, GError **error)
{
  static const char *const names[] = {
    [AC_LEVEL_DEFAULT] = "default", [AC_LEVEL_FAST] = "fast", [AC_LEVEL_BEST] = "best"
  };

  for (*level = AC_LEVEL_DEFAULT; *level <= AC_LEVEL_BEST; ++*level)
    if (level_name == NULL || g_str_equal (level_name, names[*level]))
      return TRUE;
  return ac_fail (error, AC_ERROR_INVALID, _ ("The level must be fast, default or best"))
         || ac_fail_at (error, level_name);
}

static LumpStatus
run_pack (Lump *lump, GError **error)
{
  AcLevel level;

  if (!parse_level (&level, error))
    return LUMP_FAILED;
  /* With the arguments swapped, packing would replace the wrong thing. */
  if (g_file_test (lump->args[0], G_FILE_TEST_IS_REGULAR))
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("Not a folder"));
      ac_fail_at (error, lump->args[0]);
      return LUMP_FAILED;
    }
  if (lump_open (lump, lump->args[0], error) == NULL
      || !ac_storage_pack (lump->list, lump->args[1], level, lump->cancellable, error))
    return LUMP_FAILED;
  if (lump->list->notice != NULL)
    lump_warn ("%s: %s", lump->location, lump->list->notice);
  return LUMP_DONE;
}

static const GOptionEntry add_options[] = {
  { "path", 0, 0, G_OPTION_ARG_FILENAME, &at_path,
    N_ ("Store the one file under this name, or in this folder"), "PATH" },
  { "as", 0, 0, G_OPTION_ARG_STRING, &as_type, N_ ("Convert to this MIME type"), N_ ("TYPE") },
  { "replace", 0, 0, G_OPTION_ARG_NONE, &replace, N_ ("Replace lumps of the same name") },
  { NULL },
};

static const GOptionEntry mv_options[] = {
  { "replace", 0, 0, G_OPTION_ARG_NONE, &replace, N_ ("Replace lumps of the same name") },
  { NULL },
};

static const GOptionEntry pack_options[] = {
  { "level", 0, 0, G_OPTION_ARG_STRING, &level_name, N_ ("fast, default or best"), N_ ("LEVEL") },
  { NULL },
};

const LumpCommand lump_edit_commands[] = {
  { "add", "ARCHIVE FILE…", N_ ("Add files where the game looks for them"), 2, AC_NONE, add_options,
    run_add },
  { "rm", "ARCHIVE PATH…", N_ ("Remove lumps and folders"), 2, AC_NONE, NULL, run_rm },
  { "mv", "ARCHIVE PATH NEWPATH", N_ ("Rename or move a lump or folder"), 3, 3, mv_options,
    run_mv },
  { "pack", "DIR ARCHIVE", N_ ("Build an archive from a folder"), 2, 2, pack_options, run_pack },
  { NULL },
};
