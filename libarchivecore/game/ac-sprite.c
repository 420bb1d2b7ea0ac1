#include "game/ac-sprite.h"

#include "media/text/ac-skin-text.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"

/* Doom's grammar, which SRB2Kart shares: the frame is a character's distance from A. */
static gboolean
parse_plain_name (const AcGame *game, const char *name, AcSpriteName *sprite)
{
  gsize length = strlen (name);

  if (length != 6 && length != 8)
    return FALSE;
  sprite->n_poses = (guint8) ((length - 4) / 2);
  for (guint i = 0; i < sprite->n_poses; i++)
    {
      char letter = name[4 + 2 * i];
      int frame =
          (letter == '+' || (letter == '^' && game->sprites.spells_frame_as_caret) ? '\\' : letter)
          - 'A';
      guint rotation = ac_rotation_number (name[5 + 2 * i]);

      if (frame < 0 || frame >= AC_SHORT_FRAMES || rotation == AC_NONE)
        return FALSE;
      sprite->poses[i] = (AcPose){ (guint8) frame, (guint8) rotation };
    }
  return TRUE;
}

gboolean
ac_sprite_parse_poses (const AcGame *game, gboolean is_long, const char *poses, AcSpriteName *name)
{
  g_autofree char *whole = g_strconcat ("NAME", poses, NULL);

  if (is_long)
    return strpbrk (poses, "/\\.") == NULL
           && ac_sprite_name_parse_long (poses, strlen (poses), name);
  return game->sprites.has_sets ? ac_sprite_name_parse (whole, name)
                                : parse_plain_name (game, whole, name);
}

/* Where a skin is one sprite: the lumps from its marker on that start as the first does. */
static AcRange
find_run (AcList *list, guint skin)
{
  const AcCutName *names = ac_names (list)->names;
  AcRange range = ac_skin_at (ac_layout (list), skin)->range;
  guint end = range.first;

  while (end < range.end && names[end].long_length > 0
         && strncmp (names[end].short_name, names[range.first].short_name, 4) == 0)
    end++;
  return (AcRange){ range.first, end };
}

static gboolean
is_plain_sprite (const AcGame *game, AcList *list, guint index)
{
  return ac_game_is_sprite (game, list, index) && !ac_game_is_skin_sprite (game, list, index);
}

static AcSprite *
find_by_prefix (const AcGame *game, AcList *list, guint index)
{
  const AcCutName *names = ac_names (list)->names;
  const AcLayout *layout = ac_layout (list);
  guint skin = game->sprites.has_one_skin_prefix ? layout->skin_of[index] : AC_NONE;
  AcRange run = skin != AC_NONE ? find_run (list, skin) : (AcRange){ 0 };
  AcSprite *self;

  if (!ac_range_holds (run, index))
    skin = AC_NONE;
  if (skin == AC_NONE && !is_plain_sprite (game, list, index))
    return NULL;

  self = g_new0 (AcSprite, 1);
  self->name = g_ascii_strup (names[index].short_name, 4);
  self->kind = skin != AC_NONE ? AC_SET_SKIN : AC_SET_SPRITE;
  self->marker = skin != AC_NONE ? ac_skin_at (layout, skin)->marker : AC_NONE;
  self->counts_from_a = TRUE;
  self->lumps = ac_selection_new ();
  self->frames = g_array_new (FALSE, FALSE, sizeof (AcFrame));
  for (guint i = 0; i < list->length; i++)
    {
      AcSpriteName name;

      if (g_ascii_strncasecmp (names[i].short_name, self->name, 4) != 0
          || !parse_plain_name (game, names[i].short_name, &name))
        continue;
      if (skin != AC_NONE ? !ac_range_holds (run, i) : !is_plain_sprite (game, list, i))
        continue;
      g_array_append_val (self->lumps, i);
      ac_frames_add (self->frames, &name, i);
    }
  ac_frames_finish (self->frames, FALSE);
  return self;
}

static AcSprite *
find_in_sets (const AcGame *game, AcList *list, guint index)
{
  const AcSpriteSet *set = ac_layout_find_set_for (game, list, index);
  AcSprite *self;

  if (set == NULL)
    return NULL;

  self = g_new0 (AcSprite, 1);
  self->name = g_strdup (set->name);
  self->kind = set->kind;
  self->marker = set->skin != AC_NONE ? ac_skin_at (ac_layout (list), set->skin)->marker : AC_NONE;
  self->is_super = set->is_super;
  self->lumps = g_array_copy (set->lumps);
  self->frames = ac_set_dup_frames (list, set);
  return self;
}

static void
count_rotations (AcSprite *self)
{
  self->n_rotations = 1;
  for (guint i = 0; i < self->frames->len; i++)
    {
      guint count = ac_sprite_frame_at (self, i)->n_rotations;

      self->n_rotations = MAX (self->n_rotations, count == 2 ? 8 : count);
    }
}

AcSprite *
ac_sprite_find (const AcGame *game, AcList *list, guint index)
{
  g_autoptr (AcSprite) self = NULL;
  gboolean is_member = FALSE;

  if (game->sprites.has_sets)
    self = find_in_sets (game, list, index);
  else if (game->sprites.n_frames > 0)
    self = find_by_prefix (game, list, index);
  if (self == NULL || self->frames->len == 0)
    return NULL;

  for (guint i = 0; i < self->lumps->len; i++)
    is_member |= ac_selection_at (self->lumps, i) == index;
  count_rotations (self);
  return is_member ? g_steal_pointer (&self) : NULL;
}

AcSprite *
ac_sprite_find_of_skin (const AcGame *game, AcList *list, guint skin)
{
  AcRange run = game->sprites.has_one_skin_prefix ? find_run (list, skin) : (AcRange){ 0 };
  AcSpriteName name;

  for (guint i = run.first; i < run.end; i++)
    if (parse_plain_name (game, ac_names (list)->names[i].short_name, &name))
      return ac_sprite_find (game, list, i);
  return NULL;
}

AcSprite *
ac_sprite_find_named (const AcGame *game, AcList *list, AcSetKind kind, const char *name,
                      guint skin, gboolean is_super)
{
  const AcLayout *layout = ac_layout_for (game, list);
  const AcCutName *names = ac_names (list)->names;

  if (kind == AC_SET_SKIN && !game->sprites.has_sets)
    {
      g_autoptr (AcSprite) whole =
          is_super || skin >= layout->skins->len ? NULL : ac_sprite_find_of_skin (game, list, skin);

      return whole != NULL && g_ascii_strcasecmp (whole->name, name) == 0 ? g_steal_pointer (&whole)
                                                                          : NULL;
    }
  for (guint i = 0; game->sprites.has_sets && i < layout->sets->len; i++)
    {
      const AcSpriteSet *set = ac_layout_set_at (layout, i);

      if (set->kind != kind || g_ascii_strcasecmp (set->name, name) != 0
          || (kind == AC_SET_SKIN && (set->skin != skin || !set->is_super != !is_super)))
        continue;
      for (guint j = 0; j < set->lumps->len; j++)
        if (ac_layout_find_set_for (game, list, ac_selection_at (set->lumps, j)) == set)
          return ac_sprite_find (game, list, ac_selection_at (set->lumps, j));
    }
  for (guint i = 0; !game->sprites.has_sets && i < list->length; i++)
    if (ac_name_has_prefix (names[i].short_name, name) && is_plain_sprite (game, list, i))
      return ac_sprite_find (game, list, i);
  return NULL;
}

GStrv
ac_sprite_dup_skin_names (AcList *list)
{
  const AcLayout *layout = ac_layout (list);
  GStrv names = g_new0 (char *, layout->skins->len + 1);

  for (guint i = 0; i < layout->skins->len; i++)
    {
      AcEntry *marker = list->entries[ac_skin_at (layout, i)->marker];
      g_autoptr (GBytes) text = ac_blob_read_head (marker->blob, 1 << 16, NULL);
      g_autoptr (AcSkinText) skin = text != NULL ? ac_skin_text_read (text) : NULL;
      const char *name = skin != NULL ? ac_skin_text_get (skin, "name") : NULL;

      names[i] = ac_name_to_display (name != NULL ? name : marker->name);
    }
  return names;
}

/* The number by which `self` knows a lump of an earlier file. */
static guint
inherit_lump (AcSprite *self, AcList *list, AcList *layer, guint index)
{
  AcSpriteSource source = { layer, index };
  guint number = list->length + self->inherited->len;

  for (guint i = 0; i < self->inherited->len; i++)
    {
      const AcSpriteSource *known = &g_array_index (self->inherited, AcSpriteSource, i);

      if (known->list == layer && known->index == index)
        return list->length + i;
    }
  ac_list_ref (layer);
  g_array_append_val (self->inherited, source);
  g_array_append_val (self->lumps, number);
  return number;
}

/* Takes over `earlier`, a sprite of `layer`, which may be NULL. */
static void
inherit (AcSprite *self, AcList *list, AcList *layer, AcSprite *earlier)
{
  g_autoptr (AcSprite) from = earlier;
  AcFrame empty = { .missing = G_MAXUINT8 };

  memset (empty.lumps, 0xFF, sizeof empty.lumps);
  for (guint i = 0; from != NULL && i < from->frames->len; i++)
    {
      const AcFrame *old = ac_sprite_frame_at (from, i);
      AcFrame *frame;

      if (i == self->frames->len)
        g_array_append_val (self->frames, empty);
      frame = ac_sprite_frame_at (self, i);
      for (guint slot = 0; slot < AC_ROTATION_SLOTS; slot++)
        if (frame->lumps[slot] == AC_NONE && old->lumps[slot] != AC_NONE)
          {
            frame->lumps[slot] = inherit_lump (self, list, layer, old->lumps[slot]);
            frame->mirrored |= old->mirrored & 1U << slot;
            frame->missing &= ~(1U << slot);
            frame->n_rotations = MAX (frame->n_rotations, old->n_rotations);
          }
    }
}

/* The name of the character whose sprite this one adds to, which only a P_SKIN's does; or NULL. */
static char *
dup_patched_skin (const AcSprite *self, AcList *list)
{
  const AcLayout *layout = ac_layout (list);
  guint skin = layout->skin_of[ac_selection_at (self->lumps, 0)];
  g_auto (GStrv) names = NULL;

  if (self->kind != AC_SET_SKIN || !ac_skin_at (layout, skin)->is_patch)
    return NULL;
  names = ac_sprite_dup_skin_names (list);
  return g_strdup (names[skin]);
}

static void
inherit_from_skin (AcSprite *self, const AcGame *game, AcList *list, AcList *layer,
                   const char *skin)
{
  g_auto (GStrv) names = ac_sprite_dup_skin_names (layer);

  for (guint i = g_strv_length (names); i-- > 0;)
    if (g_ascii_strcasecmp (names[i], skin) == 0)
      inherit (self, list, layer,
               ac_sprite_find_named (game, layer, self->kind, self->name, i, self->is_super));
}

static void
clear_source (gpointer source)
{
  ac_list_unref (((AcSpriteSource *) source)->list);
}

AcSprite *
ac_sprite_find_over (const AcGame *game, AcStack *base, AcList *list, guint index)
{
  AcSprite *self = ac_sprite_find (game, list, index);
  g_autofree char *skin = NULL;
  guint n_layers;
  AcList *const *layers = ac_stack_get_layers (base, &n_layers);

  if (self == NULL)
    return NULL;

  skin = dup_patched_skin (self, list);
  self->inherited = g_array_new (FALSE, FALSE, sizeof (AcSpriteSource));
  g_array_set_clear_func (self->inherited, clear_source);
  for (guint i = n_layers; i-- > 0;)
    if (skin != NULL)
      inherit_from_skin (self, game, list, layers[i], skin);
    else if (self->marker == AC_NONE)
      {
        /* A long sprite and a plain one of the same name are one sprite to the game. */
        inherit (self, list, layers[i],
                 ac_sprite_find_named (game, layers[i], AC_SET_LONG, self->name, 0, FALSE));
        inherit (self, list, layers[i],
                 ac_sprite_find_named (game, layers[i], AC_SET_SPRITE, self->name, 0, FALSE));
      }
  count_rotations (self);
  return self;
}

/* Gives `self` the frames of `whole` that its name spells, if all of them are there. */
static void
pick_frames (AcSprite *self, const AcSprite *whole)
{
  for (const char *letter = self->name; *letter != '\0'; letter++)
    {
      guint frame = (guchar) *letter - 'A';

      if (frame >= whole->frames->len || ac_sprite_frame_at (whole, frame)->n_rotations == 0)
        {
          g_array_set_size (self->frames, 0);
          return;
        }
      g_array_append_vals (self->frames, ac_sprite_frame_at (whole, frame), 1);
    }
  for (guint i = 0; i < whole->lumps->len; i++)
    {
      gboolean is_shown = FALSE;

      for (guint cell = 0; cell < self->frames->len * AC_ROTATION_SLOTS; cell++)
        is_shown |=
            ac_sprite_frame_at (self, cell / AC_ROTATION_SLOTS)->lumps[cell % AC_ROTATION_SLOTS]
            == ac_selection_at (whole->lumps, i);
      if (is_shown)
        g_array_append_val (self->lumps, ac_selection_at (whole->lumps, i));
    }
  count_rotations (self);
}

AcSprite *
ac_sprite_new_in_skin (const AcGame *game, AcList *list, guint skin, const char *name,
                       gboolean is_super)
{
  AcSprite *self = ac_sprite_find_named (game, list, AC_SET_SKIN, name, skin, is_super);

  if (self == NULL)
    {
      g_autoptr (AcSprite) whole = is_super ? NULL : ac_sprite_find_of_skin (game, list, skin);

      self = g_new (AcSprite, 1);
      *self = (AcSprite){ g_strdup (name),
                          AC_SET_SKIN,
                          ac_skin_at (ac_layout (list), skin)->marker,
                          is_super,
                          .lumps = ac_selection_new (),
                          .frames = g_array_new (FALSE, FALSE, sizeof (AcFrame)),
                          .n_rotations = 1 };
      if (whole != NULL)
        pick_frames (self, whole);
    }
  self->inherited = g_array_new (FALSE, FALSE, sizeof (AcSpriteSource));
  g_array_set_clear_func (self->inherited, clear_source);
  return self;
}

void
ac_sprite_inherit_from_skin (AcSprite *self, const AcGame *game, AcList *list, AcList *layer,
                             guint skin)
{
  inherit (self, list, layer,
           ac_sprite_find_named (game, layer, self->kind, self->name, skin, self->is_super));
  count_rotations (self);
}

const AcSpriteSource *
ac_sprite_get_inherited (const AcSprite *self, guint position)
{
  guint n_own = self->lumps->len - (self->inherited != NULL ? self->inherited->len : 0);

  return self->inherited != NULL && position >= n_own
             ? &g_array_index (self->inherited, AcSpriteSource, position - n_own)
             : NULL;
}

void
ac_sprite_free (AcSprite *self)
{
  g_clear_pointer (&self->inherited, g_array_unref);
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
  if (self->kind == AC_SET_LONG)
    return g_strdup_printf ("%u", frame);
  return g_strdup_printf ("%c", self->counts_from_a ? (char) MIN ('A' + frame, '~')
                                                    : ac_frame_char (frame));
}

gboolean
ac_sprite_locate (const AcSprite *self, guint index, guint *frame, guint *column)
{
  gboolean found = FALSE;

  for (guint i = 0; i < self->frames->len * self->n_rotations; i++)
    {
      const AcFrame *row = ac_sprite_frame_at (self, i / self->n_rotations);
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
