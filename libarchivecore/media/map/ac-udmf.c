/* The records in a TEXTMAP: blocks of `key = value;`, read in one pass with no copying. */
#include "media/map/ac-map-data-private.h"
#include "media/map/ac-map-fields.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  const char *start;
  const char *at;
  const char *end;
  AcMapData *map;
} Reader;

/* A word, a quoted string or a brace. It is empty at the end of the text. */
typedef struct
{
  const char *text;
  gsize length;
} Token;

/* The fields of whichever kind of block. */
typedef struct
{
  AcElement element;
  double x, y;
  int angle, type, special, tag, floor, ceiling, x_offset, y_offset;
  guint from, to, sides[2], sector, args;
  AcMapField textures[AC_N_SIDE_PARTS], flats[2];
} Fields;

enum
{
  SPACE = 1,
  SIGN,
  SLASH,
  CAPITAL
};

static const guint8 classes[256] = { [0 ... ' '] = SPACE,    ['{'] = SIGN, ['}'] = SIGN,
                                     ['='] = SIGN,           [';'] = SIGN, ['/'] = SLASH,
                                     ['A' ... 'Z'] = CAPITAL };

static gboolean
is_comment (const Reader *self, const char *at)
{
  return self->end - at >= 2 && at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

static const char *
skip_comment (const Reader *self, const char *at)
{
  gboolean is_block = at[1] == '*';

  for (at += 2; (at = memchr (at, is_block ? '*' : '\n', self->end - at)) != NULL; at++)
    if (!is_block || (self->end - at >= 2 && at[1] == '/'))
      return at + 1 + is_block;
  return self->end;
}

static inline void
skip_space (Reader *self)
{
  const char *at = self->at;

  while (at < self->end)
    if (classes[(guchar) *at] == SPACE)
      at++;
    else if (*at == '/' && is_comment (self, at))
      at = skip_comment (self, at);
    else
      break;
  self->at = at;
}

static inline gboolean
take_sign (Reader *self, char sign)
{
  skip_space (self);
  if (self->at == self->end || *self->at != sign)
    return FALSE;
  self->at++;
  return TRUE;
}

/* SRB2 takes '=' and ';' for spaces, so one too many is passed over. */
static inline Token
next_token (Reader *self)
{
  const char *start, *at;

  for (skip_space (self); self->at < self->end && (*self->at == '=' || *self->at == ';');)
    {
      self->at++;
      skip_space (self);
    }
  start = self->at;
  if (start == self->end)
    return (Token){ start, 0 };

  at = start + 1;
  if (*start == '"')
    {
      while (at < self->end && *at != '"')
        at += *at == '\\' && self->end - at > 1 ? 2 : 1;
      at += at < self->end;
    }
  else if (classes[(guchar) *start] != SIGN)
    while (at < self->end
           && (classes[(guchar) *at] == 0 || classes[(guchar) *at] == CAPITAL
               || (*at == '/' && !is_comment (self, at))))
      at++;
  self->at = at;
  return (Token){ start, at - start };
}

#define token_is(token, word) \
  ((token).length == sizeof (word) - 1 && memcmp ((token).text, (word), sizeof (word) - 1) == 0)

static AcMapField
get_field (const Reader *self, Token token)
{
  gsize opens = token.length > 0 && token.text[0] == '"';
  gsize closes = opens && token.length > 1 && token.text[token.length - 1] == '"';

  return (AcMapField){ (guint32) (token.text - self->start + opens),
                       (guint32) (token.length - opens - closes) };
}

static void
note_stranger (Reader *self, Token word)
{
  if (self->map->stranger.length == 0)
    self->map->stranger = get_field (self, word);
}

/* UDMF ignores letter case, though not every engine does. */
static inline Token
fold (Token word, char folded[16])
{
  guint8 seen = 0;

  for (gsize i = 0; i < word.length; i++)
    seen |= classes[(guchar) word.text[i]];
  if (!(seen & CAPITAL) || word.length > 16)
    return word;
  for (gsize i = 0; i < word.length; i++)
    folded[i] = g_ascii_tolower (word.text[i]);
  return (Token){ folded, word.length };
}

/* Nearly all numbers are plain decimals, which need no strtod. */
static double
parse_number (Token token)
{
  gboolean is_negative = token.length > 0 && token.text[0] == '-';
  double number = 0, scale = 0;
  gsize i = is_negative;
  char text[64];

  for (; i < token.length && i < 16; i++)
    if (g_ascii_isdigit (token.text[i]))
      {
        number = number * 10 + (token.text[i] - '0');
        scale *= 10;
      }
    else if (token.text[i] == '.' && scale == 0)
      scale = 1;
    else
      break;
  if (i == token.length)
    return MIN (scale > 1 ? number / scale : number, G_MAXINT) * (is_negative ? -1 : 1);

  i = MIN (token.length, sizeof text - 1);
  memcpy (text, token.text, i);
  text[i] = '\0';
  number = g_ascii_strtod (text + (text[0] == '"'), NULL);
  return isnan (number) ? 0 : CLAMP (number, -G_MAXINT, G_MAXINT);
}

/* `found` is the last token before the gap, or the end of the text. */
static void
note_slip (Reader *self, const char *found, const char *expected)
{
  guint line = 1;

  if (self->map->slip != NULL)
    return;
  for (const char *c = self->start; c < found; c++)
    line += *c == '\n';
  self->map->slip = self->at == self->end
                        ? g_strdup_printf (_ ("The text ends on line %u, where “%s” should follow"),
                                           line, expected)
                        : g_strdup_printf (_ ("Line %u lacks a “%s”"), line, expected);
}

/* What follows a key and its '='. */
static inline Token
read_value (Reader *self)
{
  Token value = next_token (self);

  if (!take_sign (self, ';'))
    note_slip (self, value.text, ";");
  return value;
}

static AcMapArgs *
get_args (Reader *self, Fields *fields)
{
  GArray *args = self->map->args;

  if (fields->args == 0)
    fields->args = g_array_set_size (args, args->len + 1)->len - 1;
  return &g_array_index (args, AcMapArgs, fields->args);
}

static void
add_tags (Reader *self, AcElement element, AcMapField field)
{
  const char *at = self->start + field.start, *end = at + field.length;

  while (at < end && self->map->more_tags->len < AC_MAP_MAX_RECORDS)
    {
      const char *space = memchr (at, ' ', end - at);
      Token number = { at, (space != NULL ? space : end) - at };

      g_array_append_val (self->map->more_tags,
                          ((AcMapTag){ element, (int) parse_number (number) }));
      at = space != NULL ? space + 1 : end;
    }
}

static inline int *
find_number (Fields *fields, Token key)
{
  return token_is (key, "sector")          ? (int *) &fields->sector
         : token_is (key, "v1")            ? (int *) &fields->from
         : token_is (key, "v2")            ? (int *) &fields->to
         : token_is (key, "sidefront")     ? (int *) &fields->sides[0]
         : token_is (key, "sideback")      ? (int *) &fields->sides[1]
         : token_is (key, "offsetx")       ? &fields->x_offset
         : token_is (key, "offsety")       ? &fields->y_offset
         : token_is (key, "special")       ? &fields->special
         : token_is (key, "id")            ? &fields->tag
         : token_is (key, "type")          ? &fields->type
         : token_is (key, "angle")         ? &fields->angle
         : token_is (key, "heightfloor")   ? &fields->floor
         : token_is (key, "heightceiling") ? &fields->ceiling
                                           : NULL;
}

static inline AcMapField *
find_text (Reader *self, Fields *fields, Token key)
{
  if (key.length == 4 && memcmp (key.text, "arg", 3) == 0 && g_ascii_isdigit (key.text[3]))
    return &get_args (self, fields)->numbers[key.text[3] - '0'];
  return token_is (key, "texturemiddle")    ? &fields->textures[AC_SIDE_MIDDLE]
         : token_is (key, "texturetop")     ? &fields->textures[AC_SIDE_TOP]
         : token_is (key, "texturebottom")  ? &fields->textures[AC_SIDE_BOTTOM]
         : token_is (key, "texturefloor")   ? &fields->flats[0]
         : token_is (key, "textureceiling") ? &fields->flats[1]
         : token_is (key, "stringarg0")     ? &get_args (self, fields)->strings[0]
         : token_is (key, "stringarg1")     ? &get_args (self, fields)->strings[1]
                                            : NULL;
}

/* Says whether the key is one that is read. */
static inline gboolean
set_field (Reader *self, Fields *fields, Token key, Token value)
{
  AcMapField *text;
  int *number;

  if (token_is (key, "x"))
    fields->x = parse_number (value);
  else if (token_is (key, "y"))
    fields->y = parse_number (value);
  else if ((number = find_number (fields, key)) != NULL)
    *number = (int) parse_number (value);
  else if ((text = find_text (self, fields, key)) != NULL)
    *text = get_field (self, value);
  else if (token_is (key, "moreids"))
    add_tags (self, fields->element, get_field (self, value));
  else
    return FALSE;
  return TRUE;
}

static void
read_fields (Reader *self, Fields *fields)
{
  for (Token key = next_token (self); !token_is (key, "}"); key = next_token (self))
    {
      char folded[16];

      folded[0] = '\0';
      if (key.length == 0)
        {
          note_slip (self, self->end, "}");
          self->map->is_unclosed = TRUE;
          return;
        }
      if (!take_sign (self, '='))
        note_slip (self, key.text, "=");
      if (set_field (self, fields, fold (key, folded), read_value (self)) && folded[0] != '\0')
        note_stranger (self, key);
    }
}

static const char *
find_lacked (const Fields *fields)
{
  switch (fields->element.kind)
    {
    case AC_ELEMENT_VERTEX:
      return isnan (fields->x) ? "x" : isnan (fields->y) ? "y" : NULL;
    case AC_ELEMENT_LINEDEF:
      return fields->from == AC_NONE       ? "v1"
             : fields->to == AC_NONE       ? "v2"
             : fields->sides[0] == AC_NONE ? "sidefront"
                                           : NULL;
    case AC_ELEMENT_SIDEDEF:
      return fields->sector == AC_NONE ? "sector" : NULL;
    default:
      return NULL;
    }
}

static float
get_coordinate (double value)
{
  return isnan (value) ? 0 : (float) CLAMP (value, -AC_MAP_MAX_COORDINATE, AC_MAP_MAX_COORDINATE);
}

static void
add_record (AcMapData *map, const Fields *f)
{
  GArray *records = map->records[f->element.kind];
  AcMapPoint point = { get_coordinate (f->x), get_coordinate (f->y) };

  if (map->lacked == NULL && (map->lacked = find_lacked (f)) != NULL)
    map->lacking = f->element;

  if (f->element.kind == AC_ELEMENT_VERTEX)
    g_array_append_val (records, point);
  else if (f->element.kind == AC_ELEMENT_THING)
    g_array_append_val (records, ((AcMapThingdef){ point, f->angle, f->type, f->tag, f->args }));
  else if (f->element.kind == AC_ELEMENT_LINEDEF)
    g_array_append_val (
        records,
        ((AcMapLinedef){
            f->from, f->to, { f->sides[0], f->sides[1] }, f->special, 0, f->tag, f->args }));
  else if (f->element.kind == AC_ELEMENT_SIDEDEF)
    g_array_append_val (records,
                        ((AcMapSidedef){ { f->textures[0], f->textures[1], f->textures[2] },
                                         f->sector,
                                         f->x_offset,
                                         f->y_offset }));
  else
    g_array_append_val (
        records,
        ((AcMapSector){ { f->flats[0], f->flats[1] }, f->floor, f->ceiling, f->special, f->tag }));
}

static AcElementKind
find_kind (Token word)
{
  return token_is (word, "sidedef")   ? AC_ELEMENT_SIDEDEF
         : token_is (word, "linedef") ? AC_ELEMENT_LINEDEF
         : token_is (word, "vertex")  ? AC_ELEMENT_VERTEX
         : token_is (word, "sector")  ? AC_ELEMENT_SECTOR
         : token_is (word, "thing")   ? AC_ELEMENT_THING
                                      : AC_ELEMENT_NONE;
}

static gboolean
read_statement (Reader *self, Token written, GError **error)
{
  char folded[16];
  Token word = fold (written, folded);
  AcElementKind kind = find_kind (word);
  Fields fields = { .x = NAN,
                    .y = NAN,
                    .from = AC_NONE,
                    .to = AC_NONE,
                    .sides = { AC_NONE, AC_NONE },
                    .sector = AC_NONE };

  if (token_is (written, "version"))
    self->map->version = get_field (self, written);
  else if (word.text != written.text || (kind == AC_ELEMENT_NONE && !token_is (word, "namespace")))
    note_stranger (self, written);
  if (!take_sign (self, '{'))
    {
      if (!take_sign (self, '='))
        note_slip (self, written.text, "{");
      if (token_is (word, "namespace"))
        self->map->namespace = get_field (self, read_value (self));
      else
        read_value (self);
      return TRUE;
    }

  if (kind != AC_ELEMENT_NONE)
    {
      fields.element = AC_ELEMENT (kind, self->map->records[kind]->len);
      g_array_append_val (self->map->blocks[kind], (guint32){ (guint32) (self->at - self->start) });
    }
  read_fields (self, &fields);
  if (kind != AC_ELEMENT_NONE)
    add_record (self->map, &fields);
  return ac_map_check_count (MAX (fields.element.number + 1u, fields.args), error);
}

AcMapData *
ac_map_data_read_udmf (GBytes *text, GError **error)
{
  g_autoptr (AcMapData) map = ac_map_data_new (AC_MAP_UDMF);
  gsize size = g_bytes_get_size (text);
  const char *data = size > 0 ? g_bytes_get_data (text, NULL) : "";
  Reader reader = { data, data, data + size, map };

  for (guint kind = AC_ELEMENT_THING; kind < AC_N_ELEMENT_KINDS; kind++)
    {
      map->lumps[kind] = g_bytes_ref (text);
      map->bytes[kind] = data;
    }
  if (size >= 3 && memcmp (data, "\xef\xbb\xbf", 3) == 0)
    reader.at += 3;
  for (Token word = next_token (&reader); word.length > 0; word = next_token (&reader))
    if (!read_statement (&reader, word, error))
      return NULL;
  return g_steal_pointer (&map);
}

void
ac_udmf_list_properties (const AcMapData *data, AcElement element, GArray *properties)
{
  const char *text = data->bytes[element.kind];
  Reader reader = { text,
                    text + g_array_index (data->blocks[element.kind], guint32, element.number),
                    text + g_bytes_get_size (data->lumps[element.kind]) };

  for (Token key = next_token (&reader); key.length > 0 && !token_is (key, "}");
       key = next_token (&reader))
    {
      AcMapProperty property = { key.text, (guint) key.length,
                                 get_field (&reader, next_token (&reader)) };

      g_array_append_val (properties, property);
    }
}
