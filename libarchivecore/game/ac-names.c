#include "game/ac-names.h"

#include "model/ac-name.h"

/* The game falls back on the second spelling of each marker, for DeuTex's sake. */
static const struct
{
  AcSection area;
  const char *starts[2];
  const char *ends[2];
} wad_blocks[] = {
  { AC_SECTION_PATCHES, { "P_START" }, { "P_END" } },
  { AC_SECTION_TEXTURES, { "TX_START" }, { "TX_END" } },
  { AC_SECTION_FLATS, { "F_START" }, { "F_END" } },
  { AC_SECTION_SPRITES, { "S_START", "SS_START" }, { "S_END", "SS_END" } },
};

/* The entries of each short name lie together in `order`, rising. */
typedef struct
{
  GHashTable *groups; /* short name -> AcRange of `order` */
  AcRange *ranges;
  guint *order;
} ShortIndex;

static AcSection
area_of_path (const char *name)
{
  AcSection section = ac_section_of_path (name);

  return section < AC_N_LOADED_SECTIONS ? section : AC_SECTION_NONE;
}

static AcSection
area_of_script_name (const char *name)
{
  if (g_str_has_prefix (name, "LUA_"))
    return AC_SECTION_LUA;
  if (g_str_has_prefix (name, "SOC_") || g_str_equal (name, "MAINCFG")
      || g_str_equal (name, "OBJCTCFG"))
    return AC_SECTION_SOC;
  return AC_SECTION_NONE;
}

void
ac_names_cut (const char *name, gboolean has_folders, AcCutName *cut)
{
  const char *slash = has_folders ? strrchr (name, '/') : NULL;
  const char *start = slash != NULL ? slash + 1 : name;
  const char *dot = has_folders ? strrchr (start, '.') : NULL;
  gsize length = dot != NULL ? (gsize) (dot - start) : strlen (start);

  *cut = (AcCutName){ .long_start = MIN (start - name, G_MAXUINT16),
                      .long_length = MIN (length, G_MAXUINT16) };
  memcpy (cut->short_name, start, MIN (length, 8));
  cut->area = has_folders ? area_of_path (name) : area_of_script_name (cut->short_name);
}

static void
find_folder_runs (AcNames *self, AcList *list)
{
  gboolean seen[AC_N_LOADED_SECTIONS] = { [AC_SECTION_NONE] = TRUE };

  for (guint i = 0; i < list->length; i++)
    {
      AcSection area = self->names[i].area;
      AcRange *run = &self->runs[area];

      if (seen[area])
        continue;
      seen[area] = TRUE;
      run->first =
          strlen (list->entries[i]->name) == strlen (ac_section_get_folder (area)) ? i + 1 : i;
      run->end = run->first;
      while (run->end < list->length && self->names[run->end].area == area)
        run->end++;
    }
}

static guint
find_marker (const AcNames *self, guint length, const char *const spellings[2], guint from)
{
  for (guint s = 0; s < 2 && spellings[s] != NULL; s++)
    for (guint i = from; i < length; i++)
      if (g_str_equal (self->names[i].short_name, spellings[s]))
        return i;
  return AC_NONE;
}

static void
find_wad_blocks (AcNames *self, guint length)
{
  for (guint b = 0; b < G_N_ELEMENTS (wad_blocks); b++)
    {
      guint start = find_marker (self, length, wad_blocks[b].starts, 0);
      guint end = find_marker (self, length, wad_blocks[b].ends, start);

      if (end == AC_NONE)
        continue;
      self->runs[wad_blocks[b].area] = (AcRange){ start + 1, end };
      for (guint i = start + 1; i < end; i++)
        if (self->names[i].area != AC_SECTION_LUA && self->names[i].area != AC_SECTION_SOC)
          self->names[i].area = wad_blocks[b].area;
    }
}

static gpointer
names_new (AcList *list)
{
  AcNames *self = g_new0 (AcNames, 1);
  gboolean has_folders = ac_list_has_folders (list);

  self->names = g_new (AcCutName, list->length);
  for (guint i = 0; i < list->length; i++)
    ac_names_cut (list->entries[i]->name, has_folders, &self->names[i]);

  if (has_folders)
    find_folder_runs (self, list);
  else
    find_wad_blocks (self, list->length);
  return self;
}

static void
names_free (gpointer data)
{
  AcNames *self = data;

  g_free (self->names);
  g_free (self);
}

const AcNames *
ac_names (AcList *list)
{
  return ac_list_get_memo (list, names_new, names_free);
}

static gpointer
short_index_new (AcList *list)
{
  AcCutName *names = ac_names (list)->names;
  ShortIndex *self = g_new (ShortIndex, 1);
  g_autofree AcRange **group_of = g_new (AcRange *, list->length);
  guint n_groups = 0, start = 0;

  self->groups = g_hash_table_new (g_str_hash, g_str_equal);
  self->ranges = g_new0 (AcRange, list->length);
  self->order = g_new (guint, list->length);
  for (guint i = 0; i < list->length; i++)
    {
      group_of[i] = g_hash_table_lookup (self->groups, names[i].short_name);
      if (group_of[i] == NULL)
        {
          group_of[i] = &self->ranges[n_groups++];
          g_hash_table_insert (self->groups, names[i].short_name, group_of[i]);
        }
      group_of[i]->end++;
    }

  for (guint i = 0; i < n_groups; i++)
    {
      guint count = self->ranges[i].end;

      self->ranges[i] = (AcRange){ start, start };
      start += count;
    }
  for (guint i = 0; i < list->length; i++)
    self->order[group_of[i]->end++] = i;
  return self;
}

static void
short_index_free (gpointer data)
{
  ShortIndex *self = data;

  g_hash_table_unref (self->groups);
  g_free (self->ranges);
  g_free (self->order);
  g_free (self);
}

guint
ac_names_find (AcList *list, const char *short_name, guint from)
{
  const ShortIndex *index = ac_list_get_memo (list, short_index_new, short_index_free);
  const AcRange *group = g_hash_table_lookup (index->groups, short_name);
  AcRange left;

  if (group == NULL)
    return AC_NONE;
  for (left = *group; left.first < left.end;)
    {
      guint middle = left.first + (left.end - left.first) / 2;

      if (index->order[middle] < from)
        left.first = middle + 1;
      else
        left.end = middle;
    }
  return left.first < group->end ? index->order[left.first] : AC_NONE;
}

guint
ac_srb2_find_graphic (AcList *list, const char *short_name)
{
  AcRange flats = ac_names (list)->runs[AC_SECTION_FLATS];
  guint found = ac_names_find (list, short_name, 0);

  return ac_range_holds (flats, found) ? ac_names_find (list, short_name, flats.end) : found;
}

guint
ac_srb2_find_in_run (AcList *list, const char *short_name, AcSection area)
{
  AcRange run = ac_names (list)->runs[area];
  guint found = ac_names_find (list, short_name, run.first);

  return ac_range_holds (run, found) ? found : AC_NONE;
}

guint
ac_map_number (const char *short_name)
{
  char high, low;

  if (g_ascii_strncasecmp (short_name, "MAP", 3) != 0 || strlen (short_name) != 5)
    return 0;

  high = g_ascii_toupper (short_name[3]);
  low = g_ascii_toupper (short_name[4]);
  if (g_ascii_isdigit (high) && g_ascii_isdigit (low))
    return (high - '0') * 10 + (low - '0');
  if (g_ascii_isupper (high) && g_ascii_isalnum (low))
    return 100 + 36 * (high - 'A') + (g_ascii_isdigit (low) ? low - '0' : low - 'A' + 10);
  return 0;
}

void
ac_map_number_to_name (guint number, char name[9])
{
  static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

  if (number < 100)
    g_snprintf (name, 9, "MAP%02u", number);
  else
    g_snprintf (name, 9, "MAP%c%c", 'A' + (number - 100) / 36, digits[(number - 100) % 36]);
}
