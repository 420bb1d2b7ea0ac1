/* The grammar of sprite names: POSSA2A8 in Sprites/ and skins, 12_2+12_8 in LongSprites/. */
#pragma once

#include "model/ac-base.h"

#define AC_SHORT_FRAMES 64
#define AC_LONG_FRAMES 256
#define AC_ROTATION_SLOTS 16

/* A rotation is 1 to 16, or one of these. */
enum
{
  AC_ROTATION_ALL = 0,
  AC_ROTATION_LEFT = 17,
  AC_ROTATION_RIGHT = 18,
};

typedef struct
{
  guint8 frame;
  guint8 rotation;
} AcPose;

typedef struct
{
  char prefix[5];  /* empty for a long sprite, which its folder names */
  guint8 n_poses;  /* 1 or 2 */
  AcPose poses[2]; /* the second shows the picture mirrored */
} AcSpriteName;

/* FALSE unless `short_name` is well named; a prefix with a lower-case letter is not. */
gboolean ac_sprite_name_parse (const char *short_name, AcSpriteName *sprite);
/* As ac_sprite_name_parse(), for the long name, of `length` bytes, of a file in a long sprite's
 * folder. */
gboolean ac_sprite_name_parse_long (const char *long_name, gsize length, AcSpriteName *sprite);
/* FALSE if a frame is past what a short name can hold. */
gboolean ac_sprite_name_format (const AcSpriteName *sprite, char short_name[9]);
char *ac_sprite_name_format_long (const AcSpriteName *sprite);

/* These give 0, or AC_NONE, for what is not a frame or rotation. */
char ac_frame_char (guint frame);
guint ac_frame_number (char c);
char ac_rotation_char (guint rotation);
guint ac_rotation_number (char c);
/* The slots that a rotation fills, a bit each; bit 0 is rotation 1. */
guint16 ac_rotation_slots (guint rotation);

/* Whether `name` starts with one of these animations of a skin, or for NULL with one of SRB2's. */
gboolean ac_name_is_sprite2_of (const char *const *prefixes, const char *name);
#define ac_name_is_sprite2(name) ac_name_is_sprite2_of (NULL, (name))
