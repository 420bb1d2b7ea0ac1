#include "media/text/ac-pattern.h"

#include "media/text/ac-lines.h"

#include <glib/gi18n-lib.h>

/* Matching a run of lines at once is several times faster than asking about each. */
#define RUN_SIZE ((gsize) 4 << 10)

struct AcPattern
{
  GRegex *by_bytes;
  GRegex *by_characters; /* NULL if the pattern is not UTF-8 */
  gboolean is_regex;
  gboolean is_ascii_text;   /* so that bytes and characters give the same result */
  gboolean needs_each_line; /* it may match a line alone, yet not that line among others */
  gboolean seeks_mark;      /* any other pattern starts after a byte-order mark */
};

typedef struct Scan Scan;
struct Scan
{
  GRegex *regex;
  const char *data;
  gsize size;
  gboolean by_line;
  /* Sets `done` or `error` to stop. */
  void (*found) (Scan *scan, GMatchInfo *match, AcSpan span);
  gpointer user_data;
  gboolean done;
  GError *error;

  gsize counted; /* the offset that `line` holds */
  guint line;
};

static GRegex *
compile (const char *expression, AcPatternFlags flags, GRegexCompileFlags more, GError **error)
{
  return g_regex_new (expression,
                      more | G_REGEX_MULTILINE | G_REGEX_OPTIMIZE | G_REGEX_NEWLINE_ANYCRLF
                          | (flags & AC_PATTERN_MATCH_CASE ? 0 : G_REGEX_CASELESS),
                      0, error);
}

static char *
dup_escaped (const char *text)
{
  GString *escaped = g_string_new (NULL);

  for (const char *c = text; *c != '\0'; c++)
    {
      if (g_ascii_ispunct (*c))
        g_string_append_c (escaped, '\\');
      g_string_append_c (escaped, *c);
    }
  return g_string_free (escaped, FALSE);
}

static gboolean
looks_past_its_match (const char *expression)
{
  static const char *const signs[] = { "(?",  "(*", "\\A", "\\G", "\\K", "\\z",
                                       "\\Z", "*+", "++",  "?+",  "}+" };

  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (strstr (expression, signs[i]) != NULL)
      return TRUE;
  return FALSE;
}

static void
pattern_clear (gpointer data)
{
  AcPattern *self = data;

  g_clear_pointer (&self->by_bytes, g_regex_unref);
  g_clear_pointer (&self->by_characters, g_regex_unref);
}

AcPattern *
ac_pattern_new (const char *text, AcPatternFlags flags, GError **error)
{
  g_autoptr (AcPattern) self = g_atomic_rc_box_new0 (AcPattern);
  g_autofree char *bare = flags & AC_PATTERN_REGEX ? g_strdup (text) : dup_escaped (text);
  g_autofree char *whole = g_strdup_printf ("(?<!\\w)(?:%s)(?!\\w)", bare);
  const char *expression = flags & AC_PATTERN_WHOLE_WORDS ? whole : bare;
  g_autoptr (GError) cause = NULL;

  self->is_regex = (flags & AC_PATTERN_REGEX) != 0;
  self->is_ascii_text =
      !(flags & (AC_PATTERN_REGEX | AC_PATTERN_WHOLE_WORDS)) && g_str_is_ascii (text);
  self->needs_each_line = self->is_regex && looks_past_its_match (text);
  self->seeks_mark = g_regex_match_simple ("\\xEF\\xBB\\xBF|\\\\x\\{?(FEFF|EF)", text,
                                           G_REGEX_RAW | G_REGEX_CASELESS, 0);
  self->by_bytes = compile (expression, flags, G_REGEX_RAW, &cause);
  if (self->by_bytes == NULL)
    {
      g_autofree char *message = g_utf8_make_valid (cause->message, -1);

      ac_fail (error, AC_ERROR_INVALID, "%s", message);
      return NULL;
    }

  if (!self->is_ascii_text && g_utf8_validate (text, -1, NULL))
    self->by_characters = compile (expression, flags, 0, NULL);
  return g_steal_pointer (&self);
}

void
ac_pattern_unref (AcPattern *self)
{
  g_atomic_rc_box_release_full (self, pattern_clear);
}

static void
scan_line (Scan *scan, gsize start, gsize end)
{
  g_autoptr (GMatchInfo) match = NULL;

  scan->line += ac_lines_count (scan->data, scan->size, scan->counted, start);
  scan->counted = start;

  g_regex_match_full (scan->regex, scan->data + start, (gssize) (end - start), 0, 0, &match,
                      &scan->error);
  while (scan->error == NULL && g_match_info_matches (match))
    {
      int from, to;

      g_match_info_fetch_pos (match, 0, &from, &to);
      scan->found (scan, match, (AcSpan){ start + from, start + MAX (from, to), scan->line });
      if (scan->by_line || scan->done || scan->error != NULL)
        return;
      g_match_info_next (match, &scan->error);
    }
}

/* Where the first match in a run of lines starts, or the run's end. Matching that fails here may
 * still succeed line by line. */
static gsize
skip_to_match (Scan *scan, gsize start, gsize end)
{
  g_autoptr (GMatchInfo) match = NULL;
  g_autoptr (GError) error = NULL;
  int from = 0;

  if (g_regex_match_full (scan->regex, scan->data + start, (gssize) (end - start), 0, 0, &match,
                          &error))
    g_match_info_fetch_pos (match, 0, &from, NULL);
  else if (error == NULL)
    return end;

  /* The LF of a CR LF belongs to the line before it. */
  if (from > 0 && scan->data[start + from - 1] == '\r' && start + from < end
      && scan->data[start + from] == '\n')
    from--;
  return start + from < end || end == scan->size ? ac_lines_find_start (scan->data, start + from)
                                                 : end;
}

static gboolean
run_scan (Scan *scan, AcPattern *pattern, GBytes *text, GCancellable *cancellable, GError **error)
{
  gsize at = 0;

  scan->data = ac_text_get_data (text, &scan->size);
  scan->line = 1;
  scan->regex = pattern->by_characters != NULL && g_utf8_validate_len (scan->data, scan->size, NULL)
                    ? pattern->by_characters
                    : pattern->by_bytes;

  if (ac_text_get_mark (text) == AC_TEXT_UTF8_MARK && !pattern->seeks_mark)
    {
      scan_line (scan, 3, ac_lines_find_end (scan->data, scan->size, 3));
      at = ac_lines_find_next (scan->data, scan->size, 3);
    }

  while (at < scan->size && !scan->done && scan->error == NULL)
    {
      gsize end = ac_lines_find_next (scan->data, scan->size, MIN (at + RUN_SIZE, scan->size));

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;

      while (at < end && !scan->done && scan->error == NULL)
        if (pattern->needs_each_line || (at = skip_to_match (scan, at, end)) < end)
          {
            scan_line (scan, at, ac_lines_find_end (scan->data, end, at));
            at = ac_lines_find_next (scan->data, end, at);
          }
    }

  if (scan->error == NULL)
    return TRUE;

  if (scan->error->domain == AC_ERROR)
    g_propagate_error (error, g_steal_pointer (&scan->error));
  else
    ac_fail (error, AC_ERROR_LIMIT,
             _ ("The expression takes too many steps on line %u. Make it simpler"), scan->line);
  g_clear_error (&scan->error);
  return FALSE;
}

typedef struct
{
  GArray *spans;
  guint most;
} Finding;

static void
collect (Scan *scan, GMatchInfo *match, AcSpan span)
{
  Finding *finding = scan->user_data;

  g_array_append_val (finding->spans, span);
  scan->done = finding->spans->len >= finding->most;
}

GArray *
ac_pattern_find (AcPattern *self, GBytes *text, gboolean by_line, guint most,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (AcSpan));
  Scan scan = { .by_line = by_line, .found = collect, .user_data = &(Finding){ spans, most } };

  return run_scan (&scan, self, text, cancellable, error) ? g_steal_pointer (&spans) : NULL;
}

typedef struct
{
  const char *replacement;
  gboolean expands;
  const AcSpan *only;
  GString *result;
  gsize copied;
  guint count;
  guint ending_line; /* the line that `ending` was found for */
  const char *ending;
} Replacing;

/* GLib's own expansion takes the text for UTF-8, and stops at a NUL. */
static void
expand (Scan *scan, Replacing *replacing, GMatchInfo *match, AcSpan span)
{
  for (const char *c = replacing->replacement; *c != '\0'; c++)
    {
      int from = 0, to = 0;

      if (!replacing->expands || c[0] != '\\' || c[1] == '\0')
        g_string_append_c (replacing->result, *c);
      else if (*++c == 'n')
        {
          if (replacing->ending_line != span.line)
            replacing->ending = ac_lines_get_ending (scan->data, scan->size, span.end);
          replacing->ending_line = span.line;
          g_string_append (replacing->result, replacing->ending);
        }
      else if (!g_ascii_isdigit (*c))
        g_string_append_c (replacing->result, *c == 't' ? '\t' : *c);
      else if (*c - '0' > g_regex_get_capture_count (scan->regex) && scan->error == NULL)
        ac_fail (&scan->error, AC_ERROR_INVALID,
                 _ ("The replacement uses \\%c, but the expression has no such group"), *c);
      else if (g_match_info_fetch_pos (match, *c - '0', &from, &to) && to > from)
        g_string_append_len (replacing->result, scan->data + scan->counted + from, to - from);
    }
}

static void
replace (Scan *scan, GMatchInfo *match, AcSpan span)
{
  Replacing *replacing = scan->user_data;
  const AcSpan *only = replacing->only;

  scan->done = only != NULL && span.start >= only->start;
  if (span.start < replacing->copied
      || (only != NULL && (span.start != only->start || span.end != only->end)))
    return;

  g_string_append_len (replacing->result, scan->data + replacing->copied,
                       (gssize) (span.start - replacing->copied));
  expand (scan, replacing, match, span);
  replacing->copied = span.end;
  replacing->count++;

  if (replacing->result->len > AC_MAX_IN_MEMORY && scan->error == NULL)
    ac_fail (&scan->error, AC_ERROR_LIMIT, _ ("The text would grow too large"));
}

GBytes *
ac_pattern_replace (AcPattern *self, GBytes *text, const char *replacement, const AcSpan *only,
                    guint *count, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) result = g_string_new (NULL);
  Replacing replacing = { replacement, self->is_regex, only, result };
  Scan scan = { .found = replace, .user_data = &replacing };

  if (!run_scan (&scan, self, text, cancellable, error))
    return NULL;
  if (replacing.count == 0)
    return g_bytes_ref (text);

  *count += replacing.count;
  g_string_append_len (result, scan.data + replacing.copied,
                       (gssize) (scan.size - replacing.copied));
  return ac_text_take_string (g_steal_pointer (&result));
}
