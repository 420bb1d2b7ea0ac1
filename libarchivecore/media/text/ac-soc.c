#include "media/text/ac-soc.h"

#define LINE_SIZE 1024

/* The game has a reader for each kind of block. They take lines apart in these ways. */
typedef enum
{
  BODY_NONE,
  BODY_FREESLOTS,
  BODY_EQUALS, /* the key ends one character before '=', and the value starts two after it */
  BODY_WORDS,  /* the key is the first word */
  BODY_PARTS,  /* words, and a Scene or Page runs to an empty line of its own */
  BODY_PIVOTS, /* a Frame runs to an empty line of its own, and an unknown key starts a new block */
} Body;

typedef struct
{
  const char *word;
  AcSocKind kind;
  Body body;
  gboolean needs_argument;
  gboolean needs_game_data;
} Header;

static const Header headers[] = {
  { "FREESLOT", AC_SOC_FREESLOT, BODY_FREESLOTS, FALSE, FALSE },
  { "MAINCFG", AC_SOC_MAIN_CFG, BODY_EQUALS, FALSE, FALSE },
  { "WIPES", AC_SOC_WIPES, BODY_EQUALS, FALSE, FALSE },
  { "CHARACTER", AC_SOC_CHARACTER, BODY_WORDS, FALSE, FALSE },
  { "LEVEL", AC_SOC_LEVEL, BODY_EQUALS, TRUE, FALSE },
  { "OBJECT", AC_SOC_OBJECT, BODY_WORDS, TRUE, FALSE },
  { "THING", AC_SOC_OBJECT, BODY_WORDS, TRUE, FALSE },
  { "MOBJ", AC_SOC_OBJECT, BODY_WORDS, TRUE, FALSE },
  { "STATE", AC_SOC_STATE, BODY_WORDS, TRUE, FALSE },
  { "FRAME", AC_SOC_STATE, BODY_WORDS, TRUE, FALSE },
  { "SOUND", AC_SOC_SOUND, BODY_EQUALS, TRUE, FALSE },
  { "SKINCOLOR", AC_SOC_SKIN_COLOR, BODY_EQUALS, TRUE, FALSE },
  { "COLOR", AC_SOC_SKIN_COLOR, BODY_EQUALS, TRUE, FALSE },
  { "SPRITE", AC_SOC_SPRITE_INFO, BODY_PIVOTS, TRUE, FALSE },
  { "SPRITEINFO", AC_SOC_SPRITE_INFO, BODY_PIVOTS, TRUE, FALSE },
  { "SPRITE2", AC_SOC_SPRITE2, BODY_WORDS, TRUE, FALSE },
  { "SPRITE2INFO", AC_SOC_SPRITE2_INFO, BODY_PIVOTS, TRUE, FALSE },
  { "LIGHT", AC_SOC_LIGHT, BODY_WORDS, TRUE, FALSE },
  { "GAMETYPE", AC_SOC_GAME_TYPE, BODY_WORDS, TRUE, FALSE },
  { "CUTSCENE", AC_SOC_CUTSCENE, BODY_PARTS, TRUE, FALSE },
  { "PROMPT", AC_SOC_PROMPT, BODY_PARTS, TRUE, FALSE },
  { "HUDITEM", AC_SOC_HUD_ITEM, BODY_EQUALS, TRUE, FALSE },
  { "MENU", AC_SOC_MENU, BODY_EQUALS, TRUE, FALSE },
  { "EMBLEM", AC_SOC_EMBLEM, BODY_EQUALS, FALSE, TRUE },
  { "EXTRAEMBLEM", AC_SOC_EXTRA_EMBLEM, BODY_EQUALS, FALSE, TRUE },
  { "UNLOCKABLE", AC_SOC_UNLOCKABLE, BODY_EQUALS, TRUE, TRUE },
  { "CONDITIONSET", AC_SOC_CONDITION_SET, BODY_EQUALS, TRUE, TRUE },
  { "FOLLOWER", AC_SOC_FOLLOWER, BODY_WORDS, FALSE, FALSE },
  { "FOLLOWERCATEGORY", AC_SOC_FOLLOWER_CATEGORY, BODY_WORDS, FALSE, FALSE },
  { "CUP", AC_SOC_CUP, BODY_EQUALS, TRUE, FALSE },
  { "WEATHER", AC_SOC_WEATHER, BODY_EQUALS, TRUE, FALSE },
  { "PRECIP", AC_SOC_WEATHER, BODY_EQUALS, TRUE, FALSE },
  { "PRECIPITATION", AC_SOC_WEATHER, BODY_EQUALS, TRUE, FALSE },
  { "CLEAR", AC_SOC_CLEAR, BODY_NONE, TRUE, TRUE },
  { "SRB2", AC_SOC_VERSION, BODY_NONE, TRUE, FALSE },
  { "SRB2KART", AC_SOC_VERSION, BODY_NONE, TRUE, FALSE },
  { "RINGRACERS", AC_SOC_VERSION, BODY_NONE, TRUE, FALSE },
};

/* The keys whose text goes on over the following lines, to a '#' or the end of the game's buffer.
 */
static const struct
{
  AcSocKind kind;
  const char *key;
  gsize most;
} long_texts[] = {
  { AC_SOC_CHARACTER, "PLAYERTEXT", 440 },
  { AC_SOC_GAME_TYPE, "DESCRIPTION", 440 },
  { AC_SOC_CUTSCENE, "SCENETEXT", 4094 },
  { AC_SOC_PROMPT, "PAGETEXT", 4094 },
};

typedef struct
{
  AcSoc *result;
  const char *data;
  gsize size;
  gsize at;
  guint line_number;
  char line[LINE_SIZE]; /* without its line end */
  guint8 widths[LINE_SIZE];
  AcSpan span;
  gboolean has_game_data;
  gboolean is_in_part;
  gboolean is_put_back; /* `line` is to be read again */
  gboolean follows_stray;
} Reader;

static gboolean
is_word (const char *text, gsize length, const char *word)
{
  return length == strlen (word) && g_ascii_strncasecmp (text, word, length) == 0;
}

static const Header *
find_header (const char *word, gsize length)
{
  for (guint i = 0; i < G_N_ELEMENTS (headers); i++)
    if (is_word (word, length, headers[i].word))
      return &headers[i];
  return NULL;
}

static char
take_byte (Reader *reader)
{
  char c = reader->at < reader->size ? reader->data[reader->at++] : '\0';

  reader->line_number += c == '\n';
  return c;
}

/* ^x is a colour and \HH a byte. Either swallows what follows it, even a line end. */
static char
decode (Reader *reader, char c)
{
  char next;
  int high, low;

  if (c != '^' && c != '\\')
    return c;

  next = take_byte (reader);
  high = g_ascii_xdigit_value (next);
  if (next == c)
    return c;
  if (c == '^')
    return (char) (0x80 + MAX (high, 0));

  low = high >= 0 ? g_ascii_xdigit_value (take_byte (reader)) : -1;
  return (char) (low >= 0 ? high << 4 | low : '?');
}

static gboolean
read_line (Reader *reader)
{
  gsize length = 0;

  if (reader->is_put_back)
    {
      reader->is_put_back = FALSE;
      return TRUE;
    }
  if (reader->at >= reader->size)
    return FALSE;

  reader->span = (AcSpan){ reader->at, reader->at, reader->line_number };
  while (length < LINE_SIZE - 1 && reader->at < reader->size)
    {
      char c = take_byte (reader);

      if (c == '\n')
        break;
      if (c != '\r')
        {
          reader->line[length] = decode (reader, c);
          reader->widths[length++] = MIN (reader->at - reader->span.end, G_MAXUINT8);
          reader->span.end = reader->at;
        }
    }
  reader->line[length] = '\0';
  reader->follows_stray &= length > 0;
  return TRUE;
}

static const char *
keep_upper (Reader *reader, const char *text, gsize length)
{
  char *copy = g_string_chunk_insert_len (reader->result->pool, text, length);

  for (char *c = copy; *c != '\0'; c++)
    *c = g_ascii_toupper (*c);
  return copy;
}

/* `taken` points into the reader's line. */
static AcSocField
make_field (Reader *reader, const char *taken, gsize taken_length)
{
  GStringChunk *pool = reader->result->pool;
  gsize length = strlen (reader->line);
  AcSocField field = { "", "", reader->span, g_string_chunk_insert (pool, reader->line) };

  field.taken = field.line + (taken - reader->line);
  field.taken_length = taken_length;
  field.is_in_part = reader->is_in_part;
  if (length != reader->span.end - reader->span.start)
    field.widths = (guint8 *) g_string_chunk_insert_len (pool, (char *) reader->widths, length);
  return field;
}

static AcSocField *
add_field (Reader *reader, AcSocBlock *block, const char *key, gsize key_length, const char *value,
           gsize taken_length)
{
  GArray *fields = reader->result->fields;
  AcSocField field = make_field (reader, value, taken_length);

  field.key = keep_upper (reader, key, key_length);
  field.value =
      g_strchomp (g_string_chunk_insert_len (reader->result->pool, value, strcspn (value, "#")));
  g_array_append_val (fields, field);
  block->n_fields++;
  reader->follows_stray = FALSE;
  return &g_array_index (fields, AcSocField, fields->len - 1);
}

/* Returns whether the block goes on. */
static gboolean
add_stray (Reader *reader, int effect)
{
  const char *word = reader->line + strspn (reader->line, " \t");
  AcSocStray stray = { effect, make_field (reader, word, strcspn (word, " \t=")),
                       reader->result->blocks->len - (effect == AC_SOC_OUTSIDE),
                       reader->follows_stray };

  /* Inside a block, a line of spaces does what an empty one would. */
  if (*word == '\0' && effect == AC_SOC_CLOSES)
    return FALSE;
  g_array_append_val (reader->result->strays, stray);
  reader->follows_stray = TRUE;
  return effect == AC_SOC_SKIPPED;
}

/* These read one line of a block, and return whether the block goes on. */
static gboolean
read_freeslot (Reader *reader)
{
  gsize length = strcspn (reader->line, "# ");
  const char *bar = memchr (reader->line, '_', length);
  AcWord slot = { NULL, reader->span };

  if (length == 0)
    return !g_ascii_isalpha (reader->line[strspn (reader->line, " \t")])
           || add_stray (reader, AC_SOC_SKIPPED);
  if (bar == NULL || bar == reader->line + length - 1)
    return add_stray (reader, AC_SOC_CLOSES);

  slot.text = keep_upper (reader, reader->line, length);
  slot.span.end = MIN (slot.span.end, slot.span.start + length);
  g_array_append_val (reader->result->freeslots, slot);
  reader->follows_stray = FALSE;
  return TRUE;
}

static gboolean
read_equals_line (Reader *reader, AcSocBlock *block)
{
  const char *line = reader->line, *end = line + strcspn (line, "#");
  const char *sign = memchr (line, '=', end - line), *value;
  const AcSocField *field;

  if (sign == NULL)
    return end == line || add_stray (reader, AC_SOC_CLOSES);

  value = MIN (sign + 2, end);
  field = add_field (reader, block, line, sign - line - (sign > line), value, end - value);
  reader->has_game_data |= block->kind == AC_SOC_MAIN_CFG && strcmp (field->key, "GAMEDATA") == 0;
  return TRUE;
}

static void
read_long_text (Reader *reader, AcSocField *field, gsize most)
{
  g_autoptr (GString) text = g_string_new (field->taken);
  gsize first_length = g_string_append_c (text, '\n')->len;
  char c = '\0';

  field->is_long_text = TRUE;
  if (reader->at == reader->size)
    field->text_fault = AC_SOC_TEXT_CUT_OFF;
  while (most > 0 && reader->at < reader->size && (c = take_byte (reader)) != '#')
    {
      if (c != '\r')
        g_string_append_c (text, decode (reader, c));
      most -= c != '\r';
    }

  if (strchr (field->taken, '#') != NULL && strchr (text->str + first_length, '=') != NULL)
    field->text_fault = AC_SOC_TEXT_SWALLOWS;
  else if (c != '#' && reader->at < reader->size && reader->data[reader->at] != '#')
    field->text_fault = AC_SOC_TEXT_OVERRUNS;
  text->str[strcspn (text->str, "#")] = '\0';
  field->value = g_string_chunk_insert (reader->result->pool, g_strchomp (text->str));
  reader->follows_stray =
      field->text_fault == AC_SOC_TEXT_SWALLOWS || field->text_fault == AC_SOC_TEXT_OVERRUNS;
}

static gboolean
read_words_line (Reader *reader, AcSocBlock *block, Body body)
{
  gboolean has_comments =
      block->kind != AC_SOC_CHARACTER && block->kind != AC_SOC_GAME_TYPE && !reader->is_in_part;
  gboolean is_outline = body == BODY_PARTS && !reader->is_in_part;
  const char *key = reader->line + strspn (reader->line, " ");
  gsize key_length = strcspn (key, has_comments ? " #" : " ");
  const char *value = key + key_length + strspn (key + key_length, is_outline ? " " : " =");

  for (guint i = 0; i < G_N_ELEMENTS (long_texts) && !is_outline; i++)
    if (long_texts[i].kind == block->kind && is_word (key, key_length, long_texts[i].key)
        && strchr (key, '=') != NULL)
      {
        read_long_text (reader, add_field (reader, block, key, key_length, value, strlen (value)),
                        long_texts[i].most);
        return TRUE;
      }

  if (has_comments && reader->line[0] == '#')
    return TRUE;
  if (key[key_length] != ' ' || (has_comments && *value == '#'))
    return add_stray (reader, is_outline && *key != '#' ? AC_SOC_SKIPPED : AC_SOC_CLOSES);

  add_field (reader, block, key, key_length, value, strcspn (value, has_comments ? " =#" : " ="));
  if (is_outline)
    reader->is_in_part = is_word (key, key_length, block->kind == AC_SOC_PROMPT ? "PAGE" : "SCENE");
  return TRUE;
}

static gboolean
read_pivots_line (Reader *reader, AcSocBlock *block)
{
  const char *line = reader->line, *end = line + strcspn (line, "#");
  const char *key = line + strspn (line, " \t"), *sign = memchr (line, '=', end - line);
  const char *gap = sign != NULL ? MAX (sign - 1, line) : memchr (line, ' ', end - line), *value;
  gsize length;

  if (gap == NULL)
    return end == line || add_stray (reader, AC_SOC_CLOSES);

  length = (gap >= key ? gap : end) - key;
  value = MIN (sign != NULL ? sign + 2 : gap + 1, end);
  reader->is_in_part &= is_word (key, length, "XPIVOT") || is_word (key, length, "YPIVOT")
                        || is_word (key, length, "ROTAXIS");
  reader->is_put_back = !reader->is_in_part && !is_word (key, length, "FRAME")
                        && !is_word (key, length, "SKIN") && !is_word (key, length, "DEFAULT")
                        && !is_word (key, length, "LIGHTTYPE");
  if (reader->is_put_back)
    return FALSE;

  add_field (reader, block, key, length, value, end - value);
  reader->is_in_part |= is_word (key, length, "FRAME");
  return TRUE;
}

static gboolean
read_body_line (Reader *reader, AcSocBlock *block, Body body)
{
  gboolean goes_on;

  if (body == BODY_NONE || !read_line (reader))
    return FALSE;

  goes_on = reader->line[0] != '\0'
            && (body == BODY_FREESLOTS ? read_freeslot (reader)
                : body == BODY_EQUALS  ? read_equals_line (reader, block)
                : body == BODY_PIVOTS  ? read_pivots_line (reader, block)
                                       : read_words_line (reader, block, body));
  if (goes_on || !reader->is_in_part)
    return goes_on;
  reader->is_in_part = FALSE;
  return TRUE;
}

static void
read_block (Reader *reader)
{
  const char *word = reader->line + strspn (reader->line, " ");
  gsize length = strcspn (word, " ");
  const char *argument = word + length + strspn (word + length, " ");
  const Header *header = find_header (word, length);
  AcSocBlock block = { .span = reader->span, .last_line = reader->span.line };

  /* Weather is a level's key too. */
  if (header == NULL || (header->needs_argument && word[length] != ' ')
      || (header->kind == AC_SOC_WEATHER && *argument == '='))
    {
      add_stray (reader, AC_SOC_OUTSIDE);
      return;
    }

  block.kind = header->kind;
  block.header = g_string_chunk_insert_len (reader->result->pool, word, length);
  block.opening = make_field (reader, argument, strcspn (argument, " "));
  block.argument = keep_upper (reader, argument, block.opening.taken_length);
  block.splits_at_sign = header->body == BODY_EQUALS;
  block.needs_game_data = header->needs_game_data && !reader->has_game_data;
  reader->follows_stray = FALSE;
  while (read_body_line (reader, &block, header->body))
    block.last_line = reader->span.line;
  reader->is_in_part = FALSE;
  g_array_append_val (reader->result->blocks, block);
}

/* Done last, since the array moves as it grows. */
static void
link_fields (AcSoc *self)
{
  guint first = 0;

  for (guint i = 0; i < self->blocks->len; i++)
    {
      AcSocBlock *block = &g_array_index (self->blocks, AcSocBlock, i);

      if (block->n_fields > 0)
        block->fields = &g_array_index (self->fields, AcSocField, first);
      first += block->n_fields;
    }
}

AcSoc *
ac_soc_read (GBytes *text)
{
  AcSoc *self = g_new0 (AcSoc, 1);
  Reader reader = { .result = self, .line_number = 1 };

  self->blocks = g_array_new (FALSE, FALSE, sizeof (AcSocBlock));
  self->fields = g_array_new (FALSE, FALSE, sizeof (AcSocField));
  self->freeslots = g_array_new (FALSE, FALSE, sizeof (AcWord));
  self->strays = g_array_new (FALSE, FALSE, sizeof (AcSocStray));
  self->pool = g_string_chunk_new (4096);

  reader.data = g_bytes_get_data (text, &reader.size);
  while (read_line (&reader))
    if (reader.line[0] != '\0' && reader.line[0] != '#')
      read_block (&reader);
  link_fields (self);
  return self;
}

void
ac_soc_free (AcSoc *self)
{
  g_array_unref (self->blocks);
  g_array_unref (self->fields);
  g_array_unref (self->freeslots);
  g_array_unref (self->strays);
  g_string_chunk_free (self->pool);
  g_free (self);
}

AcSpan
ac_soc_field_locate (const AcSocField *field, const char *piece, gsize length)
{
  gsize from = piece - field->line;
  AcSpan span = { field->span.start, field->span.start, field->span.line };

  for (gsize i = 0; i < from + length; i++)
    {
      span.end += field->widths != NULL ? field->widths[i] : 1;
      if (i < from)
        span.start = span.end;
    }
  return span;
}

const char *
ac_soc_block_get (const AcSocBlock *block, const char *key)
{
  for (guint i = block->n_fields; i-- > 0;)
    if (g_ascii_strcasecmp (block->fields[i].key, key) == 0)
      return block->fields[i].value;
  return NULL;
}

guint
ac_soc_block_get_level (const AcSocBlock *block)
{
  gint64 number = g_ascii_isupper (block->argument[0])
                      ? ac_text_parse_map_code (block->argument)
                      : g_ascii_strtoll (block->argument, NULL, 10);

  return block->kind == AC_SOC_LEVEL && number > 0 && number <= AC_SOC_LAST_LEVEL ? (guint) number
                                                                                  : 0;
}

const AcSocBlock *
ac_soc_find_level (const AcSoc *self, guint number)
{
  for (guint i = self->blocks->len; number > 0 && i-- > 0;)
    if (ac_soc_block_get_level (&g_array_index (self->blocks, AcSocBlock, i)) == number)
      return &g_array_index (self->blocks, AcSocBlock, i);
  return NULL;
}
