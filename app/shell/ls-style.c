#include "shell/ls-style.h"

#include "model/ac-os.h"
#include "shell/ls-feature.h"

static void
collect_styles (const char *folder, GString *css)
{
  g_auto (GStrv) names =
      g_resources_enumerate_children (folder, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    {
      g_autofree char *path = g_strconcat (folder, names[i], NULL);

      if (g_str_has_suffix (path, "/"))
        collect_styles (path, css);
      else if (g_str_has_suffix (path, ".css"))
        {
          g_autoptr (GBytes) bytes =
              g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

          g_string_append (css, g_bytes_get_data (bytes, NULL));
        }
    }
}

/* Pango there takes a character only from the fonts that are named, and its monospace one is
 * Courier. The others come with Windows, and have the symbols, Japanese, Chinese and Korean. */
static void
choose_windows_fonts (GString *css)
{
  static const char others[] = "Segoe UI Symbol,Yu Gothic UI,Microsoft YaHei UI,Malgun Gothic";
  g_autofree char *name = g_strdup_printf ("Segoe UI,Sans,%s 10", others);

  g_string_append_printf (css, ".monospace { font-family: Consolas, monospace, %s; }", others);
  g_string_append_printf (
      css, "window, popover, tooltip { font-family: Segoe UI, sans-serif, %s; }", others);
  g_object_set (gtk_settings_get_default (), "gtk-font-name", name, NULL);
}

/* As one provider, since GTK asks each provider about each widget. */
static void
load_styles (void)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
  g_autoptr (GString) css = g_string_new (NULL);

  collect_styles (LS_RESOURCE_PATH "/ui/", css);
  if (ac_os_is_windows)
    choose_windows_fonts (css);
  gtk_css_provider_load_from_data (provider, css->str, -1);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
apply_color_scheme (GSettings *settings)
{
  g_autofree char *scheme = g_settings_get_string (settings, "color-scheme");

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_str_equal (scheme, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                      : g_str_equal (scheme, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                      : ac_os_prefers_dark ()         ? ADW_COLOR_SCHEME_FORCE_DARK
                                                                      : ADW_COLOR_SCHEME_DEFAULT);
}

void
ls_style_apply (void)
{
  g_signal_connect (ls_settings_get (NULL), "changed::color-scheme",
                    G_CALLBACK (apply_color_scheme), NULL);
  apply_color_scheme (ls_settings_get (NULL));
  load_styles ();
}
