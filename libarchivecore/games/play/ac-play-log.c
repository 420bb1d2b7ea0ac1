#include "games/play/ac-play-log.h"

#include "games/srb2/ac-srb2-names.h"
#include "model/ac-name.h"

enum
{
  PATTERN_ALERT,
  PATTERN_PORT_ALERT,
  PATTERN_LOADING,
  PATTERN_LUA,
  PATTERN_SOC,
  PATTERN_MUSICDEF,
  PATTERN_SCRIPT,
  PATTERN_NAME,
  N_PATTERNS
};

static const char *const patterns[N_PATTERNS] = {
  /* SRB2 puts its colour codes around the first word. */
  [PATTERN_ALERT] = "^[\\x80-\\x8f]*(WARNING|ERROR|I_Error\\(\\)):[\\x80-\\x8f ]*(.+)",
  [PATTERN_PORT_ALERT] =
      "(?i)^(?:script )?(error|warning)\\b|^ *[A-Z]+_\\w+: .*\\b(?:error|warning|not found|missing|unknown|invalid|bad)\\b",
  [PATTERN_LOADING] = "^Loading (SOC|main config|object config|Lua script) from ([^|]*)\\|?(.*)",
  [PATTERN_LUA] = "^\\s*(.+?):([0-9]+): *(.*)",
  [PATTERN_SOC] = "^Line ([0-9]+): *(.*)",
  [PATTERN_MUSICDEF] = "^MUSICDEF: (.*) \\(file (.*), line ([0-9]+)\\)",
  [PATTERN_SCRIPT] = "\"[^\":]*:([^\"]+)\" line ([0-9]+)",
  /* Shorter words are too likely to be a lump's name by chance. */
  [PATTERN_NAME] = "\\b[A-Z][A-Z0-9_]{3,7}\\b",
};

struct AcPlayLog
{
  AcList *list;
  char *path;
  GRegex *regexes[N_PATTERNS];
  GPtrArray *messages;
  GHashTable *seen; /* a line as printed, to its message */
  GString *line;    /* so far */
  GString *output;
  char *last_line;
  guint soc;               /* the index of the SOC that the game is reading, or AC_NONE */
  AcPlayMessage *unplaced; /* a message that the traceback after it may find a place for */
  gboolean has_error;
};

static void
message_free (gpointer data)
{
  AcPlayMessage *message = data;

  g_free (message->text);
  g_free (message->name);
  g_free (message);
}

AcPlayLog *
ac_play_log_new (AcList *list, const char *path)
{
  AcPlayLog *self = g_new0 (AcPlayLog, 1);

  self->list = ac_list_ref (list);
  self->path = g_strdup (path);
  for (guint i = 0; i < N_PATTERNS; i++)
    self->regexes[i] = g_regex_new (patterns[i], G_REGEX_RAW, 0, NULL);
  self->messages = g_ptr_array_new_with_free_func (message_free);
  self->seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->line = g_string_new (NULL);
  self->output = g_string_new (NULL);
  self->soc = AC_NONE;

  /* Builds the indices now, while the caller may block. */
  ac_list_find_name (list, "");
  ac_srb2_find_short (list, "MUSICDEF", 0);
  return self;
}

void
ac_play_log_free (AcPlayLog *self)
{
  ac_list_unref (self->list);
  g_free (self->path);
  for (guint i = 0; i < N_PATTERNS; i++)
    g_regex_unref (self->regexes[i]);
  g_ptr_array_unref (self->messages);
  g_hash_table_unref (self->seen);
  g_string_free (self->line, TRUE);
  g_string_free (self->output, TRUE);
  g_free (self->last_line);
  g_free (self);
}

/* The whole match and its groups, or NULL. */
static GStrv
match (AcPlayLog *self, guint pattern, const char *text)
{
  g_autoptr (GMatchInfo) info = NULL;

  return g_regex_match (self->regexes[pattern], text, 0, &info) ? g_match_info_fetch_all (info)
                                                                : NULL;
}

static gboolean
place (AcPlayLog *self, AcPlayMessage *message, guint index, const char *line)
{
  if (index == AC_NONE)
    return FALSE;

  message->id = self->list->entries[index]->id;
  message->name = ac_name_to_display (self->list->entries[index]->name);
  message->line = line != NULL ? MIN (g_ascii_strtoull (line, NULL, 10), G_MAXINT) : 0;
  return TRUE;
}

/* Lua calls a script "FILE|lump", and keeps only the end of a long one, after "...". */
static guint
find_chunk (AcPlayLog *self, const char *chunk)
{
  gboolean is_cut = g_str_has_prefix (chunk, "...");
  g_auto (GStrv) parts = g_strsplit (is_cut ? chunk + 3 : chunk, "|", 2);

  if (g_strv_length (parts) == 2)
    return g_str_has_suffix (self->path, parts[0]) ? ac_list_find_name (self->list, parts[1])
                                                   : AC_NONE;

  for (guint i = 0; is_cut && parts[0] != NULL && i < self->list->length; i++)
    if (g_str_has_suffix (self->list->entries[i]->name, parts[0]))
      return i;
  return AC_NONE;
}

static guint
find_mentioned (AcPlayLog *self, const char *text)
{
  g_autoptr (GMatchInfo) info = NULL;
  guint index = AC_NONE;

  for (g_regex_match (self->regexes[PATTERN_NAME], text, 0, &info);
       index == AC_NONE && g_match_info_matches (info); g_match_info_next (info, NULL))
    {
      g_autofree char *word = g_match_info_fetch (info, 0);

      index = ac_srb2_find_short (self->list, word, 0);
    }
  return index;
}

static guint
find_ignoring_case (AcList *list, const char *name)
{
  for (guint i = 0; i < list->length; i++)
    if (g_ascii_strcasecmp (list->entries[i]->name, name) == 0)
      return i;
  return AC_NONE;
}

/* Finds the lump and line, and returns the text without them. */
static char *
locate (AcPlayLog *self, AcPlayMessage *message, const char *text)
{
  g_auto (GStrv) soc = match (self, PATTERN_SOC, text);
  g_auto (GStrv) lua = match (self, PATTERN_LUA, text);
  g_auto (GStrv) musicdef = match (self, PATTERN_MUSICDEF, text);
  g_auto (GStrv) script = match (self, PATTERN_SCRIPT, text);

  if (soc != NULL)
    return g_strdup (place (self, message, self->soc, soc[1]) ? soc[2] : text);
  if (lua != NULL && place (self, message, find_chunk (self, lua[1]), lua[2]))
    return g_strdup (lua[3]);
  if (musicdef != NULL)
    return g_strdup (g_str_equal (musicdef[2], self->path)
                             && place (self, message,
                                       ac_srb2_find_short (self->list, "MUSICDEF", 0), musicdef[3])
                         ? musicdef[1]
                         : text);

  if (script != NULL)
    place (self, message, find_ignoring_case (self->list, script[1]), script[2]);
  else if (lua == NULL)
    place (self, message, find_mentioned (self, text), NULL);
  return g_strdup (text);
}

static void
add_message (AcPlayLog *self, gboolean is_error, const char *text)
{
  /* "Line 3" of two SOCs are two messages. */
  g_autofree char *key =
      g_strdup_printf ("%u %s", g_str_has_prefix (text, "Line ") ? self->soc : 0, text);
  AcPlayMessage *message = g_hash_table_lookup (self->seen, key);
  g_autoptr (GString) shown = NULL;
  g_autofree char *rest = NULL;

  self->unplaced = NULL;
  if (message != NULL)
    message->count++;
  /* There is always room for the first error, which is often why the game ended. */
  if (message != NULL
      || (self->messages->len >= AC_MAX_PLAY_MESSAGES && (self->has_error || !is_error)))
    return;

  message = g_new0 (AcPlayMessage, 1);
  rest = locate (self, message, text);
  shown = g_string_new (rest);
  g_string_replace (shown, self->path, ac_name_base (self->path), 0);
  message->text = ac_name_to_display (shown->str);
  message->is_error = is_error;
  message->count = 1;

  self->has_error |= is_error;
  self->unplaced = message->line == 0 ? message : NULL;
  g_ptr_array_add (self->messages, message);
  g_hash_table_insert (self->seen, g_steal_pointer (&key), message);
}

static void
note_loading (AcPlayLog *self, const char *what, const char *file, const char *lump)
{
  if (!g_str_equal (file, self->path) || g_str_equal (what, "Lua script"))
    self->soc = AC_NONE;
  else if (g_str_equal (what, "SOC"))
    self->soc = ac_list_find_name (self->list, lump);
  else
    self->soc = ac_srb2_find_short (self->list, what[0] == 'm' ? "MAINCFG" : "OBJCTCFG", 0);
}

/* An error inside one of the game's own functions is placed by the first script that called it. */
static void
follow_traceback (AcPlayLog *self, const char *line)
{
  g_auto (GStrv) frame = match (self, PATTERN_LUA, line);
  guint index = frame != NULL ? find_chunk (self, frame[1]) : AC_NONE;

  if (index != AC_NONE)
    {
      g_clear_pointer (&self->unplaced->name, g_free);
      place (self, g_steal_pointer (&self->unplaced), index, frame[2]);
    }
}

static void
keep_output (AcPlayLog *self, const char *line)
{
  g_autofree char *shown = ac_name_to_display (line);

  g_string_append (self->output, shown);
  g_string_append_c (self->output, '\n');
  if (self->output->len > AC_MAX_PLAY_OUTPUT)
    g_string_erase (self->output, 0,
                    strchr (self->output->str + AC_MAX_PLAY_OUTPUT / 4, '\n') + 1
                        - self->output->str);
}

static void
read_line (AcPlayLog *self, const char *line)
{
  g_auto (GStrv) alert = match (self, PATTERN_ALERT, line);
  g_auto (GStrv) loading = match (self, PATTERN_LOADING, line);
  g_auto (GStrv) port_alert = alert == NULL ? match (self, PATTERN_PORT_ALERT, line) : NULL;
  g_autofree char *plain = alert != NULL ? g_strconcat (alert[1], ": ", alert[2], NULL)
                                         : g_strdelimit (g_strdup (line), "\t", ' ');

  keep_output (self, plain);
  if (alert != NULL)
    add_message (self, alert[1][0] != 'W', alert[2]);
  else if (loading != NULL)
    note_loading (self, loading[1], loading[2], loading[3]);
  else if (port_alert != NULL)
    add_message (self, port_alert[1] != NULL && g_ascii_tolower (port_alert[1][0]) == 'e',
                 line + strspn (line, " "));
  else if (line[0] == '\t' && self->unplaced != NULL)
    follow_traceback (self, line);

  g_free (self->last_line);
  self->last_line = alert == NULL && port_alert == NULL ? g_steal_pointer (&plain) : NULL;
}

void
ac_play_log_feed (AcPlayLog *self, const char *data, gsize size)
{
  for (gsize i = 0; i < size; i++)
    if (data[i] == '\n' || data[i] == '\r')
      {
        if (self->line->len > 0)
          read_line (self, self->line->str);
        g_string_truncate (self->line, 0);
      }
    else if (data[i] != '\0' && self->line->len < AC_MAX_PLAY_LINE)
      g_string_append_c (self->line, data[i]);
}

void
ac_play_log_finish (AcPlayLog *self, gboolean failed)
{
  ac_play_log_feed (self, "\n", 1);
  if (failed && !self->has_error && self->last_line != NULL)
    add_message (self, TRUE, self->last_line);
}

GPtrArray *
ac_play_log_get_messages (AcPlayLog *self)
{
  return self->messages;
}

const char *
ac_play_log_get_output (AcPlayLog *self)
{
  return self->output->str;
}
