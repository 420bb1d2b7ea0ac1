#include "edits/ac-name-input.h"

#include "document/ac-lumps.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

/* One new entry, whose name is `typed` and then `suffix`. */
static GPtrArray *
make_entries (AcList *list, const AcTarget *target, const char *typed, const char *suffix,
              GError **error)
{
  g_autofree char *stem =
      ac_lumps_make_name (list, target->folder != NULL ? target->folder : "", typed, FALSE, error);
  g_autofree char *name = stem != NULL ? g_strconcat (stem, suffix, NULL) : NULL;
  GPtrArray *entries;

  if (name == NULL)
    return NULL;
  /* A WAD is full of repeated names, but files cannot share one. */
  if (ac_list_has_folders (list) && ac_list_find_name (list, name) != AC_NONE)
    {
      ac_fail (error, AC_ERROR_EXISTS, _ ("That name is taken"));
      ac_fail_at (error, name);
      return NULL;
    }

  entries = ac_entries_new ();
  g_ptr_array_add (entries, ac_entry_new (name, NULL));
  return entries;
}

AcList *
ac_name_input_add_lump (const AcGame *game, AcList *list, const AcTarget *target, const char *typed,
                        GError **error)
{
  g_autoptr (GPtrArray) entries = make_entries (list, target, typed, "", error);

  if (entries == NULL)
    return NULL;
  return target->folder != NULL
             ? ac_lumps_insert (list, entries, target->position, error)
             : ac_game_import (game, list, entries, NULL, AC_EXISTING_KEEP_BOTH, error);
}

AcList *
ac_name_input_add_folder (AcList *list, const AcTarget *target, const char *typed, GError **error)
{
  g_autoptr (GPtrArray) entries = make_entries (list, target, typed, "/", error);

  return entries != NULL ? ac_lumps_insert (list, entries, target->position, error) : NULL;
}

static gboolean
is_folder_name (AcList *list, const char *name)
{
  return ac_list_has_folders (list) && g_str_has_suffix (name, "/");
}

char *
ac_name_input_from_name (AcList *list, const char *name)
{
  char *text = ac_name_to_utf8 (ac_list_has_folders (list) ? ac_name_base (name) : name);

  if (is_folder_name (list, name))
    text[strlen (text) - 1] = '\0';
  return text;
}

static char *
make_name_beside (AcList *list, const char *name, const char *typed, gboolean sprite,
                  GError **error)
{
  g_autofree char *folder = ac_list_has_folders (list) ? ac_name_dup_folder (name) : g_strdup ("");

  return ac_lumps_make_name (list, folder, typed, sprite, error);
}

gboolean
ac_name_input_check_rename (AcList *list, const char *name, const char *typed, GError **error)
{
  g_autofree char *made = make_name_beside (list, name, typed, !is_folder_name (list, name), error);

  return made != NULL;
}

AcList *
ac_name_input_rename_lump (const AcGame *game, AcList *list, guint index, const char *typed,
                           GError **error)
{
  g_autofree char *name = make_name_beside (list, list->entries[index]->name, typed,
                                            ac_game_is_sprite (game, list, index), error);

  return name != NULL ? ac_lumps_rename (list, index, name, error) : NULL;
}

AcList *
ac_name_input_rename_folder (AcList *list, const char *folder, const char *typed, GError **error)
{
  g_autofree char *stem = make_name_beside (list, folder, typed, FALSE, error);
  g_autofree char *name = stem != NULL ? g_strconcat (stem, "/", NULL) : NULL;

  return name != NULL ? ac_lumps_rename_folder (list, folder, name, error) : NULL;
}

char *
ac_name_input_to_folder (const char *typed)
{
  g_auto (GStrv) parts = g_strsplit_set (typed, "/\\", -1);
  GString *folder = g_string_new (NULL);

  for (guint i = 0; parts[i] != NULL; i++)
    if (*parts[i] != '\0')
      g_string_append_printf (folder, "%s/", parts[i]);
  return g_string_free (folder, FALSE);
}
