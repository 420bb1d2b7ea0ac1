/* Tying a widget to its layout, and to the objects that it follows.
 *
 * All files under ui/, icons/ and data/language-specs/ are resources below LS_RESOURCE_PATH:
 *   ui/map/x.ui                            LS_RESOURCE_PATH "/ui/map/x.ui"
 *   ui/map/x.css                           loaded at start-up
 *   icons/scalable/actions/x-symbolic.svg  the icon "x-symbolic"
 *   data/language-specs/x.lang             LS_RESOURCE_PATH "/language-specs/x.lang" */
#pragma once

#include <glib/gi18n.h>
#include <gtk/gtk.h>

#define LS_RESOURCE_PATH "/org/lumpsmith/Lumpsmith"
/* A layout by its path below ui/: "map/x.ui". */
#define LS_UI(path) LS_RESOURCE_PATH "/ui/" path

/* GTK's macros of nearly these names, for lists of up to 20. */
#define ls_bind_children(class, Type, ...) LS_EACH (LS_BIND_CHILD, class, Type, __VA_ARGS__)
#define ls_bind_callbacks(class, ...) LS_EACH (LS_BIND_CALLBACK, class, , __VA_ARGS__)

/* Calls handler (self, …) on each signal, for as long as `self` lives. */
#define ls_follow(object, signal, handler, self) \
  g_signal_connect_object (object, signal, G_CALLBACK (handler), self, G_CONNECT_SWAPPED)

/* The preprocessor has no loops, but each scan of LS_STEP's result takes one more name. */
#define LS_BIND_CHILD(class, Type, name) gtk_widget_class_bind_template_child (class, Type, name);
#define LS_BIND_CALLBACK(class, Type, name) gtk_widget_class_bind_template_callback (class, name);
#define LS_EACH(...) LS_SCAN_4 (LS_SCAN_4 (LS_SCAN_4 (LS_SCAN_4 (LS_STEP (__VA_ARGS__))))) (void) 0
#define LS_SCAN_4(...) LS_SCAN (LS_SCAN (LS_SCAN (LS_SCAN (__VA_ARGS__))))
#define LS_SCAN(...) __VA_ARGS__
#define LS_STEP(bind, class, Type, name, ...) \
  bind (class, Type, name) __VA_OPT__ (LS_NEXT_STEP LS_PARENTHESES (bind, class, Type, __VA_ARGS__))
#define LS_NEXT_STEP() LS_STEP
#define LS_PARENTHESES ()
