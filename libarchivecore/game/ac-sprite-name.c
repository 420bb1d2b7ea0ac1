#include "game/ac-sprite-name.h"

static const char frame_chars[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789abcdefghijklmnopqrstuvwxyz!@";
static const char rotation_chars[] = "0123456789ABCDEFGLR";

static const char *const sprite2_prefixes[] = {
  "STND", "WAIT", "WALK", "SKID", "RUN_", "DASH", "PAIN", "STUN", "DEAD", "DRWN", "ROLL", "GASP",
  "JUMP", "SPNG", "FALL", "EDGE", "RIDE", "SPIN", "FLY_", "SWIM", "TIRE", "GLID", "LAND", "CLNG",
  "CLMB", "FLT_", "FRUN", "BNCE", "FIRE", "TWIN", "MLEE", "MLEL", "TRNS", "NSTD", "NFLT", "NFLY",
  "NDRL", "NSTN", "NPUL", "NATK", "TAL0", "TAL1", "TAL2", "TAL3", "TAL4", "TAL5", "TAL6", "TAL7",
  "TAL8", "TAL9", "TALA", "TALB", "TALC", "MSC0", "MSC1", "MSC2", "MSC3", "MSC4", "MSC5", "MSC6",
  "MSC7", "MSC8", "MSC9", "CNT1", "CNT2", "CNT3", "CNT4", "SIGN", "LIFE", "XTRA", NULL,
};

static guint
position_in (const char *chars, char c)
{
  const char *found = c != '\0' ? strchr (chars, c) : NULL;

  return found != NULL ? (guint) (found - chars) : AC_NONE;
}

char
ac_frame_char (guint frame)
{
  return frame < AC_SHORT_FRAMES ? frame_chars[frame] : '\0';
}

guint
ac_frame_number (char c)
{
  return position_in (frame_chars, c);
}

char
ac_rotation_char (guint rotation)
{
  return rotation <= AC_ROTATION_RIGHT ? rotation_chars[rotation] : '\0';
}

guint
ac_rotation_number (char c)
{
  return position_in (rotation_chars, c);
}

guint16
ac_rotation_slots (guint rotation)
{
  switch (rotation)
    {
    case AC_ROTATION_ALL:
      return 0xFFFF;
    case AC_ROTATION_LEFT:
      return 0x0F0F;
    case AC_ROTATION_RIGHT:
      return 0xF0F0;
    default:
      return rotation <= AC_ROTATION_SLOTS ? 1U << (rotation - 1) : 0;
    }
}

static gboolean
add_pose (AcSpriteName *sprite, guint frame, guint rotation)
{
  if (frame >= AC_LONG_FRAMES || rotation == AC_NONE)
    return FALSE;
  sprite->poses[sprite->n_poses++] = (AcPose){ frame, rotation };
  return TRUE;
}

gboolean
ac_sprite_name_parse (const char *short_name, AcSpriteName *sprite)
{
  gsize length = strlen (short_name);

  *sprite = (AcSpriteName){ 0 };
  if ((length != 6 && length != 8) || g_str_equal (short_name, "TRNSLATE"))
    return FALSE;

  for (guint i = 0; i < 4; i++)
    if (g_ascii_islower (short_name[i]))
      return FALSE;
  memcpy (sprite->prefix, short_name, 4);

  for (gsize at = 4; at < length; at += 2)
    if (!add_pose (sprite, ac_frame_number (short_name[at]),
                   ac_rotation_number (short_name[at + 1])))
      return FALSE;
  return TRUE;
}

static gboolean
add_long_pose (AcSpriteName *sprite, const char *text, gsize length)
{
  guint frame = 0;
  gsize at = 0;

  for (; at < length && at < 4 && g_ascii_isdigit (text[at]); at++)
    frame = frame * 10 + (text[at] - '0');

  if (at == 0)
    return FALSE;
  if (at == length)
    return add_pose (sprite, frame, AC_ROTATION_ALL);
  return text[at] == '_' && at + 1 < length
         && add_pose (sprite, frame, ac_rotation_number (text[at + 1]));
}

gboolean
ac_sprite_name_parse_long (const char *long_name, gsize length, AcSpriteName *sprite)
{
  const char *plus = memchr (long_name, '+', length);
  gsize first = plus != NULL ? (gsize) (plus - long_name) : length;

  *sprite = (AcSpriteName){ 0 };
  return add_long_pose (sprite, long_name, first)
         && (plus == NULL || add_long_pose (sprite, plus + 1, length - first - 1));
}

gboolean
ac_sprite_name_format (const AcSpriteName *sprite, char short_name[9])
{
  memset (short_name, 0, 9);
  memcpy (short_name, sprite->prefix, 4);
  for (guint i = 0; i < sprite->n_poses; i++)
    {
      short_name[4 + 2 * i] = ac_frame_char (sprite->poses[i].frame);
      short_name[5 + 2 * i] = ac_rotation_char (sprite->poses[i].rotation);
    }
  return strlen (short_name) == 4U + 2 * sprite->n_poses;
}

char *
ac_sprite_name_format_long (const AcSpriteName *sprite)
{
  GString *name = g_string_new (NULL);

  for (guint i = 0; i < sprite->n_poses; i++)
    {
      g_string_append_printf (name, "%s%u", i > 0 ? "+" : "", sprite->poses[i].frame);
      if (sprite->poses[i].rotation != AC_ROTATION_ALL)
        g_string_append_printf (name, "_%c", ac_rotation_char (sprite->poses[i].rotation));
    }
  return g_string_free (name, FALSE);
}

gboolean
ac_name_is_sprite2_of (const char *const *prefixes, const char *name)
{
  for (const char *const *prefix = prefixes != NULL ? prefixes : sprite2_prefixes; *prefix != NULL;
       prefix++)
    if (name[0] == (*prefix)[0] && strncmp (name, *prefix, 4) == 0)
      return TRUE;
  return FALSE;
}
