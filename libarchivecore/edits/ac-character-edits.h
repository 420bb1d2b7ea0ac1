/* Edits of a character. Each gives a new list in place of the character's own, and blocks. */
#pragma once

#include "index/ac-character.h"

/* What to write for `typed`, which is "" to leave the key out; AC_ERROR_INVALID says what is wrong.
 */
char *ac_skin_setting_parse (const AcSkinSetting *setting, const char *typed, GError **error);
/* Changes that one value, and no comment, spacing or line end. A new name goes to its menu page
 * too. */
AcList *ac_character_set (const AcCharacter *self, const AcSkinSetting *setting, const char *typed,
                          GError **error);

/* Gives a missing animation a copy of the frames that the game shows in its place. */
AcList *ac_character_copy_fallback (const AcCharacter *self, const char *name, gboolean is_super,
                                    GError **error);

/* Gives it a sound of its own, under a name that is free; a NULL `blob` goes back to the game's. */
AcList *ac_character_set_sound (const AcCharacter *self, const AcSkinSound *sound, AcBlob *blob,
                                GError **error);

/* The same for a picture that has a `key`, from a file of any picture format. */
AcList *ac_character_set_graphic (const AcCharacter *self, const AcSkinPicture *picture,
                                  AcBlob *blob, GError **error);

/* AC_ERROR_INVALID or AC_ERROR_EXISTS if a new skin colour cannot be called that. Never blocks.
 * `colors` is from ac_character_dup_colors(). */
gboolean ac_skin_color_check_name (GArray *colors, const char *name, GError **error);
/* Defines a skin colour by its AC_SKIN_RAMP_SIZE palette indices, and with `prefers` makes it the
 * character's own. */
AcList *ac_character_add_color (const AcCharacter *self, const char *name, const guint8 *ramp,
                                gboolean prefers, GError **error);
