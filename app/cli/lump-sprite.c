/* new, rename, sheet import, texture ls and texture render. */
#include "document/ac-extract.h"
#include "games/ac-freeslot.h"
#include "games/ac-game-pictures.h"
#include "games/ac-rename.h"
#include "games/ac-sprite-import.h"
#include "games/srb2/templates/ac-templates.h"
#include "lump.h"
#include "media/picture/ac-png.h"
#include "media/picture/ac-sheet.h"
#include "media/picture/ac-texture.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"

#include <glib/gi18n.h>

static struct
{
  gboolean force, dry_run, replace;
  char *to, *find;
  gboolean regex, upper, lower;
  int start, every;
  char *skin, *grid, *background, *pick, *frame, *as;
  gboolean is_long, is_super, frames_first, centre, clear, freeslot;
  int margin, spacing, join, rotations;
} given = { .start = 1, .every = 1, .rotations = 1 };

static const GOptionEntry output_options[] = {
  { "force", 0, 0, G_OPTION_ARG_NONE, &given.force,
    N_ ("Replace a file that holds something else") },
  { NULL },
};

static const GOptionEntry rename_options[] = {
  { "to", 0, 0, G_OPTION_ARG_STRING, &given.to,
    N_ ("The new name, with ?, *, {name}, {n}, {n:3}, {frame} and {rotation}"), "PATTERN" },
  { "find", 0, 0, G_OPTION_ARG_STRING, &given.find, N_ ("Replace only this part of each name"),
    "TEXT" },
  { "regex", 0, 0, G_OPTION_ARG_NONE, &given.regex,
    N_ ("--find is a regular expression, whose groups are {1} to {9}") },
  { "upper", 0, 0, G_OPTION_ARG_NONE, &given.upper, N_ ("Make the names upper case") },
  { "lower", 0, 0, G_OPTION_ARG_NONE, &given.lower, N_ ("Make the names lower case") },
  { "start", 0, 0, G_OPTION_ARG_INT, &given.start, N_ ("The counter’s first value"), "N" },
  { "every", 0, 0, G_OPTION_ARG_INT, &given.every,
    N_ ("How many lumps share each value of the counter"), "N" },
  { "dry-run", 'n', 0, G_OPTION_ARG_NONE, &given.dry_run,
    N_ ("Print the new names and change nothing") },
  { "force", 0, 0, G_OPTION_ARG_NONE, &given.force,
    N_ ("Rename even if the game would lose or confuse lumps") },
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
  { "clear", 0, 0, G_OPTION_ARG_NONE, &given.clear, N_ ("Likewise, and remove its other frames") },
  { "dry-run", 'n', 0, G_OPTION_ARG_NONE, &given.dry_run,
    N_ ("Print the names and change nothing") },
  { NULL },
};

static LumpStatus
refuse (GError **error, const char *message)
{
  ac_fail (error, AC_ERROR_INVALID, "%s", message);
  return LUMP_FAILED;
}

static LumpStatus
run_new (Lump *lump, GError **error)
{
  const char *out = lump->args[1];
  g_autoptr (AcList) list = NULL;
  g_autoptr (AcBlob) blob = NULL;
  AcTemplate template;

  if (!ac_template_find (lump->args[0], &template, error))
    return LUMP_FAILED;
  if (!ac_name_has_extension (out, "pk3") && !g_str_has_suffix (out, "/"))
    return refuse (error, _ ("OUT must end in .pk3, or in / for a folder"));
  list = ac_template_build (template, error);
  if (list == NULL)
    return LUMP_FAILED;

  if (g_str_has_suffix (out, "/"))
    return ac_extract (list, out, &(AcExtractOptions){ .force = given.force, .keep_order = TRUE },
                       NULL, NULL, lump->cancellable, error)
               ? LUMP_DONE
               : LUMP_FAILED;
  blob = ac_blob_new_from_list (list);
  return lump_write_file (lump, blob, out, given.force, error) ? LUMP_DONE : LUMP_FAILED;
}

/* The first PATH, with what the others name added to its selection. */
static AcPath *
find_all (Lump *lump, GError **error)
{
  g_autoptr (GPtrArray) paths = lump_find_all (lump, error);

  if (paths == NULL)
    return NULL;
  if (paths->len > 1)
    {
      refuse (error, _ ("The lumps must all be in the same nested archive"));
      return NULL;
    }
  return g_ptr_array_steal_index (paths, 0);
}

static void
print_plan (AcList *list, const AcRenamePlan *plan)
{
  for (guint i = 0; i < plan->rows->len; i++)
    {
      const AcRenameRow *row = &g_array_index (plan->rows, AcRenameRow, i);
      g_autofree char *old_name = ac_name_to_display (list->entries[row->index]->name);
      g_autofree char *new_name = ac_name_to_display (row->name);

      if (row->problem != NULL)
        lump_warn ("%s -> %s: %s", old_name, new_name, row->problem);
      else if (given.dry_run && !g_str_equal (old_name, new_name))
        lump_print ("%s -> %s\n", old_name, new_name);
    }
  for (guint i = 0; i < plan->warnings->len; i++)
    lump_warn ("%s", (const char *) plan->warnings->pdata[i]);
}

static LumpStatus
run_rename (Lump *lump, GError **error)
{
  AcRenameOptions options = {
    .pattern = given.to != NULL ? given.to : "*",
    .find = given.find,
    .regex = given.regex,
    .letter_case = given.upper   ? AC_CASE_UPPER
                   : given.lower ? AC_CASE_LOWER
                                 : AC_CASE_KEEP,
    .start = given.start,
    .every = given.every,
  };
  g_autoptr (AcPath) path = NULL;
  g_autoptr (AcRenamePlan) plan = NULL;
  g_autoptr (AcList) root = NULL;

  if ((given.to == NULL && options.letter_case == AC_CASE_KEEP) || (given.upper && given.lower))
    return refuse (error, _ ("Give --to, or one of --upper and --lower"));
  if (given.start < 0 || given.every < 1)
    return refuse (error, _ ("--start counts from 0, and --every from 1"));
  if (lump_open (lump, lump->args[0], error) == NULL || (path = find_all (lump, error)) == NULL)
    return LUMP_FAILED;
  plan = ac_rename_plan (lump_get_game (lump), path->list, path->selection, &options, error);
  if (plan == NULL)
    return LUMP_FAILED;

  print_plan (path->list, plan);
  if (plan->result == NULL || (plan->warnings->len > 0 && !given.force && !given.dry_run))
    {
      refuse (error, plan->result == NULL
                         ? _ ("Nothing was renamed")
                         : _ ("Nothing was renamed; --force renames all the same"));
      return lump_fail (lump, error);
    }
  if (given.dry_run || plan->n_changed == 0)
    return LUMP_DONE;
  root = ac_path_rebuild (path, plan->result);
  return lump_save (lump, root, error) ? LUMP_DONE : LUMP_FAILED;
}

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
    .kind = given.skin != NULL ? AC_SRB2_SET_SKIN
            : given.is_long    ? AC_SRB2_SET_LONG
                               : AC_SRB2_SET_SPRITE,
    .name = lump->args[2],
    .is_super = given.is_super,
    .rotations = given.rotations,
    .frames_first = given.frames_first,
    .clear = given.clear,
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

  if (!read_slice_options (&options, error) || (blob = ac_blob_open (lump->args[1], error)) == NULL)
    return NULL;
  sheet = ac_sheet_load (context, blob, lump->cancellable, error);
  slices = sheet != NULL ? ac_sheet_slice (sheet, &options, error) : NULL;
  if (slices == NULL)
    ac_fail_at (error, lump->args[1]);
  return slices;
}

static gboolean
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
  return *list != NULL;
}

static LumpStatus
import_slices (Lump *lump, const AcPictureContext *context, AcSlices *slices, GError **error)
{
  const AcGame *game = lump_get_game (lump);
  AcConvertOptions options = { .stack = context->stack, .cancellable = lump->cancellable };
  g_auto (GStrv) names = NULL;
  g_autoptr (GArray) replaced = NULL;
  g_autoptr (GPtrArray) pictures = NULL;
  g_autoptr (AcList) edited = NULL;
  AcSpriteTarget target;

  if (!read_target (lump, &target, error)
      || (names =
              ac_sprite_target_dup_names (&target, game, lump->list, slices->picked->len, error))
             == NULL)
    return lump_fail (lump, error);
  for (guint i = 0; given.dry_run && names[i] != NULL; i++)
    {
      guint number = g_array_index (slices->picked, guint, i);
      AcArea cell = g_array_index (slices->cells, AcArea, number);

      lump_print ("%u\t%ux%u+%u+%u\t%s\n", number + 1, cell.width, cell.height, cell.x, cell.y,
                  names[i]);
    }
  if (given.dry_run)
    return LUMP_DONE;

  replaced = ac_sprite_target_dup_replaced (&target, game, lump->list, slices->picked->len);
  if (replaced->len > 0 && !given.replace && !given.clear)
    {
      ac_fail (error, AC_ERROR_EXISTS,
               _ ("The sprite has these frames already; --replace replaces them"));
      ac_fail_at (error, lump->list->entries[ac_selection_at (replaced, 0)]->name);
      return lump_fail (lump, error);
    }

  pictures = ac_slices_cut (slices, given.centre, context->floor_lift);
  edited = ac_sprite_target_add (&target, game, lump->list, pictures, given.as, &options, error);
  if (edited == NULL || !declare_sprite (lump, &target, &edited, error))
    return lump_fail (lump, error);
  return lump_save (lump, edited, error) ? LUMP_DONE : LUMP_FAILED;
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

      if (!ac_textures_is_in_use (context.stack, lump->list, i))
        continue;
      defs = ac_textures_read (context.stack, lump->list, i, error);
      if (defs == NULL || !ac_textures_check (defs, error))
        {
          ac_fail_at (error, lump->list->entries[i]->name);
          return lump_fail (lump, error);
        }
      for (guint j = 0; j < defs->textures->len; j++)
        {
          g_autofree char *name =
              ac_name_to_display (g_array_index (defs->textures, AcTextureDef, j).name);

          lump_print ("%s\n", name);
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
  return lump_write_file (lump, png, lump->args[2], given.force, error) ? LUMP_DONE : LUMP_FAILED;
}

const LumpCommand lump_sprite_commands[] = {
  { "new", "TEMPLATE OUT", N_ ("Start an add-on: character, levels, lua, music or sample"), 2, 2,
    output_options, run_new },
  { "rename", "ARCHIVE PATH…", N_ ("Rename many lumps by a pattern"), 2, AC_NONE, rename_options,
    run_rename },
  { "sheet import", "ARCHIVE FILE NAME",
    N_ ("Cut a sprite sheet or animated GIF into the frames of a sprite"), 3, 3, sheet_options,
    run_sheet_import },
  { "texture ls", "ARCHIVE", N_ ("List the textures that TEXTURES, TEXTURE1 and TEXTURE2 define"),
    1, 1, NULL, run_texture_ls },
  { "texture render", "ARCHIVE TEXTURE OUT.png", N_ ("Put a texture together from its patches"), 3,
    3, output_options, run_texture_render },
  { NULL },
};
