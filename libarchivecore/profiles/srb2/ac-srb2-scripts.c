#include "profiles/srb2/ac-srb2-scripts.h"

#include "game/ac-file-kinds.h"
#include "game/ac-sprite-name.h"
#include "model/ac-name.h"
#include "profiles/srb2/ac-word-finder.h"

#define LUA_FOLDER_LENGTH 4
#define LUA_BYTECODE_MARK 0x1B
#define SHORTEST_TAIL 3

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(AcLuaPath *const *) a)->path, (*(AcLuaPath *const *) b)->path);
}

static void
index_lua_folder (AcScripts *self, AcList *list, const AcCutName *names)
{
  for (guint i = 0; i < list->length; i++)
    if (names[i].place == AC_SECTION_LUA)
      {
        const char *path = list->entries[i]->name + LUA_FOLDER_LENGTH;
        gsize size = strlen (path) + 1;
        AcLuaPath *item = g_malloc (sizeof (AcLuaPath) + size);

        item->index = i;
        for (gsize at = 0; at < size; at++)
          item->path[at] = g_ascii_tolower (path[at]);
        g_ptr_array_add (self->lua_paths, item);
      }
  g_ptr_array_sort (self->lua_paths, compare_paths);
}

static gboolean
is_stray (const char *path, const AcFacts *facts)
{
  return ac_facts_is_picture (facts) || ac_facts_is_audio (facts) || ac_name_is_clutter (path)
         || ac_name_has_extension (path, "md") || ac_name_has_extension (path, "bak");
}

static gboolean
has_harmful_mark (const AcFacts *facts, gboolean is_lua)
{
  g_autoptr (GBytes) head = g_bytes_new_static (facts->head, MIN (facts->size, AC_FACTS_HEAD_SIZE));
  AcTextMark mark = ac_text_get_mark (head);

  /* In SOC the mark spoils only its own line. */
  if (mark == AC_TEXT_UTF8_MARK && !is_lua)
    return strchr ("\r\n#", facts->head[3]) == NULL;
  return mark != AC_TEXT_NO_MARK;
}

static AcScriptState
judge_script (const AcScripts *self, AcList *list, const AcScript *script, const AcFacts *facts)
{
  const AcCutName *name = &ac_names (list)->names[script->index];

  if (facts->size == 0 || facts->content == AC_CONTENT_UNREADABLE)
    return AC_SCRIPT_EMPTY;
  if (self->is_reserved_name (name->short_name))
    return AC_SCRIPT_RESERVED;
  if (script->reach == AC_REACH_STARTED && name->place != AC_SECTION_NONE
      && is_stray (list->entries[script->index]->name, facts))
    return AC_SCRIPT_STRAY;
  if (has_harmful_mark (facts, script->is_lua))
    return AC_SCRIPT_MARKED;
  return script->is_lua && facts->head[0] == LUA_BYTECODE_MARK ? AC_SCRIPT_COMPILED
                                                               : AC_SCRIPT_PARSED;
}

static void
add_script (AcScripts *self, AcList *list, AcScript script)
{
  g_autoptr (GBytes) bytes = NULL;
  AcBlob *blob;

  if (script.index == AC_NONE || self->live_of[script.index] != AC_NONE
      || ac_list_is_folder_entry (list, script.index))
    return;

  blob = list->entries[script.index]->blob;
  script.state = judge_script (self, list, &script, ac_facts_get (blob, &bytes));
  if (script.state == AC_SCRIPT_PARSED && script.is_lua)
    script.lua = ac_reader_get (&ac_lua_reader, blob, bytes);
  else if (script.state == AC_SCRIPT_PARSED)
    script.soc = ac_reader_get (&ac_soc_reader, blob, bytes);

  self->live_of[script.index] = self->live->len;
  g_array_append_val (self->live, script);
}

static void
start_scripts (AcScripts *self, AcList *list, AcSection section)
{
  const AcNames *names = ac_names (list);
  AcRange range = ac_list_has_folders (list) ? names->runs[section] : (AcRange){ 0, list->length };

  for (guint i = range.first; i < range.end; i++)
    if (names->names[i].place == section)
      add_script (self, list,
                  (AcScript){ i, section == AC_SECTION_LUA, AC_REACH_STARTED, AC_NONE });
}

/* NULL for a script of which the game runs nothing. */
static const AcLua *
valid_lua_at (const AcScripts *self, guint position)
{
  const AcLua *lua = ac_script_at (self, position)->lua;

  return lua != NULL && lua->error.message == NULL ? lua : NULL;
}

static void
follow_calls (AcScripts *self, AcList *list, guint position)
{
  const AcLua *lua = valid_lua_at (self, position);
  guint caller = ac_script_at (self, position)->index;

  if (lua == NULL)
    return;
  self->has_computed_call |= lua->has_computed_call;
  for (guint i = 0; i < lua->calls->len; i++)
    {
      guint target =
          ac_scripts_find_dofile (self, g_array_index (lua->calls, AcWord, i).text, NULL);

      add_script (self, list, (AcScript){ target, TRUE, AC_REACH_CALLED, caller });
    }
}

gboolean
ac_srb2_is_meant_as_lua (AcList *list, guint index)
{
  const AcEntry *entry = list->entries[index];
  const AcFacts *facts;

  if (ac_name_has_extension (entry->name, "lua"))
    return TRUE;
  if (ac_list_is_folder_entry (list, index))
    return FALSE;
  facts = ac_facts_get (entry->blob, NULL);
  return facts->size > 0 && facts->content == AC_CONTENT_OTHER && !is_stray (entry->name, facts)
         && (ac_name_has_prefix (ac_name_base (entry->name), "LUA_")
             || ((const AcLua *) ac_reader_get (&ac_lua_reader, entry->blob, NULL))->error.message
                    == NULL);
}

/* The names of the scripts that do not run yet; with `by_tail`, only the last word of each, such as
 * "misc" of 8-LUA_misc.lua. NULL if there are none. */
static AcWordFinder *
find_idle_scripts (AcScripts *self, AcList *list, gboolean by_tail)
{
  const AcCutName *names = ac_names (list)->names;
  AcWordFinder *finder = NULL;

  for (guint i = 0; i < self->lua_paths->len; i++)
    {
      guint index = ((AcLuaPath *) self->lua_paths->pdata[i])->index;
      const char *path = list->entries[index]->name, *name = path + names[index].long_start;
      guint length = names[index].long_length, start = by_tail ? length : 0;

      while (start > 0 && g_ascii_isalnum (name[start - 1]))
        start--;
      if (self->live_of[index] != AC_NONE || !ac_srb2_is_meant_as_lua (list, index)
          || (by_tail && (length - start < SHORTEST_TAIL || ac_name_is_parked (path))))
        continue;
      if (finder == NULL)
        finder = ac_word_finder_new ();
      ac_word_finder_add (finder, name + start, length - start, index);
    }
  return finder;
}

static void
follow_strings (AcScripts *self, AcList *list, guint position, AcWordFinder *idle)
{
  const AcLua *lua = valid_lua_at (self, position);
  guint caller = ac_script_at (self, position)->index;
  g_autoptr (GArray) named = ac_selection_new ();

  for (guint i = 0; lua != NULL && i < lua->strings->len; i++)
    {
      const AcWord *string = &g_array_index (lua->strings, AcWord, i);

      ac_word_finder_search (idle, string->text, g_array_set_size (named, 0));
      for (guint n = 0; n < named->len; n++)
        add_script (self, list,
                    (AcScript){ ac_selection_at (named, n), TRUE, AC_REACH_NAMED, caller,
                                string->span.start });
    }
}

/* `live` grows as it is walked. Certain calls go first, so that a guess never takes their credit.
 */
static void
follow_lua (AcScripts *self, AcList *list)
{
  g_autoptr (AcWordFinder) idle = NULL;
  g_autoptr (AcWordFinder) tails = NULL;
  guint followed = 0;

  for (; followed < self->live->len; followed++)
    follow_calls (self, list, followed);
  if (self->has_computed_call)
    {
      idle = find_idle_scripts (self, list, FALSE);
      tails = find_idle_scripts (self, list, TRUE);
    }

  for (guint searched = 0; idle != NULL && searched < self->live->len; searched++)
    {
      const AcLua *lua = valid_lua_at (self, searched);

      follow_strings (self, list, searched, idle);
      /* The script that builds the paths may hold no more of them than that. */
      if (tails != NULL && lua != NULL && lua->has_computed_call)
        follow_strings (self, list, searched, tails);
      for (; followed < self->live->len; followed++)
        follow_calls (self, list, followed);
    }
}

static void
declare (AcScripts *self, GArray *words)
{
  for (guint i = 0; i < words->len; i++)
    {
      char *name = g_ascii_strup (g_array_index (words, AcWord, i).text, -1);

      /* The game keeps four characters of these. */
      if (g_str_has_prefix (name, "SPR2_") && strlen (name) > 9)
        name[9] = '\0';
      g_hash_table_add (self->declared, name);
    }
}

static void
note_map_socs (AcScripts *self, const AcSoc *soc)
{
  for (guint i = 0; i < soc->fields->len; i++)
    {
      const AcSocField *field = &g_array_index (soc->fields, AcSocField, i);
      char name[9];

      if (!g_str_equal (field->key, "RUNSOC") && !g_str_equal (field->key, "SCRIPTNAME"))
        continue;
      ac_name_to_upper (field->value, name);
      g_hash_table_add (self->map_socs, g_strdup (name));
    }
}

static void
gather_declarations (AcScripts *self)
{
  for (guint i = 0; i < self->live->len; i++)
    {
      const AcSoc *soc = ac_script_at (self, i)->soc;
      const AcLua *lua = valid_lua_at (self, i);

      if (lua != NULL)
        declare (self, lua->freeslots);
      if (soc != NULL)
        {
          declare (self, soc->freeslots);
          note_map_socs (self, soc);
        }
    }
}

static guint
find_init (AcList *list)
{
  for (guint i = 0; i < list->length; i++)
    if (g_ascii_tolower (list->entries[i]->name[0]) == 'i'
        && ac_name_has_prefix (list->entries[i]->name, "init.lua"))
      return i;
  return AC_NONE;
}

static AcScripts *
scripts_new (AcList *list, gboolean (*is_reserved_name) (const char *))
{
  AcScripts *self = g_new0 (AcScripts, 1);

  self->is_reserved_name = is_reserved_name;
  self->init = AC_NONE;
  self->live = g_array_new (FALSE, FALSE, sizeof (AcScript));
  self->live_of = g_new (guint, list->length);
  for (guint i = 0; i < list->length; i++)
    self->live_of[i] = AC_NONE;
  self->declared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->map_socs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->lua_paths = g_ptr_array_new_with_free_func (g_free);
  return self;
}

AcScripts *
ac_srb2_scripts_new_without_lua (AcList *list)
{
  AcScripts *self = scripts_new (list, ac_name_is_reserved);

  start_scripts (self, list, AC_SECTION_SOC);
  return self;
}

AcScripts *
ac_srb2_scripts_new (AcList *list, gboolean has_dofile, gboolean (*is_reserved_name) (const char *))
{
  AcScripts *self = scripts_new (list, is_reserved_name);

  if (has_dofile && ac_list_has_folders (list))
    self->init = find_init (list);
  if (ac_list_has_folders (list))
    index_lua_folder (self, list, ac_names (list)->names);

  if (self->init != AC_NONE)
    add_script (self, list, (AcScript){ self->init, TRUE, AC_REACH_STARTED, AC_NONE });
  else
    start_scripts (self, list, AC_SECTION_LUA);
  self->n_started_lua = self->live->len;
  if (has_dofile)
    follow_lua (self, list);
  self->first_soc = self->live->len;
  start_scripts (self, list, AC_SECTION_SOC);
  gather_declarations (self);
  return self;
}

void
ac_srb2_scripts_free (gpointer data)
{
  AcScripts *self = data;

  g_array_unref (self->live);
  g_free (self->live_of);
  g_hash_table_unref (self->declared);
  g_hash_table_unref (self->map_socs);
  g_ptr_array_unref (self->lua_paths);
  g_free (self);
}

static gpointer
srb2_scripts_new (AcList *list)
{
  return ac_srb2_scripts_new (list, TRUE, ac_name_is_reserved);
}

const AcScripts *
ac_srb2_scripts (AcList *list)
{
  return ac_list_get_memo (list, srb2_scripts_new, ac_srb2_scripts_free);
}
