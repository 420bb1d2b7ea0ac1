#include "script/ac-completion.h"

#include "index/ac-symbols.h"
#include "media/text/ac-lines.h"
#include "script/ac-caret.h"

#include <glib/gi18n-lib.h>

#define SHORTEST_UNASKED 2
/* From this many letters on, a name that holds them further in is offered too. */
#define SHORTEST_INSIDE 4

#define KIND(kind) (1U << (kind))
#define CONSTANTS (KIND (AC_SYMBOL_SPRITE) | KIND (AC_SYMBOL_SOUND) | KIND (AC_SYMBOL_FREESLOT))

typedef struct
{
  AcStack *stack;
  const char *typed;
  gsize length;
  gboolean inside; /* the second round */
  GArray *found;
  GHashTable *seen;
  const AcWordLists *words;
} Request;

static gboolean
matches (const Request *request, const char *name, gsize length)
{
  for (gsize at = request->inside; at + request->length <= length; at++)
    {
      if (g_ascii_strncasecmp (name + at, request->typed, request->length) == 0)
        return TRUE;
      if (!request->inside)
        break;
    }
  return FALSE;
}

static void
offer (Request *request, const char *name, gsize length, const char *kind)
{
  AcSuggestion suggestion = { NULL };

  if (request->found->len >= AC_MAX_SUGGESTIONS || !matches (request, name, length))
    return;

  suggestion = (AcSuggestion){ g_strndup (name, length), _ (kind) };
  if (g_hash_table_contains (request->seen, suggestion.text))
    {
      g_free (suggestion.text);
      return;
    }
  g_hash_table_add (request->seen, suggestion.text);
  g_array_append_val (request->found, suggestion);
}

static void
offer_words (Request *request, const char *words, const char *kind)
{
  for (const char *word = words; word != NULL && *word != '\0'; word = strchr (word, ' ') + 1)
    offer (request, word, strcspn (word, " "), kind);
}

/* The add-on's own come before those of what lies under it. */
static void
offer_symbols (Request *request, guint kinds)
{
  static const char *const labels[] = {
    [AC_SYMBOL_SPRITE] = N_ ("sprite"),     [AC_SYMBOL_SOUND] = N_ ("sound"),
    [AC_SYMBOL_FREESLOT] = N_ ("freeslot"), [AC_SYMBOL_SCRIPT] = N_ ("script"),
    [AC_SYMBOL_PICTURE] = N_ ("picture"),   [AC_SYMBOL_MUSIC] = N_ ("music"),
  };
  guint n_layers = 0;
  AcList *const *layers =
      request->stack != NULL ? ac_stack_get_layers (request->stack, &n_layers) : NULL;

  /* dofile looks only in the add-on itself. */
  for (guint layer = n_layers; layer-- > 0; kinds &= ~KIND (AC_SYMBOL_SCRIPT))
    {
      GArray *symbols = ac_symbols (layers[layer])->symbols;

      for (guint i = 0; i < symbols->len; i++)
        {
          const AcSymbol *symbol = &g_array_index (symbols, AcSymbol, i);

          if (kinds & KIND (symbol->kind))
            offer (request, symbol->name, strlen (symbol->name), labels[symbol->kind]);
        }
    }
}

static void
offer_in_lua (Request *request, const AcCaret *caret)
{
  if (!caret->in_string && !ac_caret_follows (caret, "local", "for", NULL))
    {
      offer_words (request, request->words->lua_keywords, N_ ("keyword"));
      offer_words (request, request->words->lua_functions, N_ ("function"));
      offer_words (request, request->words->lua_globals, N_ ("global"));
      offer_symbols (request, CONSTANTS);
      offer_words (request, request->words->lua_members, N_ ("function"));
      offer_words (request, request->words->actions, N_ ("action"));
    }
  else if (ac_caret_follows (caret, "addHook", NULL))
    offer_words (request, request->words->lua_hooks, N_ ("hook"));
  else if (ac_caret_follows (caret, "dofile", "loadfile", NULL))
    offer_symbols (request, KIND (AC_SYMBOL_SCRIPT));
  else if (ac_caret_follows (caret, "cachePatch", "patchExists", NULL))
    offer_symbols (request, KIND (AC_SYMBOL_PICTURE));
  else if (ac_caret_follows (caret, "S_ChangeMusic", "S_MusicExists", NULL))
    offer_symbols (request, KIND (AC_SYMBOL_MUSIC));
}

/* The keys of the block that goes on after these lines; else the headers. */
static void
offer_soc_keys (Request *request, const char *lines, gsize size)
{
  g_autoptr (GBytes) text = g_bytes_new_static (lines, size);
  g_autoptr (AcSoc) soc = ac_soc_read (text);
  const AcSocBlock *block =
      soc->blocks->len > 0 ? &g_array_index (soc->blocks, AcSocBlock, soc->blocks->len - 1) : NULL;

  if (block != NULL && block->last_line == ac_lines_count (lines, size, 0, size)
      && block->kind < AC_SOC_CLEAR)
    offer_words (request, request->words->soc_keys[block->kind], N_ ("key"));
  else
    offer_words (request, request->words->soc_headers, N_ ("block"));
}

static void
offer_all (Request *request, const AcLanguage *language, const AcCaret *caret, const char *before,
           gsize line_start)
{
  AcLanguageId number = language->number;

  if (number == AC_LANGUAGE_LUA)
    offer_in_lua (request, caret);
  else if (number == AC_LANGUAGE_SOC && caret->is_first)
    offer_soc_keys (request, before, line_start);
  else if (ac_caret_follows (caret, "Music", "MusicInter", "MusicPostBoss", "Lump", NULL))
    offer_symbols (request, KIND (AC_SYMBOL_MUSIC));
  else if (ac_caret_follows (caret, "Patch", "PicName", "InterScreen", "Range", NULL)
           || (number == AC_LANGUAGE_ANIMDEFS && ac_caret_follows (caret, "Texture", "Flat", NULL)))
    offer_symbols (request, KIND (AC_SYMBOL_PICTURE));
  else if (ac_caret_follows (caret, "Action", NULL))
    offer_words (request, request->words->actions, N_ ("action"));
  else if ((number == AC_LANGUAGE_SOC || number == AC_LANGUAGE_SKIN) && !caret->is_first)
    offer_symbols (request, CONSTANTS);
  else if (!caret->in_string && (caret->is_first || number != AC_LANGUAGE_MUSICDEF))
    offer_words (request, request->words->language_keys[number], N_ ("key"));
}

void
ac_suggest_prepare (AcStack *stack)
{
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (stack, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    ac_symbols (layers[i]);
}

static void
suggestion_clear (gpointer data)
{
  g_free (((AcSuggestion *) data)->text);
}

/* In Lua the word takes in the table before it: "hud.a" may become "hud.add", and "mo.a" nothing.
 */
static gsize
find_word_start (const AcLanguage *language, const char *text, const AcCaret *caret)
{
  gsize start = caret->start;

  if (language->number != AC_LANGUAGE_LUA || caret->in_string || start < 2
      || (text[start - 1] != '.' && text[start - 1] != ':') || text[start - 2] == '.')
    return start;
  return ac_caret_read (language, text, start - 1).start;
}

GArray *
ac_suggest (const AcGame *game, AcStack *stack, const AcLanguage *language, const char *before,
            gboolean asked, gsize *typed)
{
  gsize line_start = ac_lines_find_start (before, strlen (before));
  AcCaret caret = ac_caret_read (language, before, strlen (before));
  const char *word = before + find_word_start (language, before, &caret);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  Request request = {
    stack, word,       strlen (word), FALSE, g_array_new (FALSE, FALSE, sizeof (AcSuggestion)),
    seen,  game->words
  };

  g_array_set_clear_func (request.found, suggestion_clear);
  *typed = request.length;
  if (game->words == NULL || caret.in_comment
      || (!asked && !caret.in_string && request.length < SHORTEST_UNASKED))
    return request.found;

  offer_all (&request, language, &caret, before, line_start);
  /* A finished word needs no list in the way of the next key. */
  if (!asked && g_hash_table_contains (seen, word))
    return g_array_set_size (request.found, 0);

  request.inside = request.length >= SHORTEST_INSIDE;
  if (request.inside)
    offer_all (&request, language, &caret, before, line_start);
  return request.found;
}
