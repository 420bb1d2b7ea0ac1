#include "features/map/ls-map-namer.h"

#include "edits/ac-map-edits.h"
#include "model/ac-name.h"
#include "shell/ls-feature.h"

struct _LsMapNamer
{
  GtkBox parent_instance;

  GtkDropDown *source; /* all the maps, then each */
  GtkEditable *name;
  GtkLabel *verdict;
  GtkCheckButton *header;

  LsContext *context;
  GPtrArray *maps; /* NULL when renumbering */
  AcList *origin;
  LsMapNamedFunc named;
};

G_DEFINE_FINAL_TYPE (LsMapNamer, ls_map_namer, GTK_TYPE_BOX)

typedef enum
{
  REFUSED,
  NEW,
  HIDES, /* a map of the base game */
  REPLACES
} Outcome;

static gboolean
takes_all (LsMapNamer *self)
{
  guint chosen = gtk_drop_down_get_selected (self->source);

  return self->maps != NULL && (chosen > self->maps->len || (chosen == 0 && self->maps->len > 1));
}

/* NULL for all of several. */
static AcList *
get_chosen_map (LsMapNamer *self)
{
  return takes_all (self)
             ? NULL
             : self->maps->pdata[MAX (gtk_drop_down_get_selected (self->source), 1) - 1];
}

static Outcome
judge_name (LsMapNamer *self, const char *typed, char **verdict)
{
  g_autoptr (GError) error = NULL;
  char name[9];

  if (!ac_maps_parse_name (self->context->game, typed, name, &error))
    {
      *verdict = g_strdup (error->message);
      return REFUSED;
    }
  if (ac_maps_find (self->context->list, name, NULL) == NULL)
    {
      gboolean hides = ac_maps_stack_has (self->context->base, name);

      *verdict = g_strdup_printf (
          hides ? _ ("This takes the place of the game’s %s.") : _ ("%s is free."), name);
      return hides ? HIDES : NEW;
    }
  *verdict = g_strdup_printf (self->maps != NULL ? _ ("This replaces the archive’s %s.")
                                                 : _ ("The archive has a %s already."),
                              name);
  return self->maps != NULL ? REPLACES : REFUSED;
}

static Outcome
judge_all (LsMapNamer *self, char **verdict)
{
  guint n_replaced = 0;

  for (guint i = 0; i < self->maps->len; i++)
    {
      Outcome outcome =
          judge_name (self, ((AcList *) self->maps->pdata[i])->entries[0]->name, verdict);

      if (outcome == REFUSED)
        return REFUSED;
      n_replaced += outcome == REPLACES;
      g_free (*verdict);
    }
  *verdict =
      n_replaced == 0
          ? g_strdup (_ ("They keep their numbers, which are free in this archive."))
          : g_strdup_printf (ngettext ("This replaces %u of the archive’s maps.",
                                       "This replaces %u of the archive’s maps.", n_replaced),
                             n_replaced);
  return n_replaced > 0 ? REPLACES : NEW;
}

static void
update (LsMapNamer *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  g_autofree char *verdict = NULL;
  Outcome outcome = takes_all (self)
                        ? judge_all (self, &verdict)
                        : judge_name (self, gtk_editable_get_text (self->name), &verdict);
  const char *styles[] = {
    [REFUSED] = "error", [NEW] = "dim-label", [HIDES] = "warning", [REPLACES] = "warning"
  };

  gtk_widget_set_visible (GTK_WIDGET (self->name), !takes_all (self));
  gtk_label_set_text (self->verdict, verdict);
  gtk_widget_set_css_classes (GTK_WIDGET (self->verdict),
                              (const char *[]){ styles[outcome], NULL });
  if (!ADW_IS_MESSAGE_DIALOG (root))
    return;

  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (root), "accept", outcome != REFUSED);
  if (self->maps != NULL)
    adw_message_dialog_set_response_label (ADW_MESSAGE_DIALOG (root), "accept",
                                           outcome == REPLACES ? _ ("_Replace") : _ ("_Import"));
}

/* The map's own name if that is fit and free, so that Enter never replaces anything. */
static void
suggest (LsMapNamer *self, const char *own)
{
  g_autofree char *verdict = NULL;
  Outcome outcome = judge_name (self, own, &verdict);
  char name[9] = "";

  if (outcome == NEW || outcome == HIDES)
    g_strlcpy (name, own, sizeof name);
  else
    ac_maps_find_free_name (self->context->stack, name);
  gtk_editable_set_text (self->name, name);
}

static void
on_source_changed (LsMapNamer *self)
{
  AcList *map = get_chosen_map (self);

  if (map != NULL)
    suggest (self, map->entries[0]->name);
  update (self);
}

static void
on_answered (gpointer tab, gboolean accepted, gpointer data)
{
  LsMapNamer *self = data;
  AcList *map = self->maps != NULL ? get_chosen_map (self) : NULL;
  g_autoptr (GPtrArray) one = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_list_unref);

  if (map != NULL)
    g_ptr_array_add (one, ac_list_ref (map));
  if (self->maps != NULL && map == NULL)
    self->named (tab, self->maps, self->origin, NULL, gtk_check_button_get_active (self->header));
  else
    self->named (tab, one, self->origin, gtk_editable_get_text (self->name),
                 gtk_check_button_get_active (self->header));
}

static void
ask (LsMapNamer *self, LsTab *tab, LsQuestion *question)
{
  question->extra = GTK_WIDGET (self);
  ls_ask (tab, question, on_answered, g_object_ref_sink (self), g_object_unref);
  update (self);
  gtk_widget_grab_focus (gtk_widget_get_visible (GTK_WIDGET (self->name))
                             ? GTK_WIDGET (self->name)
                             : GTK_WIDGET (self->source));
}

static LsMapNamer *
namer_new (LsTab *tab, LsMapNamedFunc named)
{
  LsMapNamer *self = g_object_new (LS_TYPE_MAP_NAMER, NULL);

  self->context = ls_context_ref (ls_tab_get_context (tab));
  self->named = named;
  return self;
}

static const char *
get_hint (LsMapNamer *self)
{
  return self->context->game->maps.are_numbered ? _ ("A map’s number is 1 to 99, or A0 to ZZ.")
                                                : _ ("Maps have names such as MAP01 or E1M1.");
}

void
ls_map_namer_ask_import (LsTab *tab, GPtrArray *maps, AcList *source, LsMapNamedFunc named)
{
  LsMapNamer *self = namer_new (tab, named);
  g_autofree char *all =
      g_strdup_printf (ngettext ("All %u Map", "All %u Maps", maps->len), maps->len);
  g_autoptr (GtkStringList) choices = gtk_string_list_new ((const char *[]){ all, NULL });

  self->maps = g_ptr_array_ref (maps);
  self->origin = ac_list_ref (source);
  for (guint i = 0; i < maps->len; i++)
    gtk_string_list_take (choices,
                          ac_name_to_display (((AcList *) maps->pdata[i])->entries[0]->name));
  gtk_drop_down_set_model (self->source, G_LIST_MODEL (choices));
  gtk_widget_set_visible (GTK_WIDGET (self->source), maps->len > 1);
  gtk_widget_set_visible (GTK_WIDGET (self->header), self->context->game->maps.level_type != NULL);
  on_source_changed (self);
  ask (self, tab, &(LsQuestion){ _ ("Import Map"), get_hint (self), _ ("_Import") });
}

void
ls_map_namer_ask_renumber (LsTab *tab, const char *name, LsMapNamedFunc named)
{
  LsMapNamer *self = namer_new (tab, named);
  g_autofree char *shown = ac_name_to_display (name);
  g_autofree char *heading = g_strdup_printf (_ ("Renumber %s"), shown);

  suggest (self, name);
  ask (self, tab, &(LsQuestion){ heading, get_hint (self), _ ("_Renumber") });
}

static void
finalize (GObject *object)
{
  LsMapNamer *self = LS_MAP_NAMER (object);

  g_clear_pointer (&self->context, ls_context_unref);
  g_clear_pointer (&self->origin, ac_list_unref);
  g_clear_pointer (&self->maps, g_ptr_array_unref);
  G_OBJECT_CLASS (ls_map_namer_parent_class)->finalize (object);
}

static void
ls_map_namer_class_init (LsMapNamerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = finalize;
  gtk_widget_class_set_template_from_resource (widget_class, LS_UI ("map/map-name.ui"));
  ls_bind_children (widget_class, LsMapNamer, source, name, verdict, header);
  ls_bind_callbacks (widget_class, on_source_changed, update);
}

static void
ls_map_namer_init (LsMapNamer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
