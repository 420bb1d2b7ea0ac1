#include "game/ac-character-profile.h"

const AcSkinAnimation *
ac_skin_animation_find (const AcGame *game, const char *name)
{
  for (guint i = 0; game->characters != NULL && game->characters->animations[i].name != NULL; i++)
    if (g_ascii_strcasecmp (game->characters->animations[i].name, name) == 0)
      return &game->characters->animations[i];
  return NULL;
}

const AcSkinPicture *
ac_skin_picture_find (const AcGame *game, const char *animation, guint frame)
{
  for (guint i = 0; game->characters != NULL && game->characters->pictures[i].label != NULL; i++)
    {
      const AcSkinPicture *picture = &game->characters->pictures[i];

      if (picture->key == NULL && picture->frame == frame
          && g_ascii_strcasecmp (picture->animation, animation) == 0)
        return picture;
    }
  return NULL;
}

const AcSkinSetting *
ac_skin_setting_find (const AcGame *game, const char *key)
{
  for (guint i = 0; game->characters != NULL && game->characters->settings[i].key != NULL; i++)
    if (g_ascii_strcasecmp (game->characters->settings[i].key, key) == 0)
      return &game->characters->settings[i];
  return NULL;
}
