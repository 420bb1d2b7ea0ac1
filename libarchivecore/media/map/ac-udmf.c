/* The geometry in a TEXTMAP: blocks of `key = value;`, read in one pass with no copying. */
#include "media/map/ac-map-shape-private.h"
#include "media/map/ac-map-uses.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  const char *start;
  const char *at;
  const char *end;
} Reader;

/* A word, a quoted string or one sign. It is empty at the end of the text. */
typedef struct
{
  const char *text;
  gsize length;
} Token;

/* The fields that drawing needs, of whichever kind of block. */
typedef struct
{
  double x, y, angle, type, v1, v2, back_side, special;
} Fields;

typedef struct
{
  AcMapShape *shape;
  GArray *vertices;
  GArray *linedefs;
} Records;

static gboolean
is_sign (char c)
{
  return c == '{' || c == '}' || c == '=' || c == ';';
}

static void
skip_to (Reader *self, char c)
{
  const char *found = memchr (self->at, c, self->end - self->at);

  self->at = found != NULL ? found + 1 : self->end;
}

static gboolean
is_at_comment (const Reader *self)
{
  return self->at[0] == '/' && self->end - self->at >= 2
         && (self->at[1] == '/' || self->at[1] == '*');
}

static void
skip_comment (Reader *self)
{
  gboolean is_block = self->at[1] == '*';

  self->at += 2;
  do
    skip_to (self, is_block ? '*' : '\n');
  while (is_block && self->at < self->end && *self->at != '/');
  self->at += is_block && self->at < self->end;
}

static Token
next_token (Reader *self)
{
  const char *start;

  while (self->at < self->end && ((guchar) *self->at <= ' ' || is_at_comment (self)))
    if (*self->at == '/')
      skip_comment (self);
    else
      self->at++;

  start = self->at;
  if (start == self->end)
    return (Token){ start, 0 };

  self->at++;
  if (*start == '"')
    {
      while (self->at < self->end && *self->at != '"')
        self->at += *self->at == '\\' && self->end - self->at > 1 ? 2 : 1;
      self->at += self->at < self->end;
    }
  else if (!is_sign (*start))
    while (self->at < self->end && (guchar) *self->at > ' ' && !is_sign (*self->at)
           && !is_at_comment (self))
      self->at++;
  return (Token){ start, self->at - start };
}

static inline gboolean
token_is (Token token, const char *word)
{
  return token.length == strlen (word) && g_ascii_strncasecmp (token.text, word, token.length) == 0;
}

static inline gboolean
token_is_sign (Token token, char sign)
{
  return token.length == 1 && token.text[0] == sign;
}

static double
parse_number (Token token)
{
  char text[64];
  gsize length = MIN (token.length, sizeof text - 1);
  double number;

  memcpy (text, token.text, length);
  text[length] = '\0';
  number = g_ascii_strtod (text, NULL);
  return isnan (number) ? 0 : CLAMP (number, -G_MAXINT, G_MAXINT);
}

static gboolean
fail_expecting (const Reader *self, Token found, const char *expected, GError **error)
{
  guint line = 1;

  for (const char *c = self->start; c < found.text; c++)
    line += *c == '\n';
  if (found.length == 0)
    return ac_fail (error, AC_ERROR_CORRUPT,
                    _ ("The text ends on line %u, where “%s” should follow"), line, expected);
  return ac_fail (error, AC_ERROR_CORRUPT, _ ("Line %u lacks a “%s”"), line, expected);
}

/* What follows a key and its '='. */
static gboolean
read_value (Reader *self, Token *value, GError **error)
{
  Token end;

  *value = next_token (self);
  end = next_token (self);
  return token_is_sign (end, ';')
         || fail_expecting (self, end.length > 0 ? *value : end, ";", error);
}

static double *
find_field (Fields *fields, Token key)
{
  switch (key.length)
    {
    case 1:
      return token_is (key, "x") ? &fields->x : token_is (key, "y") ? &fields->y : NULL;
    case 2:
      return token_is (key, "v1") ? &fields->v1 : token_is (key, "v2") ? &fields->v2 : NULL;
    case 4:
      return token_is (key, "type") ? &fields->type : NULL;
    case 5:
      return token_is (key, "angle") ? &fields->angle : NULL;
    case 7:
      return token_is (key, "special") ? &fields->special : NULL;
    default:
      return token_is (key, "sideback") ? &fields->back_side : NULL;
    }
}

static gboolean
read_fields (Reader *self, Fields *fields, GError **error)
{
  *fields = (Fields){ .v1 = -1, .v2 = -1, .back_side = -1 };
  for (Token key = next_token (self); !token_is_sign (key, '}'); key = next_token (self))
    {
      double *field = find_field (fields, key);
      Token value;

      if (key.length == 0)
        return fail_expecting (self, key, "}", error);
      if (!token_is_sign (next_token (self), '='))
        return fail_expecting (self, key, "=", error);
      if (!read_value (self, &value, error))
        return FALSE;
      if (field != NULL)
        *field = parse_number (value);
    }
  return TRUE;
}

static AcMapPoint
get_point (const Fields *fields)
{
  return (AcMapPoint){ (float) CLAMP (fields->x, -AC_MAP_MAX_COORDINATE, AC_MAP_MAX_COORDINATE),
                       (float) CLAMP (fields->y, -AC_MAP_MAX_COORDINATE, AC_MAP_MAX_COORDINATE) };
}

static gboolean
add_record (Records *records, Token kind, const Fields *fields, GError **error)
{
  AcMapPoint point = get_point (fields);
  AcMapLinedef linedef = { (guint) (int) fields->v1, (guint) (int) fields->v2,
                           fields->back_side >= 0, fields->special != 0 };
  AcMapThing thing = { point, (int) fields->angle, (guint) (int) fields->type, AC_MAP_OTHER_THING };

  if (token_is (kind, "vertex"))
    return ac_map_check_count (g_array_append_val (records->vertices, point)->len, error);
  if (token_is (kind, "linedef"))
    return ac_map_check_count (g_array_append_val (records->linedefs, linedef)->len, error);
  if (token_is (kind, "thing"))
    return ac_map_check_count (g_array_append_val (records->shape->things, thing)->len, error);
  records->shape->n_sides += token_is (kind, "sidedef");
  records->shape->n_sectors += token_is (kind, "sector");
  return TRUE;
}

static gboolean
read_statement (Reader *self, Token name, Records *records, GError **error)
{
  Token sign = next_token (self);
  Fields fields;
  Token value;

  if (token_is_sign (sign, '='))
    return read_value (self, &value, error);
  if (!token_is_sign (sign, '{'))
    return fail_expecting (self, name, "{", error);
  return read_fields (self, &fields, error) && add_record (records, name, &fields, error);
}

AcMapShape *
ac_map_shape_read_udmf (GBytes *text, GError **error)
{
  g_autoptr (AcMapShape) shape = ac_map_shape_new (AC_MAP_UDMF);
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (AcMapPoint));
  g_autoptr (GArray) linedefs = g_array_new (FALSE, FALSE, sizeof (AcMapLinedef));
  Records records = { shape, vertices, linedefs };
  gsize size = g_bytes_get_size (text);
  const char *data = size > 0 ? g_bytes_get_data (text, NULL) : "";
  Reader reader = { data, data, data + size };

  if (size >= 3 && memcmp (data, "\xef\xbb\xbf", 3) == 0)
    reader.at += 3;
  for (Token name = next_token (&reader); name.length > 0; name = next_token (&reader))
    if (!read_statement (&reader, name, &records, error))
      return NULL;

  ac_map_shape_finish (shape, linedefs, vertices);
  return g_steal_pointer (&shape);
}

void
ac_udmf_find_textures (GBytes *text, GHashTable *names)
{
  gsize size = g_bytes_get_size (text);
  const char *data = size > 0 ? g_bytes_get_data (text, NULL) : "";
  Reader reader = { data, data, data + size };

  for (Token key = next_token (&reader); key.length > 0; key = next_token (&reader))
    {
      Token value;

      if ((!token_is (key, "texturetop") && !token_is (key, "texturemiddle")
           && !token_is (key, "texturebottom") && !token_is (key, "texturefloor")
           && !token_is (key, "textureceiling"))
          || !token_is_sign (next_token (&reader), '='))
        continue;
      /* A name with a slash is the path of a file, which only GZDoom takes. */
      value = next_token (&reader);
      if (value.length > 2 && value.text[0] == '"' && value.text[1] != '-'
          && memchr (value.text, '/', value.length) == NULL)
        g_hash_table_add (names,
                          g_ascii_strup (value.text + 1, (gssize) MIN (value.length - 2, 8)));
    }
}
