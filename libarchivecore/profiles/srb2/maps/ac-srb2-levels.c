/* Reading and changing single settings of Level blocks. */
#include "edits/ac-levels.h"
#include "edits/ac-place.h"
#include "game/ac-names.h"
#include "media/text/ac-lines.h"
#include "model/ac-name.h"
#include "profiles/srb2/ac-srb2-headers.h"
#include "profiles/srb2/ac-srb2.h"
#include "profiles/srb2/maps/ac-srb2-header-keys.h"

#include <glib/gi18n-lib.h>

#define MAX_TITLE 21
#define MAX_SONG 6
#define MAX_ACT 99
#define MAX_TYPES 200

/* The last one counts. */
static const AcSocField *
find_field (const AcSocBlock *block, const char *key)
{
  for (guint i = block != NULL ? block->n_fields : 0; i-- > 0;)
    if (g_ascii_strcasecmp (block->fields[i].key, key) == 0)
      return &block->fields[i];
  return NULL;
}

static char *
dup_map_code (guint number)
{
  char name[9];

  ac_map_number_to_name (number, name);
  return number < 100 ? g_strdup_printf ("%u", number) : g_strdup (name + strlen ("MAP"));
}

/* Colours are bytes from 0x80 up, which SOC writes as ^0 to ^F. */
static char *
dup_written (const char *value)
{
  GString *text = g_string_new (NULL);

  for (const char *c = value; *c != '\0'; c++)
    if (*c == '^' || *c == '\\')
      g_string_append_printf (text, "%c%c", *c, *c);
    else if (g_ascii_isprint (*c))
      g_string_append_c (text, *c);
    else if ((guchar) *c >> 4 == 8)
      g_string_append_printf (text, "^%X", *c & 15);
    else
      g_string_append_printf (text, "\\%02X", (guchar) *c);
  return g_string_free (text, FALSE);
}

static gboolean
is_own (AcStack *stack, AcSrb2Header header)
{
  guint n_layers;

  ac_stack_get_layers (stack, &n_layers);
  return header.block != NULL && header.layer == n_layers - 1;
}

void
ac_srb2_read_level (const AcGame *game, AcStack *stack, AcLevelInfo *level)
{
  const char *const *keys = game->maps.headers->keys;
  guint number = game->maps.have_long_names ? 0 : ac_map_number (level->name);
  AcSrb2Header header = ac_srb2_find_header (game, stack, level->name);

  for (AcHeaderKey key = 0; keys[key] != NULL; key++)
    if (ac_srb2_header_get (header, keys[key]) != NULL)
      level->values[key] = dup_written (ac_srb2_header_get (header, keys[key]));
  if (game->maps.have_long_names)
    level->defaults[AC_HEADER_SKY] = g_strdup ("SKY1");
  else if (number != 0)
    {
      level->defaults[AC_HEADER_MUSIC] = g_strconcat (level->name, "M", NULL);
      level->defaults[AC_HEADER_SKY] = g_strdup ("1");
      level->defaults[AC_HEADER_NEXT] =
          number < AC_MAPS_LAST_NUMBER ? dup_map_code (number + 1) : NULL;
    }
  if (!is_own (stack, header))
    return;
  level->header = header.list->entries[header.index]->id;
  level->first_line = header.block->span.line;
  level->last_line = header.block->last_line;
}

static char *
refuse (GError **error, const char *message)
{
  ac_fail (error, AC_ERROR_INVALID, "%s", message);
  return NULL;
}

static char *
dup_number (const char *typed, guint most, const char *message, GError **error)
{
  guint64 number;

  return g_ascii_string_to_unsigned (typed, 10, 0, most, &number, NULL)
             ? g_strdup_printf ("%u", (guint) number)
             : refuse (error, message);
}

static char *
dup_next_level (const char *typed, GError **error)
{
  static const char *const endings[] = { "Title", "Evaluation", "Credits", "Ending" };
  guint64 number;

  if (ac_maps_parse_number (typed) != 0)
    return dup_map_code (ac_maps_parse_number (typed));
  /* Kart knows the endings by these numbers too. */
  if (g_ascii_string_to_unsigned (typed, 10, 1100, 1099 + G_N_ELEMENTS (endings), &number, NULL))
    return g_strdup (typed);
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_ascii_strcasecmp (typed, endings[i]) == 0)
      return g_strdup (endings[i]);
  return refuse (error,
                 _ ("The next level is a map’s number, or Title, Evaluation, Credits or Ending"));
}

/* The game would take a space for part of a type. */
static char *
dup_types (const char *typed)
{
  g_auto (GStrv) types = g_strsplit (typed, ",", -1);

  for (guint i = 0; types[i] != NULL; i++)
    g_strstrip (types[i]);
  return g_strjoinv (",", types);
}

/* How many bytes write the letter at `c`; 0 if the game would misread them. */
static gsize
measure_letter (const char *c)
{
  if (*c != '^' && *c != '\\')
    return g_ascii_isprint (*c) && *c != '#';
  if (c[1] == *c || (*c == '^' && g_ascii_isxdigit (c[1])))
    return 2;
  return *c == '\\' && g_ascii_xdigit_value (c[1]) >= 8 && g_ascii_isxdigit (c[2]) ? 3 : 0;
}

char *
ac_srb2_dup_level_value (const AcGame *game, AcHeaderKey key, const char *typed, GError **error)
{
  gsize n_letters = 0;

  for (const char *c = typed; *c != '\0'; c += measure_letter (c), n_letters++)
    if (measure_letter (c) == 0)
      return refuse (
          error,
          _ ("A header can hold plain letters, digits and signs, and the colours ^0 to ^F, but no “#”"));

  switch (key)
    {
    case AC_HEADER_TITLE:
      return n_letters <= MAX_TITLE ? g_strdup (typed)
                                    : refuse (error, _ ("A title has at most 21 letters"));
    case AC_HEADER_ACT:
      return dup_number (typed, MAX_ACT, _ ("An act is a number from 0 to 99"), error);
    case AC_HEADER_TYPE:
      return strlen (typed) <= MAX_TYPES ? dup_types (typed)
                                         : refuse (error, _ ("That list of types is too long"));
    case AC_HEADER_MUSIC:
      typed += ac_name_has_prefix (typed, "O_") || ac_name_has_prefix (typed, "D_") ? 2 : 0;
      return typed[0] != '\0' && strlen (typed) <= MAX_SONG
                 ? g_strdup (typed)
                 : refuse (error, _ ("A song’s name has 1 to 6 letters after its “O_”"));
    case AC_HEADER_SKY:
      return dup_number (typed + (ac_name_has_prefix (typed, "SKY") ? strlen ("SKY") : 0),
                         G_MAXINT16, _ ("A sky is a number, such as 4 for the texture SKY4"),
                         error);
    default:
      return dup_next_level (typed, error);
    }
}

static void
splice (GString *text, gsize start, gsize end, const char *inserted)
{
  g_string_erase (text, (gssize) start, (gssize) (end - start));
  g_string_insert (text, (gssize) start, inserted);
}

/* Where the block's last setting ends, without its line end. */
static gsize
find_block_end (const GString *text, const AcSocBlock *block)
{
  AcSpan last = block->n_fields > 0 ? block->fields[block->n_fields - 1].span : block->span;

  return ac_lines_find_end (text->str, text->len, last.start);
}

/* A comment on such a line stays, as a line of its own. */
static void
remove_key (GString *text, const AcSocBlock *block, const char *key)
{
  for (guint i = block->n_fields; i-- > 0;)
    {
      const AcSocField *field = &block->fields[i];
      const char *comment = strchr (field->line, '#');

      if (g_ascii_strcasecmp (field->key, key) == 0)
        splice (text, field->span.start,
                comment != NULL ? ac_soc_field_locate (field, comment, 1).start
                                : ac_lines_find_next (text->str, text->len, field->span.start),
                "");
    }
}

static void
write_value (GString *text, const AcSocBlock *block, const char *key, const char *value)
{
  const AcSocField *field = find_field (block, key);

  if (value[0] == '\0')
    remove_key (text, block, key);
  else if (field != NULL)
    {
      AcSpan span = ac_soc_field_locate (field, field->taken, strlen (field->value));
      /* The game skips one byte after the sign. */
      g_autofree char *written = g_strconcat (field->taken[-1] == '=' ? " " : "", value, NULL);

      splice (text, span.start, span.end, written);
    }
  else
    {
      gsize end = find_block_end (text, block);
      g_autofree char *line = g_strdup_printf (
          "%s%s = %s", ac_lines_get_ending (text->str, text->len, block->span.start), key, value);

      splice (text, end, end, line);
    }
}

static GString *
read_text (AcSrb2Header header, GError **error)
{
  const AcEntry *entry = header.list->entries[header.index];
  g_autoptr (GBytes) bytes = ac_blob_read_unchecked (entry->blob, error);

  if (bytes != NULL)
    return g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  ac_fail_at (error, entry->name);
  return NULL;
}

/* A header takes the place of the whole of an earlier one, so it starts as a copy of that. */
static GString *
start_header (AcSrb2Header inherited, const char *code, GError **error)
{
  GString *text = inherited.block != NULL ? read_text (inherited, error) : g_string_new (NULL);

  if (inherited.block == NULL)
    g_string_printf (text, "Level %s\n", code);
  else if (text != NULL)
    {
      g_string_truncate (
          text, ac_lines_find_next (text->str, text->len, find_block_end (text, inherited.block)));
      g_string_erase (text, 0, (gssize) inherited.block->span.start);
    }
  return text;
}

static AcList *
add_header (const AcGame *game, AcList *list, GString *text, const char *code, const char *key,
            const char *value, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text->str, text->len);
  g_autoptr (AcSoc) soc = ac_soc_read (bytes);
  g_autoptr (GPtrArray) files = ac_entries_new ();

  write_value (text, &g_array_index (soc->blocks, AcSocBlock, 0), key, value);
  g_ptr_array_add (files, ac_srb2_make_header_lump (game, list, code, text->str));
  return ac_game_import (game, list, files, NULL, AC_EXISTING_KEEP_BOTH, error);
}

static char *
describe_change (AcSrb2Header header, gboolean own, const char *map, const char *key,
                 const char *value)
{
  const AcSocField *field = find_field (header.block, key);
  g_autofree char *old = field != NULL ? dup_written (field->value) : NULL;
  g_autofree char *lump =
      own ? ac_name_to_display (header.list->entries[header.index]->name) : NULL;
  g_autofree char *place =
      own ? g_strdup_printf (_ ("%s, line %u"), lump,
                             (field != NULL ? field->span : header.block->span).line)
          : g_strdup_printf (header.block != NULL ? _ ("A copy of the game’s header for %s")
                                                  : _ ("A new header for %s"),
                             map);

  if (field == NULL)
    return g_strdup_printf (_ ("%s: adds “%s = %s”"), place, key, value);
  if (value[0] == '\0')
    return g_strdup_printf (_ ("%s: removes “%s = %s”"), place, key, old);
  return g_strdup_printf (_ ("%s: %s changes from “%s” to “%s”"), place, key, old, value);
}

AcList *
ac_srb2_set_level_value (const AcGame *game, AcStack *stack, const char *map, AcHeaderKey column,
                         const char *value, char **change, GError **error)
{
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);
  AcList *list = layers[n_layers - 1];
  const char *key = game->maps.headers->keys[column], *code = ac_srb2_get_level_code (game, map);
  AcSrb2Header whole = ac_srb2_find_header (game, stack, map);
  AcSrb2Header header = ac_srb2_header_find_key (whole, key);
  const AcSocField *field = find_field (header.block, key);
  g_autofree char *old = dup_written (field != NULL ? field->value : "");
  g_autoptr (GString) text = NULL;
  g_autoptr (AcBlob) blob = NULL;

  if (code == NULL && !is_own (stack, header))
    {
      ac_fail (
          error, AC_ERROR_INVALID, "%s",
          game->maps.have_long_names ? _ (
              "This map is named after its file. Add a Level block with that name to a SOC first")
                                     : _ ("Only a map with a number can have a header"));
      return NULL;
    }
  if (g_str_equal (old, value))
    return ac_list_ref (list);
  text = is_own (stack, header) ? read_text (header, error) : start_header (whole, code, error);
  if (text == NULL)
    return NULL;

  *change = describe_change (header, is_own (stack, header), map, key, value);
  if (!is_own (stack, header))
    return add_header (game, list, text, code, key, value, error);
  write_value (text, header.block, key, value);
  blob = ac_blob_new_copy (text->str, text->len);
  return ac_list_with_blob (list, header.index, blob);
}

const struct AcLevelHeaders ac_srb2_level_headers = {
  ac_srb2_read_level,
  ac_srb2_dup_level_value,
  ac_srb2_set_level_value,
  ac_srb2_get_file_map_name,
  { "LevelName", "Act", "TypeOfLevel", "Music", "SkyNum", "NextLevel" },
  ac_srb2_header_uses,
  .picture_ending = "P",
};
