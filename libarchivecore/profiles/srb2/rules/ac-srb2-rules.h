/* SRB2's rules, a file for each subject, and what those files share. */
#pragma once

#include "check/ac-check-names.h"
#include "check/ac-check-run.h"
#include "game/ac-file-kinds.h"
#include "game/ac-layout.h"
#include "game/ac-maps.h"
#include "index/ac-resolve.h"
#include "model/ac-name.h"
#include "profiles/srb2/ac-run-skins.h"
#include "profiles/srb2/ac-srb2-headers.h"
#include "profiles/srb2/ac-srb2-index.h"
#include "profiles/srb2/ac-srb2-scripts.h"
#include "profiles/srb2/lua/ac-srb2-lua.h"

/* Each file's rules, and those that other files report or list too. */
extern const AcRule *const ac_srb2_block_rules[],
    *const ac_srb2_folder_rules[],
        *const ac_srb2_map_rules[],
            *const ac_srb2_name_rules[],
                *const ac_srb2_picture_rules[],
                    *const ac_srb2_range_rules[],
                        *const ac_srb2_level_rules[],
                            *const ac_srb2_script_rules[],
                                *const ac_srb2_skin_rules[],
                                    *const ac_srb2_sound_rules[],
                                        *const ac_srb2_sprite_rules[],
                                            *const ac_srb2_text_rules[],
                                                *const ac_srb2_texture_rules[];
extern const AcRule ac_rule_wad_marker_unpaired, ac_rule_map_format, ac_rule_map_lump_order,
    ac_rule_lump_shadowed, ac_rule_flat_size, ac_rule_script_encoding, ac_rule_skin_no_sprites,
    ac_rule_skin_sprite_outside, ac_rule_audio_unsupported, ac_rule_musicdef_misread,
    ac_rule_sprite_bad_name, ac_rule_sprite_duplicate, ac_rule_name_case, ac_rule_map_no_header,
    ac_rule_map_no_start, ac_rule_map_outside_folder, ac_rule_tab_in_key, ac_rule_textures_syntax,
    ac_rule_animdefs_range;
extern const AcRule *const ac_srb2_definition_rules[];

extern const AcRule *const ac_srb2_stack_texture_rules[];

/* The lists that the games built on SRB2 borrow. */
#define AC_SRB2_COMMON_RULES                                                                \
  ac_srb2_block_rules, ac_srb2_folder_rules, ac_srb2_map_rules, ac_srb2_name_rules,         \
      ac_srb2_picture_rules, ac_srb2_script_rules, ac_srb2_skin_rules, ac_srb2_sound_rules, \
      ac_srb2_sprite_rules, ac_srb2_text_rules, ac_srb2_texture_rules

#define AC_SRB2_NAME_RULES \
  ac_requirement_rules, ac_srb2_missing_name_rules, ac_srb2_lua_rules, ac_srb2_definition_rules

/* For AcRuleSet.guess_reader. */
const AcReader *ac_srb2_guess_reader (AcList *list, guint index, const AcFacts *facts);

typedef struct
{
  AcCheckRun *run;
  const AcGame *game;
  AcList *list;
  gboolean is_pk3;
  gboolean is_kart;
  guint32
      open_blocks; /* a bit for each AcSocKind that needs no GameData here, as it does in SRB2 */
  const AcCutName *names;
  const AcRange *runs;
  const AcFacts **facts;
  const AcLayout *layout;
  const AcScripts *scripts;
  /* The whole add-on lies in one folder too many, so nothing in it is misplaced by itself. */
  gboolean is_wrapped;
} AcSrb2Check;

AcSrb2Check ac_srb2_check_start (AcCheckRun *run);
/* The rules that SRB2 and Kart share. */
void ac_srb2_check_common (AcSrb2Check *self);

typedef void (*AcSrb2Part) (AcSrb2Check *self);

/* The rules about places, and then the parts side by side. NULL ends those. */
void ac_srb2_check_in_parts (AcSrb2Check *self, const AcSrb2Part *parts);
/* A part: names, scripts, texts, textures, pictures and sounds. */
void ac_srb2_check_lumps (AcSrb2Check *self);

/* In the order in which they run. The first mutes lumps, and the second sets `is_wrapped`. */
void ac_srb2_check_unusable_names (AcSrb2Check *self);
void ac_srb2_check_folders (AcSrb2Check *self);
void ac_srb2_check_blocks (AcSrb2Check *self);
void ac_srb2_check_names (AcSrb2Check *self);
void ac_srb2_check_scripts (AcSrb2Check *self);
void ac_srb2_check_texts (AcSrb2Check *self);
void ac_srb2_check_textures (AcSrb2Check *self);
void ac_srb2_check_pictures (AcSrb2Check *self);
void ac_srb2_check_sounds (AcSrb2Check *self);
void ac_srb2_check_maps (AcSrb2Check *self);
/* What Lua, SOC and the other definitions name. Their rules are AC_SRB2_NAME_RULES. */
void ac_srb2_check_script_names (AcSrb2Check *self);
/* These are SRB2's alone. */
void ac_srb2_check_sprites (AcSrb2Check *self);
void ac_srb2_check_skins (AcSrb2Check *self);
void ac_srb2_check_definitions (AcSrb2Check *check);
void ac_srb2_check_stack_textures (AcSrb2Check *check);
void ac_srb2_check_map_ranges (AcSrb2Check *self);
/* The content of the map whose marker or WAD this is. */
void ac_srb2_check_level (AcSrb2Check *self, guint index);
/* The part of that which needs no header. Gives the map's mentions, or NULL. */
const AcMentions *ac_srb2_check_level_names (AcSrb2Check *self, guint index, const char *name);
/* A map's things of a type such as "33", or NULL. */
const AcMention *ac_srb2_find_things (const AcMentions *found, const char *type);
/* `words` are in capitals, each between commas. */
gboolean ac_srb2_lists_level_type (AcSrb2Header header, const char *words);
/* Reports what the lumps of a map lack, which lie in `range` unless it is a WAD. Says whether the
 * game can open it. */
gboolean ac_srb2_check_map_data (AcSrb2Check *self, guint index, AcRange range);

/* Whether the game has a map of the entry's name, if it finds one. */
gboolean ac_srb2_has_map_name (AcSrb2Check *self, guint index);
/* Whether the game takes the entry, which has a map's name, for that map. */
gboolean ac_srb2_is_map_marker (AcSrb2Check *self, guint index);
/* Whether the entry is followed by the first lump of a map. */
gboolean ac_srb2_precedes_map_data (AcSrb2Check *self, guint index);
/* Reports the frames and rotations that a sprite lacks, from frame `known` on, at the lump `index`.
 * `frames` holds AcFrame. */
void ac_srb2_expect_frames (AcSrb2Check *self, const AcSpriteSet *set, GArray *frames, guint known,
                            guint index);
/* Reports a mistake in a lump that is read as ANIMDEFS is. */
void ac_srb2_check_animdefs (AcSrb2Check *self, guint index);
/* Reports a mistake in a skin's settings. */
void ac_srb2_check_skin_text (AcSrb2Check *self, guint marker);

/* Gives the map verdict of a WAD in Maps/. */
extern const AcReader ac_srb2_map_wad_reader;

static inline const char *
ac_srb2_path (const AcSrb2Check *self, guint index)
{
  return self->list->entries[index]->name;
}

static inline gboolean
ac_srb2_is_named (const AcSrb2Check *self, guint index, const char *short_name)
{
  return index < self->list->length && strcmp (self->names[index].short_name, short_name) == 0;
}

/* Folders whose content the game loads by place. Patches/ only gives priority. */
static inline gboolean
ac_srb2_is_loaded_by_place (AcSection section)
{
  return section != AC_SECTION_NONE && section != AC_SECTION_PATCHES;
}

/* These read the terms of ac-file-kinds.h for an entry. Nothing in a WAD is parked. */
gboolean ac_srb2_lump_is_parked (const AcSrb2Check *self, guint index);
gboolean ac_srb2_lump_is_note (const AcSrb2Check *self, guint index);
gboolean ac_srb2_is_skin_sprite (const AcSrb2Check *self, guint index);
/* Whether the lump would be a well-named short sprite if its prefix were in upper case. */
gboolean ac_srb2_parse_sprite_any_case (const char *short_name, AcSpriteName *sprite);
/* What `reader` makes of the lump, or NULL if it is muted. */
gconstpointer ac_srb2_read (const AcSrb2Check *self, const AcReader *reader, guint index);
/* For a lump that the game reads by lines. */
void ac_srb2_expect_lines (AcSrb2Check *self, guint index);
/* Reports a lump that is wanted as a picture and is none. */
void ac_srb2_expect_picture (AcSrb2Check *self, guint index);

/* Fixes that several rules share */

/* Offers to put the first `length` bytes of the long name in upper case, unless that name is taken.
 * `may_repeat` is for names of which the game reads every lump. */
void ac_srb2_offer_upper_case (AcSrb2Check *self, AcFinding *finding, guint length,
                               gboolean may_repeat);
/* Offers the fix `func`, or says that it needs a palette. */
void ac_srb2_offer_conversion (AcSrb2Check *self, AcFinding *finding, AcFixFunc func);
/* Has `func` convert the lump, and changes any extension that it has to this one. */
void ac_srb2_convert (AcFix *fix, guint index, AcContentFix func, const char *extension);
/* Offers to rewrite the finding's lump as UTF-8 without a byte-order mark, if it has one. Returns
 * whether it has. `finding` may be NULL. */
gboolean ac_srb2_offer_plain_text (AcSrb2Check *self, AcFinding *finding);
/* Offers that rewrite, or else to turn its tabs into spaces if `is_sound` is content with the
 * result. */
void ac_srb2_offer_repair (AcSrb2Check *self, AcFinding *finding,
                           gboolean (*is_sound) (GBytes *text));
/* Offers to convert the Doom picture at `picture`, or says that this needs a palette. */
void ac_srb2_offer_png (AcSrb2Check *self, AcFinding *finding, guint picture);
/* An AcFixFunc: gives a PNG one grAb before its image data, with the offsets it has or 0, 0. */
gboolean ac_srb2_fix_png_offsets (AcFix *fix, const AcFinding *finding, GError **error);
/* Whether a lump can be added to the section: a WAD's unpaired marker leaves no place for it. */
gboolean ac_srb2_can_enter (AcSrb2Check *self, AcSection section);

/* Where an arrival in a folder or block goes. */
typedef struct
{
  guint position;
  char *name;
} AcSrb2Place;

/* Finds the end of the section for a lump called `base`, creating the section if need be. FALSE if
 * the fix has to wait for another round. The caller frees place->name. */
gboolean ac_srb2_find_place (AcFix *fix, AcSection section, const char *base, AcSrb2Place *place);
/* Moves an entry there. A NULL `base` keeps its own. */
void ac_srb2_move_into (AcFix *fix, guint index, AcSection section, const char *base);
