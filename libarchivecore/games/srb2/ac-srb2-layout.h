/* Which lumps make up each skin and each sprite, from names and order alone. */
#pragma once

#include "games/srb2/ac-srb2-names.h"
#include "games/srb2/ac-srb2-sprite-name.h"

typedef struct
{
  guint marker;      /* the S_SKIN or P_SKIN lump */
  gboolean is_patch; /* P_SKIN */
  AcRange range;     /* all that follows, up to what ends the skin */
  AcRange normal;    /* the part before any S_SUPER */
  AcRange super;     /* the part after it; else empty */
} AcSrb2Skin;

/* The entries of LongSprites/ that the game takes for one sprite. */
typedef struct
{
  AcRange range;
  gboolean is_loose; /* one file directly in LongSprites/, which crashes the game */
  guint intruder;    /* its first folder entry or file from another folder, or AC_NONE */
  guint set;         /* AC_NONE if loose */
} AcSrb2Group;

typedef enum
{
  AC_SRB2_SET_SPRITE, /* one prefix in the Sprites/ run */
  AC_SRB2_SET_SKIN,   /* one prefix in one half of a skin */
  AC_SRB2_SET_LONG,
} AcSrb2SetKind;

/* The well-named lumps of one sprite. Names cannot tell which prefixes are freeslotted, so there
 * is a set for every prefix, and a lump that is both in the Sprites/ run and in a skin is in two
 * sets unless its prefix is a built-in sprite2. */
typedef struct
{
  AcSrb2SetKind kind;
  char *name; /* the prefix, or a long sprite's folder name in upper case */
  guint skin; /* an index into `skins`, or AC_NONE */
  gboolean is_super;
  GArray *lumps; /* a selection; empty only for a long sprite */
} AcSrb2Set;

/* The array fields are GArrays of the types named, each in stored order. */
typedef struct
{
  GArray *skins;  /* AcSrb2Skin */
  GArray *groups; /* AcSrb2Group */
  GArray *sets;   /* AcSrb2Set */

  /* For each entry, an index into those or AC_NONE. */
  guint *skin_of;     /* the skin whose range holds it */
  guint *skin_set_of; /* its AC_SRB2_SET_SKIN */
  guint *set_of;      /* its set of another kind */
} AcSrb2Layout;

#define ac_srb2_skin_at(layout, i) (&g_array_index ((layout)->skins, AcSrb2Skin, (i)))
#define ac_srb2_group_at(layout, i) (&g_array_index ((layout)->groups, AcSrb2Group, (i)))
#define ac_srb2_set_at(layout, i) (&g_array_index ((layout)->sets, AcSrb2Set, (i)))

/* Worked out once, and kept by the list. */
const AcSrb2Layout *ac_srb2_layout (AcList *list);
gboolean ac_srb2_is_skin_marker (const char *short_name);
/* Whether the entry lies in the folder of the skin's marker or below it. In a WAD all do. */
gboolean ac_srb2_is_beside_skin (AcList *list, const AcSrb2Skin *skin, guint index);
/* Whether `name` starts like the sprite right after the marker, which in Kart is the whole skin. */
gboolean ac_srb2_skin_has_prefix (AcList *list, const AcSrb2Skin *skin, const char *name);
/* The set that the lump most likely belongs to, or NULL. */
const AcSrb2Set *ac_srb2_find_set (AcList *list, guint index);
/* The lump's name, read by the grammar of that set. */
gboolean ac_srb2_parse_member (AcList *list, const AcSrb2Set *set, guint index,
                               AcSrb2SpriteName *sprite);

typedef struct
{
  guint lumps[AC_SRB2_SLOTS]; /* the lump that the game shows for each rotation, or AC_NONE */
  guint16 mirrored;           /* a bit for each slot that shows its lump flipped */
  guint16 missing;            /* likewise for each needed slot that is empty */
  guint8 n_rotations;         /* 0: no lump at all; 1: rotation 0; 2: L and R; else 8 or 16 */
} AcSrb2Frame;

/* These build a GArray of AcSrb2Frame: each lump in stored order, and then what is missing. */
void ac_srb2_frames_add (GArray *frames, const AcSrb2SpriteName *sprite, guint lump);
void ac_srb2_frames_finish (GArray *frames, gboolean mirror_gaps);
/* A GArray of AcSrb2Frame from frame 0 to the set's highest, filled as the game fills it: a later
 * lump wins, one of 8 bytes or fewer is skipped, and a long sprite's gaps are mirrored. */
GArray *ac_srb2_set_dup_frames (AcList *list, const AcSrb2Set *set);
