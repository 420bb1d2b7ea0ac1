/* From a WAD into folders, and between containers that no game has rules for. */
#include "formats/ac-formats.h"
#include "games/ac-place.h"
#include "games/place/ac-parcel.h"
#include "media/map/ac-map.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const AcGame *game;
  AcList *to;
  GHashTable *names;        /* each name given -> the last parcel that had it */
  GHashTable *skin_folders; /* in lower case */
  GHashTable *skin_counts;  /* a skin's name -> how many numbered folders it has had */
  char *skin_folder;        /* that of the skin being addressed */
} Addressing;

gboolean
ac_parcels_can_translate (const AcGame *game, AcList *from, AcList *to)
{
  return game->number != AC_GAME_QUAKE
         && ((from->format == &ac_format_wad && ac_list_has_folders (to))
             || (to->format == &ac_format_wad && ac_list_has_folders (from)));
}

static const char *
get_extension (const AcParcel *parcel)
{
  return parcel->type->extension != NULL && parcel->type->extension[0] != '\0'
             ? parcel->type->extension
             : "lmp";
}

static void
note_skin_folders (Addressing *self)
{
  for (guint i = 0; i < self->to->length; i++)
    {
      const char *name = self->to->entries[i]->name;
      const char *inside =
          ac_section_of_path (name) == AC_SECTION_SKINS ? strchr (name, '/') + 1 : NULL;

      if (inside != NULL)
        g_hash_table_add (self->skin_folders,
                          g_ascii_strdown (inside, (gssize) strcspn (inside, "/")));
    }
}

static void
start_skin (Addressing *self, const AcParcel *marker)
{
  g_autofree char *name = ac_parcel_dup_skin_name (marker);
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (self->skin_counts, name));

  do
    {
      g_free (self->skin_folder);
      self->skin_folder = count++ == 0 ? g_strdup (name) : g_strdup_printf ("%s-%u", name, count);
    }
  while (!g_hash_table_add (self->skin_folders, g_ascii_strdown (self->skin_folder, -1)));
  g_hash_table_insert (self->skin_counts, g_steal_pointer (&name), GUINT_TO_POINTER (count));
}

static AcSection
choose_section (const AcGame *game, const AcParcel *parcel)
{
  if (parcel->skin != AC_NONE || parcel->map != NULL)
    return parcel->section;
  if (ac_game_is_srb2 (game) && g_str_has_prefix (parcel->path, "SH_")
      && parcel->type->kind == AC_KIND_TEXT)
    return AC_SECTION_SHADERS;
  if (parcel->section != AC_SECTION_MAPS && ac_section_is_special (game, parcel->section))
    return parcel->section;
  return ac_parcel_get_usual_section (parcel);
}

static char *
dup_file_name (const AcParcel *parcel)
{
  gboolean is_script = parcel->section == AC_SECTION_LUA || parcel->section == AC_SECTION_SOC;
  g_autofree char *stem = g_strdelimit (
      g_strdup (parcel->map != NULL ? parcel->map->entries[0]->name : parcel->path), "\\", '+');

  if (parcel->section == AC_SECTION_SHADERS)
    return g_ascii_strdown (stem, -1);
  if (parcel->map != NULL)
    return g_strconcat (stem, ".wad", NULL);
  if (is_script)
    return g_strconcat (stem, parcel->section == AC_SECTION_LUA ? ".lua" : ".soc", NULL);
  /* The game would take what follows the dot for an extension. */
  return strchr (stem, '.') != NULL ? g_strconcat (stem, ".", get_extension (parcel), NULL)
                                    : g_steal_pointer (&stem);
}

/* A WAD may repeat a name. Files should not, or the archive could not be unpacked. */
static void
tell_apart (Addressing *self, AcParcel *parcel)
{
  char *name = ac_parcel_dup_name (parcel);
  const AcParcel *earlier = g_hash_table_lookup (self->names, name);
  g_autofree char *folder = NULL;

  g_hash_table_insert (self->names, name, parcel);
  if (earlier == NULL)
    return;
  if (!g_str_equal (earlier->path, parcel->path))
    {
      ac_parcel_collide (parcel, earlier);
      return;
    }

  parcel->repeat = earlier->repeat + 1;
  folder = ac_name_dup_folder (parcel->tail);
  ac_parcel_note (parcel, _ ("The WAD has this name more than once"));
  if (parcel->section == AC_SECTION_LUA || parcel->section == AC_SECTION_SOC)
    name = g_strdup_printf ("%.*s-%u.%s", (int) strlen (parcel->tail) - 4, parcel->tail,
                            parcel->repeat + 1, ac_name_extension (parcel->tail));
  else
    name = g_strdup_printf ("%s%u/%s", folder, parcel->repeat + 1, ac_name_base (parcel->tail));
  ac_parcel_address (parcel, g_strdup (parcel->home), name);
}

static void
wrap_map (AcParcel *parcel)
{
  g_autoptr (GError) error = NULL;
  AcBlob *wad = ac_map_write (parcel->map, &error);

  g_clear_pointer (&parcel->map, ac_list_unref);
  if (wad == NULL)
    {
      ac_parcel_refuse (parcel, "%s", error->message);
      return;
    }
  ac_blob_unref (parcel->blob);
  parcel->blob = wad;
  parcel->type = ac_blob_get_type (wad);
}

static void
spell_sprite (const AcGame *game, AcParcel *parcel)
{
  g_autofree char *name = ac_parcel_dup_name (parcel);

  if (ac_game_spell_sprite (game, name))
    ac_parcel_address (parcel, g_strdup (parcel->home), g_strdup (name + strlen (parcel->home)));
}

static void
address_lump (Addressing *self, AcParcel *parcel)
{
  g_autofree char *file = NULL;
  char *tail;

  /* Its sprites need the folder even if the marker itself is refused. */
  if (parcel->skin == parcel->source)
    start_skin (self, parcel);
  if (parcel->skin == AC_NONE && parcel->section != AC_SECTION_NONE
      && ac_section_of_marker (parcel->path) == parcel->section)
    {
      if (ac_blob_get_size (parcel->blob) > 0)
        ac_parcel_note (
            parcel, _ ("A folder takes this marker’s place; the game never reads the bytes in it"));
      return;
    }
  if (parcel->path[0] == '\0' || strchr (parcel->path, '/') != NULL)
    {
      ac_parcel_refuse (parcel, parcel->path[0] == '\0' ? _ ("A file must have a name")
                                                        : _ ("A file’s name cannot hold a slash"));
      return;
    }

  parcel->section = choose_section (self->game, parcel);
  file = dup_file_name (parcel);
  if (parcel->skin == AC_NONE)
    tail = g_steal_pointer (&file);
  else
    tail = g_strconcat (self->skin_folder,
                        parcel->is_super && !g_str_equal (file, "S_END") ? "/Super/" : "/", file,
                        NULL);

  ac_parcel_address (parcel, g_strdup (ac_section_get_folder (parcel->section)), tail);
  spell_sprite (self->game, parcel);
  tell_apart (self, parcel);
  if (parcel->map != NULL)
    wrap_map (parcel);
}

static int
compare_places (gconstpointer a, gconstpointer b, gpointer data)
{
  const AcParcel *parcels[] = { *(AcParcel *const *) a, *(AcParcel *const *) b };
  const guint *firsts = data;
  guint64 keys[2];

  for (guint i = 0; i < 2; i++)
    {
      AcSection section = parcels[i]->section;
      gboolean order_matters =
          section == AC_SECTION_LUA || section == AC_SECTION_SOC || section == AC_SECTION_SKINS;

      keys[i] = (guint64) firsts[section] << 32 | (order_matters ? 0 : parcels[i]->repeat);
    }
  return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

void
ac_parcels_address_to_folders (const AcGame *game, GPtrArray *parcels, AcList *to)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) skin_folders =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) skin_counts =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Addressing self = { game, to, names, skin_folders, skin_counts };
  guint firsts[AC_N_SECTIONS] = { 0 };

  note_skin_folders (&self);
  for (guint i = 0; i < parcels->len; i++)
    address_lump (&self, ac_parcel_at (parcels, i));
  g_free (self.skin_folder);

  /* Folders come in the order of their first lumps, and this sort is stable. */
  for (guint i = parcels->len; i-- > 0;)
    firsts[ac_parcel_at (parcels, i)->section] = i;
  g_ptr_array_sort_with_data (parcels, compare_places, firsts);
  ac_parcels_group (game, parcels, FALSE);
}

static char *
dup_plain_name (AcParcel *parcel, AcList *from, AcList *to)
{
  const char *base = ac_name_base (parcel->path);
  const char *dot = strrchr (base, '.');
  g_autofree char *name = NULL;

  if (ac_list_is_folder_entry (from, parcel->source))
    return to->format == &ac_format_zip || to->format == &ac_format_folder ? g_strdup (parcel->path)
                                                                           : NULL;
  if (ac_list_has_folders (to) && ac_list_has_folders (from))
    return g_strdup (parcel->path);
  if (ac_list_has_folders (to))
    {
      if (strchr (parcel->path, '/') != NULL)
        ac_parcel_refuse (parcel, _ ("A file’s name cannot hold a slash"));
      return g_strdelimit (g_strconcat (parcel->path, ".", get_extension (parcel), NULL), "\\",
                           '+');
    }

  name = !ac_list_has_folders (from)
             ? g_strdup (parcel->path)
             : g_strndup (base, dot != NULL ? (gsize) (dot - base) : strlen (base));
  return g_strndup (name, to->format->max_name > 0 ? to->format->max_name : strlen (name));
}

void
ac_parcels_address_plainly (GPtrArray *parcels, AcList *from, AcList *to)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < parcels->len; i++)
    {
      AcParcel *parcel = ac_parcel_at (parcels, i);
      const AcParcel *earlier;

      if (!ac_list_has_folders (from) || !ac_list_has_folders (to))
        {
          parcel->section = AC_SECTION_NONE;
          parcel->skin = AC_NONE;
        }
      ac_parcel_address (parcel, NULL, dup_plain_name (parcel, from, to));
      if (parcel->tail == NULL)
        continue;
      if (to->format->max_name > 0 && strlen (parcel->tail) > to->format->max_name)
        ac_parcel_refuse (parcel, _ ("A name in a %s archive holds at most %u bytes"),
                          _ (to->format->label), to->format->max_name);
      if (parcel->tail[0] == '\0' && parcel->path[0] != '\0')
        ac_parcel_refuse (parcel, _ ("Without its extension it has no name"));

      earlier = g_hash_table_lookup (names, parcel->tail);
      if (earlier == NULL)
        g_hash_table_insert (names, parcel->tail, parcel);
      else if (!g_str_equal (earlier->path, parcel->path))
        ac_parcel_collide (parcel, earlier);
    }
}
