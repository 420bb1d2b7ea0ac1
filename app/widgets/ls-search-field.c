#include "widgets/ls-search-field.h"

#include "media/text/ac-shown-text.h"
#include "widgets/ls-template.h"

struct _LsSearchField
{
  GtkBox parent_instance;

  GtkWidget *entry;
  GtkToggleButton *match_case;
  GtkToggleButton *whole_words;
  GtkToggleButton *regex;
};

G_DEFINE_FINAL_TYPE (LsSearchField, ls_search_field, GTK_TYPE_BOX)

static guint changed_signal, activate_signal;

char *
ls_editable_dup_bytes (gpointer editable)
{
  GString *bytes = g_string_new (NULL);

  ac_shown_text_encode (bytes, gtk_editable_get_text (editable), -1);
  return g_string_free (bytes, FALSE);
}

AcPattern *
ls_search_field_dup_pattern (LsSearchField *self, GError **error)
{
  g_autofree char *text = ls_editable_dup_bytes (self->entry);
  AcPatternFlags flags =
      (gtk_toggle_button_get_active (self->match_case) ? AC_PATTERN_MATCH_CASE : 0)
      | (gtk_toggle_button_get_active (self->whole_words) ? AC_PATTERN_WHOLE_WORDS : 0)
      | (gtk_toggle_button_get_active (self->regex) ? AC_PATTERN_REGEX : 0);
  AcPattern *pattern = text[0] != '\0' ? ac_pattern_new (text, flags, error) : NULL;

  if (pattern == NULL && text[0] != '\0')
    gtk_widget_add_css_class (self->entry, "error");
  else
    gtk_widget_remove_css_class (self->entry, "error");
  return pattern;
}

void
ls_search_field_start (LsSearchField *self, const char *text)
{
  if (text != NULL)
    {
      g_autofree char *escaped = g_regex_escape_string (text, -1);

      gtk_editable_set_text (GTK_EDITABLE (self->entry),
                             gtk_toggle_button_get_active (self->regex) ? escaped : text);
    }
  gtk_widget_grab_focus (self->entry);
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
}

static void
on_changed (LsSearchField *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
on_activate (LsSearchField *self)
{
  g_signal_emit (self, activate_signal, 0);
}

static void
ls_search_field_class_init (LsSearchFieldClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("widgets/ls-search-field.ui"));
  ls_bind_children (widget_class, LsSearchField, entry, match_case, whole_words, regex);
  ls_bind_callbacks (widget_class, on_changed, on_activate);

  changed_signal = g_signal_new ("changed", LS_TYPE_SEARCH_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  activate_signal = g_signal_new ("activate", LS_TYPE_SEARCH_FIELD, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void
ls_search_field_init (LsSearchField *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
