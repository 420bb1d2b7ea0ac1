#include "formats/ac-folder-ignore.h"

#include "formats/ac-folder-links.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"
#include "model/ac-os.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GPatternSpec *spec;
  gboolean whole_path;
  gboolean folders_only;
  gboolean negated;
} Pattern;

struct AcIgnore
{
  GArray *patterns;
};

static gboolean
is_conflict_marker (const char *root, const char *line, gsize length)
{
  g_autofree char *path = NULL;

  if (length < 7 || strchr ("<|=>", line[0]) == NULL || memcmp (line, line + 1, 6) != 0)
    return FALSE;
  /* Some add-ons set their lumps apart with such names. */
  path = g_strdup_printf ("%s/%.*s", root, (int) strcspn (line, "\t\r\n"), line);
  return (length == 7 || strchr (" \r", line[7]) != NULL) && !ac_os_test (path, G_FILE_TEST_EXISTS);
}

static gboolean
check_text (const char *root, GBytes *bytes, GError **error)
{
  gsize size = g_bytes_get_size (bytes);
  const char *data = size > 0 ? g_bytes_get_data (bytes, NULL) : "";
  g_autofree char *text = g_strndup (data, size);
  char *next = text + (g_str_has_prefix (text, "\xef\xbb\xbf") ? 3 : 0);

  /* In another encoding its names would match no file, and nothing would show it. */
  if (!g_utf8_validate_len (data, size, NULL))
    return ac_fail (error, AC_ERROR_CORRUPT, _ ("It is not UTF-8 text: save it again as UTF-8"));
  for (guint number = 1; next != NULL; number++)
    {
      const char *line = strsep (&next, "\n");

      if (is_conflict_marker (root, line, strlen (line)))
        return ac_fail (
            error, AC_ERROR_INVALID,
            _ ("A git conflict marker is on line %u: keep the lines that you want, and delete the markers"),
            number);
    }
  return TRUE;
}

gboolean
ac_folder_read_own_file (const char *root, const char *name, GBytes **bytes, GError **error)
{
  g_autofree char *path = g_build_filename (root, name, NULL);
  g_autoptr (AcBlob) blob = NULL;

  *bytes = NULL;
  if (!ac_links_check (root, name, error))
    return FALSE;
  if (!ac_os_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  blob = ac_blob_open (path, error);
  *bytes = blob != NULL ? ac_blob_read (blob, error) : NULL;
  return (*bytes != NULL && check_text (root, *bytes, error)) || ac_fail_at (error, name);
}

static void
pattern_clear (gpointer data)
{
  g_pattern_spec_free (((Pattern *) data)->spec);
}

static void
add_pattern (AcIgnore *self, const char *line)
{
  g_autofree char *lower = g_ascii_strdown (line, -1);
  char *text = g_strdelimit (g_strstrip (lower), "\\", '/');
  Pattern pattern = { .negated = *text == '!', .folders_only = g_str_has_suffix (text, "/") };

  if (*text == '\0' || *text == '#')
    return;
  if (pattern.folders_only)
    text[strlen (text) - 1] = '\0';
  text += pattern.negated;
  if (g_str_has_prefix (text, "**/") && strchr (text + 3, '/') == NULL)
    text += 3;
  pattern.whole_path = strchr (text, '/') != NULL;
  text += g_str_has_prefix (text, "./") ? 2 : *text == '/';
  pattern.spec = g_pattern_spec_new (text);
  g_array_append_val (self->patterns, pattern);
}

AcIgnore *
ac_ignore_load (const char *root, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *text = NULL;
  gsize size;
  AcIgnore *self;

  if (!ac_folder_read_own_file (root, AC_IGNORE_FILE, &bytes, error))
    return NULL;
  size = bytes != NULL ? g_bytes_get_size (bytes) : 0;
  text = g_strndup (size > 0 ? g_bytes_get_data (bytes, NULL) : "", size);

  self = g_new (AcIgnore, 1);
  self->patterns = g_array_new (FALSE, FALSE, sizeof (Pattern));
  g_array_set_clear_func (self->patterns, pattern_clear);
  for (char *next = text + (g_str_has_prefix (text, "\xef\xbb\xbf") ? 3 : 0); next != NULL;)
    add_pattern (self, strsep (&next, "\r\n"));
  return self;
}

void
ac_ignore_free (AcIgnore *self)
{
  g_array_unref (self->patterns);
  g_free (self);
}

static const Pattern *
find_last_match (AcIgnore *self, const char *path)
{
  g_autofree char *valid = ac_name_to_utf8 (path), *lower = g_ascii_strdown (valid, -1);
  gboolean is_folder = g_str_has_suffix (lower, "/");
  const Pattern *last = NULL;

  if (is_folder)
    lower[strlen (lower) - 1] = '\0';
  for (guint i = 0; i < self->patterns->len; i++)
    {
      const Pattern *pattern = &g_array_index (self->patterns, Pattern, i);

      if ((is_folder || !pattern->folders_only)
          && g_pattern_spec_match_string (pattern->spec,
                                          pattern->whole_path ? lower : ac_name_base (lower)))
        last = pattern;
    }
  return last;
}

static gboolean
matches_patterns (AcIgnore *self, const char *path)
{
  const Pattern *last = find_last_match (self, path);

  return last != NULL && !last->negated;
}

gboolean
ac_ignore_keeps (AcIgnore *self, const char *path)
{
  const Pattern *last = find_last_match (self, path);

  return last != NULL && last->negated;
}

gboolean
ac_ignore_excludes (AcIgnore *self, const char *path)
{
  if (self->patterns->len == 0)
    return FALSE;
  for (const char *slash = strchr (path, '/'); slash != NULL; slash = strchr (slash + 1, '/'))
    {
      g_autofree char *folder = g_strndup (path, slash + 1 - path);

      if (matches_patterns (self, folder))
        return TRUE;
    }
  return matches_patterns (self, path);
}

gboolean
ac_ignore_matches (AcIgnore *self, const char *path)
{
  const char *base = ac_name_base (path);

  if (base[0] == '.' || g_ascii_strcasecmp (base, "Thumbs.db") == 0
      || g_ascii_strcasecmp (base, "desktop.ini") == 0)
    return TRUE;
  return self != NULL && self->patterns->len > 0 && matches_patterns (self, path);
}
