/* The scripts and definitions in the templates. They are the game's input, so not translated. */
#pragma once

extern const char ac_template_skin[];
extern const char ac_template_character_soc[];
extern const char ac_template_level_soc[];
extern const char ac_template_textures[];
extern const char ac_template_musicdef[];
extern const char ac_template_init_lua[];
extern const char ac_template_main_lua[];
extern const char ac_template_hud_lua[];
extern const char ac_template_ember_lua[];
extern const char ac_template_sample_readme[];
