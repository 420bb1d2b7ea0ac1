/* Styles, icons and the colour scheme, set up so as to keep the first frame early. The application
 * calls these in order, around its parent's start-up. */
#pragma once

/* Before any thread starts. */
void ls_style_prepare (void);
void ls_style_start_gtk (void);
/* Once libadwaita has started. */
void ls_style_apply (void);
