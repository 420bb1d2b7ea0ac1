/* What a game's playable characters are made of. Each table ends with a zeroed row, and labels are
 * marked with N_(). */
#pragma once

#include "game/ac-game.h"
#include "media/text/ac-color-defs.h"

typedef struct AcCharacter AcCharacter;

typedef struct
{
  const char *name; /* "WALK"; where a skin is one sprite, the letters of its frames: "AB" */
  const char *label;
  const char *group;    /* starts a run of rows; NULL goes on with it */
  const char *fallback; /* shown when this one has no frames; NULL for the first row's */
  guint tics;           /* for each frame; 0 if its frames are pictures that never play */
  /* Whether the character has a use for it, so that it is listed even when missing; NULL: always.
   */
  gboolean (*is_used) (const AcCharacter *character, const char *name);
} AcSkinAnimation;

/* A frame of an animation that the game shows by itself, in menus and the like. */
typedef struct
{
  const char *label;
  const char *animation;
  guint frame;
  const char *stand_in;  /* the game's graphic for a character without it; or NULL */
  gboolean is_repainted; /* in the skin colour */
  gboolean is_on_screen; /* placed by its top left corner, and not as a sprite */
  gboolean is_portrait;  /* its page in the menu may name another */
  /* For a graphic that is no frame, and so has no `animation`: the key that names it, and how the
   * name of a new one ends. */
  const char *key, *code;
} AcSkinPicture;

typedef enum
{
  AC_SETTING_NAME,
  AC_SETTING_TEXT, /* written with _ for a space */
  AC_SETTING_WORD, /* a constant or expression; `choices` has the usual ones */
  AC_SETTING_WHOLE,
  AC_SETTING_DECIMAL,
  AC_SETTING_COLOR,
  AC_SETTING_SUPER_COLOR,
  AC_SETTING_SWITCH,
} AcSettingKind;

typedef struct
{
  const char *key;
  const char *label;
  const char *group;
  AcSettingKind kind;
  const char *usual;          /* what the game takes if the key is left out, or "" */
  guint most;                 /* the longest text, or the greatest number; a switch's bit */
  const char *const *choices; /* then NULL */
} AcSkinSetting;

typedef struct
{
  const char *name; /* the sound that it replaces: "JUMP" */
  const char *label;
  const char *code; /* three letters, for the name of a new lump */
} AcSkinSound;

/* The character's page on the select screen. */
typedef struct
{
  AcList *list; /* lent; NULL if it has none */
  guint index;
  guint line;
  const char *picture; /* a graphic in place of its portrait, or NULL */
} AcMenuPage;

typedef struct AcCharacterProfile
{
  const AcSkinAnimation *animations;
  const AcSkinPicture *pictures;
  const AcSkinSetting *settings;
  const AcSkinSound *sounds;
  const char *first_map; /* where Play starts, to try a character */

  /* But for `dup_sound_lump`, these are NULL in a game that lacks the thing. */

  /* The animation that stands in for a missing one, where the settings decide that; else NULL. */
  const char *(*choose_fallback) (const AcCharacter *character, const char *name);
  gboolean (*is_switched_on) (const AcCharacter *character, const AcSkinSetting *setting);
  /* The name of the lump that the character plays for it. */
  char *(*dup_sound_lump) (const AcCharacter *character, const AcSkinSound *sound);
  /* Appends, as AcColorDef, the colours that only a super form takes. */
  void (*add_super_colors) (GArray *colors);
  /* The name of the one among them that stands for a value of AC_SETTING_SUPER_COLOR. */
  char *(*dup_super_color) (const char *value);

  /* These block. */
  AcMenuPage (*find_menu_page) (AcList *list, const char *skin);
  AcList *(*add_menu_page) (const AcGame *game, AcList *list, const AcCharacter *character,
                            GError **error);
  /* Has the archive's menu pages follow a skin that is renamed. */
  AcList *(*follow_name) (AcList *list, const char *old_name, const char *name, GError **error);
  AcList *(*add_color) (const AcGame *game, AcList *list, const char *name, const guint8 *ramp,
                        GError **error);
} AcCharacterProfile;

static inline gboolean
ac_game_has_super_form (const AcGame *game)
{
  return game->characters != NULL && game->characters->dup_super_color != NULL;
}

/* The row for an animation, or NULL. */
const AcSkinAnimation *ac_skin_animation_find (const AcGame *game, const char *name);
const AcSkinPicture *ac_skin_picture_find (const AcGame *game, const char *animation, guint frame);
const AcSkinSetting *ac_skin_setting_find (const AcGame *game, const char *key);
