#include "features/problems/ls-problem-row.h"

#include "index/ac-references.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"
#include "widgets/ls-layout.h"
#include "widgets/ls-severity.h"

struct _LsProblemRow
{
  GtkBox parent_instance;

  GtkImage *expander;
  GtkImage *icon;
  GtkLabel *title;
  GtkLabel *count;
  GtkInscription *place;
  AdwBin *message_bin;
  GtkLabel *message;
  GtkButton *fix_button;

  LsProblems *problems;
  LsProblem *problem;
};

G_DEFINE_FINAL_TYPE (LsProblemRow, ls_problem_row, GTK_TYPE_BOX)

gboolean
ls_problem_row_is_open (LsProblemRow *self)
{
  return self->problem != NULL && self->problem->is_open;
}

void
ls_problem_row_fix (LsProblemRow *self)
{
  const AcFinding *finding = self->problem->finding;

  if (self->problem->n_findings > 0 && self->problem->n_fixable > 0)
    ls_problems_fix (self->problems, self->problem->rule, NULL);
  else if (finding != NULL && finding->fix != NULL)
    ls_problems_fix (self->problems, finding->rule, finding->path);
  else if (finding != NULL && ac_finding_can_take_suggestion (finding))
    ls_problems_take_suggestion (self->problems, self->problem->report, finding);
}

static void
show_heading (LsProblemRow *self, LsProblem *problem)
{
  g_autofree char *count = g_strdup_printf ("%u", problem->n_findings);
  g_autofree char *fix = g_strdup_printf (_ ("Fix %u"), problem->n_fixable);

  gtk_image_set_from_icon_name (self->expander, problem->is_open ? "ls-expanded-symbolic"
                                                                 : "ls-collapsed-symbolic");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->expander), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  problem->is_open ? _ ("Expanded") : _ ("Collapsed"), -1);
  ls_show_severity (self->icon, problem->rule->severity == AC_SEVERITY_ERROR);
  gtk_label_set_text (self->title, ac_rule_get_title (problem->rule));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), problem->rule->id);
  gtk_label_set_text (self->count, count);
  gtk_button_set_label (self->fix_button, fix);
  gtk_widget_set_visible (GTK_WIDGET (self->fix_button),
                          problem->n_fixable > (problem->is_open ? 1 : 0));
}

static void
show_finding (LsProblemRow *self, LsProblem *problem)
{
  const AcFinding *finding = problem->finding;
  g_autofree char *place = finding->id != 0
                               ? ac_describe_place (finding->path, finding->span, finding->element)
                               : g_strdup (_ ("The whole archive"));
  g_autoptr (GString) message = g_string_new (finding->message);

  if (problem->n_more > 0)
    g_string_append_printf (
        g_string_append_c (message, ' '),
        ngettext ("There is %u more like this.", "There are %u more like this.", problem->n_more),
        problem->n_more);

  gtk_inscription_set_text (self->place, place);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->place), place);
  gtk_widget_set_css_classes (GTK_WIDGET (self->place),
                              (const char *[]){ finding->id != 0 ? "accent" : "dim-label", NULL });
  gtk_label_set_text (self->message, message->str);
  gtk_label_set_wrap (self->message, !problem->is_brief);
  gtk_label_set_ellipsize (self->message,
                           problem->is_brief ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->message), problem->is_brief ? message->str : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->fix_button),
                          finding->fix != NULL || ac_finding_can_take_suggestion (finding));
  if (finding->fix != NULL)
    gtk_button_set_label (self->fix_button, ac_rule_get_fix_label (problem->rule));
  else if (ac_finding_can_take_suggestion (finding))
    {
      g_autofree char *word =
          ac_text_dup_excerpt (finding->suggestion, strlen (finding->suggestion));
      g_autofree char *label = g_strdup_printf (_ ("Change to %s"), word);

      gtk_button_set_label (self->fix_button, label);
    }
}

void
ls_problem_row_show (LsProblemRow *self, LsProblem *problem)
{
  gpointer heading_parts[] = { self->expander, self->icon, self->title, self->count };
  gboolean is_heading = problem->n_findings > 0;

  if (self->problem == problem)
    return;

  if (self->problem != NULL)
    g_signal_handlers_disconnect_by_data (self->problem, self);
  g_set_object (&self->problem, problem);
  ls_follow (problem, "changed", show_heading, self);

  for (guint i = 0; i < G_N_ELEMENTS (heading_parts); i++)
    gtk_widget_set_visible (heading_parts[i], is_heading);
  gtk_widget_set_visible (GTK_WIDGET (self->place), !is_heading);
  gtk_widget_set_visible (GTK_WIDGET (self->message_bin), !is_heading);
  (is_heading ? show_heading : show_finding) (self, problem);
}

GtkWidget *
ls_problem_row_new (LsProblems *problems)
{
  LsProblemRow *self = g_object_new (LS_TYPE_PROBLEM_ROW, NULL);

  self->problems = g_object_ref (problems);
  return GTK_WIDGET (self);
}

static void
ls_problem_row_dispose (GObject *object)
{
  LsProblemRow *self = LS_PROBLEM_ROW (object);

  g_clear_object (&self->problems);
  g_clear_object (&self->problem);
  G_OBJECT_CLASS (ls_problem_row_parent_class)->dispose (object);
}

static void
ls_problem_row_class_init (LsProblemRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_problem_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("problems/problem-row.ui"));
  ls_bind_children (widget_class, LsProblemRow, expander, icon, title, count, place, message_bin,
                    message, fix_button);
  ls_bind_callbacks (widget_class, ls_problem_row_fix);
}

static void
ls_problem_row_init (LsProblemRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ls_bin_lay_out_width_first (self->message_bin);
}
