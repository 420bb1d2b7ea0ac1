/* Lua and SOC. */
#include "profiles/srb2/rules/ac-srb2-rules.h"

static void
add_marked (AcSrb2Check *self, const AcScript *script)
{
  const char *message = _ (
      "This script is saved as UTF-16, which the game cannot read. Save it as UTF-8 without a byte-order mark.");
  AcFinding *finding;

  if (self->facts[script->index]->head[0] == 0xEF)
    message =
        script->is_lua
            ? _ (
                "This script starts with an invisible byte-order mark, so the game runs none of it. Save it as UTF-8 without the mark.")
            : _ (
                "This script starts with an invisible byte-order mark, so the game skips its first block. Save it as UTF-8 without the mark.");

  finding = ac_check_add (self->run, AC_RULE_SCRIPT_ENCODING, script->index, "%s", message);
  finding->span.line = 1;
  ac_srb2_offer_plain_text (self, finding);
}

static gboolean
fix_line_ends (AcFix *fix, const AcFinding *finding, GError **error)
{
  GString *text = ac_fix_read_text (fix, finding->index, error);

  if (text == NULL)
    return FALSE;
  for (gsize i = 0; i < text->len; i++)
    if (text->str[i] == '\r')
      text->str[i] = '\n';
  ac_fix_set_text (fix, finding->index, text);
  return TRUE;
}

void
ac_srb2_expect_lines (AcSrb2Check *self, guint index)
{
  if (self->facts[index]->has_only_cr)
    ac_check_add (
        self->run, AC_RULE_CR_LINE_ENDS, index,
        _ ("The lines of this text end in CR alone, so the game reads it as one line and misses most of it. Save it with LF or CRLF line ends."))
        ->fix = fix_line_ends;
}

/* Returns whether the call loads something other than was meant. */
static gboolean
check_call (AcSrb2Check *self, guint caller, const AcWord *call)
{
  guint meant, found = ac_scripts_find_dofile (self->scripts, call->text, &meant);
  gboolean is_wrong =
      found != AC_NONE
      && (ac_list_is_folder_entry (self->list, found) || (meant != AC_NONE && meant != found));
  AcFinding *finding;

  if (found != AC_NONE && !is_wrong)
    return FALSE;

  if (is_wrong)
    finding = ac_check_add (
        self->run, AC_RULE_DOFILE_WRONG_MATCH, caller,
        _ ("“%s” loads %s, because the game takes the first entry whose path starts that way. Write the whole file name, or rename that entry."),
        ac_check_show (self->run, call->text), ac_check_show_path (self->run, found));
  else if (!self->is_pk3)
    finding = ac_check_add (
        self->run, AC_RULE_DOFILE_MISSING, caller,
        _ ("The script stops here with an error: dofile and loadfile work only in a PK3. Remove the call, or make this add-on a PK3."));
  else
    finding = ac_check_add (
        self->run, AC_RULE_DOFILE_MISSING, caller,
        _ ("The script stops here with an error, because there is no Lua/%s. Write the path from inside Lua/, with / between folders and no “..”."),
        ac_check_show (self->run, call->text));
  finding->span = call->span;
  return is_wrong;
}

/* Kart remembers GameData from one lump to the next. */
static guint
find_game_data (AcSrb2Check *self)
{
  for (guint i = 0; self->is_kart && i < self->scripts->live->len; i++)
    {
      const AcScript *script = ac_script_at (self->scripts, i);

      for (guint f = 0; script->soc != NULL && f < script->soc->fields->len; f++)
        if (g_str_equal (g_array_index (script->soc->fields, AcSocField, f).key, "GAMEDATA"))
          return script->index;
    }
  return AC_NONE;
}

static void
check_soc (AcSrb2Check *self, const AcScript *script)
{
  if (ac_names_find (self->list, "COLORMAP", 0) != AC_NONE
      && ac_names_find (self->list, "TRANS10", 0) != AC_NONE)
    return; /* one of the game's own main files */

  for (guint i = 0; i < script->soc->blocks->len; i++)
    {
      const AcSocBlock *block = &g_array_index (script->soc->blocks, AcSocBlock, i);

      if (!block->needs_game_data)
        continue;
      ac_check_add (
          self->run, AC_RULE_SOC_NEEDS_GAMEDATA, script->index,
          _ ("The game skips this %s block, and any like it. Put a MainCfg block that sets GameData before it, in this same file."),
          ac_check_show (self->run, block->header))
          ->span = block->span;
      return;
    }
}

/* Returns whether it is unclear what else the script was meant to load. */
static gboolean
check_live_script (AcSrb2Check *self, const AcScript *script, guint game_data)
{
  gboolean is_unclear = FALSE;

  switch (script->state)
    {
    case AC_SCRIPT_STRAY:
      ac_check_add (
          self->run, AC_RULE_STRAY_IN_SCRIPT_FOLDER, script->index,
          _ ("The game runs this file as %s, whatever it is, and prints errors. Move it elsewhere, or delete it."),
          script->is_lua ? "Lua" : "SOC")
          ->fix = ac_name_is_clutter (ac_srb2_path (self, script->index)) ? ac_fix_delete : NULL;
      return FALSE;
    case AC_SCRIPT_MARKED:
      add_marked (self, script);
      return script->is_lua;
    case AC_SCRIPT_COMPILED:
      ac_check_add (
          self->run, AC_RULE_SCRIPT_ENCODING, script->index,
          _ ("This is compiled Lua, which the game refuses to run. Use the script’s source text."));
      return TRUE;
    case AC_SCRIPT_PARSED:
      break;
    default:
      return script->is_lua && self->facts[script->index]->size > 0;
    }

  if (script->soc != NULL)
    {
      ac_srb2_expect_lines (self, script->index);
      if (script->index <= game_data)
        check_soc (self, script);
      return FALSE;
    }
  if (ac_check_add_text_error (self->run, AC_RULE_LUA_SYNTAX, script->index, &script->lua->error,
                               _ ("The game runs none of this script.")))
    return TRUE;
  for (guint i = 0; i < script->lua->calls->len; i++)
    is_unclear |= check_call (self, script->index, &g_array_index (script->lua->calls, AcWord, i));
  return is_unclear;
}

static guint
find_path (AcSrb2Check *self, const char *path)
{
  for (guint i = 0; i < self->list->length; i++)
    if (g_ascii_strcasecmp (ac_srb2_path (self, i), path) == 0)
      return i;
  return AC_NONE;
}

static gboolean
check_init (AcSrb2Check *self)
{
  const char *path = ac_srb2_path (self, self->scripts->init);

  if (g_ascii_strcasecmp (path, "init.lua") == 0
      || (g_ascii_strcasecmp (path, "init.lua.txt") == 0
          && find_path (self, "init.lua") == AC_NONE))
    return FALSE;

  ac_check_add (
      self->run, AC_RULE_INIT_WRONG_MATCH, self->scripts->init,
      _ ("The game runs this as init.lua, and starts no other Lua, because it is the first entry whose name starts that way. Rename or delete it."));
  return TRUE;
}

static gboolean
fix_init_to_root (AcFix *fix, const AcFinding *finding, GError **error)
{
  const AcNames *names = ac_names (fix->list);
  guint position = names->runs[AC_SECTION_LUA].first;

  if (position > 0 && names->names[position - 1].area == AC_SECTION_LUA)
    position--;
  ac_edit_move (fix->edit, finding->index, position);
  ac_edit_rename (fix->edit, finding->index, "init.lua");
  return TRUE;
}

static void
check_misplaced_init (AcSrb2Check *self)
{
  guint index = find_path (self, "Lua/init.lua");
  const AcLua *lua = index != AC_NONE ? ac_srb2_read (self, &ac_lua_reader, index) : NULL;
  AcFinding *finding;

  if (lua == NULL || lua->error.message != NULL
      || (lua->calls->len == 0 && !lua->has_computed_call))
    return;

  finding = ac_check_add (
      self->run, AC_RULE_INIT_MISPLACED, index,
      _ ("Inside Lua/, init.lua is an ordinary script, so the scripts that it loads run twice. Move it to the top of the PK3."));
  finding->span =
      lua->calls->len > 0 ? g_array_index (lua->calls, AcWord, 0).span : lua->computed_call;
  finding->fix = fix_init_to_root;
}

static void
check_unreferenced (AcSrb2Check *self)
{
  for (guint i = 0; i < self->list->length; i++)
    {
      const char *path = ac_srb2_path (self, i);

      if (self->names[i].area == AC_SECTION_LUA && self->scripts->live_of[i] == AC_NONE
          && ac_name_has_extension (path, "lua") && !ac_name_is_clutter (path)
          && !ac_name_is_parked (path))
        ac_check_add (
            self->run, AC_RULE_LUA_UNREFERENCED, i,
            _ ("This script never runs: with an init.lua, the game runs only what that loads. Add dofile(\"%s\") to it."),
            ac_check_show (self->run, strchr (path, '/') + 1));
    }
}

/* The folder that a file outside the script folders belongs in, by its name. */
static AcSection
find_script_area (AcSrb2Check *self, guint index)
{
  const AcCutName *name = &self->names[index];
  const char *extension = ac_srb2_path (self, index) + name->long_start + name->long_length;
  AcCutName in_wad;

  if (name->area == AC_SECTION_LUA || name->area == AC_SECTION_SOC
      || ac_facts_is_picture (self->facts[index]) || ac_facts_is_audio (self->facts[index]))
    return AC_SECTION_NONE;
  if (g_ascii_strcasecmp (extension, ".lua") == 0)
    return AC_SECTION_LUA;
  if (g_ascii_strcasecmp (extension, ".soc") == 0)
    return AC_SECTION_SOC;
  ac_names_cut (name->short_name, FALSE, &in_wad);
  return in_wad.area;
}

static gboolean
fix_script_folder (AcFix *fix, const AcFinding *finding, GError **error)
{
  g_autofree char *key = g_ascii_strdown (ac_name_base (finding->path), -1);

  if (ac_fix_claim (fix, key))
    ac_srb2_move_into (fix, finding->index, finding->detail, NULL);
  return TRUE;
}

static GHashTable *
dup_script_file_names (AcSrb2Check *self)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->list->length; i++)
    if (self->names[i].area == AC_SECTION_LUA || self->names[i].area == AC_SECTION_SOC)
      g_hash_table_add (names, g_ascii_strdown (ac_name_base (ac_srb2_path (self, i)), -1));
  return names;
}

static gboolean
has_other_use (AcSrb2Check *self, guint index)
{
  const char *path = ac_srb2_path (self, index), *short_name = self->names[index].short_name;

  return index == self->scripts->init
         || (!self->is_kart && g_ascii_strcasecmp (path, "init.lua") == 0)
         || ac_name_is_clutter (path) || ac_name_is_parked (path)
         || ac_name_is_definition (short_name)
         || g_hash_table_contains (self->scripts->map_socs, short_name);
}

static gboolean
loads_scripts (AcSrb2Check *self, guint index)
{
  const AcLua *lua = ac_srb2_read (self, &ac_lua_reader, index);

  return lua != NULL && (lua->calls->len > 0 || lua->has_computed_call);
}

static void
check_outside (AcSrb2Check *self)
{
  g_autoptr (GHashTable) inside = NULL;

  for (guint i = 0; i < self->list->length; i++)
    {
      AcSection area = find_script_area (self, i);
      g_autofree char *base = NULL;
      AcFinding *finding;

      if (area == AC_SECTION_NONE || has_other_use (self, i))
        continue;
      if (inside == NULL)
        inside = dup_script_file_names (self);
      base = g_ascii_strdown (ac_name_base (ac_srb2_path (self, i)), -1);
      if (g_hash_table_contains (inside, base))
        continue;

      finding = ac_check_add (
          self->run, AC_RULE_SCRIPT_OUTSIDE_FOLDER, i,
          _ ("The game never runs this script, because it is not in %s. Move it there."),
          ac_section_get_folder (area));
      /* Kart cannot run a script that loads the others. */
      if (self->is_kart && area == AC_SECTION_LUA && loads_scripts (self, i))
        continue;
      finding->fix = fix_script_folder;
      finding->detail = area;
    }
}

void
ac_srb2_check_scripts (AcSrb2Check *self)
{
  const AcScripts *scripts = self->scripts;
  gboolean is_unclear = scripts->has_computed_call;
  guint game_data = find_game_data (self);

  for (guint i = 0; i < scripts->live->len; i++)
    is_unclear |= check_live_script (self, ac_script_at (scripts, i), game_data);
  if (!self->is_pk3)
    return;

  if (scripts->init == AC_NONE)
    check_misplaced_init (self);
  else if (!check_init (self) && !is_unclear)
    check_unreferenced (self);
  if (!self->is_wrapped)
    check_outside (self);
}
