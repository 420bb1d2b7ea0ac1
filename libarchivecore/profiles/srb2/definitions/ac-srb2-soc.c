/* What a SOC lump defines and uses, block by block, and the lines that the game misreads. */
#include "game/ac-names.h"
#include "index/ac-readers.h"
#include "model/ac-name.h"
#include "profiles/srb2/definitions/ac-srb2-definitions.h"
#include "profiles/srb2/definitions/ac-srb2-value.h"

#define FRAME_MASK 0xFF
#define MOST_COLOURS 1200
#define LONGEST_SPRITE 64
#define LONGEST_OPTION 31
#define LONGEST_OPTION_VALUE 255

typedef struct
{
  const AcGame *game;
  AcMentions *found;
  const AcSoc *soc;
  guint next_slot;
  GHashTable *colours; /* a constant -> its name so far; NULL until needed */
  const AcSocBlock *block;
  const AcTerm *kind;
  gboolean has_run_on; /* the block has met a header, so its later keys are another block's */
} Reading;

static const AcTerm *
find_block (const AcGame *game, const char *word)
{
  return ac_terms_find_any_case (ac_srb2_table (game, "soc"), word);
}

const AcTerm *
ac_srb2_find_soc_key (const AcTerms *keys, const char *key)
{
  const AcTerm *term = ac_terms_find_any_case (keys, key);
  gsize head = strcspn (key, G_CSET_DIGITS);
  gint64 number = g_ascii_strtoll (key + head, NULL, 10);
  g_autofree char *first = NULL;

  if (term != NULL || keys == NULL)
    return term;
  first =
      g_strdup_printf ("%.*s1%s", (int) head, key, key + head + strspn (key + head, G_CSET_DIGITS));
  term = ac_terms_find_any_case (keys, first);
  /* Where the number ends a key, the game ignores what follows it. */
  first[head + 1] = '\0';
  term = term != NULL ? term : ac_terms_find_any_case (keys, first);
  if (term != NULL && number >= 1 && number <= ac_srb2_get_flag_number (term, "numbered", 0))
    return term;
  for (guint i = 0; i < keys->length; i++)
    if (ac_term_has (&keys->terms[i], "prefix") && ac_name_has_prefix (key, keys->terms[i].name))
      return &keys->terms[i];
  return NULL;
}

static const AcSocField *
find_field (const AcSocBlock *block, const char *key, const char *alias)
{
  for (guint i = block->n_fields; i-- > 0;)
    if (g_str_equal (block->fields[i].key, key) || g_strcmp0 (block->fields[i].key, alias) == 0)
      return &block->fields[i];
  return NULL;
}

static AcValue
get_line (AcMentions *found, const AcSocField *field)
{
  return (AcValue){ found, field, NULL, field->line, strlen (field->line) };
}

static AcValue
get_first_word (AcMentions *found, const AcSocField *field)
{
  AcValue word = ac_value_trim (get_line (found, field));

  return ac_value_cut (word, 0, strcspn (word.text, " \t="));
}

static gboolean
looks_like_comment (AcValue word)
{
  return word.text[0] == '#' || g_str_has_prefix (word.text, "//")
         || g_str_has_prefix (word.text, "--") || g_str_has_prefix (word.text, "/*");
}

/* Offers to write all before the value as "Key = ". */
static void
refuse_spacing (AcMentions *found, const AcSocField *field, const char *message)
{
  AcValue word = get_first_word (found, field), start = get_line (found, field);
  g_autofree char *written = ac_value_dup (word);
  g_autofree char *meant = g_strconcat (written, " = ", NULL);

  start.length = word.text + word.length + strspn (word.text + word.length, " \t=") - start.text;
  ac_mentions_remark (found, "setting-spacing", ac_value_get_span (start), message, written)
      ->suggestion = ac_mentions_keep (found, meant);
}

static void
read_option (AcValue word, const AcSocField *field)
{
  AcValue name = ac_value_cut (word, strlen ("Lua."), word.length);
  g_autofree char *lower = g_ascii_strdown (name.text, (gssize) name.length);

  if (!g_ascii_isalpha (name.text[0]))
    ac_value_remark (word, "setting-unknown",
                     _ ("The game warns of “%s” and ignores it: a letter must follow the dot."));
  else if (name.length > LONGEST_OPTION || field->taken_length > LONGEST_OPTION_VALUE)
    ac_value_remark (
        word, "setting-too-long",
        _ ("The game warns of “%s” and cuts it short: its name may have 31 characters, and its value 255."));
  else if (strlen (field->key) != word.length)
    refuse_spacing (
        word.found, field,
        _ ("The game misreads this key. Write “%s = ”, with one space on each side of the sign."));
  ac_mentions_add (word.found, AC_NAME_FIELD, AC_ROLE_DEFINES, lower, ac_value_get_span (name));
  if (field->value[0] != '\0' && strlen (field->value) <= AC_MAX_NAME)
    ac_mentions_add (word.found, AC_NAME_ANY, AC_ROLE_MAY_USE, field->value,
                     ac_soc_field_locate (field, field->taken, strlen (field->value)));
}

static void
refuse_key (Reading *self, const AcSocField *field, const AcTerms *keys)
{
  AcValue word = get_first_word (self->found, field);
  g_autofree char *upper = ac_value_dup_upper (word);

  /* The rule about tabs reports those, and can remove them. */
  if (self->has_run_on || (field->line[0] == '\t' && g_ascii_isalpha (word.text[0])))
    return;
  if (ac_srb2_find_soc_key (keys, upper) != NULL)
    refuse_spacing (
        self->found, field,
        _ ("The game warns of this key and ignores it. Start the line with “%s = ”, with one space on each side of the sign."));
  else if (looks_like_comment (word))
    ac_value_remark (
        word, "soc-stray-line",
        word.text[0] == '#'
            ? _ (
                "This block takes no comments, so the game warns of this one. Move it above the block.")
            : _ ("The game takes “%s” for a key, and warns of it. A comment starts with #."));
  else if ((self->has_run_on =
                find_block (self->game, upper) != NULL && strchr (field->line, '=') == NULL))
    ac_value_remark (
        word, "soc-stray-line",
        field->is_in_part || ac_term_has (keys, "bare")
            ? _ (
                "The game takes “%s” for a key of the block above, and warns. Put two empty lines before it.")
            : _ (
                "The game takes “%s” for a key of the block above, and warns. Put an empty line before it."));
  else if (!field->is_in_part
           && ac_srb2_find_soc_key (ac_srb2_get_flag_table (self->game, self->kind, "parts"),
                                    upper))
    {
      self->has_run_on = TRUE;
      ac_value_remark (
          word, "soc-stray-line",
          _ ("The scene or page has ended, at an empty line or the # after its text, so the game warns of “%s” and ignores it."));
    }
  else
    ac_value_remark_near (word, "setting-unknown",
                          _ ("This block has no key “%s”, so the game ignores the line."), keys);
}

/* Where the game takes one word, returns whether the value was meant to go on after it. */
static gboolean
refuse_more_words (AcValue value)
{
  AcValue whole = value, rest;
  g_autoptr (GString) joined = NULL;
  gboolean is_text = g_str_equal (value.key->type, "text");

  whole.length = strlen (value.field->value);
  rest = ac_value_trim (ac_value_cut (whole, value.length, whole.length));
  if (rest.length == 0 || value.length == 0 || looks_like_comment (rest)
      || !(is_text || strchr ("|+-*/&<>,", rest.text[0]) != NULL
           || strchr ("|+-*/&<>,(", value.text[value.length - 1]) != NULL))
    return FALSE;

  joined = g_string_new (value.field->value);
  g_string_replace (joined, " ", is_text ? "_" : "", 0);
  ac_value_remark (whole, "setting-spacing",
                   _ ("The game reads “%s” only up to its first space. Write it without spaces."))
      ->suggestion = ac_mentions_keep (value.found, joined->str);
  return TRUE;
}

static void
read_long_text (AcMentions *found, const AcSocField *field)
{
  static const char *const messages[] = {
    [AC_SOC_TEXT_OVERRUNS] = N_ (
        "The game runs out of room for “%s” before it finds a #, and reads the rest as keys. Shorten the text, and end it with # on a later line."),
    [AC_SOC_TEXT_SWALLOWS] = N_ (
        "The game looks for the end of “%s” only from the next line on, so it loses the settings that follow. Put the # on a line of its own."),
    [AC_SOC_TEXT_CUT_OFF] = N_ (
        "The game crashes on loading, because the lump ends with the first line of “%s”. Add a line that holds only #."),
  };

  if (field->text_fault != AC_SOC_TEXT_SOUND)
    ac_value_remark (get_first_word (found, field),
                     field->text_fault == AC_SOC_TEXT_CUT_OFF ? "setting-fatal" : "soc-stray-line",
                     _ (messages[field->text_fault]));
}

/* Some keys mean what another key of their block says. */
static const char *
get_type (const AcSocBlock *block, const AcTerm *key)
{
  const char *sort = ac_soc_block_get (block, "Type");
  const char *is_file = ac_soc_block_get (block, "ScriptIsFile");

  if (g_str_equal (key->type, "script"))
    return is_file != NULL && strchr ("TtYy1", is_file[0]) != NULL ? "text" : key->type;
  if (sort != NULL && g_ascii_strcasecmp (sort, "Skin") == 0)
    return "skin";
  if (g_str_equal (key->type, "goal"))
    return "expression";
  return sort != NULL && g_ascii_strcasecmp (sort, "Warp") == 0 ? "map" : "text";
}

static void
read_field (Reading *self, const AcSocField *field)
{
  const AcTerms *keys =
      ac_srb2_get_flag_table (self->game, self->kind, field->is_in_part ? "parts" : "keys");
  AcValue value = ac_value_from_field (self->found, field, ac_srb2_find_soc_key (keys, field->key));
  const char *type = value.key != NULL ? value.key->type : NULL;

  if (self->block->kind == AC_SOC_LEVEL && g_str_has_prefix (field->key, "LUA."))
    read_option (get_first_word (self->found, field), field);
  else if (value.key == NULL)
    refuse_key (self, field, keys);
  else if (field->is_long_text)
    read_long_text (self->found, field);
  else if (self->block->splits_at_sign && !g_ascii_isspace (field->taken[-1])
           && field->taken[-1] != '=')
    refuse_spacing (
        self->found, field,
        _ ("The game drops the first character of this value. Write “%s = ”, with a space after the sign."));
  else if (ac_term_has (keys, "bare") && field->taken[0] == '=')
    ac_value_remark (get_first_word (self->found, field), "setting-spacing",
                     _ ("The game takes the “=” after “%s” for the number 0. Remove it."));
  else if (g_str_equal (type, "line"))
    ac_value_read ((AcValue){ self->found, field, value.key, field->taken, strlen (field->taken) });
  else if (!self->block->splits_at_sign && refuse_more_words (value))
    return;
  else if (g_str_equal (type, "script") || g_str_equal (type, "goal")
           || g_str_equal (type, "reward"))
    {
      type = get_type (self->block, value.key);
      if (!g_str_equal (type, "skin") || !g_ascii_isdigit (value.text[0]))
        ac_value_read_as (value, type);
    }
  else
    ac_value_read (value);
}

/* The result of an expression whose names and mistakes have been noted already. */
static gboolean
evaluate (const AcGame *game, const AcSocField *field, gint32 *result)
{
  g_autoptr (AcMentions) unwanted = ac_mentions_new (game);

  return field != NULL
         && ac_value_read_expression (ac_value_from_field (unwanted, field, NULL), result);
}

static void
use_frame (Reading *self)
{
  static const AcComplaint no_frame = {
    "frame-missing",
    N_ ("No picture is there for the frame %s, so the game prints an error and shows the unknown object.")
  };
  const AcSocField *sprite = find_field (self->block, "SPRITENAME", "SPRITENUMBER");
  const AcSocField *frame = find_field (self->block, "SPRITEFRAME", "SPRITESUBNUMBER");
  const AcTerm *animate = ac_terms_find (ac_srb2_table (self->game, "constant"), "FF_ANIMATE");
  g_autofree char *constant = NULL, *name = NULL;
  gint32 number, more, tics;

  /* A state of no tics is never drawn. */
  if (sprite == NULL || g_ascii_isdigit (sprite->taken[0]) || !evaluate (self->game, frame, &number)
      || (evaluate (self->game, find_field (self->block, "DURATION", NULL), &tics) && tics == 0))
    return;
  if (!(number & g_ascii_strtoll (animate->value, NULL, 10))
      || !evaluate (self->game, find_field (self->block, "VAR1", NULL), &more))
    more = 0;
  constant = ac_value_dup_constant (ac_value_from_field (self->found, sprite, NULL), "SPR_");
  name = g_strdup_printf ("%s %d", constant, (number & FRAME_MASK) + CLAMP (more, 0, FRAME_MASK));
  ac_value_use (ac_value_from_field (self->found, frame, NULL), AC_NAME_FRAME, name, &no_frame)
      ->flags |= AC_MENTION_DERIVED;
}

static void
use_derived (AcValue argument, AcNameKind kind, const char *map, const char *suffix,
             const AcComplaint *if_missing)
{
  g_autofree char *name = g_strconcat (map, suffix, NULL);

  ac_value_use (argument, kind, name, if_missing)->flags |= AC_MENTION_DERIVED;
}

static void
define_header (Reading *self, AcValue argument, const char *map)
{
  const AcSocField *last = self->block->n_fields > 0
                               ? &self->block->fields[self->block->n_fields - 1]
                               : &self->block->opening;

  ac_mentions_add (self->found, AC_NAME_HEADER, AC_ROLE_DEFINES, map, ac_value_get_span (argument))
      ->count = last->span.end + 1;
  ac_value_use (argument, AC_NAME_MAP, map, NULL);
}

static void
open_level (Reading *self, AcValue argument)
{
  static const AcComplaint no_song = {
    "music-missing",
    N_ ("This header has no Music key and there is no song %s, so the game prints an error and is silent. Name a song, or write “Music = None”.")
  };
  guint number = ac_soc_block_get_level (self->block);
  char map[9];

  if (ac_term_has (self->kind, "named"))
    {
      define_header (self, argument, self->block->argument);
      return;
    }
  if (number == 0
      || (g_ascii_isupper (self->block->argument[0]) && ac_value_trim (argument).length > 2))
    {
      AcRemark *remark = ac_value_remark (
          argument, "setting-value",
          _ ("“%s” does not lead the game to your map. Write a number up to 1035, or two characters such as A1."));

      if (ac_map_number (remark->name) != 0)
        remark->suggestion = remark->name + strlen ("MAP");
      return;
    }

  ac_map_number_to_name (number, map);
  define_header (self, argument, map);
  for (const char *c = ac_flags_find (self->kind->flags, "pictures"); g_ascii_isupper (*c); c++)
    use_derived (argument, AC_NAME_GRAPHIC, map, (const char[]){ *c, 0 }, NULL);
  if (ac_soc_block_get (self->block, "Music") == NULL)
    use_derived (argument, AC_NAME_MUSIC, map, "M", &no_song);
  if (ac_soc_block_get (self->block, "SkyNum") == NULL)
    use_derived (argument, AC_NAME_TEXTURE, "SKY", "1", NULL);
  if (ac_soc_block_get (self->block, "NextLevel") == NULL && number < AC_SOC_LAST_LEVEL)
    {
      ac_map_number_to_name (number + 1, map);
      use_derived (argument, AC_NAME_MAP, map, "", NULL);
    }
}

static void
open_game_type (Reading *self, AcValue argument)
{
  const AcSocField *identifier = find_field (self->block, "IDENTIFIER", NULL);
  g_autoptr (GString) name = g_string_new ("GT_");

  argument.length = strlen (argument.text);
  if (identifier != NULL)
    argument = ac_value_from_field (self->found, identifier, NULL);
  for (gsize i = 0; i < argument.length; i++)
    if (g_ascii_isalnum (argument.text[i]) || argument.text[i] == '_')
      g_string_append_c (name, g_ascii_toupper (argument.text[i]));
  ac_mentions_add (self->found, AC_NAME_GLOBAL, AC_ROLE_DEFINES, name->str,
                   ac_value_get_span (argument));
}

static void
claim_colour_name (Reading *self, AcValue argument)
{
  const AcSocField *name = find_field (self->block, "NAME", NULL);
  g_autofree char *slot = ac_value_dup_constant (argument, "SKINCOLOR_");
  const AcTerms *colours = ac_srb2_table (self->game, "colour");
  gboolean is_taken = FALSE;
  GHashTableIter iter;
  gpointer other, taken;

  if (name == NULL || name->value[0] == '\0' || g_ascii_isdigit (argument.text[0]))
    return;
  if (self->colours == NULL)
    {
      self->colours = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      for (guint i = 0; i < colours->length; i++)
        g_hash_table_insert (self->colours, g_strdup (colours->terms[i].name),
                             (gpointer) colours->terms[i].flags);
    }

  g_hash_table_iter_init (&iter, self->colours);
  while (g_hash_table_iter_next (&iter, &other, &taken))
    is_taken |= g_ascii_strcasecmp (taken, name->value) == 0 && !g_str_equal (other, slot);
  if (is_taken)
    ac_value_remark (
        ac_value_from_field (self->found, name, NULL), "setting-value",
        _ ("Another colour is called “%s”, so the game warns and adds a digit to this one’s name."));
  else if (g_hash_table_size (self->colours) < MOST_COLOURS)
    g_hash_table_insert (self->colours, g_steal_pointer (&slot), (gpointer) name->value);
}

static void
refuse_slot (AcValue word)
{
  const AcTerms *slots = ac_srb2_table (word.found->game, "slot");
  g_autoptr (GString) prefixes = g_string_new (slots->terms[0].name);
  g_autofree char *message = NULL;

  for (guint i = 1; i + 1 < slots->length; i++)
    g_string_append_printf (prefixes, ", %s", slots->terms[i].name);
  message = g_strdup_printf (
      _ ("The game warns of “%%s” and ignores it. A freeslot starts with %s or %s."), prefixes->str,
      slots->terms[slots->length - 1].name);
  ac_value_remark (word, "setting-value", message);
}

static void
read_slot (AcMentions *found, const AcWord *slot)
{
  AcSocField line = ac_value_make_line (slot);
  AcValue word = ac_value_from_field (found, &line, NULL);
  g_autofree char *bare = ac_value_dup (ac_value_trim (word));
  const AcTerm *prefix = ac_srb2_find_slot (found->game, bare);
  char name[AC_SRB2_MAX_CONSTANT];

  ac_srb2_fold_slot (bare, name);
  ac_srb2_cut_constant (found->game, name);
  if (prefix != NULL)
    ac_mentions_add (found, ac_srb2_get_constant_kind (name), AC_ROLE_DEFINES, name,
                     ac_value_get_span (ac_value_trim (word)));

  if (prefix == NULL)
    refuse_slot (word);
  else if (strlen (bare) != word.length
           && (slot->text[0] == '\t' || strlen (name) == strlen (bare)))
    ac_value_remark (word, "setting-spacing",
                     _ ("The game takes the tab for part of the name, so this freeslot is lost."))
        ->suggestion = ac_mentions_keep (found, bare);
  else if (g_str_has_prefix (bare, "SPR_") && !ac_term_has (prefix, "max")
           && word.length > strlen ("SPR_") + LONGEST_SPRITE)
    ac_value_remark (word, "setting-fatal",
                     _ ("The game quits on loading, because “%s” is longer than 64 characters."));
}

static void
read_block (Reading *self)
{
  const AcSocBlock *block = self->block;
  AcValue argument = ac_value_from_field (self->found, &block->opening, self->kind);
  GArray *slots = self->soc->freeslots;

  if (block->kind == AC_SOC_LEVEL)
    open_level (self, argument);
  else if (block->kind == AC_SOC_GAME_TYPE)
    open_game_type (self, argument);
  else if (argument.length > 0)
    ac_value_read (argument);

  for (; self->next_slot < slots->len
         && g_array_index (slots, AcWord, self->next_slot).span.line <= block->last_line;
       self->next_slot++)
    read_slot (self->found, &g_array_index (slots, AcWord, self->next_slot));
  for (guint i = 0; i < block->n_fields; i++)
    read_field (self, &block->fields[i]);
  if (block->kind == AC_SOC_STATE)
    use_frame (self);
  else if (block->kind == AC_SOC_SKIN_COLOR)
    claim_colour_name (self, argument);
}

static gboolean
is_key_of (const AcGame *game, const AcSocBlock *block, const char *word)
{
  const AcTerm *kind = block != NULL ? find_block (game, block->header) : NULL;

  return kind != NULL
         && (ac_srb2_find_soc_key (ac_srb2_get_flag_table (game, kind, "keys"), word) != NULL
             || ac_srb2_find_soc_key (ac_srb2_get_flag_table (game, kind, "parts"), word) != NULL
             || (block->kind == AC_SOC_FREESLOT && ac_srb2_has_slot_prefix (word))
             || (block->kind == AC_SOC_LEVEL && g_str_has_prefix (word, "LUA.")));
}

static void
refuse_outsider (AcValue word, const char *upper, const AcSocBlock *before)
{
  const char *message = NULL;

  if (word.length == 0 && word.text[0] == '\0')
    message = _ ("The game warns of this line, which holds only spaces. Remove them.");
  else if (looks_like_comment (word))
    message =
        _ ("The game warns of this line. A comment starts with #, at the very start of its line.");
  else if (is_key_of (word.found->game, before, upper))
    message = _ (
        "The block above has ended, at an empty line or the # after a text, so the game warns of “%s” and ignores it. Move it into the block.");
  else if (find_block (word.found->game, upper) != NULL)
    message =
        strchr (word.field->line, '\t') != NULL
            ? _ (
                "The game takes a tab for part of “%s”, so it warns and ignores the block. Use spaces.")
            : _ ("“%s” needs a number or name after it, so the game warns and ignores the block.");

  if (message != NULL)
    ac_value_remark (word.length > 0 ? word : get_line (word.found, word.field), "soc-stray-line",
                     message);
  else
    ac_value_remark_near (
        word, "soc-stray-line",
        _ ("There is no block “%s”, so the game warns of each of its lines and ignores them."),
        ac_srb2_table (word.found->game, "soc"));
}

/* Each mistake is reported at its first line, though the game warns of those after it too. */
static void
read_stray (Reading *self, const AcSocStray *stray, gboolean has_sequel)
{
  const AcSocBlock *block =
      stray->block != AC_NONE ? &g_array_index (self->soc->blocks, AcSocBlock, stray->block) : NULL;
  AcValue word = ac_value_from_field (self->found, &stray->field, NULL);
  g_autofree char *upper = ac_value_dup_upper (word);

  /* A block that the game lacks is one mistake. */
  if (stray->effect != AC_SOC_OUTSIDE && block != NULL
      && find_block (self->game, block->header) == NULL)
    return;
  if (stray->effect == AC_SOC_OUTSIDE || block == NULL)
    refuse_outsider (word, upper, block);
  else if (stray->effect == AC_SOC_SKIPPED && block->kind == AC_SOC_FREESLOT)
    ac_value_remark (word, "setting-spacing",
                     _ ("The game skips the freeslot “%s”, because a space is before it."));
  else if (strchr (stray->field.line, '=') != NULL && is_key_of (self->game, block, upper)
           && stray->field.line[strcspn (stray->field.line, "=#")] == '=')
    refuse_spacing (
        self->found, &stray->field,
        _ ("The game finds no value on this line, and ends the block. Write “%s = ”, with one space on each side of the sign."));
  else if (stray->effect == AC_SOC_SKIPPED)
    ac_value_remark (word, "soc-stray-line",
                     _ ("The game warns of this line, which has no value."));
  else if (find_block (self->game, upper) != NULL && !is_key_of (self->game, block, upper))
    ac_value_remark (
        word, "soc-stray-line",
        _ ("The game takes “%s” for the end of the block above, and starts no new one. Put an empty line before it."));
  else if (has_sequel || !looks_like_comment (word))
    ac_value_remark (
        word, "soc-stray-line",
        looks_like_comment (word)
            ? _ (
                "The game ends the block at this line, and loses the settings after it. Start a comment with #, at the very start of a line, or move it above the block.")
            : _ (
                "The game cannot read “%s” as a setting, and ends the block here. Write “key = value”."));
}

static AcMentions *
read_soc (const AcGame *game, AcBlob *blob, GBytes *bytes)
{
  Reading self = { game, ac_mentions_new (game), ac_reader_get (&ac_soc_reader, blob, bytes) };
  gsize size;
  const char *data = ac_text_get_data (bytes, &size);
  /* Other rules report a byte-order mark that does harm, and lines that end in CR alone. */
  gboolean is_one_line = memchr (data, '\n', size) == NULL && memchr (data, '\r', size) != NULL;
  gboolean is_marked = ac_text_get_mark (bytes) != AC_TEXT_NO_MARK;

  if (is_one_line || ac_text_get_mark (bytes) == AC_TEXT_UTF16_MARK)
    return self.found;
  for (guint i = 0; i < self.soc->blocks->len; i++)
    {
      self.block = &g_array_index (self.soc->blocks, AcSocBlock, i);
      self.kind = find_block (game, self.block->header);
      self.has_run_on = FALSE;
      if (self.kind != NULL)
        read_block (&self);
      else
        refuse_outsider (get_first_word (self.found, &self.block->opening), "", NULL);
    }
  for (guint i = 0; i < self.soc->strays->len; i++)
    {
      const AcSocStray *stray = &g_array_index (self.soc->strays, AcSocStray, i);

      if (!stray->goes_on && !(is_marked && stray->field.span.start == 0))
        read_stray (&self, stray, i + 1 < self.soc->strays->len && stray[1].goes_on);
    }
  g_clear_pointer (&self.colours, g_hash_table_unref);
  return self.found;
}

const AcMentionReader ac_srb2_soc_mentions = { read_soc, .has_own_rule = TRUE };
