#include "edits/ac-by-path.h"

#include "document/ac-lumps.h"
#include "edits/ac-place.h"
#include "game/ac-names.h"
#include "game/ac-sprite-name.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

static AcList *
fail_exists (const char *name, GError **error)
{
  ac_fail (error, AC_ERROR_EXISTS, _ ("There is already a lump of this name"));
  ac_fail_at (error, name);
  return NULL;
}

AcPath *
ac_path_new_whole (AcList *root)
{
  AcPath *path = g_new (AcPath, 1);

  *path = (AcPath){
    .list = ac_list_ref (root),
    .prefix = g_strdup (""),
    .rest = g_strdup (""),
    .selection = ac_selection_new_range (0, root->length),
    .folder = g_strdup (""),
    .outer = g_ptr_array_new (),
    .through = ac_selection_new (),
  };
  return path;
}

AcEntry *
ac_path_get_entry (const AcPath *path)
{
  return path->list->entries[ac_selection_at (path->selection, 0)];
}

gboolean
ac_path_names_folder (const AcPath *path)
{
  return path->folder != NULL || *path->rest == '\0'
         || (ac_list_has_folders (path->list) && g_str_has_suffix (path->rest, "/"));
}

/* A path matches in any case, but POSSa0 is another frame than POSSA0. */
static gboolean
is_another_frame (AcList *list, guint index, const char *name)
{
  AcSpriteName stored, wanted;
  AcCutName cut;

  ac_names_cut (name, ac_list_has_folders (list), &cut);
  return ac_sprite_name_parse (ac_names (list)->names[index].short_name, &stored)
         && ac_sprite_name_parse (cut.short_name, &wanted)
         && memcmp (stored.poses, wanted.poses, sizeof stored.poses) != 0;
}

static AcList *
put_file (AcPath *path, AcEntry *file, gboolean replace, GError **error)
{
  AcList *list = path->list;
  gboolean into_folder = ac_path_names_folder (path);
  g_autofree char *name = g_strconcat (path->folder != NULL ? path->folder : path->rest,
                                       into_folder ? file->name : "", NULL);
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  guint index = into_folder                ? ac_list_find_name (list, name)
                : path->selection->len > 0 ? ac_selection_at (path->selection, 0)
                                           : AC_NONE;

  if (index != AC_NONE && replace && !is_another_frame (list, index, name))
    return ac_list_with_blob (list, index, file->blob);
  if (index != AC_NONE && g_str_equal (list->entries[index]->name, name))
    return fail_exists (name, error);
  if (!ac_lumps_check_name (list, name, error))
    return NULL;

  g_ptr_array_add (entries, ac_entry_new (name, file->blob));
  return ac_lumps_insert (list, entries, AC_NONE, error);
}

AcList *
ac_path_put (AcPath *path, AcEntry *file, gboolean replace, AcFitting *fitting, GError **error)
{
  g_autoptr (AcList) edited = put_file (path, file, replace, error);
  g_autoptr (AcList) fitted = NULL;
  g_autoptr (AcStack) below = ac_stack_new_over (&fitting->game->naming, fitting->base, NULL);
  AcStack *base = fitting->base;

  if (edited == NULL)
    return NULL;
  for (guint i = 0; i < path->outer->len; i++)
    ac_stack_push (below, path->outer->pdata[i]);
  fitting->is_nested = path->outer->len > 0;
  fitting->base = below;
  fitted = ac_game_fit_import (fitting, path->list, edited, error);
  fitting->base = base;
  return fitted != NULL ? ac_path_rebuild (path, fitted) : NULL;
}

/* The list without the other lumps that have the name, if they may go. */
static AcList *
clear_way (AcList *list, const char *name, AcId mover, gboolean replace, GError **error)
{
  g_autoptr (GArray) taken = ac_selection_new ();

  for (guint i = 0; i < list->length; i++)
    if (list->entries[i]->id != mover && g_str_equal (list->entries[i]->name, name))
      g_array_append_val (taken, i);
  if (taken->len > 0 && !replace)
    return fail_exists (name, error);
  if (taken->len <= 1)
    return ac_lumps_remove (list, taken);

  /* Each map in a WAD has its own THINGS. */
  ac_fail (error, AC_ERROR_AMBIGUOUS,
           _ ("%u lumps have this name: replace one with add --path --index --replace"),
           taken->len);
  ac_fail_at (error, name);
  return NULL;
}

static char *
dup_as_folder (const char *target)
{
  return g_strconcat (target, g_str_has_suffix (target, "/") ? "" : "/", NULL);
}

/* A lump moves into a target that is a folder, and "/" is the root. */
static char *
dup_moved_name (AcList *list, const char *name, const char *target)
{
  g_autofree char *folder = dup_as_folder (target);
  g_autoptr (GArray) inside = ac_lumps_select_folder (list, folder);

  if (!ac_list_has_folders (list) || (inside->len == 0 && !g_str_has_suffix (target, "/")))
    return g_strdup (target);
  return g_strconcat (g_str_equal (folder, "/") ? "" : folder, ac_name_base (name), NULL);
}

static AcList *
move_lump (AcPath *path, const char *target, gboolean replace, GError **error)
{
  const AcEntry *entry = ac_path_get_entry (path);
  g_autofree char *name = dup_moved_name (path->list, entry->name, target);
  g_autoptr (AcList) cleared = clear_way (path->list, name, entry->id, replace, error);

  if (cleared == NULL)
    return NULL;
  return ac_lumps_rename (cleared, ac_list_find_id (cleared, entry->id), name, error);
}

/* Whether a lump of the folder `from` would get this one's name in the folder `to`. */
static gboolean
is_in_the_way (AcList *list, guint index, const char *from, const char *to)
{
  const char *name = list->entries[index]->name;
  g_autofree char *source = NULL;

  if (!g_str_has_prefix (name, to) || g_str_has_prefix (name, from)
      || ac_list_is_folder_entry (list, index))
    return FALSE;
  source = g_strconcat (from, name + strlen (to), NULL);
  return ac_list_find_name (list, source) != AC_NONE;
}

static AcList *
move_folder (AcPath *path, const char *target, gboolean replace, GError **error)
{
  g_autofree char *folder = dup_as_folder (target);
  g_autoptr (GArray) taken = ac_selection_new ();
  g_autoptr (AcList) cleared = NULL;

  for (guint i = 0; i < path->list->length; i++)
    if (is_in_the_way (path->list, i, path->folder, folder))
      g_array_append_val (taken, i);
  if (taken->len > 0 && !replace)
    return fail_exists (path->list->entries[ac_selection_at (taken, 0)]->name, error);

  cleared = ac_lumps_remove (path->list, taken);
  return ac_lumps_rename_folder (cleared, path->folder, folder, error);
}

/* The part of `target` inside the archive that `path` entered. A bare name is inside it too. */
static const char *
find_inner_target (AcPath *path, const char *target, GError **error)
{
  gboolean is_inside = ac_name_has_prefix (target, path->prefix);
  const char *inner = is_inside ? target + strlen (path->prefix) : target;
  g_autoptr (AcPath) reached = ac_path_resolve (path->list, inner, AC_NONE, NULL);

  if (!is_inside && strchr (target, '/') != NULL)
    ac_fail (error, AC_ERROR_INVALID,
             _ ("A lump cannot be moved out of its nested archive: use cat and add"));
  else if (reached != NULL && reached->outer->len > 0)
    ac_fail (error, AC_ERROR_INVALID,
             _ ("A lump cannot be moved into a nested archive: use cat and add"));
  else
    return inner;
  return NULL;
}

AcList *
ac_path_move (const AcGame *game, AcPath *path, const char *target, gboolean replace,
              GPtrArray *warnings, GError **error)
{
  const char *inner = find_inner_target (path, target, error);
  g_autoptr (AcList) moved = NULL;

  if (inner != NULL)
    moved = (path->folder != NULL ? move_folder : move_lump) (path, inner, replace, error);
  if (moved == NULL)
    return NULL;
  if (path->outer->len == 0)
    g_ptr_array_extend_and_steal (warnings, ac_edit_dup_warnings (game, path->list, moved));
  return ac_path_rebuild (path, moved);
}

typedef struct
{
  AcPathEditFunc func;
  gpointer data;
} Editor;

/* The entry by which a path leaves the archive at `depth`; AC_NONE if it ends there. */
static guint
get_way (const AcPath *path, guint depth)
{
  return depth < path->through->len ? ac_selection_at (path->through, depth) : AC_NONE;
}

/* Paths that go the same way are neighbours, and each comes after those that go further. */
static int
compare_ways (gconstpointer left, gconstpointer right)
{
  const AcPath *a = *(AcPath *const *) left, *b = *(AcPath *const *) right;
  guint depth = 0;

  while (get_way (a, depth) == get_way (b, depth) && get_way (a, depth) != AC_NONE)
    depth++;
  return (get_way (a, depth) > get_way (b, depth)) - (get_way (a, depth) < get_way (b, depth));
}

static AcList *edit_archive (const Editor *editor, AcList *list, AcStack *stack, guint depth,
                             AcPath *const *paths, guint count, GError **error);

/* All these paths enter the same nested archive. */
static gboolean
edit_nested (const Editor *editor, AcEdit *edit, AcStack *stack, guint depth, AcPath *const *paths,
             guint count, gboolean *changed, GError **error)
{
  const AcPath *first = paths[0];
  AcList *outer = first->outer->pdata[depth];
  AcList *inner = depth + 1 < first->outer->len ? first->outer->pdata[depth + 1] : first->list;
  g_autoptr (AcStack) over =
      stack != NULL ? ac_stack_new_over (ac_stack_get_naming (stack), stack, inner) : NULL;
  g_autoptr (AcList) edited = edit_archive (editor, inner, over, depth + 1, paths, count, error);
  g_autoptr (AcBlob) blob = NULL;

  if (edited == NULL)
    return ac_fail_at (error, outer->entries[get_way (first, depth)]->name);
  if (edited == inner)
    return TRUE;

  blob = ac_blob_new_from_list (edited);
  ac_edit_set_blob (edit, get_way (first, depth), blob);
  *changed = TRUE;
  return TRUE;
}

/* Editing a nested archive moves no lump of this one, so its own selection still holds. */
static AcList *
edit_archive (const Editor *editor, AcList *list, AcStack *stack, guint depth, AcPath *const *paths,
              guint count, GError **error)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  g_autoptr (AcList) edited = NULL;
  gboolean changed = FALSE;
  guint first = 0;

  while (first < count && get_way (paths[first], depth) != AC_NONE)
    {
      guint end = first + 1;

      while (end < count && get_way (paths[end], depth) == get_way (paths[first], depth))
        end++;
      if (!edit_nested (editor, edit, stack, depth, paths + first, end - first, &changed, error))
        return NULL;
      first = end;
    }

  edited = changed ? ac_edit_finish (edit) : ac_list_ref (list);
  if (first == count)
    return g_steal_pointer (&edited);
  return editor->func (edited, paths[first]->selection, stack, editor->data, error);
}

AcList *
ac_paths_edit (AcList *root, GPtrArray *paths, AcStack *stack, AcPathEditFunc func, gpointer data,
               GError **error)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();

  g_ptr_array_extend (sorted, paths, NULL, NULL);
  g_ptr_array_sort (sorted, compare_ways);
  return edit_archive (&(Editor){ func, data }, root, stack, 0, (AcPath *const *) sorted->pdata,
                       sorted->len, error);
}
