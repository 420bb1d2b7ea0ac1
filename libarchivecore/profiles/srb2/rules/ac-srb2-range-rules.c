/* What lies in the range of a loose map. SRB2 reads all of it as the map's, and frees it once the
 * map is loaded. */
#include "media/map/ac-map.h"
#include "profiles/srb2/rules/ac-srb2-rules.h"

static const AcRule rule_map_range = AC_RULE (
    "map-range", ERROR, MAPS + 110, N_ ("Lump taken for part of a map"), N_ ("Separate"),
    "A loose map reaches to the next name that starts with `MAP`, and takes in its own song, "
    "which is freed as it plays, or another map's lumps. The fix moves a song ahead of the maps, "
    "or ends the map with an empty `MAPEND`.");
static const AcRule rule_map_range_warning =
    AC_RULE ("map-range", WARNING, MAPS + 120, N_ ("Song or demo in a map’s range"),
             N_ ("Separate"), "It takes in any other song, or a title demo.");

const AcRule *const ac_srb2_range_rules[] = { &rule_map_range, &rule_map_range_warning, NULL };
static gboolean
fix_move_ahead (AcFix *fix, const AcFinding *finding, GError **error)
{
  ac_edit_move (fix->edit, finding->index, finding->detail);
  return TRUE;
}

static gboolean
fix_end_map (AcFix *fix, const AcFinding *finding, GError **error)
{
  g_autofree char *folder =
      g_strndup (finding->path, ac_names (fix->list)->names[finding->index].long_start);
  g_autofree char *name = g_strconcat (folder, "MAPEND", NULL);
  g_autoptr (AcEntry) marker = ac_entry_new (name, NULL);

  ac_edit_insert (fix->edit, finding->index, marker);
  return TRUE;
}

/* By map number: the song that the last header names, lent, or NULL. */
static const char **
dup_header_songs (AcSrb2Check *self)
{
  const char **songs = g_new0 (const char *, ac_map_number ("MAPZZ") + 1);

  for (guint i = self->scripts->first_soc; i < self->scripts->live->len; i++)
    {
      const AcSoc *soc = ac_script_at (self->scripts, i)->soc;

      for (guint b = 0; soc != NULL && b < soc->blocks->len; b++)
        {
          const AcSocBlock *block = &g_array_index (soc->blocks, AcSocBlock, b);
          guint number = ac_soc_block_get_level (block);
          const char *song = number != 0 ? ac_soc_block_get (block, "Music") : NULL;

          if (song != NULL)
            songs[number] = song;
        }
    }
  return songs;
}

static gboolean
is_song (AcSrb2Check *self, guint index)
{
  const char *name = self->names[index].short_name;

  return name[1] == '_' && ac_name_is_audio (name) && !ac_facts_is_picture (self->facts[index])
         && !ac_srb2_lump_is_note (self, index);
}

/* A song or a title demo is in use while a map loads. */
static void
check_held (AcSrb2Check *self, guint index, guint marker, const char *own_song, guint ahead)
{
  const char *name = self->names[index].short_name;
  const char *map = self->names[marker].short_name;
  g_autofree char *usual = NULL;
  AcFinding *finding;

  if ((!is_song (self, index) && !g_str_has_prefix (name, "DEMO_0"))
      || self->facts[index]->size == 0 || index != ac_names_find (self->list, name, 0)
      || ac_srb2_lump_is_parked (self, index))
    return;

  usual = g_strconcat (map, "M", NULL);
  if (g_ascii_strncasecmp (name + 2, own_song != NULL ? own_song : usual, 6) == 0)
    finding = ac_check_add (
        self->run, &rule_map_range, index,
        _ ("The game takes this song for part of %s and frees it while it plays, so it turns to noise or the game crashes. Store it before the maps."),
        ac_check_show (self->run, map));
  else
    finding = ac_check_add (
        self->run, &rule_map_range_warning, index,
        _ ("The game takes this for part of %s and frees it on loading that map, which can crash the game if it is playing. Store it before the maps."),
        ac_check_show (self->run, map));
  finding->fix = fix_move_ahead;
  finding->detail = ahead;
}

/* `other` starts a second map. The game takes from it any lump that the first one lacks. */
static void
check_intruder (AcSrb2Check *self, AcRange range, guint other)
{
  static const char *const optional[] = { "TEXTMAP", "REJECT", "BLOCKMAP" };

  for (guint i = 0; i < G_N_ELEMENTS (optional); i++)
    {
      guint found = ac_names_find (self->list, optional[i], range.first);

      if (found < other || found >= range.end || self->facts[found]->size == 0)
        continue;
      ac_check_add (
          self->run, &rule_map_range, other,
          _ ("The game takes this map’s %s for that of %s, which reaches to the next name that starts with MAP. Give this map such a name."),
          optional[i], ac_check_show (self->run, self->names[range.first].short_name))
          ->fix = fix_end_map;
      return;
    }
}

static void
check_range (AcSrb2Check *self, AcRange range, const char *own_song, guint ahead)
{
  guint start = MIN (ac_names_find (self->list, "THINGS", range.first),
                     ac_names_find (self->list, "TEXTMAP", range.first));
  guint other = AC_NONE;

  for (guint i = range.first + 1; i < range.end; i++)
    {
      check_held (self, i, range.first, own_song, ahead);
      if (other == AC_NONE && i > start && self->facts[i]->size == 0
          && ac_srb2_precedes_map_data (self, i)
          && !ac_map_is_lump_name (self->names[i].short_name))
        other = i;
    }
  if (other != AC_NONE)
    check_intruder (self, range, other);
}

void
ac_srb2_check_map_ranges (AcSrb2Check *self)
{
  g_autofree const char **songs = NULL;
  guint ahead = AC_NONE;

  for (guint i = 0; i < self->list->length; i++)
    {
      guint number = ac_map_number (self->names[i].short_name);

      if (self->is_pk3 && self->names[i].place == AC_SECTION_MAPS)
        ahead = MIN (ahead, i);
      if (number == 0 || !ac_srb2_is_map_marker (self, i)
          || (self->is_pk3 && ac_name_has_extension (ac_srb2_path (self, i), "wad")))
        continue;

      if (songs == NULL)
        songs = dup_header_songs (self);
      ahead = MIN (ahead, i);
      check_range (self, ac_maps_find_range (self->list, i), songs[number], ahead);
    }
}
