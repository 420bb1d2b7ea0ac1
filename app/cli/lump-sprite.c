/* sheet import, texture ls and texture render. */
#include "lump.h"

#include "edits/ac-sprite-import.h"
#include "index/ac-game-pictures.h"
#include "media/picture/ac-png.h"
#include "media/picture/ac-sheet.h"
#include "media/picture/ac-texture.h"
#include "model/ac-blob.h"

#include <glib/gi18n.h>

static struct
{
  gboolean force, dry_run, replace;
  char *skin, *grid, *background, *pick, *frame, *as;
  gboolean is_long, is_super, frames_first, centre, clear, freeslot, new_offsets;
  int margin, spacing, join, rotations;
} given = { .rotations = 1 };

static const GOptionEntry output_options[] = {
  { "force", 0, 0, G_OPTION_ARG_NONE, &given.force,
    N_ ("Replace a file that holds something else") },
  { NULL },
};

static const GOptionEntry sheet_options[] = {
  { "skin", 0, 0, G_OPTION_ARG_STRING, &given.skin, N_ ("NAME is an animation of this character"),
    "SKIN" },
  { "super", 0, 0, G_OPTION_ARG_NONE, &given.is_super, N_ ("With --skin, of its super form") },
  { "long", 0, 0, G_OPTION_ARG_NONE, &given.is_long, N_ ("NAME is a long sprite") },
  { "grid", 0, 0, G_OPTION_ARG_STRING, &given.grid,
    N_ ("Cut cells of this size, and do not detect the pictures"), "WxH" },
  { "margin", 0, 0, G_OPTION_ARG_INT, &given.margin,
    N_ ("Pixels above and to the left of the grid"), "N" },
  { "spacing", 0, 0, G_OPTION_ARG_INT, &given.spacing, N_ ("Pixels between its cells"), "N" },
  { "join", 0, 0, G_OPTION_ARG_INT, &given.join,
    N_ ("Detect pieces this many pixels apart as one picture"), "N" },
  { "background", 0, 0, G_OPTION_ARG_STRING, &given.background,
    N_ ("Cut out these colours, as in ff00ff,008080; or none"), "COLOURS" },
  { "pick", 0, 0, G_OPTION_ARG_STRING, &given.pick, N_ ("Take only these pictures, as in 1-8,12"),
    "NUMBERS" },
  { "rotations", 0, 0, G_OPTION_ARG_INT, &given.rotations,
    N_ ("Pictures for each frame: 1, 2, 8 or 16; or 5 or 9, to mirror the rest"), "N" },
  { "frames-first", 0, 0, G_OPTION_ARG_NONE, &given.frames_first,
    N_ ("The sheet has every frame of one rotation, then the next") },
  { "frame", 0, 0, G_OPTION_ARG_STRING, &given.frame,
    N_ ("The first frame: a letter, or a long sprite’s number"), "FRAME" },
  { "freeslot", 0, 0, G_OPTION_ARG_NONE, &given.freeslot,
    N_ ("Declare a new sprite in the first Lua script") },
  { "centre", 0, 0, G_OPTION_ARG_NONE, &given.centre,
    N_ ("Put the origin in the middle, and not at the feet") },
  { "as", 0, 0, G_OPTION_ARG_STRING, &given.as, N_ ("image/png or image/x-doom-patch"), "TYPE" },
  { "replace", 0, 0, G_OPTION_ARG_NONE, &given.replace,
    N_ ("Replace the frames that the sprite already has") },
  { "clear", 0, 0, G_OPTION_ARG_NONE, &given.clear,
    N_ ("Replace the sprite’s existing frames, and remove the rest") },
  { "new-offsets", 0, 0, G_OPTION_ARG_NONE, &given.new_offsets,
    N_ ("Do not keep the offsets of the frames that are replaced") },
  { "dry-run", 'n', 0, G_OPTION_ARG_NONE, &given.dry_run,
    N_ ("Print the names and change nothing") },
  { NULL },
};

static gboolean
read_slice_options (AcSliceOptions *options, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (given.grid != NULL ? given.grid : "", "x", 2);
  guint64 width = 0, height = 0;

  if (given.grid != NULL
      && (g_strv_length (sides) != 2
          || !g_ascii_string_to_unsigned (sides[0], 10, 1, AC_PICTURE_MAX_SIDE, &width, NULL)
          || !g_ascii_string_to_unsigned (sides[1], 10, 1, AC_PICTURE_MAX_SIDE, &height, NULL)))
    return ac_fail (error, AC_ERROR_INVALID, _ ("Write --grid as a width and a height: 48x64"));
  if (given.margin < 0 || given.spacing < 0 || given.join < 0)
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("--margin, --spacing and --join cannot be negative"));

  *options = (AcSliceOptions){
    .background = given.background,
    .cell_width = width,
    .cell_height = height,
    .margin = given.margin,
    .spacing = given.spacing,
    .join = given.join,
    .pick = given.pick,
  };
  return TRUE;
}

static gboolean
read_target (Lump *lump, AcSpriteTarget *target, GError **error)
{
  g_auto (GStrv) skins = ac_sprite_dup_skin_names (lump->list);

  *target = (AcSpriteTarget){
    .kind = given.skin != NULL ? AC_SET_SKIN
            : given.is_long    ? AC_SET_LONG
                               : AC_SET_SPRITE,
    .name = lump->args[2],
    .is_super = given.is_super,
    .rotations = given.rotations,
    .frames_first = given.frames_first,
    .clear = given.clear,
    .centred = given.centre,
    .new_offsets = given.new_offsets,
  };
  if (given.skin != NULL ? given.is_long : given.is_super)
    return ac_fail (error, AC_ERROR_INVALID,
                    _ ("--super needs --skin, and --long cannot go with it"));
  while (given.skin != NULL && skins[target->skin] != NULL
         && g_ascii_strcasecmp (skins[target->skin], given.skin) != 0)
    target->skin++;
  return given.frame == NULL || ac_sprite_target_set_first_frame (target, given.frame, error);
}

static AcSlices *
slice_file (Lump *lump, const AcPictureContext *context, GError **error)
{
  g_autoptr (AcBlob) blob = NULL;
  g_autoptr (AcSheet) sheet = NULL;
  AcSliceOptions options;
  AcSlices *slices;

  if (!read_slice_options (&options, error))
    return NULL;
  blob = ac_blob_open (lump->args[1], error);
  sheet = blob != NULL ? ac_sheet_load (context, blob, lump->cancellable, error) : NULL;
  slices = sheet != NULL ? ac_sheet_slice (sheet, &options, error) : NULL;
  if (slices == NULL)
    ac_fail_at (error, lump->args[1]);
  return slices;
}

/* Replaces `*list`, with NULL if that fails. */
static void
declare_sprite (Lump *lump, const AcSpriteTarget *target, AcList **list, GError **error)
{
  g_autofree char *needed =
      ac_freeslot_dup_needed (lump_get_game (lump), lump->stack, lump->list, target);

  if (needed != NULL && given.freeslot)
    {
      g_autoptr (AcList) undeclared = *list;

      *list = ac_freeslot_declare (lump_get_game (lump), undeclared, needed, error);
    }
  else if (needed != NULL)
    lump_warn (
        _ ("Unless it is the game’s own, the sprite needs the freeslot %s; --freeslot writes it"),
        needed);
}

static void
print_slices (const AcSlices *slices, GStrv names)
{
  for (guint i = 0; names[i] != NULL; i++)
    {
      guint number = g_array_index (slices->picked, guint, i);
      AcArea cell = g_array_index (slices->cells, AcArea, number);

      lump_print ("%u\t%ux%u+%u+%u\t%s\n", number + 1, cell.width, cell.height, cell.x, cell.y,
                  names[i]);
    }
}

static gboolean
check_way_is_free (Lump *lump, const AcSpriteTarget *target, guint count, GError **error)
{
  g_autoptr (GArray) replaced =
      ac_sprite_target_dup_replaced (target, lump_get_game (lump), lump->list, count);

  return replaced->len == 0 || given.replace || given.clear
         || ac_fail (error, AC_ERROR_EXISTS,
                     _ ("The sprite has these frames already; --replace replaces them"))
         || ac_fail_at (error, lump->list->entries[ac_selection_at (replaced, 0)]->name);
}

static LumpStatus
import_slices (Lump *lump, const AcPictureContext *context, AcSlices *slices, GError **error)
{
  const AcGame *game = lump_get_game (lump);
  AcConvertOptions options = { .stack = context->stack, .cancellable = lump->cancellable };
  g_auto (GStrv) names = NULL;
  g_autoptr (GPtrArray) pictures = NULL;
  AcSpriteTarget target;
  AcList *edited;

  if (read_target (lump, &target, error))
    names = ac_sprite_target_dup_names (&target, game, lump->list, slices->picked->len, error);
  if (names == NULL)
    return lump_fail (lump, error);
  if (given.dry_run)
    {
      print_slices (slices, names);
      return LUMP_DONE;
    }
  if (!check_way_is_free (lump, &target, slices->picked->len, error))
    return lump_fail (lump, error);

  pictures = ac_sprite_target_cut (&target, game, lump->list, context, slices);
  edited = ac_sprite_target_add (&target, game, lump->list, pictures, given.as, &options, error);
  if (edited != NULL)
    declare_sprite (lump, &target, &edited, error);
  return lump_finish_edit (lump, edited, error);
}

static gboolean
open_for_pictures (Lump *lump, AcPictureContext *context, GError **error)
{
  AcStack *stack =
      lump_open (lump, lump->args[0], error) != NULL ? lump_get_stack (lump, error) : NULL;

  if (stack == NULL)
    return FALSE;
  *context = ac_game_get_picture_context (lump_get_game (lump), stack);
  return TRUE;
}

static LumpStatus
run_sheet_import (Lump *lump, GError **error)
{
  AcPictureContext context;
  g_autoptr (AcSlices) slices =
      open_for_pictures (lump, &context, error) ? slice_file (lump, &context, error) : NULL;

  return slices != NULL ? import_slices (lump, &context, slices, error) : LUMP_FAILED;
}

static LumpStatus
run_texture_ls (Lump *lump, GError **error)
{
  AcPictureContext context;

  if (!open_for_pictures (lump, &context, error))
    return LUMP_FAILED;

  for (guint i = 0; i < lump->list->length; i++)
    {
      g_autoptr (AcTextureDefs) defs = NULL;

      if (!ac_textures_is_in_use (&context, lump->list, i))
        continue;
      defs = ac_textures_read (&context, lump->list, i, error);
      if (defs == NULL || !ac_textures_check (defs, error))
        {
          ac_fail_at (error, lump->list->entries[i]->name);
          return lump_fail (lump, error);
        }
      for (guint j = 0; j < defs->textures->len; j++)
        {
          lump_print_name (g_array_index (defs->textures, AcTextureDef, j).name);
          lump_print ("\n");
        }
    }
  return LUMP_DONE;
}

static LumpStatus
run_texture_render (Lump *lump, GError **error)
{
  g_autoptr (AcPicture) picture = NULL;
  g_autoptr (AcBlob) png = NULL;
  AcPictureContext context;

  if (!open_for_pictures (lump, &context, error))
    return LUMP_FAILED;
  picture = ac_texture_render (&context, lump->args[1], lump->cancellable, error);
  if (picture == NULL)
    return lump_fail (lump, error);
  png = ac_png_encode (picture, TRUE);
  return lump_write_file (lump, png, lump->args[2], given.force, error);
}

const LumpCommand lump_sprite_commands[] = {
  { "sheet import", "ARCHIVE FILE NAME",
    N_ ("Cut a sprite sheet or animated GIF into the frames of a sprite"), 3, 3, sheet_options,
    run_sheet_import },
  { "texture ls", "ARCHIVE", N_ ("List the textures that TEXTURES, TEXTURE1 and TEXTURE2 define"),
    1, 1, NULL, run_texture_ls },
  { "texture render", "ARCHIVE TEXTURE OUT.png", N_ ("Put a texture together from its patches"), 3,
    3, output_options, run_texture_render },
  { NULL },
};
