#include "play/ac-play-log.h"

#include "model/ac-name.h"
#include "play/ac-play-profile.h"

/* How any program may complain. */
#define ALERT \
  "(?i)^(?:script )?(error|warning)\\b|^ *[A-Z]+_\\w+: .*\\b(?:error|warning|not found|missing|unknown|invalid|bad)\\b"
/* Shorter words are too likely to be a lump's name by chance. */
#define NAME "\\b[A-Z][A-Z0-9_]{3,7}\\b"

static void
message_free (gpointer data)
{
  AcPlayMessage *message = data;

  g_free (message->text);
  g_free (message->name);
  g_free (message);
}

static guint
find_lump (AcPlayLog *self, const char *name)
{
  guint layer;

  return self->game->naming.find (&self->list, 1, name, AC_LOOKUP_ANY, &layer);
}

AcPlayLog *
ac_play_log_new (const AcGame *game, AcList *list, const char *path)
{
  AcPlayLog *self = g_new0 (AcPlayLog, 1);

  self->game = game;
  self->list = ac_list_ref (list);
  self->path = g_strdup (path);
  self->regexes = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_regex_unref);
  self->messages = g_ptr_array_new_with_free_func (message_free);
  self->seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->line = g_string_new (NULL);
  self->output = g_string_new (NULL);
  self->reading = AC_NONE;

  /* Builds the indices now, while the caller may block. */
  ac_list_find_name (list, "");
  find_lump (self, "NAME");
  return self;
}

void
ac_play_log_free (AcPlayLog *self)
{
  ac_list_unref (self->list);
  g_free (self->path);
  g_hash_table_unref (self->regexes);
  g_ptr_array_unref (self->messages);
  g_hash_table_unref (self->seen);
  g_string_free (self->line, TRUE);
  g_string_free (self->output, TRUE);
  g_free (self->last_line);
  g_free (self);
}

static GRegex *
get_regex (AcPlayLog *self, const char *pattern)
{
  if (!g_hash_table_contains (self->regexes, pattern))
    g_hash_table_insert (self->regexes, (gpointer) pattern,
                         g_regex_new (pattern, G_REGEX_RAW, 0, NULL));
  return g_hash_table_lookup (self->regexes, pattern);
}

GStrv
ac_play_log_match (AcPlayLog *self, const char *pattern, const char *text)
{
  g_autoptr (GMatchInfo) info = NULL;

  return g_regex_match (get_regex (self, pattern), text, 0, &info) ? g_match_info_fetch_all (info)
                                                                   : NULL;
}

gboolean
ac_play_log_place (AcPlayLog *self, AcPlayMessage *message, guint index, const char *line)
{
  if (index == AC_NONE)
    return FALSE;

  message->id = self->list->entries[index]->id;
  message->name = ac_name_to_display (self->list->entries[index]->name);
  message->line = line != NULL ? MIN (g_ascii_strtoull (line, NULL, 10), G_MAXINT) : 0;
  return TRUE;
}

static guint
find_mentioned (AcPlayLog *self, const char *text)
{
  g_autoptr (GMatchInfo) info = NULL;
  guint index = AC_NONE;

  for (g_regex_match (get_regex (self, NAME), text, 0, &info);
       index == AC_NONE && g_match_info_matches (info); g_match_info_next (info, NULL))
    {
      g_autofree char *word = g_match_info_fetch (info, 0);

      index = find_lump (self, word);
    }
  return index;
}

void
ac_play_log_add (AcPlayLog *self, gboolean is_error, const char *text)
{
  /* "Line 3" of two lumps are two messages. */
  g_autofree char *key = g_strdup_printf ("%u %s", self->reading, text);
  AcPlayMessage *message = g_hash_table_lookup (self->seen, key);
  g_autoptr (GString) shown = NULL;
  g_autofree char *rest = NULL;

  self->unplaced = NULL;
  g_clear_pointer (&self->last_line, g_free);
  if (message != NULL)
    message->count++;
  /* There is always room for the first error, which is often why the game ended. */
  if (message != NULL
      || (self->messages->len >= AC_MAX_PLAY_MESSAGES && (self->has_error || !is_error)))
    return;

  message = g_new0 (AcPlayMessage, 1);
  rest = self->game->play->locate (self, message, text);
  if (rest == NULL)
    ac_play_log_place (self, message, find_mentioned (self, text), NULL);
  shown = g_string_new (rest != NULL ? rest : text);
  g_string_replace (shown, self->path, ac_location_base (self->path), 0);
  message->text = ac_name_to_display (shown->str);
  message->is_error = is_error;
  message->count = 1;

  self->has_error |= is_error;
  self->unplaced = message->line == 0 ? message : NULL;
  g_ptr_array_add (self->messages, message);
  g_hash_table_insert (self->seen, g_steal_pointer (&key), message);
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
  const AcPlayProfile *play = self->game->play;
  g_autofree char *plain = g_strdelimit (g_strdup (line), "\t", ' ');
  g_autofree char *own = NULL;
  g_auto (GStrv) alert = NULL;

  g_free (self->last_line);
  self->last_line = g_strdup (plain);
  if (play->read_line != NULL)
    own = play->read_line (self, line);
  if (own == NULL && (alert = ac_play_log_match (self, ALERT, line)) != NULL)
    ac_play_log_add (self, alert[1] != NULL && g_ascii_tolower (alert[1][0]) == 'e',
                     line + strspn (line, " "));
  keep_output (self, own != NULL ? own : plain);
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
  g_autofree char *last = NULL;

  ac_play_log_feed (self, "\n", 1);
  last = g_steal_pointer (&self->last_line);
  if (failed && !self->has_error && last != NULL)
    ac_play_log_add (self, TRUE, last);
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
