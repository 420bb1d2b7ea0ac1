/* The grammar of sprite names: POSSA2A8 in Sprites/ and skins, 12_2+12_8 in LongSprites/. */
#pragma once

#include "model/ac-base.h"

#define AC_SRB2_SHORT_FRAMES 64
#define AC_SRB2_LONG_FRAMES 256
#define AC_SRB2_SLOTS 16

/* A rotation is 1 to 16, or one of these. */
enum
{
  AC_SRB2_ROTATION_ALL = 0,
  AC_SRB2_ROTATION_LEFT = 17,
  AC_SRB2_ROTATION_RIGHT = 18,
};

typedef struct
{
  guint8 frame;
  guint8 rotation;
} AcSrb2Pose;

typedef struct
{
  char prefix[5];      /* empty for a long sprite, which its folder names */
  guint8 n_poses;      /* 1 or 2 */
  AcSrb2Pose poses[2]; /* the second shows the picture mirrored */
} AcSrb2SpriteName;

/* FALSE unless `short_name` is well named; a prefix with a lower-case letter is not. */
gboolean ac_srb2_parse_sprite (const char *short_name, AcSrb2SpriteName *sprite);
/* Likewise for the long name, of `length` bytes, of a file in a long sprite's folder. */
gboolean ac_srb2_parse_long_sprite (const char *long_name, gsize length, AcSrb2SpriteName *sprite);
/* FALSE if a frame is past what a short name can hold. */
gboolean ac_srb2_format_sprite (const AcSrb2SpriteName *sprite, char short_name[9]);
char *ac_srb2_format_long_sprite (const AcSrb2SpriteName *sprite);

/* These give 0, or AC_NONE, for what is not a frame or rotation. */
char ac_srb2_frame_char (guint frame);
guint ac_srb2_frame_number (char c);
char ac_srb2_rotation_char (guint rotation);
guint ac_srb2_rotation_number (char c);
/* The slots that a rotation fills, a bit each; bit 0 is rotation 1. */
guint16 ac_srb2_rotation_slots (guint rotation);

/* Whether `name` starts with one of them. */
gboolean ac_srb2_is_sprite2 (const char *name);
