/* The `map` commands. */
#include "lump.h"

#include "document/ac-storage.h"
#include "edits/ac-map-edits.h"
#include "hooks/ac-hooks.h"
#include "media/map/ac-map-scene.h"

#include <glib/gi18n.h>

#define DEFAULT_SIDE 1600
#define MAX_SIDE 4096

static gboolean force, replace, header, long_form, all_maps, light, no_things;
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

static void
append_details (Lump *lump, const AcMapRef *ref, GString *out)
{
  g_autoptr (AcList) map = ac_maps_read (lump->list, ref, NULL);
  g_autofree char *title = ac_maps_dup_title (lump->game, lump->stack, ref->name);

  g_string_append_printf (out, "\t%s\t",
                          map != NULL ? ac_map_format_get_label (ac_map_get_format (map)) : "-");
  lump_append_name (out, lump->list->entries[ref->index]->name);
  g_string_append_printf (out, "\t%s", title != NULL ? title : "");
}

static gboolean
append_map (Lump *lump, gconstpointer data, guint row, GString *out, GError **error)
{
  const GArray *maps = data;

  lump_append_name (out, ac_map_ref_at (maps, row)->name);
  if (long_form)
    append_details (lump, ac_map_ref_at (maps, row), out);
  g_string_append_c (out, '\n');
  return TRUE;
}

static LumpStatus
run_ls (Lump *lump, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  const GArray *maps;

  if (lump_open (lump, lump->args[0], error) == NULL
      || (long_form && lump_get_stack (lump, error) == NULL))
    return LUMP_FAILED;
  maps = ac_maps_list (lump->list);
  if (!lump_append_rows (lump, maps->len, append_map, maps, out, error))
    return lump_fail (lump, error);
  lump_print_bytes (out->str, out->len);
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
  lump_suggest_force (error);
  return lump_fail (lump, error);
}

static LumpStatus
run_export (Lump *lump, GError **error)
{
  g_autoptr (AcBlob) wad = NULL;
  const AcMapRef *ref;

  if (lump->n_args != (all_maps ? 2 : 3))
    return lump_refuse (error, _ ("Give ARCHIVE MAP OUT.wad, or ARCHIVE DIR with --all"));
  if (all_maps)
    return export_all (lump, error);

  ref = open_map (lump, error);
  if (ref == NULL)
    return LUMP_FAILED;
  wad = ac_maps_export_blob (lump->list, ref, error);
  if (wad == NULL)
    return lump_fail (lump, error);
  return lump_write_file (lump, wad, lump->args[2], force, error);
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

static void
warn_of_textures (Lump *lump, GPtrArray *maps, const AcMapSource *source)
{
  g_autoptr (GPtrArray) missing =
      ac_maps_dup_missing_textures (lump->game, lump->base, lump->edited, maps, source);
  g_autofree char *names = NULL;

  if (missing->len == 0)
    return;
  g_ptr_array_add (missing, NULL);
  names = g_strjoinv (" ", (char **) missing->pdata);
  lump_warn (_ ("%s lacks these textures and flats: %s"), lump->location, names);
}

static LumpStatus
run_import (Lump *lump, GError **error)
{
  g_autoptr (AcList) from = ac_storage_open (lump->args[1], lump->cancellable, error);
  g_autoptr (AcMapSource) source = NULL;
  g_autoptr (GPtrArray) maps = NULL;
  g_autoptr (AcList) edited = NULL;
  AcList *headed;

  if (from == NULL || lump_open (lump, lump->args[0], error) == NULL
      || lump_get_base (lump, error) == NULL)
    return LUMP_FAILED;
  maps = take_maps (from, lump->args[1], error);
  if (maps == NULL)
    {
      ac_fail_at (error, lump->args[1]);
      return LUMP_FAILED;
    }

  edited = ac_maps_import_all (lump->game, lump->list, maps, new_name, replace, error);
  if (!replace)
    lump_suggest (error, _ ("--replace replaces it, and --name gives the new one another"));
  if (edited == NULL)
    return lump_fail (lump, error);

  source = ac_map_source_new (lump->game, lump->base, from);
  headed =
      ac_maps_add_headers (lump->game, lump->base, edited, maps, new_name, source, header, error);
  if (lump_finish_edit (lump, headed, error) != LUMP_DONE)
    return LUMP_FAILED;
  warn_of_textures (lump, maps, source);
  return LUMP_DONE;
}

static LumpStatus
run_renumber (Lump *lump, GError **error)
{
  const AcMapRef *ref = open_map (lump, error);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  AcList *edited;

  if (ref == NULL)
    return LUMP_FAILED;
  edited = ac_maps_renumber (lump_get_game (lump), lump->list, ref, lump->args[2], notes, error);
  if (lump_finish_edit (lump, edited, error) != LUMP_DONE)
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
  return lump_write_file (lump, png, lump->args[2], force || is_png_file (lump->args[2]), error);
}

static const GOptionEntry ls_options[] = {
  { "long", 'l', 0, G_OPTION_ARG_NONE, &long_form, N_ ("Add each map’s format, path and title") },
  { NULL },
};

static const GOptionEntry export_options[] = {
  { "all", 0, 0, G_OPTION_ARG_NONE, &all_maps, N_ ("Write every map into a folder") },
  { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_ ("Replace a file that holds something else") },
  { NULL },
};

static const GOptionEntry import_options[] = {
  { "name", 0, 0, G_OPTION_ARG_STRING, &new_name, N_ ("The name or number that the map gets"),
    N_ ("MAP") },
  { "map", 0, 0, G_OPTION_ARG_STRING, &source_map, N_ ("Take only this map of IN.wad"),
    N_ ("MAP") },
  { "header", 0, 0, G_OPTION_ARG_NONE, &header,
    N_ ("Override the archive’s Level header, or else add a plain one") },
  { "replace", 0, 0, G_OPTION_ARG_NONE, &replace, N_ ("Replace a map of the same name") },
  { NULL },
};

static const GOptionEntry render_options[] = {
  { "size", 0, 0, G_OPTION_ARG_INT, &side, N_ ("The longer side, in pixels (default: 1600)"),
    N_ ("N") },
  { "light", 0, 0, G_OPTION_ARG_NONE, &light, N_ ("Draw on white") },
  { "no-things", 0, 0, G_OPTION_ARG_NONE, &no_things, N_ ("Draw the lines only") },
  { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_ ("Replace a file that is not a PNG") },
  { NULL },
};

const LumpCommand lump_map_commands[] = {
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
