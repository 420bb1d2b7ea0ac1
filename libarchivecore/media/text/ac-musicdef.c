#include "media/text/ac-musicdef.h"

#include <glib/gi18n-lib.h>

#define MAX_TRACKS 3

typedef struct
{
  AcMusicdef *result;
  GHashTable *indices;     /* of songs, by lower-case name */
  guint songs[MAX_TRACKS]; /* those of the last Lump line */
  guint n_songs;
  gboolean has_lists;
  gboolean has_lines;
  gboolean whole_line_values;
  const char *key; /* where lines do not count: the one that waits for its value */
  AcSpan key_line;
  AcSpan line;
  const char *text; /* the copy that the pieces are cut from */
} Reader;

/* Cuts the next piece off `*rest`, or returns NULL. */
static char *
cut_piece (char **rest, const char *separators)
{
  char *piece = *rest + strspn (*rest, separators);

  *rest = piece + strcspn (piece, separators);
  if (**rest != '\0')
    *(*rest)++ = '\0';
  return *piece != '\0' ? piece : NULL;
}

static gboolean
is_key (const char *key, const char *name)
{
  return g_ascii_strcasecmp (key, name) == 0;
}

static int
parse_int (const char *value)
{
  gint64 number = g_ascii_strtoll (value, NULL, 10);

  return (int) CLAMP (number, G_MININT, G_MAXINT);
}

static void
add_word (Reader *reader, GArray *words, const char *piece)
{
  gsize start = piece - reader->text;
  AcWord word = { piece, { start, start + strlen (piece), reader->line.line } };

  g_array_append_val (words, word);
}

static void
open_song (Reader *reader, const char *name, gboolean plays_once)
{
  GArray *songs = reader->result->songs;
  g_autofree char *key = g_ascii_strdown (name, -1);
  AcSongDef song = {
    .name = name, .span = reader->line, .end = reader->line.end, .plays_once = plays_once
  };
  gpointer index;

  add_word (reader, reader->result->names, name);
  if (g_hash_table_lookup_extended (reader->indices, key, NULL, &index))
    {
      reader->songs[reader->n_songs++] = GPOINTER_TO_UINT (index);
      return;
    }

  reader->songs[reader->n_songs++] = songs->len;
  g_hash_table_insert (reader->indices, g_steal_pointer (&key), GUINT_TO_POINTER (songs->len));
  g_array_append_val (songs, song);
}

/* A backslash says that the song does not loop. */
static gboolean
open_songs (Reader *reader, char *names)
{
  char *name;

  reader->n_songs = 0;
  if (!reader->has_lists)
    open_song (reader, names, FALSE);
  while (reader->has_lists && (name = cut_piece (&names, " ,")) != NULL)
    if (reader->n_songs < MAX_TRACKS)
      open_song (reader, name + (name[0] == '\\'), name[0] == '\\');
    else
      return ac_text_fail (
          &reader->result->error, reader->line,
          _ ("A “Lump” line names at most three songs. Give the others a line of their own."));
  return TRUE;
}

static void
set_listed_field (AcSongDef *song, const char *key, const char *value)
{
  if (is_key (key, "Title"))
    song->title = value;
  else if (is_key (key, "Author"))
    song->authors = value;
  else if (is_key (key, "Source"))
    song->source = value;
  else if (is_key (key, "OriginalComposers"))
    song->composers = value;
}

static void
set_field (AcSongDef *song, const char *key, const char *value)
{
  if (is_key (key, "Title"))
    song->title = value;
  else if (is_key (key, "AltTitle"))
    song->alt_title = value;
  else if (is_key (key, "Authors"))
    song->authors = value;
  else if (is_key (key, "SoundTestPage"))
    song->sound_test_page = parse_int (value);
  else if (is_key (key, "SoundTestCond"))
    song->sound_test_cond = g_ascii_isupper (value[0]) && strlen (value) == 2
                                ? (int) ac_text_parse_map_code (value)
                                : parse_int (value);
  else if (is_key (key, "StoppingTime"))
    song->stopping_time = g_ascii_strtod (value, NULL);
  else if (is_key (key, "BPM"))
    song->bpm = g_ascii_strtod (value, NULL);
  else if (is_key (key, "LoopMS"))
    song->loop_ms = parse_int (value);
}

static void
add_setting (Reader *reader, const char *key, char *value)
{
  const GArray *names = reader->result->names;

  add_word (reader, reader->result->settings, key);
  if (!reader->whole_line_values)
    g_strdelimit (value, "_", ' ');
  for (guint i = 0; i < reader->n_songs; i++)
    {
      AcSongDef *song = &g_array_index (reader->result->songs, AcSongDef, reader->songs[i]);

      (reader->has_lists ? set_listed_field : set_field) (song, key, value);
      if (song->span.line == g_array_index (names, AcWord, names->len - 1).span.line)
        song->end = reader->line.end;
    }
}

static gboolean
is_version (Reader *reader, const char *key)
{
  return !reader->has_lists && is_key (key, "Version");
}

static char *
cut_value (Reader *reader, const char *key, char *rest)
{
  char *sign;

  if (is_key (key, "Lump") && reader->has_lists)
    return rest[strspn (rest, " ,")] != '\0' ? rest : NULL;
  if (is_key (key, "Lump") || is_version (reader, key))
    return cut_piece (&rest, " ");
  if (!reader->whole_line_values)
    return cut_piece (&rest, " =");

  sign = strchr (rest, '=');
  return sign != NULL ? sign + 1 + strspn (sign + 1, " \t") : NULL;
}

static gboolean
refuse_line (Reader *reader, const char *key, gboolean has_value)
{
  AcTextError *error = &reader->result->error;
  g_autofree char *written = ac_text_dup_excerpt (key, strlen (key));

  if (key[0] == '#' || key[0] == '/' || g_str_has_prefix (key, "--"))
    return ac_text_fail (error, reader->line, _ ("MUSICDEF has no comments. Remove this line."));
  if (strchr (key, '\t') != NULL)
    return ac_text_fail (error, reader->line,
                         _ ("The game takes a tab for part of a word. Use spaces on this line."));
  if (!has_value)
    return ac_text_fail (
        error, reader->line,
        _ ("“%s” has no value. Write “Lump name” or “key = value”, with a space after the first word."),
        written);
  return ac_text_fail (error, reader->line,
                       _ ("“%s” comes before the first song. Put a line “Lump name” above it."),
                       written);
}

static gboolean
read_line (Reader *reader, char *rest)
{
  const char *key = cut_piece (&rest, " ");
  char *value;

  if (key == NULL)
    return TRUE;
  if (is_version (reader, key) && reader->has_lines)
    return ac_text_fail (&reader->result->error, reader->line,
                         _ ("“Version” must be the first line. Move it to the top."));

  reader->has_lines = TRUE;
  value = cut_value (reader, key, rest);
  if (value == NULL)
    return refuse_line (reader, key, FALSE);

  if (is_version (reader, key))
    reader->whole_line_values = strcmp (value, "2.2.0") != 0;
  else if (is_key (key, "Lump"))
    return open_songs (reader, value);
  else if (reader->n_songs > 0 && strchr (key, '\t') != NULL)
    ac_text_fail (&reader->result->misread, reader->line,
                  _ ("The game takes a tab for part of a word. Use spaces on this line."));
  else if (reader->n_songs > 0)
    add_setting (reader, key, value);
  else
    return refuse_line (reader, key, TRUE);
  return TRUE;
}

static void
tell_stray_word (Reader *reader)
{
  g_autofree char *written = ac_text_dup_excerpt (reader->key, strlen (reader->key));

  if (reader->result->misread.message == NULL)
    ac_text_fail (
        &reader->result->misread, reader->key_line,
        _ ("The game takes “%s” for a key, because a value ends at a space. Write _ in place of each space."),
        written);
}

static gboolean
is_word_key (const char *key)
{
  return is_key (key, "Lump") || is_key (key, "Source") || is_key (key, "Usage");
}

/* Keys and values take turns, whatever the lines. */
static gboolean
read_words (Reader *reader, char *rest)
{
  gboolean has_pair = FALSE;
  char *word;

  while (
      (word = cut_piece (&rest, reader->key != NULL && is_key (reader->key, "Lump") ? " " : " ="))
      != NULL)
    {
      if (reader->key == NULL)
        {
          reader->key = word;
          reader->key_line = reader->line;
          if (has_pair && !is_word_key (word))
            tell_stray_word (reader);
          continue;
        }
      if (is_key (reader->key, "Lump"))
        open_songs (reader, word);
      else if (reader->n_songs == 0)
        return refuse_line (reader, reader->key, TRUE);
      else if (is_key (reader->key, "Source"))
        g_array_index (reader->result->songs, AcSongDef, reader->songs[0]).source =
            g_strdelimit (word, "_", ' ');
      else if (reader->result->misread.message == NULL
               && reader->key_line.line == reader->line.line)
        add_word (reader, reader->result->settings, reader->key);
      reader->key = NULL;
      has_pair = TRUE;
    }
  return TRUE;
}

static AcMusicdef *
read_text (GBytes *text, gboolean (*read) (Reader *reader, char *line), gboolean has_lists)
{
  AcMusicdef *self = g_new0 (AcMusicdef, 1);
  g_autoptr (GHashTable) indices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Reader reader = { .result = self,
                    .indices = indices,
                    .has_lists = has_lists,
                    .whole_line_values = has_lists,
                    .line.line = 1 };
  gboolean going = ac_text_refuse_mark (text, &self->error);
  gsize size;
  const char *data = ac_text_get_string (text, &size);
  char *copy;

  self->songs = g_array_new (FALSE, FALSE, sizeof (AcSongDef));
  self->names = g_array_new (FALSE, FALSE, sizeof (AcWord));
  self->settings = g_array_new (FALSE, FALSE, sizeof (AcWord));
  self->pool = g_string_chunk_new (64);
  copy = g_string_chunk_insert_len (self->pool, data, size);
  reader.text = copy;

  for (gsize at = 0; going && at < size; reader.line.line++)
    {
      gsize end = at + strcspn (copy + at, "\r\n");

      reader.line.start = at;
      reader.line.end = end;
      at = end + (strncmp (copy + end, "\r\n", 2) == 0 ? 2 : 1);
      copy[end] = '\0';
      going = read (&reader, copy + reader.line.start);
    }
  self->has_whole_lines = reader.whole_line_values;
  return self;
}

AcMusicdef *
ac_musicdef_read (GBytes *text)
{
  return read_text (text, read_line, FALSE);
}

AcMusicdef *
ac_musicdef_read_lists (GBytes *text)
{
  return read_text (text, read_line, TRUE);
}

AcMusicdef *
ac_musicdef_read_words (GBytes *text)
{
  return read_text (text, read_words, FALSE);
}

void
ac_musicdef_free (AcMusicdef *self)
{
  g_free (self->error.message);
  g_free (self->misread.message);
  g_array_unref (self->songs);
  g_array_unref (self->names);
  g_array_unref (self->settings);
  g_string_chunk_free (self->pool);
  g_free (self);
}

const AcSongDef *
ac_musicdef_find (const AcMusicdef *self, const char *name)
{
  for (guint i = 0; i < self->songs->len; i++)
    if (is_key (g_array_index (self->songs, AcSongDef, i).name, name))
      return &g_array_index (self->songs, AcSongDef, i);
  return NULL;
}
