#include "shell/ls-feature.h"

/* Menus list their items in this order. */
const LsFeature *const ls_features[] = {
  &ls_file_feature,     &ls_browser_feature, &ls_hex_feature,
  &ls_picture_feature,  &ls_sprite_feature,  &ls_template_feature,
  &ls_sound_feature,    &ls_play_feature,    &ls_text_feature,
  &ls_search_feature,   &ls_map_feature,     &ls_convert_feature,
  &ls_problems_feature, &ls_mesh_feature,    &ls_hooks_feature,
  &ls_compare_feature,  &ls_release_feature, NULL,
};
