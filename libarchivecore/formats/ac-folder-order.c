#include "formats/ac-folder-order.h"

#include "model/ac-blob.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

#define VERSION 1
#define VERSION_LINE "# lumporder "

/* What one folder directly holds that bears on order. */
typedef struct
{
  guint skins;
  guint map_markers;
  const char *map_marker;
  gboolean has_super;
  gboolean has_map_data;
  gboolean has_loose_lumps;
  gboolean has_inner_marker; /* a skin's folder, with another skin or a super form below it */
  gboolean comes_last;       /* it holds such a marker with its own sprites */
} Contents;

typedef enum
{
  PLAIN,
  SKIN,
  SUPER,
  SKIN_END,
  MAP_MARKER,
  MAP_DATA
} Role;

static Role
role_of (const char *base, guint *rank)
{
  const char *dot = strrchr (base, '.');
  char stem[9] = { 0 };

  memcpy (stem, base, MIN (dot != NULL ? (gsize) (dot - base) : strlen (base), 8));
  *rank = ac_name_map_lump_rank (stem);
  if (g_str_has_suffix (base, "/"))
    return PLAIN;
  if (g_str_has_prefix (stem, "S_SKIN") || g_str_has_prefix (stem, "P_SKIN"))
    return SKIN;
  if (g_str_equal (stem, "S_SUPER"))
    return SUPER;
  if (g_str_equal (stem, "S_END"))
    return SKIN_END;
  if (strlen (stem) == 5 && ac_name_has_prefix (stem, "MAP")
      && (dot == NULL || ac_name_has_extension (base, "lmp")))
    return MAP_MARKER;
  return *rank != AC_NONE ? MAP_DATA : PLAIN;
}

static Contents *
get_folder (GHashTable *folders, char *taken)
{
  g_autofree char *folder = taken;
  Contents *contents = g_hash_table_lookup (folders, folder);

  if (contents == NULL)
    {
      contents = g_new0 (Contents, 1);
      g_hash_table_insert (folders, g_steal_pointer (&folder), contents);
    }
  return contents;
}

static void
count_in (Contents *contents, const char *name)
{
  const char *base = ac_name_base (name);
  guint rank;
  Role role = role_of (base, &rank);

  contents->skins += role == SKIN;
  contents->has_super |= role == SUPER;
  contents->has_map_data |= role == MAP_DATA;
  contents->has_loose_lumps |= role == PLAIN && !g_str_has_suffix (base, "/");
  if (role == MAP_MARKER
      && (contents->map_markers++ == 0 || strcmp (base, contents->map_marker) < 0))
    contents->map_marker = base;
}

/* A marker takes the sprites that follow it, so one in a subfolder must follow the skin's own. A
 * subfolder that is numbered, or holds only the marker, is where its author has put it. */
static gboolean
find_inner_markers (GHashTable *folders)
{
  g_autofree const char **names = (const char **) g_hash_table_get_keys_as_array (folders, NULL);
  gboolean found = FALSE;

  for (const char **name = names; *name != NULL; name++)
    {
      const Contents *inner = g_hash_table_lookup (folders, *name);

      for (const char *part = *name; (inner->skins > 0 || inner->has_super) && *part != '\0';
           part = strchr (part, '/') + 1)
        {
          g_autofree char *above = g_strndup (*name, part - *name);
          g_autofree char *below = g_strndup (*name, strchr (part, '/') + 1 - *name);
          Contents *outer = g_hash_table_lookup (folders, above);

          if (outer == NULL || outer->skins == 0)
            continue;
          found = outer->has_inner_marker = TRUE;
          if (inner->has_loose_lumps && !g_ascii_isdigit (*part))
            get_folder (folders, g_steal_pointer (&below))->comes_last = TRUE;
        }
    }
  return found;
}

static gboolean
comes_last (GHashTable *folders, const char *name, const char *end)
{
  g_autofree char *folder = g_strndup (name, end - name);
  const Contents *contents = g_hash_table_lookup (folders, folder);

  return contents != NULL && contents->comes_last;
}

/* Each part of the path, behind a digit that ranks it among its neighbours. `folders` is NULL if
 * none comes last. */
static char *
make_key (const char *name, const Contents *contents, GHashTable *folders)
{
  /* The game would take FOO_BAR/ for a part of a FOO/ that came just before it. */
  char separator = ac_name_has_prefix (name, "LongSprites/") ? '\xff' : '/';
  const char *base = strrchr (name, '/') != NULL ? strrchr (name, '/') + 1 : name;
  GString *key = g_string_new (NULL);
  guint rank, depth = 0;
  Role role = role_of (base, &rank);

  for (const char *part = name; part < base; part = strchr (part, '/') + 1)
    {
      g_string_append_c (key, '2');
      if (folders != NULL && comes_last (folders, name, strchr (part, '/') + 1))
        g_string_append_c (key, '\xff');
      g_string_append_len (key, part, strchr (part, '/') - part);
      g_string_append_c (key, depth++ > 0 ? separator : '/');
    }
  if (role == MAP_DATA && contents->map_markers > 0)
    g_string_append_printf (key, "2%s\1%c", contents->map_marker, 'A' + rank);
  else if (role == PLAIN && *base != '\0' && contents->has_inner_marker)
    g_string_append (key, "2\1");
  else if (*base != '\0')
    g_string_append_c (key, role == SKIN || (role == SUPER && contents->skins == 0) ? '1'
                            : role == SKIN_END                                      ? '3'
                                                                                    : '2');
  return g_string_free (g_string_append (key, base), FALSE);
}

static const char *
find_doubt (GHashTable *folders)
{
  const char *doubtful = NULL, *folder;
  g_autofree char *shown = NULL, *message = NULL;
  const Contents *contents;
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, folders);
  while (g_hash_table_iter_next (&iter, (gpointer *) &folder, (gpointer *) &contents))
    if (((contents->skins + contents->has_super > 1 && contents->has_loose_lumps)
         || (contents->map_markers > 1 && contents->has_map_data))
        && (doubtful == NULL || strcmp (folder, doubtful) < 0))
      doubtful = folder;
  if (doubtful == NULL)
    return NULL;
  shown = ac_name_to_display (*doubtful != '\0' ? doubtful : "./");
  message = g_strdup_printf (
      _ ("The names in %s cannot tell which lumps follow which marker: give each marker a folder of its own, or list the order in .lumporder"),
      shown);
  return g_intern_string (message);
}

typedef struct
{
  char *key;
  AcEntry *entry;
} Keyed;

static int
compare_keys (const void *a, const void *b)
{
  return strcmp (((const Keyed *) a)->key, ((const Keyed *) b)->key);
}

const char *
ac_order_sort (GPtrArray *entries)
{
  g_autoptr (GHashTable) folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree Contents **contents = g_new (Contents *, entries->len + 1);
  g_autofree Keyed *keyed = g_new (Keyed, entries->len + 1);
  guint count = entries->len;
  gboolean is_nested;

  for (guint i = 0; i < count; i++)
    {
      keyed[i].entry = entries->pdata[i];
      contents[i] = get_folder (folders, ac_name_dup_folder (keyed[i].entry->name));
      count_in (contents[i], keyed[i].entry->name);
    }
  is_nested = find_inner_markers (folders);
  for (guint i = 0; i < count; i++)
    keyed[i].key = make_key (keyed[i].entry->name, contents[i], is_nested ? folders : NULL);
  qsort (keyed, count, sizeof *keyed, compare_keys);
  for (guint i = 0; i < count; i++)
    {
      entries->pdata[i] = keyed[i].entry;
      g_free (keyed[i].key);
    }
  return find_doubt (folders);
}

static void
line_clear (gpointer data)
{
  AcOrderLine *line = data;

  g_free (line->file);
  g_free (line->name);
}

static gboolean
is_quoted (const char *field)
{
  gsize length = strlen (field), slashes = 0;

  if (length < 2 || field[0] != '"' || field[length - 1] != '"')
    return FALSE;
  while (field[length - 2 - slashes] == '\\')
    slashes++;
  return slashes % 2 == 0;
}

static char *
parse_field (char *field, gboolean is_file)
{
  g_strstrip (field);
  if (!is_quoted (field))
    return g_strdup (is_file ? g_strdelimit (field, "\\", '/') : field);
  field[strlen (field) - 1] = '\0';
  return g_strcompress (field + 1);
}

static void
parse_line (char *text, guint number, GArray *lines)
{
  char *tab = strchr (g_strstrip (text), '\t');
  AcOrderLine line = { .number = number };

  if (*text == '\0' || *text == '#')
    return;
  if (tab != NULL)
    {
      *tab = '\0';
      line.name = parse_field (tab + 1, FALSE);
    }
  line.file = parse_field (text, TRUE);
  g_array_append_val (lines, line);
}

GArray *
ac_order_parse (GBytes *text, GError **error)
{
  gsize size = g_bytes_get_size (text);
  g_autofree char *copy = g_strndup (size > 0 ? g_bytes_get_data (text, NULL) : "", size);
  char *next = copy + (g_str_has_prefix (copy, "\xef\xbb\xbf") ? 3 : 0);
  GArray *lines;

  if (g_str_has_prefix (next, VERSION_LINE)
      && g_ascii_strtoull (next + strlen (VERSION_LINE), NULL, 10) > VERSION)
    {
      ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("It was written by a newer Lumpsmith"));
      return NULL;
    }

  lines = g_array_new (FALSE, FALSE, sizeof (AcOrderLine));
  g_array_set_clear_func (lines, line_clear);
  for (guint number = 1; next != NULL; number++)
    for (char *line = strsep (&next, "\n"); line != NULL;)
      parse_line (strsep (&line, "\r"), number, lines);
  return lines;
}

static void
append_field (GString *text, const char *field)
{
  gboolean is_utf8 = g_utf8_validate (field, -1, NULL);
  gboolean plain =
      is_utf8 && strchr ("#\" \xef", field[0]) == NULL && !g_str_has_suffix (field, " ");

  for (const char *p = field; *p != '\0'; p++)
    plain &= !g_ascii_iscntrl (*p) && *p != '\\';
  if (plain)
    {
      g_string_append (text, field);
      return;
    }

  g_string_append_c (text, '"');
  for (const char *p = field; *p != '\0'; p++)
    if (*p == '"' || *p == '\\')
      g_string_append_printf (text, "\\%c", *p);
    else if (g_ascii_iscntrl (*p) || (!is_utf8 && (guchar) *p >= 0x80))
      g_string_append_printf (text, "\\%03o", (guchar) *p);
    else
      g_string_append_c (text, *p);
  g_string_append_c (text, '"');
}

AcBlob *
ac_order_format (AcList *list, GPtrArray *files)
{
  GString *text = g_string_new (VERSION_LINE G_STRINGIFY (VERSION) "\n");
  g_autoptr (GBytes) bytes = NULL;

  for (guint i = 0; i < list->length; i++)
    {
      append_field (text, files->pdata[i]);
      if (!g_str_equal (files->pdata[i], list->entries[i]->name))
        append_field (g_string_append_c (text, '\t'), list->entries[i]->name);
      g_string_append_c (text, '\n');
    }
  bytes = g_string_free_to_bytes (text);
  return ac_blob_new (bytes);
}
