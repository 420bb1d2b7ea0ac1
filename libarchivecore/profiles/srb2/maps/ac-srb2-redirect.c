/* The exits and scripts that lead to a renumbered map, or name its lumps. */
#include "model/ac-name.h"
#include "profiles/srb2/ac-srb2-script-renaming.h"
#include "profiles/srb2/ac-srb2.h"
#include "profiles/srb2/maps/ac-srb2-map.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AcRenumbering *map;
  AcList *before;
  char name[AC_MAX_NAME]; /* the last that was found */
} Redirection;

static gboolean
has_moved (Redirection *self, const char *prefix, const char *ending)
{
  g_autofree char *old = g_strconcat (prefix, self->map->old_name, ending, NULL);

  return ac_names_find (self->before, old, 0) != AC_NONE
         && ac_names_find (self->map->list, old, 0) == AC_NONE;
}

/* MAP02P, or the song MAP02M. */
static const char *
find_companion (const AcMention *use, gpointer data)
{
  Redirection *self = data;
  gsize length = strlen (self->map->old_name);
  g_autofree char *ending = ac_name_has_prefix (use->name, self->map->old_name)
                                ? g_ascii_strup (use->name + length, -1)
                                : NULL;

  if (ending == NULL || ending[0] == '\0'
      || !(has_moved (self, "", ending) || has_moved (self, "O_", ending)
           || has_moved (self, "D_", ending)))
    return NULL;
  g_snprintf (self->name, sizeof self->name, "%s%s", self->map->new_name, ending);
  return self->name;
}

static void
tell_use (Redirection *self, AcMoveKind kind, const char *place, const AcMention *use)
{
  g_autofree char *text = g_strdup_printf (
      kind == AC_MOVE_CHANGED ? _ ("%s becomes %s") : _ ("this line may name %s, which becomes %s"),
      use->name, find_companion (use, self));

  ac_move_steps_add (self->map->steps, kind, AC_NAME_ANY, place, text);
}

static void
on_left (const char *place, const AcMention *use, gpointer self)
{
  tell_use (self, AC_MOVE_WARNING, place, use);
}

static void
on_changed (const char *place, const AcMention *use, gpointer self)
{
  tell_use (self, AC_MOVE_CHANGED, place, use);
}

static gboolean
leads_there (AcRenumbering *self, const AcMentions *found)
{
  for (guint i = 0; found != NULL && i < found->mentions->len; i++)
    if (ac_mention_at (found, i)->kind == AC_NAME_MAP
        && g_str_equal (ac_mention_at (found, i)->name, self->old_name))
      return TRUE;
  return FALSE;
}

static gboolean
redirect_exits (AcRenumbering *self, const AcMapRef *ref, AcList **edited, GError **error)
{
  g_autoptr (AcList) map = ac_maps_read (self->list, ref, error);
  g_autofree char *stuck = NULL;
  g_autoptr (AcList) redirected =
      map != NULL ? ac_srb2_map_redirect (self->game, map, self->old_name, self->new_name, &stuck)
                  : NULL;
  g_autoptr (AcList) replaced = NULL;

  if (map == NULL)
    return FALSE;
  if (stuck != NULL)
    ac_renumbering_warn (
        self, ref->index, 0,
        _ ("its %s still leads to %s. The number is the height of a sector that serves for more than this exit"),
        stuck, self->old_name);
  if (redirected == map)
    return TRUE;
  ac_renumbering_note (self, ref->index, 0, _ ("its custom exit now leads to %s"), self->new_name);
  replaced = ac_maps_replace (
      *edited, ac_maps_at (*edited, ac_list_find_id (*edited, self->list->entries[ref->index]->id)),
      redirected, error);
  if (replaced != NULL)
    ac_list_replace (edited, replaced);
  return replaced != NULL;
}

AcList *
ac_srb2_redirect (AcRenumbering *renumbering, AcList *renumbered, GError **error)
{
  AcRenumbering map = *renumbering;
  Redirection self = { &map, renumbering->list };
  g_autoptr (AcStack) stack = ac_stack_new_over (&map.game->naming, NULL, renumbered);
  g_autoptr (AcIndex) index = ac_index_new (map.game, stack);
  g_autoptr (AcList) edited = NULL;
  const GArray *maps = ac_maps_list (renumbered);

  map.list = renumbered;
  ac_index_read (index, renumbered, NULL, NULL);
  edited = ac_srb2_rename_in_scripts (
      map.game, renumbered, &(AcSrb2ScriptRenaming){ find_companion, on_left, on_changed, &self });
  for (const AcMapRef *ref = ac_map_ref_at (maps, 0); ref < ac_map_ref_at (maps, maps->len); ref++)
    if (leads_there (&map, ac_index_get_mentions (index, renumbered, ref->index, NULL))
        && !redirect_exits (&map, ref, &edited, error))
      return NULL;
  return g_steal_pointer (&edited);
}
