#include "play/ac-node-builder.h"

#include "document/ac-storage.h"
#include "formats/ac-formats.h"
#include "hooks/ac-hooks.h"
#include "media/map/ac-map-nodes.h"
#include "model/ac-name.h"
#include "model/ac-os.h"
#include "play/ac-scratch.h"

#include <glib/gi18n-lib.h>

#define PROGRAM "zdbsp"

static AcMapData *
read_input (const AcGame *game, AcList *map, GError **error)
{
  g_autoptr (AcMapData) data = ac_map_data_read (map, ac_maps_get_format (game, map), error);

  if (data != NULL && data->format == AC_MAP_UDMF && game->maps.lacks_udmf)
    ac_fail (error, AC_ERROR_UNSUPPORTED,
             _ ("%s cannot load a UDMF map. Save it in the binary format first"), game->label);
  else if (data != NULL && ac_map_nodes_check_input (data, error))
    return g_steal_pointer (&data);
  return NULL;
}

static void
add_lump (GPtrArray *lumps, const char *name, GBytes *bytes)
{
  g_autoptr (AcBlob) blob = bytes != NULL ? ac_blob_new (bytes) : NULL;

  g_ptr_array_add (lumps, ac_entry_new (name, blob));
}

/* The geometry alone, so that nothing else in the map can upset the program. */
static AcList *
make_input (const AcMapData *data)
{
  GPtrArray *lumps = ac_entries_new ();

  add_lump (lumps, "MAP01", NULL);
  if (data->format == AC_MAP_UDMF)
    {
      GBytes *text = data->lumps[AC_ELEMENT_THING];
      gsize mark = memcmp (data->bytes[AC_ELEMENT_THING], "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
      g_autoptr (GBytes) rest = g_bytes_new_from_bytes (text, mark, g_bytes_get_size (text) - mark);

      add_lump (lumps, "TEXTMAP", rest);
      add_lump (lumps, "ENDMAP", NULL);
      return ac_list_new (&ac_format_wad, lumps);
    }
  add_lump (lumps, "THINGS", data->lumps[AC_ELEMENT_THING]);
  add_lump (lumps, "LINEDEFS", data->lumps[AC_ELEMENT_LINEDEF]);
  add_lump (lumps, "SIDEDEFS", data->lumps[AC_ELEMENT_SIDEDEF]);
  add_lump (lumps, "VERTEXES", data->lumps[AC_ELEMENT_VERTEX]);
  add_lump (lumps, "SECTORS", data->lumps[AC_ELEMENT_SECTOR]);
  if (data->format == AC_MAP_HEXEN)
    add_lump (lumps, "BEHAVIOR", NULL);
  return ac_list_new (&ac_format_wad, lumps);
}

static gboolean
fail_with_last_line (GBytes *output, GError **error)
{
  g_autofree char *text =
      g_strstrip (g_strndup (g_bytes_get_size (output) > 0 ? g_bytes_get_data (output, NULL) : "",
                             g_bytes_get_size (output)));
  const char *last = strrchr (text, '\n');
  g_autofree char *shown = ac_name_to_display (last != NULL ? last + 1 : text);

  return ac_fail (error, AC_ERROR_CORRUPT, _ ("ZDBSP could not build its nodes: %s"), shown);
}

static gboolean
run_program (const char *folder, gboolean is_udmf, GCancellable *cancellable, GError **error)
{
  /* GLib cannot merge the two on Windows, and would let the progress through. */
  GSubprocessFlags progress =
      ac_os_is_windows ? G_SUBPROCESS_FLAGS_STDERR_SILENCE : G_SUBPROCESS_FLAGS_STDERR_MERGE;
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | progress);
  /* On Windows this also looks beside our own programs. */
  g_autofree char *program = g_find_program_in_path (PROGRAM);
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GBytes) output = NULL;

  g_subprocess_launcher_set_cwd (launcher, folder);
  /* A binary map gets extended nodes only when it is too large for classic ones. */
  if (program != NULL)
    process = g_subprocess_launcher_spawn (launcher, NULL, program, "--no-prune", "--no-timing",
                                           is_udmf ? "--extended" : "--empty-reject",
                                           "--output=out.wad", "in.wad", NULL);
  if (process == NULL)
    return ac_fail (error, AC_ERROR_NOT_FOUND,
                    _ ("Building nodes needs the program “%s”, which is not installed"), PROGRAM);
  if (!g_subprocess_communicate (process, NULL, cancellable, &output, NULL, error))
    {
      g_subprocess_force_exit (process);
      g_subprocess_wait (process, NULL, NULL);
      return FALSE;
    }
  return g_subprocess_get_successful (process) || fail_with_last_line (output, error);
}

static GPtrArray *
build_in (const char *folder, const AcMapData *data, GCancellable *cancellable, GError **error)
{
  g_autofree char *in = g_build_filename (folder, "in.wad", NULL);
  g_autofree char *out = g_build_filename (folder, "out.wad", NULL);
  g_autoptr (AcList) input = make_input (data);
  g_autoptr (AcList) built = NULL;

  if (!ac_storage_write (input, in, AC_LEVEL_DEFAULT, cancellable, error)
      || !run_program (folder, data->format == AC_MAP_UDMF, cancellable, error)
      || (built = ac_storage_open (out, cancellable, error)) == NULL)
    return NULL;
  return ac_map_nodes_adopt (data, built, error);
}

/* One that fits may be the author's work. Older games read past the end of an empty one. */
static void
add_reject (const AcGame *game, AcList *map, const AcMapData *data, GPtrArray *lumps)
{
  AcBlob *old = ac_map_get_lump (map, "REJECT");
  guint64 n_sectors = ac_map_count (data, SECTOR), size = (n_sectors * n_sectors + 7) / 8;
  g_autoptr (GBytes) zeroes = NULL;

  if (old != NULL && ac_blob_get_size (old) == size)
    return;
  if (!game->maps.has_extended_nodes && n_sectors <= G_MAXINT16)
    zeroes = g_bytes_new_take (g_malloc0 (size), size);
  /* Before BLOCKMAP. */
  add_lump (lumps, "REJECT", zeroes);
  g_ptr_array_insert (lumps, (int) lumps->len - 2, g_ptr_array_steal_index (lumps, lumps->len - 1));
}

static GPtrArray *
build (const AcGame *game, AcList *map, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcMapData) data = read_input (game, map, error);
  char *folder = data != NULL ? ac_scratch_new (AC_SCRATCH_PLAY, error) : NULL;
  g_autoptr (GPtrArray) lumps = folder != NULL ? build_in (folder, data, cancellable, error) : NULL;

  g_clear_pointer (&folder, ac_scratch_free);
  if (lumps == NULL || data->format == AC_MAP_UDMF)
    return g_steal_pointer (&lumps);
  if (!game->maps.has_extended_nodes && g_str_equal (((AcEntry *) lumps->pdata[0])->name, "SEGS"))
    {
      ac_fail (error, AC_ERROR_LIMIT, _ ("It is too large for the nodes that %s reads"),
               game->label);
      return NULL;
    }
  add_reject (game, map, data, lumps);
  return g_steal_pointer (&lumps);
}

/* Gives the selected map the lump, in the place of its own or else where the standard order has it.
 * Says whether that is a change. */
static gboolean
put_lump (AcEdit *edit, AcList *list, GArray *selection, const AcEntry *lump)
{
  guint after = ac_selection_at (selection, 0);
  g_autofree char *folder =
      ac_list_has_folders (list) ? ac_name_dup_folder (list->entries[after]->name) : g_strdup ("");
  g_autofree char *path = g_strconcat (folder, lump->name, NULL);
  g_autoptr (AcEntry) entry = ac_entry_new (path, lump->blob);

  for (guint i = 0; i < selection->len; i++)
    {
      guint index = ac_selection_at (selection, i);
      char name[9];

      ac_map_cut_name (list, index, name);
      if (ac_name_map_lump_rank (name) < ac_name_map_lump_rank (lump->name))
        after = index;
      if (!g_str_equal (name, lump->name))
        continue;
      if (ac_blob_equal (list->entries[index]->blob, lump->blob))
        return FALSE;
      ac_edit_set_blob (edit, index, lump->blob);
      return TRUE;
    }
  ac_edit_insert (edit, after + 1, entry);
  return TRUE;
}

static gboolean
put_lumps (AcEdit *edit, AcList *list, GArray *selection, GPtrArray *lumps)
{
  gboolean has_changed = FALSE;

  for (guint i = 0; i < lumps->len; i++)
    has_changed |= put_lump (edit, list, selection, lumps->pdata[i]);
  return has_changed;
}

static gboolean
put_in_wad (AcEdit *edit, AcList *list, guint index, GPtrArray *lumps, gboolean *has_changed,
            GError **error)
{
  g_autoptr (AcList) wad = ac_list_open_nested (list, index, error);
  g_autoptr (GArray) selection = wad != NULL ? ac_map_select_first (wad) : NULL;
  g_autoptr (AcEdit) inner = wad != NULL ? ac_edit_new (wad) : NULL;
  g_autoptr (AcList) edited = NULL;
  g_autoptr (AcBlob) blob = NULL;

  if (wad == NULL || !(*has_changed = put_lumps (inner, wad, selection, lumps)))
    return wad != NULL;
  edited = ac_edit_finish (inner);
  if ((blob = ac_map_write (edited, error)) != NULL)
    ac_edit_set_blob (edit, index, blob);
  return blob != NULL;
}

static gboolean
build_into (AcEdit *edit, const AcGame *game, AcList *list, const AcMapRef *ref,
            gboolean *has_changed, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcList) map = ac_maps_read (list, ref, error);
  g_autoptr (GPtrArray) lumps = map != NULL ? build (game, map, cancellable, error) : NULL;

  if (lumps != NULL && ref->is_nested)
    return put_in_wad (edit, list, ref->index, lumps, has_changed, error);
  *has_changed = lumps != NULL && put_lumps (edit, list, ref->selection, lumps);
  return lumps != NULL;
}

static gboolean
fix_nodes (AcFix *fix, const AcFinding *finding, GError **error)
{
  gboolean has_changed = FALSE;

  /* Without a change, the next round would find the same and build them again. */
  return build_into (fix->edit, fix->options->game, fix->list,
                     ac_maps_at (fix->list, finding->index), &has_changed, NULL, error)
         && (has_changed
             || ac_fail (error, AC_ERROR_UNSUPPORTED,
                         _ ("The game cannot use the nodes that ZDBSP builds for it")));
}

AcFixFunc
ac_nodes_find_fix (AcCheckRun *run, guint index)
{
  const AcMapRef *ref = ac_maps_at (run->list, index);
  g_autofree char *program = ref != NULL ? g_find_program_in_path (PROGRAM) : NULL;
  g_autoptr (AcList) map = program != NULL ? ac_maps_read (run->list, ref, NULL) : NULL;
  g_autoptr (AcMapData) data = map != NULL ? read_input (run->options->game, map, NULL) : NULL;

  return data != NULL ? fix_nodes : NULL;
}

AcList *
ac_nodes_build (const AcGame *game, AcList *list, GPtrArray *refs, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);
  gboolean has_changed = FALSE, any_has_changed = FALSE;

  for (guint i = 0; i < refs->len; i++)
    {
      const AcMapRef *ref = refs->pdata[i];

      if (!build_into (edit, game, list, ref, &has_changed, cancellable, error))
        {
          ac_fail_at (error, ref->name);
          return NULL;
        }
      any_has_changed |= has_changed;
    }
  return any_has_changed ? ac_edit_finish (edit) : ac_list_ref (list);
}
