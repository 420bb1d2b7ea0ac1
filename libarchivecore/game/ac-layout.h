/* Which lumps make up each skin and each sprite, from names and order alone. */
#pragma once

#include "game/ac-names.h"
#include "game/ac-sprite-name.h"

typedef struct
{
  guint marker;      /* the S_SKIN or P_SKIN lump */
  gboolean is_patch; /* P_SKIN */
  AcRange range;     /* all that follows, up to what ends the skin */
  AcRange normal;    /* the part before any S_SUPER */
  AcRange super;     /* the part after it; else empty */
} AcSkin;

/* The entries of LongSprites/ that the game takes for one sprite. */
typedef struct
{
  AcRange range;
  gboolean is_loose; /* one file directly in LongSprites/, which crashes the game */
  guint intruder;    /* its first folder entry or file from another folder, or AC_NONE */
  guint set;         /* AC_NONE if loose */
} AcSpriteGroup;

typedef enum
{
  AC_SET_SPRITE, /* one prefix in the Sprites/ run */
  AC_SET_SKIN,   /* one prefix in one half of a skin */
  AC_SET_LONG,
} AcSetKind;

/* The well-named lumps of one sprite. Names cannot tell which prefixes are freeslotted, so there
 * is a set for every prefix, and a lump that is both in the Sprites/ run and in a skin is in two
 * sets unless its prefix is a built-in sprite2. */
typedef struct
{
  AcSetKind kind;
  char *name; /* the prefix, or a long sprite's folder name in upper case */
  guint skin; /* an index into `skins`, or AC_NONE */
  gboolean is_super;
  GArray *lumps; /* a selection; empty only for a long sprite */
} AcSpriteSet;

/* The array fields are GArrays of the types named, each in stored order. */
typedef struct
{
  GArray *skins;  /* AcSkin */
  GArray *groups; /* AcSpriteGroup */
  GArray *sets;   /* AcSpriteSet */

  /* For each entry, an index into those or AC_NONE. */
  guint *skin_of;     /* the skin whose range holds it */
  guint *skin_set_of; /* its AC_SET_SKIN */
  guint *set_of;      /* its set of another kind */
} AcLayout;

#define ac_skin_at(layout, i) (&g_array_index ((layout)->skins, AcSkin, (i)))
#define ac_layout_group_at(layout, i) (&g_array_index ((layout)->groups, AcSpriteGroup, (i)))
#define ac_layout_set_at(layout, i) (&g_array_index ((layout)->sets, AcSpriteSet, (i)))

/* Worked out once, and kept by the list. */
const AcLayout *ac_layout (AcList *list);
/* The same skins, which end where this game ends them. Its sets may differ in number. */
const AcLayout *ac_layout_for (const AcGame *game, AcList *list);
gboolean ac_name_is_skin_marker (const char *short_name);
/* Whether the entry lies in the folder of the skin's marker or below it. In a WAD all do. */
gboolean ac_layout_is_beside_skin (AcList *list, const AcSkin *skin, guint index);
/* Whether `name` starts like the sprite right after the marker, which in Kart is the whole skin. */
gboolean ac_skin_has_prefix (AcList *list, const AcSkin *skin, const char *name);
/* The set that the lump most likely belongs to, or NULL. */
const AcSpriteSet *ac_layout_find_set (AcList *list, guint index);
/* The same among those of ac_layout_for(). */
const AcSpriteSet *ac_layout_find_set_for (const AcGame *game, AcList *list, guint index);
/* The lump's name, read by the grammar of that set. */
gboolean ac_layout_parse_member (AcList *list, const AcSpriteSet *set, guint index,
                                 AcSpriteName *sprite);

typedef struct
{
  guint lumps[AC_ROTATION_SLOTS]; /* the lump that the game shows for each rotation, or AC_NONE */
  guint16 mirrored;               /* a bit for each slot that shows its lump flipped */
  guint16 missing;                /* a bit for each needed slot that is empty */
  guint8 n_rotations;             /* 0: no lump at all; 1: rotation 0; 2: L and R; else 8 or 16 */
} AcFrame;

/* These build a GArray of AcFrame: each lump in stored order, and then what is missing. */
void ac_frames_add (GArray *frames, const AcSpriteName *sprite, guint lump);
void ac_frames_finish (GArray *frames, gboolean mirror_gaps);
/* A GArray of AcFrame from frame 0 to the set's highest, filled as the game fills it: a later
 * lump wins, one of 8 bytes or fewer is skipped, and a long sprite's gaps are mirrored. */
GArray *ac_set_dup_frames (AcList *list, const AcSpriteSet *set);
