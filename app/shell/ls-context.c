#include "shell/ls-context.h"

#include "hooks/ac-hooks.h"

LsContext *
ls_context_new (AcList *list, const AcGame *game, AcStack *base)
{
  LsContext *self = g_atomic_rc_box_new0 (LsContext);

  self->list = ac_list_ref (list);
  self->game = game;
  self->base = base != NULL ? ac_stack_ref (base) : ac_stack_new (&game->naming);
  self->stack = ac_stack_new_over (&game->naming, self->base, list);
  self->selection = ac_selection_new ();
  self->roots = g_new0 (char *, 1);
  self->target.position = AC_NONE;
  self->index = AC_NONE;
  return self;
}

LsContext *
ls_context_new_like (LsContext *self)
{
  LsContext *copy = ls_context_new (self->list, self->game, self->base);

  /* A stack remembers its palette. */
  ac_stack_unref (copy->stack);
  copy->stack = ac_stack_ref (self->stack);
  copy->has_base_game = self->has_base_game;
  copy->for_netgames = self->for_netgames;
  copy->title = g_strdup (self->title);
  copy->location = g_strdup (self->location);
  return copy;
}

static guint
carry_index (LsContext *now, LsContext *then, guint index)
{
  if (now->list == then->list || index == AC_NONE)
    return index;
  if (index >= then->list->length)
    return now->list->length;
  return ac_list_find_id (now->list, then->list->entries[index]->id);
}

LsContext *
ls_context_new_carried (LsContext *now, LsContext *then)
{
  LsContext *self = ls_context_new_like (now);
  g_autofree guint8 *selected = g_malloc0 (now->list->length + 1);

  for (guint i = 0; i < then->selection->len; i++)
    {
      guint index = carry_index (now, then, ac_selection_at (then->selection, i));

      if (index != AC_NONE)
        selected[index] = TRUE;
    }
  for (guint i = 0; i < now->list->length; i++)
    if (selected[i])
      g_array_append_val (self->selection, i);

  g_strfreev (self->roots);
  self->roots = g_strdupv (then->roots);
  self->target.folder = g_strdup (then->target.folder);
  self->target.position = carry_index (now, then, then->target.position);
  self->index = carry_index (now, then, then->index);
  self->entry = self->index != AC_NONE ? self->list->entries[self->index] : NULL;
  return self;
}

LsContext *
ls_context_ref (LsContext *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_context (gpointer data)
{
  LsContext *self = data;

  ac_stack_unref (self->stack);
  ac_stack_unref (self->base);
  ac_list_unref (self->list);
  g_free (self->title);
  g_free (self->location);
  g_array_unref (self->selection);
  g_strfreev (self->roots);
  g_free ((char *) self->target.folder);
}

void
ls_context_unref (LsContext *self)
{
  g_atomic_rc_box_release_full (self, clear_context);
}

AcCheckOptions
ls_context_get_check_options (LsContext *self)
{
  gboolean is_file = self->location != NULL && !ac_is_url (self->location);

  return (AcCheckOptions){ self->game, is_file ? self->location : self->title, self->base,
                           self->for_netgames };
}

const char *
ls_context_get_lone_folder (LsContext *self)
{
  return g_strcmp0 (self->roots[0], self->target.folder) == 0 ? self->roots[0] : NULL;
}

const char *
ls_context_get_lone_name (LsContext *self)
{
  return self->entry != NULL ? self->entry->name : ls_context_get_lone_folder (self);
}

const AcType *
ls_context_get_type (LsContext *self)
{
  return self->entry != NULL ? ac_game_get_type (self->game, self->list, self->index) : NULL;
}

gboolean
ls_context_may_hold (LsContext *self, AcKind kind)
{
  for (; self->n_typed < self->selection->len && !(self->kinds >> kind & 1); self->n_typed++)
    {
      const AcType *type = ac_game_peek_type (self->game, self->list,
                                              ac_selection_at (self->selection, self->n_typed));

      if (type == NULL)
        return TRUE;
      self->kinds |= 1u << type->kind;
    }
  return (self->kinds >> kind & 1) != 0;
}
