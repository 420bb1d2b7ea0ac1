#include "features/problems/ls-verdict.h"

#include "features/problems/ls-problems.h"
#include "shell/ls-feature.h"
#include "widgets/ls-severity.h"

struct _LsVerdict
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *verdict;
  GtkWidget *fix_button;
  GtkWidget *modifies_button;
  GtkLabel *modifies;
};

G_DEFINE_FINAL_TYPE (LsVerdict, ls_verdict, GTK_TYPE_BOX)

static void
update (LsVerdict *self, LsProblems *problems)
{
  const AcReport *report = ls_problems_get_report (problems);
  g_autofree char *verdict = NULL;
  g_autofree char *fixes = NULL;
  g_autofree char *modifies = NULL;

  if (report == NULL)
    return;

  verdict = ac_report_dup_verdict (report);
  gtk_label_set_text (self->verdict, verdict);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), TRUE);
  if (report->findings->len > 0)
    ls_show_severity (self->icon, ac_report_at (report, 0)->rule->severity == AC_SEVERITY_ERROR);
  else
    {
      gboolean is_whole = report->unchecked_kinds == 0;

      gtk_image_set_from_icon_name (self->icon, "ls-clean-symbolic");
      gtk_widget_set_css_classes (GTK_WIDGET (self->icon),
                                  (const char *[]){ is_whole ? "success" : "dim-label", NULL });
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->icon), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      is_whole ? _ ("No problems") : _ ("Partly checked"), -1);
    }

  fixes = g_strdup_printf (
      ngettext ("%u problem has a safe fix", "%u problems have a safe fix", report->n_fixable),
      report->n_fixable);
  gtk_widget_set_tooltip_text (self->fix_button, fixes);
  gtk_widget_set_visible (self->fix_button, report->n_fixable > 0);

  modifies = ac_report_dup_modifies (report);
  gtk_widget_set_visible (self->modifies_button, modifies != NULL);
  gtk_label_set_text (self->modifies, modifies != NULL ? modifies : "");
}

GtkWidget *
ls_verdict_new (LsTab *tab)
{
  LsVerdict *self = g_object_new (LS_TYPE_VERDICT, NULL);
  LsProblems *problems = ls_problems_for_tab (tab);

  ls_follow (problems, "changed", update, self);
  update (self, problems);
  return GTK_WIDGET (self);
}

static void
ls_verdict_class_init (LsVerdictClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("problems/verdict.ui"));
  ls_bind_children (widget_class, LsVerdict, icon, verdict, fix_button, modifies_button, modifies);
}

static void
ls_verdict_init (LsVerdict *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
