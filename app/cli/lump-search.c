/* lump grep and lump replace. */
#include "lump.h"

#include "media/text/ac-lines.h"
#include "model/ac-name.h"
#include "model/ac-os.h"
#include "script/ac-search.h"

#include <glib/gi18n.h>

static gboolean ignore_case, fixed_string, whole_words, list_only;

/* replace takes all but the first. */
static const GOptionEntry grep_options[] = {
  { "files-with-matches", 'l', 0, G_OPTION_ARG_NONE, &list_only,
    N_ ("Print only the paths of lumps that match") },
  { "ignore-case", 'i', 0, G_OPTION_ARG_NONE, &ignore_case,
    N_ ("Match capital and small letters alike") },
  { "fixed-strings", 'F', 0, G_OPTION_ARG_NONE, &fixed_string,
    N_ ("PATTERN is plain text, not a regular expression") },
  { "word-regexp", 'w', 0, G_OPTION_ARG_NONE, &whole_words, N_ ("Match whole words only") },
  { NULL },
};

typedef struct
{
  const char *archive;
  gboolean to_terminal;
  gboolean found;
  guint unsearched;
} Grep;

static AcPattern *
make_pattern (const char *text, GError **error)
{
  return ac_pattern_new (text,
                         (fixed_string ? 0 : AC_PATTERN_REGEX)
                             | (ignore_case ? 0 : AC_PATTERN_MATCH_CASE)
                             | (whole_words ? AC_PATTERN_WHOLE_WORDS : 0),
                         error);
}

/* Control characters become their visible symbols. Bytes from 0x80 up reach a pipe as they are; a
 * terminal might obey those that are not part of a printable character. */
static void
append_line (GString *output, const char *line, gsize length, gboolean to_terminal)
{
  for (gsize i = 0; i < length; i++)
    {
      guint8 byte = line[i];

      if (byte < ' ' && byte != '\t')
        g_string_append_unichar (output, 0x2400 + byte);
      else if (byte < 0x7F || !to_terminal)
        g_string_append_c (output, (char) byte);
      else
        {
          gunichar c = g_utf8_get_char_validated (line + i, (gssize) (length - i));

          if (!g_unichar_validate (c) || g_unichar_iscntrl (c))
            g_string_append_printf (output, "\\x%02X", byte);
          else
            {
              g_string_append_unichar (output, c);
              i += g_unichar_to_utf8 (c, NULL) - 1;
            }
        }
    }
}

static void
print_matches (Grep *grep, const AcSearchHit *hit, const char *path)
{
  g_autoptr (GString) output = g_string_new (NULL);
  gsize size;
  const char *data = ac_text_get_data (hit->text, &size);

  for (guint i = 0; i < hit->matches->len; i++)
    {
      AcSpan match = g_array_index (hit->matches, AcSpan, i);
      gsize start = ac_lines_find_start (data, match.start);
      char number[16];

      if (start == 0 && ac_text_get_mark (hit->text) == AC_TEXT_UTF8_MARK)
        start = MIN (3, match.start);
      g_snprintf (number, sizeof number, ":%u:", match.line);
      g_string_append (g_string_assign (output, path), number);
      append_line (output, data + start, ac_lines_find_end (data, size, match.end) - start,
                   grep->to_terminal);
      g_string_append_c (output, '\n');
      lump_print_bytes (output->str, output->len);
    }
}

static gboolean
print_hit (const AcSearchHit *hit, gpointer user_data)
{
  Grep *grep = user_data;
  g_autofree char *path = ac_name_to_display (hit->path);

  grep->found |= hit->error == NULL;
  grep->unsearched += hit->error != NULL;
  if (hit->error != NULL)
    lump_warn ("%s: %s: %s", grep->archive, path, hit->error->message);
  else if (list_only)
    lump_print ("%s\n", path);
  else
    print_matches (grep, hit, path);
  return TRUE;
}

static LumpStatus
run_grep (Lump *lump, GError **error)
{
  g_autoptr (AcPattern) pattern = make_pattern (lump->args[0], error);
  g_autofree char *archive = ac_name_to_display (lump->args[1]);
  Grep grep = { archive, ac_os_is_terminal (1) };

  if (pattern == NULL || lump_open (lump, lump->args[1], error) == NULL)
    return LUMP_FAILED;
  if (!ac_search (lump_get_game (lump), lump->list, pattern, print_hit, &grep, lump->cancellable,
                  error))
    return lump_fail (lump, error);
  if (grep.unsearched == 0)
    return grep.found ? LUMP_DONE : LUMP_NO;

  ac_fail (
      error, AC_ERROR_CORRUPT,
      ngettext ("%u lump could not be searched", "%u lumps could not be searched", grep.unsearched),
      grep.unsearched);
  return lump_fail (lump, error);
}

static LumpStatus
run_replace (Lump *lump, GError **error)
{
  g_autoptr (AcPattern) pattern = make_pattern (lump->args[0], error);
  g_autoptr (AcList) edited = NULL;
  AcReplaced replaced;

  if (pattern == NULL || lump_open (lump, lump->args[2], error) == NULL)
    return LUMP_FAILED;

  edited = ac_search_replace (lump_get_game (lump), lump->list, pattern, lump->args[1], &replaced,
                              lump->cancellable, error);
  if (edited == lump->list)
    return LUMP_NO;
  if (lump_finish_edit (lump, g_steal_pointer (&edited), error) != LUMP_DONE)
    return LUMP_FAILED;

  lump_print (ngettext ("%u replaced in %u lump\n", "%u replaced in %u lumps\n", replaced.lumps),
              replaced.matches, replaced.lumps);
  return LUMP_DONE;
}

const LumpCommand lump_search_commands[] = {
  { "grep", "PATTERN ARCHIVE", N_ ("Print the lines of text lumps that match"), 2, 2, grep_options,
    run_grep },
  { "replace", "PATTERN REPLACEMENT ARCHIVE", N_ ("Replace every match in the text lumps"), 3, 3,
    grep_options + 1, run_replace },
  { NULL },
};
