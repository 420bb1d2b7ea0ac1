/* The parts of Kart's profile. */
#pragma once

#include "profiles/srb2/ac-srb2.h"
#include "profiles/srb2/rules/ac-srb2-rules.h"

extern const struct AcCharacterProfile ac_kart_characters;
extern const AcGameColor ac_kart_colors[];
extern const AcTemplate ac_kart_templates[];
extern const char ac_kart_template_hud[];
extern const struct AcLevelHeaders ac_kart_level_headers;
extern const AcGame ac_game_kart;
extern const AcInstallPaths ac_kart_install;
extern const AcPlayProfile ac_kart_play;
extern const AcRuleSet ac_kart_rules;
extern const AcRule *const ac_kart_sprite_rules[], *const ac_kart_picture_rules[];

/* Whether the file's name starts as published add-ons' do: KL_ for 'K' and "RBCL". */
gboolean ac_kart_has_tag (const char *base, char initial, const char *letters);
/* Whether the start of one of the first few lumps of that kind matches. */
gboolean ac_kart_has_soc (AcList *list, const char *pattern);
gboolean ac_kart_has_lua (AcList *list, const char *pattern);
gboolean ac_kart_has_musicdef (AcList *list, const char *pattern);
gboolean ac_kart_has_signs (AcDetection *detection);

void ac_kart_check_sprites (AcSrb2Check *self);
void ac_kart_check_pictures (AcSrb2Check *self);

/* Rows of AcSkinSound. */
// clang-format off
#define AC_KART_VOICE_LINES \
  { "KWIN", N_ ("Winning"), "WIN" }, \
  { "KLOSE", N_ ("Losing"), "LOS" }, \
  { "KHURT1", N_ ("Hurt 1"), "HU1" }, \
  { "KHURT2", N_ ("Hurt 2"), "HU2" }, \
  { "KATTK1", N_ ("Attacking 1"), "AT1" }, \
  { "KATTK2", N_ ("Attacking 2"), "AT2" }, \
  { "KBOST1", N_ ("Boosting 1"), "BO1" }, \
  { "KBOST2", N_ ("Boosting 2"), "BO2" }, \
  { "KSLOW", N_ ("Overtaking"), "SLO" }, \
  { "KHITEM", N_ ("Hitting a rival"), "HIT" }, \
  { "KGLOAT", N_ ("Using a power item"), "GLO" }
// clang-format on
