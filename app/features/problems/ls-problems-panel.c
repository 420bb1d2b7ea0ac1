#include "features/problems/ls-problems-panel.h"

#include "features/problems/ls-problem-row.h"
#include "shell/ls-feature.h"
#include "widgets/ls-layout.h"

struct _LsProblemsPanel
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwBin *list_page;
  GtkLabel *empty_title;
  GtkLabel *empty_text;
  GtkListView *view;
  GtkWidget *choices;
  GtkCheckButton *netgames;
  GtkLabel *unchecked;
  GtkWidget *files_button;

  LsTab *tab;
  LsProblems *problems;
  LsProblemList *list;
};

G_DEFINE_FINAL_TYPE (LsProblemsPanel, ls_problems_panel, ADW_TYPE_BIN)

static const char *
describe_clean (const AcReport *report)
{
  if (report == NULL)
    return "";
  if (ac_game_has_lump_rules (report->game))
    return _ ("Whatever the game would refuse, ignore or crash on appears here as you work.");
  return _ ("Every lump can be read. This game’s own rules are not checked.");
}

static void
show_choices (LsProblemsPanel *self, const AcReport *report)
{
  LsContext *context = ls_tab_get_context (self->tab);
  g_autofree char *unchecked = report != NULL ? ac_report_dup_unchecked (report) : NULL;

  gtk_widget_set_visible (self->choices, context->game->indexing != NULL);
  gtk_check_button_set_active (self->netgames, context->for_netgames);
  gtk_label_set_text (self->unchecked, unchecked != NULL ? unchecked : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->unchecked), unchecked);
  gtk_widget_set_visible (self->files_button, unchecked != NULL);
}

static void
update (LsProblemsPanel *self)
{
  const AcReport *report = ls_problems_get_report (self->problems);
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->view)) != NULL;
  gboolean was_at_top =
      gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view))) == 0;

  /* A hidden panel catches up when it is shown again. */
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  ls_problem_list_set_report (self->list, report);
  show_choices (self, report);
  gtk_label_set_text (self->empty_title,
                      report != NULL ? _ ("No Problems Found") : _ ("Checking…"));
  gtk_label_set_text (self->empty_text, describe_clean (report));
  gtk_stack_set_visible_child_name (self->stack,
                                    report != NULL && report->findings->len > 0 ? "list" : "empty");

  /* The row that was just fixed took the focus with it. */
  if (had_focus && gtk_widget_get_focus_child (GTK_WIDGET (self->view)) == NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  /* The view would hold on to a row that has moved up, and lose the heading above it. */
  if (was_at_top && report != NULL && report->findings->len > 0)
    gtk_widget_activate_action (GTK_WIDGET (self->view), "list.scroll-to-item", "u", 0);
}

static void
on_activate (LsProblemsPanel *self, guint position)
{
  g_autoptr (LsProblem) problem = g_list_model_get_item (G_LIST_MODEL (self->list), position);

  if (problem->n_findings > 0)
    ls_problem_list_toggle (self->list, problem->rule);
  else
    ls_problems_reveal (self->problems, problem->finding);
}

static void
on_netgames_toggled (LsProblemsPanel *self)
{
  ls_tab_set_for_netgames (self->tab, gtk_check_button_get_active (self->netgames));
}

static gboolean
fix_focused_row (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  GtkWidget *item = gtk_widget_get_focus_child (GTK_WIDGET (LS_PROBLEMS_PANEL (widget)->view));

  if (item != NULL)
    ls_problem_row_fix (LS_PROBLEM_ROW (gtk_widget_get_first_child (item)));
  return item != NULL;
}

static void
on_setup (LsProblemsPanel *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, ls_problem_row_new (self->problems));
}

static void
on_bind (LsProblemsPanel *self, GtkListItem *item)
{
  ls_problem_row_show (LS_PROBLEM_ROW (gtk_list_item_get_child (item)),
                       gtk_list_item_get_item (item));
}

GtkWidget *
ls_problems_panel_new (LsTab *tab)
{
  LsProblemsPanel *self = g_object_new (LS_TYPE_PROBLEMS_PANEL, NULL);

  self->tab = tab;
  self->problems = g_object_ref (ls_problems_for_tab (tab));
  ls_follow (self->problems, "changed", update, self);
  return GTK_WIDGET (self);
}

static void
ls_problems_panel_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ls_problems_panel_parent_class)->map (widget);
  update (LS_PROBLEMS_PANEL (widget));
}

/* On the first finding, so that Enter goes to it and does not close its group. */
static gboolean
ls_problems_panel_grab_focus (GtkWidget *widget)
{
  GtkWidget *view = GTK_WIDGET (LS_PROBLEMS_PANEL (widget)->view), *item;

  if (!gtk_widget_child_focus (view, GTK_DIR_TAB_FORWARD))
    return FALSE;
  item = gtk_widget_get_focus_child (view);
  if (item != NULL && ls_problem_row_is_open (LS_PROBLEM_ROW (gtk_widget_get_first_child (item)))
      && gtk_widget_get_next_sibling (item) != NULL)
    gtk_widget_grab_focus (gtk_widget_get_next_sibling (item));
  return TRUE;
}

static void
ls_problems_panel_finalize (GObject *object)
{
  LsProblemsPanel *self = LS_PROBLEMS_PANEL (object);

  g_clear_object (&self->problems);
  g_clear_object (&self->list);
  G_OBJECT_CLASS (ls_problems_panel_parent_class)->finalize (object);
}

static void
ls_problems_panel_class_init (LsProblemsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ls_problems_panel_finalize;
  widget_class->map = ls_problems_panel_map;
  widget_class->grab_focus = ls_problems_panel_grab_focus;
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, GDK_CONTROL_MASK, fix_focused_row,
                                NULL);
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("problems/problems-panel.ui"));
  ls_bind_children (widget_class, LsProblemsPanel, stack, list_page, empty_title, empty_text, view,
                    choices, netgames, unchecked, files_button);
  ls_bind_callbacks (widget_class, on_activate, on_setup, on_bind, on_netgames_toggled);
}

static void
ls_problems_panel_init (LsProblemsPanel *self)
{
  g_autoptr (GtkNoSelection) model = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  ls_bin_lay_out_width_first (self->list_page);
  self->list = ls_problem_list_new (GTK_WIDGET (self->view));
  model = gtk_no_selection_new (G_LIST_MODEL (g_object_ref (self->list)));
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (model));
}
