#pragma once

/* Loads the style sheets and follows the chosen colour scheme, once libadwaita has started. */
void ls_style_apply (void);
