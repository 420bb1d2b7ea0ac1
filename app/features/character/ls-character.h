/* What the parts of the character page share. */
#pragma once

#include "edits/ac-character-edits.h"
#include "shell/ls-sprite-art.h"
#include "shell/ls-tab.h"

typedef struct
{
  char *lump;      /* its name */
  gboolean is_own; /* the skin names it, in place of the game's */
  gboolean is_found;
} LsCharacterSound;

/* Immutable, and usable from any thread. */
typedef struct
{
  LsContext *context;
  AcCharacter *character;
  AcId marker;
  LsSpriteArt *art; /* with no frames: for the palette and the skin colours */
  GArray *sounds;   /* LsCharacterSound, one for each of the game's */
} LsCharacter;

/* Blocks. */
LsCharacter *ls_character_load (LsContext *context, guint skin);
LsCharacter *ls_character_ref (LsCharacter *self);
void ls_character_unref (LsCharacter *self);

typedef AcList *(*LsCharacterEditFunc) (const AcCharacter *character, gpointer data,
                                        GError **error);

/* As ls_tab_edit(), with the character as it is by then. */
void ls_character_edit (LsCharacter *self, LsTab *tab, const char *label, LsEditFlags flags,
                        LsCharacterEditFunc func, gpointer data, GDestroyNotify free_data);
/* Asks for a file, and opens Import Sprite Sheet on it. For "" the file decides the animation. */
void ls_character_import (LsCharacter *self, LsTab *tab, const char *animation, gboolean is_super,
                          guint frame);
