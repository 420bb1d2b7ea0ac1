#include "edits/ac-sprite-import.h"

#include "document/ac-lumps.h"
#include "edits/ac-game-edits.h"
#include "game/ac-game-media.h"
#include "media/picture/ac-offsets.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>

#define MAX_LONG_NAME 64
#define SUPER_FOLDER "Super"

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
  if (!game->sprites.has_sets
      && (self->kind != AC_SET_SPRITE || self->rotations == 2 || self->rotations > 8))
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("%s has only plain sprites, with 1, 5 or 8 pictures for each frame"),
                    game->label);
  if (self->kind == AC_SET_LONG && !ac_list_has_folders (list))
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("Long sprites need folders, which a WAD does not have"));
  if (self->kind == AC_SET_SKIN && self->skin >= ac_layout (list)->skins->len)
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("The archive has no S_SKIN or P_SKIN lump for this character"));
  return TRUE;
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
  if (self->first_frame >= limit || count / rotations > limit - self->first_frame)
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
  guint8 frame = (guint8) (self->first_frame
                           + (self->frames_first ? picture % n_frames : picture / self->rotations));
  guint step = self->frames_first ? picture / n_frames : picture % self->rotations;
  guint steps = self->rotations > 8 ? 16 : 8;
  AcSpriteName name = { .n_poses = 1, .poses = { { frame, rotation_at (step, steps) } } };

  if (self->rotations == 1)
    name.poses[0].rotation = AC_ROTATION_ALL;
  else if (self->rotations == 2)
    name.poses[0].rotation = step == 0 ? AC_ROTATION_LEFT : AC_ROTATION_RIGHT;
  else if (self->rotations != steps && step != 0 && step != steps / 2)
    name.poses[name.n_poses++] = (AcPose){ frame, rotation_at (steps - step, steps) };
  return name;
}

GStrv
ac_sprite_target_dup_names (const AcSpriteTarget *self, const AcGame *game, AcList *list,
                            guint count, GError **error)
{
  GStrv names;

  if (!check_place (self, game, list, error) || !check_name (self, error)
      || !check_count (self, game, count, error))
    return NULL;

  names = g_new0 (char *, count + 1);
  for (guint i = 0; i < count; i++)
    {
      AcSpriteName name = name_picture (self, i, count);

      if (self->kind == AC_SET_LONG)
        {
          names[i] = ac_sprite_name_format_long (&name);
          continue;
        }
      for (guint j = 0; j < 4; j++)
        name.prefix[j] = g_ascii_toupper (self->name[j]);
      names[i] = g_malloc0 (9);
      ac_sprite_name_format (&name, names[i]);
    }
  return names;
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
select_replaced (const AcSpriteTarget *self, const AcSprite *existing, guint count, GArray *shared)
{
  g_autoptr (GHashTable) inside = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) outside = g_hash_table_new (NULL, NULL);
  GArray *replaced = ac_selection_new ();

  if (existing == NULL)
    return replaced;

  for (guint frame = 0; frame < existing->frames->len && !self->clear; frame++)
    {
      gboolean is_new =
          frame >= self->first_frame && frame - self->first_frame < count / self->rotations;

      for (guint slot = 0; slot < AC_ROTATION_SLOTS; slot++)
        g_hash_table_add (is_new ? inside : outside,
                          GUINT_TO_POINTER (ac_sprite_frame_at (existing, frame)->lumps[slot]));
    }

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

  return select_replaced (self, existing, count, NULL);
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

GPtrArray *
ac_sprite_target_cut (const AcSpriteTarget *self, const AcGame *game, AcList *list,
                      const AcPictureContext *context, const AcSlices *slices)
{
  GPtrArray *pictures = ac_slices_cut (slices, self->centred, context->floor_lift);
  g_autoptr (AcSprite) existing = self->new_offsets ? NULL : find_existing (self, game, list);
  AcOffsets common = { 0 };
  gboolean has_common = FALSE;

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

typedef struct
{
  char *folder;
  guint position; /* AC_NONE: wherever the game keeps sprites */
  gboolean needs_super_marker;
} Place;

static char *
dup_folder (AcList *list, guint index)
{
  return ac_list_has_folders (list) ? ac_name_dup_folder (list->entries[index]->name)
                                    : g_strdup ("");
}

/* After the skin's last sprite, in the folder that all of its sprites share. */
static Place
place_in_skin (const AcSpriteTarget *self, AcList *list)
{
  const AcLayout *layout = ac_layout (list);
  const AcSkin *skin = ac_skin_at (layout, self->skin);
  gboolean has_super = skin->normal.end < skin->range.end;
  AcRange half = self->is_super && has_super ? skin->super : skin->normal;
  Place place = { .position = half.first, .needs_super_marker = self->is_super && !has_super };

  for (guint i = half.first; i < half.end; i++)
    {
      const char *name = list->entries[i]->name;

      if (layout->skin_set_of[i] == AC_NONE
          || (!ac_name_is_sprite2 (ac_names (list)->names[i].short_name)
              && !ac_layout_is_beside_skin (list, skin, i)))
        continue;
      if (place.folder == NULL)
        place.folder = dup_folder (list, i);
      while (!g_str_has_prefix (name, place.folder))
        {
          char *parent = ac_name_dup_folder (place.folder);

          g_free (place.folder);
          place.folder = parent;
        }
      place.position = i + 1;
    }
  if (place.folder == NULL)
    place.folder = dup_folder (list, half.first - 1);
  if (place.needs_super_marker && ac_list_has_folders (list))
    {
      g_autofree char *normal = place.folder;

      place.folder = g_strconcat (normal, SUPER_FOLDER "/", NULL);
    }
  return place;
}

/* The game's group for FOO/ would swallow a FOOBAR/ that follows it, so that one goes first. */
static Place
place_long_sprite (const AcSpriteTarget *self, AcList *list)
{
  const AcLayout *layout = ac_layout (list);
  g_autofree char *name = g_ascii_strup (self->name, -1);
  AcRange run = ac_names (list)->runs[AC_SECTION_LONG_SPRITES];
  g_autofree char *root = run.first < run.end
                              ? g_strndup (list->entries[run.first]->name, strlen ("LongSprites/"))
                              : g_strdup ("LongSprites/");
  Place place = { .folder = g_strconcat (root, name, "/", NULL) };

  place.position = run.first < run.end ? run.end : ac_lumps_find_place (list, place.folder);
  for (guint i = layout->groups->len; i-- > 0;)
    {
      AcRange range = ac_layout_group_at (layout, i)->range;
      g_autofree char *folder = dup_folder (list, range.first);

      if (range.end != place.position
          || g_ascii_strncasecmp (folder, place.folder, strlen (folder) - 1) != 0)
        break;
      place.position =
          range.first
          - (range.first > run.first && g_str_equal (list->entries[range.first - 1]->name, folder));
    }
  return place;
}

static Place
find_place (const AcSpriteTarget *self, AcList *list, const AcSprite *existing)
{
  if (existing != NULL)
    {
      guint last = ac_selection_at (existing->lumps, existing->lumps->len - 1);

      return (Place){ .folder = dup_folder (list, last), .position = last + 1 };
    }
  if (self->kind == AC_SET_SKIN)
    return place_in_skin (self, list);
  if (self->kind == AC_SET_LONG)
    return place_long_sprite (self, list);
  return (Place){ .folder = g_strdup ("Sprites/"), .position = AC_NONE };
}

/* The first lump of `list` whose path, but for case and extension, a new one would have. */
static guint
find_clash (AcList *list, const Place *place, GStrv names)
{
  gsize length = strlen (place->folder);

  for (guint i = 0; i < list->length; i++)
    {
      const char *name = list->entries[i]->name;
      g_autofree char *stem = NULL;

      if (!ac_name_has_prefix (name, place->folder))
        continue;
      stem = g_strndup (name + length, strcspn (name + length, "."));
      if (place->needs_super_marker && g_ascii_strcasecmp (stem, "S_SUPER") == 0)
        return i;
      for (guint j = 0; names[j] != NULL; j++)
        if (g_ascii_strcasecmp (stem, names[j]) == 0)
          return i;
    }
  return AC_NONE;
}

/* Unpacking keeps only one file of a path. The game pays no heed to a sprite's subfolder, except a
 * long sprite's. */
static gboolean
avoid_clashes (const AcSpriteTarget *self, AcList *list, Place *place, GStrv names, GError **error)
{
  g_autofree char *parent = g_strdup (place->folder);
  const char *name = self->is_super ? SUPER_FOLDER : self->name;
  guint clash;

  if (!ac_list_has_folders (list) || place->position == AC_NONE)
    return TRUE;

  for (guint number = 1; (clash = find_clash (list, place, names)) != AC_NONE; number++)
    {
      if (self->kind == AC_SET_LONG)
        return ac_fail (error, AC_ERROR_EXISTS,
                        _ ("A new frame needs this name: remove the lump first"))
               || ac_fail_at (error, list->entries[clash]->name);
      g_free (place->folder);
      place->folder = number == 1 ? g_strconcat (parent, name, "/", NULL)
                                  : g_strdup_printf ("%s%s%u/", parent, name, number);
    }
  return TRUE;
}

typedef struct
{
  const AcGame *game;
  GPtrArray *pictures;
  const char *mime;
  const AcConvertOptions *options;
  AcEntry **entries; /* one for each picture, empty at first */
} Encoding;

static gboolean
encode_picture (guint index, gpointer data, GError **error)
{
  const Encoding *self = data;
  AcPicture *picture = self->pictures->pdata[index];
  AcResource pixels = { .type = g_intern_static_string (AC_TYPE_PIXELS), .object = picture };
  g_autoptr (AcResource) stored = NULL;
  AcEntry *empty = self->entries[index];
  guint max_side = self->game->media != NULL ? self->game->media->max_png_side : 0;

  if (max_side != 0 && g_str_equal (self->mime, AC_TYPE_PNG)
      && MAX (picture->width, picture->height) > max_side)
    ac_fail (error, AC_ERROR_LIMIT, _ ("The game reads no PNG of more than %u pixels a side"),
             max_side);
  else
    stored = ac_convert (&pixels, self->mime, self->options, error);
  if (stored == NULL)
    return ac_fail_at (error, empty->name);

  self->entries[index] = ac_entry_new_edited (empty, NULL, stored->blob);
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
make_entries (Encoding encoding, AcList *list, const Place *place, GStrv names, GError **error)
{
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  const char *extension =
      ac_list_has_folders (list) ? ac_type_find (encoding.mime)->extension : NULL;
  guint count = encoding.pictures->len;

  if (place->needs_super_marker)
    add_empty_entry (entries, place->folder, "S_SUPER", NULL);
  for (guint i = 0; i < count; i++)
    add_empty_entry (entries, place->folder, names[i], extension);

  encoding.entries = (AcEntry **) entries->pdata + (entries->len - count);
  if (!ac_work_for_each (count, encode_picture, &encoding,
                         encoding.options != NULL ? encoding.options->cancellable : NULL, error))
    return NULL;
  return g_steal_pointer (&entries);
}

static gboolean
check_type (const char *mime, GError **error)
{
  return ac_type_holds_offsets (mime)
         || ac_fail (error, AC_ERROR_INVALID, _ ("A sprite is stored as %s or %s"), AC_TYPE_PNG,
                     AC_TYPE_PATCH);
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
  const char *usual = ac_sprite_get_usual_type (game);
  Encoding encoding = { game, pictures, mime != NULL ? mime : usual, options };
  g_autoptr (GArray) shared = ac_selection_new ();
  g_autoptr (GPtrArray) entries = NULL;
  g_autoptr (AcSprite) existing = NULL;
  g_autoptr (GArray) replaced = NULL;
  g_autoptr (AcList) cleared = NULL;
  Place place;

  if (names == NULL || !check_type (encoding.mime, error))
    return NULL;
  existing = find_existing (self, game, list);
  replaced = select_replaced (self, existing, pictures->len, shared);
  if (!check_shared (game, list, shared, error))
    return NULL;

  place = find_place (self, list, existing);
  cleared = ac_lumps_remove (list, replaced);
  if (avoid_clashes (self, cleared, &place, names, error))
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
  folder = dup_folder (list, first);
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
