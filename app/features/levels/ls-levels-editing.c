/* Editing a cell of the Levels page in place. The line below the rows says what will be written. */
#include "features/levels/ls-levels-private.h"
#include "widgets/ls-viewport.h"

typedef struct
{
  char map[AC_LONG_MAP_NAME_SIZE];
  AcHeaderKey key;
  char *typed;
  char *change;
  GError *error;
} Setting;

static gpointer
setting_new (gpointer note)
{
  LsLevelsPage *self = LS_LEVELS_PAGE (gtk_widget_get_ancestor (note, LS_TYPE_LEVELS_PAGE));
  AcLevelInfo *level = self != NULL && self->editor != NULL
                           ? ls_levels_page_find (self, self->edited_id, NULL)
                           : NULL;
  Setting *setting;

  if (level == NULL)
    return NULL;
  setting = g_new0 (Setting, 1);
  g_strlcpy (setting->map, level->name, sizeof setting->map);
  setting->key = self->edited_key;
  setting->typed = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->editor)));
  return setting;
}

static void
setting_free (gpointer data)
{
  Setting *self = data;

  g_free (self->typed);
  g_free (self->change);
  g_clear_error (&self->error);
  g_free (self);
}

static AcList *
apply (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Setting *self = data;

  return ac_level_set (context->game, context->stack, self->map, self->key, self->typed,
                       &self->change, error);
}

static void
try_out (LsContext *context, gpointer data, GCancellable *cancellable)
{
  g_autoptr (AcList) unused = apply (context, data, cancellable, &((Setting *) data)->error);
}

static void
show_note (GtkLabel *note, const char *text, const char *style)
{
  gtk_label_set_text (note, text != NULL ? text : _ ("Double-click a setting to change it"));
  gtk_widget_set_css_classes (
      GTK_WIDGET (note), (const char *[]){ "caption", text != NULL ? style : "dim-label", NULL });
}

static void
show_outcome (gpointer note, gpointer data)
{
  Setting *self = data;

  if (self->error != NULL)
    show_note (note, self->error->message, "error");
  else if (self->change != NULL)
    show_note (note, self->change, NULL);
  else
    show_note (note, _ ("Enter keeps the change, Tab goes on, and Escape drops it"), "dim-label");
}

static void
preview (LsLevelsPage *self)
{
  static const LsLatestJob trying = { setting_new, try_out, show_outcome, setting_free };

  ls_latest_job_request (&trying, self->note, ls_tab_around (self));
}

/* NULL if the game could not read what is typed. */
static char *
dup_value (LsLevelsPage *self)
{
  LsTab *tab = ls_tab_around (self);

  return tab != NULL
             ? ac_level_dup_value (ls_tab_get_context (tab)->game, self->edited_key,
                                   gtk_editable_get_text (GTK_EDITABLE (self->editor)), NULL)
             : NULL;
}

/* The cell has the value before the edit is asked for, which flushes and so comes back here. */
void
ls_levels_page_store (LsLevelsPage *self)
{
  AcLevelInfo *level =
      self->editor != NULL ? ls_levels_page_find (self, self->edited_id, NULL) : NULL;
  g_autofree char *value = level != NULL ? dup_value (self) : NULL;
  char **shown = value != NULL ? &level->values[self->edited_key] : NULL;
  const char *old = shown != NULL && *shown != NULL ? *shown : "";

  if (shown == NULL || ls_tab_get_window (ls_tab_around (self)) == NULL || g_str_equal (value, old)
      || g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->editor)), old))
    return;
  g_free (*shown);
  *shown = value[0] != '\0' ? g_steal_pointer (&value) : NULL;
  if (ls_level_row_get_id (self->edited_row) == level->id)
    ls_levels_page_show_row (self, self->edited_row, level);
  ls_tab_edit (ls_tab_around (self), _ ("Change level header"), LS_EDIT_QUIET, apply, NULL,
               setting_new (self->note), setting_free);
}

static void
close_editor (LsLevelsPage *self, gboolean keep)
{
  g_autoptr (LsLevelRow) row = NULL;
  GtkWidget *editor = self->editor;

  if (keep)
    ls_levels_page_store (self);
  self->editor = NULL;
  row = g_steal_pointer (&self->edited_row);
  ls_latest_job_cancel (self->note);
  show_note (self->note, NULL, NULL);
  if (gtk_widget_get_focus_child (GTK_WIDGET (row)) == editor
      && gtk_widget_get_parent (GTK_WIDGET (row)) != NULL)
    gtk_widget_grab_focus (gtk_widget_get_parent (GTK_WIDGET (row)));
  ls_level_row_set_editor (row, 0, NULL);
}

void
ls_levels_page_stop_editing (LsLevelsPage *self, gboolean keep)
{
  if (self->editor == NULL)
    return;
  close_editor (self, keep);
  ls_levels_page_refresh (self);
}

static gboolean
on_key (GtkWidget *editor, guint key, guint code, GdkModifierType modifiers)
{
  LsLevelsPage *self = LS_LEVELS_PAGE (gtk_widget_get_ancestor (editor, LS_TYPE_LEVELS_PAGE));
  int step = key == GDK_KEY_Tab ? 1 : key == GDK_KEY_ISO_Left_Tab ? -1 : 0;
  guint next = self->edited_key + step;
  g_autofree char *value = dup_value (self);

  if (key == GDK_KEY_Escape)
    ls_levels_page_stop_editing (self, FALSE);
  else if (step == 0 && key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
    return GDK_EVENT_PROPAGATE;
  else if (value == NULL)
    gtk_widget_error_bell (editor);
  else if (step != 0 && next < self->n_keys)
    ls_levels_page_start_editing (self, self->edited_row, next);
  else
    ls_levels_page_stop_editing (self, TRUE);
  return GDK_EVENT_STOP;
}

/* The entry's own menu takes the focus too, and another window leaves it where it is. */
static gboolean
stop_if_left (gpointer page)
{
  LsLevelsPage *self = page;
  GtkRoot *root = gtk_widget_get_root (page);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  if (self->editor != NULL && (focus == NULL || !gtk_widget_is_ancestor (focus, self->editor)))
    ls_levels_page_stop_editing (self, TRUE);
  return G_SOURCE_REMOVE;
}

/* A widget must not go while GTK moves the focus out of it. */
static void
on_left (LsLevelsPage *self)
{
  g_idle_add_full (G_PRIORITY_HIGH_IDLE, stop_if_left, g_object_ref (self), g_object_unref);
}

void
ls_levels_page_start_editing (LsLevelsPage *self, LsLevelRow *row, AcHeaderKey key)
{
  const AcLevelInfo *level = ls_levels_page_find (self, ls_level_row_get_id (row), NULL);
  GtkEventController *focus;

  if (level == NULL || self->n_keys == 0)
    return;
  if (self->editor != NULL)
    close_editor (self, TRUE);
  ls_latest_job_cancel (self);

  self->edited_row = g_object_ref (row);
  self->edited_id = level->id;
  self->edited_key = key;
  self->editor =
      g_object_new (GTK_TYPE_ENTRY, "text", level->values[key] != NULL ? level->values[key] : "",
                    "placeholder-text", level->defaults[key], "width-chars", 1, "max-width-chars",
                    1, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->editor), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  ls_level_column_get_title (key + 1), -1);
  gtk_event_controller_set_propagation_phase (
      ls_add_controller (self->editor, gtk_event_controller_key_new (), "key-pressed",
                         G_CALLBACK (on_key)),
      GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (self->editor, focus = gtk_event_controller_focus_new ());
  ls_follow (focus, "leave", on_left, self);
  ls_follow (self->editor, "changed", preview, self);
  ls_level_row_set_editor (row, key + 1, self->editor);
  gtk_widget_grab_focus (self->editor);
  preview (self);
}
