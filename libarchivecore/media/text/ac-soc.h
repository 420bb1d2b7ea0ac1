/* A SOC lump as SRB2 reads it, with the blocks of the games built on it too.
 * No mistake stops the game's reader, so there is no error. */
#pragma once

#include "media/text/ac-text.h"

#define AC_SOC_LAST_LEVEL 1035

typedef enum
{
  AC_SOC_FREESLOT,
  AC_SOC_MAIN_CFG,
  AC_SOC_WIPES,
  AC_SOC_CHARACTER,
  AC_SOC_LEVEL,
  AC_SOC_OBJECT,
  AC_SOC_STATE,
  AC_SOC_SOUND,
  AC_SOC_SKIN_COLOR,
  AC_SOC_SPRITE_INFO,
  AC_SOC_SPRITE2,
  AC_SOC_SPRITE2_INFO,
  AC_SOC_LIGHT,
  AC_SOC_GAME_TYPE,
  AC_SOC_CUTSCENE,
  AC_SOC_PROMPT,
  AC_SOC_HUD_ITEM,
  AC_SOC_MENU,
  AC_SOC_EMBLEM,
  AC_SOC_EXTRA_EMBLEM,
  AC_SOC_UNLOCKABLE,
  AC_SOC_CONDITION_SET,
  AC_SOC_FOLLOWER,
  AC_SOC_FOLLOWER_CATEGORY,
  AC_SOC_CUP,
  AC_SOC_WEATHER,
  AC_SOC_CLEAR,
  AC_SOC_VERSION,
} AcSocKind;

typedef struct
{
  const char *key;   /* upper case */
  const char *value; /* as written, without its comment and the spaces at its end */
  AcSpan span;       /* the line */
  /* The whole line with its escapes decoded, and the part of it that the game takes for the value:
   * one word in some blocks, and in others all up to a comment, spaces included. */
  const char *line;
  const char *taken;
  guint taken_length;
  const guint8 *widths;  /* the bytes behind each character of `line`; NULL if one each */
  gboolean is_in_part;   /* inside a Scene, a Page or a sprite's Frame */
  gboolean is_long_text; /* it runs over the lines that follow, to a '#' */
  enum
  {
    AC_SOC_TEXT_SOUND,
    AC_SOC_TEXT_OVERRUNS, /* the game's buffer is full before a '#' */
    AC_SOC_TEXT_SWALLOWS, /* its '#' is on its first line, where the game does not look */
    AC_SOC_TEXT_CUT_OFF,  /* the lump ends with its first line, which crashes the game */
  } text_fault;
} AcSocField;

/* A line that is not empty, and is neither a comment, a header nor a setting. */
typedef struct
{
  enum
  {
    AC_SOC_OUTSIDE, /* it is in no block */
    AC_SOC_CLOSES,  /* it has no value, and so ends its block or part */
    AC_SOC_SKIPPED, /* its block goes on */
  } effect;
  AcSocField field; /* `taken` is its first word */
  guint block;      /* the last that began before it, or AC_NONE */
  gboolean goes_on; /* only comments lie between it and the stray line before */
} AcSocStray;

typedef struct
{
  AcSocKind kind;
  const char *header;   /* as written: "Thing" */
  const char *argument; /* upper case; "" if there is none */
  AcSpan span;          /* the header line */
  AcSocField opening;   /* the same, with the argument for its value */
  guint last_line;
  gboolean splits_at_sign; /* the game cuts its lines at '=', and not into words */
  /* An Emblem, ExtraEmblem, Unlockable, ConditionSet or Clear with no GameData before it, which
   * the game skips unless the lump is in one of its main files. */
  gboolean needs_game_data;
  const AcSocField *fields;
  guint n_fields;
} AcSocBlock;

typedef struct
{
  GArray *blocks;    /* AcSocBlock, in order */
  GArray *fields;    /* AcSocField: those of all blocks */
  GArray *freeslots; /* AcWord, upper case: "SPR_ABCD" */
  GArray *strays;    /* AcSocStray, in order */
  GStringChunk *pool;
} AcSoc;

AcSoc *ac_soc_read (GBytes *text);
void ac_soc_free (AcSoc *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcSoc, ac_soc_free)

/* Where a piece of field->line is written. */
AcSpan ac_soc_field_locate (const AcSocField *field, const char *piece, gsize length);
/* The last value of the key, in any case, or NULL. */
const char *ac_soc_block_get (const AcSocBlock *block, const char *key);
/* A Level block's map number, from 1 to 1035; else 0. */
guint ac_soc_block_get_level (const AcSocBlock *block);
/* The last Level block for that map number, or NULL. */
const AcSocBlock *ac_soc_find_level (const AcSoc *self, guint number);
