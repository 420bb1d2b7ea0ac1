/* Bringing songs, palettes, and other lumps that the game finds by name. */
#include "model/ac-name.h"
#include "profiles/srb2/maps/ac-srb2-map.h"
#include "profiles/srb2/maps/ac-srb2-move-private.h"

#define SONG_LENGTH 6
#define N_SCRIPTS 1000
#define N_PALETTES 10000

const char *
ac_srb2_move_recall (AcSrb2Move *self, AcNameKind kind, const char *name)
{
  g_autofree char *key = g_strdup_printf ("%d %s", kind, name);

  return g_hash_table_lookup (self->decided, key);
}

const char *
ac_srb2_move_decide (AcSrb2Move *self, AcNameKind kind, const char *old, const char *new)
{
  char *kept = g_string_chunk_insert_const (self->names, new);

  g_hash_table_insert (self->decided, g_strdup_printf ("%d %s", kind, old), kept);
  return kept;
}

gboolean
ac_srb2_move_is_taken (AcSrb2Move *self, char what, const char *name)
{
  g_autofree char *key = g_strdup_printf ("%c %s", what, name);

  /* No file can have a slash in its name. */
  return strpbrk (name, "/\\") != NULL || g_hash_table_contains (self->taken, key);
}

void
ac_srb2_move_take (AcSrb2Move *self, char what, const char *name)
{
  g_hash_table_add (self->taken, g_strdup_printf ("%c %s", what, name));
}

gboolean
ac_srb2_move_is_from_source (AcSrb2Move *self, guint layer)
{
  return layer + 1 == ac_index_count_layers (self->home);
}

void
ac_srb2_move_tell_brought (AcSrb2Move *self, AcNameKind kind, const char *old, const char *new)
{
  if (g_str_equal (old, new))
    ac_map_move_tell (self->move, AC_MOVE_BROUGHT, kind, old, NULL);
  else
    ac_map_move_tell (self->move, AC_MOVE_RENAMED, kind, old, new);
}

void
ac_srb2_move_vary (const char *name, guint number, guint length, char varied[9])
{
  g_autofree char *ending = number > 1 ? g_strdup_printf ("_%u", number) : g_strdup ("");

  g_snprintf (varied, length + 1, "%.*s%s", (int) (length - MIN (strlen (ending), length)), name,
              ending);
  if (number > 1)
    g_strdelimit (varied, "/\\", '_');
}

void
ac_srb2_move_load (AcSrb2Move *self, const char *folder, const char *name, AcList *list, guint lump)
{
  const AcEntry *entry = list->entries[lump];
  const char *extension = ac_list_has_folders (list) ? ac_name_extension (entry->name) : "";
  g_autofree char *path = NULL, *home = ac_name_dup_folder (entry->name);
  gboolean keeps_folder = self->move->folder != NULL && folder[0] != '\0'
                          && ac_name_has_prefix (home, folder) && strlen (home) > strlen (folder)
                          && ac_list_has_folders (list);
  g_autofree char *inner = keeps_folder
                               ? g_strconcat (self->move->folder, "/", home + strlen (folder), NULL)
                               : g_strdup ("");

  /* The game would take what follows a dot in the name for an extension. */
  if (extension[0] == '\0' && strchr (name, '.') != NULL)
    extension = "lmp";
  path = g_strconcat (folder, inner, name, extension[0] != '\0' ? "." : "", extension, NULL);
  g_ptr_array_add (self->cargo, ac_entry_new (path, entry->blob));
}

static AcBlob *
get_blob (AcDefinition found)
{
  return found.list != NULL ? found.list->entries[found.index]->blob : NULL;
}

static gboolean
are_equal (AcBlob *a, AcBlob *b)
{
  return a != NULL && b != NULL ? ac_blob_equal (a, b) : a == b;
}

/* What the name finds there, with all that has been brought so far. */
static AcBlob *
find_there (AcSrb2Move *self, AcNameKind kind, const char *name)
{
  AcBlob *brought = g_hash_table_lookup (self->loaded, name);

  return brought != NULL ? brought : get_blob (ac_index_find_lump (self->there, kind, name));
}

/* The same, but a merged add-on may hide what the game has. */
static AcBlob *
find_obstacle (AcSrb2Move *self, AcNameKind kind, const char *name)
{
  return self->move->folder != NULL && !g_hash_table_contains (self->loaded, name)
                 && ac_resolve_in (self->move->options->game, self->move->list, kind, name)
                        == AC_NONE
             ? NULL
             : find_there (self, kind, name);
}

gboolean
ac_srb2_move_has_room (AcSrb2Move *self, const char *name, AcBlob *blob)
{
  AcBlob *brought = g_hash_table_lookup (self->loaded, name);
  AcBlob *graphic = find_obstacle (self, AC_NAME_GRAPHIC, name),
         *patch = find_obstacle (self, AC_NAME_PATCH, name);

  if (ac_srb2_move_is_taken (self, 'L', name))
    return FALSE;
  return (self->move->is_alone && brought == NULL)
         || ((graphic == NULL || are_equal (graphic, blob))
             && (patch == NULL || are_equal (patch, blob)));
}

/* Lumps that share a name or number, and so are renamed together. */
typedef struct
{
  AcNameKind kind; /* for the report */
  AcNameKind lookup;
  const char *folder;
  const char *prefixes[2]; /* the second may be NULL */
  const char *stem;        /* what follows each prefix at home */
  /* Gives the stem to try there for 1, then for 2 and so on. */
  void (*vary) (const char *stem, guint number, char varied[9]);
  const char *wanted; /* what `vary` starts from */
  guint n_tries;
  gboolean is_shared; /* the result: the destination has them already */
} Family;

static AcDefinition
find_at_home (AcSrb2Move *self, const Family *family, guint member)
{
  g_autofree char *name = g_strconcat (family->prefixes[member], family->stem, NULL);

  return ac_index_find_lump (self->home, family->lookup, name);
}

typedef enum
{
  NO_ROOM,
  HAS_ROOM,
  IS_THERE
} Fit;

static Fit
try_stem (AcSrb2Move *self, const Family *family, const char *stem, gboolean is_own)
{
  Fit fit = IS_THERE;

  for (guint i = 0; i < 2 && family->prefixes[i] != NULL; i++)
    {
      g_autofree char *name = g_strconcat (family->prefixes[i], stem, NULL);
      AcBlob *blob = get_blob (find_at_home (self, family, i));
      AcBlob *there = find_there (self, family->lookup, name);

      if (ac_srb2_move_is_taken (self, 'F', name))
        return NO_ROOM;
      if (are_equal (blob, there))
        continue;
      /* A new name leaves the source's other lumps their own. */
      if (blob == NULL || !ac_srb2_move_has_room (self, name, blob)
          || (!is_own
              && (there != NULL
                  || ac_index_find_lump (self->home, family->lookup, name).list != NULL)))
        return NO_ROOM;
      fit = HAS_ROOM;
    }
  return fit;
}

static void
load_family (AcSrb2Move *self, const Family *family, const char *stem)
{
  for (guint i = 0; i < 2 && family->prefixes[i] != NULL; i++)
    {
      g_autofree char *name = g_strconcat (family->prefixes[i], stem, NULL);
      AcDefinition found = find_at_home (self, family, i);

      if (are_equal (get_blob (found), find_there (self, family->lookup, name)))
        continue;
      ac_srb2_move_load (self, family->folder, name, found.list, found.index);
      g_hash_table_insert (self->loaded, g_steal_pointer (&name), get_blob (found));
    }
}

/* Gives the stem that finds the family there. */
static const char *
move_family (AcSrb2Move *self, Family *family)
{
  const char *shown = family->kind == AC_NAME_MUSIC ? "" : family->prefixes[0];
  g_autofree char *old = g_strconcat (shown, family->stem, NULL);
  AcDefinition found = find_at_home (self, family, 0);
  char stem[9];

  if (found.list == NULL && family->prefixes[1] != NULL)
    found = find_at_home (self, family, 1);
  for (guint number = 1; number <= family->n_tries; number++)
    {
      g_autofree char *new = NULL;
      Fit fit;

      family->vary (family->wanted, number, stem);
      fit = try_stem (self, family, stem, number == 1);
      if (fit == NO_ROOM)
        continue;
      new = g_strconcat (shown, stem, NULL);
      family->is_shared = fit == IS_THERE;
      load_family (self, family, stem);
      if (found.list != NULL && (fit == HAS_ROOM || number > 1))
        ac_srb2_move_tell_brought (self, family->kind, old, new);
      else if (found.list != NULL && ac_srb2_move_is_from_source (self, found.layer)
               && !g_hash_table_contains (self->loaded, new))
        ac_map_move_tell (self->move, AC_MOVE_SHARED, family->kind, old, NULL);
      return g_string_chunk_insert_const (self->names, stem);
    }
  ac_map_move_tell (self->move, AC_MOVE_WARNING, family->kind, old,
                    _ ("no name is free for it, so it is not brought"));
  return g_string_chunk_insert_const (self->names, family->wanted);
}

static void
vary_name (const char *stem, guint number, char varied[9])
{
  ac_srb2_move_vary (stem, number, 8, varied);
}

const char *
ac_srb2_move_lump (AcSrb2Move *self, AcNameKind kind, const char *name)
{
  const char *folder = kind == AC_NAME_PATCH     ? "Patches/"
                       : kind == AC_NAME_GRAPHIC ? "Graphics/"
                                                 : "";
  Family family = { kind, kind, folder, { "" }, name, vary_name, name, G_MAXUINT16 };
  const char *known = ac_srb2_move_recall (self, kind, name);

  if (known != NULL)
    return known;
  /* What is missing at home keeps its name, whatever that finds there. */
  return ac_srb2_move_decide (
      self, kind, name,
      find_at_home (self, &family, 0).list != NULL ? move_family (self, &family) : name);
}

static void
vary_song (const char *stem, guint number, char varied[9])
{
  ac_srb2_move_vary (stem, number, SONG_LENGTH, varied);
}

static void
append_setting (GString *text, const char *key, const char *value, gboolean may_have_spaces)
{
  g_autofree char *written = value != NULL ? g_strdup (value) : NULL;

  if (written != NULL && written[0] != '\0')
    g_string_append_printf (text, "%s = %s\n", key,
                            may_have_spaces ? written : g_strdelimit (written, " =", '_'));
}

static void
append_number (GString *text, const char *key, double value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (value != 0)
    append_setting (text, key, g_ascii_formatd (number, sizeof number, "%.10g", value), FALSE);
}

/* The game reads only a file's first MUSICDEF. */
static const AcMusicdef *
get_musicdef (AcSrb2Move *self, AcList *list)
{
  guint index = ac_names_find (list, "MUSICDEF", 0);

  return index != AC_NONE ? ac_reader_get (ac_game_get_musicdef_reader (self->move->options->game),
                                           list->entries[index]->blob, NULL)
                          : NULL;
}

/* Copies the song's settings as they are written, from each entry that it has. */
static void
copy_track (AcSrb2Move *self, const char *old, const char *new)
{
  AcList *list = self->move->source;

  for (guint i = 0;
       (i = ac_names_find_for (self->move->options->game, list, "MUSICDEF", i)) != AC_NONE; i++)
    {
      AcBlob *blob = list->entries[i]->blob;
      const AcSongDef *song =
          ac_musicdef_find (ac_reader_get (&ac_track_lists_reader, blob, NULL), old);
      g_autoptr (GBytes) bytes = song != NULL ? ac_blob_read_unchecked (blob, NULL) : NULL;
      const char *text = bytes != NULL ? g_bytes_get_data (bytes, NULL) : NULL;

      if (text != NULL)
        g_string_append_printf (self->musicdef, "\nLump %s%s%.*s\n", song->plays_once ? "\\" : "",
                                new, (int) (song->end - song->span.end), text + song->span.end);
    }
}

/* It is written afresh, since the destination's MUSICDEF may spell values in the other way. */
static void
describe_song (AcSrb2Move *self, const char *old, const char *new)
{
  const AcMusicdef *home = get_musicdef (self, self->move->source),
                   *there = get_musicdef (self, self->move->list);
  const AcSongDef *song = home != NULL ? ac_musicdef_find (home, old) : NULL;
  gboolean may_have_spaces = there != NULL && there->has_whole_lines;

  if (song == NULL)
    return;
  g_string_append_printf (self->musicdef, "\nLump %s\n", new);
  append_setting (self->musicdef, "Title", song->title, may_have_spaces);
  append_setting (self->musicdef, "AltTitle", song->alt_title, may_have_spaces);
  append_setting (self->musicdef, "Authors", song->authors, may_have_spaces);
  append_setting (self->musicdef, "Source", song->source, may_have_spaces);
  append_number (self->musicdef, "SoundTestPage", song->sound_test_page);
  /* It counts the source's unlockables, which only a merge brings. */
  if (self->move->folder != NULL)
    append_number (self->musicdef, "SoundTestCond", song->sound_test_cond);
  append_number (self->musicdef, "StoppingTime", song->stopping_time);
  append_number (self->musicdef, "BPM", song->bpm);
  append_number (self->musicdef, "LoopMS", song->loop_ms);
}

void
ac_srb2_move_describe_songs (AcSrb2Move *self)
{
  const AcMusicdef *home = get_musicdef (self, self->move->source),
                   *there = get_musicdef (self, self->move->list);

  for (guint i = 0; home != NULL && i < home->songs->len; i++)
    {
      const AcSongDef *song = &g_array_index (home->songs, AcSongDef, i);
      const AcSongDef *known = there != NULL ? ac_musicdef_find (there, song->name) : NULL;
      g_autofree char *name = g_ascii_strup (song->name, -1);
      const char *new = ac_srb2_move_recall (self, AC_NAME_MUSIC, name);

      if ((new == NULL || g_str_equal (new, name))
          && (known == NULL || known->loop_ms != song->loop_ms
              || g_strcmp0 (known->title, song->title) != 0
              || g_strcmp0 (known->source, song->source) != 0))
        describe_song (self, song->name, song->name);
    }
}

const char *
ac_srb2_move_song (AcSrb2Move *self, const char *name)
{
  Family family = { AC_NAME_MUSIC, AC_NAME_LUMP, "Music/", { "O_", "D_" },
                    name,          vary_song,    name,     9999 };
  const char *new = ac_srb2_move_recall (self, AC_NAME_MUSIC, name);
  gboolean is_found = ac_index_find_lump (self->home, AC_NAME_MUSIC, name).list != NULL;

  if (new != NULL)
    return new;
  new = is_found ? move_family (self, &family) : name;
  if (is_found ? !family.is_shared || self->move->is_alone : self->move->is_alone)
    (self->move->options->game->has_track_lists ? copy_track : describe_song) (self, name, new);
  return ac_srb2_move_decide (self, AC_NAME_MUSIC, name, new);
}

static void
vary_palette (const char *stem, guint number, char varied[9])
{
  g_snprintf (varied, 9, "%04u",
              (guint) (g_ascii_strtoull (stem, NULL, 10) + number - 1) % N_PALETTES);
}

const char *
ac_srb2_move_palette (AcSrb2Move *self, const char *name)
{
  const char *number = name + strlen ("PAL");
  Family family = { AC_NAME_LUMP, AC_NAME_LUMP, "",     { "PAL", "CLM" },
                    number,       vary_palette, number, N_PALETTES };
  const char *known = ac_srb2_move_recall (self, AC_NAME_LUMP, name);
  char new[9];

  if (known != NULL)
    return known;
  g_snprintf (new, sizeof new, "PAL%s",
              find_at_home (self, &family, 0).list != NULL ? move_family (self, &family) : number);
  return ac_srb2_move_decide (self, AC_NAME_LUMP, name, new);
}

static void
vary_script (const char *stem, guint number, char varied[9])
{
  g_snprintf (varied, 9, "%.5s%03u", stem,
              (guint) (g_ascii_strtoull (stem + strlen (AC_SRB2_OWN_SCRIPT), NULL, 10) + number - 1)
                  % N_SCRIPTS);
}

/* A script that is missing at home must be missing there too, or the line would run another's. */
const char *
ac_srb2_move_own_script (AcSrb2Move *self, const char *mentioned, const char *old_map,
                         const char *new_map)
{
  char old[9], wanted[9], new[9];
  Family family = { AC_NAME_LUMP, AC_NAME_LUMP, "", { "" }, old, vary_script, wanted, N_SCRIPTS };

  ac_srb2_name_script (mentioned, old_map, old);
  ac_srb2_name_script (mentioned, new_map, wanted);
  g_snprintf (new, sizeof new, AC_SRB2_OWN_SCRIPT "%s",
              move_family (self, &family) + strlen (AC_SRB2_OWN_SCRIPT));
  return g_string_chunk_insert_const (self->names, new);
}

void
ac_srb2_move_companion (AcSrb2Move *self, AcNameKind kind, const char *old, const char *new)
{
  AcDefinition found = ac_index_find_lump (self->home, kind, old);

  if (found.list == NULL || !ac_srb2_move_is_from_source (self, found.layer))
    return;
  if (are_equal (get_blob (found), find_there (self, kind, new)))
    {
      ac_map_move_tell (self->move, AC_MOVE_SHARED, kind, old, NULL);
      return;
    }
  ac_srb2_move_load (self,
                     kind == AC_NAME_GRAPHIC     ? "Graphics/"
                     : ac_map_is_song_name (new) ? "Music/"
                                                 : "",
                     new, found.list, found.index);
  g_hash_table_insert (self->loaded, g_strdup (new), get_blob (found));
  ac_srb2_move_tell_brought (self, kind, old, new);
}
