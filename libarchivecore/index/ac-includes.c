#include "index/ac-includes.h"

#include "game/ac-game-media.h"
#include "game/ac-names.h"
#include "index/ac-facts.h"
#include "media/map/ac-map.h"
#include "model/ac-name.h"

typedef struct
{
  gsize wrapping;    /* the length of that folder's name */
  GHashTable *paths; /* in lower case -> one more than the index */
} Paths;

static gsize
measure_wrapping (AcList *list)
{
  const char *first = list->length > 0 && ac_list_has_folders (list) ? list->entries[0]->name : "";
  gsize length = strchr (first, '/') != NULL ? strcspn (first, "/") + 1 : 0;

  if (ac_section_of_path (first) != AC_SECTION_NONE || ac_name_has_prefix (first, "filter/"))
    return 0;
  for (guint i = 1; i < list->length; i++)
    if (strncmp (list->entries[i]->name, first, length) != 0)
      return 0;
  return length;
}

static const char *
cut_path (const char *name, gsize wrapping)
{
  const char *path = name + wrapping;
  const char *slash =
      ac_name_has_prefix (path, "filter/") ? strchr (path + strlen ("filter/"), '/') : NULL;

  return slash != NULL ? slash + 1 : path;
}

static gpointer
paths_new (AcList *list)
{
  Paths *self = g_new (Paths, 1);

  self->wrapping = measure_wrapping (list);
  self->paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < list->length; i++)
    g_hash_table_insert (self->paths,
                         g_ascii_strdown (cut_path (list->entries[i]->name, self->wrapping), -1),
                         GUINT_TO_POINTER (i + 1));
  return self;
}

static void
paths_free (gpointer data)
{
  g_hash_table_unref (((Paths *) data)->paths);
  g_free (data);
}

static const Paths *
get_paths (AcList *list)
{
  return ac_list_get_memo (list, paths_new, paths_free);
}

const char *
ac_includes_get_path (AcList *list, guint index)
{
  return cut_path (list->entries[index]->name, get_paths (list)->wrapping);
}

/* ZScript starts from the including file's folder only after ./ or ../ */
static char *
dup_full_path (const char *from, const char *path)
{
  g_autoptr (GString) full = g_string_new (NULL);

  if (g_str_has_prefix (path, "./") || g_str_has_prefix (path, "../"))
    g_string_append_len (full, from, ac_name_base (from) - from);
  for (path += g_str_has_prefix (path, "./") ? 2 : 0;
       g_str_has_prefix (path, "../") && full->len > 0; path += 3)
    {
      g_string_truncate (full, full->len - 1);
      g_string_truncate (full, ac_name_base (full->str) - full->str);
    }
  g_string_append (full, path + (path[0] == '/'));
  return g_strdelimit (g_ascii_strdown (full->str, -1), "\\", '/');
}

guint
ac_includes_find (AcList *in, AcList *list, guint from, const char *path)
{
  g_autofree char *full =
      dup_full_path (list != NULL ? ac_includes_get_path (list, from) : "", path);
  guint index = GPOINTER_TO_UINT (g_hash_table_lookup (get_paths (in)->paths, full)) - 1, count = 0;
  const guint *named = index == AC_NONE && strlen (path) <= 8 && strpbrk (path, "./") == NULL
                           ? ac_names_find_all (in, AC_KEY_SHORT, path, &count)
                           : NULL;

  return count > 0 ? named[count - 1] : index;
}

const AcIncludeList *
ac_includes_get (AcBlob *blob)
{
  static const AcReader reader = { (gpointer (*) (GBytes *)) ac_include_list_read,
                                   (GDestroyNotify) ac_include_list_free };

  return ac_reader_get (&reader, blob, NULL);
}

gboolean
ac_include_counts (const AcInclude *include, AcLanguageId language)
{
  return include->has_hash == (language != AC_LANGUAGE_MAPINFO);
}

static AcLanguageId
get_root_language (AcList *list, guint index)
{
  static const struct
  {
    const char *name;
    AcLanguageId language;
  } roots[] = {
    { "ZSCRIPT", AC_LANGUAGE_ZSCRIPT },   { "DECORATE", AC_LANGUAGE_DECORATE },
    { "MAPINFO", AC_LANGUAGE_MAPINFO },   { "ZMAPINFO", AC_LANGUAGE_MAPINFO },
    { "TEXTURES", AC_LANGUAGE_TEXTURES }, { "GLDEFS", AC_LANGUAGE_ZDOOM },
    { "MODELDEF", AC_LANGUAGE_ZDOOM },
  };
  char name[9];

  if (ac_list_has_folders (list) && strchr (ac_includes_get_path (list, index), '/') != NULL)
    return AC_LANGUAGE_PLAIN;
  ac_map_cut_name (list, index, name);
  for (guint i = 0; i < G_N_ELEMENTS (roots); i++)
    if (g_str_equal (name, roots[i].name))
      return roots[i].language;
  return AC_LANGUAGE_PLAIN;
}

static gpointer
languages_new (AcList *list)
{
  guint8 *languages = g_malloc0 (list->length + 1);
  g_autoptr (GArray) read = ac_selection_new ();

  for (guint i = 0; i < list->length; i++)
    if ((languages[i] = get_root_language (list, i)) != AC_LANGUAGE_PLAIN)
      g_array_append_val (read, i);
  for (guint n = 0; n < read->len; n++)
    {
      guint from = ac_selection_at (read, n);
      const GArray *includes = ac_includes_get (list->entries[from]->blob)->includes;

      for (guint i = 0; i < includes->len; i++)
        {
          const AcInclude *include = &g_array_index (includes, AcInclude, i);
          guint target = ac_includes_find (list, list, from, include->path.text);

          if (target == AC_NONE || languages[target] != AC_LANGUAGE_PLAIN
              || !ac_include_counts (include, languages[from]))
            continue;
          languages[target] = languages[from];
          g_array_append_val (read, target);
        }
    }
  return languages;
}

AcLanguageId
ac_includes_get_language (AcList *list, guint index)
{
  return ((const guint8 *) ac_list_get_memo (list, languages_new, g_free))[index];
}

const AcLanguage *
ac_game_find_language (const AcGame *game, AcList *list, guint index)
{
  AcLanguageId included =
      ac_game_has (game, has_includes) ? ac_includes_get_language (list, index) : AC_LANGUAGE_PLAIN;

  return included != AC_LANGUAGE_PLAIN ? ac_language_get (included)
                                       : ac_language_find (list, index);
}
