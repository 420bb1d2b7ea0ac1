#include "formats/ac-file-names.h"

#include "formats/ac-folder-ignore.h"
#include "formats/ac-folder-order.h"
#include "formats/ac-folder.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"
#include "model/ac-os.h"

#define LONGEST_PART 200
#define LONGEST_FOLDER 2000

typedef struct
{
  GHashTable *folders;  /* folded path without its slash → path as first spelled, with it */
  GHashTable *files;    /* folded path → the next number to try for it */
  GHashTable *resolved; /* stored folder → path */
  gboolean has_folders;
} Names;

char *
ac_file_name_fold (const char *path, gssize length)
{
  g_autofree char *lower = g_ascii_strdown (path, length);
  g_autofree char *composed =
      g_str_is_ascii (lower) ? NULL : g_utf8_normalize (lower, -1, G_NORMALIZE_NFC);

  return composed != NULL ? g_utf8_casefold (composed, -1) : g_steal_pointer (&lower);
}

/* Devices on Windows, and names that git or Lumpsmith would act on. */
static gboolean
is_reserved (const char *part)
{
  static const char *const devices[] = { "CON", "PRN", "AUX", "NUL" };
  static const char *const hidden[] = { ".git", AC_ORDER_FILE, AC_IGNORE_FILE };
  gsize stem = strcspn (part, ".");

  for (guint i = 0; i < G_N_ELEMENTS (devices) && stem == 3; i++)
    if (ac_name_has_prefix (part, devices[i]))
      return TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (hidden) && stem == 0; i++)
    if (g_ascii_strcasecmp (part, hidden[i]) == 0)
      return TRUE;
  return ac_os_is_sibling_name (part)
         || (stem == 4 && g_ascii_isdigit (part[3])
             && (ac_name_has_prefix (part, "COM") || ac_name_has_prefix (part, "LPT")));
}

static char *
make_safe (const char *stored, gsize length)
{
  g_autofree char *raw = g_strndup (stored, length);
  g_autofree char *part = ac_name_to_utf8 (raw);
  char *end = part + strlen (part);

  while (end - part > LONGEST_PART)
    end = g_utf8_prev_char (end);
  *end = '\0';
  for (char *p = part; p < end; p++)
    if (*p == '\\')
      *p = '+';
    else if (!g_ascii_isalnum (*p) && (g_ascii_iscntrl (*p) || strchr ("<>:\"/|?*", *p) != NULL))
      *p = '_';
  while (end > part && (end[-1] == '.' || end[-1] == ' '))
    *--end = '_';
  return *part == '\0' || is_reserved (part) ? g_strconcat ("_", part, NULL)
                                             : g_steal_pointer (&part);
}

static const char *
add_folder (Names *names, const char *path, gsize length)
{
  g_autofree char *key = ac_file_name_fold (path, (gssize) length);
  char *spelled = g_hash_table_lookup (names->folders, key);

  if (spelled == NULL)
    {
      spelled = g_strdup_printf ("%.*s/", (int) length, path);
      g_hash_table_insert (names->folders, g_steal_pointer (&key), spelled);
    }
  return spelled;
}

static const char *
enter_folder (Names *names, const char *parent, const char *stored, gsize length)
{
  g_autofree char *part = make_safe (stored, length);

  for (guint number = 1;; number++)
    {
      g_autofree char *path = number == 1 ? g_strconcat (parent, part, NULL)
                                          : g_strdup_printf ("%s%s~%u", parent, part, number);
      g_autofree char *key = ac_file_name_fold (path, -1);

      if (g_hash_table_contains (names->folders, key) || !g_hash_table_contains (names->files, key))
        return add_folder (names, path, strlen (path));
    }
}

/* The folder for a stored name, and in `*base` the rest of that name. */
static const char *
find_folder (Names *names, const char *name, const char **base)
{
  g_autofree char *stored = NULL;
  const char *folder;
  guint depth = 0;

  *base = name;
  for (const char *p = name; *p != '\0' && names->has_folders; p++)
    if (*p == '/' || *p == '\\')
      *base = p + 1;
  stored = g_strndup (name, *base - name);
  folder = g_hash_table_lookup (names->resolved, stored);
  if (folder != NULL)
    return folder;

  folder = "";
  for (const char *part = stored; *part != '\0'; part += strcspn (part, "/\\") + 1)
    if (strcspn (part, "/\\") > 0 && ++depth < AC_FOLDER_MAX_DEPTH
        && strlen (folder) < LONGEST_FOLDER)
      folder = enter_folder (names, folder, part, strcspn (part, "/\\"));
  g_hash_table_insert (names->resolved, g_steal_pointer (&stored), (gpointer) folder);
  return folder;
}

static gboolean
claim (Names *names, const char *path)
{
  g_autofree char *key = ac_file_name_fold (path, -1);

  if (g_hash_table_contains (names->folders, key) || g_hash_table_contains (names->files, key))
    return FALSE;
  return g_hash_table_insert (names->files, g_steal_pointer (&key), GUINT_TO_POINTER (2));
}

static char *
claim_numbered (Names *names, const char *wanted)
{
  char *key = ac_file_name_fold (wanted, -1), *path = NULL;
  const char *extension = ac_name_extension (wanted);
  const char *tail = *extension != '\0' ? extension - 1 : extension;
  guint number = MAX (GPOINTER_TO_UINT (g_hash_table_lookup (names->files, key)), 2);

  do
    {
      g_free (path);
      path = g_strdup_printf ("%.*s~%u%s", (int) (tail - wanted), wanted, number++, tail);
    }
  while (!claim (names, path));
  g_hash_table_insert (names->files, key, GUINT_TO_POINTER (number));
  return path;
}

static char *
wish_for (Names *names, AcList *list, guint index)
{
  const AcEntry *entry = list->entries[index];
  g_autofree char *unicode = ac_zip_dup_unicode_name (entry);
  const char *base, *folder = find_folder (names, unicode != NULL ? unicode : entry->name, &base);
  g_autofree char *part = NULL;

  if (*base == '\0' && *folder != '\0' && ac_blob_peek_size (entry->blob) == 0)
    return g_strdup (folder);
  part = make_safe (base, strlen (base));
  return g_strconcat (folder, part, NULL);
}

static void
reserve (Names *names, const char *path)
{
  for (const char *slash = strchr (path, '/'); slash != NULL; slash = strchr (slash + 1, '/'))
    add_folder (names, path, slash - path);
  if (!g_str_has_suffix (path, "/"))
    claim (names, path);
}

GPtrArray *
ac_file_names_assign (AcList *list, const char *const *fixed)
{
  g_autoptr (GHashTable) folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) resolved = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *settled = g_new0 (gboolean, list->length + 1);
  Names names = { folders, files, resolved, ac_list_has_folders (list) };
  GPtrArray *paths = g_ptr_array_new_full (list->length, g_free);

  for (guint i = 0; i < list->length && fixed != NULL; i++)
    {
      settled[i] = fixed[i] != NULL;
      if (settled[i])
        reserve (&names, fixed[i]);
    }
  for (guint i = 0; i < list->length; i++)
    g_ptr_array_add (paths, fixed != NULL && settled[i] ? g_strdup (fixed[i])
                                                        : wish_for (&names, list, i));

  /* A lump whose own name will do comes before one that needs another anyway. */
  for (guint i = 0; i < list->length; i++)
    if (!settled[i])
      settled[i] = g_str_has_suffix (paths->pdata[i], "/")
                   || (g_str_equal (paths->pdata[i], list->entries[i]->name)
                       && claim (&names, paths->pdata[i]));
  for (guint i = 0; i < list->length; i++)
    if (!settled[i] && !claim (&names, paths->pdata[i]))
      {
        g_autofree char *wanted = paths->pdata[i];

        paths->pdata[i] = claim_numbered (&names, wanted);
      }
  return paths;
}
