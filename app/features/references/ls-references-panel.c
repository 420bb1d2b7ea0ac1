#include "features/references/ls-references-panel.h"

#include "features/references/ls-reference-list.h"
#include "shell/ls-feature.h"
#include "shell/ls-latest-job.h"

struct _LsReferencesPanel
{
  GtkBox parent_instance;

  GtkLabel *users_title, *needs_title;
  LsReferenceList *users, *needs;

  LsTab *tab;
  AcId id;
};

G_DEFINE_FINAL_TYPE (LsReferencesPanel, ls_references_panel, GTK_TYPE_BOX)

static gpointer
prepare (gpointer owner)
{
  return ls_lump_references_new (LS_REFERENCES_PANEL (owner)->id);
}

static void
show (gpointer owner, gpointer job)
{
  LsReferencesPanel *self = owner;
  LsLumpReferences *found = job;
  gboolean is_there = found->users != NULL;
  g_autofree char *users = is_there ? g_strdup_printf (_ ("%s is used by"), found->name) : NULL;
  g_autofree char *needs = is_there ? g_strdup_printf (_ ("%s uses"), found->name) : NULL;

  gtk_label_set_text (self->users_title, is_there ? users : _ ("Used by"));
  gtk_label_set_text (self->needs_title, is_there ? needs : _ ("Uses"));
  ls_reference_list_show (self->users, found->users,
                          is_there ? _ ("No map, script or definition names it.")
                                   : _ ("Select a lump and press Ctrl+F8."));
  ls_reference_list_show (self->needs, found->needs, is_there ? _ ("No other lump.") : "");
}

static void
update (LsReferencesPanel *self)
{
  static const LsLatestJob finding = { prepare, ls_lump_references_find, show,
                                       ls_lump_references_free };

  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    ls_latest_job_request (&finding, self, self->tab);
}

void
ls_references_panel_show_current (LsReferencesPanel *self)
{
  const AcEntry *entry = ls_tab_get_context (self->tab)->entry;

  self->id = entry != NULL ? entry->id : 0;
  update (self);
}

static void
on_map (LsReferencesPanel *self)
{
  (self->id == 0 ? ls_references_panel_show_current : update) (self);
}

GtkWidget *
ls_references_panel_new (LsTab *tab)
{
  LsReferencesPanel *self = g_object_new (LS_TYPE_REFERENCES_PANEL, NULL);

  self->tab = tab;
  ls_follow (tab, "list-changed", update, self);
  ls_follow (tab, "stack-changed", update, self);
  return GTK_WIDGET (self);
}

static void
ls_references_panel_class_init (LsReferencesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (LS_TYPE_REFERENCE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LS_UI ("references/references-panel.ui"));
  ls_bind_children (widget_class, LsReferencesPanel, users_title, needs_title, users, needs);
  ls_bind_callbacks (widget_class, on_map);
}

static void
ls_references_panel_init (LsReferencesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
