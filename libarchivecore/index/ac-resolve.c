/* How each game finds a lump by name in a stack of archives. */
#include "game/ac-game-private.h"
#include "game/ac-layout.h"
#include "game/ac-sections.h"
#include "model/ac-name.h"

/* A list's files by one part of their names, ignoring case and how slashes are spelled. */
typedef struct
{
  GStringChunk *keys;
  GHashTable *first; /* key -> index + 1 */
  guint *next;       /* the next entry with the same key, or AC_NONE */
  guint *previous;   /* likewise, but the first one's is the last */
} NameIndex;

typedef enum
{
  BY_SHORT_NAME,
  BY_LONG_NAME,
  BY_PATH,
  BY_PATH_STEM, /* the path without its extension */
} Key;

typedef enum
{
  ANYWHERE,
  IN_SECTION, /* as the author meant it */
  IN_AREA,    /* these are SRB2's own reading */
  IN_RUN,
  OUTSIDE_RUN,
  IN_SKIN,
} Where;

/* One way to look in one archive. */
typedef struct
{
  Key key;
  Where where;
  guint place; /* an AcSection or an AcSection */
  enum
  {
    ANY_CASE,
    UPPER_CASE,
    SPRITE_CASE /* the frame letter's case matters */
  } spelling;
  gboolean last_wins;
} Search;

static void
fold (char *key, Key kind)
{
  for (char *c = key; *c != '\0'; c++)
    if (*c == '\\' || (*c == '^' && kind == BY_SHORT_NAME))
      *c = kind >= BY_PATH ? '/' : '+';
    else
      *c = g_ascii_toupper (*c);
}

static gpointer
name_index_new (AcList *list, Key kind)
{
  NameIndex *self = g_new (NameIndex, 1);
  const AcCutName *names = ac_names (list)->names;

  self->keys = g_string_chunk_new (16384);
  self->first = g_hash_table_new (g_str_hash, g_str_equal);
  self->next = g_new (guint, list->length);
  self->previous = g_new (guint, list->length);
  for (guint i = list->length; i-- > 0;)
    {
      const char *path = list->entries[i]->name;
      gsize start = kind >= BY_PATH ? 0 : names[i].long_start;
      gsize length = kind == BY_SHORT_NAME ? MIN (names[i].long_length, 8) : names[i].long_length;
      gsize end =
          kind == BY_PATH ? strlen (path) : MIN (names[i].long_start + length, strlen (path));
      char *key;

      if (ac_list_is_folder_entry (list, i))
        continue;
      key = g_string_chunk_insert_len (self->keys, path + start, (gssize) (end - start));
      fold (key, kind);
      self->next[i] = GPOINTER_TO_UINT (g_hash_table_lookup (self->first, key)) - 1;
      self->previous[i] = self->next[i] != AC_NONE ? self->previous[self->next[i]] : i;
      if (self->next[i] != AC_NONE)
        self->previous[self->next[i]] = i;
      g_hash_table_insert (self->first, key, GUINT_TO_POINTER (i + 1));
    }
  return self;
}

static void
name_index_free (gpointer data)
{
  NameIndex *self = data;

  g_hash_table_unref (self->first);
  g_string_chunk_free (self->keys);
  g_free (self->next);
  g_free (self->previous);
  g_free (self);
}

static gpointer
index_short_names (AcList *list)
{
  return name_index_new (list, BY_SHORT_NAME);
}

static gpointer
index_long_names (AcList *list)
{
  return name_index_new (list, BY_LONG_NAME);
}

static gpointer
index_paths (AcList *list)
{
  return name_index_new (list, BY_PATH);
}

static gpointer
index_path_stems (AcList *list)
{
  return name_index_new (list, BY_PATH_STEM);
}

static gboolean
is_in_place (AcList *list, guint index, const Search *search)
{
  const AcNames *names = ac_names (list);

  switch (search->where)
    {
    case IN_SECTION:
      return ac_sections_get (list, index) == search->place;
    case IN_AREA:
      return names->names[index].area == search->place;
    case IN_RUN:
      return ac_range_holds (names->runs[search->place], index);
    case OUTSIDE_RUN:
      return !ac_range_holds (names->runs[search->place], index);
    case IN_SKIN:
      return ac_layout (list)->skin_of[index] != AC_NONE;
    default:
      return TRUE;
    }
}

static gboolean
is_spelled_right (const char *stored, const char *wanted, const Search *search)
{
  for (guint i = 0; search->spelling != ANY_CASE && stored[i] != '\0'; i++)
    {
      gboolean is_frame = search->spelling == SPRITE_CASE && (i == 4 || i == 6);

      if (g_ascii_islower (stored[i]) != (is_frame && g_ascii_islower (wanted[i])))
        return FALSE;
    }
  return TRUE;
}

static guint
search_list (AcList *list, const char *name, const Search *search)
{
  static gpointer (*const indexers[]) (AcList *) = { index_short_names, index_long_names,
                                                     index_paths, index_path_stems };
  const NameIndex *index = ac_list_get_memo (list, indexers[search->key], name_index_free);
  g_autofree char *key = search->key == BY_SHORT_NAME ? g_strndup (name, 8) : g_strdup (name);
  const guint *steps = search->last_wins ? index->previous : index->next;
  guint start, i;

  fold (key, search->key);
  start = GPOINTER_TO_UINT (g_hash_table_lookup (index->first, key)) - 1;
  if (start == AC_NONE)
    return AC_NONE;

  i = start = search->last_wins ? index->previous[start] : start;
  do
    {
      if (is_in_place (list, i, search)
          && is_spelled_right (ac_names (list)->names[i].short_name, name, search))
        return i;
      i = steps[i];
    }
  while (i != AC_NONE && i != start);
  return AC_NONE;
}

/* Tries all of `searches`, which end with NULL, in each layer from the newest down. */
static guint
search_layers (AcList *const *layers, guint n_layers, const char *name,
               const Search *const *searches, guint *layer)
{
  gboolean is_path = strpbrk (name, "/.") != NULL;

  for (guint l = n_layers; l-- > 0;)
    for (const Search *const *search = searches; *search != NULL; search++)
      {
        guint found;

        /* A path is not to be cut to 8 bytes, and indexing paths for a bare name would be waste. */
        if ((*search)->key == BY_PATH && !is_path)
          continue;
        if ((*search)->key == BY_SHORT_NAME && is_path && strlen (name) > 8)
          continue;
        found = search_list (layers[l], name, *search);
        if (found != AC_NONE)
          {
            *layer = l;
            return found;
          }
      }
  return AC_NONE;
}

/* Each pass goes through all layers before the next is tried. */
#define MAX_PASSES 3
#define MAX_SEARCHES 9
typedef const Search *const Passes[MAX_PASSES][MAX_SEARCHES];

static guint
run_passes (AcList *const *layers, guint n_layers, const char *name, Passes passes, guint *layer)
{
  guint found = AC_NONE;

  for (guint p = 0; p < MAX_PASSES && found == AC_NONE; p++)
    found = search_layers (layers, n_layers, name, passes[p], layer);
  return found;
}

static const Search first_path = { BY_PATH };
static const Search last_path = { BY_PATH, .last_wins = TRUE };
static const Search last_path_stem = { BY_PATH_STEM, .last_wins = TRUE };
static const Search last_long_name = { BY_LONG_NAME, .last_wins = TRUE };
static const Search last_short_name = { BY_SHORT_NAME, .last_wins = TRUE };

guint
ac_srb2_look_up (AcList *const *layers, guint n_layers, const char *name, AcLookup lookup,
                 guint *layer)
{
  static const Search lump = { BY_SHORT_NAME, ANYWHERE, 0, UPPER_CASE };
  static const Search graphic = { BY_SHORT_NAME, OUTSIDE_RUN, AC_SECTION_FLATS, UPPER_CASE };
  static const Search long_graphic = { BY_LONG_NAME, OUTSIDE_RUN, AC_SECTION_FLATS };
  static const Search patch = { BY_SHORT_NAME, IN_RUN, AC_SECTION_PATCHES, UPPER_CASE };
  static const Search texture_as_patch = { BY_SHORT_NAME, IN_RUN, AC_SECTION_TEXTURES, UPPER_CASE };
  static const Search texture = { BY_SHORT_NAME, IN_AREA, AC_SECTION_TEXTURES, ANY_CASE, TRUE };
  static const Search flat = { BY_SHORT_NAME, IN_AREA, AC_SECTION_FLATS, ANY_CASE, TRUE };
  static const Search sprite = { BY_SHORT_NAME, IN_RUN, AC_SECTION_SPRITES, SPRITE_CASE, TRUE };
  static const Search skin_sprite = { BY_SHORT_NAME, IN_SKIN, 0, SPRITE_CASE, TRUE };
  static Passes passes[] = {
    [AC_LOOKUP_ANY] = { { &first_path, &lump, &long_graphic, &texture, &flat, &sprite } },
    [AC_LOOKUP_LUMP] = { { &lump } },
    [AC_LOOKUP_GRAPHIC] = { { &graphic, &long_graphic } },
    [AC_LOOKUP_PATCH] = { { &patch }, { &texture_as_patch }, { &graphic } },
    [AC_LOOKUP_TEXTURE] = { { &texture, &flat } },
    [AC_LOOKUP_FLAT] = { { &flat }, { &texture } },
    [AC_LOOKUP_SPRITE] = { { &sprite }, { &skin_sprite } },
  };
  /* Where only a name's shape tells that it is a sprite, or a graphic that a script names in full.
   */
  static Passes any_sprite = { { &sprite, &skin_sprite, &lump, &long_graphic, &texture, &flat } };
  static Passes any_long = { { &first_path, &long_graphic, &lump, &texture, &flat } };
  static Passes long_graphics = { { &long_graphic }, { &graphic } };
  AcSpriteName parsed;

  if (lookup == AC_LOOKUP_ANY && strlen (name) > 8)
    return run_passes (layers, n_layers, name, any_long, layer);
  if (lookup == AC_LOOKUP_GRAPHIC && strlen (name) > 8)
    return run_passes (layers, n_layers, name, long_graphics, layer);
  if (lookup == AC_LOOKUP_ANY && ac_sprite_name_parse (name, &parsed) && g_ascii_islower (name[4]))
    return run_passes (layers, n_layers, name, any_sprite, layer);
  return run_passes (layers, n_layers, name, passes[lookup], layer);
}

guint
ac_doom_look_up (AcList *const *layers, guint n_layers, const char *name, AcLookup lookup,
                 guint *layer)
{
  static const Search loose = { BY_SHORT_NAME, IN_SECTION, AC_SECTION_NONE, ANY_CASE, TRUE };
  static const Search patch = { BY_SHORT_NAME, IN_SECTION, AC_SECTION_PATCHES, ANY_CASE, TRUE };
  static const Search texture = { BY_SHORT_NAME, IN_SECTION, AC_SECTION_TEXTURES, ANY_CASE, TRUE };
  static const Search flat = { BY_SHORT_NAME, IN_SECTION, AC_SECTION_FLATS, ANY_CASE, TRUE };
  static const Search sprite = { BY_SHORT_NAME, IN_SECTION, AC_SECTION_SPRITES, ANY_CASE, TRUE };
  static Passes passes[] = {
    [AC_LOOKUP_ANY] = { { &last_path, &loose, &last_short_name } },
    [AC_LOOKUP_LUMP] = { { &loose, &last_short_name } },
    [AC_LOOKUP_GRAPHIC] = { { &loose, &last_short_name } },
    [AC_LOOKUP_PATCH] = { { &patch, &loose }, { &texture, &sprite }, { &last_short_name } },
    [AC_LOOKUP_TEXTURE] = { { &texture }, { &flat } },
    [AC_LOOKUP_FLAT] = { { &flat }, { &texture } },
    [AC_LOOKUP_SPRITE] = { { &sprite } },
  };

  return run_passes (layers, n_layers, name, passes[lookup], layer);
}

guint
ac_quake_look_up (AcList *const *layers, guint n_layers, const char *name, AcLookup lookup,
                  guint *layer)
{
  static Passes passes = { { &last_path, &last_path_stem }, { &last_long_name } };
  g_autofree char *texture = g_strconcat ("textures/", name, NULL);
  guint found = run_passes (layers, n_layers, name, passes, layer);

  if (found == AC_NONE && g_ascii_strcasecmp (name, "PLAYPAL") == 0)
    return run_passes (layers, n_layers, "palette", passes, layer);
  if (found == AC_NONE && (lookup == AC_LOOKUP_ANY || lookup == AC_LOOKUP_TEXTURE))
    return run_passes (layers, n_layers, texture, passes, layer);
  return found;
}

guint
ac_plain_look_up (AcList *const *layers, guint n_layers, const char *name, AcLookup lookup,
                  guint *layer)
{
  static Passes passes = { { &last_path, &last_path_stem, &last_long_name } };

  return run_passes (layers, n_layers, name, passes, layer);
}
