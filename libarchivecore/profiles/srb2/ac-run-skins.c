#include "profiles/srb2/ac-run-skins.h"

static gboolean
add_pose (AcSpriteName *sprite, const char *letters)
{
  /* A PK3 writes '+' for the frame after '['. */
  guint frame = (guchar) (letters[0] == '+' ? '\\' : letters[0]) - 'A';

  if (frame >= AC_SHORT_FRAMES || letters[1] == '\0' || strchr ("012345678LR", letters[1]) == NULL)
    return FALSE;
  sprite->poses[sprite->n_poses++] = (AcPose){ frame, ac_rotation_number (letters[1]) };
  return TRUE;
}

gboolean
ac_run_sprite_parse (const char *short_name, AcSpriteName *sprite)
{
  *sprite = (AcSpriteName){ 0 };
  g_strlcpy (sprite->prefix, short_name, sizeof sprite->prefix);
  return strlen (short_name) >= 6 && add_pose (sprite, short_name + 4)
         && (short_name[6] == '\0' || add_pose (sprite, short_name + 6));
}

AcRange
ac_run_find (AcList *list, guint first)
{
  const AcCutName *names = ac_names (list)->names;
  guint end = first;

  while (end < list->length && strncmp (names[end].short_name, names[first].short_name, 4) == 0)
    end++;
  return (AcRange){ first, end };
}

AcRange
ac_run_find_sprites (AcList *list)
{
  guint end = MIN (ac_names_find (list, "S_END", 0), ac_names_find (list, "SS_END", 0));

  if (ac_list_has_folders (list) || end == AC_NONE || ac_names_find (list, "S_START", 0) != AC_NONE
      || ac_names_find (list, "SS_START", 0) != AC_NONE)
    return ac_names (list)->runs[AC_SECTION_SPRITES];
  return (AcRange){ 0, end };
}

static gpointer
markers_new (AcList *list)
{
  const AcCutName *names = ac_names (list)->names;
  guint *markers = g_new (guint, list->length + 1);

  for (guint i = 0; i < list->length; i++)
    if (i == 0 || g_str_has_prefix (names[i].short_name, "S_SKIN"))
      markers[i] = AC_NONE;
    else if (g_str_has_prefix (names[i - 1].short_name, "S_SKIN"))
      markers[i] = i - 1;
    else
      markers[i] =
          strncmp (names[i].short_name, names[i - 1].short_name, 4) == 0 ? markers[i - 1] : AC_NONE;
  return markers;
}

guint
ac_run_skin_find (AcList *list, guint index)
{
  return ((const guint *) ac_list_get_memo (list, markers_new, g_free))[index];
}
