#include "features/character/ls-skin-form.h"

#include "model/ac-name.h"
#include "shell/ls-feature.h"
#include "shell/ls-pending-edit.h"
#include "widgets/ls-quick-pick.h"
#include "widgets/ls-swatches.h"

#define PAUSE_MS 700
#define LONGEST_MS 5000
#define ROWS_PER_FRAME 4

typedef struct
{
  LsSkinForm *form;
  const AcSkinSetting *setting;
  AdwActionRow *row;
  GtkWidget *control; /* a switch, a drop-down, a colour's button or an entry */
  char *choices;      /* what the drop-down lists, a line each */
} Field;

struct _LsSkinForm
{
  GtkBox parent_instance;

  LsTab *tab;
  LsCharacter *source;
  GPtrArray *fields;
  AdwPreferencesGroup *last_group;
  guint builder;
  gboolean is_filling;

  LsPendingEdit typing;
  Field *typed_in;
  guint n_under_way;
};

G_DEFINE_FINAL_TYPE (LsSkinForm, ls_skin_form, GTK_TYPE_BOX)

/* Storing */

typedef struct
{
  LsSkinForm *form;
  const AcSkinSetting *setting;
  char *typed;
} Change;

static AcList *
apply_change (const AcCharacter *character, gpointer data, GError **error)
{
  const Change *change = data;

  return ac_character_set (character, change->setting, change->typed, error);
}

static void
end_change (gpointer data)
{
  g_autofree Change *change = data;

  change->form->n_under_way--;
  g_object_unref (change->form);
  g_free (change->typed);
}

static void
store (Field *field, const char *typed)
{
  LsSkinForm *self = field->form;
  Change change = { g_object_ref (self), field->setting, g_strdup (typed) };
  g_autofree char *label = g_strdup_printf (_ ("Set %s"), field->setting->key);

  self->n_under_way++;
  ls_character_edit (self->source, self->tab, label, LS_EDIT_QUIET, apply_change,
                     g_memdup2 (&change, sizeof change), end_change);
}

static void
commit_typing (gpointer owner)
{
  LsSkinForm *self = owner;
  Field *field = g_steal_pointer (&self->typed_in);

  ls_pending_edit_stop (&self->typing);
  if (field != NULL && self->source != NULL)
    store (field, gtk_editable_get_text (GTK_EDITABLE (field->control)));
}

/* The key is under the label, for those who know the text. A fault takes its place. */
static void
show_fault (Field *field, const GError *error)
{
  g_autofree char *text =
      g_markup_escape_text (error != NULL ? error->message : field->setting->key, -1);

  adw_action_row_set_subtitle (field->row, text);
  (error != NULL ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (field->control,
                                                                            "error");
}

static gboolean
is_by_user (Field *field)
{
  return !field->form->is_filling && field->form->source != NULL;
}

static void
on_typed (Field *field)
{
  LsSkinForm *self = field->form;
  g_autoptr (GError) error = NULL;
  g_autofree char *value = NULL;

  if (!is_by_user (field))
    return;
  if (self->typed_in != field)
    commit_typing (self);
  value = ac_skin_setting_parse (field->setting,
                                 gtk_editable_get_text (GTK_EDITABLE (field->control)), &error);
  show_fault (field, error);
  self->typed_in = value != NULL ? field : NULL;
  ls_pending_edit_wait (&self->typing, PAUSE_MS, LONGEST_MS);
}

static void
on_switched (Field *field)
{
  if (is_by_user (field))
    store (field, gtk_switch_get_active (GTK_SWITCH (field->control)) ? "true" : "false");
}

static void
on_chosen (Field *field)
{
  GtkDropDown *list = GTK_DROP_DOWN (field->control);

  if (is_by_user (field) && gtk_drop_down_get_selected_item (list) != NULL)
    store (field, gtk_drop_down_get_selected (list) > 0
                      ? gtk_string_object_get_string (gtk_drop_down_get_selected_item (list))
                      : "");
}

/* Showing */

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (*(char *const *) a, *(char *const *) b);
}

static gboolean
is_same_name (gconstpointer a, gconstpointer b)
{
  return compare_names (&a, &b) == 0;
}

static char *
dup_unset (const AcSkinSetting *setting)
{
  return setting->usual[0] != '\0' ? g_strdup_printf (_ ("Not set (%s)"), setting->usual)
                                   : g_strdup (_ ("Not set"));
}

static GPtrArray *
list_choices (Field *field)
{
  const AcSkinSetting *setting = field->setting;
  GPtrArray *names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  GArray *colors = field->form->source->art->colors;

  for (guint i = 0; setting->choices != NULL && setting->choices[i] != NULL; i++)
    g_ptr_array_add (names, g_strdup (setting->choices[i]));
  if (setting->kind == AC_SETTING_COLOR)
    {
      /* A value ends at a space. */
      for (guint i = 0; i < colors->len; i++)
        if (g_array_index (colors, AcColorDef, i).name[0] != '\0'
            && strchr (g_array_index (colors, AcColorDef, i).name, ' ') == NULL)
          g_ptr_array_add (names, ac_name_to_display (g_array_index (colors, AcColorDef, i).name));
      g_ptr_array_sort (names, compare_names);
    }
  g_ptr_array_insert (names, 0, dup_unset (setting));
  return names;
}

static void
fill_list (Field *field, const char *value)
{
  g_autoptr (GPtrArray) names = list_choices (field);
  g_autofree char *joined = NULL;
  guint chosen = 0;

  if (*value != '\0' && !g_ptr_array_find_with_equal_func (names, value, is_same_name, &chosen))
    {
      chosen = names->len;
      g_ptr_array_add (names, g_strdup (value));
    }
  joined = g_strjoinv ("\n", (char **) names->pdata);
  if (g_strcmp0 (joined, field->choices) != 0)
    {
      g_autoptr (GtkStringList) model = gtk_string_list_new ((const char *const *) names->pdata);

      gtk_drop_down_set_model (GTK_DROP_DOWN (field->control), G_LIST_MODEL (model));
      g_free (field->choices);
      field->choices = g_steal_pointer (&joined);
    }
  gtk_drop_down_set_selected (GTK_DROP_DOWN (field->control), chosen);
}

/* What is being typed stays, if it means the same or is not yet a value. */
static gboolean
keeps_typing (Field *field, const char *value)
{
  g_autofree char *typed = ac_skin_setting_parse (
      field->setting, gtk_editable_get_text (GTK_EDITABLE (field->control)), NULL);
  g_autofree char *stored = ac_skin_setting_parse (field->setting, value, NULL);

  return field == field->form->typed_in
         || (gtk_widget_get_focus_child (field->control) != NULL
             && (typed == NULL || g_strcmp0 (typed, stored) == 0));
}

static void
fill (Field *field, gboolean is_other)
{
  g_autofree char *value =
      ac_character_dup_setting (field->form->source->character, field->setting);

  field->form->is_filling = TRUE;
  if (GTK_IS_SWITCH (field->control))
    gtk_switch_set_active (GTK_SWITCH (field->control), g_str_equal (value, "true"));
  else if (GTK_IS_DROP_DOWN (field->control))
    fill_list (field, value);
  else if (GTK_IS_BUTTON (field->control))
    {
      g_autofree char *name = *value != '\0' ? g_strdup (value) : dup_unset (field->setting);

      gtk_button_set_label (GTK_BUTTON (field->control), name);
    }
  else if (is_other || !keeps_typing (field, value))
    {
      gtk_editable_set_text (GTK_EDITABLE (field->control), value);
      show_fault (field, NULL);
    }
  field->form->is_filling = FALSE;
}

typedef struct
{
  Field *field;
  GPtrArray *names;
  LsSpriteArt *art;
} Colors;

static const char *
get_color_name (guint index, gpointer colors)
{
  return ((Colors *) colors)->names->pdata[index];
}

static void
describe_color (guint index, LsPickRow *row, gpointer colors)
{
  const LsSpriteArt *art = ((Colors *) colors)->art;

  row->title = g_strdup (get_color_name (index, colors));
  for (guint i = 0; art->has_palette && row->sample == NULL && i < art->colors->len; i++)
    if (is_same_name (g_array_index (art->colors, AcColorDef, i).name, row->title))
      row->sample =
          ls_ramp_new (art->palette, g_array_index (art->colors, AcColorDef, i).ramp, 128, 16);
}

static void
on_color_picked (gpointer button, guint index, gpointer colors)
{
  if (is_by_user (((Colors *) colors)->field))
    store (((Colors *) colors)->field, index > 0 ? get_color_name (index, colors) : "");
}

static void
colors_free (gpointer data)
{
  g_autofree Colors *colors = data;

  g_ptr_array_unref (colors->names);
  ls_sprite_art_unref (colors->art);
}

static void
choose_color (Field *field)
{
  Colors colors;

  if (!is_by_user (field))
    return;
  colors = (Colors){ field, list_choices (field), ls_sprite_art_ref (field->form->source->art) };
  ls_quick_pick (field->control,
                 &(LsPicks){ _ ("Choose a Colour"), colors.names->len, get_color_name,
                             describe_color, on_color_picked, TRUE },
                 g_memdup2 (&colors, sizeof colors), colors_free);
}

static GtkWidget *
new_control (Field *field)
{
  const AcSkinSetting *setting = field->setting;
  GtkWidget *control;

  if (setting->kind == AC_SETTING_SWITCH)
    {
      control = gtk_switch_new ();
      g_signal_connect_swapped (control, "notify::active", G_CALLBACK (on_switched), field);
    }
  else if (setting->kind == AC_SETTING_COLOR)
    {
      control = gtk_button_new_with_label ("");
      g_signal_connect_swapped (control, "clicked", G_CALLBACK (choose_color), field);
    }
  else if (setting->choices != NULL)
    {
      control = gtk_drop_down_new (
          NULL, gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));
      g_signal_connect_swapped (control, "notify::selected", G_CALLBACK (on_chosen), field);
    }
  else
    {
      control = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", setting->usual, "max-width-chars",
                              setting->kind <= AC_SETTING_WORD ? 18 : 6, NULL);
      g_signal_connect_swapped (control, "changed", G_CALLBACK (on_typed), field);
      ls_follow (control, "activate", commit_typing, field->form);
    }
  return control;
}

static void
add_field (LsSkinForm *self, const AcSkinSetting *setting)
{
  Field *field = g_new0 (Field, 1);

  *field = (Field){ self, setting, ls_action_row_new (_ (setting->label), setting->key, NULL) };
  field->control = new_control (field);
  g_object_set (field->control, "valign", GTK_ALIGN_CENTER, "name", setting->key, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (field->control), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (setting->label), -1);
  adw_action_row_add_suffix (field->row, field->control);
  adw_action_row_set_activatable_widget (field->row, field->control);
  gtk_widget_set_focusable (GTK_WIDGET (field->row), FALSE);
  if (setting->group != NULL)
    {
      self->last_group =
          g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (setting->group), NULL);
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->last_group));
    }
  adw_preferences_group_add (self->last_group, GTK_WIDGET (field->row));
  g_ptr_array_add (self->fields, field);
  fill (field, TRUE);
}

/* All the rows at once would hold the window. */
static gboolean
build (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LsSkinForm *self = LS_SKIN_FORM (widget);

  for (guint i = 0; i < ROWS_PER_FRAME; i++)
    {
      const AcSkinSetting *setting =
          self->source != NULL && gtk_widget_get_mapped (widget)
              ? &self->source->character->game->characters->settings[self->fields->len]
              : NULL;

      if (setting == NULL || setting->key == NULL)
        {
          self->builder = 0;
          return G_SOURCE_REMOVE;
        }
      add_field (self, setting);
    }
  return G_SOURCE_CONTINUE;
}

static void
start_building (LsSkinForm *self)
{
  if (self->builder == 0)
    self->builder = gtk_widget_add_tick_callback (GTK_WIDGET (self), build, NULL, NULL);
}

static void
remove_fields (LsSkinForm *self)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL;)
    gtk_box_remove (GTK_BOX (self), child);
  g_ptr_array_set_size (self->fields, 0);
}

void
ls_skin_form_show (LsSkinForm *self, LsCharacter *character)
{
  gboolean is_other =
      self->source == NULL || character == NULL || self->source->marker != character->marker;

  if (is_other)
    commit_typing (self);
  g_clear_pointer (&self->source, ls_character_unref);
  if (character == NULL)
    return;

  /* Another game has other settings. */
  if (self->fields->len > 0
      && ((Field *) self->fields->pdata[0])->setting
             != character->character->game->characters->settings)
    remove_fields (self);
  self->source = ls_character_ref (character);
  for (guint i = 0; i < self->fields->len && (is_other || self->n_under_way == 0); i++)
    fill (self->fields->pdata[i], is_other);
  start_building (self);
}

void
ls_skin_form_attach (LsSkinForm *self, LsTab *tab)
{
  self->tab = tab;
  ls_pending_edit_watch (&self->typing, tab);
}

static void
free_field (gpointer field)
{
  g_free (((Field *) field)->choices);
  g_free (field);
}

static void
ls_skin_form_dispose (GObject *object)
{
  LsSkinForm *self = LS_SKIN_FORM (object);

  ls_pending_edit_stop (&self->typing);
  self->typed_in = NULL;
  g_clear_pointer (&self->source, ls_character_unref);
  G_OBJECT_CLASS (ls_skin_form_parent_class)->dispose (object);
}

static void
ls_skin_form_finalize (GObject *object)
{
  g_ptr_array_unref (LS_SKIN_FORM (object)->fields);
  G_OBJECT_CLASS (ls_skin_form_parent_class)->finalize (object);
}

static void
ls_skin_form_class_init (LsSkinFormClass *class)
{
  G_OBJECT_CLASS (class)->dispose = ls_skin_form_dispose;
  G_OBJECT_CLASS (class)->finalize = ls_skin_form_finalize;
}

static void
ls_skin_form_init (LsSkinForm *self)
{
  self->fields = g_ptr_array_new_with_free_func (free_field);
  self->typing = (LsPendingEdit){ self, commit_typing };
  g_signal_connect (self, "map", G_CALLBACK (start_building), NULL);
}
