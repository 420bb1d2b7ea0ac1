/* Renaming a local, a global or a freeslot, as edits to texts. */
#include "script/ac-draft-private.h"

#include "media/text/ac-lua-tree.h"
#include "model/ac-edit.h"

static gboolean
refuse (GError **error, const char *message, const char *name)
{
  g_autofree char *shown = ac_text_dup_excerpt (name, strlen (name));

  return ac_fail (error, AC_ERROR_INVALID, message, shown);
}

static gboolean
is_in_add_on (AcDraft *self, const AcLocation *place)
{
  return place->list == NULL
         || place->list
                == ac_index_get_layer (self->names, ac_index_count_layers (self->names) - 1);
}

static gboolean
check_owned (AcDraft *self, const AcSymbol *symbol, GError **error)
{
  g_autoptr (GArray) origins = ac_draft_find_origins (self, symbol);
  AcNameKind kind;

  if (symbol->is_built_in)
    return refuse (error, _ ("“%s” is built into the game"), symbol->key);
  if (ac_draft_find_lump (self, symbol, &kind).list != NULL)
    return refuse (error, _ ("“%s” is a lump’s name too, so changing texts would not be enough"),
                   symbol->key);
  if (symbol->kind != AC_NAME_GLOBAL && symbol->kind != AC_NAME_OBJECT
      && symbol->kind != AC_NAME_STATE && symbol->kind != AC_NAME_COLOUR
      && symbol->kind != AC_NAME_SPRITE && symbol->kind != AC_NAME_SOUND)
    return refuse (error, _ ("Only locals, globals and freeslots can be renamed, and not “%s”"),
                   symbol->key);
  for (guint i = 0; i < origins->len; i++)
    if (!is_in_add_on (self, &g_array_index (origins, AcFoundSymbol, i).place))
      return refuse (error, _ ("“%s” belongs to the game or another add-on"), symbol->key);
  return origins->len > 0 || refuse (error, _ ("Nothing defines “%s”"), symbol->key);
}

gboolean
ac_draft_can_rename (AcDraft *self, gsize at, AcSpan *span, GError **error)
{
  const AcSymbol *symbol = ac_draft_find_symbol (self, at);

  if (symbol == NULL)
    return ac_fail (error, AC_ERROR_NOT_FOUND, _ ("There is no name here to rename"));
  *span = symbol->span;
  return symbol->local != 0 || check_owned (self, symbol, error);
}

static gboolean
is_identifier (const char *name)
{
  g_autoptr (GBytes) text = g_bytes_new_static (name, strlen (name));
  g_auto (AcLuaLexer) lexer = { NULL };
  AcLuaToken token;

  ac_lua_lexer_init (&lexer, text);
  token = ac_lua_lexer_next (&lexer);
  return token.kind == AC_LUA_NAME && token.span.end - token.span.start == strlen (name)
         && strlen (name) < AC_MAX_NAME;
}

/* Whether a script joins more than the prefix to something else, as in "S_GEM"..i. */
static gboolean
may_be_built (AcDraft *self, const AcSymbol *symbol)
{
  gsize prefix = ac_symbol_get_stem (symbol) - symbol->name;

  for (gsize length = strlen (symbol->name); self->names != NULL && length > prefix; length--)
    {
      g_autofree char *start = g_strdup_printf ("%.*s*", (int) length, symbol->name);

      if (ac_index_find (self->names, symbol->kind, AC_ROLE_MAY_DEFINE, start) != NULL)
        return TRUE;
    }
  return FALSE;
}

/* A text that cannot be read may hold the name. */
static gboolean
check_readable (AcDraft *self, GError **error)
{
  const GArray *lumps = self->list ? ac_draft_list_lumps (self->game, self->list) : NULL;

  for (guint i = 0; lumps != NULL && i < lumps->len; i++)
    {
      guint index = g_array_index (lumps, AcDraftLump, i).index;
      g_autoptr (GBytes) text =
          index != self->index ? ac_blob_read_unchecked (self->list->entries[index]->blob, error)
                               : g_bytes_ref (self->text);

      if (text == NULL)
        return ac_fail_at (error, self->list->entries[index]->name);
    }
  return TRUE;
}

static gboolean
check_free (AcDraft *self, const AcSymbol *symbol, const char *name, GError **error)
{
  AcSymbol renamed = { name, name, .kind = symbol->kind, .minds_case = symbol->minds_case };
  g_autoptr (GArray) origins = NULL;

  if (!self->scripting->check_name (self->game, symbol, name, error)
      || !check_readable (self, error))
    return FALSE;
  if (may_be_built (self, symbol))
    return refuse (error, _ ("A script may put “%s” together from pieces, which cannot be renamed"),
                   symbol->name);
  origins = ac_draft_find_origins (self, &renamed);
  return origins->len == 0 || ac_symbol_is_same (symbol, &renamed)
         || refuse (error, _ ("“%s” is taken"), name);
}

/* A text may write a name with another start, as "GEM" for S_GEM. It keeps that. */
static char *
dup_respelt (const AcSymbol *symbol, const char *name, const char *written, gsize length)
{
  const char *stem = ac_symbol_get_stem (symbol);
  gsize prefix = stem - symbol->name;

  if (length >= strlen (symbol->name)
      && g_ascii_strncasecmp (written, symbol->name, strlen (symbol->name)) == 0)
    return g_strdup (name);
  return g_ascii_strncasecmp (name, symbol->name, prefix) == 0
             ? ac_name_respell (stem, name + prefix, written, length)
             : NULL;
}

/* Whether each variable is still the local that it was, or still a global. */
static gboolean
keeps_meaning (GBytes *before, GBytes *after)
{
  g_auto (AcLuaTree) old = { NULL }, new = { NULL };

  ac_lua_tree_read (&old, before);
  ac_lua_tree_read (&new, after);
  if (old.nodes->len != new.nodes->len)
    return FALSE;
  for (guint i = 0; i < old.nodes->len; i++)
    if (ac_lua_node_at (&old, i)->kind == AC_LUA_NAME
        && ac_lua_node_at (&old, i)->value != ac_lua_node_at (&new, i)->value)
      return FALSE;
  return TRUE;
}

typedef struct
{
  AcDraft *draft;
  const AcSymbol *symbol;
  const char *name;
  GArray *edits;
} Renaming;

/* `places` are all in one lump. */
static gboolean
edit_lump (Renaming *self, const AcLocation *places, guint count, GError **error)
{
  AcList *list = places->list;
  g_autoptr (GBytes) text = ac_draft_dup_text (self->draft, list, places->index), after = NULL;
  const AcLanguage *language =
      list != NULL ? ac_language_find (list, places->index) : self->draft->language;
  gsize size;
  const char *data = ac_text_get_data (text, &size);

  for (guint i = 0; i < count; i++)
    {
      AcTextEdit edit = { places->index, places[i].span };

      if (edit.span.line > 0 && edit.span.end <= size && is_in_add_on (self->draft, places))
        edit.text = dup_respelt (self->symbol, self->name, data + edit.span.start,
                                 edit.span.end - edit.span.start);
      if (edit.text == NULL)
        return refuse (error, _ ("“%s” has the name in a way that cannot be changed from here"),
                       list != NULL ? list->entries[places->index]->name : self->symbol->name);
      g_array_append_val (self->edits, edit);
    }
  return language->number != AC_LANGUAGE_LUA
         || keeps_meaning (text, after = ac_text_edits_apply (self->edits, places->index, text))
         || refuse (error,
                    _ ("Another variable is called “%s” there, and one would hide the other"),
                    self->name);
}

static void
edit_clear (gpointer data)
{
  g_free (((AcTextEdit *) data)->text);
}

GArray *
ac_draft_rename (AcDraft *self, gsize at, const char *name, GError **error)
{
  g_autoptr (GArray) edits = g_array_new (FALSE, FALSE, sizeof (AcTextEdit));
  Renaming renaming = { self, ac_draft_find_symbol (self, at), name, edits };
  g_autoptr (GArray) places = NULL;
  AcSpan span;

  g_array_set_clear_func (edits, edit_clear);
  if (!ac_draft_can_rename (self, at, &span, error)
      || !(is_identifier (name)
           || refuse (
               error,
               _ ("“%s” cannot be a name. Use letters, digits and _, and no word of Lua’s own"),
               name))
      || (renaming.symbol->local == 0 && !check_free (self, renaming.symbol, name, error)))
    return NULL;

  places = ac_draft_find_uses (self, renaming.symbol, TRUE);
  for (guint first = 0, end = 0; first < places->len; first = end)
    {
      const AcLocation *place = ac_location_at (places, first);

      while (end < places->len && ac_location_at (places, end)->list == place->list
             && ac_location_at (places, end)->index == place->index)
        end++;
      if (!edit_lump (&renaming, place, end - first, error))
        return NULL;
    }
  return g_steal_pointer (&edits);
}

static gboolean
check_stored (AcDraft *self, GError **error)
{
  g_autoptr (GBytes) stored =
      self->list != NULL ? ac_blob_read (self->list->entries[self->index]->blob, NULL) : NULL;

  return (stored != NULL && g_bytes_equal (stored, self->text))
         || ac_fail (error, AC_ERROR_INVALID, _ ("The text has changed meanwhile"));
}

AcList *
ac_draft_dup_renamed (AcDraft *self, AcSpan *span, const char *name, guint *count, GError **error)
{
  gsize at = span->start;
  g_autoptr (GArray) edits =
      check_stored (self, error) ? ac_draft_rename (self, at, name, error) : NULL;
  g_autoptr (AcEdit) changes = edits != NULL ? ac_edit_new (self->list) : NULL;

  if (edits == NULL)
    return NULL;
  for (guint i = 0; i < edits->len; i++)
    {
      const AcTextEdit *edit = &g_array_index (edits, AcTextEdit, i);

      if (edit->index == self->index && edit->span.start < at)
        span->start += strlen (edit->text) - (edit->span.end - edit->span.start);
      else if (edit->index == self->index && edit->span.start == at)
        span->end = span->start + strlen (edit->text);
      if (i == 0 || edit->index != edit[-1].index)
        {
          g_autoptr (GBytes) before = ac_draft_dup_text (self, self->list, edit->index);
          g_autoptr (GBytes) after = ac_text_edits_apply (edits, edit->index, before);
          g_autoptr (AcBlob) blob = ac_blob_new (after);

          ac_edit_set_blob (changes, edit->index, blob);
        }
    }
  *count = edits->len;
  return ac_edit_finish (changes);
}

GBytes *
ac_text_edits_apply (GArray *edits, guint index, GBytes *text)
{
  gsize size, done = 0;
  const char *data = ac_text_get_data (text, &size);
  GString *result = g_string_sized_new (size);

  for (guint i = 0; i < edits->len; i++)
    {
      const AcTextEdit *edit = &g_array_index (edits, AcTextEdit, i);

      if (edit->index != index || edit->span.start < done || edit->span.end > size)
        continue;
      g_string_append_len (result, data + done, (gssize) (edit->span.start - done));
      g_string_append (result, edit->text);
      done = edit->span.end;
    }
  return g_string_free_to_bytes (g_string_append_len (result, data + done, (gssize) (size - done)));
}
