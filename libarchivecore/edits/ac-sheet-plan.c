#include "edits/ac-sheet-plan.h"

#include "game/ac-character-profile.h"
#include "model/ac-name.h"

#include <glib/gi18n-lib.h>

void
ac_sprite_target_follow_key (AcSpriteTarget *self, const AcSheetKey *key, const AcGame *game,
                             AcList *list)
{
  g_auto (GStrv) skins = ac_sprite_dup_skin_names (list);

  if (self->kind != AC_SET_SPRITE || !game->sprites.has_skins)
    return;
  if (key->is_long && ac_section_is_special (game, AC_SECTION_LONG_SPRITES))
    self->kind = AC_SET_LONG;
  for (guint i = 0; key->skin[0] != '\0' && skins[i] != NULL; i++)
    if (g_ascii_strcasecmp (skins[i], key->skin) == 0
        || (i == 0 && skins[1] == NULL && ac_game_has_sprite2 (game, self->name)))
      {
        self->kind = AC_SET_SKIN;
        self->skin = i;
        self->is_super = key->is_super;
        return;
      }
}

/* What a tag such as "Super walk 3" asks for. */
typedef struct
{
  char name[5]; /* "" for nothing */
  gboolean is_super;
  guint side;                   /* from 1; 0 if the tag has every side */
  const AcSkinPicture *picture; /* if it names just that frame */
} Meaning;

static gboolean
is_label (const char *label, const char *text)
{
  return label != NULL && g_ascii_strcasecmp (label, text) == 0;
}

static gboolean
read_animation (const AcGame *game, const char *text, gboolean may_be_new, Meaning *meaning)
{
  const AcCharacterProfile *profile = game->characters;
  g_autofree char *upper = g_ascii_strup (text, -1);
  g_autofree char *padded = g_strconcat (upper, strlen (text) == 3 ? "_" : "", NULL);
  const char *name = NULL;

  if (!game->sprites.has_sets && ac_skin_animation_find (game, text) != NULL)
    name = upper;
  if (game->sprites.has_sets && strlen (padded) == 4
      && (ac_game_has_sprite2 (game, padded)
          || (may_be_new && strspn (text, G_CSET_A_2_Z G_CSET_DIGITS "_") == 4)))
    name = padded;
  for (guint i = 0; profile != NULL && profile->animations[i].name != NULL; i++)
    if (name == NULL && is_label (profile->animations[i].label, text))
      name = profile->animations[i].name;
  for (guint i = 0; profile != NULL && profile->pictures[i].label != NULL; i++)
    if (profile->pictures[i].key == NULL && is_label (profile->pictures[i].label, text))
      {
        meaning->picture = &profile->pictures[i];
        name = meaning->picture->animation;
      }
  g_strlcpy (meaning->name, name != NULL ? name : "", sizeof meaning->name);
  return name != NULL;
}

static Meaning
read_tag (const AcGame *game, const char *tag)
{
  g_autofree char *text = g_strstrip (g_strdup (tag));
  Meaning meaning = { .is_super = ac_name_has_prefix (text, "super ") };
  char *name = text + (meaning.is_super ? strlen ("super ") : 0), *digits = name + strlen (name);

  if (read_animation (game, name, FALSE, &meaning))
    return meaning;
  while (digits > name && g_ascii_isdigit (digits[-1]))
    digits--;
  /* A new kind of animation may end in a digit, as ATK1 does. */
  if (*digits == '\0' || (strlen (name) == 4 && strchr (name, ' ') == NULL))
    {
      read_animation (game, name, TRUE, &meaning);
      return meaning;
    }
  meaning.side = (guint) MIN (g_ascii_strtoull (digits, NULL, 10), G_MAXINT);
  *digits = '\0';
  read_animation (game, g_strchomp (name), TRUE, &meaning);
  return meaning;
}

static gboolean
is_same_sprite (Meaning a, Meaning b)
{
  return g_str_equal (a.name, b.name) && a.is_super == b.is_super && a.picture == b.picture;
}

#define tag_at(tags, i) (&g_array_index ((tags), AcFrameTag, (i)))

/* Gives the part the frames of the tag at `first`, or of all that are sides of the same sprite. */
static gboolean
take_tags (AcSheetPart *part, GArray *tags, const Meaning *meanings, guint first, GError **error)
{
  GArray *frames = tag_at (tags, first)->frames;
  guint count = 0;

  for (guint i = 0; i < tags->len; i++)
    count += is_same_sprite (meanings[i], meanings[first]);
  g_array_set_size (part->slices.picked, 0);
  if (count == 1 && meanings[first].side == 0)
    return g_array_append_vals (part->slices.picked, frames->data, frames->len) != NULL;

  for (guint side = 1; side <= count; side++)
    {
      guint i = 0;

      while (i < tags->len
             && !(is_same_sprite (meanings[i], meanings[first]) && meanings[i].side == side))
        i++;
      if (i == tags->len || tag_at (tags, i)->frames->len != frames->len)
        return ac_fail (
            error, AC_ERROR_INVALID,
            _ ("Tags for one animation are its sides: number them from 1, and give each as many frames"));
      g_array_append_vals (part->slices.picked, tag_at (tags, i)->frames->data, frames->len);
    }
  part->target.rotations = count;
  part->target.frames_first = TRUE;
  return TRUE;
}

/* Where a skin is one sprite, an animation is some frames of it, and the others must stay. */
static void
aim_at_frames (AcSheetPlan *self, AcSpriteTarget *target)
{
  const AcSkinAnimation *known = ac_skin_animation_find (self->game, target->name);
  g_autoptr (AcSprite) whole = target->skin < ac_layout (self->list)->skins->len
                                   ? ac_sprite_find_of_skin (self->game, self->list, target->skin)
                                   : NULL;

  if (known != NULL)
    {
      target->frames = known->name;
      target->clear = target->mirrors_half = FALSE;
    }
  if (known != NULL || target->name[0] == '\0')
    target->name = g_string_chunk_insert (self->strings, whole != NULL ? whole->name : "PLAY");
}

static AcSheetPart *
add_part (AcSheetPlan *self, const AcSlices *slices, const AcSpriteTarget *target, const char *name)
{
  AcSheetPart part = { *target, *slices };

  part.target.name = g_string_chunk_insert (self->strings, name);
  part.slices.picked = g_array_copy (slices->picked);
  g_array_append_val (self->parts, part);
  return ac_sheet_part_at (self, self->parts->len - 1);
}

static gboolean
name_part (AcSheetPlan *self, AcSheetPart *part, GError **error)
{
  g_autoptr (GArray) replaced = NULL;
  g_autoptr (GArray) all = NULL;
  AcSpriteTarget cleared;

  if (part->target.kind == AC_SET_SKIN && self->game->sprites.has_one_skin_prefix)
    aim_at_frames (self, &part->target);
  ac_sprite_target_take_key (&part->target, &part->slices);
  part->names = ac_sprite_target_dup_names (&part->target, self->game, self->list,
                                            part->slices.picked->len, error);
  if (part->names == NULL)
    return FALSE;

  cleared = part->target;
  cleared.clear = TRUE;
  replaced = ac_sprite_target_dup_replaced (&part->target, self->game, self->list,
                                            part->slices.picked->len);
  all = ac_sprite_target_dup_replaced (&cleared, self->game, self->list, part->slices.picked->len);
  g_array_append_vals (self->replaced, replaced->data, replaced->len);
  /* The other pictures of the menus are not left over from an animation. */
  if (part->target.frames == NULL
      && ac_skin_picture_find (self->game, part->target.name, part->target.first_frame) == NULL)
    self->n_kept += all->len - replaced->len;
  self->n_pictures += part->slices.picked->len;
  return TRUE;
}

static gboolean
add_tag (AcSheetPlan *self, const AcSlices *slices, const AcSpriteTarget *target,
         const Meaning *meanings, guint tag, GError **error)
{
  const Meaning *meaning = &meanings[tag];
  const AcSkinAnimation *known = ac_skin_animation_find (self->game, meaning->name);
  AcSheetPart *part = add_part (self, slices, target, meaning->name);

  part->target.is_super |= meaning->is_super;
  part->target.first_frame = meaning->picture != NULL ? meaning->picture->frame : 0;
  if (known != NULL && known->tics == 0)
    part->target.rotations = 1;
  /* The pictures of the menus are frames of one sprite, but each has a tag. */
  part->target.clear &= meaning->picture == NULL;
  part->target.mirrors_half &=
      g_str_equal (meaning->name, "WALK") || g_str_equal (meaning->name, "RUN_");
  return take_tags (part, slices->sheet->tags, meanings, tag, error)
         && name_part (self, part, error);
}

/* All of a character's animations stand on the line that its first one stands on. */
static void
share_floor (AcSheetPlan *self)
{
  guint floor = 0;

  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < self->parts->len; i++)
      {
        AcSheetPart *part = ac_sheet_part_at (self, i);
        const AcSkinAnimation *known = ac_skin_animation_find (
            self->game, part->target.frames != NULL ? part->target.frames : part->target.name);

        if (pass == 0 && floor == 0 && known != NULL && known == self->game->characters->animations)
          floor = ac_slices_find_floor (&part->slices);
        else if (pass == 1 && (known == NULL || known->tics > 0))
          part->slices.floor = floor;
      }
}

static gboolean
add_every_tag (AcSheetPlan *self, const AcSlices *slices, const AcSpriteTarget *target,
               const Meaning *meanings, GError **error)
{
  GArray *tags = slices->sheet->tags;

  if (target->kind != AC_SET_SKIN)
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("Give the sprite a name, or choose a character to fill from the tags"));
  for (guint i = 0; i < tags->len; i++)
    {
      guint earlier = 0;

      while (!is_same_sprite (meanings[earlier], meanings[i]))
        earlier++;
      if (meanings[i].name[0] == '\0')
        g_ptr_array_add (self->skipped, tag_at (tags, i)->name);
      else if (earlier == i && !add_tag (self, slices, target, meanings, i, error))
        return ac_fail_at (error, tag_at (tags, i)->name);
    }
  share_floor (self);
  return self->parts->len > 0
         || ac_fail (error, AC_ERROR_INVALID,
                     _ ("No tag is named for an animation, as “stand”, “walk” or “RUN_” would be"));
}

static gboolean
add_parts (AcSheetPlan *self, const AcSlices *slices, const AcSpriteTarget *target, const char *tag,
           GError **error)
{
  GArray *tags = slices->sheet->tags;
  guint count = tags != NULL ? tags->len : 0;
  g_autofree Meaning *meanings = g_new0 (Meaning, count + 1);
  AcSheetPart *part;

  for (guint i = 0; i < count; i++)
    meanings[i] = read_tag (self->game, tag_at (tags, i)->name);
  if (target->name[0] == '\0' && count > 0 && tag == NULL && !slices->is_picked)
    return add_every_tag (self, slices, target, meanings, error);

  part = add_part (self, slices, target, target->name);
  for (guint i = 0; i < count && !slices->is_picked; i++)
    {
      GArray *frames = tag_at (tags, i)->frames;

      if (tag == NULL && meanings[i].picture == NULL && meanings[i].is_super == !!target->is_super
          && is_label (target->name, meanings[i].name))
        return take_tags (part, tags, meanings, i, error) && name_part (self, part, error);
      if (is_label (tag != NULL ? tag : target->name, tag_at (tags, i)->name))
        {
          g_array_append_vals (g_array_set_size (part->slices.picked, 0), frames->data,
                               frames->len);
          return name_part (self, part, error);
        }
    }
  if (tag != NULL && !slices->is_picked)
    return ac_fail (error, AC_ERROR_NOT_FOUND, _ ("The file has no such tag"))
           || ac_fail_at (error, tag);
  return name_part (self, part, error);
}

static void
clear_part (gpointer data)
{
  AcSheetPart *part = data;

  g_array_unref (part->slices.picked);
  g_strfreev (part->names);
}

AcSheetPlan *
ac_sheet_plan_new (const AcGame *game, AcList *list, const AcSlices *slices,
                   const AcSpriteTarget *target, const char *tag, GError **error)
{
  g_autoptr (AcSheetPlan) self = g_new0 (AcSheetPlan, 1);

  *self = (AcSheetPlan){ game,
                         ac_list_ref (list),
                         g_array_new (FALSE, FALSE, sizeof (AcSheetPart)),
                         g_ptr_array_new (),
                         .replaced = ac_selection_new (),
                         .strings = g_string_chunk_new (64) };
  g_array_set_clear_func (self->parts, clear_part);
  return add_parts (self, slices, target, tag, error) ? g_steal_pointer (&self) : NULL;
}

void
ac_sheet_plan_free (AcSheetPlan *self)
{
  ac_list_unref (self->list);
  g_array_unref (self->parts);
  g_ptr_array_unref (self->skipped);
  g_array_unref (self->replaced);
  g_string_chunk_free (self->strings);
  g_free (self);
}

char *
ac_sheet_plan_dup_freeslots (const AcSheetPlan *self, AcStack *base)
{
  GString *all = g_string_new (NULL);

  for (guint i = 0; i < self->parts->len; i++)
    {
      g_autofree char *needed = ac_freeslot_dup_needed (self->game, base, self->list,
                                                        &ac_sheet_part_at (self, i)->target);

      if (needed != NULL && strstr (all->str, needed) == NULL)
        g_string_append_printf (all, "%s%s", all->len > 0 ? ", " : "", needed);
    }
  return g_string_free (all, all->len == 0);
}

static AcList *
apply_part (const AcSheetPart *part, AcList *list, const AcPictureContext *context,
            const char *mime, GCancellable *cancellable, GError **error)
{
  AcConvertOptions options = { .stack = context->stack, .cancellable = cancellable };
  g_autoptr (GPtrArray) pictures =
      ac_sprite_target_cut (&part->target, context->game, list, context, &part->slices);

  return ac_sprite_target_add (&part->target, context->game, list, pictures, mime, &options, error);
}

AcList *
ac_sheet_plan_apply (const AcSheetPlan *self, const AcPictureContext *context, const char *mime,
                     const char *freeslots, GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) slots = g_strsplit (freeslots != NULL ? freeslots : "", ", ", -1);
  AcList *list = ac_list_ref (self->list);

  for (guint i = 0; list != NULL && i < self->parts->len + g_strv_length (slots); i++)
    {
      g_autoptr (AcList) before = list;

      list =
          i < self->parts->len
              ? apply_part (ac_sheet_part_at (self, i), before, context, mime, cancellable, error)
              : ac_freeslot_declare (self->game, before, slots[i - self->parts->len], error);
    }
  return list;
}
