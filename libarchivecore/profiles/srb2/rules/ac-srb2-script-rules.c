/* Lua and SOC. */
#include "profiles/srb2/rules/ac-srb2-rules.h"

static const AcRule rule_script_outside_folder = AC_RULE (
    "script-outside-folder", ERROR, SCRIPTS + 10, N_ ("Script outside its folder"), N_ ("Move"),
    "A Lua or SOC file lies outside `Lua/` and `SOC/`, and nothing names it.");
static const AcRule rule_stray_in_script_folder = AC_RULE (
    "stray-in-script-folder", WARNING, SCRIPTS + 20, N_ ("Stray file run as a script"),
    N_ ("Delete"),
    "A hidden file, picture, sound, `.md` or `.bak` file is among the scripts that the game "
    "starts. Only clutter such as `.DS_Store` is deleted.");
const AcRule ac_rule_script_encoding = AC_RULE (
    "script-encoding", ERROR, SCRIPTS + 30, N_ ("Script in the wrong encoding"),
    N_ ("Convert to UTF-8"),
    "A script or definition lump is UTF-16 or compiled, or starts with a byte-order mark that does "
    "harm.");
static const AcRule rule_cr_line_ends = AC_RULE (
    "cr-line-ends", ERROR, SCRIPTS + 40, N_ ("Line ends that the game ignores"),
    N_ ("Convert Line Ends"),
    "A SOC, ANIMDEFS or commented TEXTURES lump ends its lines with CR alone, so the game reads it as one line.");
static const AcRule rule_lua_syntax =
    AC_RULE ("lua-syntax", ERROR, SCRIPTS + 60, N_ ("Lua syntax error"), NULL,
             "A script that the game runs is not valid in its Lua dialect.");
static const AcRule rule_init_wrong_match =
    AC_RULE ("init-wrong-match", ERROR, SCRIPTS + 80, N_ ("Wrong file run as init.lua"), NULL,
             "A file such as `init.lua.bak` is run in place of `init.lua`.");
static const AcRule rule_init_misplaced = AC_RULE (
    "init-misplaced", WARNING, SCRIPTS + 90, N_ ("init.lua inside Lua/"), N_ ("Move to Root"),
    "`Lua/init.lua` loads other scripts, which the game also runs by itself.");
static const AcRule rule_dofile_missing =
    AC_RULE ("dofile-missing", ERROR, SCRIPTS + 100, N_ ("dofile finds no script"), NULL,
             "`dofile` or `loadfile` names a file that is not in `Lua/`, or is called from a WAD.");
static const AcRule rule_dofile_wrong_match =
    AC_RULE ("dofile-wrong-match", ERROR, SCRIPTS + 110, N_ ("dofile finds the wrong entry"), NULL,
             "A folder or a longer name that starts with the same path comes first.");
static const AcRule rule_lua_unreferenced =
    AC_RULE ("lua-unreferenced", WARNING, SCRIPTS + 120, N_ ("Script that never runs"), NULL,
             "There is an `init.lua`, and no script loads this file.");
static const AcRule rule_soc_needs_gamedata =
    AC_RULE ("soc-needs-gamedata", ERROR, SCRIPTS + 130, N_ ("SOC block needs GameData"), NULL,
             "An `Emblem`, `ExtraEmblem`, `Unlockable`, `ConditionSet` or `Clear` block has no "
             "`GameData` before it in the same lump.");

const AcRule *const ac_srb2_script_rules[] = { &rule_script_outside_folder,
                                               &rule_stray_in_script_folder,
                                               &ac_rule_script_encoding,
                                               &rule_cr_line_ends,
                                               &rule_lua_syntax,
                                               &rule_init_wrong_match,
                                               &rule_init_misplaced,
                                               &rule_dofile_missing,
                                               &rule_dofile_wrong_match,
                                               &rule_lua_unreferenced,
                                               &rule_soc_needs_gamedata,
                                               NULL };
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

  finding = ac_check_add (self->run, &ac_rule_script_encoding, script->index, "%s", message);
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
        self->run, &rule_cr_line_ends, index,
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
        self->run, &rule_dofile_wrong_match, caller,
        _ ("“%s” loads %s, because the game takes the first entry whose path starts that way. Write the whole file name, or rename that entry."),
        ac_check_show (self->run, call->text), ac_check_show_path (self->run, found));
  else if (!self->is_pk3)
    finding = ac_check_add (
        self->run, &rule_dofile_missing, caller,
        _ ("The script stops here with an error: dofile and loadfile work only in a PK3. Remove the call, or make this add-on a PK3."));
  else
    finding = ac_check_add (
        self->run, &rule_dofile_missing, caller,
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

      if (!block->needs_game_data || self->open_blocks & 1U << block->kind)
        continue;
      ac_check_add (
          self->run, &rule_soc_needs_gamedata, script->index,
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
          self->run, &rule_stray_in_script_folder, script->index,
          _ ("The game runs this file as %s, whatever it is, and prints errors. Move it elsewhere, or delete it."),
          script->is_lua ? "Lua" : "SOC")
          ->fix = ac_name_is_clutter (ac_srb2_path (self, script->index)) ? ac_fix_delete : NULL;
      return FALSE;
    case AC_SCRIPT_MARKED:
      add_marked (self, script);
      return script->is_lua;
    case AC_SCRIPT_COMPILED:
      ac_check_add (
          self->run, &ac_rule_script_encoding, script->index,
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
  if (ac_check_add_text_error (self->run, &rule_lua_syntax, script->index, &script->lua->error,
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
      self->run, &rule_init_wrong_match, self->scripts->init,
      _ ("The game runs this as init.lua, and starts no other Lua, because it is the first entry whose name starts that way. Rename or delete it."));
  return TRUE;
}

static gboolean
fix_init_to_root (AcFix *fix, const AcFinding *finding, GError **error)
{
  const AcNames *names = ac_names (fix->list);
  guint position = names->runs[AC_SECTION_LUA].first;

  if (position > 0 && names->names[position - 1].place == AC_SECTION_LUA)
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
      self->run, &rule_init_misplaced, index,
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

      if (self->names[i].place == AC_SECTION_LUA && self->scripts->live_of[i] == AC_NONE
          && ac_name_has_extension (path, "lua") && !ac_name_is_clutter (path)
          && !ac_name_is_parked (path))
        ac_check_add (
            self->run, &rule_lua_unreferenced, i,
            _ ("This script never runs: with an init.lua, the game runs only what that loads. Add dofile(\"%s\") to it."),
            ac_check_show (self->run, strchr (path, '/') + 1));
    }
}

/* The folder that a file outside the script folders belongs in, by its name. */
static AcSection
find_script_section (AcSrb2Check *self, guint index)
{
  const AcCutName *name = &self->names[index];
  const char *extension = ac_srb2_path (self, index) + name->long_start + name->long_length;
  AcCutName in_wad;

  if (name->place == AC_SECTION_LUA || name->place == AC_SECTION_SOC
      || ac_facts_is_picture (self->facts[index]) || ac_facts_is_audio (self->facts[index]))
    return AC_SECTION_NONE;
  if (g_ascii_strcasecmp (extension, ".lua") == 0)
    return AC_SECTION_LUA;
  if (g_ascii_strcasecmp (extension, ".soc") == 0)
    return AC_SECTION_SOC;
  ac_names_cut (name->short_name, FALSE, &in_wad);
  return in_wad.place;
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
    if (self->names[i].place == AC_SECTION_LUA || self->names[i].place == AC_SECTION_SOC)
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
      AcSection section = find_script_section (self, i);
      g_autofree char *base = NULL;
      AcFinding *finding;

      if (section == AC_SECTION_NONE || has_other_use (self, i))
        continue;
      if (inside == NULL)
        inside = dup_script_file_names (self);
      base = g_ascii_strdown (ac_name_base (ac_srb2_path (self, i)), -1);
      if (g_hash_table_contains (inside, base))
        continue;

      finding = ac_check_add (
          self->run, &rule_script_outside_folder, i,
          _ ("The game never runs this script, because it is not in %s. Move it there."),
          ac_section_get_folder (section));
      /* Kart cannot run a script that loads the others. */
      if (self->is_kart && section == AC_SECTION_LUA && loads_scripts (self, i))
        continue;
      finding->fix = fix_script_folder;
      finding->detail = section;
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
