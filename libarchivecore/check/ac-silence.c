#include "check/ac-silence.h"

#include "index/ac-facts.h"
#include "media/text/ac-lines.h"

#define MARK "lumpsmith:"
#define VERB "ignore"
#define ID_CHARACTERS G_CSET_a_2_z G_CSET_DIGITS "-"

/* Adds "LINE RULE" to the set for each rule that the line's comment names. */
static void
read_line (GHashTable *silenced, const char *data, gsize size, guint number)
{
  g_autofree char *line = g_ascii_strdown (data, (gssize) size);
  const char *mark = strstr (line, MARK), *at;
  gsize lead = strspn (line, " \t");

  if (mark == NULL)
    return;
  at = mark + strlen (MARK) + strspn (mark + strlen (MARK), " \t");
  if (!g_str_has_prefix (at, VERB))
    return;
  if (line + lead + strspn (line + lead, " \t-/*#[") == mark)
    number++;

  for (at += strlen (VERB); *(at += strspn (at, " \t,")) != '\0' && strspn (at, ID_CHARACTERS) > 0;
       at += strspn (at, ID_CHARACTERS))
    g_hash_table_add (silenced,
                      g_strdup_printf ("%u %.*s", number, (int) strspn (at, ID_CHARACTERS), at));
}

static gpointer
read_comments (GBytes *text)
{
  GHashTable *silenced = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gsize size, counted = 0, length = strlen (MARK);
  const char *data = ac_text_get_data (text, &size);
  guint line = 1;

  for (const char *colon = memchr (data, ':', size); colon != NULL;)
    {
      gsize end = colon + 1 - data;

      if (end >= length && g_ascii_strncasecmp (data + end - length, MARK, length) == 0)
        {
          gsize start = ac_lines_find_start (data, end - 1);

          line += ac_lines_count (data, size, counted, start);
          counted = start;
          end = ac_lines_find_end (data, size, end - 1);
          read_line (silenced, data + start, end - start, line);
        }
      colon = memchr (data + end, ':', size - end);
    }
  return silenced;
}

gboolean
ac_is_silenced (AcBlob *text, const char *rule, guint line)
{
  static const AcReader reader = { read_comments, (GDestroyNotify) g_hash_table_unref };
  GHashTable *silenced = (GHashTable *) ac_reader_get (&reader, text, NULL);
  g_autofree char *key =
      g_hash_table_size (silenced) > 0 ? g_strdup_printf ("%u %s", line, rule) : NULL;

  return key != NULL && g_hash_table_contains (silenced, key);
}
