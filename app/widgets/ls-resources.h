/* All files under ui/, icons/ and data/language-specs/ are resources below LS_RESOURCE_PATH:
 *   ui/map/x.ui                            LS_RESOURCE_PATH "/ui/map/x.ui"
 *   ui/map/x.css                           loaded at start-up
 *   icons/scalable/actions/x-symbolic.svg  the icon "x-symbolic"
 *   data/language-specs/x.lang             LS_RESOURCE_PATH "/language-specs/x.lang" */
#pragma once

#include <glib/gi18n.h>

#define LS_RESOURCE_PATH "/org/lumpsmith/Lumpsmith"
