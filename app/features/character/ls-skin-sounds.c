#include "features/character/ls-skin-sounds.h"

#include "model/ac-blob.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"

struct _LsSkinSounds
{
  AdwBin parent_instance;

  GtkListBox *list;
  LsCharacter *source;
};

G_DEFINE_FINAL_TYPE (LsSkinSounds, ls_skin_sounds, ADW_TYPE_BIN)

typedef struct
{
  const AcSkinSound *sound;
  char *path; /* NULL for the game's sound */
} Change;

static AcList *
apply_change (const AcCharacter *character, gpointer data, GError **error)
{
  const Change *change = data;
  g_autoptr (AcBlob) file = change->path != NULL ? ac_blob_open (change->path, error) : NULL;
  g_autoptr (AcBlob) copy = file != NULL ? ac_blob_dup_detached (file, error) : NULL;

  return change->path == NULL || copy != NULL
             ? ac_character_set_sound (character, change->sound, copy, error)
             : NULL;
}

static void
free_change (gpointer change)
{
  g_free (((Change *) change)->path);
  g_free (change);
}

static void
store (LsSkinSounds *self, guint number, const char *path)
{
  Change change;

  if (self->source == NULL)
    return;
  change = (Change){ &self->source->character->game->characters->sounds[number], g_strdup (path) };
  ls_character_edit (self->source, ls_tab_around (self),
                     path != NULL ? _ ("Replace a sound") : _ ("Use the game’s sound"),
                     LS_EDIT_DEFAULT, apply_change, g_memdup2 (&change, sizeof change),
                     free_change);
}

static guint
find_number (GtkWidget *widget)
{
  return gtk_list_box_row_get_index (
      GTK_LIST_BOX_ROW (gtk_widget_get_ancestor (widget, GTK_TYPE_LIST_BOX_ROW)));
}

static void
on_hear (LsSkinSounds *self, GtkWidget *button)
{
  ls_tab_run_action (
      ls_tab_around (self), "hear-sound",
      g_array_index (self->source->sounds, LsCharacterSound, find_number (button)).lump);
}

static void
on_file_chosen (gpointer self, const char *const *paths, gpointer number)
{
  store (self, GPOINTER_TO_UINT (number), paths[0]);
}

static void
on_replace (LsSkinSounds *self, GtkWidget *button)
{
  LsChooser chooser = { LS_CHOOSE_FILE, _ ("Choose a Sound"), "import", .filter = _ ("Sounds"),
                        .extensions = "ogg wav flac mp3 opus lmp" };

  ls_choose (self, &chooser, on_file_chosen, GUINT_TO_POINTER (find_number (button)), NULL);
}

static void
on_reset (LsSkinSounds *self, GtkWidget *button)
{
  store (self, find_number (button), NULL);
}

static GtkWidget *
add_button (LsSkinSounds *self, AdwActionRow *row, const char *icon, const char *verb,
            void (*clicked) (LsSkinSounds *, GtkWidget *))
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                    "valign", GTK_ALIGN_CENTER, NULL);
  g_autofree char *label =
      g_strdup_printf ("%s: %s", adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)), verb);

  ls_widget_set_label (button, label);
  ls_follow (button, "clicked", clicked, self);
  adw_action_row_add_suffix (row, button);
  return button;
}

static AdwActionRow *
add_row (LsSkinSounds *self, const AcSkinSound *sound)
{
  AdwActionRow *row = ls_action_row_new (_ (sound->label), NULL, NULL);

  g_object_set_data (G_OBJECT (row), "reset",
                     add_button (self, row, "edit-undo-symbolic", _ ("Use the Game’s"), on_reset));
  add_button (self, row, "document-open-symbolic", _ ("Replace…"), on_replace);
  adw_action_row_set_activatable_widget (
      row, add_button (self, row, "media-playback-start-symbolic", _ ("Play"), on_hear));
  gtk_list_box_append (self->list, GTK_WIDGET (row));
  return row;
}

/* The rows are made once they are looked at. */
static void
fill (LsSkinSounds *self)
{
  if (self->source == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  for (guint i = 0; i < self->source->sounds->len; i++)
    {
      const LsCharacterSound *sound = &g_array_index (self->source->sounds, LsCharacterSound, i);
      gpointer row = gtk_list_box_get_row_at_index (self->list, (int) i);
      g_autofree char *name = ac_name_to_display (sound->lump);
      g_autofree char *text = g_markup_printf_escaped ("%s · %s", name,
                                                       !sound->is_own    ? _ ("the game’s")
                                                       : sound->is_found ? _ ("its own")
                                                                         : _ ("not found"));

      if (row == NULL)
        row = add_row (self, &self->source->character->game->characters->sounds[i]);
      adw_action_row_set_subtitle (row, text);
      gtk_widget_set_visible (g_object_get_data (row, "reset"), sound->is_own);
    }
}

void
ls_skin_sounds_show (LsSkinSounds *self, LsCharacter *character)
{
  g_clear_pointer (&self->source, ls_character_unref);
  self->source = character != NULL ? ls_character_ref (character) : NULL;
  fill (self);
}

static void
ls_skin_sounds_finalize (GObject *object)
{
  g_clear_pointer (&LS_SKIN_SOUNDS (object)->source, ls_character_unref);
  G_OBJECT_CLASS (ls_skin_sounds_parent_class)->finalize (object);
}

static void
ls_skin_sounds_class_init (LsSkinSoundsClass *class)
{
  G_OBJECT_CLASS (class)->finalize = ls_skin_sounds_finalize;
}

static void
ls_skin_sounds_init (LsSkinSounds *self)
{
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "valign",
                             GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "boxed-list");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
  g_signal_connect (self, "map", G_CALLBACK (fill), NULL);
}
