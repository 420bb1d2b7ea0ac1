/* Keeping skins and marker blocks in one piece. */
#include "edits/ac-incoming.h"
#include "model/ac-name.h"

typedef struct
{
  GPtrArray *members; /* lent */
  AcSection block;
} Group;

static void
group_free (gpointer data)
{
  Group *self = data;

  g_ptr_array_unref (self->members);
  g_free (self);
}

static Group *
add_group (GPtrArray *groups, AcSection block)
{
  Group *self = g_new (Group, 1);

  *self = (Group){ g_ptr_array_new (), block };
  g_ptr_array_add (groups, self);
  return self;
}

static AcIncoming *
new_block_marker (const AcGame *game, AcSection block, const char *suffix)
{
  const char *letters = ac_section_get_block (game, block);
  /* Only F_END lets the original Doom reach flats that follow its own. */
  gboolean is_doubled = game->names.doubles_markers
                        && (block == AC_SECTION_SPRITES || block == AC_SECTION_PATCHES
                            || (block == AC_SECTION_FLATS && g_str_equal (suffix, "_START")));
  g_autofree char *name = g_strconcat (letters, is_doubled ? letters : "", suffix, NULL);

  return ac_incoming_new_marker ("", name, block, AC_NONE);
}

static gboolean
is_closed (const Group *skin)
{
  const AcIncoming *last = ac_incoming_at (skin->members, skin->members->len - 1);
  const char *name = ac_name_base (last->tail);

  return g_str_equal (name, "S_END") || g_str_has_prefix (name, "S_END.");
}

/* It lies beside the skin's marker if that folder holds the last sprite too. Else it lies beside
 * that sprite, as keeping the marker's folder in one piece would move it before the sprites. */
static AcIncoming *
new_closing_marker (const AcGame *game, const Group *skin)
{
  const AcIncoming *first = ac_incoming_at (skin->members, 0);
  g_autofree char *marker = ac_incoming_dup_name (first);
  g_autofree char *last =
      ac_incoming_dup_name (ac_incoming_at (skin->members, skin->members->len - 1));
  gboolean holds_last = strncmp (marker, last, ac_name_base (marker) - marker) == 0;
  g_autofree char *folder = ac_name_dup_folder (holds_last ? marker : last);

  /* Where any other name ends a skin, an S_END would make sprites of all that comes before it. */
  return ac_incoming_new_marker (folder, game->sprites.has_one_skin_prefix ? "SKIN_END" : "S_END",
                                 AC_SECTION_SKINS, first->skin);
}

static void
write_group (const AcGame *game, const Group *group, gboolean stays_open, GPtrArray *items)
{
  const AcIncoming *first = ac_incoming_at (group->members, 0);

  if (group->block != AC_SECTION_NONE)
    g_ptr_array_add (items, new_block_marker (game, group->block, "_START"));
  g_ptr_array_extend (items, group->members, NULL, NULL);
  if (group->block != AC_SECTION_NONE)
    g_ptr_array_add (items, new_block_marker (game, group->block, "_END"));

  if (first->skin != AC_NONE && first->tail != NULL && !is_closed (group) && !stays_open)
    g_ptr_array_add (items, new_closing_marker (game, group));
}

/* What is left out does not part a skin from the lumps after it. */
static const Group *
find_next (const AcGame *game, GPtrArray *groups, guint at)
{
  while (++at < groups->len)
    if (!game->sprites.has_one_skin_prefix
        || ac_incoming_at (((Group *) groups->pdata[at])->members, 0)->tail != NULL)
      return groups->pdata[at];
  return NULL;
}

/* Where a skin is one sprite, only a lump that starts as its last one does would join it. */
static gboolean
may_stay_open (const AcGame *game, const Group *group, const Group *next, gboolean blocks)
{
  const AcIncoming *last = ac_incoming_at (group->members, group->members->len - 1);
  const AcIncoming *after = next != NULL ? ac_incoming_at (next->members, 0) : NULL;

  /* In a WAD one skin's marker ends the skin before it. */
  if (!game->sprites.has_one_skin_prefix)
    return blocks && after != NULL && after->skin != AC_NONE;
  return after == NULL || last->tail == NULL
         || strncmp (ac_name_base (last->tail), ac_name_base (after->tail), 4) != 0;
}

void
ac_incoming_group (const AcGame *game, GPtrArray *items, gboolean blocks)
{
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func (group_free);
  Group *block_groups[AC_N_SECTIONS] = { NULL };
  Group *skin = NULL;
  gsize count;
  g_autofree AcIncoming **taken = (AcIncoming **) g_ptr_array_steal (items, &count);

  for (gsize i = 0; i < count; i++)
    {
      AcIncoming *item = taken[i];
      Group *group;

      if (item->tail != NULL && item->skin != AC_NONE)
        {
          if (skin == NULL || ac_incoming_at (skin->members, 0)->skin != item->skin)
            skin = add_group (groups, AC_SECTION_NONE);
          group = skin;
        }
      else if (item->tail != NULL && blocks && ac_section_get_block (game, item->section) != NULL)
        {
          if (block_groups[item->section] == NULL)
            block_groups[item->section] = add_group (groups, item->section);
          group = block_groups[item->section];
        }
      else
        group = add_group (groups, AC_SECTION_NONE);
      g_ptr_array_add (group->members, item);
    }

  for (guint i = 0; i < groups->len; i++)
    {
      const Group *next = find_next (game, groups, i);

      write_group (game, groups->pdata[i], may_stay_open (game, groups->pdata[i], next, blocks),
                   items);
    }
}
