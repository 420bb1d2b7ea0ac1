/* The members of SRB2's AcCharacterProfile that other files have or share. */
#pragma once

#include "edits/ac-font-import.h"
#include "index/ac-character.h"

extern const AcCharacterProfile ac_srb2_characters;
extern const AcGameFont ac_srb2_fonts[];

gboolean ac_srb2_is_switched_on (const AcCharacter *character, const AcSkinSetting *setting);
char *ac_srb2_dup_sound_lump (const AcCharacter *character, const AcSkinSound *sound);

extern const char *const ac_srb2_super_names[];
void ac_srb2_add_super_colors (GArray *colors);
char *ac_srb2_dup_super_color (const char *value);

AcMenuPage ac_srb2_find_menu_page (AcList *list, const char *skin);
AcList *ac_srb2_add_menu_page (const AcGame *game, AcList *list, const AcCharacter *character,
                               GError **error);
AcList *ac_srb2_follow_skin_name (AcList *list, const char *old_name, const char *name,
                                  GError **error);
AcList *ac_srb2_add_color (const AcGame *game, AcList *list, const char *name, const guint8 *ramp,
                           GError **error);
