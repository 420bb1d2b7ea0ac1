#include "shell/ls-settings.h"

#include "hooks/ac-hooks.h"
#include "model/ac-url.h"

#define MAX_RECENT 10
#define MAX_PICKED_GAMES 100

/* The schemas lie where GLib looks, unless the program was installed under an unusual prefix. */
static GSettingsSchema *
find_schema (const char *id)
{
  GSettingsSchemaSource *usual = g_settings_schema_source_get_default ();
  GSettingsSchema *schema =
      usual != NULL ? g_settings_schema_source_lookup (usual, id, TRUE) : NULL;
  g_autoptr (GSettingsSchemaSource) own = NULL;

  if (schema != NULL)
    return schema;

  own = g_settings_schema_source_new_from_directory (LUMPSMITH_SCHEMA_DIR, NULL, FALSE, NULL);
  schema = own != NULL ? g_settings_schema_source_lookup (own, id, FALSE) : NULL;
  if (schema == NULL)
    g_error ("The settings schema %s is not installed in %s", id, LUMPSMITH_SCHEMA_DIR);
  return schema;
}

GSettings *
ls_settings_get (const char *name)
{
  static GMutex mutex;
  static GHashTable *known;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  g_autofree char *id = g_strjoin (".", LUMPSMITH_APP_ID, name, NULL);
  GSettings *settings;

  if (known == NULL)
    known = g_hash_table_new (g_str_hash, g_str_equal);

  settings = g_hash_table_lookup (known, id);
  if (settings == NULL)
    {
      g_autoptr (GSettingsSchema) schema = find_schema (id);

      settings = g_settings_new_full (schema, NULL, NULL);
      g_hash_table_insert (known, g_steal_pointer (&id), settings);
    }
  return settings;
}

GStrv
ls_settings_dup_paths (const char *key, const char *item)
{
  g_autoptr (GVariant) table = g_settings_get_value (ls_settings_get (NULL), key);
  GStrv paths = NULL;

  g_variant_lookup (table, item, "^aay", &paths);
  return paths;
}

void
ls_settings_set_paths (const char *key, const char *item, const char *const *paths)
{
  g_autoptr (GVariant) table = g_settings_get_value (ls_settings_get (NULL), key);
  GVariantBuilder builder;
  GVariantIter iter;
  const char *name;
  GVariant *value;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a{saay}"));
  g_variant_iter_init (&iter, table);
  while (g_variant_iter_loop (&iter, "{&s@aay}", &name, &value))
    if (!g_str_equal (name, item))
      g_variant_builder_add (&builder, "{s@aay}", name, value);
  if (paths != NULL)
    g_variant_builder_add (&builder, "{s^aay}", item, paths);

  g_settings_set_value (ls_settings_get (NULL), key, g_variant_builder_end (&builder));
}

GStrv
ls_recent_dup (void)
{
  GStrv locations;

  g_settings_get (ls_settings_get (NULL), "recent-files", "^aay", &locations);
  return locations;
}

/* `old` (may be NULL) with `location` first, or without it. The strings are lent. */
static const char **
reorder (GStrv old, const char *location, gboolean keep, guint most)
{
  const char **locations = g_new0 (const char *, most + 1);
  guint count = 0;

  if (keep)
    locations[count++] = location;
  for (guint i = 0; old != NULL && old[i] != NULL && count < most; i++)
    if (!g_str_equal (old[i], location))
      locations[count++] = old[i];
  return locations;
}

void
ls_recent_note (const char *location, gboolean keep)
{
  g_auto (GStrv) old = ls_recent_dup ();
  g_autofree const char **locations = reorder (old, location, keep, MAX_RECENT);

  g_settings_set (ls_settings_get (NULL), "recent-files", "^aay", locations);
}

char *
ls_location_dup_folder_label (const char *location)
{
  g_autofree char *shown = g_path_is_absolute (location) ? g_canonicalize_filename (location, NULL)
                                                         : ac_url_without_password (location);
  g_autofree char *folder = g_path_get_dirname (shown);
  g_autofree char *shortened = NULL;
  const char *home = g_get_home_dir ();
  gsize length = strlen (home);

  if (length > 1 && g_str_has_prefix (folder, home)
      && (folder[length] == '\0' || G_IS_DIR_SEPARATOR (folder[length])))
    shortened = g_strconcat ("~", folder + length, NULL);
  return g_filename_display_name (shortened != NULL ? shortened : folder);
}

const AcGame *
ls_recall_game (const char *location)
{
  for (const AcGame *const *game = ac_game_list (); location != NULL && *game != NULL; game++)
    {
      g_auto (GStrv) locations = ls_settings_dup_paths ("picked-games", (*game)->id);

      if (locations != NULL && g_strv_contains ((const char *const *) locations, location))
        return *game;
    }
  return NULL;
}

void
ls_remember_game (const char *location, const AcGame *game)
{
  for (const AcGame *const *each = ac_game_list (); location != NULL && *each != NULL; each++)
    {
      g_auto (GStrv) old = ls_settings_dup_paths ("picked-games", (*each)->id);
      g_autofree const char **locations = reorder (old, location, *each == game, MAX_PICKED_GAMES);

      ls_settings_set_paths ("picked-games", (*each)->id, locations);
    }
}

/* A key must be UTF-8, which a path need not be. */
static char *
dup_key (const char *location)
{
  return ac_is_url (location) ? g_utf8_make_valid (location, -1)
                              : g_filename_to_uri (location, NULL, NULL);
}

char *
ls_recall_main (const char *location)
{
  g_autofree char *key = location != NULL ? dup_key (location) : NULL;
  g_auto (GStrv) paths = key != NULL ? ls_settings_dup_paths ("picked-mains", key) : NULL;

  return paths != NULL ? g_strdup (paths[0]) : NULL;
}

void
ls_remember_main (const char *location, const char *path)
{
  g_autofree char *key = location != NULL ? dup_key (location) : NULL;

  if (key != NULL)
    ls_settings_set_paths ("picked-mains", key,
                           path != NULL ? (const char *const[]){ path, NULL } : NULL);
}

static GStrv
dup_netgame_addons (void)
{
  GStrv locations;

  g_settings_get (ls_settings_get (NULL), "netgame-addons", "^aay", &locations);
  return locations;
}

gboolean
ls_recall_netgames (const char *location)
{
  g_auto (GStrv) locations = dup_netgame_addons ();

  return location != NULL && g_strv_contains ((const char *const *) locations, location);
}

void
ls_remember_netgames (const char *location, gboolean for_netgames)
{
  g_auto (GStrv) old = dup_netgame_addons ();
  g_autofree const char **locations =
      location != NULL ? reorder (old, location, for_netgames, MAX_PICKED_GAMES) : NULL;

  if (locations != NULL)
    g_settings_set (ls_settings_get (NULL), "netgame-addons", "^aay", locations);
}
