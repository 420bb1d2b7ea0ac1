/* ls, cat, extract and verify. */
#include "lump.h"

#include "document/ac-extract.h"
#include "document/ac-storage.h"
#include "formats/ac-formats.h"
#include "games/ac-export.h"
#include "hooks/ac-hooks.h"
#include "hooks/ac-registry.h"
#include "model/ac-name.h"
#include "model/ac-work.h"

#include <glib/gi18n.h>

static gboolean as_long, as_json, force;
static char *as_type, *directory;

typedef struct
{
  const AcGame *game;
  AcList *list;
  GArray *selection;
  const AcType **types;
} Listing;

static gboolean
find_type (guint index, gpointer user_data, GError **error)
{
  Listing *listing = user_data;

  listing->types[index] =
      ac_game_get_type (listing->game, listing->list, ac_selection_at (listing->selection, index));
  return TRUE;
}

static void
append_row (GString *out, const Listing *listing, guint row)
{
  guint index = ac_selection_at (listing->selection, row);
  const AcEntry *entry = listing->list->entries[index];
  g_autofree char *shown = NULL;

  if (as_json)
    {
      g_string_append_printf (out, "%s\n  {\"index\": %u, \"path\": ", row > 0 ? "," : "", index);
      ac_json_append_string (out, entry->name);
      g_string_append_printf (
          out, ", \"size\": %" G_GUINT64_FORMAT ", \"type\": ", ac_blob_get_size (entry->blob));
      ac_json_append_string (out, listing->types[row]->mime);
      g_string_append_c (out, '}');
      return;
    }
  if (as_long)
    g_string_append_printf (out, "%6u %10" G_GUINT64_FORMAT "  %-28s ", index,
                            ac_blob_get_size (entry->blob), listing->types[row]->mime);
  shown = ac_name_to_display (entry->name);
  g_string_append_c (g_string_append (out, shown), '\n');
}

static LumpStatus
print_listing (Lump *lump, AcList *list, GArray *selection, GError **error)
{
  g_autoptr (GArray) rows =
      selection != NULL ? g_array_ref (selection) : ac_selection_new_range (0, list->length);
  g_autofree const AcType **types = g_new0 (const AcType *, rows->len + 1);
  g_autoptr (GString) out = g_string_new (as_json ? "[" : "");
  Listing listing = { as_long || as_json ? lump_get_game (lump) : NULL, list, rows, types };

  if (listing.game != NULL
      && !ac_work_for_each (rows->len, find_type, &listing, lump->cancellable, error))
    return lump_fail (lump, error);
  for (guint row = 0; row < rows->len; row++)
    append_row (out, &listing, row);
  if (as_json)
    g_string_append (out, rows->len > 0 ? "\n]\n" : "]\n");
  lump_print_bytes (out->str, out->len);
  return LUMP_DONE;
}

static LumpStatus
run_ls (Lump *lump, GError **error)
{
  g_autofree char *wanted = g_strdup (lump->args[1]);
  g_autoptr (AcPath) path = NULL;
  g_autoptr (AcList) nested = NULL;
  guint index;

  if (lump_open (lump, lump->args[0], error) == NULL)
    return LUMP_FAILED;
  if (wanted == NULL)
    return print_listing (lump, lump->list, NULL, error);
  path = ac_path_resolve (lump->list, wanted, lump->index, NULL);
  if (path != NULL && *path->rest == '\0' && path->outer->len > 0)
    return print_listing (lump, path->list, NULL, error);
  g_clear_pointer (&path, ac_path_free);
  path = lump_find (lump, wanted, error);
  if (path == NULL)
    return LUMP_FAILED;

  index = ac_selection_at (path->selection, 0);
  if (path->folder != NULL
      || ac_blob_get_type (path->list->entries[index]->blob)->kind != AC_KIND_ARCHIVE)
    return print_listing (lump, path->list, path->selection, error);
  nested = ac_list_open_nested (path->list, index, error);
  if (nested != NULL)
    return print_listing (lump, nested, NULL, error);
  ac_fail_at (error, wanted);
  return lump_fail (lump, error);
}

static AcBlob *
dup_as_asked (Lump *lump, AcPath *path, GError **error)
{
  guint index = ac_selection_at (path->selection, 0);
  const AcEntry *entry = path->list->entries[index];
  g_autoptr (AcStack) stack = as_type != NULL ? lump_dup_stack_at (lump, path, error) : NULL;
  AcConvertOptions options = { .name = entry->name,
                               .stack = stack,
                               .cancellable = lump->cancellable };

  if (as_type == NULL)
    return ac_blob_ref (entry->blob);
  return stack != NULL
             ? ac_convert_blob (entry->blob,
                                ac_game_get_type (lump_get_game (lump), path->list, index)->mime,
                                as_type, &options, error)
             : NULL;
}

static LumpStatus
run_cat (Lump *lump, GError **error)
{
  g_autoptr (AcPath) path = lump_open (lump, lump->args[0], error) != NULL
                                ? lump_find (lump, lump->args[1], error)
                                : NULL;
  g_autoptr (AcBlob) blob = NULL;

  if (path == NULL)
    return LUMP_FAILED;
  if (path->folder != NULL)
    ac_fail (error, AC_ERROR_INVALID, _ ("It is a folder"));
  else
    blob = dup_as_asked (lump, path, error);
  if (blob != NULL && lump_print_blob (lump, blob, error))
    return LUMP_DONE;
  ac_fail_at (error, lump->args[1]);
  return lump_fail (lump, error);
}

/* `path` is NULL for the whole archive. */
static AcList *
prepare (Lump *lump, AcPath *path, GError **error)
{
  AcList *list = path != NULL ? path->list : lump->list, *prepared;
  g_autoptr (GArray) selection =
      path != NULL ? g_array_ref (path->selection) : ac_selection_new_range (0, list->length);
  g_autoptr (AcStack) stack = as_type != NULL ? lump_dup_stack_at (lump, path, error) : NULL;
  AcConvertOptions options = { .stack = stack, .cancellable = lump->cancellable };

  if (as_type != NULL && stack == NULL)
    return NULL;
  prepared = ac_game_prepare_export (as_type != NULL ? lump_get_game (lump) : ac_game_find ("none"),
                                     list, selection, FALSE, NULL, as_type, &options, error);
  if (prepared == NULL)
    lump_fail (lump, error);
  return prepared;
}

/* The lumps that the PATHs name, each once, under names that keep their archives apart. */
static AcList *
gather (Lump *lump, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GPtrArray) entries = ac_entries_new ();
  const AcFormat *format = lump->list->format;

  for (char **arg = lump->args + 1; *arg != NULL; arg++)
    {
      g_autoptr (AcPath) path = lump_find (lump, *arg, error);
      g_autoptr (AcList) part = path != NULL ? prepare (lump, path, error) : NULL;

      if (part == NULL)
        return NULL;
      if (*path->prefix != '\0')
        format = &ac_format_folder;
      for (guint i = 0; i < part->length; i++)
        {
          g_autofree char *name = g_strconcat (path->prefix, part->entries[i]->name, NULL);
          g_autoptr (AcEntry) entry = ac_entry_new_edited (part->entries[i], name, NULL);

          if (g_hash_table_contains (seen, &entry->id))
            continue;
          g_hash_table_add (seen, &entry->id);
          g_ptr_array_add (entries, g_steal_pointer (&entry));
        }
    }
  return ac_list_new (format, g_steal_pointer (&entries));
}

static AcList *
choose_lumps (Lump *lump, GError **error)
{
  if (lump->n_args > 1)
    return gather (lump, error);
  return as_type != NULL ? prepare (lump, NULL, error) : ac_list_ref (lump->list);
}

/* What does not convert is left out, so a mistyped type would leave out everything and succeed. */
static gboolean
check_type (GError **error)
{
  if (as_type == NULL || ac_type_find (as_type) != NULL)
    return TRUE;

  AC_FOR_EACH_HOOK (hook, AC_HOOK_CONVERTER)
  if (g_strcmp0 (hook->converter->to, as_type) == 0)
    return TRUE;
  return ac_fail (error, AC_ERROR_CANNOT_CONVERT,
                  _ ("No such type: give a MIME type such as image/png; “lump hooks” lists them"))
         || ac_fail_at (error, as_type);
}

static LumpStatus
run_extract (Lump *lump, GError **error)
{
  AcExtractOptions options = { .force = force, .keep_order = lump->n_args == 1 && as_type == NULL };
  g_autoptr (GPtrArray) renamed = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (AcList) lumps = NULL;
  gboolean ok;

  if (directory == NULL)
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("Say where to extract to with -C DIR"));
      return LUMP_FAILED;
    }
  if (!check_type (error) || !lump_check_index (lump, error)
      || lump_open (lump, lump->args[0], error) == NULL)
    return LUMP_FAILED;
  lumps = choose_lumps (lump, error);
  if (lumps == NULL)
    return LUMP_FAILED;

  ok = ac_extract (lumps, directory, &options, renamed, NULL, lump->cancellable, error);
  if (g_error_matches (*error, AC_ERROR, AC_ERROR_EXISTS))
    return lump_fail_with_hint (lump, _ ("--force replaces it"), error);
  for (guint i = 0; i < renamed->len; i++)
    lump_warn ("%s", (char *) renamed->pdata[i]);
  return ok ? LUMP_DONE : lump_fail (lump, error);
}

static LumpStatus
run_verify (Lump *lump, GError **error)
{
  g_autoptr (GPtrArray) faults = NULL;

  if (lump_open (lump, lump->args[0], error) == NULL)
    return LUMP_FAILED;
  faults = ac_list_verify (lump->list, lump->cancellable, error);
  if (faults == NULL)
    return lump_fail (lump, error);
  for (guint i = 0; i < faults->len; i++)
    lump_print ("%s\n", (char *) faults->pdata[i]);
  return faults->len == 0 ? LUMP_DONE : LUMP_NO;
}

static LumpStatus
run_salvage (Lump *lump, GError **error)
{
  g_autoptr (AcBlob) blob = ac_blob_open_location (lump->args[0], lump->cancellable, error);
  g_autoptr (AcList) list = blob != NULL ? ac_list_salvage (blob, lump->args[0], error) : NULL;
  g_autoptr (AcBlob) rescued = list != NULL ? ac_blob_new_from_list (list) : NULL;

  lump->location = lump->args[0];
  if (rescued == NULL)
    return lump_fail (lump, error);
  if (!lump_write_file (lump, rescued, lump->args[1], force, error))
    return LUMP_FAILED;
  return print_listing (lump, list, NULL, error);
}

static const GOptionEntry ls_options[] = {
  { "long", 'l', 0, G_OPTION_ARG_NONE, &as_long, N_ ("Add index, size and type") },
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
  { NULL },
};

static const GOptionEntry cat_options[] = {
  { "as", 0, 0, G_OPTION_ARG_STRING, &as_type, N_ ("Convert to this MIME type"), N_ ("TYPE") },
  { NULL },
};

static const GOptionEntry extract_options[] = {
  { "directory", 'C', 0, G_OPTION_ARG_FILENAME, &directory, N_ ("Where to put the files"),
    N_ ("DIR") },
  { "as", 0, 0, G_OPTION_ARG_STRING, &as_type,
    N_ ("Only the lumps that convert to this MIME type, converted"), N_ ("TYPE") },
  { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_ ("Replace files that hold something else") },
  { NULL },
};

static const GOptionEntry salvage_options[] = {
  { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_ ("Replace OUT if it holds something else") },
  { NULL },
};

const LumpCommand lump_read_commands[] = {
  { "ls", "ARCHIVE [PATH]", N_ ("List the stored names, in stored order"), 1, 2, ls_options,
    run_ls },
  { "cat", "ARCHIVE PATH", N_ ("Print a lump’s bytes"), 2, 2, cat_options, run_cat },
  { "extract", "ARCHIVE [PATH…] -C DIR", N_ ("Write lumps as files"), 1, AC_NONE, extract_options,
    run_extract },
  { "verify", "ARCHIVE", N_ ("Unpack every lump and check its size and checksum"), 1, 1, NULL,
    run_verify },
  { "salvage", "ARCHIVE OUT", N_ ("Save what can be found in a damaged archive"), 2, 2,
    salvage_options, run_salvage },
  { NULL },
};
