/* loop, sound info and sound convert. */
#include "games/srb2/ac-srb2-song.h"
#include "lump.h"
#include "media/sound/ac-samples.h"
#include "media/sound/ac-sound-batch.h"
#include "media/sound/ac-sound-hooks.h"
#include "media/sound/ac-sound-types.h"
#include "model/ac-name.h"

#include <glib/gi18n.h>

static char *option_set;
static gboolean option_clear;
static gboolean option_json;
static char *option_as;
static int option_track = 1;
static int option_rate;

static const GOptionEntry loop_options[] = {
  { "set", 0, 0, G_OPTION_ARG_STRING, &option_set,
    N_ ("Make the song loop to this time: 12.5 or 1:02.5"), "TIME" },
  { "clear", 0, 0, G_OPTION_ARG_NONE, &option_clear, N_ ("Make the song loop to its start") },
  { "json", 0, 0, G_OPTION_ARG_NONE, &option_json, N_ ("Print JSON") },
  { NULL },
};

static const GOptionEntry info_options[] = {
  { "track", 0, 0, G_OPTION_ARG_INT, &option_track,
    N_ ("The song of a file that holds several, from 1"), "N" },
  { NULL },
};

static const GOptionEntry convert_options[] = {
  { "as", 0, 0, G_OPTION_ARG_STRING, &option_as,
    N_ ("audio/wav, audio/ogg, audio/x-doom-dmx or audio/midi"), "TYPE" },
  { "rate", 0, 0, G_OPTION_ARG_INT, &option_rate, N_ ("Resample to this rate"), "HZ" },
  { "track", 0, 0, G_OPTION_ARG_INT, &option_track,
    N_ ("The song of a file that holds several, from 1"), "N" },
  { NULL },
};

static GVariant *
new_parameters (GError **error)
{
  if (option_track >= 1 && option_rate >= 0)
    return ac_sound_parameters_new (option_track - 1, option_rate);

  ac_fail (error, AC_ERROR_INVALID, _ ("--track and --rate take numbers from 1 up"));
  return NULL;
}

static LumpStatus
fail_at_lump (Lump *lump, GError **error)
{
  ac_fail_at (error, lump->args[1]);
  return lump_fail (lump, error);
}

/* The one sound that the arguments name. */
static AcPath *
find_sound (Lump *lump, GError **error)
{
  g_autoptr (AcPath) path = lump_open (lump, lump->args[0], error) != NULL
                                ? lump_find (lump, lump->args[1], error)
                                : NULL;
  AcBlob *blob;

  if (path == NULL)
    return NULL;

  blob = path->list->entries[ac_selection_at (path->selection, 0)]->blob;
  if (path->folder == NULL && ac_type_is_audio (ac_blob_get_type (blob)))
    return g_steal_pointer (&path);

  ac_fail (error, AC_ERROR_INVALID, _ ("It is not a sound"));
  fail_at_lump (lump, error);
  return NULL;
}

static void
print_loop (const AcLoop *loop)
{
  g_autofree char *tag = ac_loop_dup_tag (loop);
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (seconds, sizeof seconds, "%.6f", loop->seconds);
  if (option_json && tag != NULL)
    lump_print ("{\"seconds\": %s, \"from\": \"%s\"}\n", seconds, tag);
  else if (option_json)
    lump_print ("{\"seconds\": 0, \"from\": null}\n");
  else
    lump_print ("%s\t%s\n", seconds, tag != NULL ? tag : "-");
}

static LumpStatus
set_loop (Lump *lump, AcPath *path, AcStack *stack, GError **error)
{
  g_autoptr (AcList) edited = NULL;
  g_autoptr (AcList) root = NULL;
  double seconds = 0;

  if (option_set != NULL && option_clear)
    {
      ac_fail (error, AC_ERROR_INVALID, _ ("Give --set or --clear, not both"));
      return LUMP_FAILED;
    }
  if (option_set != NULL && !ac_time_parse (option_set, &seconds, error))
    return LUMP_FAILED;

  edited =
      ac_srb2_set_loop (stack, path->list, ac_selection_at (path->selection, 0), seconds, error);
  if (edited == NULL)
    return fail_at_lump (lump, error);

  root = ac_path_rebuild (path, edited);
  return lump_save (lump, root, error) ? LUMP_DONE : LUMP_FAILED;
}

static LumpStatus
run_loop (Lump *lump, GError **error)
{
  g_autoptr (AcPath) path = find_sound (lump, error);
  AcStack *below = path != NULL ? lump_get_stack (lump, error) : NULL;
  g_autoptr (AcStack) stack = NULL;
  g_autoptr (AcSong) song = NULL;

  if (below == NULL)
    return LUMP_FAILED;

  stack = path->list == lump->list
              ? ac_stack_ref (below)
              : ac_stack_new_over (&lump_get_game (lump)->naming, below, path->list);
  if (option_set != NULL || option_clear)
    return set_loop (lump, path, stack, error);

  song = ac_srb2_read_song (stack, path->list, ac_selection_at (path->selection, 0), error);
  if (song == NULL)
    return fail_at_lump (lump, error);

  print_loop (&song->loop);
  return LUMP_DONE;
}

static void
print_texts (const char *label, GPtrArray *texts)
{
  for (guint i = 0; i < texts->len; i++)
    {
      lump_print ("%s\t", label);
      lump_print_name (texts->pdata[i]);
      lump_print ("\n");
    }
}

static LumpStatus
run_info (Lump *lump, GError **error)
{
  g_autoptr (GVariant) parameters = new_parameters (error);
  g_autoptr (AcPath) path = parameters != NULL ? find_sound (lump, error) : NULL;
  AcConvertOptions options = { .parameters = parameters, .cancellable = lump->cancellable };
  g_autoptr (AcSamples) samples = NULL;
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  AcBlob *blob;

  if (path == NULL)
    return LUMP_FAILED;

  blob = path->list->entries[ac_selection_at (path->selection, 0)]->blob;
  samples = ac_decode_blob (blob, NULL, AC_TYPE_SAMPLES, &options, error);
  if (samples == NULL)
    return fail_at_lump (lump, error);

  g_ascii_formatd (seconds, sizeof seconds, "%.3f", ac_samples_get_seconds (samples));
  lump_print ("type\t%s\nrate\t%u\nchannels\t%u\nseconds\t%s\n", ac_blob_get_type (blob)->mime,
              samples->rate, samples->channels, seconds);
  print_texts ("tag", samples->tags);
  print_texts ("track", samples->tracks);
  if (samples->notice != NULL)
    lump_warn ("%s", samples->notice);
  return LUMP_DONE;
}

/* A lump that was asked for by name must not be passed over. */
static gboolean
check_converted (const AcPath *path, AcList *edited, const char *name, GError **error)
{
  guint index = ac_selection_at (path->selection, 0);
  AcBlob *blob = path->list->entries[index]->blob;

  return path->folder != NULL || edited->entries[index]->blob != blob
         || ac_blob_get_type (blob) == ac_type_find (option_as)
         || ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("Cannot convert %s to %s"),
                     ac_blob_get_type (blob)->mime, option_as)
         || ac_fail_at (error, name);
}

/* Converts what `name` selects in a nested archive, and replaces `*root`. */
static gboolean
convert_nested (Lump *lump, AcList **root, const char *name, const AcConvertOptions *options,
                GError **error)
{
  g_autoptr (AcPath) path = ac_path_find (*root, name, lump->index, error);
  g_autoptr (AcList) edited = path != NULL ? ac_sounds_convert (path->list, path->selection,
                                                                option_as, options, NULL, error)
                                           : NULL;

  if (edited == NULL || !check_converted (path, edited, name, error))
    return FALSE;
  if (edited != path->list)
    {
      ac_list_unref (*root);
      *root = ac_path_rebuild (path, edited);
    }
  return TRUE;
}

/* What the PATHs name in the outermost archive, or all of it, in one batch. */
static AcList *
convert_outermost (Lump *lump, const AcConvertOptions *options, GError **error)
{
  g_autoptr (GPtrArray) paths =
      ac_path_find_all (lump->list, (const char *const *) lump->args + 1, lump->index, error);
  g_autoptr (GArray) all = ac_selection_new_range (0, lump->n_args > 1 ? 0 : lump->list->length);
  GArray *selection = all;

  if (paths == NULL)
    return NULL;
  for (guint i = 0; i < paths->len; i++)
    if (((AcPath *) paths->pdata[i])->outer->len == 0)
      selection = ((AcPath *) paths->pdata[i])->selection;
  return ac_sounds_convert (lump->list, selection, option_as, options, NULL, error);
}

static LumpStatus
run_convert (Lump *lump, GError **error)
{
  g_autoptr (GVariant) parameters = new_parameters (error);
  AcConvertOptions options = { .parameters = parameters, .cancellable = lump->cancellable };
  g_autoptr (AcList) root = NULL;

  if (parameters == NULL
      || (option_as == NULL
          && !ac_fail (error, AC_ERROR_INVALID, _ ("Give the type to convert to with --as")))
      || lump_open (lump, lump->args[0], error) == NULL)
    return LUMP_FAILED;

  root = convert_outermost (lump, &options, error);
  if (root == NULL)
    return lump_fail (lump, error);
  for (char **name = lump->args + 1; *name != NULL; name++)
    {
      g_autoptr (AcPath) path = ac_path_find (lump->list, *name, lump->index, error);

      if (path == NULL
          || !(path->outer->len > 0 ? convert_nested (lump, &root, *name, &options, error)
                                    : check_converted (path, root, *name, error)))
        return lump_fail (lump, error);
    }
  return root == lump->list || lump_save (lump, root, error) ? LUMP_DONE : LUMP_FAILED;
}

const LumpCommand lump_sound_commands[] = {
  { "loop", "ARCHIVE PATH", N_ ("Show or set where a song loops in SRB2"), 2, 2, loop_options,
    run_loop },
  { "sound info", "ARCHIVE PATH", N_ ("Show a sound’s format, length, tags and tracks"), 2, 2,
    info_options, run_info },
  { "sound convert", "ARCHIVE [PATH…]", N_ ("Convert sounds in place"), 1, AC_NONE, convert_options,
    run_convert },
  { NULL },
};
