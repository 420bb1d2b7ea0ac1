/* The `map` commands, and `convert`. */
#include "document/ac-extract.h"
#include "document/ac-storage.h"
#include "formats/ac-formats.h"
#include "games/ac-conversion.h"
#include "games/ac-maps.h"
#include "hooks/ac-hooks.h"
#include "lump.h"
#include "media/map/ac-map-scene.h"

#include <glib/gi18n.h>

#define DEFAULT_SIDE 1600
#define MAX_SIDE 4096

static gboolean force, replace, header, long_form, all_maps, light, no_things, dry_run;
static char *new_name, *source_map;
static int side = DEFAULT_SIDE;

static const AcMapRef *
open_map (Lump *lump, GError **error)
{
  const AcMapRef *ref;

  if (lump_open (lump, lump->args[0], error) == NULL)
    return NULL;
  ref = ac_maps_find (lump->list, lump->args[1], error);
  if (ref == NULL)
    lump_fail (lump, error);
  return ref;
}

static gboolean
print_details (Lump *lump, const AcMapRef *ref, GError **error)
{
  AcStack *stack = lump_get_stack (lump, error);
  g_autoptr (AcList) map = ac_maps_read (lump->list, ref, NULL);
  g_autofree char *title = NULL;
  AcList *const *layers;
  guint n_layers;

  if (stack == NULL)
    return FALSE;
  layers = ac_stack_get_layers (stack, &n_layers);
  title = ac_maps_dup_title (layers, n_layers, ref->name);
  lump_print ("\t%s\t", map != NULL ? ac_map_format_get_label (ac_map_get_format (map)) : "-");
  lump_print_name (lump->list->entries[ref->index]->name);
  lump_print ("\t%s", title != NULL ? title : "");
  return TRUE;
}

static LumpStatus
run_ls (Lump *lump, GError **error)
{
  const GArray *maps;

  if (lump_open (lump, lump->args[0], error) == NULL)
    return LUMP_FAILED;

  maps = ac_maps_list (lump->list);
  for (guint i = 0; i < maps->len; i++)
    {
      lump_print_name (ac_map_ref_at (maps, i)->name);
      if (long_form && !print_details (lump, ac_map_ref_at (maps, i), error))
        return LUMP_FAILED;
      lump_print ("\n");
    }
  return LUMP_DONE;
}

static LumpStatus
export_all (Lump *lump, GError **error)
{
  g_autoptr (GPtrArray) refs = NULL;

  if (lump_open (lump, lump->args[0], error) == NULL)
    return LUMP_FAILED;
  refs = ac_maps_dup_selected (lump->list, NULL);
  if (refs->len == 0)
    ac_fail (error, AC_ERROR_NOT_FOUND, _ ("It holds no map"));
  else if (ac_maps_export_to_folder (lump->list, refs, lump->args[1], force, lump->cancellable,
                                     error))
    return LUMP_DONE;
  return lump_fail (lump, error);
}

static LumpStatus
run_export (Lump *lump, GError **error)
{
  g_autoptr (AcBlob) wad = NULL;
  const AcMapRef *ref;

  if (lump->n_args != (all_maps ? 2 : 3))
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("Give ARCHIVE MAP OUT.wad, or ARCHIVE DIR with --all"));
      return LUMP_FAILED;
    }
  if (all_maps)
    return export_all (lump, error);

  ref = open_map (lump, error);
  if (ref == NULL)
    return LUMP_FAILED;
  wad = ac_maps_export_blob (lump->list, ref, error);
  if (wad == NULL)
    return lump_fail (lump, error);
  return lump_write_file (lump, wad, lump->args[2], force, error) ? LUMP_DONE : LUMP_FAILED;
}

/* The maps of IN.wad that --map and --name ask for. */
static GPtrArray *
take_maps (AcList *source, const char *location, GError **error)
{
  g_autoptr (GPtrArray) maps = NULL;
  const char *wanted = source_map;
  const AcMapRef *ref;

  if (wanted == NULL && new_name != NULL && ac_maps_list (source)->len > 1)
    {
      ac_fail (error, AC_ERROR_AMBIGUOUS, _ ("It holds %u maps: pick the one to rename with --map"),
               ac_maps_list (source)->len);
      return NULL;
    }
  if (wanted == NULL)
    return ac_maps_take (source, location, error);

  ref = ac_maps_find (source, wanted, error);
  if (ref == NULL)
    return NULL;
  maps = g_ptr_array_new_with_free_func ((GDestroyNotify) ac_list_unref);
  g_ptr_array_add (maps, ac_maps_read (source, ref, error));
  return maps->pdata[0] != NULL ? g_steal_pointer (&maps) : NULL;
}

static gboolean
add_headers (Lump *lump, AcList **list, GPtrArray *maps, GError **error)
{
  g_autoptr (AcList) bare = *list;
  AcStack *stack = lump_get_stack (lump, error);

  *list = stack != NULL
              ? ac_maps_add_headers (lump_get_game (lump), stack, bare, maps, new_name, error)
              : NULL;
  return *list != NULL;
}

static LumpStatus
run_import (Lump *lump, GError **error)
{
  g_autoptr (AcList) source = ac_storage_open (lump->args[1], lump->cancellable, error);
  g_autoptr (GPtrArray) maps = NULL;
  g_autoptr (AcList) edited = NULL;

  if (source == NULL || lump_open (lump, lump->args[0], error) == NULL)
    return LUMP_FAILED;
  maps = take_maps (source, lump->args[1], error);
  if (maps == NULL)
    {
      ac_fail_at (error, lump->args[1]);
      return LUMP_FAILED;
    }

  edited = ac_maps_import_all (lump_get_game (lump), lump->list, maps, new_name, replace, error);
  if (edited == NULL && !replace && g_error_matches (*error, AC_ERROR, AC_ERROR_EXISTS))
    return lump_fail_with_hint (
        lump, _ ("--replace replaces it, and --name gives the new one another"), error);
  if (edited == NULL)
    return lump_fail (lump, error);
  if (header && !add_headers (lump, &edited, maps, error))
    return lump_fail (lump, error);
  return edited == lump->list || lump_save (lump, edited, error) ? LUMP_DONE : LUMP_FAILED;
}

static LumpStatus
run_renumber (Lump *lump, GError **error)
{
  const AcMapRef *ref = open_map (lump, error);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (AcList) edited = NULL;

  if (ref == NULL)
    return LUMP_FAILED;
  edited = ac_maps_renumber (lump_get_game (lump), lump->list, ref, lump->args[2], notes, error);
  if (edited == NULL)
    return lump_fail (lump, error);
  if (edited != lump->list && !lump_save (lump, edited, error))
    return LUMP_FAILED;

  for (guint i = 0; i < notes->len; i++)
    lump_print ("%s\n", (const char *) notes->pdata[i]);
  return LUMP_DONE;
}

static gboolean
is_png_file (const char *path)
{
  g_autoptr (AcBlob) there = ac_blob_open (path, NULL);

  return there != NULL && g_str_equal (ac_blob_get_type (there)->mime, AC_TYPE_PNG);
}

static LumpStatus
run_render (Lump *lump, GError **error)
{
  g_autoptr (AcMapShape) shape = NULL;
  g_autoptr (AcBlob) png = NULL;
  AcMapScene scene = { .dark = !light, .things = !no_things };
  const AcMapRef *ref;

  if (side < 16 || side > MAX_SIDE)
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("--size takes 16 to %d pixels"), MAX_SIDE);
      return LUMP_FAILED;
    }
  ref = open_map (lump, error);
  if (ref == NULL)
    return LUMP_FAILED;
  shape = ac_maps_read_shape (lump_get_game (lump), lump->list, ref, error);
  if (shape == NULL)
    return lump_fail (lump, error);

  scene.shape = shape;
  ac_map_scene_frame (&scene, side);
  png = ac_map_scene_render_png (&scene, lump->cancellable, error);
  if (png == NULL)
    return lump_fail (lump, error);
  return lump_write_file (lump, png, lump->args[2], force || is_png_file (lump->args[2]), error)
             ? LUMP_DONE
             : LUMP_FAILED;
}

/* A dry run prints every step. Otherwise only those that stop it or deserve a word are shown. */
static void
report_steps (Lump *lump, const AcConversion *plan)
{
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const AcStep *step = plan->steps->pdata[i];
      g_autofree char *line = ac_step_describe (step);

      if (step->kind <= (plan->result != NULL && !dry_run ? AC_STEP_NOTED : AC_STEP_COLLIDES))
        lump_warn ("%s: %s", lump->location, line);
      else if (dry_run)
        lump_print ("%s\n", line);
    }
}

static gboolean
write_converted (Lump *lump, AcList *result, const char *path, GError **error)
{
  g_autoptr (AcOutput) output = NULL;
  g_autoptr (AcBlob) blob = NULL;

  if (result->format == &ac_format_folder)
    return ac_extract (result, path, &(AcExtractOptions){ force, TRUE }, NULL, NULL,
                       lump->cancellable, error);
  if (force || !g_file_test (path, G_FILE_TEST_EXISTS))
    return ac_storage_write (result, path, AC_LEVEL_DEFAULT, lump->cancellable, error);

  output = ac_output_new_blob ();
  if (!ac_list_write (result, output, AC_LEVEL_DEFAULT, lump->cancellable, error))
    return ac_fail_at (error, path);
  blob = ac_output_finish (output, error);
  return blob != NULL && lump_write_file (lump, blob, path, FALSE, error);
}

static LumpStatus
run_convert (Lump *lump, GError **error)
{
  const char *path = lump->args[1];
  gboolean to_folder =
      g_str_has_suffix (path, G_DIR_SEPARATOR_S) || g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autoptr (AcList) like =
      to_folder ? ac_list_new (&ac_format_folder, NULL) : ac_list_new_for_file_name (path, error);
  g_autoptr (AcConversion) plan = NULL;
  guint n_obstacles;

  if (like == NULL)
    {
      ac_fail_at (error, path);
      return LUMP_FAILED;
    }
  if (lump_open (lump, lump->args[0], error) == NULL)
    return LUMP_FAILED;
  plan = ac_conversion_plan (lump_get_game (lump), lump->list, like, lump->cancellable, error);
  if (plan == NULL)
    return lump_fail (lump, error);

  report_steps (lump, plan);
  n_obstacles = ac_conversion_count_obstacles (plan);
  if (n_obstacles > 0)
    {
      ac_fail (error, AC_ERROR_CANNOT_CONVERT,
               ngettext ("%u lump stops the conversion, so nothing was written",
                         "%u lumps stop the conversion, so nothing was written", n_obstacles),
               n_obstacles);
      return lump_fail (lump, error);
    }
  return dry_run || write_converted (lump, plan->result, path, error) ? LUMP_DONE : LUMP_FAILED;
}

static const GOptionEntry convert_options[] = {
  { "dry-run", 'n', 0, G_OPTION_ARG_NONE, &dry_run,
    N_ ("Print what would change, and write nothing"), NULL },
  { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_ ("Replace a file that holds something else"),
    NULL },
  { NULL },
};

static const GOptionEntry ls_options[] = {
  { "long", 'l', 0, G_OPTION_ARG_NONE, &long_form, N_ ("Add each map’s format, path and title"),
    NULL },
  { NULL },
};

static const GOptionEntry export_options[] = {
  { "all", 0, 0, G_OPTION_ARG_NONE, &all_maps, N_ ("Write every map into a folder"), NULL },
  { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_ ("Replace a file that holds something else"),
    NULL },
  { NULL },
};

static const GOptionEntry import_options[] = {
  { "name", 0, 0, G_OPTION_ARG_STRING, &new_name, N_ ("The name or number that the map gets"),
    N_ ("MAP") },
  { "map", 0, 0, G_OPTION_ARG_STRING, &source_map, N_ ("Take only this map of IN.wad"),
    N_ ("MAP") },
  { "header", 0, 0, G_OPTION_ARG_NONE, &header, N_ ("Add a Level header if there is none"), NULL },
  { "replace", 0, 0, G_OPTION_ARG_NONE, &replace, N_ ("Replace a map of the same name"), NULL },
  { NULL },
};

static const GOptionEntry render_options[] = {
  { "size", 0, 0, G_OPTION_ARG_INT, &side, N_ ("The longer side, in pixels (default: 1600)"),
    N_ ("N") },
  { "light", 0, 0, G_OPTION_ARG_NONE, &light, N_ ("Draw on white"), NULL },
  { "no-things", 0, 0, G_OPTION_ARG_NONE, &no_things, N_ ("Draw the lines only"), NULL },
  { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_ ("Replace a file that is not a PNG"), NULL },
  { NULL },
};

const LumpCommand lump_map_commands[] = {
  { "convert", "ARCHIVE OUT", N_ ("Write the archive in the format of OUT’s extension"), 2, 2,
    convert_options, run_convert },
  { "map ls", "ARCHIVE", N_ ("List the maps"), 1, 1, ls_options, run_ls },
  { "map export", "ARCHIVE MAP OUT.wad", N_ ("Write a map as a WAD that map editors open"), 2, 3,
    export_options, run_export },
  { "map import", "ARCHIVE IN.wad", N_ ("Add the maps of a WAD"), 2, 2, import_options,
    run_import },
  { "map renumber", "ARCHIVE MAP NEWMAP",
    N_ ("Give a map another number, with its header and pictures"), 3, 3, NULL, run_renumber },
  { "map render", "ARCHIVE MAP OUT.png", N_ ("Draw a map from above"), 3, 3, render_options,
    run_render },
  { NULL },
};
