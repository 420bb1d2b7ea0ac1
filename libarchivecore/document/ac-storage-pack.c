/* Building an archive from a folder project, or from any list. */
#include "document/ac-storage.h"

#include "formats/ac-folder-ignore.h"
#include "formats/ac-folder-links.h"
#include "formats/ac-folder.h"
#include "hooks/ac-hooks.h"
#include "model/ac-blob-private.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

/* Where a folder project is, with a slash at the end, by one of its files; NULL if it has none. */
static char *
dup_root (AcList *list)
{
  for (guint i = 0; i < list->length; i++)
    {
      const char *relative = ac_folder_entry_get_file (list->entries[i]);
      g_autoptr (AcFile) file = relative != NULL ? ac_blob_dup_file (list->entries[i]->blob) : NULL;

      if (file != NULL && g_str_has_suffix (file->path, relative))
        return g_strndup (file->path, strlen (file->path) - strlen (relative));
    }
  return NULL;
}

static gboolean
may_be_build (const char *name)
{
  g_autofree char *extension = g_ascii_strdown (ac_name_extension (name), -1);

  return g_strv_contains (ac_format_zip.extensions, extension) || g_str_equal (extension, "pak")
         || (g_strv_contains (ac_format_wad.extensions, extension)
             && !ac_name_has_prefix (name, "Maps/"));
}

/* A build bears no mark, so it is known by its lumps: most have the names of the project's own. */
static gboolean
is_build (AcList *project, const AcEntry *entry)
{
  g_autoptr (AcList) inner =
      may_be_build (entry->name) ? ac_list_open (entry->blob, entry->name, NULL) : NULL;
  guint lumps = 0, known = 0;

  for (guint i = 0; inner != NULL && i < inner->length; i++)
    if (!ac_list_is_folder_entry (inner, i))
      {
        lumps++;
        known += ac_list_find_name (project, inner->entries[i]->name) != AC_NONE;
      }
  return known > 0 && 2 * known >= lumps;
}

/* "latest", "1.bundle" and so on, in a folder that was published to. */
static gboolean
is_release_file (AcList *project, const char *name)
{
  const char *base = ac_name_base (name), *dot = base + strspn (base, G_CSET_DIGITS);
  g_autofree char *first = NULL;

  if (!g_str_equal (base, "latest") && !g_str_equal (dot, ".bundle")
      && !g_str_equal (dot, ".catalogue"))
    return FALSE;
  first = g_strdup_printf ("%.*s1.catalogue", (int) (base - name), name);
  return ac_list_find_name (project, first) != AC_NONE;
}

/* A selection. */
static gpointer
find_builds (AcList *list)
{
  GArray *builds = ac_selection_new ();
  g_autofree char *root = list->format == &ac_format_folder ? dup_root (list) : NULL;
  g_autofree char *real = root != NULL ? ac_os_resolve (root) : NULL;
  g_autoptr (AcIgnore) ignore = real != NULL ? ac_ignore_load (real, NULL) : NULL;

  for (guint i = 0; ignore != NULL && i < list->length; i++)
    if ((is_build (list, list->entries[i]) || is_release_file (list, list->entries[i]->name))
        && !ac_ignore_keeps (ignore, list->entries[i]->name))
      g_array_append_val (builds, i);
  return builds;
}

static GArray *
get_builds (AcList *list)
{
  return ac_list_get_memo (list, find_builds, (GDestroyNotify) g_array_unref);
}

/* The output's path within the project, or NULL. */
static char *
dup_inside (AcList *list, const char *output)
{
  g_autofree char *root = dup_root (list), *resolved = ac_os_resolve (output);

  return root != NULL && g_str_has_prefix (resolved, root) ? g_strdup (resolved + strlen (root))
                                                           : NULL;
}

static gboolean
is_output (const AcEntry *entry, const char *inside)
{
  const char *file = ac_folder_entry_get_file (entry);

  return inside != NULL && file != NULL && g_str_has_prefix (file, inside)
         && strchr ("/", file[strlen (inside)]) != NULL;
}

/* A cloned project could aim the usual name of its build at any file. */
static gboolean
check_way_to (AcList *list, const char *output, GError **error)
{
  g_autofree char *root = dup_root (list), *path = ac_os_make_absolute (output);
  g_autofree char *real = root != NULL ? ac_os_resolve (root) : NULL;

  for (const char *slash = strchr (path + 1, '/'); slash != NULL && real != NULL;
       slash = strchr (slash + 1, '/'))
    {
      g_autofree char *above = g_strndup (path, slash - path), *resolved = ac_os_resolve (above);

      if (g_str_equal (resolved, real))
        return ac_links_check (real, slash + 1, error);
    }
  return TRUE;
}

static void
note_parents (GHashTable *folders, const char *name)
{
  for (const char *slash = strchr (name, '/'); slash != NULL && slash[1] != '\0';
       slash = strchr (slash + 1, '/'))
    g_hash_table_add (folders, g_strndup (name, slash + 1 - name));
}

AcList *
ac_list_without_builds (AcList *list, const char *output, GError **error)
{
  g_autoptr (GHashTable) emptied = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) in_use = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *left_out = g_new0 (gboolean, list->length + 1);
  g_autofree char *inside = dup_inside (list, output);
  GArray *builds = get_builds (list);
  GPtrArray *entries;

  if (!check_way_to (list, output, error))
    return NULL;
  if (inside == NULL && builds->len == 0)
    return ac_list_ref (list);

  if (inside != NULL)
    note_parents (emptied, inside);
  for (guint i = 0; i < builds->len; i++)
    {
      left_out[ac_selection_at (builds, i)] = TRUE;
      note_parents (emptied, list->entries[ac_selection_at (builds, i)]->name);
    }
  for (guint i = 0; i < list->length; i++)
    {
      left_out[i] |= is_output (list->entries[i], inside);
      if (!left_out[i] && !g_hash_table_contains (emptied, list->entries[i]->name))
        note_parents (in_use, list->entries[i]->name);
    }

  /* A folder that is there only to hold builds goes with them. */
  entries = ac_entries_new ();
  for (guint i = 0; i < list->length; i++)
    if (!left_out[i]
        && (!g_hash_table_contains (emptied, list->entries[i]->name)
            || g_hash_table_contains (in_use, list->entries[i]->name)))
      g_ptr_array_add (entries, ac_entry_ref (list->entries[i]));
  return ac_list_new_like (list, entries);
}

char *
ac_list_describe_packing (AcList *list, const char *output)
{
  g_autofree char *inside = dup_inside (list, output), *shown = NULL, *sentence = NULL;
  g_autoptr (GString) names = g_string_new (NULL);
  const char *notice = list->format == &ac_format_folder ? list->notice : NULL;
  GArray *builds = get_builds (list);

  for (guint i = 0; i < builds->len; i++)
    {
      const AcEntry *entry = list->entries[ac_selection_at (builds, i)];

      if (!is_output (entry, inside))
        g_string_append_printf (names, names->len > 0 ? ", %s" : "%s", entry->name);
    }
  if (names->len == 0)
    return g_strdup (notice);
  shown = ac_name_to_display (names->str);
  sentence = g_strdup_printf (_ ("Earlier builds are left out: %s"), shown);
  return g_strjoin (". ", sentence, notice, NULL);
}

AcList *
ac_list_new_packed (AcList *list, const char *file_name, const char *output, GError **error)
{
  g_autoptr (AcList) kind = ac_list_new_for_file_name (file_name, error);
  g_autoptr (AcList) own = kind != NULL ? ac_list_without_builds (list, output, error) : NULL;
  g_autoptr (GPtrArray) entries = ac_entries_new ();

  if (own == NULL)
    return NULL;
  for (guint i = 0; i < own->length; i++)
    {
      if (ac_list_is_folder_entry (own, i) && !ac_list_has_folders (kind))
        {
          ac_fail (
              error, AC_ERROR_INVALID,
              _ ("A %s has no folders: convert the add-on instead, which turns them into marker blocks"),
              kind->format->label);
          return NULL;
        }
      g_ptr_array_add (entries, ac_entry_new (own->entries[i]->name, own->entries[i]->blob));
    }
  return ac_list_new_like (kind, g_steal_pointer (&entries));
}

gboolean
ac_storage_pack (AcList *list, const char *path, AcLevel level, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (AcList) packed = ac_list_new_packed (list, path, path, error);

  return packed != NULL ? ac_storage_write (packed, path, level, cancellable, error)
                        : ac_fail_at (error, path);
}
