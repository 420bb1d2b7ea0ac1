/* Keeping a level pack in order: the Levels page, replacing in maps, and building nodes. */
#include "features/levels/ls-levels-page.h"
#include "features/levels/ls-replace-dialog.h"
#include "game/ac-names.h"
#include "model/ac-name.h"
#include "play/ac-node-builder.h"
#include "shell/ls-feature.h"

static gboolean
has_maps (LsTab *tab)
{
  return ac_maps_list (ls_tab_get_context (tab)->list)->len > 0;
}

static gboolean
has_selected_map (LsTab *tab)
{
  LsContext *context = ls_tab_get_context (tab);
  g_autoptr (GPtrArray) refs = ac_maps_dup_selected (context->list, context->selection);

  return refs->len > 0;
}

static void
toggle_levels (LsTab *tab)
{
  if (g_strcmp0 (ls_tab_get_visible_panel (tab), "levels") == 0)
    ls_tab_hide_panel (tab);
  else
    gtk_widget_grab_focus (ls_tab_show_panel (tab, "levels"));
}

/* A selected texture or flat is most likely the one that is meant. */
static void
replace (LsTab *tab)
{
  LsContext *context = ls_tab_get_context (tab);
  AcSection section =
      context->entry != NULL ? ac_sections_get (context->list, context->index) : AC_SECTION_NONE;
  g_autofree char *name =
      ac_name_to_utf8 (section == AC_SECTION_TEXTURES || section == AC_SECTION_FLATS
                           ? ac_names (context->list)->names[context->index].short_name
                           : "");

  ls_replace_dialog_open (tab, AC_REPLACE_TEXTURE, name);
}

/* `target` is as "texture GFZROCK". */
static void
replace_given (LsTab *tab, const char *target)
{
  g_auto (GStrv) words = g_strsplit (target, " ", 2);

  for (AcReplaceKind kind = 0; kind < AC_N_REPLACE_KINDS; kind++)
    if (g_strv_length (words) == 2 && g_str_equal (words[0], ac_replace_kind_get_id (kind)))
      ls_replace_dialog_open (tab, kind, words[1]);
}

static AcList *
build_selected (LsContext *context, gpointer unused, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) refs = ac_maps_dup_selected (context->list, context->selection);

  return ac_nodes_build (context->game, context->list, refs, cancellable, error);
}

static void
on_nodes_wanted (gpointer tab, gboolean accepted, gpointer unused)
{
  ls_tab_edit (tab, _ ("Build nodes"), LS_EDIT_DEFAULT, build_selected, NULL, NULL, NULL);
}

static void
build_nodes (LsTab *tab)
{
  LsContext *context = ls_tab_get_context (tab);
  g_autoptr (GPtrArray) refs = ac_maps_dup_selected (context->list, context->selection);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < refs->len; i++)
    g_ptr_array_add (
        names,
        ac_name_to_display (context->list->entries[((AcMapRef *) refs->pdata[i])->index]->name));
  ls_ask (
      tab,
      &(LsQuestion){
          _ ("Build Nodes"),
          ngettext ("This map gets new nodes. Its things, lines and sectors stay as they are.",
                    "These maps get new nodes. Their things, lines and sectors stay as they are.",
                    refs->len),
          _ ("_Build"), .extra = ls_lines_new (names) },
      on_nodes_wanted, NULL, NULL);
}

static const LsAction actions[] = {
  { "levels", N_ ("Levels"), NULL, LS_MENU_VIEW, .activate = toggle_levels },
  { "replace-in-maps", N_ ("Replace in _Maps…"), NULL, LS_MENU_FIND, LS_NEEDS_TAB, replace,
    .enabled = has_maps, .wants = N_ ("the archive has no maps") },
  { "replace-given-in-maps", N_ ("Replace This in Maps"), .activate_with = replace_given },
  { "build-nodes", N_ ("Build Nodes…"), NULL, LS_MENU_LUMP_TOOLS, LS_NEEDS_SELECTION, build_nodes,
    .enabled = has_selected_map, .wants = N_ ("select a map") },
  { NULL },
};

static const LsShortcut shortcuts[] = {
  { N_ ("Levels"), N_ ("Edit the level’s settings"), "Return F2" },
  { N_ ("Levels"), N_ ("Edit the next setting"), "Tab" },
  { NULL },
};

const LsFeature ls_levels_feature = {
  .actions = actions,
  .shortcuts = shortcuts,
  .pages = (const LsPage[]){ { "levels", N_ ("Levels"), LS_PLACE_BOTTOM, ls_levels_page_new },
                             { NULL } },
};
