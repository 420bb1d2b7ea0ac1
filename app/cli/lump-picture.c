/* Commands for pictures and palettes. */
#include "lump.h"

#include "hooks/ac-hooks.h"
#include "index/ac-game-pictures.h"
#include "media/picture/ac-palette.h"
#include "media/picture/ac-picture-batch.h"
#include "model/ac-name.h"

#include <glib/gi18n.h>

static char *set_to, *move_by, *preset, *as_type, *colours, *transparent, *from_range, *to_range,
    *palette_lump;
static int degrees = 90, palette_number;
static gboolean as_json, force;

typedef struct
{
  Lump *lump;
  const AcPictureOperation *operation;
} Job;

static AcList *
apply_operation (AcList *list, GArray *selection, AcStack *stack, gpointer data, GError **error)
{
  const Job *job = data;
  g_autoptr (GPtrArray) skipped = g_ptr_array_new_with_free_func (g_free);
  AcPictureBatch batch = { ac_game_get_picture_context (job->lump->game, stack), list, selection,
                           job->lump->cancellable, skipped };
  AcList *edited = ac_pictures_apply (&batch, job->operation, error);

  for (guint i = 0; edited != NULL && i < skipped->len; i++)
    lump_warn (_ ("Left out %s"), (const char *) skipped->pdata[i]);
  return edited;
}

static LumpStatus
edit_pictures (Lump *lump, const AcPictureOperation *operation, GError **error)
{
  g_autoptr (GPtrArray) paths = lump_open_paths (lump, error);
  Job job = { lump, operation };

  if (paths == NULL || lump_get_stack (lump, error) == NULL)
    return LUMP_FAILED;
  return lump_finish_edit (
      lump, ac_paths_edit (lump->list, paths, lump->stack, apply_operation, &job, error), error);
}

static void
append_geometry (GString *out, const char *name, const AcGeometry *geometry)
{
  if (as_json)
    {
      g_string_append (out, ",\n  {\"path\": ");
      ac_json_append_string (out, name);
      g_string_append_printf (
          out, ", \"width\": %u, \"height\": %u, \"left\": %d, \"top\": %d, \"has_offsets\": %s}",
          geometry->width, geometry->height, geometry->offsets.left, geometry->offsets.top,
          geometry->has_offsets ? "true" : "false");
      return;
    }
  g_string_append_printf (out, "%d,%d\t%ux%u\t", geometry->offsets.left, geometry->offsets.top,
                          geometry->width, geometry->height);
  lump_append_name (out, name);
  g_string_append_c (out, '\n');
}

/* What has no offsets is passed over, unless it alone was asked for. */
static gboolean
append_offsets (Lump *lump, gconstpointer data, guint row, GString *out, GError **error)
{
  const AcPath *path = data;
  const AcEntry *entry = path->list->entries[ac_selection_at (path->selection, row)];
  g_autofree char *name = g_strconcat (path->prefix, entry->name, NULL);
  gboolean is_alone = path->folder == NULL && path->selection->len == 1;
  AcGeometry geometry;

  if (!is_alone && !ac_type_holds_offsets (ac_blob_get_type (entry->blob)->mime))
    return TRUE;
  if (!ac_offsets_read (entry->blob, &geometry, error))
    return ac_fail_at (error, name);
  append_geometry (out, name, &geometry);
  return TRUE;
}

static LumpStatus
list_offsets (Lump *lump, GError **error)
{
  g_autoptr (GPtrArray) paths = lump_open_paths (lump, error);
  g_autoptr (GString) out = g_string_new (NULL);

  if (paths == NULL)
    return LUMP_FAILED;
  for (guint i = 0; i < paths->len; i++)
    {
      const AcPath *path = paths->pdata[i];

      if (!lump_append_rows (lump, path->selection->len, append_offsets, path, out, error))
        return lump_fail (lump, error);
    }
  if (as_json)
    lump_print_json_rows (out);
  else
    lump_print_bytes (out->str, out->len);
  return LUMP_DONE;
}

static LumpStatus
run_offsets (Lump *lump, GError **error)
{
  guint n_changes = (set_to != NULL) + (move_by != NULL) + (preset != NULL);
  AcPictureOperation alignment = { AC_PICTURES_ALIGN,
                                   .align = set_to != NULL ? AC_ALIGN_SET : AC_ALIGN_MOVE };

  if (n_changes == 0)
    return list_offsets (lump, error);
  if (n_changes > 1)
    return lump_refuse (error, _ ("Give only one of --set, --move and --preset"));
  if (lump->n_args < 2)
    return lump_refuse (error, _ ("Name the pictures, or a folder of them, to change"));
  if (preset != NULL
          ? !ac_align_parse (preset, &alignment.align, error)
          : !ac_offsets_parse (set_to != NULL ? set_to : move_by, &alignment.offsets, error))
    return LUMP_FAILED;
  return edit_pictures (lump, &alignment, error);
}

static LumpStatus
run_convert (Lump *lump, GError **error)
{
  AcPictureConversion conversion = { as_type, .has_transparent = transparent != NULL };
  guint64 colour = 0;

  if (as_type == NULL || !ac_type_is_picture (ac_type_find (as_type))
      || !ac_can_convert (AC_TYPE_PIXELS, as_type))
    return lump_refuse (error, _ ("--as takes image/png, image/x-doom-patch or image/x-doom-flat"));
  if (colours != NULL)
    {
      if (!g_str_equal (as_type, AC_TYPE_PNG)
          || (!g_str_equal (colours, "paletted") && !g_str_equal (colours, "true")))
        return lump_refuse (error, _ ("--colours takes paletted or true, and is for image/png"));
      conversion.colours = g_str_equal (colours, "true") ? AC_COLOURS_TRUE : AC_COLOURS_PALETTED;
    }
  if (transparent != NULL)
    {
      const char *digits = transparent + (transparent[0] == '#');

      if (strlen (digits) != 6
          || !g_ascii_string_to_unsigned (digits, 16, 0, 0xFFFFFF, &colour, NULL))
        return lump_refuse (error,
                            _ ("--transparent takes a colour as six hex digits, such as 00FFFF"));
    }
  conversion.transparent = colour;
  return edit_pictures (lump, &(AcPictureOperation){ AC_PICTURES_CONVERT, conversion }, error);
}

static LumpStatus
run_crop (Lump *lump, GError **error)
{
  return edit_pictures (lump, &(AcPictureOperation){ AC_PICTURES_CROP }, error);
}

static LumpStatus
run_mirror (Lump *lump, GError **error)
{
  return edit_pictures (lump, &(AcPictureOperation){ AC_PICTURES_TURN, .turn = AC_TURN_MIRROR },
                        error);
}

static LumpStatus
run_flip (Lump *lump, GError **error)
{
  return edit_pictures (lump, &(AcPictureOperation){ AC_PICTURES_TURN, .turn = AC_TURN_FLIP },
                        error);
}

static LumpStatus
run_rotate (Lump *lump, GError **error)
{
  static const AcTurn turns[] = { AC_TURN_RIGHT, AC_TURN_HALF, AC_TURN_LEFT };
  int clockwise = (degrees % 360 + 360) % 360;

  if (clockwise == 0 || clockwise % 90 != 0)
    return lump_refuse (error, _ ("--degrees takes 90, 180 or 270"));
  return edit_pictures (
      lump, &(AcPictureOperation){ AC_PICTURES_TURN, .turn = turns[clockwise / 90 - 1] }, error);
}

static LumpStatus
run_remap (Lump *lump, GError **error)
{
  AcRemap ranges;

  if (from_range == NULL || to_range == NULL)
    return lump_refuse (error, _ ("Give both --from and --to"));
  if (!ac_remap_parse_range (from_range, &ranges.first, &ranges.last, error)
      || !ac_remap_parse_range (to_range, &ranges.new_first, &ranges.new_last, error))
    return LUMP_FAILED;
  return edit_pictures (lump, &(AcPictureOperation){ AC_PICTURES_REMAP, .remap = ranges }, error);
}

static AcBlob *
find_named_palette (Lump *lump, GError **error)
{
  g_autoptr (AcPath) path = lump_find (lump, palette_lump, error);

  if (path == NULL)
    return NULL;
  if (path->folder == NULL)
    return ac_blob_ref (ac_path_get_entry (path)->blob);
  lump_refuse (error, _ ("--path names a folder, not a palette"));
  return NULL;
}

static AcBlob *
find_game_palette (Lump *lump, GError **error)
{
  AcStack *stack = lump_get_stack (lump, error);
  const guint8 *first = stack != NULL ? ac_stack_get_palette (stack, error) : NULL;
  g_autoptr (AcResource) playpal = NULL;

  if (first == NULL)
    return NULL;
  playpal = ac_stack_load (stack, "PLAYPAL", AC_LOOKUP_LUMP, NULL, NULL, NULL);
  return playpal != NULL ? ac_blob_ref (playpal->blob) : ac_blob_new_copy (first, AC_PALETTE_SIZE);
}

static LumpStatus
run_palette (Lump *lump, GError **error)
{
  g_autofree char *title = g_path_get_basename (lump->args[0]);
  g_autoptr (AcBlob) playpal = NULL;
  g_autoptr (GBytes) palette = NULL;
  g_autoptr (AcBlob) file = NULL;
  AcPaletteFormat format;

  if (palette_number < 0)
    return lump_refuse (error, _ ("--number counts from 0"));
  if (!ac_palette_format_for_name (lump->args[1], &format, error)
      || lump_open (lump, lump->args[0], error) == NULL)
    return LUMP_FAILED;
  playpal = (palette_lump != NULL ? find_named_palette : find_game_palette) (lump, error);
  if (playpal == NULL)
    return LUMP_FAILED;
  palette = ac_palette_read (playpal, palette_number, error);
  if (palette == NULL)
    return lump_fail (lump, error);

  file = ac_palette_export (g_bytes_get_data (palette, NULL), title, format);
  return lump_write_file (lump, file, lump->args[1], force, error);
}

static const GOptionEntry offsets_options[] = {
  { "set", 0, 0, G_OPTION_ARG_STRING, &set_to, N_ ("Set the left and top offsets"), "X,Y" },
  { "move", 0, 0, G_OPTION_ARG_STRING, &move_by, N_ ("Add to them"), "X,Y" },
  { "preset", 0, 0, G_OPTION_ARG_STRING, &preset, N_ ("Work them out from each picture’s size"),
    "centre|feet|hud" },
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("List as JSON") },
  { NULL },
};

static const GOptionEntry convert_options[] = {
  { "as", 0, 0, G_OPTION_ARG_STRING, &as_type, N_ ("The type to convert to"), "TYPE" },
  { "colours", 0, 0, G_OPTION_ARG_STRING, &colours,
    N_ ("For PNG: the game’s palette, or true colour"), "paletted|true" },
  { "transparent", 0, 0, G_OPTION_ARG_STRING, &transparent, N_ ("Make holes of this colour"),
    "RRGGBB" },
  { NULL },
};

static const GOptionEntry rotate_options[] = {
  { "degrees", 0, 0, G_OPTION_ARG_INT, &degrees, N_ ("Clockwise; 90 by default"), "90|180|270" },
  { NULL },
};

static const GOptionEntry remap_options[] = {
  { "from", 0, 0, G_OPTION_ARG_STRING, &from_range, N_ ("The indices to change"), "FIRST-LAST" },
  { "to", 0, 0, G_OPTION_ARG_STRING, &to_range, N_ ("The indices they become"), "FIRST-LAST" },
  { NULL },
};

static const GOptionEntry palette_options[] = {
  { "path", 0, 0, G_OPTION_ARG_FILENAME, &palette_lump, N_ ("A lump other than PLAYPAL"), "PATH" },
  { "number", 0, 0, G_OPTION_ARG_INT, &palette_number, N_ ("Which of its palettes, from 0"), "N" },
  { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_ ("Replace a file that holds something else") },
  { NULL },
};

const LumpCommand lump_picture_commands[] = {
  { "offsets", "ARCHIVE [PATH…]", N_ ("List or change the offsets of pictures"), 1, AC_NONE,
    offsets_options, run_offsets },
  { "picture convert", "ARCHIVE PATH… --as TYPE", N_ ("Convert pictures in place"), 2, AC_NONE,
    convert_options, run_convert },
  { "picture crop", "ARCHIVE PATH…", N_ ("Crop pictures to their content, keeping their position"),
    2, AC_NONE, NULL, run_crop },
  { "picture mirror", "ARCHIVE PATH…", N_ ("Mirror pictures left to right"), 2, AC_NONE, NULL,
    run_mirror },
  { "picture flip", "ARCHIVE PATH…", N_ ("Flip pictures top to bottom"), 2, AC_NONE, NULL,
    run_flip },
  { "picture rotate", "ARCHIVE PATH…", N_ ("Rotate pictures"), 2, AC_NONE, rotate_options,
    run_rotate },
  { "picture remap", "ARCHIVE PATH… --from RANGE --to RANGE",
    N_ ("Change a range of palette indices"), 2, AC_NONE, remap_options, run_remap },
  { "palette", "ARCHIVE OUT", N_ ("Write the palette as a .gpl, .pal, .act or .png file"), 2, 2,
    palette_options, run_palette },
  { NULL },
};
