#include "edits/ac-sprite-import.h"

#include "document/ac-lumps.h"
#include "edits/ac-game-edits.h"
#include "edits/ac-sprite-place.h"
#include "game/ac-character-profile.h"
#include "game/ac-game-media.h"
#include "index/ac-game-pictures.h"
#include "media/picture/ac-offsets.h"
#include "media/picture/ac-palette.h"
#include "model/ac-blob.h"
#include "model/ac-edit.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>

#define MAX_LONG_NAME 64

gboolean
ac_sprite_target_set_first_frame (AcSpriteTarget *self, const char *text, GError **error)
{
  guint64 frame = strlen (text) == 1 ? ac_frame_number (text[0]) : AC_NONE;

  if (self->kind == AC_SET_LONG
      && !g_ascii_string_to_unsigned (text, 10, 0, AC_LONG_FRAMES - 1, &frame, NULL))
    return ac_fail (error, AC_ERROR_INVALID, _ ("A long sprite’s frame is a number from 0 to %d"),
                    AC_LONG_FRAMES - 1);
  if (frame == AC_NONE)
    return ac_fail (error, AC_ERROR_INVALID, _ ("A frame is one of A-Z, 0-9, a-z, ! and @"));
  self->first_frame = (guint) frame;
  return TRUE;
}

void
ac_sprite_target_take_key (AcSpriteTarget *self, const AcSlices *slices)
{
  if (slices->key != NULL)
    *self = (AcSpriteTarget){ self->kind,          self->name,     self->skin,
                              self->is_super,      .rotations = 1, .clear = self->clear,
                              .new_offsets = TRUE, .keyed = slices };
}

static gboolean
check_name (const AcSpriteTarget *self, GError **error)
{
  gsize length = strlen (self->name);

  for (const char *p = self->name; *p != '\0'; p++)
    if (!g_ascii_isalnum (*p) && *p != '_')
      return ac_fail (error, AC_ERROR_INVALID,
                      _ ("A sprite’s name takes only letters, digits and _"));
  if (self->kind == AC_SET_LONG && (length == 0 || length > MAX_LONG_NAME))
    return ac_fail (error, AC_ERROR_INVALID, _ ("A long sprite’s name has 1 to %d characters"),
                    MAX_LONG_NAME);
  if (self->kind != AC_SET_LONG && length != 4)
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("A sprite’s name has exactly four characters, such as WALK or RUN_"));
  return TRUE;
}

static gboolean
check_place (const AcSpriteTarget *self, const AcGame *game, AcList *list, GError **error)
{
  if (game->sprites.n_frames == 0)
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("Sprites are named for SRB2, SRB2Kart or Doom: choose one as the game"));
  if (!game->sprites.has_skins
      && (self->kind != AC_SET_SPRITE || self->rotations == 2 || self->rotations > 8))
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("%s has only plain sprites, with 1, 5 or 8 pictures for each frame"),
                    game->label);
  if (!game->sprites.has_sets
      && (self->kind == AC_SET_LONG || self->is_super || self->rotations > 8))
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("%s has no long sprites, no super form and at most 8 rotations"),
                    game->label);
  if ((self->kind == AC_SET_LONG && !ac_section_is_special (game, AC_SECTION_LONG_SPRITES))
      || (self->is_super && game->sprites.ends_skins_early))
    return ac_fail (error, AC_ERROR_INVALID, _ ("%s has no long sprites and no super form"),
                    game->label);
  if (self->kind == AC_SET_LONG && !ac_list_has_folders (list))
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("Long sprites need folders, which a WAD does not have"));
  if (self->kind == AC_SET_SKIN && self->skin >= ac_layout (list)->skins->len)
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("The archive has no S_SKIN or P_SKIN lump for this character"));
  return TRUE;
}

/* Where a skin is one sprite, a lump with other letters would cut it short. */
static gboolean
check_prefix (const AcSpriteTarget *self, const AcGame *game, AcList *list, GError **error)
{
  g_autoptr (AcSprite) whole =
      self->kind == AC_SET_SKIN ? ac_sprite_find_of_skin (game, list, self->skin) : NULL;
  g_autofree char *shown = whole != NULL ? ac_name_to_display (whole->name) : NULL;

  return whole == NULL || g_ascii_strcasecmp (whole->name, self->name) == 0
         || ac_fail (error, AC_ERROR_INVALID, _ ("All of this character’s sprites are called %s"),
                     shown);
}

static gboolean
check_count (const AcSpriteTarget *self, const AcGame *game, guint count, GError **error)
{
  guint limit = self->kind == AC_SET_LONG ? AC_LONG_FRAMES : game->sprites.n_frames;
  guint rotations = self->rotations;

  if (rotations != 1 && rotations != 2 && rotations != 5 && rotations != 8 && rotations != 9
      && rotations != 16)
    return ac_fail (error, AC_ERROR_INVALID, _ ("A frame has 1, 2, 5, 8, 9 or 16 pictures"));
  if (count == 0)
    return ac_fail (error, AC_ERROR_INVALID, _ ("There are no pictures to import"));
  if (count % rotations != 0)
    return ac_fail (error, AC_ERROR_INVALID,
                    ngettext ("%u picture does not make whole frames of %u rotations",
                              "%u pictures do not make whole frames of %u rotations", count),
                    count, rotations);
  if (self->frames != NULL && count / rotations != strlen (self->frames))
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("This animation is the frames %s, and takes %u pictures of each"),
                    self->frames, rotations);
  if (self->mirrors_half && (rotations == 5 || rotations == 9))
    return ac_fail (
        error, AC_ERROR_INVALID,
        _ ("A picture can be mirrored only once. To mirror half a cycle, draw 1, 2, 8 or 16 rotations"));
  if (self->first_frame >= limit
      || count / rotations * (self->mirrors_half ? 2 : 1) > limit - self->first_frame)
    return ac_fail (error, AC_ERROR_INVALID, _ ("This kind of sprite holds only %u frames"), limit);
  if (self->clear && self->first_frame > 0)
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("With the other frames removed, these must start at the first frame"));
  return TRUE;
}

/* The rotation at that many steps round from the front. */
static guint8
rotation_at (guint step, guint steps)
{
  return (guint8) (1 + (steps == 16 ? step / 2 + step % 2 * 8 : step));
}

static AcSpriteName
name_picture (const AcSpriteTarget *self, guint picture, guint count)
{
  guint n_frames = count / self->rotations;
  guint place = self->frames_first ? picture % n_frames : picture / self->rotations;
  guint8 frame = (guint8) (self->frames != NULL ? ac_frame_number (self->frames[place])
                                                : self->first_frame + place);
  guint step = self->frames_first ? picture / n_frames : picture % self->rotations;
  guint steps = self->rotations > 8 ? 16 : 8;
  AcSpriteName name = { .n_poses = 1, .poses = { { frame, rotation_at (step, steps) } } };

  if (self->rotations == 1)
    name.poses[0].rotation = AC_ROTATION_ALL;
  else if (self->rotations == 2)
    name.poses[0].rotation = step == 0 ? AC_ROTATION_LEFT : AC_ROTATION_RIGHT;
  else if (self->rotations != steps && step != 0 && step != steps / 2)
    name.poses[name.n_poses++] = (AcPose){ frame, rotation_at (steps - step, steps) };

  if (self->mirrors_half)
    name.poses[name.n_poses++] =
        (AcPose){ (guint8) (frame + n_frames),
                  self->rotations == 1   ? AC_ROTATION_ALL
                  : self->rotations == 2 ? (step == 0 ? AC_ROTATION_RIGHT : AC_ROTATION_LEFT)
                                         : rotation_at ((steps - step) % steps, steps) };
  return name;
}

static gboolean
read_key_name (const AcSpriteTarget *self, const AcGame *game, guint picture, AcSpriteName *name)
{
  return ac_sprite_parse_poses (game, self->keyed->key->is_long,
                                ac_slices_get_key_cell (self->keyed, picture)->poses, name);
}

/* Spelt as it was, but for the frame that each kind of archive writes in its own way. */
static char *
dup_key_name (const AcSpriteTarget *self, const AcGame *game, AcList *list, guint picture)
{
  g_autofree char *poses = g_strdup (ac_slices_get_key_cell (self->keyed, picture)->poses);
  g_autofree char *prefix = g_ascii_strup (self->kind == AC_SET_LONG ? "" : self->name, -1);

  if (!game->sprites.has_sets)
    g_strdelimit (poses, "\\+^",
                  (char) (!ac_list_has_folders (list)           ? '\\'
                          : game->sprites.spells_frame_as_caret ? '^'
                                                                : '+'));
  return g_strconcat (prefix, poses, NULL);
}

static char *
dup_name (const AcSpriteTarget *self, const AcGame *game, AcList *list, guint picture, guint count)
{
  AcSpriteName name = name_picture (self, picture, count);
  char short_name[9];

  if (self->keyed != NULL && !read_key_name (self, game, picture, &name))
    return NULL;
  if (self->keyed != NULL && self->keyed->key->is_long == (self->kind == AC_SET_LONG))
    return dup_key_name (self, game, list, picture);
  if (self->kind == AC_SET_LONG)
    return ac_sprite_name_format_long (&name);
  for (guint i = 0; i < 4; i++)
    name.prefix[i] = g_ascii_toupper (self->name[i]);
  return ac_sprite_name_format (&name, short_name) ? g_strdup (short_name) : NULL;
}

GStrv
ac_sprite_target_dup_names (const AcSpriteTarget *self, const AcGame *game, AcList *list,
                            guint count, GError **error)
{
  g_auto (GStrv) names = NULL;

  if (!check_place (self, game, list, error) || !check_prefix (self, game, list, error)
      || !check_name (self, error)
      || (self->keyed == NULL && !check_count (self, game, count, error)))
    return NULL;

  names = g_new0 (char *, count + 1);
  for (guint i = 0; i < count; i++)
    if ((names[i] = dup_name (self, game, list, i, count)) == NULL)
      {
        ac_fail (error, AC_ERROR_INVALID,
                 _ ("The sheet has frames that this kind of sprite cannot hold"));
        return NULL;
      }
  return g_steal_pointer (&names);
}

/* The sprite that the target names, if the archive has it already. */
static AcSprite *
find_existing (const AcSpriteTarget *self, const AcGame *game, AcList *list)
{
  return ac_sprite_find_named (game, list, self->kind, self->name, self->skin, self->is_super);
}

/* The lumps that show in the new frames. Those that also serve another frame, as WALKA2E8 does, go
 * to `shared` instead, if that is given. */
static GArray *
select_replaced (const AcSpriteTarget *self, const AcGame *game, const AcSprite *existing,
                 guint count, GArray *shared)
{
  g_autoptr (GHashTable) inside = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) outside = g_hash_table_new (NULL, NULL);
  GArray *replaced = ac_selection_new ();
  guint16 filled[AC_LONG_FRAMES] = { 0 };

  if (existing == NULL)
    return replaced;

  for (guint i = 0; i < count; i++)
    {
      AcSpriteName name = name_picture (self, i, count);

      if (self->keyed != NULL)
        read_key_name (self, game, i, &name);
      /* Some cells of an exported sheet can be picked, and then stand for no whole frame. */
      for (guint j = 0; j < name.n_poses; j++)
        filled[name.poses[j].frame] |= self->keyed != NULL && self->keyed->is_picked
                                           ? ac_rotation_slots (name.poses[j].rotation)
                                           : G_MAXUINT16;
    }

  for (guint frame = 0; frame < existing->frames->len && !self->clear; frame++)
    for (guint slot = 0; slot < AC_ROTATION_SLOTS; slot++)
      g_hash_table_add (filled[frame] >> slot & 1 ? inside : outside,
                        GUINT_TO_POINTER (ac_sprite_frame_at (existing, frame)->lumps[slot]));

  for (guint i = 0; i < existing->lumps->len; i++)
    {
      guint index = ac_selection_at (existing->lumps, i);
      gboolean stays = shared != NULL && g_hash_table_contains (outside, GUINT_TO_POINTER (index));

      if (self->clear || g_hash_table_contains (inside, GUINT_TO_POINTER (index)))
        g_array_append_val (stays ? shared : replaced, index);
    }
  return replaced;
}

GArray *
ac_sprite_target_dup_replaced (const AcSpriteTarget *self, const AcGame *game, AcList *list,
                               guint count)
{
  g_autoptr (AcSprite) existing = find_existing (self, game, list);

  return select_replaced (self, game, existing, count, NULL);
}

/* The size and offsets of what a pose shows, without its blank margins and as if not mirrored. */
static gboolean
measure_pose (const AcSprite *sprite, AcList *list, const AcPictureContext *context, AcPose pose,
              AcGeometry *geometry)
{
  guint slot = g_bit_nth_lsf (ac_rotation_slots (pose.rotation), -1);
  const AcFrame *frame =
      pose.frame < sprite->frames->len ? ac_sprite_frame_at (sprite, pose.frame) : NULL;
  g_autoptr (AcPicture) picture =
      frame != NULL && frame->lumps[slot] != AC_NONE
          ? ac_picture_load_lump (context, list, frame->lumps[slot], NULL)
          : NULL;
  AcArea content;

  if (picture == NULL || !picture->has_offsets || !ac_offsets_check (picture->offsets, NULL)
      || !ac_picture_find_content (picture, &content))
    return FALSE;

  *geometry = (AcGeometry){ content.width,
                            content.height,
                            { picture->offsets.left - (int) content.x,
                              picture->offsets.top - (int) content.y } };
  if (frame->mirrored >> slot & 1)
    geometry->offsets.left = (int) content.width - geometry->offsets.left;
  return TRUE;
}

/* How to change a picture's offsets so that its feet, or its middle, are where the old one's were.
 */
static AcOffsets
find_shift (const AcPicture *picture, const AcGeometry *old, gboolean centred)
{
  AcAlign how = centred ? AC_ALIGN_CENTRE : AC_ALIGN_FEET;
  AcOffsets then = ac_offsets_align (old, how, (AcOffsets){ 0 }, 0);
  AcOffsets now =
      ac_offsets_align (&(AcGeometry){ picture->width, picture->height }, how, (AcOffsets){ 0 }, 0);

  return (AcOffsets){ old->offsets.left + now.left - then.left - picture->offsets.left,
                      old->offsets.top + now.top - then.top - picture->offsets.top };
}

/* Whether the game draws it from its top left corner, as it does a life icon. */
static gboolean
is_on_screen (const AcSpriteTarget *self, const AcGame *game, guint picture, guint count)
{
  const AcSkinPicture *known =
      ac_skin_picture_find (game, self->name, name_picture (self, picture, count).poses[0].frame);

  return self->kind == AC_SET_SKIN && self->keyed == NULL && known != NULL && known->is_on_screen;
}

GPtrArray *
ac_sprite_target_cut (const AcSpriteTarget *self, const AcGame *game, AcList *list,
                      const AcPictureContext *context, const AcSlices *slices)
{
  GPtrArray *pictures = ac_slices_cut (slices, self->centred, context->floor_lift);
  g_autoptr (AcSprite) existing = self->new_offsets ? NULL : find_existing (self, game, list);
  AcOffsets common = { 0 };
  gboolean has_common = FALSE;

  for (guint i = 0; i < pictures->len; i++)
    if (is_on_screen (self, game, i, pictures->len))
      ((AcPicture *) pictures->pdata[i])->offsets = (AcOffsets){ 0 };
  for (guint i = 0; existing != NULL && i < pictures->len; i++)
    {
      AcPicture *picture = pictures->pdata[i];
      AcOffsets shift = common;
      AcGeometry old;

      /* Cells that share an origin move together, but for a picture that has kept its shape. */
      if (measure_pose (existing, list, context, name_picture (self, i, pictures->len).poses[0],
                        &old)
          && (!has_common || (old.width == picture->width && old.height == picture->height)))
        {
          shift = find_shift (picture, &old, self->centred);
          if (slices->aligned && !has_common)
            common = shift;
          has_common = slices->aligned;
        }
      picture->offsets.left += shift.left;
      picture->offsets.top += shift.top;
    }
  return pictures;
}

static gboolean
check_type (const char *mime, GError **error)
{
  return ac_type_holds_offsets (mime)
         || ac_fail (error, AC_ERROR_INVALID, _ ("A sprite is stored as %s or %s"), AC_TYPE_PNG,
                     AC_TYPE_PATCH);
}

static gboolean
reads_only_patches (const AcGame *game)
{
  return game->media != NULL && game->media->ports == NULL && game->media->pictures[0] == NULL;
}

AcBlob *
ac_sprite_encode (const AcGame *game, AcPicture *picture, const char *mime,
                  const AcConvertOptions *options, GError **error)
{
  AcResource pixels = { .type = g_intern_static_string (AC_TYPE_PIXELS), .object = picture };
  g_autoptr (AcResource) stored = NULL;
  guint max_side = game->media != NULL ? game->media->max_png_side : 0;

  if (!check_type (mime, error))
    return NULL;
  if (reads_only_patches (game) && !g_str_equal (mime, AC_TYPE_PATCH))
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("%s reads only Doom pictures"), _ (game->label));
      return NULL;
    }
  if (max_side != 0 && g_str_equal (mime, AC_TYPE_PNG)
      && MAX (picture->width, picture->height) > max_side)
    ac_fail (error, AC_ERROR_LIMIT, _ ("The game reads no PNG of more than %u pixels a side"),
             max_side);
  else
    stored = ac_convert (&pixels, mime, options, error);
  return stored != NULL ? ac_blob_ref (stored->blob) : NULL;
}

typedef struct
{
  const AcSpriteTarget *target;
  const AcGame *game;
  GPtrArray *pictures;
  const char *mime; /* may be NULL */
  const AcConvertOptions *options;
  AcEntry **entries; /* one for each picture, empty at first */
} Encoding;

static const char *
get_mime (const Encoding *self, guint index)
{
  if (self->mime != NULL || self->target->keyed == NULL)
    return self->mime != NULL ? self->mime : ac_sprite_get_usual_type (self->game);
  if (reads_only_patches (self->game))
    return AC_TYPE_PATCH;
  return ac_slices_get_key_cell (self->target->keyed, index)->stored_as == AC_STORED_AS_PATCH
             ? AC_TYPE_PATCH
             : AC_TYPE_PNG;
}

static AcBlob *
encode (const Encoding *self, guint index, GError **error)
{
  AcPicture *picture = self->pictures->pdata[index];
  const guint8 *palette = self->target->keyed != NULL && self->options != NULL
                                  && ac_slices_get_key_cell (self->target->keyed, index)->stored_as
                                         == AC_STORED_IN_PALETTE
                              ? ac_stack_get_palette (self->options->stack, NULL)
                              : NULL;
  g_autoptr (AcPicture) stored = palette != NULL && !ac_picture_uses_palette (picture, palette)
                                     ? ac_picture_match (picture, palette)
                                     : ac_picture_ref (picture);

  return ac_sprite_encode (self->game, stored, get_mime (self, index), self->options, error);
}

static gboolean
encode_picture (guint index, gpointer data, GError **error)
{
  const Encoding *self = data;
  AcEntry *empty = self->entries[index];
  g_autoptr (AcBlob) blob = encode (self, index, error);

  if (blob == NULL)
    return ac_fail_at (error, empty->name);
  self->entries[index] = ac_entry_new_edited (empty, NULL, blob);
  ac_entry_unref (empty);
  return TRUE;
}

static void
add_empty_entry (GPtrArray *entries, const char *folder, const char *stem, const char *extension)
{
  g_autofree char *name =
      g_strconcat (folder, stem, extension != NULL ? "." : NULL, extension, NULL);

  g_ptr_array_add (entries, ac_entry_new (name, NULL));
}

static GPtrArray *
make_entries (Encoding encoding, AcList *list, const AcSpritePlace *place, GStrv names,
              GError **error)
{
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  guint count = encoding.pictures->len;

  if (place->needs_super_marker)
    add_empty_entry (entries, place->folder, "S_SUPER", NULL);
  for (guint i = 0; i < count; i++)
    add_empty_entry (entries, place->folder, names[i],
                     ac_list_has_folders (list) ? ac_type_find (get_mime (&encoding, i))->extension
                                                : NULL);

  encoding.entries = (AcEntry **) entries->pdata + (entries->len - count);
  if (!ac_work_for_each (count, encode_picture, &encoding,
                         encoding.options != NULL ? encoding.options->cancellable : NULL, error))
    return NULL;
  return g_steal_pointer (&entries);
}

static gboolean
looks_the_same (const AcPicture *a, const AcPicture *b)
{
  if (a->width != b->width || a->height != b->height || a->offsets.left != b->offsets.left
      || a->offsets.top != b->offsets.top)
    return FALSE;
  for (gsize at = 0; at < ac_picture_count (a); at++)
    if (ac_picture_alpha_at (a, at) != ac_picture_alpha_at (b, at)
        || (ac_picture_alpha_at (a, at) != 0
            && ac_rgb (ac_picture_colour_at (a, at)) != ac_rgb (ac_picture_colour_at (b, at))))
      return FALSE;
  return TRUE;
}

/* Whether an exported sheet has come back to the very lumps that it replaces, in their order. */
static gboolean
is_homecoming (const Encoding *encoding, AcList *list, GArray *replaced, GStrv names)
{
  if (encoding->target->keyed == NULL || encoding->mime != NULL
      || replaced->len != encoding->pictures->len)
    return FALSE;
  for (guint i = 0; i < replaced->len; i++)
    {
      const char *name = ac_name_base (list->entries[ac_selection_at (replaced, i)]->name);

      if (!g_str_has_prefix (name, names[i]) || strchr (".", name[strlen (names[i])]) == NULL)
        return FALSE;
    }
  return TRUE;
}

/* Those lumps keep their paths and places, and their bytes too unless they were painted on. */
static AcList *
replace_changed (const Encoding *encoding, AcList *list, GArray *replaced, GError **error)
{
  AcPictureContext context = ac_game_get_picture_context (
      encoding->game, encoding->options != NULL ? encoding->options->stack : NULL);
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < replaced->len; i++)
    {
      guint index = ac_selection_at (replaced, i);
      g_autoptr (AcPicture) old = ac_picture_load_lump (&context, list, index, NULL);
      g_autoptr (AcBlob) blob = NULL;

      if (old != NULL && looks_the_same (old, encoding->pictures->pdata[i]))
        continue;
      if ((blob = encode (encoding, i, error)) == NULL)
        {
          ac_fail_at (error, list->entries[index]->name);
          return NULL;
        }
      ac_edit_set_blob (edit, index, blob);
      has_changed = TRUE;
    }
  return has_changed ? ac_edit_finish (edit) : ac_list_ref (list);
}

/* The new lumps win, being later, unless the game quits over two for one rotation. */
static gboolean
check_shared (const AcGame *game, AcList *list, GArray *shared, GError **error)
{
  if (shared->len == 0 || !game->sprites.refuses_twins)
    return TRUE;
  ac_fail (error, AC_ERROR_INVALID, _ ("It serves two frames: import both, or remove it first"));
  return ac_fail_at (error, list->entries[ac_selection_at (shared, 0)]->name);
}

AcList *
ac_sprite_target_add (const AcSpriteTarget *self, const AcGame *game, AcList *list,
                      GPtrArray *pictures, const char *mime, const AcConvertOptions *options,
                      GError **error)
{
  g_auto (GStrv) names = ac_sprite_target_dup_names (self, game, list, pictures->len, error);
  Encoding encoding = { self, game, pictures, mime, options };
  g_autoptr (GArray) shared = ac_selection_new ();
  g_autoptr (GPtrArray) entries = NULL;
  g_autoptr (AcSprite) existing = NULL;
  g_autoptr (GArray) replaced = NULL;
  g_autoptr (AcList) cleared = NULL;
  AcSpritePlace place;

  if (names == NULL || (mime != NULL && !check_type (mime, error)))
    return NULL;
  existing = find_existing (self, game, list);
  replaced = select_replaced (self, game, existing, pictures->len, shared);
  if (!check_shared (game, list, shared, error))
    return NULL;
  if (is_homecoming (&encoding, list, replaced, names))
    return replace_changed (&encoding, list, replaced, error);

  place = ac_sprite_place_find (self, game, list, existing);
  cleared = ac_lumps_remove (list, replaced);
  if (ac_sprite_place_avoid_clashes (self, cleared, &place, names, error))
    entries = make_entries (encoding, list, &place, names, error);
  g_free (place.folder);
  if (entries == NULL)
    return NULL;
  if (place.position == AC_NONE)
    return ac_game_import (game, list, entries, NULL, AC_EXISTING_REFUSE, error);

  /* All that goes lies before the place. */
  return ac_lumps_insert (cleared, entries, place.position - replaced->len, error);
}

AcList *
ac_sprite_add_inherited (const AcGame *game, AcList *list, guint index,
                         const AcSpriteSource *source, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcSprite) sprite = index != AC_NONE ? ac_sprite_find (game, list, index) : NULL;
  g_autoptr (AcSprite) earlier = ac_sprite_find (game, source->list, source->index);
  g_autoptr (GArray) selection = ac_selection_new_range (source->index, 1);
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  g_autoptr (AcList) copies = NULL;
  g_autofree char *folder = NULL;
  g_autofree char *name = NULL;
  guint first;

  if (sprite == NULL || earlier == NULL || sprite->kind != earlier->kind)
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("The game names this frame for another kind of sprite"));
      return NULL;
    }
  copies = ac_lumps_copy (source->list, selection, cancellable, error);
  if (copies == NULL)
    return NULL;

  first = ac_selection_at (sprite->lumps, 0);
  folder = ac_sprite_place_dup_folder (list, first);
  name = ac_lumps_make_name (list, folder,
                             ac_list_has_folders (list) && ac_list_has_folders (source->list)
                                 ? ac_name_base (copies->entries[0]->name)
                                 : ac_names (source->list)->names[source->index].short_name,
                             TRUE, error);
  if (name == NULL)
    return NULL;
  if (ac_list_has_folders (list) && ac_list_find_name (list, name) != AC_NONE)
    {
      ac_fail (error, AC_ERROR_EXISTS, _ ("A new frame needs this name: remove the lump first"));
      ac_fail_at (error, name);
      return NULL;
    }
  g_ptr_array_add (entries, ac_entry_new (name, copies->entries[0]->blob));
  return ac_lumps_insert (list, entries, first, error);
}

char *
ac_freeslot_dup_needed (const AcGame *game, AcStack *base, AcList *list,
                        const AcSpriteTarget *target)
{
  return ac_game_can (game, dup_freeslot) ? game->edits->dup_freeslot (base, list, target) : NULL;
}

AcList *
ac_freeslot_declare (const AcGame *game, AcList *list, const char *freeslot, GError **error)
{
  return game->edits->declare (game, list, freeslot, error);
}

const char *
ac_sprite_get_usual_type (const AcGame *game)
{
  return game->media != NULL && game->media->pictures[0] != NULL ? game->media->pictures[0]
                                                                 : AC_TYPE_PATCH;
}

AcList *
ac_picture_add_blank (const AcGame *game, AcStack *stack, AcList *list, const AcTarget *target,
                      const char *name, guint width, guint height, GError **error)
{
  const guint8 *palette = ac_stack_get_palette (stack, NULL);
  g_autoptr (AcPicture) picture = palette != NULL
                                      ? ac_picture_new_indexed (width, height, palette, error)
                                      : ac_picture_new_rgba (width, height, error);
  g_autoptr (AcBlob) blob = picture != NULL
                                ? ac_sprite_encode (game, picture, ac_sprite_get_usual_type (game),
                                                    &(AcConvertOptions){ .stack = stack }, error)
                                : NULL;
  g_autoptr (GPtrArray) files = ac_entries_new ();
  g_autofree char *file_name = NULL;

  if (blob == NULL)
    return NULL;
  file_name = ac_name_extension (name)[0] != '\0'
                  ? g_strdup (name)
                  : g_strconcat (name, ".", ac_blob_get_type (blob)->extension, NULL);
  g_ptr_array_add (files, ac_entry_new (file_name, blob));
  return ac_game_import (game, list, files, target, AC_EXISTING_REFUSE, error);
}
