#include "document/ac-lumps.h"

#include "model/ac-folders.h"
#include "model/ac-interfaces.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

static gboolean
check_length (AcList *list, const char *name, GError **error)
{
  guint most = list->format->max_name;

  return most == 0 || strlen (name) <= most
         || ac_fail (error, AC_ERROR_INVALID, _ ("A name in a %s holds at most %u bytes"),
                     _ (list->format->label), most)
         || ac_fail_at (error, name);
}

static gboolean
check_path (const char *name, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (name, "/", -1);

  if (strchr (name, '\\') != NULL)
    return ac_fail (
        error, AC_ERROR_INVALID,
        _ ("A name here cannot hold a backslash: folders are separated by /, and a sprite’s \\ is stored as +"));
  for (char **part = parts; *part != NULL; part++)
    if ((**part == '\0' && part[1] != NULL) || g_str_equal (*part, ".")
        || g_str_equal (*part, ".."))
      return ac_fail (error, AC_ERROR_INVALID, _ ("No part of a path can be empty, “.” or “..”"));
  return TRUE;
}

gboolean
ac_lumps_check_name (AcList *list, const char *name, GError **error)
{
  if (*name == '\0')
    return ac_fail (error, AC_ERROR_INVALID, _ ("A lump needs a name"));
  return check_length (list, name, error)
         && (!ac_list_has_folders (list) || check_path (name, error) || ac_fail_at (error, name));
}

char *
ac_lumps_make_name (AcList *list, const char *folder, const char *typed, gboolean sprite,
                    GError **error)
{
  gboolean has_folders = ac_list_has_folders (list);
  g_autofree char *base = g_strdup (typed);

  if (has_folders && sprite)
    g_strdelimit (base, "\\", '+');
  if (has_folders && strpbrk (base, "/\\") != NULL)
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("A name cannot hold a slash or a backslash"));
      return NULL;
    }
  return ac_lumps_check_name (list, base, error)
             ? g_strconcat (has_folders && folder != NULL ? folder : "", base, NULL)
             : NULL;
}

GArray *
ac_lumps_select_folder (AcList *list, const char *folder)
{
  GArray *selection = ac_selection_new ();

  for (guint i = 0; i < list->length; i++)
    if (g_str_has_prefix (list->entries[i]->name, folder))
      g_array_append_val (selection, i);
  return selection;
}

guint
ac_lumps_find_place (AcList *list, const char *name)
{
  return ac_folders_find_place (list, name);
}

AcList *
ac_lumps_insert (AcList *list, GPtrArray *entries, guint position, GError **error)
{
  for (guint i = 0; i < entries->len; i++)
    if (!check_length (list, ((AcEntry *) entries->pdata[i])->name, error))
      return NULL;
  return ac_folders_insert (list, entries, position);
}

AcList *
ac_lumps_remove (AcList *list, GArray *selection)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);

  for (guint i = 0; i < selection->len; i++)
    ac_edit_remove (edit, ac_selection_at (selection, i));
  return ac_edit_finish (edit);
}

/* Gives the selection `names`. Without `regroup`, entries go to `position`, or stay for AC_NONE. */
static AcList *
rename_selection (AcList *list, GArray *selection, GPtrArray *names, gboolean regroup,
                  guint position, GError **error)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  g_autoptr (GPtrArray) moved = ac_entries_new ();
  g_autoptr (AcList) rest = NULL;

  for (guint i = 0; i < selection->len; i++)
    {
      guint index = ac_selection_at (selection, i);
      AcEntry *entry = list->entries[index];
      const char *name = names->pdata[i];
      gboolean renamed = !g_str_equal (name, entry->name);

      if (renamed && !check_length (list, name, error))
        return NULL;
      if (regroup)
        g_ptr_array_add (moved,
                         renamed ? ac_entry_new_edited (entry, name, NULL) : ac_entry_ref (entry));
      ac_edit_rename (edit, index, name);
      /* A folder that joins another needs no second entry. */
      if (regroup
          || (renamed && ac_list_is_folder_entry (list, index)
              && ac_list_find_name (list, name) != AC_NONE))
        ac_edit_remove (edit, index);
      else if (position != AC_NONE)
        ac_edit_move (edit, index, position);
    }
  rest = ac_edit_finish (edit);
  return regroup ? ac_folders_insert (rest, moved, AC_NONE) : g_steal_pointer (&rest);
}

static gboolean
share_folder (const char *a, const char *b)
{
  gsize length = ac_name_base (a) - a;

  return length == (gsize) (ac_name_base (b) - b) && g_ascii_strncasecmp (a, b, length) == 0;
}

AcList *
ac_lumps_rename (AcList *list, guint index, const char *name, GError **error)
{
  g_autoptr (GArray) selection = ac_selection_new_range (index, 1);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  const char *old = list->entries[index]->name;
  gboolean stays = !ac_list_has_folders (list) || share_folder (old, name);

  /* The folder that it is in already may have any name. */
  if (!ac_lumps_check_name (list, stays && ac_list_has_folders (list) ? ac_name_base (name) : name,
                            error))
    return NULL;
  g_ptr_array_add (names, (gpointer) name);
  return rename_selection (list, selection, names, !stays, AC_NONE, error);
}

static gboolean
check_not_inside (const char *folder, const char *moved, GError **error)
{
  return !g_str_has_prefix (folder, moved)
         || ac_fail (error, AC_ERROR_INVALID, _ ("A folder cannot be moved into itself"))
         || ac_fail_at (error, moved);
}

AcList *
ac_lumps_rename_folder (AcList *list, const char *folder, const char *new_folder, GError **error)
{
  g_autoptr (GArray) selection = ac_lumps_select_folder (list, folder);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  gboolean regroup = !share_folder (folder, new_folder);

  if (g_str_equal (folder, new_folder))
    return ac_list_ref (list);
  if (!ac_lumps_check_name (list, new_folder, error)
      || !check_not_inside (new_folder, folder, error))
    return NULL;
  for (guint i = 0; i < list->length; i++)
    {
      const char *name = list->entries[i]->name;

      if (!g_str_has_prefix (name, folder))
        regroup |= ac_name_has_prefix (name, new_folder) && !ac_name_has_prefix (name, folder);
      else
        g_ptr_array_add (names, g_strconcat (new_folder, name + strlen (folder), NULL));
    }
  return rename_selection (list, selection, names, regroup, AC_NONE, error);
}

const char *
ac_lumps_relative_name (const char *name, const char *const *roots)
{
  const char *relative = ac_name_base (name);

  for (; roots != NULL && *roots != NULL; roots++)
    if (g_str_has_prefix (name, *roots))
      relative = MIN (relative, name + (ac_name_base (*roots) - *roots));
  return relative;
}

AcList *
ac_lumps_move (AcList *list, GArray *selection, const char *const *roots, const char *folder,
               guint position, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  gboolean renames = folder != NULL && ac_list_has_folders (list);

  for (guint i = 0; renames && roots != NULL && roots[i] != NULL; i++)
    if (!check_not_inside (folder, roots[i], error))
      return NULL;
  for (guint i = 0; i < selection->len; i++)
    {
      const char *name = list->entries[ac_selection_at (selection, i)]->name;

      g_ptr_array_add (names, renames
                                  ? g_strconcat (folder, ac_lumps_relative_name (name, roots), NULL)
                                  : g_strdup (name));
    }
  return rename_selection (list, selection, names, renames && position == AC_NONE,
                           MIN (position, list->length), error);
}

/* The length of the folder that a selected entry moves within. */
static gsize
measure_holder (AcList *list, guint index, const char *const *roots)
{
  const char *name = list->entries[index]->name;

  return ac_list_has_folders (list) ? ac_lumps_relative_name (name, roots) - name : 0;
}

static gboolean
starts_alike (AcList *list, guint index, const char *name, gsize length)
{
  return index < list->length && strncmp (list->entries[index]->name, name, length) == 0;
}

/* Where a run that ends at `edge` lands past its neighbour; AC_NONE if it has none. */
static guint
find_landing (AcList *list, guint edge, gsize holder, int direction)
{
  guint next = edge + direction;
  const char *neighbour, *slash;

  if (!starts_alike (list, next, list->entries[edge]->name, holder))
    return AC_NONE;
  neighbour = list->entries[next]->name;
  if (holder > 0 && neighbour[holder] == '\0')
    return AC_NONE; /* the folder's own entry */
  slash = ac_list_has_folders (list) ? strchr (neighbour + holder, '/') : NULL;
  while (slash != NULL && starts_alike (list, next + direction, neighbour, slash + 1 - neighbour))
    next += direction;
  return direction > 0 ? next + 1 : next;
}

AcList *
ac_lumps_shift (AcList *list, GArray *selection, const char *const *roots, int direction)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  gboolean moved = FALSE;

  /* From the end, so that a run lands outside a folder in which another has moved. */
  for (guint end = selection->len, first; end > 0; end = first)
    {
      guint last = ac_selection_at (selection, end - 1), landing;
      gsize holder = measure_holder (list, last, roots);

      for (first = end - 1; first > 0; first--)
        {
          guint previous = ac_selection_at (selection, first - 1);

          if (previous + 1 != ac_selection_at (selection, first)
              || measure_holder (list, previous, roots) != holder
              || !starts_alike (list, previous, list->entries[last]->name, holder))
            break;
        }
      landing = find_landing (list, direction > 0 ? last : ac_selection_at (selection, first),
                              holder, direction);
      for (guint i = first; i < end && landing != AC_NONE; i++)
        ac_edit_move (edit, ac_selection_at (selection, i), landing);
      moved |= landing != AC_NONE;
    }
  return moved ? ac_edit_finish (edit) : ac_list_ref (list);
}
