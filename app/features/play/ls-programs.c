#include "features/play/ls-programs.h"

#include "model/ac-os.h"
#include "play/ac-external-edit.h"
#include "play/ac-presets.h"
#include "widgets/ls-template.h"

char *
ls_programs_dup (const char *setting, const char *name)
{
  g_autoptr (GVariant) all = g_settings_get_value (ls_settings_get ("Play"), setting);
  char *value = NULL;

  g_variant_lookup (all, name, "s", &value);
  return value;
}

void
ls_programs_set (const char *setting, const char *name, const char *value)
{
  g_autoptr (GVariant) all = g_settings_get_value (ls_settings_get ("Play"), setting);
  GVariantBuilder builder = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));
  const char *key, *old;
  GVariantIter iter;

  for (g_variant_iter_init (&iter, all); g_variant_iter_next (&iter, "{&s&s}", &key, &old);)
    if (!g_str_equal (key, name))
      g_variant_builder_add (&builder, "{ss}", key, old);
  if (value != NULL && value[0] != '\0' && g_utf8_validate (value, -1, NULL))
    g_variant_builder_add (&builder, "{ss}", name, value);
  g_settings_set_value (ls_settings_get ("Play"), setting, g_variant_builder_end (&builder));
}

static void
program_chosen (gpointer entry, const char *const *paths, gpointer unused)
{
  g_autofree char *path = g_filename_display_name (paths[0]);
  g_autofree char *quoted = ac_os_quote (path);

  gtk_editable_set_text (entry, quoted);
}

void
ls_programs_browse (GtkEditable *entry)
{
  LsChooser chooser = { LS_CHOOSE_FILE, _ ("Choose Program"), "program" };

  ls_choose (entry, &chooser, program_chosen, NULL, NULL);
}

/* Preferences */

static void
on_entry_changed (GtkEditable *entry, const char *setting)
{
  ls_programs_set (setting, gtk_widget_get_name (GTK_WIDGET (entry)),
                   gtk_editable_get_text (entry));
}

static void
bind_entry (gpointer entry, const char *setting, const char *name)
{
  g_autofree char *value = ls_programs_dup (setting, name);

  gtk_widget_set_name (entry, name);
  gtk_editable_set_text (entry, value != NULL ? value : "");
  g_signal_connect (entry, "changed", G_CALLBACK (on_entry_changed), (gpointer) setting);
}

/* A game's list holds "Automatic", its presets, then "Another program". */
typedef struct
{
  GPtrArray *commands; /* of all but the last, static */
  AdwComboRow *list;
  GtkEditable *entry;
} Presets;

static void
presets_free (gpointer data)
{
  g_ptr_array_unref (((Presets *) data)->commands);
  g_free (data);
}

static void
on_preset_chosen (Presets *self)
{
  guint chosen = adw_combo_row_get_selected (self->list);

  if (chosen < self->commands->len)
    gtk_editable_set_text (self->entry, self->commands->pdata[chosen]);
  gtk_widget_set_visible (GTK_WIDGET (self->entry), chosen >= self->commands->len);
}

static void
set_up_presets (const AcGame *game, AdwComboRow *list, GtkEditable *entry)
{
  Presets *self = g_memdup2 (&(Presets){ g_ptr_array_new (), list, entry }, sizeof (Presets));
  g_autoptr (GtkStringList) labels =
      gtk_string_list_new ((const char *[]){ _ ("Automatic"), NULL });
  guint current;

  g_ptr_array_add (self->commands, "");
  for (const AcPreset *preset = ac_game_get_presets (game); preset->label != NULL; preset++)
    {
      if (!ac_preset_is_offered (preset))
        continue;
      g_ptr_array_add (self->commands, (gpointer) preset->command);
      gtk_string_list_take (labels, ac_preset_is_installed (preset)
                                        ? g_strdup (preset->label)
                                        : g_strdup_printf (_ ("%s (not found)"), preset->label));
    }
  gtk_string_list_append (labels, _ ("Another program"));
  if (!g_ptr_array_find_with_equal_func (self->commands, gtk_editable_get_text (entry), g_str_equal,
                                         &current))
    current = self->commands->len;

  adw_combo_row_set_model (list, G_LIST_MODEL (labels));
  adw_combo_row_set_selected (list, current);
  gtk_widget_set_visible (GTK_WIDGET (entry), current == self->commands->len);
  g_object_set_data_full (G_OBJECT (list), "presets", self, presets_free);
  g_signal_connect_swapped (list, "notify::selected", G_CALLBACK (on_preset_chosen), self);
}

static void
add_game_group (AdwPreferencesPage *page, const AcGame *game)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (LS_UI ("play/play-game-group.ui"));
  AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP (gtk_builder_get_object (builder, "group"));
  GtkEditable *command = GTK_EDITABLE (gtk_builder_get_object (builder, "command"));

  adw_preferences_group_set_title (group, _ (game->label));
  bind_entry (command, "games", game->id);
  bind_entry (gtk_builder_get_object (builder, "arguments"), "arguments", game->id);
  set_up_presets (game, ADW_COMBO_ROW (gtk_builder_get_object (builder, "preset")), command);
  g_signal_connect_swapped (gtk_builder_get_object (builder, "browse"), "clicked",
                            G_CALLBACK (ls_programs_browse), command);
  adw_preferences_page_add (page, group);
}

static void
add_editor_row (AdwPreferencesGroup *group, const char *kind, const char *title)
{
  AdwEntryRow *row = g_object_new (ADW_TYPE_ENTRY_ROW, "use-markup", FALSE, "title", title, NULL);
  GtkWidget *browse = g_object_new (GTK_TYPE_BUTTON, "icon-name", "document-open-symbolic",
                                    "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);

  ls_widget_set_label (browse, _ ("Choose Program File"));
  g_signal_connect_swapped (browse, "clicked", G_CALLBACK (ls_programs_browse), row);
  adw_entry_row_add_suffix (row, browse);
  bind_entry (row, "editors", kind);
  adw_preferences_group_add (group, GTK_WIDGET (row));
}

static void
add_editors_group (AdwPreferencesPage *page)
{
  AdwPreferencesGroup *group = g_object_new (
      ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Editors"), "description",
      _ ("Each is asked for when it is first needed. The file’s path takes the place of %f, or comes last."),
      NULL);
  g_autoptr (GVariant) editors = g_settings_get_value (ls_settings_get ("Play"), "editors");
  const char *kind;
  GVariantIter iter;

  add_editor_row (group, AC_EXTERNAL_MAP, _ ("Map editor"));
  for (g_variant_iter_init (&iter, editors); g_variant_iter_next (&iter, "{&s&s}", &kind, NULL);)
    if (!g_str_equal (kind, AC_EXTERNAL_MAP))
      {
        g_autofree char *title = g_strdup_printf (_ ("Editor for .%s files"), kind);

        add_editor_row (group, kind, title);
      }
  adw_preferences_page_add (page, group);
}

void
ls_programs_add_preferences (AdwPreferencesWindow *window, AdwPreferencesPage *general)
{
  AdwPreferencesPage *page =
      g_object_new (ADW_TYPE_PREFERENCES_PAGE, "name", "programs", "title", _ ("Programs"),
                    "icon-name", "media-playback-start-symbolic", NULL);

  for (const AcGame *const *game = ac_game_list (); *game != NULL; game++)
    if ((*game)->play != NULL)
      add_game_group (page, *game);
  add_editors_group (page);
  adw_preferences_window_add (window, page);
}
