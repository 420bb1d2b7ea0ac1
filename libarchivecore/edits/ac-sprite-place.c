#include "edits/ac-sprite-place.h"

#include "document/ac-lumps.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

#define SUPER_FOLDER "Super"

char *
ac_sprite_place_dup_folder (AcList *list, guint index)
{
  return ac_list_has_folders (list) ? ac_name_dup_folder (list->entries[index]->name)
                                    : g_strdup ("");
}

/* After the skin's last sprite, in the folder that all of its sprites share. */
static AcSpritePlace
place_in_skin (const AcSpriteTarget *self, const AcGame *game, AcList *list)
{
  const AcLayout *layout = ac_layout_for (game, list);
  const AcSkin *skin = ac_skin_at (layout, self->skin);
  gboolean has_super = skin->normal.end < skin->range.end;
  AcRange half = self->is_super && has_super ? skin->super : skin->normal;
  AcSpritePlace place = { .position = half.first,
                          .needs_super_marker = self->is_super && !has_super };

  for (guint i = half.first; i < half.end; i++)
    {
      const char *name = list->entries[i]->name;

      if (layout->skin_set_of[i] == AC_NONE
          || (!ac_game_has_sprite2 (game, ac_names (list)->names[i].short_name)
              && !ac_layout_is_beside_skin (list, skin, i)))
        continue;
      if (place.folder == NULL)
        place.folder = ac_sprite_place_dup_folder (list, i);
      while (!g_str_has_prefix (name, place.folder))
        {
          char *parent = ac_name_dup_folder (place.folder);

          g_free (place.folder);
          place.folder = parent;
        }
      place.position = i + 1;
    }
  if (place.folder == NULL)
    place.folder = ac_sprite_place_dup_folder (list, half.first - 1);
  if (place.needs_super_marker && ac_list_has_folders (list))
    {
      g_autofree char *normal = place.folder;

      place.folder = g_strconcat (normal, SUPER_FOLDER "/", NULL);
    }
  return place;
}

/* The game's group for FOO/ would swallow a FOOBAR/ that follows it, so that one goes first. */
static AcSpritePlace
place_long_sprite (const AcSpriteTarget *self, AcList *list)
{
  const AcLayout *layout = ac_layout (list);
  g_autofree char *name = g_ascii_strup (self->name, -1);
  AcRange run = ac_names (list)->runs[AC_SECTION_LONG_SPRITES];
  g_autofree char *root = run.first < run.end
                              ? g_strndup (list->entries[run.first]->name, strlen ("LongSprites/"))
                              : g_strdup ("LongSprites/");
  AcSpritePlace place = { .folder = g_strconcat (root, name, "/", NULL) };

  place.position = run.first < run.end ? run.end : ac_lumps_find_place (list, place.folder);
  for (guint i = layout->groups->len; i-- > 0;)
    {
      AcRange range = ac_layout_group_at (layout, i)->range;
      g_autofree char *folder = ac_sprite_place_dup_folder (list, range.first);

      if (range.end != place.position
          || g_ascii_strncasecmp (folder, place.folder, strlen (folder) - 1) != 0)
        break;
      place.position =
          range.first
          - (range.first > run.first && g_str_equal (list->entries[range.first - 1]->name, folder));
    }
  return place;
}

AcSpritePlace
ac_sprite_place_find (const AcSpriteTarget *self, const AcGame *game, AcList *list,
                      const AcSprite *existing)
{
  if (existing != NULL)
    {
      guint last = ac_selection_at (existing->lumps, existing->lumps->len - 1);

      return (AcSpritePlace){ .folder = ac_sprite_place_dup_folder (list, last),
                              .position = last + 1 };
    }
  if (self->kind == AC_SET_SKIN && game->sprites.has_one_skin_prefix)
    {
      guint marker = ac_skin_at (ac_layout (list), self->skin)->marker;

      return (AcSpritePlace){ .folder = ac_sprite_place_dup_folder (list, marker),
                              .position = marker + 1 };
    }
  if (self->kind == AC_SET_SKIN)
    return place_in_skin (self, game, list);
  if (self->kind == AC_SET_LONG)
    return place_long_sprite (self, list);
  return (AcSpritePlace){ .folder = g_strdup ("Sprites/"), .position = AC_NONE };
}

/* The first lump of `list` whose path, but for case and extension, a new one would have. */
static guint
find_clash (AcList *list, const AcSpritePlace *place, GStrv names)
{
  gsize length = strlen (place->folder);

  for (guint i = 0; i < list->length; i++)
    {
      const char *name = list->entries[i]->name;
      g_autofree char *stem = NULL;

      if (!ac_name_has_prefix (name, place->folder))
        continue;
      stem = g_strndup (name + length, strcspn (name + length, "."));
      if (place->needs_super_marker && g_ascii_strcasecmp (stem, "S_SUPER") == 0)
        return i;
      for (guint j = 0; names[j] != NULL; j++)
        if (g_ascii_strcasecmp (stem, names[j]) == 0)
          return i;
    }
  return AC_NONE;
}

/* Unpacking keeps only one file of a path. The game pays no heed to a sprite's subfolder, except a
 * long sprite's. */
gboolean
ac_sprite_place_avoid_clashes (const AcSpriteTarget *self, AcList *list, AcSpritePlace *place,
                               GStrv names, GError **error)
{
  g_autofree char *parent = g_strdup (place->folder);
  const char *name = self->is_super ? SUPER_FOLDER : self->name;
  guint clash;

  if (!ac_list_has_folders (list) || place->position == AC_NONE)
    return TRUE;

  for (guint number = 1; (clash = find_clash (list, place, names)) != AC_NONE; number++)
    {
      if (self->kind == AC_SET_LONG)
        return ac_fail (error, AC_ERROR_EXISTS,
                        _ ("A new frame needs this name: remove the lump first"))
               || ac_fail_at (error, list->entries[clash]->name);
      g_free (place->folder);
      place->folder = number == 1 ? g_strconcat (parent, name, "/", NULL)
                                  : g_strdup_printf ("%s%s%u/", parent, name, number);
    }
  return TRUE;
}
