#include "media/text/ac-soc.h"

#define LINE_SIZE 1024
#define LAST_LEVEL 1035

/* The game has a reader for each kind of block. They take lines apart in these ways. */
typedef enum
{
  BODY_NONE,
  BODY_FREESLOTS,
  BODY_EQUALS, /* the key ends one character before '=', and the value starts two after it */
  BODY_WORDS,  /* the key is the first word */
  BODY_PARTS,  /* as BODY_WORDS, and a Scene or Page runs to an empty line of its own */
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
  { "SPRITE", AC_SOC_SPRITE_INFO, BODY_WORDS, TRUE, FALSE },
  { "SPRITEINFO", AC_SOC_SPRITE_INFO, BODY_WORDS, TRUE, FALSE },
  { "SPRITE2", AC_SOC_SPRITE2, BODY_WORDS, TRUE, FALSE },
  { "SPRITE2INFO", AC_SOC_SPRITE2_INFO, BODY_WORDS, TRUE, FALSE },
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
  { "CLEAR", AC_SOC_CLEAR, BODY_NONE, TRUE, TRUE },
  { "SRB2", AC_SOC_VERSION, BODY_NONE, TRUE, FALSE },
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
  AcSpan span;
  gboolean has_game_data;
} Reader;

static const Header *
find_header (const char *word)
{
  for (guint i = 0; i < G_N_ELEMENTS (headers); i++)
    if (g_ascii_strcasecmp (word, headers[i].word) == 0)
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
          reader->line[length++] = decode (reader, c);
          reader->span.end = reader->at;
        }
    }
  reader->line[length] = '\0';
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

static AcSocField *
add_field (Reader *reader, AcSocBlock *block, const char *key, gsize key_length, char *value)
{
  GArray *fields = reader->result->fields;
  AcSocField field = {
    keep_upper (reader, key, key_length),
    g_string_chunk_insert (reader->result->pool, g_strchomp (value)),
    reader->span,
  };

  g_array_append_val (fields, field);
  block->n_fields++;
  return &g_array_index (fields, AcSocField, fields->len - 1);
}

/* These read one line of a block, and return whether the block goes on. */
static gboolean
read_freeslot (Reader *reader)
{
  gsize length = strcspn (reader->line, "# ");
  const char *bar = memchr (reader->line, '_', length);
  AcWord slot = { NULL, reader->span };

  if (length == 0)
    return TRUE;
  if (bar == NULL || bar == reader->line + length - 1)
    return FALSE;

  slot.text = keep_upper (reader, reader->line, length);
  slot.span.end = MIN (slot.span.end, slot.span.start + length);
  g_array_append_val (reader->result->freeslots, slot);
  return TRUE;
}

static gboolean
read_equals_line (Reader *reader, AcSocBlock *block)
{
  char *line = reader->line;
  char *sign;
  const AcSocField *field;

  line[strcspn (line, "#")] = '\0';
  sign = strchr (line, '=');
  if (sign == NULL)
    return line[0] == '\0';

  field =
      add_field (reader, block, line, sign - line - (sign > line), sign + 1 + (sign[1] != '\0'));
  reader->has_game_data |= block->kind == AC_SOC_MAIN_CFG && strcmp (field->key, "GAMEDATA") == 0;
  return TRUE;
}

static void
read_long_text (Reader *reader, AcSocField *field, gsize most)
{
  g_autoptr (GString) text = g_string_new (field->value);

  g_string_append_c (text, '\n');
  while (most > 0 && reader->at < reader->size)
    {
      char c = take_byte (reader);

      if (c == '#')
        break;
      if (c != '\r')
        g_string_append_c (text, decode (reader, c));
      most -= c != '\r';
    }

  text->str[strcspn (text->str, "#")] = '\0';
  field->value = g_string_chunk_insert (reader->result->pool, g_strchomp (text->str));
}

static gboolean
read_words_line (Reader *reader, AcSocBlock *block)
{
  gboolean takes_tabs = block->kind == AC_SOC_SPRITE_INFO || block->kind == AC_SOC_SPRITE2_INFO;
  char *key = reader->line + strspn (reader->line, takes_tabs ? " \t" : " ");
  gsize key_length = strcspn (key, " #");
  char *value = key + key_length + strspn (key + key_length, " =");

  for (guint i = 0; i < G_N_ELEMENTS (long_texts); i++)
    if (long_texts[i].kind == block->kind && key_length == strlen (long_texts[i].key)
        && g_ascii_strncasecmp (key, long_texts[i].key, key_length) == 0
        && strchr (key, '=') != NULL)
      {
        read_long_text (reader, add_field (reader, block, key, key_length, value),
                        long_texts[i].most);
        return TRUE;
      }

  if (reader->line[0] == '#')
    return TRUE;
  if (key_length == 0 || key[key_length] != ' ')
    return FALSE;

  value[strcspn (value, "#")] = '\0';
  add_field (reader, block, key, key_length, value);
  return TRUE;
}

static gboolean
read_parts_line (Reader *reader, AcSocBlock *block)
{
  const char *opener = block->kind == AC_SOC_CUTSCENE ? "SCENE " : "PAGE ";
  gboolean opens_part =
      g_ascii_strncasecmp (reader->line + strspn (reader->line, " "), opener, strlen (opener)) == 0;

  read_words_line (reader, block);
  while (opens_part && read_line (reader))
    opens_part = reader->line[0] != '\0' && read_words_line (reader, block);
  return TRUE;
}

static gboolean
read_body_line (Reader *reader, AcSocBlock *block, Body body)
{
  if (body == BODY_NONE || !read_line (reader) || reader->line[0] == '\0')
    return FALSE;
  if (body == BODY_FREESLOTS)
    return read_freeslot (reader);
  if (body == BODY_EQUALS)
    return read_equals_line (reader, block);
  return body == BODY_PARTS ? read_parts_line (reader, block) : read_words_line (reader, block);
}

/* Any line outside a block that is not a header gets a warning from the game, and is passed over.
 */
static void
read_block (Reader *reader)
{
  char *word = reader->line + strspn (reader->line, " ");
  char *word_end = word + strcspn (word, " ");
  const char *argument = word_end + strspn (word_end, " ");
  AcSocBlock block = { .span = reader->span, .last_line = reader->span.line };
  gboolean has_argument = *word_end == ' ';
  const Header *header;

  block.argument = keep_upper (reader, argument, strcspn (argument, " "));
  *word_end = '\0';
  header = find_header (word);
  if (header == NULL || (header->needs_argument && !has_argument))
    return;

  block.kind = header->kind;
  block.header = g_string_chunk_insert_const (reader->result->pool, word);
  block.needs_game_data = header->needs_game_data && !reader->has_game_data;
  while (read_body_line (reader, &block, header->body))
    block.last_line = reader->span.line;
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
  g_string_chunk_free (self->pool);
  g_free (self);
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

  return block->kind == AC_SOC_LEVEL && number > 0 && number <= LAST_LEVEL ? (guint) number : 0;
}

const AcSocBlock *
ac_soc_find_level (const AcSoc *self, guint number)
{
  for (guint i = self->blocks->len; number > 0 && i-- > 0;)
    if (ac_soc_block_get_level (&g_array_index (self->blocks, AcSocBlock, i)) == number)
      return &g_array_index (self->blocks, AcSocBlock, i);
  return NULL;
}
