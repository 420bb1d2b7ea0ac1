/* How a PK3's folders are laid out. */
#include "game/ac-sections.h"
#include "profiles/srb2/rules/ac-srb2-rules.h"

static const AcRule rule_wrapped_in_folder = AC_RULE (
    "wrapped-in-folder", ERROR, PLACES + 40, N_ ("Add-on wrapped in a folder"), N_ ("Unwrap"),
    "All but notes lies in a folder, which hides `Lua/`, `Sprites/` and the rest.");
static const AcRule rule_folder_split = AC_RULE (
    "folder-split", ERROR, PLACES + 50, N_ ("Folder in several pieces"), N_ ("Regroup"),
    "Other entries come between the files of `Lua/`, `SOC/`, `Sprites/`, `LongSprites/` or "
    "`Maps/`; in Kart `Lua/`, `SOC/`, `Sprites/`, `Textures/` or `Flats/`; in Ring Racers those and `Maps/`. The game reads only the first piece.");
static const AcRule rule_nested_archive =
    AC_RULE ("nested-archive", ERROR, PLACES + 90, N_ ("Archive inside the PK3"), NULL,
             "A PK3, or a WAD that is not a map, lies inside the PK3.");

const AcRule *const ac_srb2_folder_rules[] = { &rule_wrapped_in_folder, &rule_folder_split,
                                               &rule_nested_archive, NULL };
/* The length of the fewest folders that hide the path from the game, or 0 if there are none. */
static gsize
measure_wrapper (const char *path)
{
  for (const char *rest = path; (rest = strchr (rest, '/')) != NULL;)
    {
      AcCutName cut;

      ac_names_cut (++rest, TRUE, &cut);
      if (ac_srb2_is_loaded_by_place (cut.place) || g_ascii_strcasecmp (rest, "init.lua") == 0)
        return rest - path;
    }
  return 0;
}

static gboolean
fix_unwrap (AcFix *fix, const AcFinding *finding, GError **error)
{
  const char *inside = fix->list->entries[finding->detail]->name;
  g_autofree char *top = g_strndup (inside, measure_wrapper (inside));

  for (guint i = 0; i < fix->list->length; i++)
    {
      const char *path = fix->list->entries[i]->name;
      const char *rest = ac_name_has_prefix (path, top) ? path + strlen (top) : NULL;

      if (ac_list_is_folder_entry (fix->list, i) && ac_name_has_prefix (top, path))
        ac_edit_remove (fix->edit, i);
      /* Notes, clutter and parked files may lie both inside and outside. */
      else if (rest != NULL
               && (ac_list_find_name (fix->list, rest) == AC_NONE || ac_name_has_prefix (rest, top)
                   || ac_list_is_folder_entry (fix->list, i)))
        ac_edit_rename (fix->edit, i, rest);
    }
  return TRUE;
}

static gboolean
is_set_aside (AcSrb2Check *self, guint index)
{
  const char *path = ac_srb2_path (self, index);

  return ac_list_is_folder_entry (self->list, index) || ac_name_is_clutter (path)
         || ac_name_is_parked (path);
}

/* As measure_wrapper(), but 0 for a file that the game would not load even then. */
static gsize
measure_loss (AcSrb2Check *self, guint index)
{
  const char *path = ac_srb2_path (self, index);
  gsize length = measure_wrapper (path);

  if (length == 0 || ac_srb2_is_skin_sprite (self, index)
      || (self->is_kart && ac_run_skin_holds (self->list, index))
      || ac_srb2_lump_is_note (self, index))
    return 0;
  /* Graphics/Maps/ is an author's own way to sort pictures. */
  return ac_section_of_path (path) != AC_SECTION_NONE
                 && self->facts[index]->content != AC_CONTENT_OTHER
             ? 0
             : length;
}

/* As opposed to a README, a licence or a screenshot. */
static gboolean
is_for_the_game (AcSrb2Check *self, guint index)
{
  const char *path = ac_srb2_path (self, index), *name = self->names[index].short_name;

  if (ac_name_is_definition (name))
    return TRUE;
  return !ac_srb2_lump_is_note (self, index)
         && (ac_section_of_path (path) != AC_SECTION_NONE || measure_wrapper (path) > 0
             || ac_name_has_extension (path, "lua") || ac_name_has_extension (path, "soc")
             || ac_srb2_is_skin_sprite (self, index)
             || (ac_name_is_audio (name) && ac_facts_is_audio (self->facts[index])));
}

static void
check_wrapped (AcSrb2Check *self)
{
  g_autofree char *top = NULL;
  guint witness = AC_NONE;
  gsize least = G_MAXSIZE;
  AcFinding *finding;

  for (guint i = 0; i < self->list->length; i++)
    {
      gsize length;

      if (is_set_aside (self, i))
        continue;
      if (ac_srb2_is_loaded_by_place (self->names[i].place))
        return;
      length = measure_loss (self, i);
      if (length > 0 && length < least)
        {
          least = length;
          witness = i;
        }
    }
  if (witness == AC_NONE)
    return;

  top = g_strndup (ac_srb2_path (self, witness), least);
  for (guint i = 0; i < self->list->length; i++)
    if (!ac_name_has_prefix (ac_srb2_path (self, i), top) && !is_set_aside (self, i)
        && is_for_the_game (self, i))
      return;

  self->is_wrapped = TRUE;
  finding = ac_check_add (
      self->run, &rule_wrapped_in_folder, AC_NONE,
      _ ("The add-on lies inside %s, so the game does not load %s. It looks for its folders only at the top of the PK3: move them there."),
      ac_check_show (self->run, top), ac_check_show_path (self->run, witness));
  finding->fix = fix_unwrap;
  finding->detail = witness;
}

/* A skin's lumps depend on their place, and the game would run clutter or crash on it. */
static gboolean
stays_behind (const AcGame *game, AcList *list, guint index)
{
  const char *name = ac_names (list)->names[index].short_name;

  if (ac_layout_for (game, list)->skin_of[index] != AC_NONE
      && ac_names (list)->names[index].place == AC_SECTION_SPRITES
      && ac_scripts_know_sprite2 (game->list_scripts (list), name))
    return TRUE;
  if (game->sprites.has_one_skin_prefix && ac_run_skin_holds (list, index))
    return TRUE;
  return ac_name_is_clutter (list->entries[index]->name) || ac_name_is_skin_marker (name)
         || g_str_equal (name, "S_SUPER") || g_str_equal (name, "S_END");
}

static gboolean
fix_regroup (AcFix *fix, const AcFinding *finding, GError **error)
{
  const AcNames *names = ac_names (fix->list);
  AcSection section = names->names[finding->index].place;
  guint end = names->runs[section].end;

  if (!ac_fix_claim (fix, ac_section_get_folder (section)))
    return TRUE;

  for (guint i = end; i < fix->list->length; i++)
    if (names->names[i].place == section && !stays_behind (fix->options->game, fix->list, i))
      ac_edit_move (fix->edit, i, end);
  return TRUE;
}

static gboolean
is_lost_after_run (AcSrb2Check *self, guint index)
{
  const char *path = ac_srb2_path (self, index);

  switch (self->names[index].place)
    {
    case AC_SECTION_LUA:
      return self->scripts->init == AC_NONE && !ac_name_is_clutter (path)
             && self->scripts->live_of[index] == AC_NONE;
    case AC_SECTION_SOC:
      return !ac_name_is_clutter (path);
    case AC_SECTION_SPRITES:
      return ac_facts_is_picture (self->facts[index])
             && (self->is_kart ? !ac_run_skin_holds (self->list, index)
                               : !ac_srb2_is_skin_sprite (self, index));
    case AC_SECTION_LONG_SPRITES:
      return ac_section_is_special (self->game, AC_SECTION_LONG_SPRITES)
             && ac_facts_is_picture (self->facts[index]) && !ac_srb2_is_skin_sprite (self, index);
    case AC_SECTION_TEXTURES:
    case AC_SECTION_FLATS:
      return (self->is_kart || self->game->pictures.only_first_run)
             && !ac_srb2_lump_is_note (self, index);
    case AC_SECTION_MAPS:
      if (self->game->maps.have_long_names)
        return ac_name_has_extension (path, "wad");
      return !self->is_kart && ac_map_number (self->names[index].short_name) != 0
             && !ac_srb2_lump_is_note (self, index);
    default:
      return FALSE;
    }
}

static void
check_runs (AcSrb2Check *self)
{
  /* A skin that takes in a run would also take what is moved there, if it has a sprite2's name. */
  gboolean is_unsafe[AC_N_LOADED_SECTIONS] = { FALSE };

  for (guint i = 0; i < self->list->length; i++)
    {
      AcSection section = self->names[i].place;
      guint end = self->runs[section].end;

      if (section != AC_SECTION_NONE && i >= end && self->layout->skin_of[end - 1] != AC_NONE
          && self->layout->skin_of[i] == AC_NONE)
        is_unsafe[section] |= ac_facts_is_picture (self->facts[i])
                              && ac_scripts_know_sprite2 (self->scripts, self->names[i].short_name);
    }

  for (guint i = 0; i < self->list->length; i++)
    {
      AcSection section = self->names[i].place;
      guint end = self->runs[section].end;
      AcFinding *finding;

      if (section == AC_SECTION_NONE || i < end || ac_list_is_folder_entry (self->list, i)
          || !is_lost_after_run (self, i))
        continue;
      finding = ac_check_add (
          self->run, &rule_folder_split, i,
          _ ("The game ignores this file: it stops reading %s at %s, which is stored in between. Keep the folder’s files together."),
          ac_section_get_folder (section), ac_check_show_path (self->run, end));
      if (!is_unsafe[section] && !stays_behind (self->game, self->list, i))
        finding->fix = fix_regroup;
    }
}

static void
check_nested_archive (AcSrb2Check *self, guint index)
{
  const char *path = ac_srb2_path (self, index);
  const char *extension = path + self->names[index].long_start + self->names[index].long_length;
  gboolean is_wad = g_ascii_strcasecmp (extension, ".wad") == 0
                    && self->names[index].place != AC_SECTION_MAPS
                    && !ac_srb2_has_map_name (self, index);

  if ((is_wad || g_ascii_strcasecmp (extension, ".pk3") == 0) && !ac_name_is_parked (path))
    ac_check_add (
        self->run, &rule_nested_archive, index,
        _ ("The game never opens an archive inside a PK3, except a map in Maps/. Copy its lumps into this add-on, or ship it as a file of its own."));
}

void
ac_srb2_check_folders (AcSrb2Check *self)
{
  check_wrapped (self);
  check_runs (self);
  for (guint i = 0; i < self->list->length && !self->is_wrapped; i++)
    check_nested_archive (self, i);
}
