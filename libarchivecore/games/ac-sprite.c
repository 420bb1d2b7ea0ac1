#include "games/ac-sprite.h"

#include "games/ac-place.h"

/* Doom's grammar, which SRB2Kart shares: the frame is a character's distance from A. */
static gboolean
parse_doom_name (const char *name, AcSrb2SpriteName *sprite)
{
  gsize length = strlen (name);

  if (length != 6 && length != 8)
    return FALSE;
  sprite->n_poses = (guint8) ((length - 4) / 2);
  for (guint i = 0; i < sprite->n_poses; i++)
    {
      char letter = name[4 + 2 * i];
      int frame = (letter == '+' || letter == '^' ? '\\' : letter) - 'A';
      guint rotation = ac_srb2_rotation_number (name[5 + 2 * i]);

      if (frame < 0 || frame >= AC_SRB2_SHORT_FRAMES || rotation == AC_NONE)
        return FALSE;
      sprite->poses[i] = (AcSrb2Pose){ (guint8) frame, (guint8) rotation };
    }
  return TRUE;
}

static AcSprite *
find_doom_sprite (const AcGame *game, AcList *list, guint index)
{
  const AcSrb2Name *names = ac_srb2_names (list)->names;
  const AcSrb2Layout *layout = ac_srb2_layout (list);
  guint skin = game->number == AC_GAME_KART ? layout->skin_of[index] : AC_NONE;
  AcSprite *self;

  if (skin == AC_NONE && !ac_game_is_sprite (game, list, index))
    return NULL;

  self = g_new0 (AcSprite, 1);
  self->name = g_ascii_strup (names[index].short_name, 4);
  self->marker = skin != AC_NONE ? ac_srb2_skin_at (layout, skin)->marker : AC_NONE;
  self->counts_from_a = TRUE;
  self->lumps = ac_selection_new ();
  self->frames = g_array_new (FALSE, FALSE, sizeof (AcSrb2Frame));
  for (guint i = 0; i < list->length; i++)
    {
      AcSrb2SpriteName name;

      if (g_ascii_strncasecmp (names[i].short_name, self->name, 4) != 0
          || !parse_doom_name (names[i].short_name, &name))
        continue;
      if (skin != AC_NONE ? layout->skin_of[i] != skin : !ac_game_is_sprite (game, list, i))
        continue;
      g_array_append_val (self->lumps, i);
      ac_srb2_frames_add (self->frames, &name, i);
    }
  ac_srb2_frames_finish (self->frames, FALSE);
  return self;
}

static AcSprite *
find_srb2_sprite (AcList *list, guint index)
{
  const AcSrb2Set *set = ac_srb2_find_set (list, index);
  AcSprite *self;

  if (set == NULL)
    return NULL;

  self = g_new0 (AcSprite, 1);
  self->name = g_strdup (set->name);
  self->kind = set->kind;
  self->marker =
      set->skin != AC_NONE ? ac_srb2_skin_at (ac_srb2_layout (list), set->skin)->marker : AC_NONE;
  self->is_super = set->is_super;
  self->lumps = g_array_copy (set->lumps);
  self->frames = ac_srb2_set_dup_frames (list, set);
  return self;
}

AcSprite *
ac_sprite_find (const AcGame *game, AcList *list, guint index)
{
  g_autoptr (AcSprite) self = NULL;
  gboolean is_member = FALSE;

  if (game->number == AC_GAME_SRB2)
    self = find_srb2_sprite (list, index);
  else if (game->number == AC_GAME_DOOM || game->number == AC_GAME_KART)
    self = find_doom_sprite (game, list, index);
  if (self == NULL || self->frames->len == 0)
    return NULL;

  for (guint i = 0; i < self->lumps->len; i++)
    is_member |= ac_selection_at (self->lumps, i) == index;
  self->n_rotations = 1;
  for (guint i = 0; i < self->frames->len; i++)
    {
      guint count = ac_sprite_frame_at (self, i)->n_rotations;

      self->n_rotations = MAX (self->n_rotations, count == 2 ? 8 : count);
    }
  return is_member ? g_steal_pointer (&self) : NULL;
}

void
ac_sprite_free (AcSprite *self)
{
  g_free (self->name);
  g_array_unref (self->lumps);
  g_array_unref (self->frames);
  g_free (self);
}

guint
ac_sprite_get_rotation (const AcSprite *self, guint column)
{
  /* Rotations 9 to 16 lie between the first eight. */
  return 1 + (self->n_rotations == 16 ? column / 2 + column % 2 * 8 : column);
}

guint
ac_sprite_get_slot (const AcSprite *self, guint frame, guint column)
{
  guint slot = ac_sprite_get_rotation (self, column) - 1;

  return ac_sprite_frame_at (self, frame)->n_rotations == 8 ? slot % 8 : slot;
}

char *
ac_sprite_dup_frame_label (const AcSprite *self, guint frame)
{
  if (self->kind == AC_SRB2_SET_LONG)
    return g_strdup_printf ("%u", frame);
  return g_strdup_printf ("%c", self->counts_from_a ? (char) MIN ('A' + frame, '~')
                                                    : ac_srb2_frame_char (frame));
}

gboolean
ac_sprite_locate (const AcSprite *self, guint index, guint *frame, guint *column)
{
  gboolean found = FALSE;

  for (guint i = 0; i < self->frames->len * self->n_rotations; i++)
    {
      const AcSrb2Frame *row = ac_sprite_frame_at (self, i / self->n_rotations);
      guint slot = ac_sprite_get_slot (self, i / self->n_rotations, i % self->n_rotations);
      gboolean mirrored = (row->mirrored >> slot & 1) != 0;

      if (row->lumps[slot] != index || (found && mirrored))
        continue;
      *frame = i / self->n_rotations;
      *column = i % self->n_rotations;
      found = TRUE;
      if (!mirrored)
        break;
    }
  return found;
}
