/* The names that an edit takes away from those who use them. */
#include "edits/ac-name-edits.h"

#include "game/ac-maps.h"
#include "index/ac-animations.h"
#include "index/ac-references.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

#define MAX_SENTENCES 20
#define MAX_USERS 4

/* One name of a lump that the edit has touched. */
typedef struct
{
  const AcMention *mention;
  gboolean is_lost; /* no other lump of the archive has it */
  GArray *users;    /* a selection */
} Name;

typedef struct
{
  AcIndex *index;
  AcList *list;
  GHashTable *names[AC_N_NAME_KINDS]; /* a name in any case -> its Name */
  GPtrArray *all;
} Side;

static void
name_free (gpointer data)
{
  g_array_unref (((Name *) data)->users);
  g_free (data);
}

static void
side_clear (Side *self)
{
  for (guint kind = 0; kind < AC_N_NAME_KINDS; kind++)
    g_hash_table_unref (self->names[kind]);
  g_ptr_array_unref (self->all);
  ac_index_free (self->index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Side, side_clear)

static Side
side_make (const AcGame *game, AcList *list)
{
  g_autoptr (AcStack) stack = ac_stack_new_over (&game->naming, NULL, list);
  Side self = { ac_index_new (game, stack), list,
                .all = g_ptr_array_new_with_free_func (name_free) };

  for (guint kind = 0; kind < AC_N_NAME_KINDS; kind++)
    self.names[kind] = g_hash_table_new (ac_name_hash_any_case, ac_name_equal_any_case);
  return self;
}

static Name *
find_name (Side *self, const AcMention *mention)
{
  return g_hash_table_lookup (
      self->names[mention->kind == AC_NAME_FLAT ? AC_NAME_TEXTURE : mention->kind], mention->name);
}

static gboolean
is_touched (Side *self, Side *other, guint lump)
{
  guint there = ac_list_find_id (other->list, self->list->entries[lump]->id);

  return there == AC_NONE || other->list->entries[there] != self->list->entries[lump];
}

static gboolean
has_touched (Side *self, Side *other)
{
  for (guint i = 0; i < self->list->length; i++)
    if (is_touched (self, other, i))
      return TRUE;
  return FALSE;
}

/* A sound or sprite needs its lump and its freeslot, so each counts for itself. The loss of a
 * script's path has a warning of its own. */
static void
add_names (Side *self, Side *other, const GArray *places, gboolean are_lumps)
{
  for (guint i = 0; i < places->len; i++)
    {
      const AcPlace *place = &g_array_index (places, AcPlace, i), *kept;
      const AcMention *mention = place->mention;
      gboolean is_kept_here = FALSE;
      Name *name;

      if (mention->role != AC_ROLE_DEFINES || ac_name_kind_get_id (mention->kind) == NULL
          || mention->kind == AC_NAME_SCRIPT || !is_touched (self, other, place->index))
        continue;
      /* A definition of a texture is among the lumps too. */
      if (!are_lumps && mention->kind == AC_NAME_TEXTURE)
        continue;
      kept = are_lumps
                 ? ac_index_find_lumps_in (other->index, other->list, mention->kind, mention->name)
                 : ac_index_find_in (other->index, other->list, mention->kind, AC_ROLE_DEFINES,
                                     mention->name);
      for (const AcPlace *each = kept; each != NULL && !is_kept_here; each = each->next)
        is_kept_here = is_touched (other, self, each->index);
      if (is_kept_here)
        continue;
      if ((name = find_name (self, mention)) == NULL)
        {
          name = g_new (Name, 1);
          *name = (Name){ mention, FALSE, ac_selection_new () };
          g_ptr_array_add (self->all, name);
          g_hash_table_insert (self->names[mention->kind], (gpointer) mention->name, name);
        }
      name->is_lost |= kept == NULL;
    }
}

/* Those that the touched lumps have on this side only. */
static void
collect_names (Side *self, Side *other)
{
  for (AcNameKind kind = AC_NAME_ANY + 1; kind < AC_N_NAME_KINDS; kind++)
    add_names (self, other, ac_index_get_lump_places (self->index, self->list, kind), TRUE);
  for (guint i = 0; i < self->list->length; i++)
    if (ac_index_get_reader (self->index, self->list, i) != NULL && is_touched (self, other, i))
      {
        add_names (self, other, ac_index_get_places (self->index, self->list), FALSE);
        break;
      }
}

/* A header names its own map and that map's pictures, which need not be there. */
static gboolean
is_needed (const AcMention *use)
{
  return use->role == AC_ROLE_USES
         && (use->if_missing != NULL
             || (use->kind != AC_NAME_MAP && !(use->flags & AC_MENTION_DERIVED)));
}

static void
find_users (Side *before, Side *after, GCancellable *cancellable)
{
  gboolean needs_maps = FALSE;

  for (guint i = 0; i < before->all->len; i++)
    {
      const AcMention *mention = ((Name *) before->all->pdata[i])->mention;

      needs_maps |= !(mention->flags & AC_MENTION_INCIDENTAL) && mention->kind != AC_NAME_GRAPHIC
                    && mention->kind != AC_NAME_PATCH && mention->kind != AC_NAME_FRAME
                    && mention->kind != AC_NAME_SPRITE;
    }
  if (needs_maps && !ac_index_read (after->index, after->list, cancellable, NULL))
    return;
  for (guint i = 0; i < after->list->length; i++)
    {
      const AcMentions *found = needs_maps || ac_maps_at (after->list, i) == NULL
                                    ? ac_index_get_mentions (after->index, after->list, i, NULL)
                                    : NULL;

      for (guint m = 0; found != NULL && m < found->mentions->len; m++)
        {
          Name *name = is_needed (ac_mention_at (found, m))
                           ? find_name (before, ac_mention_at (found, m))
                           : NULL;

          if (name != NULL
              && (name->users->len == 0
                  || ac_selection_at (name->users, name->users->len - 1) != i))
            g_array_append_val (name->users, i);
        }
    }
}

/* An animation names only its ends, and uses every frame between them. */
static void
find_animations (Side *before, Side *after)
{
  const AcGame *game = ac_index_get_game (before->index);
  AcStack *stack = ac_index_get_stack (before->index);
  g_autoptr (GArray) animations = ac_animations_dup (game, stack);

  for (guint i = 0; i < animations->len; i++)
    {
      const AcAnimation *animation = &g_array_index (animations, AcAnimation, i);
      guint user = ac_list_find_id (after->list, before->list->entries[animation->index]->id);

      for (AcTexturePlace place = animation->first;
           user != AC_NONE && ++place.position < animation->last.position;)
        {
          const AcListedTexture *frame = ac_texture_place_get (game, stack, place);
          Name *name = g_hash_table_lookup (before->names[AC_NAME_TEXTURE], frame->name);

          if (name != NULL && name->users->len == 0
              && ac_list_find_id (after->list, before->list->entries[frame->index]->id) == AC_NONE)
            g_array_append_val (name->users, user);
        }
    }
}

static char *
dup_sentence (const Name *name, AcList *list)
{
  g_autoptr (GString) users = g_string_new (NULL);
  g_autofree char *shown = ac_name_to_display (name->mention->name);
  guint count = name->users->len, listed = count > MAX_USERS ? MAX_USERS - 1 : count;

  for (guint i = 0; i < listed; i++)
    {
      g_autofree char *path =
          ac_name_to_display (list->entries[ac_selection_at (name->users, i)]->name);

      g_string_append_printf (users, "%s%s",
                              i == 0           ? ""
                              : i == count - 1 ? _ (" and ")
                                               : ", ",
                              path);
    }
  if (listed < count)
    g_string_append_printf (users, _ (" and %'u more"), count - listed);
  return g_strdup_printf (_ ("The %s %s is used by %s."), ac_name_kind_get_id (name->mention->kind),
                          shown, users->str);
}

/* The one name of that kind that a lump is meant as; or NULL. */
static const Name *
find_lone (Side *self, AcNameKind kind)
{
  const Name *lone = NULL;

  for (guint i = 0; i < self->all->len; i++)
    {
      const Name *name = self->all->pdata[i];

      if (name->mention->kind != kind || name->mention->flags & AC_MENTION_INCIDENTAL)
        continue;
      if (lone != NULL)
        return NULL;
      lone = name;
    }
  return lone;
}

/* A picture in one role is often used in another. */
static const Name *
find_used (Side *self, const Name *name)
{
  for (guint i = 0; name->users->len == 0 && i < self->all->len; i++)
    {
      const Name *other = self->all->pdata[i];

      if (other->users->len > 0
          && ac_name_equal_any_case (other->mention->name, name->mention->name))
        return other;
    }
  return name->users->len > 0 ? name : NULL;
}

static const Name *
make_offer (Side *before, Side *after, AcRenameOffer *offer)
{
  for (const AcNameKind *kind = ac_renamable_kinds; *kind != AC_NAME_ANY; kind++)
    {
      const Name *old = find_lone (before, *kind), *new = find_lone (after, *kind);

      if (old == NULL || new == NULL || find_used (before, old) == NULL)
        continue;
      offer->kind = *kind;
      g_strlcpy (offer->old, old->mention->name, sizeof offer->old);
      g_strlcpy (offer->new, new->mention->name, sizeof offer->new);
      return find_used (before, old);
    }
  return NULL;
}

void
ac_edit_warn_of_lost_names (const AcGame *game, AcList *old, AcList *new, GPtrArray *warnings,
                            AcRenameOffer *offer, GCancellable *cancellable)
{
  g_auto (Side) before = side_make (game, old), after = side_make (game, new);
  const Name *renamed = NULL;
  guint count = 0;

  if (game->indexing == NULL || !has_touched (&before, &after))
    return;
  collect_names (&before, &after);
  if (before.all->len == 0)
    return;
  find_users (&before, &after, cancellable);
  if (g_hash_table_size (before.names[AC_NAME_TEXTURE]) > 0)
    find_animations (&before, &after);
  if (offer != NULL)
    {
      collect_names (&after, &before);
      renamed = make_offer (&before, &after, offer);
    }

  for (guint i = 0; i < before.all->len; i++)
    {
      const Name *name = before.all->pdata[i];

      if (name->users->len > 0 && (name->is_lost || name == renamed) && count++ < MAX_SENTENCES)
        g_ptr_array_add (warnings, dup_sentence (name, new));
    }
  if (count > MAX_SENTENCES)
    g_ptr_array_add (warnings, g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "And %u more.",
                                                             "And %u more.", count - MAX_SENTENCES),
                                                count - MAX_SENTENCES));
}
