#include "index/ac-symbols.h"

#include "game/ac-language.h"
#include "game/ac-layout.h"
#include "index/ac-scripts.h"
#include "model/ac-name.h"

#define SOUND_PREFIX "sfx_"

/* Takes over `name`. */
static void
add (AcSymbols *self, char *name, AcSymbolKind kind, guint index, guint line)
{
  g_autofree char *owned = name;
  g_autofree char *key = kind <= AC_SYMBOL_FREESLOT ? g_ascii_strup (name, -1) : NULL;
  AcSymbol symbol = { NULL, kind, index, line };

  if (!g_utf8_validate (owned, -1, NULL)
      || (key != NULL && g_hash_table_contains (self->constants, key)))
    return;

  symbol.name = g_string_chunk_insert (self->pool, name);
  g_array_append_val (self->symbols, symbol);
  if (key != NULL)
    g_hash_table_insert (self->constants, g_string_chunk_insert (self->pool, key),
                         GUINT_TO_POINTER (self->symbols->len));
}

static char *
dup_sound_name (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return g_strconcat (SOUND_PREFIX, lower, NULL);
}

static void
add_sprites (AcSymbols *self, AcList *list)
{
  const AcLayout *layout = ac_layout (list);

  for (guint i = 0; i < layout->sets->len; i++)
    {
      const AcSpriteSet *set = ac_layout_set_at (layout, i);

      if (set->lumps->len > 0)
        add (self, g_strconcat (set->kind == AC_SET_SKIN ? "SPR2_" : "SPR_", set->name, NULL),
             AC_SYMBOL_SPRITE, ac_selection_at (set->lumps, 0), 0);
    }
}

static void
add_lump (AcSymbols *self, AcList *list, guint index)
{
  const AcCutName *cut = &ac_names (list)->names[index];
  const char *path = list->entries[index]->name;
  const char *name = cut->short_name;

  if (cut->place == AC_SECTION_LUA && ac_list_has_folders (list))
    add (self, g_strdup (path + strlen (ac_section_get_folder (AC_SECTION_LUA))), AC_SYMBOL_SCRIPT,
         index, 0);
  else if (cut->place == AC_SECTION_PATCHES || cut->place == AC_SECTION_TEXTURES
           || cut->place == AC_SECTION_FLATS)
    add (self, g_strdup (name), AC_SYMBOL_PICTURE, index, 0);
  else if (ac_name_has_prefix (path, "Graphics/"))
    add (self, g_strndup (path + cut->long_start, cut->long_length), AC_SYMBOL_PICTURE, index, 0);
  else if (cut->place == AC_SECTION_NONE && g_str_has_prefix (name, "DS"))
    add (self, dup_sound_name (name + 2), AC_SYMBOL_SOUND, index, 0);
  else if (g_str_has_prefix (name, "O_") || g_str_has_prefix (name, "D_"))
    add (self, g_strdup (name + 2), AC_SYMBOL_MUSIC, index, 0);
}

static void
add_freeslot (AcSymbols *self, AcList *list, const AcWord *slot, guint script)
{
  g_autofree char *upper = g_ascii_strup (slot->text, -1);
  const char *bar = strchr (upper, '_');
  guint sound;

  if (bar == NULL || bar[1] == '\0')
    return;
  if (!ac_name_has_prefix (upper, SOUND_PREFIX))
    {
      add (self, g_strdup (upper), AC_SYMBOL_FREESLOT, script, slot->span.line);
      return;
    }

  /* A sound's lump may also go without its DS. */
  sound = ac_names_find (list, bar + 1, 0);
  if (sound != AC_NONE)
    add (self, dup_sound_name (bar + 1), AC_SYMBOL_SOUND, sound, 0);
  else
    add (self, dup_sound_name (bar + 1), AC_SYMBOL_FREESLOT, script, slot->span.line);
}

/* Scripts that nothing loads yet count too: the user may be about to load them. */
static void
add_freeslots (AcSymbols *self, AcList *list, guint index)
{
  AcLanguageId language = ac_language_find (list, index)->number;
  AcBlob *blob = list->entries[index]->blob;
  GArray *slots = NULL;

  if (language == AC_LANGUAGE_LUA)
    slots = ((const AcLua *) ac_reader_get (&ac_lua_reader, blob, NULL))->freeslots;
  else if (language == AC_LANGUAGE_SOC)
    slots = ((const AcSoc *) ac_reader_get (&ac_soc_reader, blob, NULL))->freeslots;

  for (guint i = 0; slots != NULL && i < slots->len; i++)
    add_freeslot (self, list, &g_array_index (slots, AcWord, i), index);
}

static gpointer
symbols_new (AcList *list)
{
  AcSymbols *self = g_new0 (AcSymbols, 1);

  self->symbols = g_array_new (FALSE, FALSE, sizeof (AcSymbol));
  self->constants = g_hash_table_new (g_str_hash, g_str_equal);
  self->pool = g_string_chunk_new (4096);

  /* Lumps come first, so that a name leads to its lump rather than to its declaration. */
  add_sprites (self, list);
  for (guint i = 0; i < list->length; i++)
    if (!ac_list_is_folder_entry (list, i))
      add_lump (self, list, i);
  for (guint i = 0; i < list->length; i++)
    add_freeslots (self, list, i);
  return self;
}

static void
symbols_free (gpointer data)
{
  AcSymbols *self = data;

  g_array_unref (self->symbols);
  g_hash_table_unref (self->constants);
  g_string_chunk_free (self->pool);
  g_free (self);
}

const AcSymbols *
ac_symbols (AcList *list)
{
  return ac_list_get_memo (list, symbols_new, symbols_free);
}

const AcSymbol *
ac_symbols_find_constant (const AcSymbols *self, const char *name)
{
  g_autofree char *key = g_ascii_strup (name, -1);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->constants, key));

  return number > 0 ? &g_array_index (self->symbols, AcSymbol, number - 1) : NULL;
}
