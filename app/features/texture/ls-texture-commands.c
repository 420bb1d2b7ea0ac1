#include "features/texture/ls-texture-commands.h"

#include "edits/ac-table-edits.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"

AcTextureEdit
ls_texture_edit_for (AcTextureAction action, AcId lump, guint number, const AcTextureDef *texture)
{
  AcTextureEdit edit = { action, lump, number, .width = texture->width, .height = texture->height };

  g_strlcpy (edit.expected, texture->name, sizeof edit.expected);
  g_strlcpy (edit.name, texture->name, sizeof edit.name);
  return edit;
}

typedef struct
{
  AcTextureEdit *edits;
  guint count;
  void (*ended) (gpointer owner);
  gpointer owner;
} Step;

static AcList *
run_step (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Step *step = data;

  return ac_textures_edit (context->game, context->base, context->list, step->edits, step->count,
                           cancellable, error);
}

static void
free_step (gpointer data)
{
  Step *step = data;

  if (step->ended != NULL)
    step->ended (step->owner);
  g_object_unref (step->owner);
  g_free (step->edits);
  g_free (step);
}

void
ls_textures_edit (LsTab *tab, const char *label, LsEditFlags flags, const AcTextureEdit *edits,
                  guint count, void (*ended) (gpointer owner), gpointer owner)
{
  Step step = { g_memdup2 (edits, count * sizeof *edits), count, ended, g_object_ref (owner) };

  ls_tab_edit (tab, label, flags, run_step, NULL, g_memdup2 (&step, sizeof step), free_step);
}

typedef struct
{
  GtkBuilder *builder;
  AdwMessageDialog *dialog;

  LsContext *context;
  AcTextureEdit edit;
  void (*answered) (LsViewer *viewer, const AcTextureEdit *edit);

  GArray *numbers;
  guint tics;
} Question;

static Question *
question_new (void)
{
  Question *self = g_rc_box_new0 (Question);

  self->builder = gtk_builder_new_from_resource (LS_UI ("texture/texture-questions.ui"));
  return self;
}

static void
question_clear (gpointer data)
{
  Question *self = data;

  g_signal_handlers_disconnect_by_data (gtk_builder_get_object (self->builder, "name"), self);
  g_object_unref (self->builder);
  g_clear_pointer (&self->context, ls_context_unref);
  g_clear_pointer (&self->numbers, g_array_unref);
}

static void
question_unref (gpointer self)
{
  g_rc_box_release_full (self, question_clear);
}

static gpointer
get (Question *self, const char *id)
{
  return gtk_builder_get_object (self->builder, id);
}

static int
read_number (Question *self, const char *id)
{
  gtk_spin_button_update (get (self, id));
  return gtk_spin_button_get_value_as_int (get (self, id));
}

/* A spin button has no "activates-default", and keeps Enter to itself. */
static void
start_at_number (Question *self, const char *id)
{
  g_object_set (gtk_editable_get_delegate (get (self, id)), "activates-default", TRUE, NULL);
  gtk_widget_grab_focus (get (self, id));
}

static void
check_name (Question *self)
{
  const char *name = gtk_editable_get_text (get (self, "name"));
  gboolean stays =
      self->edit.action == AC_TEXTURE_RENAME && g_ascii_strcasecmp (name, self->edit.expected) == 0;
  g_autoptr (GError) error = NULL;
  gboolean fits =
      stays || ac_textures_check_name (self->context->game, self->context->list, name, &error);

  adw_message_dialog_set_response_enabled (self->dialog, "accept", fits);
  gtk_label_set_text (get (self, "refusal"), fits ? "" : error->message);
  gtk_widget_set_visible (get (self, "refusal"), !fits);
}

static void
on_answered (gpointer viewer, gboolean accepted, gpointer data)
{
  Question *self = data;
  g_autofree char *name = g_ascii_strup (gtk_editable_get_text (get (self, "name")), -1);

  g_strlcpy (self->edit.name, name, sizeof self->edit.name);
  self->edit.width = read_number (self, "width");
  self->edit.height = read_number (self, "height");
  self->answered (viewer, &self->edit);
}

void
ls_texture_ask (LsViewer *viewer, const AcTextureEdit *edit,
                void (*answered) (LsViewer *viewer, const AcTextureEdit *edit))
{
  const LsQuestion questions[] = {
    [AC_TEXTURE_NEW] = { _ ("New Texture"), _ ("Maps will know it by this name."), _ ("C_reate") },
    [AC_TEXTURE_DUPLICATE] = { _ ("Duplicate Texture"), _ ("The copy needs a name of its own."),
                               _ ("D_uplicate") },
    [AC_TEXTURE_RENAME] = { _ ("Rename Texture"), NULL, _ ("_Rename") },
    [AC_TEXTURE_RESIZE] = { _ ("Resize Texture"), _ ("Its patches keep their sizes and places."),
                            _ ("_Resize") },
  };
  LsQuestion question = questions[edit->action];
  gboolean asks_size = edit->action == AC_TEXTURE_RESIZE;
  g_autofree char *name = ac_name_to_utf8 (edit->name);
  Question *self = question_new ();

  self->context = ls_context_ref (ls_viewer_get_context (viewer));
  self->edit = *edit;
  self->answered = answered;
  gtk_editable_set_text (get (self, "name"), name);
  gtk_spin_button_set_value (get (self, "width"), edit->width);
  gtk_spin_button_set_value (get (self, "height"), edit->height);
  question.extra = get (self, asks_size ? "sizing" : "naming");
  self->dialog = ls_ask (viewer, &question, on_answered, self, question_unref);
  if (asks_size)
    {
      start_at_number (self, "height");
      start_at_number (self, "width");
      return;
    }
  g_signal_connect_swapped (get (self, "name"), "changed", G_CALLBACK (check_name), self);
  check_name (self);
  gtk_widget_grab_focus (get (self, "name"));
}

static AcList *
animate (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Question *self = data;
  g_autoptr (GArray) frames =
      self->numbers != NULL
          ? ac_animation_frames_of_definitions (context->game, context->list, self->edit.lump,
                                                self->numbers)
          : ac_animation_frames_of_files (context->game, context->list, context->selection);

  return ac_animation_make (context->game, context->stack, frames, self->tics, error);
}

static void
on_animated (LsTab *tab, gpointer data)
{
  if (((Question *) data)->numbers == NULL)
    ls_tab_show_viewer (tab, "texture-animation");
}

static void
on_speed_given (gpointer tab, gboolean accepted, gpointer data)
{
  Question *self = data;

  self->tics = read_number (self, "tics");
  ls_tab_edit (tab, _ ("Animate"), LS_EDIT_DEFAULT, animate, on_animated, g_rc_box_acquire (self),
               question_unref);
}

void
ls_textures_animate (LsTab *tab, AcId lump, GArray *numbers)
{
  Question *self = question_new ();
  LsQuestion question = {
    _ ("Animate"),
    _ ("The frames play in their order here, and are brought together if others lie between them. A second has 35 tics."),
    _ ("_Animate"), .extra = get (self, "timing")
  };

  self->edit.lump = lump;
  self->numbers = numbers != NULL ? g_array_copy (numbers) : NULL;
  ls_ask (tab, &question, on_speed_given, self, question_unref);
  start_at_number (self, "tics");
}

static AcList *
set_switch (LsContext *context, gpointer pair, GCancellable *cancellable, GError **error)
{
  return ac_tables_set_switch (context->game, context->stack, pair, error);
}

void
ls_textures_set_switch (LsTab *tab, const AcSwitch *pair)
{
  ls_tab_edit (tab, pair->level > 0 ? _ ("Make switch") : _ ("Remove switch"), LS_EDIT_DEFAULT,
               set_switch, NULL, g_memdup2 (pair, sizeof *pair), g_free);
}
