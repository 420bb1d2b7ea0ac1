#include "document/ac-path.h"

#include "document/ac-lumps.h"
#include "formats/ac-formats.h"
#include "hooks/ac-hooks.h"
#include "hooks/ac-stack.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

#define MOST_LISTED 20
/* Sorting a list's names costs about as much as reading them this many times. */
#define MOST_SCANS 16

typedef enum
{
  MATCH_NONE,
  MATCH_ARCHIVE,
  MATCH_FOLDER,
  MATCH_LUMP
} Match;

static char
loosen (char c)
{
  return c == '\\' ? '/' : g_ascii_isupper (c) ? (char) (c - 'A' + 'a') : c;
}

/* How a stored name answers to `path`, and in `*length` how much of the name that took. */
static Match
match_name (const char *name, const char *path, gboolean loose, gboolean has_folders, gsize *length)
{
  gsize n = 0;
  char in_name, in_path;

  while (name[n] != '\0' && (loose ? loosen (name[n]) == loosen (path[n]) : name[n] == path[n]))
    n++;
  in_name = loose ? loosen (name[n]) : name[n];
  in_path = loose ? loosen (path[n]) : path[n];
  *length = n;
  if (in_path == '\0' && has_folders && n > 0 && (loosen (path[n - 1]) == '/' || in_name == '/'))
    {
      *length += loosen (path[n - 1]) != '/';
      return MATCH_FOLDER;
    }
  if (in_name != '\0')
    return MATCH_NONE;
  return in_path == '\0' ? MATCH_LUMP : in_path == '/' && n > 0 ? MATCH_ARCHIVE : MATCH_NONE;
}

static int
compare_indices (gconstpointer a, gconstpointer b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}

static void
sort_without_repeats (GArray *indices)
{
  guint kept = 0;

  g_array_sort (indices, compare_indices);
  for (guint i = 0; i < indices->len; i++)
    if (kept == 0 || ac_selection_at (indices, i) != ac_selection_at (indices, kept - 1))
      ac_selection_at (indices, kept++) = ac_selection_at (indices, i);
  g_array_set_size (indices, kept);
}

/* Compares no more than `length` bytes. */
static int
compare_loosely (const char *a, const char *b, gsize length)
{
  for (gsize n = 0; n < length; n++)
    if (loosen (a[n]) != loosen (b[n]) || a[n] == '\0')
      return (guchar) loosen (a[n]) - (guchar) loosen (b[n]);
  return 0;
}

static int
compare_names_at (gconstpointer a, gconstpointer b, gpointer list)
{
  AcEntry **entries = ((AcList *) list)->entries;

  return compare_loosely (entries[*(const guint *) a]->name, entries[*(const guint *) b]->name,
                          G_MAXSIZE);
}

static gpointer
sort_by_name (AcList *list)
{
  GArray *order = ac_selection_new_range (0, list->length);

  g_array_sort_with_data (order, compare_names_at, list);
  return order;
}

/* Adds the entries whose names are the first `length` bytes of `path` or, with `longer`, start so.
 */
static void
add_candidates (GArray *candidates, AcList *list, const char *path, gsize length, gboolean longer)
{
  GArray *order = ac_list_get_memo (list, sort_by_name, (GDestroyNotify) g_array_unref);
  guint low = 0;

  for (guint high = order->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (compare_loosely (list->entries[ac_selection_at (order, middle)]->name, path, length) < 0)
        low = middle + 1;
      else
        high = middle;
    }

  for (; low < order->len; low++)
    {
      const char *name = list->entries[ac_selection_at (order, low)]->name;

      if (compare_loosely (name, path, length) != 0 || (!longer && name[length] != '\0'))
        break;
      g_array_append_val (candidates, ac_selection_at (order, low));
    }
}

static gpointer
new_counter (AcList *list)
{
  return g_new0 (int, 1);
}

/* The entries that may answer to `path`: by a scan, until the list is asked often. */
static GArray *
dup_candidates (AcList *list, const char *path)
{
  int *scans = ac_list_get_memo (list, new_counter, g_free);
  GArray *candidates = ac_selection_new ();

  if (g_atomic_int_get (scans) < MOST_SCANS)
    {
      g_atomic_int_inc (scans);
      for (guint i = 0; i < list->length; i++)
        if (loosen (list->entries[i]->name[0]) == loosen (path[0]))
          g_array_append_val (candidates, i);
      return candidates;
    }

  for (gsize n = 0; path[n] != '\0'; n++)
    if (loosen (path[n]) == '/')
      add_candidates (candidates, list, path, n, FALSE);
  add_candidates (candidates, list, path, strlen (path), TRUE);
  sort_without_repeats (candidates);
  return candidates;
}

/* Selects the best kind of match, of at least `least`. */
static Match
select_matches (AcPath *self, GArray *candidates, gboolean loose, Match least)
{
  Match best = MATCH_NONE;

  for (guint k = 0; k < candidates->len; k++)
    {
      guint i = ac_selection_at (candidates, k);
      const char *name = self->list->entries[i]->name;
      gsize length;
      Match match = match_name (name, self->rest, loose, ac_list_has_folders (self->list), &length);

      if (match < least || match < best)
        continue;
      if (match > best)
        {
          g_array_set_size (self->selection, 0);
          g_free (self->folder);
          self->folder = match == MATCH_FOLDER ? g_strndup (name, length) : NULL;
        }
      best = match;
      g_array_append_val (self->selection, i);
    }
  return best;
}

static Match
select_best (AcPath *self)
{
  g_autoptr (GArray) candidates = dup_candidates (self->list, self->rest);
  Match match = MATCH_NONE;

  for (Match least = MATCH_FOLDER; least >= MATCH_ARCHIVE && match == MATCH_NONE; least--)
    for (int loose = FALSE; loose <= TRUE && match == MATCH_NONE; loose++)
      match = select_matches (self, candidates, loose, least);
  return match;
}

static gboolean
fail_ambiguous (AcPath *self, GError **error)
{
  g_autoptr (GString) indices = g_string_new (NULL);

  for (guint i = 0; i < MIN (self->selection->len, MOST_LISTED); i++)
    g_string_append_printf (indices, i > 0 ? ", %u" : "%u", ac_selection_at (self->selection, i));
  if (self->selection->len > MOST_LISTED)
    g_string_append (indices, "…");
  return ac_fail (error, AC_ERROR_AMBIGUOUS,
                  _ ("%u lumps match, at indices %s: pick one with --index"), self->selection->len,
                  indices->str);
}

static gboolean
pick (AcPath *self, guint index, GError **error)
{
  for (guint i = 0; i < self->selection->len; i++)
    if (ac_selection_at (self->selection, i) == index)
      {
        ac_selection_at (g_array_set_size (self->selection, 1), 0) = index;
        g_clear_pointer (&self->folder, g_free);
        return TRUE;
      }
  return ac_fail (error, AC_ERROR_NOT_FOUND, _ ("The lump at index %u has another name"), index);
}

static gboolean
enter (AcPath *self, GError **error)
{
  guint index = ac_selection_at (self->selection, 0);
  const char *name = self->list->entries[index]->name;
  AcList *inner = ac_list_open_nested (self->list, index, error);
  g_autofree char *prefix = self->prefix, *rest = self->rest;

  self->prefix = g_strconcat (prefix, name, "/", NULL);
  self->rest = g_strdup (rest + strlen (name) + 1);
  if (inner == NULL)
    return FALSE;
  g_ptr_array_add (self->outer, self->list);
  g_array_append_val (self->through, index);
  g_array_set_size (self->selection, 0);
  self->list = inner;
  return TRUE;
}

static gboolean
resolve (AcPath *self, guint index, GError **error)
{
  Match match;

  while ((match = select_best (self)) == MATCH_ARCHIVE)
    if (self->selection->len > 1 ? !fail_ambiguous (self, error) : !enter (self, error))
      return FALSE;
  if (match != MATCH_NONE && index != AC_NONE)
    return pick (self, index, error);
  return match != MATCH_LUMP || self->selection->len == 1 || fail_ambiguous (self, error);
}

/* The name of the first lump that its ZIP spells as `path` in Unicode, or NULL. */
static const char *
find_unicode_name (AcList *list, const char *path)
{
  for (guint i = 0; i < list->length; i++)
    {
      g_autofree char *unicode = ac_zip_dup_unicode_name (list->entries[i]);

      if (g_strcmp0 (unicode, path) == 0)
        return list->entries[i]->name;
    }
  return NULL;
}

/* A name that is shown decoded from code page 437 is typed that way too. */
static char *
dup_stored_spelling (AcList *list, const char *path)
{
  g_autofree char *encoded = NULL;
  const char *stored;

  if (g_str_is_ascii (path) || ac_list_find_name (list, path) != AC_NONE)
    return g_strdup (path);

  encoded = g_convert (path, -1, "CP437", "UTF-8", NULL, NULL, NULL);
  stored = find_unicode_name (list, path);
  for (guint i = 0; i < list->length && encoded != NULL; i++)
    {
      const char *name = list->entries[i]->name;
      gsize length;

      if (match_name (name, path, TRUE, TRUE, &length) != MATCH_NONE && length > 0
          && !g_str_is_ascii (name))
        return g_strdup (path);
      if (stored == NULL && match_name (name, encoded, TRUE, TRUE, &length) != MATCH_NONE
          && !g_utf8_validate (name, -1, NULL))
        stored = encoded;
    }
  return g_strdup (stored != NULL ? stored : path);
}

AcPath *
ac_path_resolve (AcList *root, const char *path, guint index, GError **error)
{
  g_autoptr (AcPath) self = g_new (AcPath, 1);

  *self = (AcPath){
    .list = ac_list_ref (root),
    .prefix = g_strdup (""),
    .rest = dup_stored_spelling (root, path),
    .selection = ac_selection_new (),
    .outer = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_list_unref),
    .through = ac_selection_new (),
  };
  if (resolve (self, index, error))
    return g_steal_pointer (&self);
  ac_fail_at (error, path);
  return NULL;
}

AcPath *
ac_path_find (AcList *root, const char *path, guint index, GError **error)
{
  g_autoptr (AcPath) self = ac_path_resolve (root, path, index, error);

  if (self == NULL || self->selection->len > 0)
    return g_steal_pointer (&self);
  ac_fail (error, AC_ERROR_NOT_FOUND, _ ("No such lump"));
  ac_fail_at (error, path);
  return NULL;
}

GPtrArray *
ac_path_find_all (AcList *root, const char *const *paths, guint index, GError **error)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_path_free);
  g_autoptr (GHashTable) by_prefix = g_hash_table_new (g_str_hash, g_str_equal);

  for (; *paths != NULL; paths++)
    {
      g_autoptr (AcPath) found = ac_path_find (root, *paths, index, error);
      AcPath *known = found != NULL ? g_hash_table_lookup (by_prefix, found->prefix) : NULL;

      if (found == NULL)
        return NULL;
      if (known != NULL)
        g_array_append_vals (known->selection, found->selection->data, found->selection->len);
      else
        {
          g_hash_table_insert (by_prefix, found->prefix, found);
          g_ptr_array_add (all, g_steal_pointer (&found));
        }
    }

  for (guint i = 0; i < all->len; i++)
    sort_without_repeats (((AcPath *) all->pdata[i])->selection);
  return g_steal_pointer (&all);
}

void
ac_path_free (AcPath *self)
{
  ac_list_unref (self->list);
  g_free (self->prefix);
  g_free (self->rest);
  g_free (self->folder);
  g_array_unref (self->selection);
  g_ptr_array_unref (self->outer);
  g_array_unref (self->through);
  g_free (self);
}

AcList *
ac_path_rebuild (AcPath *self, AcList *edited)
{
  AcList *list = ac_list_ref (edited);

  for (guint level = self->outer->len; level > 0; level--)
    {
      g_autoptr (AcBlob) blob = ac_blob_new_from_list (list);

      ac_list_unref (list);
      list = ac_list_with_blob (self->outer->pdata[level - 1],
                                ac_selection_at (self->through, level - 1), blob);
    }
  return list;
}

static AcList *
remove_nested (AcList *root, const char *path, guint index, GError **error)
{
  g_autoptr (AcPath) found = ac_path_resolve (root, path, index, error);
  g_autoptr (AcList) edited =
      found != NULL ? ac_lumps_remove (found->list, found->selection) : NULL;

  return edited != NULL ? ac_path_rebuild (found, edited) : NULL;
}

AcList *
ac_path_remove_all (AcList *root, const char *const *paths, guint index, GError **error)
{
  g_autoptr (AcEdit) edit = ac_edit_new (root);
  g_autoptr (GPtrArray) nested = g_ptr_array_new ();
  AcList *list;

  /* All against the archive as it was, so that a repeated path cannot go on to match another. */
  for (; *paths != NULL; paths++)
    {
      g_autoptr (AcPath) found = ac_path_find (root, *paths, index, error);

      if (found == NULL)
        return NULL;
      if (found->outer->len > 0
          && !g_ptr_array_find_with_equal_func (nested, *paths, g_str_equal, NULL))
        g_ptr_array_add (nested, (gpointer) *paths);
      for (guint i = 0; i < found->selection->len && found->outer->len == 0; i++)
        ac_edit_remove (edit, ac_selection_at (found->selection, i));
    }

  list = ac_edit_finish (edit);
  for (guint i = 0; i < nested->len && list != NULL; i++)
    {
      g_autoptr (AcList) before = list;

      list = remove_nested (before, nested->pdata[i], index, error);
    }
  return list;
}

AcStack *
ac_path_dup_stack (AcPath *self, AcStack *stack)
{
  AcStack *inner;

  if (self->outer->len == 0)
    return ac_stack_ref (stack);

  inner = ac_stack_new_over (ac_stack_get_naming (stack), stack, NULL);
  for (guint i = 1; i < self->outer->len; i++)
    ac_stack_push (inner, self->outer->pdata[i]);
  ac_stack_push (inner, self->list);
  return inner;
}
