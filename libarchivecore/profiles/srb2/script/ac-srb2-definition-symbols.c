/* The keys and names in SOC and the other definition lumps, and what fits at a place in them. */
#include "profiles/srb2/script/ac-srb2-scripting.h"

#include "index/ac-references.h"
#include "media/text/ac-lines.h"
#include "profiles/srb2/definitions/ac-srb2-value.h"

#define WORD_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

static const AcTerms *
get_keys (const AcGame *game, const AcLanguage *language)
{
  static const char *const tables[] = {
    [AC_LANGUAGE_SOC] = "soc",
    [AC_LANGUAGE_SKIN] = "skin.key",
    [AC_LANGUAGE_TEXTURES] = "textures.key",
    [AC_LANGUAGE_ANIMDEFS] = "animdefs.key",
    [AC_LANGUAGE_MUSICDEF] = "musicdef.key",
    [AC_LANGUAGE_SPRTINFO] = "sprtinfo.key",
  };

  return language->number < G_N_ELEMENTS (tables) && tables[language->number] != NULL
             ? ac_srb2_table (game, tables[language->number])
             : NULL;
}

static const AcTerm *
find_soc_key (const AcGame *game, const AcTerm *block, const char *word)
{
  g_autofree char *key = g_ascii_strup (word, -1);
  const AcTerm *term = ac_srb2_find_soc_key (ac_srb2_get_flag_table (game, block, "keys"), key);

  return term != NULL ? term
                      : ac_srb2_find_soc_key (ac_srb2_get_flag_table (game, block, "parts"), key);
}

typedef struct
{
  const AcGame *game;
  AcSymbols *found;
  const char *data;
  GHashTable *taken; /* the offsets at which mentions start */
} Reading;

/* The next word of `rest`, which then starts after it; empty at the end. */
static AcSpan
take_word (Reading *self, AcSpan *rest)
{
  AcSpan word = *rest;

  while (word.start < rest->end && !g_ascii_isalnum (self->data[word.start])
         && self->data[word.start] != '_')
    word.start = self->data[word.start] == '#' ? rest->end : word.start + 1;
  for (word.end = word.start;
       word.end < rest->end
       && (g_ascii_isalnum (self->data[word.end]) || self->data[word.end] == '_');)
    word.end++;
  rest->start = word.end;
  return word;
}

static char *
dup_word (Reading *self, AcSpan word)
{
  return g_strndup (self->data + word.start, word.end - word.start);
}

static void
add_key (Reading *self, AcSpan word, const AcTerm *term, AcSymbolStyle style)
{
  AcSymbol *symbol = ac_symbols_add (self->found, term->name, -1, word);

  ac_symbol_set_term (symbol, term);
  symbol->style = style;
}

/* The words that no reader mentions: built-in constants, and what may name a lump. */
static void
add_values (Reading *self, AcSpan rest, const AcTerm *key)
{
  gboolean has_constants =
      key != NULL && (g_str_equal (key->type, "expression") || g_str_equal (key->type, "action"));

  for (AcSpan word = take_word (self, &rest); word.end > word.start; word = take_word (self, &rest))
    {
      g_autofree char *text = dup_word (self, word);
      AcSymbol *symbol;

      if (g_ascii_isdigit (text[0])
          || g_hash_table_contains (self->taken, GSIZE_TO_POINTER (word.start)))
        continue;
      if (has_constants && ac_srb2_find_global (self->game, text) == NULL)
        for (char *c = text; *c != '\0'; c++)
          *c = g_ascii_strncasecmp (text, "sfx_", 4) == 0 ? g_ascii_tolower (*c)
                                                          : g_ascii_toupper (*c);
      symbol = ac_symbols_add (self->found, text, -1, word);
      symbol->style = AC_STYLE_LUMP;
      if (has_constants)
        ac_srb2_set_global (self->game, symbol);
    }
}

static void
add_heading (Reading *self, AcSpan line, gsize end)
{
  g_autofree char *text = dup_word (self, line);
  AcSymbol *symbol;

  text[strcspn (text, "#,{\r\n")] = '\0';
  symbol = ac_symbols_add (self->found, g_strstrip (text), -1,
                           (AcSpan){ line.start, line.start, line.line });
  symbol->extent.end = MAX (end, line.end);
  symbol->style = AC_STYLE_BLOCK;
  symbol->is_listed = TRUE;
}

static void
add_block (Reading *self, const AcSocBlock *block, gsize end)
{
  const AcTerm *kind = ac_terms_find_any_case (ac_srb2_table (self->game, "soc"), block->header);
  AcSpan rest = block->span;

  if (kind == NULL)
    return;
  add_heading (self, block->span, end);
  add_key (self, take_word (self, &rest), kind, AC_STYLE_BLOCK);
  for (guint i = 0; i < block->n_fields; i++)
    {
      const AcTerm *key = find_soc_key (self->game, kind, block->fields[i].key);

      rest = block->fields[i].span;
      if (key == NULL)
        continue;
      add_key (self, take_word (self, &rest), key, AC_STYLE_KEY);
      if (!g_str_equal (key->type, "text"))
        add_values (self, rest, key);
    }
}

static void
read_soc (Reading *self, GBytes *text)
{
  g_autoptr (AcSoc) soc = ac_soc_read (text);
  guint n_mentions = self->found->all->len;
  g_autoptr (GHashTable) headers = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < soc->blocks->len; i++)
    {
      const AcSocBlock *block = &g_array_index (soc->blocks, AcSocBlock, i);
      gsize end = block->span.start;

      for (guint line = block->span.line; line < block->last_line && end < g_bytes_get_size (text);
           line++)
        end = ac_lines_find_next (self->data, g_bytes_get_size (text), end);
      add_block (self, block, ac_lines_find_end (self->data, g_bytes_get_size (text), end));
      g_hash_table_add (headers, GUINT_TO_POINTER (block->span.line));
    }
  /* The name in a block's first line is defined by it, and that line is listed already. */
  for (guint i = 0; i < n_mentions; i++)
    if (g_hash_table_contains (headers,
                               GUINT_TO_POINTER (ac_symbol_at (self->found, i)->span.line)))
      {
        ac_symbol_at (self->found, i)->role = AC_SYMBOL_DEFINES;
        ac_symbol_at (self->found, i)->is_listed = FALSE;
      }
}

static void
read_line (Reading *self, const AcLanguage *language, AcSpan line)
{
  g_autofree char *whole = dup_word (self, line);
  AcSpan rest = line;

  if (language->comments[0] != NULL && strstr (whole, "//") != NULL)
    rest.end = line.end = line.start + (strstr (whole, "//") - whole);
  /* Where lines are not indented, a key comes first and all after it is its value. */
  for (AcSpan word = take_word (self, &rest); word.end > word.start; word = take_word (self, &rest))
    {
      g_autofree char *text = dup_word (self, word);
      const AcTerm *key = ac_terms_find_any_case (get_keys (self->game, language), text);

      if (g_hash_table_contains (self->taken, GSIZE_TO_POINTER (word.start)))
        continue;
      if (key != NULL)
        add_key (self, word, key, AC_STYLE_KEY);
      if (ac_term_has (key, "heading") || (key != NULL && g_str_equal (key->name, "Lump")))
        add_heading (self, (AcSpan){ word.start, line.end, line.line }, line.end);
      if (key == NULL || !language->comments_indent)
        add_values (self, language->comments_indent ? word : rest, key);
      if (!language->comments_indent)
        break;
    }
}

static void
add_mentions (Reading *self, const AcMentionReader *reader, GBytes *text)
{
  g_autoptr (AcBlob) blob = ac_blob_new (text);
  g_autoptr (AcMentions) mentions = reader->read (self->game, blob, text);

  for (guint i = 0; i < mentions->mentions->len; i++)
    {
      AcSymbol *symbol = ac_symbols_add_mention (self->found, ac_mention_at (mentions, i));

      if (symbol == NULL)
        continue;
      g_hash_table_add (self->taken, GSIZE_TO_POINTER (symbol->span.start));
      if (symbol->kind == ac_srb2_get_constant_kind (symbol->name))
        ac_srb2_set_global (self->game, symbol);
    }
}

void
ac_srb2_read_definition_symbols (const AcGame *game, AcSymbols *found, const AcLanguage *language,
                                 const AcMentionReader *reader, GBytes *text)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  gsize size;
  Reading self = { game, found, ac_text_get_data (text, &size), taken };
  AcSpan line = { 0, 0, 1 };

  if (reader != NULL)
    add_mentions (&self, reader, text);
  if (language->number == AC_LANGUAGE_SOC)
    read_soc (&self, text);
  else
    for (; line.start < size;
         line.start = ac_lines_find_next (self.data, size, line.start), line.line++)
      {
        line.end = ac_lines_find_end (self.data, size, line.start);
        read_line (&self, language, line);
      }
}

static void
offer_values (AcCompletion *self, const char *owner, const AcTerm *key)
{
  static const struct
  {
    const char *type;
    AcNameKind kind;
    const char *prefix;
  } named[] = {
    { "sprite", AC_NAME_SPRITE, "SPR_" },  { "sprite2", AC_NAME_SPRITE, "SPR2_" },
    { "action", AC_NAME_GLOBAL, "A_" },    { "colourname", AC_NAME_COLOUR_NAME, "" },
    { "skins", AC_NAME_SKIN, "" },         { "newsound", AC_NAME_SOUND, "" },
    { "flickies", AC_NAME_OBJECT, "MT_" }, { "pictures", AC_NAME_GRAPHIC, "" },
  };
  const char *prefix = ac_flags_find (key->flags, "prefix");
  g_autofree char *start = prefix != NULL ? g_strndup (prefix, strcspn (prefix, " ")) : NULL;

  ac_completion_offer_terms (self, ac_srb2_get_flag_table (self->game, key, "words"), "",
                             AC_NAME_ANY, AC_STYLE_CHOICE);
  for (guint i = 0; i < G_N_ELEMENTS (named); i++)
    if (g_str_equal (key->type, named[i].type))
      {
        self->unwritten = ac_term_has (key, "bare") ? named[i].prefix : NULL;
        ac_srb2_offer_names (self, named[i].kind, named[i].prefix);
        return;
      }

  if (g_str_equal (key->type, "flag"))
    {
      ac_completion_offer_word (self, "True", AC_STYLE_CHOICE);
      ac_completion_offer_word (self, "False", AC_STYLE_CHOICE);
    }
  else if (g_str_equal (key->type, "constant") && start != NULL)
    ac_srb2_offer_names (self, AC_NAME_GLOBAL, start);
  else if (g_str_equal (key->type, "expression") && !ac_srb2_offer_usual (self, owner, key->name))
    ac_srb2_offer_constants (self);
  else if (ac_name_kind_find (key->type) != AC_NAME_ANY && !g_str_equal (key->type, "script")
           && !g_str_equal (key->type, "thing"))
    {
      /* A map is written as its code. */
      self->unwritten = g_str_equal (key->type, "map") ? "MAP" : NULL;
      ac_srb2_offer_names (self, ac_name_kind_find (key->type), "");
    }
}

/* The kind of block that goes on after these lines, or NULL. */
static const AcTerm *
find_open_block (const AcGame *game, const char *lines, gsize size)
{
  g_autoptr (GBytes) text = g_bytes_new_static (lines, size);
  g_autoptr (AcSoc) soc = ac_soc_read (text);
  const AcSocBlock *block =
      soc->blocks->len > 0 ? &g_array_index (soc->blocks, AcSocBlock, soc->blocks->len - 1) : NULL;

  return block != NULL && block->last_line == ac_lines_count (lines, size, 0, size)
                 && block->kind < AC_SOC_CLEAR
             ? ac_terms_find_any_case (ac_srb2_table (game, "soc"), block->header)
             : NULL;
}

void
ac_srb2_complete_definition (AcCompletion *self)
{
  gsize start = ac_lines_find_start (self->text, self->at);
  const char *line = self->text + start + strspn (self->text + start, " \t");
  g_autofree char *first = g_strndup (line, strspn (line, WORD_CHARACTERS));
  const AcTerm *block = self->language->number == AC_LANGUAGE_SOC
                            ? find_open_block (self->game, self->text, start)
                            : NULL;
  const AcTerms *keys = block != NULL ? ac_srb2_get_flag_table (self->game, block, "keys")
                                      : get_keys (self->game, self->language);
  const AcTerm *key = block != NULL
                          ? find_soc_key (self->game, block, first)
                          : ac_terms_find_any_case (
                              keys, self->language->comments_indent ? self->caret.previous : first);

  if (block != NULL && keys == NULL)
    {
      self->wants_own_lumps = TRUE;
      ac_completion_offer_names (self, AC_NAME_SPRITE, "");
      ac_completion_offer_names (self, AC_NAME_SOUND, "");
    }
  else if (key != NULL && !self->caret.is_first && key->type[0] != '\0')
    offer_values (self,
                  block != NULL                                ? block->name
                  : self->language->number == AC_LANGUAGE_SKIN ? "skin"
                                                               : "",
                  key);
  else if (!self->caret.in_string && (self->caret.is_first || self->language->comments_indent))
    {
      ac_completion_offer_terms (self, keys, "", AC_NAME_ANY,
                                 keys == ac_srb2_table (self->game, "soc") ? AC_STYLE_BLOCK
                                                                           : AC_STYLE_KEY);
      ac_completion_offer_terms (
          self, block != NULL ? ac_srb2_get_flag_table (self->game, block, "parts") : NULL, "",
          AC_NAME_ANY, AC_STYLE_KEY);
    }
}
