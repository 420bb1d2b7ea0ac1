/* A name for the second of two lumps, which the game loads beside the first. */
#include "edits/ac-map-edits.h"
#include "edits/ac-route.h"
#include "game/ac-names.h"
#include "index/ac-name-key.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

#define SHORT_NAME 8

struct AcCopyNamer
{
  const AcGame *game;
  AcList *list;
  AcStack *base;
  GHashTable *taken;   /* the names of the list and of what arrives, as dup_key() gives them */
  GHashTable *numbers; /* a name -> the last number tried for a copy of it */
};

static char *
dup_key (const char *name, gboolean has_folders)
{
  AcCutName cut;

  ac_names_cut (name, has_folders, &cut);
  return g_ascii_strup (name + cut.long_start, cut.long_length);
}

static void
take_name (AcCopyNamer *self, const char *name)
{
  char *key = dup_key (name, ac_list_has_folders (self->list));

  g_hash_table_add (self->taken, g_strndup (key, SHORT_NAME));
  g_hash_table_add (self->taken, key);
}

AcCopyNamer *
ac_copy_namer_new (const AcGame *game, AcList *list, AcStack *base, GPtrArray *items)
{
  AcCopyNamer *self = g_new (AcCopyNamer, 1);

  *self = (AcCopyNamer){ game, list, base,
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  for (guint i = 0; i < list->length; i++)
    take_name (self, list->entries[i]->name);
  for (guint i = 0; i < items->len; i++)
    if (ac_incoming_at (items, i)->tail != NULL)
      take_name (self, ac_incoming_at (items, i)->tail);
  return self;
}

void
ac_copy_namer_free (AcCopyNamer *self)
{
  g_hash_table_unref (self->taken);
  g_hash_table_unref (self->numbers);
  g_free (self);
}

/* Takes the name if it is free. */
static gboolean
try_name (AcCopyNamer *self, AcRoute *route, const AcCutName *cut, const char *stem)
{
  g_autofree char *key = g_ascii_strup (stem, -1);
  g_autofree char *old = NULL;

  if (g_hash_table_contains (self->taken, key))
    return FALSE;
  old = route->name;
  route->name = g_strdup_printf ("%.*s%s%s", cut->long_start, old, stem,
                                 old + cut->long_start + cut->long_length);
  g_hash_table_add (self->taken, g_steal_pointer (&key));
  return TRUE;
}

static gboolean
is_episode_map (const char *name)
{
  return strlen (name) == 4 && g_ascii_toupper (name[0]) == 'E' && g_ascii_isdigit (name[1])
         && g_ascii_toupper (name[2]) == 'M' && g_ascii_isdigit (name[3]);
}

static gboolean
vary_map (AcCopyNamer *self, AcRoute *route, const AcCutName *cut)
{
  g_autofree char *own = g_strndup (route->name + cut->long_start, cut->long_length);
  char name[AC_LONG_MAP_NAME_SIZE];

  for (guint number = 2; number <= AC_MAPS_LAST_NUMBER; number++)
    {
      ac_maps_vary_name (self->list, own, number, name);
      if (try_name (self, route, cut, name))
        return TRUE;
    }
  return FALSE;
}

/* The next number, which for a game with spare numbers is none of the base game's either. */
static gboolean
number_map (AcCopyNamer *self, AcIncoming *item, AcRoute *route, const AcCutName *cut)
{
  guint spare = self->game->maps.first_spare;
  gboolean by_episode = spare == 0 && is_episode_map (cut->short_name);
  guint count = by_episode ? 4 * 9 : spare != 0 ? AC_MAPS_LAST_NUMBER : 99;
  guint start = by_episode ? (guint) (cut->short_name[1] - '1') * 9 + cut->short_name[3] - '0'
                           : ac_map_number (cut->short_name);
  char name[9];

  if (self->game->maps.have_long_names)
    return vary_map (self, route, cut);
  if (spare != 0 && !ac_maps_stack_has (self->base, "MAP01"))
    start = MAX (start, spare - 1);
  for (guint i = 0; i < count; i++)
    {
      guint number = (start + i) % count;

      if (by_episode)
        g_snprintf (name, sizeof name, "E%uM%u", number / 9 + 1, number % 9 + 1);
      else
        ac_map_number_to_name (number + 1, name);
      if ((spare == 0 || !ac_maps_stack_has (self->base, name))
          && try_name (self, route, cut, name))
        {
          AcBlob *wad = item->map == NULL ? ac_maps_rename_wad (item->blob, name) : NULL;

          if (wad != NULL)
            {
              ac_blob_unref (item->blob);
              item->blob = wad;
            }
          return TRUE;
        }
    }
  return FALSE;
}

/* Whether the name says what the lump is for, so that under any other it is nothing. */
static gboolean
has_fixed_name (AcCopyNamer *self, const AcIncoming *item, const AcRoute *route, const char *name)
{
  static const char *const fixed[] = { "PLAYPAL",  "COLORMAP", "PNAMES",  "TEXTURE1",
                                       "TEXTURE2", "DEHACKED", "MAPINFO", "UMAPINFO",
                                       "ZMAPINFO", "DECORATE", "ZSCRIPT", "SNDINFO",
                                       "ANIMATED", "SWITCHES", "SHADERS", NULL };
  g_autofree char *upper = g_ascii_strup (name, -1);
  g_autofree char *map = g_strndup (upper, 5);

  if (route->section == AC_SECTION_LUA || route->section == AC_SECTION_SOC)
    return FALSE;
  return route->owner != AC_NONE || route->section == AC_SECTION_SPRITES
         || route->section == AC_SECTION_LONG_SPRITES || ac_name_is_read_as_text (upper)
         || g_strv_contains (fixed, upper) || ac_map_is_lump_name (upper)
         || (ac_map_number (map) != 0 && item->type->kind == AC_KIND_PICTURE)
         || g_ascii_strcasecmp (route->name, "init.lua") == 0;
}

static gboolean
is_cut (AcCopyNamer *self, const AcRoute *route)
{
  AcNamedLump named = { route->name, TRUE, route->section, AC_NONE };
  g_autofree char *key = ac_named_lump_dup_key (self->game, &named, FALSE);

  return !ac_list_has_folders (self->list) || key != NULL;
}

static void
number_lump (AcCopyNamer *self, AcRoute *route, const AcCutName *cut)
{
  g_autofree char *old = g_strdup (route->name);
  guint number = MAX (GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, old)), 1);
  gboolean is_short = is_cut (self, route);
  gboolean is_named = FALSE;

  while (!is_named)
    {
      /* A script could not name a sound or a texture with a dash in it. */
      g_autofree char *suffix = g_strdup_printf (is_short ? "%u" : "-%u", ++number);
      guint room = self->list->format->max_name > 0 && !ac_list_has_folders (self->list)
                       ? self->list->format->max_name
                       : SHORT_NAME;
      int kept =
          (int) (is_short ? MIN (cut->long_length, room - strlen (suffix)) : cut->long_length);
      g_autofree char *stem = g_strdup_printf ("%.*s%s", kept, old + cut->long_start, suffix);

      is_named = try_name (self, route, cut, stem);
    }
  g_hash_table_insert (self->numbers, g_steal_pointer (&old), GUINT_TO_POINTER (number));
}

gboolean
ac_copy_namer_rename (AcCopyNamer *self, AcIncoming *item, AcRoute *route, GError **error)
{
  gboolean has_folders = ac_list_has_folders (self->list);
  gboolean has_rules = ac_game_places_lumps (self->game, self->list);
  AcCutName cut;

  ac_names_cut (route->name, has_folders, &cut);
  if (item->map != NULL
      || (has_rules && route->section == AC_SECTION_MAPS
          && ac_name_has_extension (route->name, "wad")))
    return number_map (self, item, route, &cut)
           || ac_fail (error, AC_ERROR_INVALID, _ ("No map number is free"))
           || ac_fail_at (error, item->path);

  /* Every TEXTURES file of a PK3 is read, whatever follows those 8 letters. */
  if (has_rules && !(has_folders && g_str_equal (cut.short_name, "TEXTURES"))
      && has_fixed_name (self, item, route, cut.short_name))
    {
      ac_fail (error, AC_ERROR_INVALID,
               _ ("The game finds it only by this name, which is taken, so both cannot be kept"));
      return ac_fail_at (error, item->path);
    }
  number_lump (self, route, &cut);
  return TRUE;
}
