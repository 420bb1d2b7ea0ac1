#include "features/sound/ls-sound-facts.h"

#include <glib/gi18n.h>

char *
ls_sound_describe_format (AcSamples *samples, gboolean is_sampled)
{
  double seconds = ac_samples_get_seconds (samples);
  g_autofree char *length =
      seconds < 10 ? g_strdup_printf (_ ("%.2f s"), seconds) : ac_time_format (seconds, 0);
  g_autofree char *channels = samples->channels > 2
                                  ? g_strdup_printf (_ ("%u channels"), samples->channels)
                                  : g_strdup (samples->channels == 1 ? _ ("mono") : _ ("stereo"));

  return is_sampled
             ? g_strdup_printf (_ ("%g kHz · %s · %s"), samples->rate / 1000.0, channels, length)
             : g_steal_pointer (&length);
}

char *
ls_sound_describe_loop (AcSamples *samples, const AcSong *song, gboolean can_edit)
{
  g_autofree char *tag = ac_loop_dup_tag (&song->loop);

  if (tag == NULL)
    return g_strdup (
        can_edit ? _ ("The song starts over when it ends. Drag the marker to skip its intro.")
                 : _ ("The song starts over when it ends. A loop point can be set in an Ogg."));
  if (song->loop.seconds < 0 || song->loop.seconds >= ac_samples_get_seconds (samples))
    return g_strdup_printf (_ ("%s lies outside the song, so the game cannot loop there."), tag);
  if (song->loop.is_rounded)
    return g_strdup_printf (
        _ ("From %s, rounded down: in this format the game loops only to whole seconds. An Ogg loops exactly."),
        tag);
  if (song->loop.origin == AC_LOOP_MUSICDEF)
    return g_strdup_printf (_ ("From %s in MUSICDEF, which overrules the song’s tags."), tag);
  if (song->loop.origin == AC_LOOP_SAMPLES && !song->loop.is_by_tags
      && samples->rate != AC_MIXER_RATE)
    return g_strdup_printf (
        _ ("From %s, which the game counts at 44.1 kHz although the song is %g kHz."), tag,
        samples->rate / 1000.0);
  return g_strdup_printf (_ ("From %s, as the game reads it."), tag);
}

static GtkWidget *
new_label (const char *text, const char *style)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "yalign", 0.0, NULL);

  if (style != NULL)
    gtk_widget_add_css_class (label, style);
  return label;
}

static void
add_heading (GtkGrid *grid, int *row, const char *text, const char *action)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *label = new_label (text, "heading");

  gtk_widget_set_valign (label, GTK_ALIGN_CENTER);
  gtk_widget_set_margin_top (box, *row > 0 ? 12 : 0);
  gtk_box_append (GTK_BOX (box), label);
  if (action != NULL)
    gtk_box_append (GTK_BOX (box),
                    g_object_new (GTK_TYPE_BUTTON, "label", _ ("Edit Entry"), "action-name", action,
                                  "css-classes",
                                  (const char *[]){ "text-button", "sound-small-button", NULL },
                                  NULL));
  gtk_grid_attach (grid, box, 0, (*row)++, 2, 1);
}

static void
add_fact (GtkGrid *grid, int *row, const char *key, const char *value)
{
  GtkWidget *key_label, *value_label;

  if (value == NULL)
    return;

  key_label = new_label (key, "dim-label");
  g_object_set (key_label, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 12, "max-width-chars",
                22, NULL);
  value_label = new_label (value, NULL);
  g_object_set (value_label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable", TRUE,
                "focusable", FALSE, "hexpand", TRUE, NULL);
  gtk_grid_attach (grid, key_label, 0, *row, 1, 1);
  gtk_grid_attach (grid, value_label, 1, (*row)++, 1, 1);
}

static void
add_musicdef (GtkGrid *grid, int *row, const AcSong *song)
{
  g_autofree char *tempo = song->bpm > 0 ? g_strdup_printf (_ ("%g BPM"), song->bpm) : NULL;
  g_autofree char *loop =
      song->loop.origin == AC_LOOP_MUSICDEF ? g_strdup_printf ("%d", song->loop.value) : NULL;

  add_heading (grid, row, song->musicdef != 0 ? "MUSICDEF" : _ ("MUSICDEF of Another Archive"),
               song->musicdef != 0 ? "sound.edit-musicdef" : NULL);
  add_fact (grid, row, _ ("Title"), song->title);
  add_fact (grid, row, _ ("Other title"), song->alt_title);
  add_fact (grid, row, _ ("Authors"), song->authors);
  add_fact (grid, row, _ ("Source"), song->source);
  add_fact (grid, row, _ ("Composers"), song->composers);
  add_fact (grid, row, _ ("Tempo"), tempo);
  add_fact (grid, row, "LoopMS", loop);
}

gboolean
ls_sound_fill_facts (GtkGrid *grid, AcSamples *samples, const AcSong *song)
{
  GtkWidget *child;
  int row = 0;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (grid))) != NULL)
    gtk_grid_remove (grid, child);

  if (song->defined)
    add_musicdef (grid, &row, song);
  if (samples->tags->len > 0)
    add_heading (grid, &row, _ ("Tags"), NULL);
  for (guint i = 0; i < samples->tags->len; i++)
    {
      g_auto (GStrv) parts = g_strsplit (samples->tags->pdata[i], "=", 2);

      add_fact (grid, &row, parts[0], parts[1]);
    }
  return row > 0;
}
