/* A playable character as the game has it after one S_SKIN or P_SKIN, for a game with `characters`.
 * Immutable, and usable from any thread. */
#pragma once

#include "game/ac-character-profile.h"
#include "game/ac-sprite.h"
#include "index/ac-skin-colors.h"
#include "media/text/ac-skin-text.h"

typedef struct
{
  const char *name;
  const char *label; /* translated; NULL for one that the game does not know */
  const char *group; /* translated */
  guint tics;
  gboolean is_listed;   /* it is drawn, or the character has a use for it */
  AcSprite *sprites[2]; /* the normal and the super form's; one that is missing has no frames */
} AcCharacterAnimation;

struct AcCharacter
{
  const AcGame *game;
  AcList *list;
  AcStack *stack;
  guint skin; /* an index into the layout's skins */
  guint marker;
  gboolean is_patch;
  char *name;
  GPtrArray *texts;   /* AcSkinText: those that it patches, in the game's order, then its own */
  GArray *animations; /* AcCharacterAnimation: the game's, then the character's own kinds */
  gboolean has_super; /* it has frames for that form */
  AcMenuPage page;
};

#define ac_character_animation_at(self, i) \
  (&g_array_index ((self)->animations, AcCharacterAnimation, (i)))

/* The one skin whose marker is among the selected lumps or, with `anywhere`, whose range holds them
 * all; else AC_NONE. Goes by names alone. */
guint ac_character_find_selected (const AcGame *game, AcList *list, GArray *selection,
                                  gboolean anywhere);
/* The name of the character that Play starts as, or NULL: the selected one, or else the only one in
 * an archive with no maps. Blocks. */
char *ac_character_dup_played (const AcGame *game, AcList *list, GArray *selection);

/* `stack` is `list` over what it is loaded with. Blocks. */
AcCharacter *ac_character_read (const AcGame *game, AcStack *stack, AcList *list, guint skin);
void ac_character_free (AcCharacter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcCharacter, ac_character_free)

/* An index into `animations`, or AC_NONE. */
guint ac_character_find_animation (const AcCharacter *self, const char *name);
/* The animation that the game shows when it wants this one. `*is_super` says which form it wants,
 * and then which it gets. */
guint ac_character_resolve (const AcCharacter *self, guint animation, gboolean *is_super);

/* The lump that a frame of one of its sprites shows from a side, which is 0 for the front and up to
 * 7. Its `list` is NULL if there is none. */
AcSpriteSource ac_character_find_frame (const AcCharacter *self, const AcSprite *sprite,
                                        guint frame, guint side, gboolean *mirrored);
/* The same for a picture of the menus. For a missing one it is what the game shows instead. */
AcSpriteSource ac_character_find_picture (const AcCharacter *self, const AcSkinPicture *picture,
                                          gboolean is_super, gboolean *is_missing);

/* The value that a key has been given, or NULL. */
const char *ac_character_get (const AcCharacter *self, const char *key);
/* The setting as a person would type it, or "" if it is left out. A switch is "true" or "false". */
char *ac_character_dup_setting (const AcCharacter *self, const AcSkinSetting *setting);
/* What it is called in menus, fit to show. */
char *ac_character_dup_title (const AcCharacter *self);

/* Where the skin colour starts, and the name of the colour that a form has by default. */
AcSkinPaint ac_character_get_paint (const AcCharacter *self, gboolean is_super);
/* AcColorDef: as ac_skin_colors_dup_all(), then the super colours. */
GArray *ac_character_dup_colors (const AcCharacter *self);
